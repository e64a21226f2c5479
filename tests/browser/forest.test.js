import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { chartOf } from "./charts.js";
import { useSite } from "./harness.js";

const site = useSite();

/** Five columns of noise, which `plant` may change. It returns the row's class. */
function table(rows, plant) {
  const normal = randomNormal.source(randomLcg(0.5))();
  const x = Array.from({ length: rows }, () => Array.from({ length: 5 }, () => Number(normal().toFixed(3))));
  return { x, y: x.map(plant), features: ["a", "b", "c", "d", "e"] };
}

const xor = () => table(400, (row) => (row[1] > 0 === row[3] > 0 ? "A" : "B"));
/** Even rows are near 0 in every column, and odd rows near 8. */
const groups = (rows, labels = "AB") =>
  table(rows, (row, i) => {
    for (const j of row.keys()) row[j] += (i % 2) * 8;
    return labels[i % 2];
  });

const open = (data) => site.open({ data, model: { algorithm: "bayes" }, panel: "forest" });

test("selection keeps the informative columns, and that can be undone", async () => {
  const lab = await open(xor());
  await lab.press("Keep only these 2 columns");
  expect((await lab.scene()).data.features).toEqual(["b", "d"]);
  await lab.press("Undo");
  expect((await lab.scene()).data.x).toEqual(xor().x);

  await chartOf(lab, "Error as columns are dropped").stage.press("ArrowRight");
  await lab.press("Keep only these 3 columns");
  const { data, view } = await lab.scene();
  expect(view.axes.map((j) => data.features[j]).sort()).toEqual(["b", "d"]);
});

test("interactions put the XOR pair first, and a click plots it", async () => {
  const lab = await open(xor());
  await lab.press("Interactions");
  const bars = chartOf(lab, "Pairs that act together");
  const listed = await bars.numbers();
  expect(listed[0][0]).toMatch(/^(b × d|d × b)$/);
  const strengths = listed.map(([, strength]) => Number.parseFloat(strength));
  expect(strengths[0]).toBeGreaterThan(50);
  expect(strengths).toEqual(strengths.toSorted((a, b) => b - a));
  await bars.drag([0.5, 0.06], [0.5, 0.06]);
  expect((await lab.scene()).view.axes.toSorted()).toEqual([1, 3]);
});

test("the planted outlier comes first, and selecting it marks it on the map", async () => {
  const data = groups(120);
  data.y[40] = "B";
  const lab = await open(data);
  await lab.press("Map and outliers");
  const first = lab.element.getByRole("table", { name: "Most unusual rows" }).getByRole("button").first();
  expect(await first.textContent()).toBe("Row 41");
  await first.click();
  await lab.element.getByRole("table", { name: "Closest to row 41" }).waitFor();
  expect(await chartOf(lab, "Proximity map").stage.getAttribute("aria-valuetext")).toBe("Row 41");
});

test("a row far from all others and a mistyped class both lead the unusual rows", async () => {
  const data = groups(120);
  data.x[21] = data.x[21].map((cell) => 10 * cell);
  data.y[60] = "Aa";
  const lab = await open(data);
  await lab.press("Map and outliers");
  const listed = lab.element.getByRole("table", { name: "Most unusual rows" }).getByRole("button");
  await listed.first().waitFor();
  expect(new Set((await listed.allTextContents()).slice(0, 2))).toEqual(new Set(["Row 22", "Row 61"]));
});

test.each([
  ["Feature selection", /^Keep only/],
  ["Fill missing cells", /^Fill 1 cell/],
  ["Clustering", /^Use the clusters/],
])("%s: what was found is not applied to data that has just changed", async (analysis, action) => {
  const data = groups(120);
  data.x[4][2] = null;
  const lab = await open(data);
  await lab.press(analysis);
  const [before, after] = await lab.element.getByRole("button", { name: action }).evaluate((button, other) => {
    const element = button.getRootNode().host;
    element.scene = { ...element.scene, data: other };
    const before = element.scene.data;
    button.click();
    return [before, element.scene.data];
  }, groups(60));
  expect(before.x).toHaveLength(60);
  expect(after).toEqual(before);
});

test("filling takes each gap from the row's own group, test rows included, and can be undone", async () => {
  const data = { ...groups(120), test: Array.from({ length: 120 }, (_, i) => i === 7) };
  data.x[4][2] = data.x[7][2] = null;
  const lab = await open(data);
  await lab.press("Fill missing cells");
  await lab.press("Fill 2 cells");
  const { x } = (await lab.scene()).data;
  expect(Math.abs(x[4][2])).toBeLessThan(2);
  expect(Math.abs(x[7][2] - 8)).toBeLessThan(2);
  await lab.element.getByText("No cell needed filling.").waitFor();
  await lab.press("Undo");
  expect((await lab.scene()).data.x).toEqual(data.x);
});

test("unlabelled groups are clustered, and become classes", async () => {
  const lab = await open(groups(120, "AA"));
  await lab.element.getByText("needs a target").waitFor();
  await lab.press("Clustering");
  await lab.press("Use the clusters as classes");
  const { y, classes } = (await lab.scene()).data;
  expect(classes).toEqual([1, 2]);
  expect(y).toEqual(y.map((_, i) => y[i % 2]));
});

test("past the limit it offers a sample, and the data stays whole", async () => {
  const lab = await open(groups(10_001));
  await lab.press("Map and outliers");
  await lab.element.getByText("at most 10,000 rows").waitFor();
  await lab.press("Analyse a sample of 2,000 rows");
  await chartOf(lab, "Proximity map").finished();
  await lab.element.getByText("about 2,000 of the 10,001 rows").waitFor();
  expect((await lab.scene()).data.x).toHaveLength(10_001);
});
