import { expect, test } from "vitest";
import { BUILT_IN } from "../../www/features/lessons/built-in/index.ts";
import { PHONE, useSite } from "./harness.js";
import { drawThrough } from "./visitor.js";

const site = useSite();
const OWN_WORK = {
  data: {
    x: [
      [0, 0],
      [1, 1],
      [2, 0],
    ],
    y: ["A", "B", "A"],
  },
  model: { algorithm: "cart", maxDepth: 1 },
};

const answer = (lab) => lab.element.locator(".guide .answer");
const begin = async (lab, title) => {
  await lab.element.locator(".lesson-list button", { hasText: title }).click();
  await lab.element.locator(".guide").waitFor();
  await lab.settle();
};
const openLesson = async (title, options) => {
  const lab = await site.open(OWN_WORK, options);
  await lab.press("Lessons");
  await begin(lab, title);
  return lab;
};

const onCard = (lab, role, name) => lab.element.locator(".guide").getByRole(role, { name, exact: true });
const menu = (name, label) => (lab) => onCard(lab, "combobox", name).selectOption({ label });
const model = (name) => async (lab) => {
  await onCard(lab, "button", /^Model/).click();
  await lab.element.locator(".model-list").getByText(name, { exact: true }).click();
};
const press = (name) => (lab) => onCard(lab, "button", name).click();
const key = (name, pressed) => (lab) => onCard(lab, "slider", name).press(pressed);
/** Moves a slider, one stop at a time, until it reads `text`. */
const slide = (name, pressed, text) => async (lab) => {
  const slider = onCard(lab, "slider", name);
  for (let i = 0; i < 120 && (await slider.getAttribute("aria-valuetext")) !== text; i++) await slider.press(pressed);
};
const type = (name, text) => async (lab) => {
  const field = lab.element.locator(".guide").getByLabel(name, { exact: true });
  await field.fill(text);
  await field.press("Enter");
};
const tick = (name) => (lab) => onCard(lab, "checkbox", name).check();
async function eraseFarPoints(lab) {
  await lab.press("Erase points");
  const farFirst = (await lab.scene()).data.x.toSorted((a, b) => Math.abs(b[0] + b[1]) - Math.abs(a[0] + a[1]));
  for (const point of farFirst.slice(0, 5)) await lab.click(point);
}

/** Draws the last strokes of a step's solution by hand. */
const drawSolution = (index, strokes) => async (lab) => {
  for (const stroke of BUILT_IN.drawing.steps[index].solution.drawing.slice(-strokes)) await drawThrough(lab, stroke);
};
const moveHandle = (from, to) => (lab) => lab.drag(from, to);

const K = "Neighbours (K)";
/** For each step, what a visitor does with the controls on the lesson's card. */
const MOVES = {
  overfitting: [[key(K, "Home")], [slide(K, "ArrowRight", "15")], [key(K, "End")]],
  drawing: [
    [moveHandle([0.2, 1.8], [-0.9, 1.8]), moveHandle([0.4, -1.8], [0.8, -1.8]), press("Reveal")],
    [drawSolution(1, 1), press("Reveal")],
    [drawSolution(2, 2)],
  ],
  scaling: [[press("Standard")], [menu("Distance", "Mahalanobis")], [model("Decision tree (CART)")]],
  imbalance: [[key(K, "End")], [tick("Undersample")], [slide("Decision threshold", "ArrowLeft", "0.1")]],
  idColumn: [
    [press("All 3")],
    [model("Decision tree (C4.5)"), key("Smallest leaf", "Home")],
    [key("Smallest leaf", "ArrowRight")],
  ],
  pruning: [
    [key("Depth limit", "End")],
    [slide("Cost per leaf α", "ArrowRight", "0.01")],
    [menu("Pruning", "α by cross-validation")],
  ],
  naiveBayes: [[model("Naive Bayes")], [model("Logistic regression")], [model("Nearest neighbours")]],
  newton: [[menu("Solver", "Newton")], [slide("Learning rate", "ArrowRight", "5")], [press("Standard")]],
  margins: [[eraseFarPoints], [type("Penalty C =", "0.05")], [press("RBF")], [type("Gamma =", "1")]],
  outliers: [[key("Rounds", "End")], [model("Random forest")], [slide("Smallest leaf", "ArrowRight", "5")]],
  hiddenLayers: [[type("Units in layer 1", "3")], [type("Hidden units =", "20")], [type("Ridge penalty =", "1")]],
  dimensions: [
    [slide("Columns of noise", "ArrowRight", "10")],
    [slide("Points", "ArrowRight", "5,000")],
    [model("Decision tree (CART)")],
  ],
  gradientBoosting: [
    [type("Rounds =", "20")],
    [type("Rounds =", "20")],
    [type("Learning rate =", "0.1")],
    [key("Depth limit", "ArrowRight")],
  ],
  perceptron: [
    [slide("Pass limit", "ArrowRight", "10")],
    [tick("Pocket")],
    [key("Pass limit", "End")],
    [model("Multilayer perceptron")],
  ],
  leastSquares: [
    [slide("Degree", "ArrowRight", "3")],
    [slide("Degree", "ArrowRight", "12")],
    [press("Ridge"), type("Penalty strength α =", "0.001")],
    [press("Lasso"), slide("Penalty strength α", "ArrowRight", "0.05")],
  ],
  generative: [[model("Linear discriminant (LDA)")], [model("Naive Bayes")], [model("Logistic regression")]],
};

