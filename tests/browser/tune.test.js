import { beforeAll, expect, test } from "vitest";
import { crossValidate, init } from "../../dist/engine.js";
import { chartOf } from "./charts.js";
import { useSite } from "./harness.js";

const site = useSite();
beforeAll(init);

const errorOf = ({ model, data }) => crossValidate(model, data, 5).error;
const verdict = async (lab) => {
  await lab.button("Use the best").waitFor();
  return lab.element.locator(".tune .verdict p").innerText();
};
const chosen = (lab, label) => lab.element.getByLabel(label, { exact: true }).locator("option:checked").innerText();

test("on unequal scales the map is laid round the data's gamma, and the best is no worse than the present", async () => {
  const lab = await site.open({ source: { shape: "scales" }, model: { algorithm: "svm", c: 1000 }, panel: "tune" });
  const before = errorOf(await lab.scene());
  await lab.press("Two settings");
  const rows = await chartOf(lab, /×/).numbers();
  const gammas = rows.map(([name]) => Number(name.replace("−", "-")));
  expect([Math.min(...gammas), Math.max(...gammas)]).toEqual([1e-7, 1e-3]);
  await verdict(lab);
  await lab.button("Use the best").click({ force: true });
  await lab.settle();
  expect(errorOf(await lab.scene())).toBeLessThanOrEqual(before);
});

test("a setting off the grid competes, and is in the legend", async () => {
  const x = Array.from({ length: 40 }, (_, i) => [i < 20 ? i : i + 50, i % 3]);
  const data = { x, y: x.map((_, i) => (i < 20 ? "A" : "B")) };
  const model = { algorithm: "svm", kernel: "linear", c: 1.234 };
  const lab = await site.open({ data, model, panel: "tune" });
  expect(await verdict(lab)).toBe(
    "Nothing here beats the present Penalty C = 1.234, with a cross-validated error of 0%.",
  );
  expect(await chartOf(lab, /^Error against/).figure.innerText()).toMatch(/Train\s+0%\s+Cross-validated\s+0%/);
  await lab.button("Use the best").click({ force: true });
  expect((await lab.scene()).model).toEqual(model);
});

test("a best at the edge is flagged, and one click looks beyond it", async () => {
  const model = { algorithm: "svm", gamma: 0.01 };
  const lab = await site.open({ source: { shape: "moons", noise: 0.1, size: 100 }, model, panel: "tune" });
  expect(await verdict(lab)).toContain("C = 1000");
  expect(await lab.element.locator(".tune .edge p").innerText()).toContain("edge of the values tried for Penalty C");
  await lab.press("Look further");
  await expect.poll(() => verdict(lab)).not.toContain("C = 1000.");
  await lab.press("Use the best");
  expect((await lab.scene()).model.c).toBeGreaterThan(1000);
});

test.each([
  [{ algorithm: "knn" }, "Distance"],
  [{ algorithm: "svm", kernel: "linear" }, "Kernel"],
])("the second axis of %o is a real setting", async (model, second) => {
  const lab = await site.open({ source: { size: 40 }, model, panel: "tune" });
  await lab.press("Two settings");
  expect(await chosen(lab, "Up")).toBe(second);
  expect(await lab.element.getByLabel("Up", { exact: true }).innerText()).not.toMatch(/Thin out|Tolerance/);
  await chartOf(lab, /×/).drag([0.95, 0.05], [0.95, 0.05]);
  expect(Object.values((await lab.scene()).model)).toContain(model.kernel ? "sigmoid" : "gower");
});

test("what was chosen to vary outlasts a visit to another panel", async () => {
  const lab = await site.open({ source: { size: 40 }, panel: "tune" });
  await lab.press("Two settings");
  await lab.element.getByLabel("Up", { exact: true }).selectOption({ label: "Scaling" });
  await lab.press("Scores");
  await lab.press("Tune");
  expect(await lab.button("Two settings").getAttribute("aria-pressed")).toBe("true");
  expect(await chosen(lab, "Up")).toBe("Scaling");
});
