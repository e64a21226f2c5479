import { describe, expect, test } from "vitest";
import { catalogue, fit, init } from "../../dist/engine.js";
import { BOOK_POINTS, calculate, equationsOf } from "./formulas.js";
import { DESK, PHONE, useSite } from "./harness.js";

await init();
const site = useSite();

const PROBE = [0.3, 0.2];
const rows = Array.from({ length: 24 }, (_, i) =>
  [2 * Math.sin(1.7 * i), 2 * Math.cos(2.9 * i)].map((x) => +x.toFixed(2)),
);
const TARGETS = {
  two: rows.map(([x, y], i) => (x + y * y > 1.5 === i % 7 > 0 ? "B" : "A")),
  three: rows.map(([x, y], i) => "ABC"[(Number(x > 0) + Number(y > 0) + Number(i % 9 === 0)) % 3]),
  values: rows.map(([x, y]) => +(0.5 + 0.4 * Math.sin(x + y / 2)).toFixed(3)),
};
const THREE_POINTS = {
  data: BOOK_POINTS,
  model: { algorithm: "perceptron" },
  view: { xRange: [0, 5], yRange: [0, 5] },
};
const isNear = (value, wanted) => Math.abs(value - wanted) <= 2e-3 * Math.abs(wanted) + 1e-9;
const lit = (lab) => lab.element.locator(".lit").allTextContents();

describe("the numbers on the page, worked by hand, give the engine's scores", () => {
  test.each(catalogue().algorithms)("$name", async ({ name, regresses, opensWith }) => {
    const lab = await site.open();
    for (const [kind, y] of Object.entries(TARGETS).slice(0, regresses ? 3 : 2)) {
      const isValues = kind === "values";
      const spec = { algorithm: name, task: isValues ? "regress" : "classify", ...opensWith[Number(isValues)] };
      await lab.setScene({ data: { x: rows, y }, model: spec, probe: PROBE, panel: "working" });
      const model = fit(spec, { x: rows, y });
      const [scores] = model.scores([PROBE]);
      model.free();
      const given = (await equationsOf(lab, "prediction")).filter(({ score }) => score !== undefined);
      expect(given.length).toBeGreaterThan(0);
      for (const { numbers, result, score } of given)
        expect(isNear(calculate(numbers ?? result), scores[score]), `${numbers} is not ${scores[score]}`).toBe(true);

      for (const { numbers, result, spoken } of await equationsOf(lab)) {
        expect(spoken).toMatch(/^[^\\{}]*[a-z]{2}[^\\{}]*$/);
        // A calculator takes no vectors, and no 0 log 0.
        if (!numbers || result.includes(",") || Number.isNaN(calculate(numbers))) continue;
        expect(isNear(calculate(numbers), calculate(result)), `${kind}: ${numbers} is not ${result}`).toBe(true);
      }
      expect(await lab.element.locator(".panel").innerText()).not.toMatch(/NaN|undefined|\b[a-z]{3,}\.[a-z]{2,}/);
    }
  });
});

test("the working opens from Why, follows a step and a moved point, and outlives undo and reload", async () => {
  const lab = await site.open({ ...THREE_POINTS, probe: [2, 2], panel: "why" });
  const results = async (section) => (await equationsOf(lab, section)).map(({ result }) => result);
  await lab.press("Show the working");
  expect(await results("training")).toEqual([null, "(1,1)", "-3"]);
  expect(await results("prediction")).toEqual(["1"]);
  await lab.press("Go to the start");
  await lab.press("Step forward");
  expect(await results("update")).toEqual(["0", "(3,3)", "1"]);
  await lab.press("Go to the fitted model");
  await lab.drag([1, 1], [0.5, 2]);
  expect(await results("training")).not.toEqual([null, "(1,1)", "-3"]);
  await lab.press("Undo");
  expect(await results("training")).toEqual([null, "(1,1)", "-3"]);
  await lab.page.evaluate(async () => location.replace(await document.querySelector("boundary-lab").link()));
  await lab.page.reload();
  await lab.settle();
  expect(await results("prediction")).toEqual(["1"]);
});