/** The words of a text, and of an element that shows one, without their formulas and marks. */
const wordsOf = (text) => text.replace(/\$.*?\$|\*/g, "");
const wordsIn = (locator) =>
  locator.evaluate((element) => {
    const copy = element.cloneNode(true);
    for (const formula of copy.querySelectorAll("math")) formula.remove();
    return copy.textContent;
  });

test.each(Object.keys(BUILT_IN))("every goal of %s is reached with the controls on its card", async (name) => {
  const { title, steps } = BUILT_IN[name];
  const lab = await openLesson(title.en);
  for (const [i, step] of steps.entries()) {
    await expect.poll(() => wordsIn(lab.element.locator(".guide .question"))).toBe(wordsOf(step.question.en));
    expect(await answer(lab).count()).toBe(0);
    for (const move of MOVES[name][i]) await move(lab);
    await lab.settle();
    await expect.poll(() => wordsIn(answer(lab))).toContain(wordsOf(step.answer.en));
    await lab.press(i < steps.length - 1 ? "Next" : "Finish");
  }
  expect(await lab.scene()).toMatchObject(OWN_WORK);
  expect(await lab.element.locator(".guide").count()).toBe(0);
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("the step stays in view in other panels, and the plot keeps its place", async () => {
  const lab = await openLesson("K and overfitting");
  const box = await lab.plot.boundingBox();
  for (const panel of ["Data", "Why", "Tune", "Lessons"]) {
    await lab.press(panel);
    const guide = await lab.element.locator(".guide").boundingBox();
    expect(guide.y + guide.height).toBeLessThan(720);
    expect(await lab.plot.boundingBox()).toEqual(box);
  }
  await lab.press("Show me");
  await answer(lab).waitFor();
  expect(await lab.plot.boundingBox()).toEqual(box);
});

test("a goal is not met by another model, on other points, or in passing", async () => {
  const lab = await openLesson("K and overfitting");
  const guide = lab.element.locator(".guide");
  await lab.pickModel("forest");
  expect(await guide.locator(".met").innerText()).toContain("Training accuracy");
  expect(await guide.locator(".broken").first().innerText()).toContain("Nearest neighbours");

  await lab.press("Reset");
  const { x, y, width, height } = await onCard(lab, "slider", K).boundingBox();
  await lab.page.mouse.move(x + width / 2, y + height / 2);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x, y + height / 2);
  await lab.settle();
  await lab.page.mouse.move(x + width / 2, y + height / 2);
  await lab.page.mouse.up();

  await lab.click([3, 3]);
  await key(K, "Home")(lab);
  await lab.settle();
  expect(await answer(lab).count()).toBe(0);
  await lab.press("Put them back");
  expect(await answer(lab).count()).toBe(1);
});

test("putting a lesson's points back after a change of task brings back its task too", async () => {
  const lab = await openLesson("Pruning a tree");
  const opening = await lab.scene();
  await lab.press("Data");
  await lab.press("Regression");
  await lab.press("Put them back");
  expect(await lab.scene()).toEqual({ ...opening, panel: "data" });
});

test("on a phone, in Chinese, the plot and the step stay on screen while a control is used", async () => {
  const lab = await site.open(undefined, { ...PHONE, locale: "zh-CN" });
  await lab.press("课程");
  await begin(lab, "特征缩放与距离");
  const guide = lab.element.locator(".guide");
  const [plot, sheet] = [await lab.plot.boundingBox(), await guide.boundingBox()];
  expect(plot.y).toBeGreaterThanOrEqual(-1);
  expect(plot.y + plot.height).toBeLessThan(sheet.y);
  await lab.press("标准化");
  expect(await answer(lab).innerText()).toContain(BUILT_IN.scaling.steps[0].answer.zh);
  expect(await guide.boundingBox()).toEqual(sheet);
  expect((await lab.plot.boundingBox()).y).toBeGreaterThanOrEqual(0);
});

test("a teacher's file runs, with its text kept as text, and a faulty one changes nothing", async () => {
  const lab = await site.open({ ...OWN_WORK, panel: "lessons" });
  const open = (text) =>
    lab.element
      .locator(".panel input[type=file]")
      .setInputFiles({ name: "lesson.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const step = {
    question: "<b>Why?</b>",
    try: "Raise K.",
    goal: [{ fact: "notes", is: "knn.fewRows" }],
    answer: "So.",
  };
  const file = (model) => JSON.stringify({ title: { zh: "我的课" }, steps: [{ ...step, scene: { model } }] });
  const refusal = () => lab.element.locator(".note.refusal").innerText();

  await open("{");
  await expect.poll(refusal).toContain("not valid JSON");
  await open(" ".repeat(5_000_001));
  await expect.poll(refusal).toContain("5 MB");
  await open(file({ algorithm: "knn", k: 0 }));
  await expect.poll(refusal).toMatch(/steps\[0\]\.scene.*\bk\b/);
  expect(await lab.scene()).toMatchObject(OWN_WORK);

  await open(file({ algorithm: "knn" }));
  expect(await lab.element.locator(".guide .question").innerText()).toBe("<b>Why?</b>");
  expect(await lab.element.locator(".guide h2").innerText()).toBe("我的课");
  await type(`${K} =`, "500")(lab);
  expect(await answer(lab).innerText()).toContain("So.");
});

const ONE_STEP = { question: "Why?", try: "Try.", answer: "So." };

async function runFile(lab, lesson) {
  const buffer = Buffer.from(JSON.stringify({ title: "Mine", ...lesson }));
  await lab.element
    .locator(".panel input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await lab.element.locator(".guide").waitFor();
  await lab.settle();
}

test("regions that were revealed stay so through Show me, and hidden ones stay hidden through a lesson's start", async () => {
  const lab = await site.open({ ...OWN_WORK, panel: "lessons", layers: { regions: false } });
  const regions = async () => (await lab.scene()).layers.regions;
  await begin(lab, "K and overfitting");
  expect(await regions()).toBe(false);
  const scene = { model: { algorithm: "knn", k: 9 }, layers: { regions: false } };
  const step = { ...ONE_STEP, scene, goal: [{ fact: "model.k", is: 1 }], solution: { model: { k: 1 } } };
  await runFile(lab, { steps: [step] });
  await lab.element.getByText("Mine").waitFor();
  await lab.element.locator(".reveal button").click();
  await lab.press("Show me");
  expect([await regions(), await answer(lab).count()]).toEqual([true, 1]);
  await lab.press("Finish");
  expect(await lab.scene()).toMatchObject({ ...OWN_WORK, layers: { regions: true } });
});

test("a goal about the number of test rows can be met, and a step's own data set gets its own view", async () => {
  const lab = await site.open({ ...OWN_WORK, panel: "lessons" });
  const step = { ...ONE_STEP, scene: { source: { shape: "blobs" } }, goal: [{ fact: "test.rows", atLeast: 100 }] };
  await runFile(lab, { scene: { ...OWN_WORK, view: { xRange: [50, 60], yRange: [50, 60] } }, steps: [step] });
  expect((await lab.scene()).view.xRange[0]).toBeLessThan(0);
  await lab.press("Data");
  await lab.nudge("Test share", "End");
  await lab.settle();
  expect(await answer(lab).count()).toBe(1);
});
