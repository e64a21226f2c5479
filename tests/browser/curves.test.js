// One feature against the target, what models cost, and columns of noise.
import { expect, test } from "vitest";
import { catalogue, init } from "../../dist/engine.js";
import { PHONE, useSite } from "./harness.js";
import { dataOf, fingers, importTable, reload, visit } from "./visitor.js";

await init();
const site = useSite();
const regress = (algorithm, settings) => ({ algorithm, task: "regress", ...settings });
const STEPS = {
  data: { x: [[1], [2], [7], [8]], y: [2, 2, 6, 6] },
  model: regress("knn", { k: 1 }),
  view: { xRange: [0, 10], yRange: [0, 10] },
};
const DOSE = { source: { shape: "dose" }, model: { algorithm: "logistic" } };

/** The mean height of the opaque line behind the points at each x, to one decimal. */
const heightsAt = (lab, xs) =>
  lab.element.evaluate((lab, xs) => {
    const canvas = lab.shadowRoot.querySelector("[part=plot] .regions");
    const [[left, right], [bottom, top]] = [lab.scene.view.xRange, lab.scene.view.yRange];
    return xs.map((x) => {
      const { data } = canvas
        .getContext("2d")
        .getImageData(((x - left) / (right - left)) * canvas.width, 0, 1, canvas.height);
      const rows = [...Array(canvas.height).keys()].filter((row) => data[4 * row + 3] > 240);
      return Number((top - ((rows[0] + rows.at(-1) + 1) / 2 / canvas.height) * (top - bottom)).toFixed(1));
    });
  }, xs);
const key = (lab) => lab.element.locator(".figure .key").innerText();
const yName = (lab) => lab.element.locator(".axis-name.y").innerText();
const lastPoint = async (lab) => {
  const { x, y } = await dataOf(lab);
  return [x.at(-1)[0], y.at(-1)].map((cell) => Math.round(cell));
};

test("Regression opens on a curve, whose code loads only then, and a plane is a click away", async () => {
  const lab = await site.open();
  const fetched = [];
  lab.page.on("request", (request) => fetched.push(request.url()));
  await lab.press("Regression");
  expect(await lab.scene()).toMatchObject({ source: { shape: "sine" }, view: { axes: [0] } });
  expect(fetched.some((url) => url.includes("backdrop"))).toBe(true);
  expect(await heightsAt(lab, [-1.5, 1.5])).toEqual([0.2, 0.8]);
  await lab.press("Hill and hollow");
  expect((await lab.picture()).colours).toBeGreaterThan(100);
  await lab.press("Undo");
  expect(await heightsAt(lab, [-1.5, 1.5])).toEqual([0.2, 0.8]);
});

test("a click and a drag set the value too, and undo, a link and a reload keep the curve", async () => {
  const lab = await site.open(STEPS);
  // The step is upright, halfway between two points.
  expect(await heightsAt(lab, [4.4, 4.5, 4.6])).toEqual([2, 4, 6]);
  await lab.click([4, 9]);
  expect(await heightsAt(lab, [4.2])).toEqual([9]);
  await lab.drag([4, 9], [5, 1]);
  expect([await lastPoint(lab), await heightsAt(lab, [4.2])]).toEqual([[5, 1], [1]]);
  await lab.press("Undo");
  expect(await lastPoint(lab)).toEqual([4, 9]);
  await reload(lab);
  const linked = await visit(await site.newPage(), await lab.element.evaluate((lab) => lab.link()));
  expect([await heightsAt(lab, [4.2]), await heightsAt(linked, [4.2])]).toEqual([[9], [9]]);
});

test("spray, erase and the keyboard work on a curve, and a cleared curve is still one", async () => {
  const lab = await site.open(STEPS);
  await lab.plot.focus();
  for (const name of ["ArrowUp", "Shift+ArrowUp", "Enter"]) await lab.page.keyboard.press(name);
  expect(await lastPoint(lab)).toEqual([5, 6]);
  await lab.choose("Spray points");
  await lab.click([2, 8]);
  const sprayed = (await dataOf(lab)).y.slice(5);
  expect(new Set(sprayed).size).toBeGreaterThan(3);
  expect(sprayed.filter((value) => Math.abs(value - 8) > 0.7)).toEqual([]);
  await lab.choose("Erase points");
  await lab.click([1, 2]);
  expect((await dataOf(lab)).x[0]).toEqual([2]);
  await lab.press("Clear all points");
  expect((await lab.scene()).view.axes).toEqual([0]);
});

test("a tap adds a point on a phone", async () => {
  const lab = await site.open(STEPS, PHONE);
  const hand = await fingers(lab.page);
  await hand.down(await lab.at([4, 9]));
  await hand.up();
  await expect.poll(() => lastPoint(lab)).toEqual([4, 9]);
});

test("on a phone the y axis's name is clear of its ticks", async () => {
  const lab = await site.open(DOSE, PHONE);
  const name = await lab.element.locator(".axis-name.y").boundingBox();
  const tick = await lab.element.locator(".ticks.y").getByText("0.4").boundingBox();
  expect(tick.x - (name.x + name.width)).toBeGreaterThanOrEqual(1);
});

test("classes have a probability or a decision value, and a point takes the class of its height", async () => {
  const lab = await site.open(DOSE);
  expect([await yName(lab), await heightsAt(lab, [-2.9, 2.9])]).toEqual(["probability of 1", [0, 1]]);
  expect(await key(lab)).toContain("threshold");
  await lab.click([-2.5, 0.8]);
  expect((await dataOf(lab)).y.at(-1)).toBe(1);
  await lab.drag([-2.5, 1], [-2, 0.3]);
  expect(await lastPoint(lab)).toEqual([-2, 0]);
  await lab.pickModel("svm");
  expect(await yName(lab)).toBe("decision value for 1");
});

