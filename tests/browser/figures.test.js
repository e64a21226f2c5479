import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { KINDS } from "../../www/features/figures/kinds.ts";
import { useSite } from "./harness.js";
import { settled, useHost } from "./host.js";

const site = useSite();
const host = useHost();

const post = async (body, width = 700, lang = "en") =>
  host.post(await site.newPage({ viewport: { width, height: 800 } }), body, lang);
const tag = (figure, set, more = "") => `<boundary-lab figure="${figure}" set='${set}' ${more}></boundary-lab>`;
const lineUp = (count) =>
  `compare: ${JSON.stringify(Array.from({ length: count }, (_, k) => ({ algorithm: "knn", k: k + 1 })))}`;

/** Each figure on a scene that makes it large, with a part of it that must be drawn. */
const FIGURES = {
  plot: ["model.algorithm: knn", ".plot .regions"],
  tree: ["model.algorithm: cart; source.shape: checkerboard; source.size: 600", "[role=treeitem]"],
  network: ["model.algorithm: mlp; model.hidden: [48, 4]; model.epochs: 5", ".network canvas"],
  gallery: ["model.algorithm: adaboost; model.rounds: 50", ".gallery canvas"],
  why: ["model.algorithm: knn; model.k: 25; probe: [0, 0]", ".terms"],
  working: ["model.algorithm: svm; probe: [0, 0]", ".equation math"],
  loss: ["model.algorithm: mlp; model.hidden: [3]; model.epochs: 30", ".chart canvas"],
  margins: ["model.algorithm: svm", ".chart canvas"],
  solvers: ["model.algorithm: logistic", ".chart canvas"],
  roc: ["model.algorithm: logistic", ".chart canvas"],
  "precision-recall": ["model.algorithm: logistic", ".chart canvas"],
  tune: ["model.algorithm: knn", ".chart canvas"],
  confusion: ["model.algorithm: bayes; source.shape: blobs; source.classes: 8", ".confusion .hit"],
  lift: ["model.algorithm: qda; source.shape: circles", ".lift-label math"],
  compare: [lineUp(5), ".tiles .regions"],
};

