// What the page does about units, and about trees too large to send whole.
import { expect, test } from "vitest";
import { noise } from "../engine/data.js";
import { useSite } from "./harness.js";

const site = useSite();

const { x, y } = noise(200, 2, 2);
const HOUSES = {
  x: x.map(([a, b], i) => [Math.round(1e5 + 2e5 * a), 0.1 + 0.15 * y[i] + 0.05 * b]),
  y,
  features: ["price", "rate"],
  target: "sold",
};

test("one click scales the columns that drown Bayes, and Undo takes it back", async () => {
  const lab = await site.open({ data: HOUSES, model: { algorithm: "bayes" } });
  const note = lab.element.locator(".note", { hasText: "drowns out rate" });
  await note.waitFor();
  await lab.press("Scale the columns");
  expect(await lab.element.locator(".score.train strong").innerText()).toBe("100%");
  expect(await note.count()).toBe(0);
  await lab.press("Undo");
  expect(await note.count()).toBe(1);
});

test("choosing a weak learner that depends on units scales a table", async () => {
  const lab = await site.open({ data: HOUSES, model: { algorithm: "adaboost" } });
  await lab.element.getByRole("combobox", { name: "Weak learner" }).selectOption({ label: "KNN" });
  await lab.settle();
  expect((await lab.scene()).model).toEqual({ algorithm: "adaboost", scale: "standard", base: { algorithm: "knn" } });
});

test("a tree of thousands of nodes opens branch by branch, past what was first sent", async () => {
  const lab = await site.open({ data: noise(5000, 8, 2), model: { algorithm: "id3" }, panel: "inside" });
  await lab.element.getByRole("treeitem").last().focus();
  const focused = lab.element.locator("[role=treeitem]:focus");
  let level = Number(await focused.getAttribute("aria-level"));
  for (; (await focused.getAttribute("aria-expanded")) !== null; level++) {
    if ((await focused.getAttribute("aria-expanded")) === "false") await lab.page.keyboard.press("ArrowRight");
    await expect.poll(() => focused.getAttribute("aria-expanded")).toBe("true");
    await lab.page.keyboard.press("ArrowRight");
    await expect.poll(() => focused.getAttribute("aria-level")).toBe(`${level + 1}`);
  }
  // The first five levels alone have 341 nodes, so of the sixth only the leftmost were sent.
  expect(level).toBeGreaterThan(5);
});

test("a scene with a base nested without end is refused, and the present one stays", async () => {
  const lab = await site.open();
  const before = await lab.scene();
  await lab.element.evaluate((lab) => {
    let model = { algorithm: "cart" };
    for (let depth = 0; depth < 50_000; depth++) model = { algorithm: "adaboost", base: model };
    lab.scene = { model };
  });
  await expect
    .poll(() => lab.page.evaluate(() => window.refusals))
    .toEqual(["The scene’s model is nested too deeply."]);
  expect(await lab.scene()).toEqual(before);
});