test("every model draws a curve, and answers the probe", async () => {
  const lab = await site.open();
  for (const { name, regresses } of catalogue().algorithms) {
    const scenes = [{ ...DOSE, model: { algorithm: name } }];
    if (regresses) scenes.push({ source: { shape: "line" }, model: regress(name) });
    for (const scene of scenes) {
      await lab.setScene({ ...scene, probe: [0.2, 0.5], panel: "inside" });
      expect((await lab.picture())?.colours, name).toBeGreaterThan(2);
      expect(await lab.element.locator(".probe-label").count(), name).toBe(1);
    }
  }
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("the key names the tube, a round's correction and the truth, and hiding the regions hides the curve", async () => {
  const scene = { source: { shape: "sine" }, model: regress("svm", { epsilon: 0.05 }) };
  const lab = await site.open({ ...scene, layers: { truth: true, draws: true } });
  for (const words of ["residual", "tube, ε = 0.05", "best possible", "20 fresh draws"])
    expect(await key(lab)).toContain(words);
  await lab.setScene({ ...scene, model: regress("adaboost"), step: 3 });
  expect(await key(lab)).toContain("round 3’s correction");
  await lab.setScene({ ...scene, layers: { regions: false } });
  expect(await lab.picture()).toBeNull();
});

test("a table with one feature imports, and a wider one is seen by any one column", async () => {
  const lab = await site.open();
  await importTable(lab, "hours,mark\n1.5,40\n2.5,52\n3.5,61.5\n5,80");
  expect([(await lab.scene()).view.axes, await yName(lab)]).toEqual([[0], "mark"]);

  await importTable(lab, "a,b,kind\n1,5,u\n2,6,u\n3,1,v\n4,2,v");
  const menu = (name) => lab.element.getByRole("combobox", { name, exact: true });
  const caveats = lab.element.locator(".caveats");
  await menu("y axis").selectOption("kind (the target)");
  await menu("x axis").selectOption("b");
  await lab.settle();
  expect(await caveats.innerText()).toContain("slice at a = 3");
  await lab.press("This one");
  expect([(await lab.scene()).view.axes, await caveats.innerText()]).toEqual([[1], "The model sees only this column."]);
  await menu("y axis").selectOption("b");
  expect((await lab.scene()).view.axes).toEqual([0, 1]);
});

test("Compare gives each model's times and size, and measures again after an edit", async () => {
  const compare = [STEPS.model, regress("cart"), regress("mlp", { hidden: [3] })];
  const lab = await site.open({ ...STEPS, compare, panel: "compare" });
  const cells = (column) => lab.element.locator(`.costs tr:not(.outdated) td:nth-of-type(${column})`).allTextContents();
  await expect.poll(() => cells(3)).toEqual(["4 rows", "3 nodes", "10 params"]);
  for (const time of [...(await cells(1)), ...(await cells(2))]) expect(time).toMatch(/^[\d.]*[1-9][\d.]* [µm]?s$/);
  await lab.element
    .locator(".tiles .plot")
    .last()
    .click({ position: { x: 5, y: 20 } });
  await expect.poll(() => cells(3)).toEqual(["5 rows", "5 nodes", "10 params"]);
});

test("one slider of noise spoils nearest neighbours, and points can still be added and dragged", async () => {
  const lab = await site.open({ model: { algorithm: "knn" } });
  const accuracy = () => lab.element.evaluate((lab) => lab.scores.test.accuracy);
  const before = await accuracy();
  await (await lab.reveal(lab.element.locator("input[aria-label='Columns of noise'][type=range]"))).press("End");
  await lab.settle();
  expect(before - (await accuracy())).toBeGreaterThan(0.15);
  await lab.click([2.6, 2.6]);
  const added = (await dataOf(lab)).x.at(-1);
  await lab.drag([2.6, 2.6], [-2, 2.6]);
  const moved = (await dataOf(lab)).x.at(-1);
  expect([Math.round(moved[0]), moved.length, moved.slice(2)]).toEqual([-2, 102, added.slice(2)]);
  expect((await lab.element.evaluate((lab) => lab.link())).length).toBeLessThan(1000);
});

test("an SVG has the curve as an upright step, and the thumbnails of a model's parts", async () => {
  const lab = await site.open(STEPS);
  const exported = await lab.element.evaluate(async (lab) => {
    const host = document.body.appendChild(document.createElement("div"));
    host.attachShadow({ mode: "open" }).innerHTML = await lab.svg();
    const paths = [...host.shadowRoot.querySelectorAll("path")];
    const fit = paths.find((path) => Number(path.getAttribute("stroke-width")) > 2);
    const { width, height } = fit.getBBox();
    return { slack: (width + height) / fit.getTotalLength(), rise: height / width, text: host.shadowRoot.textContent };
  });
  expect([exported.slack, exported.rise].map((ratio) => ratio.toFixed(3))).toEqual(["1.000", "0.400"]);
  expect(exported.text).toContain("residual");

  await lab.setScene({ ...STEPS, model: regress("mlp", { hidden: [3] }) });
  const network = await lab.element.evaluate((lab) => {
    lab.setAttribute("figure", "network");
    return lab.svg();
  });
  expect(network.match(/<path[^>]* d="M[^"C]{400,}"/g).length).toBeGreaterThanOrEqual(3);
});
