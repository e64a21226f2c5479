import axe from "axe-core";
import { beforeAll, describe, expect, test } from "vitest";
import { fit as fitModel, init, metrics, roc } from "../../dist/engine.js";
import { chartOf } from "./charts.js";
import { DESK, PHONE, useSite } from "./harness.js";

const site = useSite();
const KNN = { algorithm: "knn", k: 1 };
const OVERLAP = { source: { shape: "overlap" }, model: { algorithm: "logistic" }, panel: "metrics" };

const percent = (text) => Number.parseFloat(text);
const testRows = ({ x, y, test }) => ({ x: x.filter((_, i) => test[i]), y: y.filter((_, i) => test[i]) });

beforeAll(init);

describe("the tune panel", () => {
  test("shows overfitting with K, and one click picks the lowest cross-validated error", async () => {
    const lab = await site.open({ model: KNN, source: { shape: "overlap" }, panel: "tune" });
    const rows = await chartOf(lab, /^Error against/).numbers();
    const [k, train, , crossValidated] = rows[0];
    expect([k, train]).toEqual(["1", "0%"]);
    const lowest = Math.min(...rows.map((row) => percent(row[3])));
    expect(percent(crossValidated)).toBeGreaterThan(lowest + 3);

    await lab.press("Use the best");
    const { model, data } = await lab.scene();
    const best = rows.find((row) => Number(row[0]) === model.k);
    expect(percent(best[3])).toBe(lowest);
    expect(percent(best[2])).toBeCloseTo(100 * (1 - metrics(fitModel(model, data), testRows(data)).accuracy), 0);
  });

  test("a drag sets the parameter as one undo step, and does not restart the sweep", async () => {
    const lab = await site.open({ model: KNN, panel: "tune" });
    const curve = chartOf(lab, /^Error against/);
    await curve.finished();
    await lab.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      window.jobs = [];
      Worker.prototype.postMessage = function (message) {
        window.jobs.push(message.name);
        post.call(this, message);
      };
    });
    const before = await lab.picture();
    await curve.drag([0.4, 0.5], [0.85, 0.5]);
    expect((await lab.scene()).model.k).toBeGreaterThan(40);
    expect((await lab.picture()).hash).not.toBe(before.hash);
    const jobs = await lab.page.evaluate(() => window.jobs);
    expect(jobs).toContain("picture");
    expect(jobs).not.toContain("sweep");

    await lab.press("Undo");
    expect((await lab.scene()).model.k).toBe(1);
    await curve.stage.press("ArrowRight");
    expect((await lab.scene()).model.k).toBe(2);
  });

  test("maps C against gamma, and a click sets both", async () => {
    const lab = await site.open({ model: { algorithm: "svm" }, panel: "tune" });
    await lab.press("Two settings");
    const map = chartOf(lab, /×/);
    const rows = await map.numbers();
    expect([rows.length, rows[0].length - 1]).toEqual([9, 11]);
    expect(rows.flatMap((row) => row.slice(1)).every((cell) => cell.endsWith("%"))).toBe(true);
    await map.drag([0.95, 0.05], [0.95, 0.05]);
    expect((await lab.scene()).model).toMatchObject({ c: 1000, gamma: 100 });
  });

  test("sweeps a base model's parameter", async () => {
    const lab = await site.open({ model: { algorithm: "adaboost", rounds: 3 }, panel: "tune" });
    const menu = lab.element.getByLabel("Setting to vary");
    await menu.selectOption({ label: (await menu.locator("option", { hasText: /: .*depth/i }).textContent()).trim() });
    await chartOf(lab, /depth/i).stage.press("End");
    expect((await lab.scene()).model.base).toMatchObject({ algorithm: "cart", maxDepth: 16 });
  });

  test("asks for points when there are too few, and draws a flat curve for one class", async () => {
    const points = (count) => ({ x: Array.from({ length: count }, (_, i) => [i, i % 3]), y: Array(count).fill("A") });
    const lab = await site.open({ data: points(1), model: KNN, panel: "tune" });
    await lab.element.getByText("Add at least two training points").waitFor();
    await lab.setScene({ data: points(8), model: KNN, panel: "tune" });
    const curve = chartOf(lab, /^Error against/);
    await curve.finished();
    expect(await curve.figure.locator("#summary").textContent()).toContain("Cross-validated stays at 0%");
    await expect.poll(() => curve.pixelsOf("accent")).toBeGreaterThan(200);
  });
});

