import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Driver, PHONE, useSite } from "./harness.js";
import { useHost } from "./host.js";

const site = useSite();
const host = useHost();

const source = (file) => readFileSync(`dist/article/${file}`, "utf8");

/** The article on another origin, under the documented policy and with its own style sheet. */
async function article(file, options, onRequest = () => {}) {
  const page = await site.newPage(options);
  page.context().on("request", onRequest);
  host.publish("/article.css", source("article.css"), { "content-type": "text/css" });
  const html = source(file).replace("../boundary-lab.js", `${host.lab}boundary-lab.js`);
  await page.goto(
    host.publish("/article", html, { "content-security-policy": `${host.policy}; style-src 'self'; img-src data:` }),
  );
  return page;
}

/** One of the page's figures, drawn. */
async function figure(page, group, name = "plot") {
  const index = await page.evaluate(
    (selector) => [...document.querySelectorAll("boundary-lab")].findIndex((lab) => lab.matches(selector)),
    `[group=${group}][figure^=${name}]`,
  );
  const lab = new Driver(page, index);
  await lab.element.scrollIntoViewIfNeeded();
  await lab.settle();
  return lab;
}

test("both languages have the same figures, changes and numbers, and no script of their own", () => {
  const parts = (file) => source(file).match(/<boundary-value[^>]*>[^<]*|<boundary-[^>]*>/g);
  expect(parts("zh.html")).toEqual(parts("index.html"));
  expect(source("index.html").match(/<boundary-lab /g).length).toBeGreaterThanOrEqual(8);
  for (const file of ["index.html", "zh.html"])
    expect(source(file).match(/<script.*/g)).toEqual(['<script type="module" src="../boundary-lab.js"></script>']);
});

test("the site links to the article in its language", async () => {
  const lab = await site.arrive(undefined, "?lang=zh");
  await (await lab.reveal(lab.element.locator("a[href*=article]"))).click();
  await lab.page.waitForURL(`${site.url}article/zh.html`);
  await lab.settle();
});

test.each([
  ["index.html", undefined],
  ["zh.html", PHONE],
])("in %s the first figure draws before the others load, and every number is as written", async (file, options) => {
  const modules = [];
  const page = await article(
    file,
    options,
    (request) => request.url().endsWith(".wasm") && modules.push(request.url().slice(host.lab.length)),
  );
  await new Driver(page).settle();
  expect(modules).toEqual([expect.stringMatching(/^engine-\w+-\w+\.wasm$/)]);
  expect(await page.locator("boundary-lab .lab").count()).toBe(1);

  const written = Array.from(source(file).matchAll(/<boundary-value[^>]*>([^<]*)/g), ([, text]) => text);
  // The text in the file must not be mistaken for a live number.
  await page.locator("section boundary-value").evaluateAll((values) => {
    for (const value of values) value.textContent = "";
  });
  let next = 0;
  for (const part of await page.locator("body > main :is(boundary-lab, boundary-value)").all()) {
    await part.evaluate((element) =>
      (element.closest(".scrolly > figure") ?? element).scrollIntoView({
        block: element.closest("boundary-step") ? "end" : "start",
      }),
    );
    if (await part.evaluate((element) => "scene" in element))
      await expect.poll(() => part.evaluate((lab) => lab.framedScene), { timeout: 60_000 }).toBeDefined();
    else if (await part.evaluate((element) => element.matches(".scrolly figcaption *"))) next++;
    else await expect.poll(() => part.textContent(), { timeout: 60_000 }).toBe(written[next++]);
  }
  expect(next).toBe(written.length);
  expect(await page.evaluate(() => [window.refusals, document.documentElement.scrollWidth <= innerWidth])).toEqual([
    [],
    true,
  ]);
  expect(await page.locator(".absent, .refusal").count()).toBe(0);
});

test("what the prose says of its figures is true", async () => {
  const page = await article("index.html");
  const press = async (lab, words) => {
    await page.getByRole("button", { name: words, exact: true }).click();
    await lab.settle();
    return lab.element.evaluate(({ scores }) => scores);
  };

  const line = await figure(page, "line");
  const [eager, wary] = [await press(line, "the slightest suspicion"), await press(line, "only when nearly sure")];
  expect(eager.test.recall[1]).toBeGreaterThan(wary.test.recall[1]);
  expect(eager.test.confusion[0][1]).toBeGreaterThan(wary.test.confusion[0][1]);

  const why = await figure(page, "bayes", "why");
  const verdictOn = async (words) => {
    await press(why, words);
    const { data, probe } = await why.scene();
    const distance = (row) => Math.hypot(data.x[row][0] - probe[0], data.x[row][1] - probe[1]);
    const nearest = [...data.x.keys()].sort((a, b) => distance(a) - distance(b)).slice(0, 5);
    const [, label] = (await why.element.locator(".verdict").innerText()).match(/Predicts ([AB])/);
    const [, share] = (await why.element.locator(".prediction").innerText()).match(`\\b${label}\\s+>?([\\d.]+)%`);
    return [nearest.filter((row) => data.y[row] === "B").length > 2 ? "B" : "A", label, share > 95];
  };
  expect(await verdictOn("the heart of the blue crescent")).toEqual(["A", "A", true]);
  expect(await verdictOn("the heart of the orange one")).toEqual(["B", "B", true]);
  expect(await verdictOn("the orange tip")).toEqual(["B", "A", false]);

  const tree = await figure(page, "tree");
  await press(tree, "one question");
  expect(
    await tree.classesAt([
      [-3, 3],
      [3, 3],
      [-3, -3],
      [3, -3],
    ]),
  ).toEqual(["A", "A", "B", "B"]);
  expect((await press(tree, "no limit")).train.accuracy).toBe(1);

  const net = await figure(page, "net");
  const bends = [
    [-0.9, 0.1],
    [0.8, -0.1],
  ];
  await press(net, "After 20 passes");
  expect(await net.classesAt(bends)).toEqual(["A", "B"]);
  await press(net, "By the end");
  expect(await net.classesAt(bends)).toEqual(["B", "A"]);

  const all = await figure(page, "all", "compare");
  const scoresOn = async (words) => {
    await press(all, words);
    const [knn, line, bayes, tree, svm, net] = (
      await all.element.locator(".tiles figcaption b:last-child").allInnerTexts()
    ).map(Number.parseFloat);
    return { knn, line, bayes, tree, svm, net };
  };
  const ring = await scoresOn("a ring around a disc");
  expect([ring.line <= 50, ring.bayes > 95]).toEqual([true, true]);
  const quarters = await scoresOn("four quarters");
  expect(Math.max(quarters.line, quarters.bayes)).toBeLessThan(55);
  const spirals = await scoresOn("spirals");
  expect(spirals.tree).toBeGreaterThan(spirals.net + 10);
  const moons = await scoresOn("our crescents");
  expect(Math.min(moons.knn, moons.svm, moons.net)).toBeGreaterThan(Math.max(moons.line, moons.bayes, moons.tree));
});
