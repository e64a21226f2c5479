// Bagging, gradient boosting and the Gaussian process, as a visitor meets them.
import { expect, test } from "vitest";
import { useSite } from "./harness.js";

const site = useSite();
const textOf = (lab, selector) => lab.element.locator(selector).innerText();
const shows = (lab, selector, text) => expect.poll(() => textOf(lab, selector)).toContain(text);

test("a Gaussian process refuses too many rows, and one click trains it on a sample", async () => {
  const x = Array.from({ length: 2400 }, (_, i) => [i / 400]);
  const lab = await site.open({
    data: { x, y: x.map(([at]) => Math.sin(at)) },
    model: { algorithm: "cart", task: "regress" },
  });
  await lab.pickModel("gp");
  await shows(lab, ".note", "at most 2,000 training rows");
  await lab.press("Train on a sample");
  await shows(lab, ".score.train strong", ">0.999");
  await shows(lab, ".figure .key", "± 2σ");
});

test("one switch chooses the likeliest kernel and says which, and Undo takes it back", async () => {
  const model = { algorithm: "gp", task: "regress", lengthScale: 20 };
  const lab = await site.open({ source: { shape: "sine", size: 40 }, model });
  const fit = async () => Number(await textOf(lab, ".score.train strong"));
  expect(await fit()).toBeLessThan(0.7);
  await lab.element.getByLabel("Choose the likeliest kernel").check();
  await shows(lab, ".note", "The marginal likelihood chose length scale");
  expect(await fit()).toBeGreaterThan(0.8);
  await lab.press("Undo");
  expect((await lab.scene()).model).toEqual(model);
});

test("gradient boosting's timeline gives the squared loss of a worked example", async () => {
  // Li Hang, Statistical Learning Methods, 2nd edition, example 8.2.
  const y = [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05];
  const model = { algorithm: "gbdt", task: "regress", rounds: 6, maxDepth: 1, learningRate: 1 };
  const lab = await site.open({ data: { x: y.map((_, i) => [i + 1]), y }, model, step: 1, panel: "inside" });
  await shows(lab, ".timeline .caption", "≤ 6.5");
  await shows(lab, ".timeline .caption", "to 1.93");
  await shows(lab, ".figure .key", "What round 1 added");
  await shows(lab, ".views", "−0.677");
});

test("gradient boosting charts the loss on the test rows too", async () => {
  const lab = await site.open({ source: { shape: "moons" }, model: { algorithm: "gbdt" }, panel: "inside" });
  await expect.poll(() => lab.element.getByText("50 test rows").count()).toBeGreaterThan(0);
});

test("pointing at a bagged model shows it with its bag", async () => {
  const model = { algorithm: "bagging", models: 3, base: { algorithm: "knn" } };
  const lab = await site.open({ source: { shape: "moons" }, model, panel: "inside" });
  await lab.element.locator(".gallery .unit").last().click();
  await lab.element.getByText("Model 3 alone").waitFor();
  expect(await lab.element.getByText("out of bag").count()).toBe(1);
});