test("a symbol, its numbers and what they stand for light one another", async () => {
  const lab = await site.open({ ...THREE_POINTS, probe: [2, 2], panel: "working", step: 1 });
  const update = lab.element.locator("[data-section=update]");
  const plain = await lab.picture("canvas:not(.regions) >> nth=-1");
  await update.locator('.formula [data-symbol="x_i"]').first().hover();
  await expect.poll(() => lit(lab)).toContain("(3,3)");
  await expect.poll(() => lab.picture("canvas:not(.regions) >> nth=-1")).not.toEqual(plain);

  await update.locator("[data-setting]").first().hover();
  await lab.element.locator(".setting.lit[data-param=learningRate]").waitFor();
  await lab.element.locator("[data-param=learningRate]").hover();
  await expect.poll(() => lit(lab)).toEqual(["η", "1", "η", "1"]);

  await lab.page.mouse.move(...(await lab.at([3, 3])));
  await expect.poll(() => lit(lab)).toContain("(3,3)");
  await lab.page.mouse.move(...(await lab.at([4.5, 0.5])));
  await expect.poll(() => lit(lab)).toEqual([]);
});

test("names stay text, on the page and in the copied LaTeX", async () => {
  const [first, second] = ["\\frac{1}{0}", "50% <b>$#_"];
  const data = { x: rows, y: TARGETS.two.map((label) => (label === "A" ? first : second)) };
  const options = { ...DESK, permissions: ["clipboard-read", "clipboard-write"] };
  const lab = await site.open({ data, model: { algorithm: "logistic" }, probe: PROBE, panel: "working" }, options);
  const names = await lab.element.locator(".equation mtext").allTextContents();
  expect(names).toEqual(expect.arrayContaining([first, second]));
  await lab.press("Copy as LaTeX: The prediction");
  await lab.element.getByText("Copied").first().waitFor();
  const latex = await lab.page.evaluate(() => navigator.clipboard.readText());
  expect(latex).toMatch(/^\\begin\{gather\*\}\nz = \\sum_j w_j x_j \+ b = /);
  expect(latex).toContain(String.raw`P(\text{50\% <b>\$\#\_} \mid x)`);
  expect(latex).toContain(String.raw`\text{\textbackslash{}frac\{1\}\{0\}}`);
});

test("formulas are spoken in both languages, and fit a phone", async () => {
  const lab = await site.open({ ...THREE_POINTS, probe: [2, 2], panel: "working" }, PHONE);
  const spoken = async () => (await equationsOf(lab, "prediction"))[0].spoken;
  expect(await spoken()).toBe(
    "f open bracket x close bracket equals the sum over j of w sub j x sub j plus b equals 1 times 2 plus 1 times 2 plus open bracket minus 3 close bracket equals 1",
  );
  await lab.press("中文");
  await expect.poll(spoken).toContain("等于 1 乘 2 加 1 乘 2");
  for (const algorithm of ["qda", "mlp", "svm"]) {
    await lab.pickModel(algorithm);
    expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  }
});

test("a table's scaling is told before the numbers that it changes", async () => {
  const model = { algorithm: "logistic", scale: "standard" };
  const lab = await site.open({ data: { x: rows, y: TARGETS.two }, model, probe: PROBE, panel: "working" });
  const first = lab.element.locator("[data-section=prediction] :is(.help, .equation)").first();
  expect(await first.innerText()).toContain("The model sees scaled values");
});

test("an exported working draws its braces and keeps its sums, and leaves out its buttons", async () => {
  const lab = await site.open({ model: { algorithm: "bayes" }, probe: PROBE, panel: "working" });
  expect(await lab.element.locator(".views.working").textContent()).toContain("⏟");
  await lab.choose("Export");
  await lab.element.getByRole("combobox", { name: "View", exact: true }).selectOption({ label: "The working" });
  const svg = String(await lab.save("Save SVG"));
  expect(svg).toContain(">∑<");
  expect(svg).toContain(">72 more<");
  expect(svg).not.toMatch(/⏟|NaN|Copy as LaTeX/);
});