describe("the scores panel", () => {
  test("gives the engine's areas and per-class figures", async () => {
    const lab = await site.open(OVERLAP);
    const { model, data } = await lab.scene();
    const fitted = fitModel(model, data);
    const { auc, averagePrecision } = roc(fitted, testRows(data));
    await chartOf(lab, "ROC curve")
      .figure.getByText(`AUC ${auc.toFixed(3)}`)
      .waitFor();
    await chartOf(lab, "Precision and recall")
      .figure.getByText(`AP ${averagePrecision.toFixed(3)}`)
      .waitFor();
    const { precision, recall } = metrics(fitted, testRows(data));
    const shown = await lab.element.locator(".figures tbody tr:last-child td").allTextContents();
    const f1 = 2 / (1 / precision[1] + 1 / recall[1]);
    expect(shown.slice(0, 3).map(percent)).toEqual(
      [precision[1], recall[1], f1].map((v) => expect.closeTo(100 * v, 0)),
    );
  });

  test("dragging along the ROC curve moves the boundary and the confusion matrix", async () => {
    const lab = await site.open(OVERLAP);
    const matrix = async () => (await lab.element.locator(".confusion td:not(.corner)").allTextContents()).map(Number);
    const [before, picture] = [await matrix(), await lab.picture()];
    await chartOf(lab, "ROC curve").drag([0.3, 0.3], [0.8, 0.05]);
    expect((await lab.scene()).threshold).toBeLessThan(0.4);
    expect((await lab.picture()).hash).not.toBe(picture.hash);
    const [, alarms, , hits] = await matrix();
    expect(alarms).toBeGreaterThan(before[1]);
    expect(hits).toBeGreaterThanOrEqual(before[3]);
    await lab.press("Back to 0.5");
    expect(await matrix()).toEqual(before);
  });

  test("has a curve for each of several classes, and explains a curve that cannot be drawn", async () => {
    const lab = await site.open({ ...OVERLAP, source: { shape: "blobs", classes: 4 } });
    const { figure } = chartOf(lab, "ROC curve");
    await expect.poll(() => figure.getByText(/^AUC/).count()).toBe(4);
    const data = { x: [0, 1, 2].map((x) => [x, 0]), y: ["A", "B", "A"], test: [false, false, true] };
    await lab.setScene({ data, model: KNN, panel: "metrics" });
    await figure.getByText("needs points both in and out of a class").waitFor();
  });

  test("plots predicted against true values, tied to the selection", async () => {
    const lab = await site.open({ model: { ...KNN, task: "regress" }, panel: "metrics" });
    for (const name of ["Training points", "Data", "Scores"]) await lab.press(name);
    const scatter = chartOf(lab, "Predicted against true");
    const rows = await scatter.numbers();
    expect(rows).toHaveLength(150);
    expect(rows.filter(([, truth, predicted]) => truth !== predicted)).toEqual([]);
    await scatter.drag([0.5, 0.5], [0.5, 0.5]);
    expect(await scatter.stage.getAttribute("aria-valuetext")).toMatch(/^Row \d+$/);
  });
});

describe("a chart", () => {
  test("is drawn at device resolution, and follows the theme and its width", async () => {
    const lab = await site.open({ model: KNN, panel: "tune" }, { ...DESK, deviceScaleFactor: 2 });
    const curve = chartOf(lab, /^Error against/);
    await curve.finished();
    const ratio = () => curve.figure.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(ratio).toBe(2);
    await lab.page.setViewportSize({ width: 700, height: 720 });
    await expect.poll(ratio).toBe(2);
    await lab.element.evaluate((element) => element.style.setProperty("--lab-accent", "oklch(0.6 0.2 30)"));
    await expect.poll(() => curve.pixelsOf("accent")).toBeGreaterThan(1000);
  });

  test("takes a tap", async () => {
    const lab = await site.open({ model: KNN, panel: "tune" }, PHONE);
    await chartOf(lab, /^Error against/).finished();
    await chartOf(lab, /^Error against/).stage.tap();
    expect((await lab.scene()).model.k).toBeGreaterThan(3);
  });

  test("keeps its numbers if its module does not load", async () => {
    const lab = await site.open({ model: KNN });
    await lab.page.route("**/charts.wasm", (route) => route.fulfill({ body: "" }));
    await lab.press("Tune");
    const curve = chartOf(lab, /^Error against/);
    await curve.figure.getByText("The chart could not be loaded").waitFor();
    expect((await curve.numbers()).length).toBeGreaterThan(10);
  });
});

test.each(["light", "dark"])(
  "the panels with charts have no accessibility violation in the %s theme",
  async (theme) => {
    const lab = await site.open(OVERLAP, { ...DESK, colorScheme: theme });
    await lab.page.evaluate(axe.source);
    for (const [panel, title] of Object.entries({
      metrics: "ROC curve",
      tune: "Error against",
      forest: "Proximity map",
    })) {
      await lab.setScene({ ...OVERLAP, panel });
      await chartOf(lab, title).numbers();
      const { violations } = await lab.page.evaluate(() =>
        window.axe.run({ fromShadowDom: ["boundary-lab", ".panel"] }),
      );
      expect(violations.map(({ id, nodes }) => [panel, id, nodes[0].html])).toEqual([]);
    }
  },
);