test.each([360, 700])("every figure stands alone at %i px on another origin, under the policy", async (width) => {
  expect(Object.keys(FIGURES)).toEqual(Object.keys(KINDS));
  const page = await post(
    Object.entries(FIGURES)
      .map(([name, [set]]) => tag(name, set))
      .join(""),
    width,
  );
  for (const [index, [name, [, part]]] of Object.entries(FIGURES).entries()) {
    const { element } = await settled(page, index);
    await element.locator(part).first().waitFor();
    const { height } = await element.boundingBox();
    expect(height, name).toBeGreaterThan(200);
    if (width === 700) expect(height, name).toBeLessThanOrEqual(720);
    expect(await element.locator(".lab").evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
    expect(await element.locator("header, .tabs, .toolbar, .model, .reset, .note").count(), name).toBe(0);
    expect((await element.locator(".plot").count()) > 0, name).toBe(name === "plot" || name === "compare");
  }
  expect(await page.evaluate(() => [window.refusals, document.documentElement.scrollWidth])).toEqual([[], width]);
});

/** A string that only the code of each view has. */
const MARKS = {
  tree: "treeitem",
  chart: "chart.largest`",
  tiles: "compare.models`",
  why: "why.scores`",
  prose: "prose.shown`",
};

test.each([
  ["plot", [], []],
  ["confusion", [], []],
  ["why", ["why"], []],
  ["tree", ["tree"], []],
  ["roc", ["chart"], ["charts.wasm"]],
])("the figure %s loads only what it needs", async (name, views, modules) => {
  const page = await site.newPage();
  const files = new Set();
  page
    .context()
    .on("request", (request) => request.url().startsWith(host.lab) && files.add(request.url().slice(host.lab.length)));
  await host.post(page, tag(name, FIGURES[name][0]));
  await (await settled(page)).element.locator(FIGURES[name][1]).first().waitFor();
  const code = [...files]
    .flatMap((file) => (file.startsWith("parts/") ? readFileSync(`dist/${file}`, "utf8") : []))
    .join();
  expect(Object.keys(MARKS).filter((view) => code.includes(MARKS[view]))).toEqual(views);
  // Besides a starter, which is enough for the model itself.
  expect([...files].filter((file) => /^\w+\.wasm$/.test(file)).sort()).toEqual(modules);
});

test("a figure that the model lacks says so, until a model has it", async () => {
  const names = ["tree", "network", "gallery", "loss", "tune:gamma"];
  const page = await post(
    names.map((name) => tag(name, "model.algorithm: knn")).join("") +
      tag("roc", "model.task: regress; source.shape: waves"),
  );
  const sentences = [
    /not a single decision tree/,
    /not a neural network/,
    /no members/,
    /no loss curve/,
    /cannot vary gamma/,
    /predicts a number/,
  ];
  for (const [index, sentence] of sentences.entries())
    expect(await (await settled(page, index)).element.locator(".absent").innerText()).toMatch(sentence);
  const tree = await settled(page, 0);
  await tree.setScene({ model: { algorithm: "cart", maxDepth: 1 } });
  expect(await tree.element.getByRole("treeitem").count()).toBe(3);
  await tree.setScene({ model: { algorithm: "cart" }, layers: { regions: false } });
  expect(await tree.element.getByRole("treeitem").count()).toBe(0);
  await tree.press("Reveal");
  await tree.element.getByRole("treeitem").first().waitFor();
  expect(await page.evaluate(() => window.refusals)).toEqual([]);
});

test.each([
  [
    "en",
    [
      /no figure "tre"/,
      /no control "slider"/,
      /No model has a setting "kk"/,
      /"model.k 5" is not a change/,
      /no field "sorce"/,
    ],
  ],
  ["zh", [/没有名为 "tre" 的图/, /"slider" 的控件/, /"kk" 这个参数/, /不是一项修改/, /没有 "sorce"/]],
])("an author's mistake is in the figure and in one error event, in %s", async (lang, sentences) => {
  const knn = "model.algorithm: knn";
  const tags = [
    tag("tre", knn),
    tag("confusion", knn, 'controls="slider"'),
    tag("confusion", knn, 'controls="param:kk"'),
    tag("confusion", "model.k 5"),
    tag("confusion", "sorce.size: 5"),
  ];
  const page = await post(tags.join(""), 700, lang);
  for (const [index, sentence] of sentences.entries()) {
    expect(await (await settled(page, index)).element.locator(".refusal").innerText()).toMatch(sentence);
    expect((await page.evaluate(() => window.refusals)).filter((said) => sentence.test(said))).toHaveLength(1);
  }
});

test("`controls` adds to a figure, an edit offers Reset, and `scores` is never of an earlier scene", async () => {
  const page = await post(
    tag("plot", "model.algorithm: knn; model.k: 9; annotation.title: Two moons", 'controls="edit param:k picker"'),
  );
  const lab = await settled(page);
  const [authored, picture, box] = [await lab.scene(), await lab.picture(), await lab.plot.boundingBox()];
  await lab.element.getByRole("heading", { name: "Two moons" }).waitFor();
  await lab.slider("Neighbours (K)").press("Home");
  await lab.click([2.5, 2.5]);
  expect(
    await lab.element.evaluate(({ scores }) => [scores.train.accuracy, scores.train.rows, scores.test.rows]),
  ).toEqual([1, 151, 50]);
  expect(await lab.plot.boundingBox()).toEqual(box);
  await lab.pickModel("bayes");
  await lab.press("Reset");
  expect([await lab.scene(), await lab.picture(), await lab.button("Reset").count()]).toEqual([authored, picture, 0]);
  await page.keyboard.press("Control+z");
  expect((await lab.scene()).model.algorithm).toBe("bayes");

  const seen = await lab.element.evaluate(async (element) => {
    element.scene = { source: { size: 40 }, model: { algorithm: "knn" } };
    const early = element.scores;
    await new Promise((drawn) => element.addEventListener("frame", drawn, { once: true }));
    return [early, element.scores.train.rows];
  });
  expect(seen).toEqual([null, 30]);
});

test("changing `figure` keeps the scene, and a panel among the controls keeps the view", async () => {
  const lab = await settled(await post(tag("plot", "model.algorithm: cart; model.maxDepth: 1", 'controls="edit"')));
  await lab.click([2.5, 2.5]);
  const set = (...attribute) => lab.element.evaluate((element, given) => element.setAttribute(...given), attribute);
  await set("figure", "tree");
  await lab.element.getByRole("treeitem", { name: /151/ }).waitFor();
  await set("controls", "table");
  await lab.element.getByRole("group", { name: "Table" }).first().waitFor();
  expect([await lab.element.getByRole("treeitem").count(), await lab.plot.count()]).toEqual([3, 0]);
  await set("figure", "plot");
  await lab.plot.locator(".regions").waitFor();
});
