import { expect, test } from "vitest";
import { chartOf } from "./charts.js";
import { BOOK_POINTS } from "./formulas.js";
import { PHONE, useSite } from "./harness.js";

const site = useSite();
const MARKS = "canvas:not(.regions) >> nth=-1";
const THREE_POINTS = {
  data: BOOK_POINTS,
  model: { algorithm: "svm", kernel: "linear", c: null },
  panel: "losses",
};
const DESCENT = {
  source: { shape: "overlap", size: 60 },
  model: { algorithm: "logistic", solver: "gd" },
  panel: "losses",
};

const means = (lab) => lab.element.locator(".loss-list tbody td:last-child").allTextContents();
const rowsOf = async (chart) => (await chart.numbers()).filter(([name]) => name.includes("Row"));
const legend = (chart) => chart.figure.locator("li").allInnerTexts();

test("the points sit on the model's own loss, move to another, and light up on the plot", async () => {
  const lab = await site.open(THREE_POINTS);
  const chart = chartOf(lab, "Loss against the margin");
  expect(await means(lab)).toEqual(["0", "0", "0.276", "0.32", "0.0833"]);
  expect(await lab.button("hinge").getAttribute("aria-pressed")).toBe("true");
  await expect.poll(() => lab.element.locator(".loss-list .math:has(math)").count()).toBe(5);

  await lab.press("squared");
  expect(await rowsOf(chart)).toEqual([
    ["no, Row 3", "1", "0"],
    ["yes, Row 1", "1", "0"],
    ["yes, Row 2", "1.5", "0.25"],
  ]);

  const plain = await lab.picture(MARKS);
  await chart.stage.hover();
  await expect.poll(() => lab.picture(MARKS)).not.toEqual(plain);
  await lab.page.mouse.move(0, 0);
  await expect.poll(() => lab.picture(MARKS)).toEqual(plain);
  await chart.stage.press("End");
  await expect.poll(() => chart.stage.getAttribute("aria-valuetext")).toBe("Row 2");
});

test("a regression has losses against the residual, and least squares for its solvers", async () => {
  const model = { algorithm: "svm", task: "regress" };
  const lab = await site.open({ source: { shape: "sine" }, model, panel: "losses" });
  expect(await legend(chartOf(lab, "Loss against the residual"))).toContainEqual(
    expect.stringContaining("ε-insensitive"),
  );
  const solvers = chartOf(lab, "Three solvers");
  expect(await solvers.figure.locator("#summary").textContent()).toMatch(/least-squares.*only two weights/);
  expect((await legend(solvers))[0]).toContain("done in 1 step");
  expect(await solvers.stage.getAttribute("role")).toBe("img");
});

test("the solvers' paths follow the timeline, set it, and follow a moved point", async () => {
  const lab = await site.open({ ...DESCENT, step: 2 });
  const chart = chartOf(lab, "Three solvers");
  const [, loss] = /loss (\S+) at step 2/.exec((await legend(chart))[1]);
  expect(await lab.element.locator(".timeline .caption").textContent()).toContain(`to ${loss}.`);
  await chart.stage.press("ArrowRight");
  await lab.settle();
  expect((await lab.scene()).step).toBe(3);
  await chart.stage.press("End");
  await lab.settle();
  expect((await lab.scene()).step).toBeNull();

  const before = await legend(chart);
  const { x } = (await lab.scene()).data;
  const row = (await lab.scene()).data.test.indexOf(false);
  await lab.drag(x[row], [-x[row][0], -x[row][1]]);
  await expect.poll(() => legend(chart)).not.toEqual(before);
});

test("with one class the solvers say what they need, and the page fits a phone in Chinese", async () => {
  const data = { ...THREE_POINTS.data, y: ["yes", "yes", "yes"] };
  const lab = await site.open({ ...THREE_POINTS, data }, { ...PHONE, locale: "zh-CN" });
  const panel = lab.element.locator(".panel");
  expect(await panel.textContent()).toContain("至少两个类别");
  await lab.setScene(DESCENT);
  await chartOf(lab, "三种求解方法").finished();
  expect(await panel.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
