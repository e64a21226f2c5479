import { expect, test } from "vitest";
import { doseChances, VALUE_CURVES } from "../../www/data/curves.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { hasTruth, redrawn, withOwnNoise, withShape } from "../../www/scene/draws.ts";
import { addRows, cleared, setRow } from "../../www/scene/edits.ts";
import { cornersOf, scoreRange } from "../../www/scene/heights.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { Projection } from "../../www/scene/projection.ts";
import { plain } from "../../www/scene/scene.ts";
import { thresholdHeight } from "../../www/views/curve/outlines.ts";

const model = { algorithm: "knn", task: "regress" };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const reopened = async (scene) => plain(await sceneFromFragment(await sceneToFragment(scene)));

test("one column is a curve, whose points stand at their targets", () => {
  const scene = completeScene({ data: { x: [[1], [2], [4]], y: [10, 30, 20] }, model });
  const projection = Projection.of(scene);
  expect([scene.view.axes, scene.data.features, projection.isCurve]).toEqual([[0], ["x"], true]);
  expect([...projection.ys]).toEqual([10, 30, 20]);
  expect(scene.view.yRange).toEqual([6, 34]);
  expect([projection.rowAt([3, 25]), projection.targetAt([3, 25])]).toEqual([[3], 25]);
  expect(cleared(scene).view.axes).toEqual([0]);
});

test("classes lie from 0 to 1, equal rows fan out, and a place has the nearest class", () => {
  const projection = Projection.of(completeScene({ data: { x: [[1], [2], [3], [3]], y: [..."abcc"] } }));
  expect([...projection.ys.subarray(0, 3)]).toEqual([0, 0.5, 1]);
  expect(Math.abs(projection.ys[3] - 1)).toBeCloseTo(0.038, 3);
  expect([-5, 0.2, 0.6, 0.8, 5].map((height) => projection.targetAt([0, height]))).toEqual([..."aabcc"]);
});

test("a table seen by one column is a slice, or gives the model that column alone", () => {
  const input = {
    data: {
      x: [
        [1, 5],
        [2, 6],
        [3, 9],
      ],
      y: [1, 2, 3],
    },
    model,
    view: { axes: [1] },
  };
  const [slice, alone] = ["all", "axes"].map((trainOn) => completeScene({ ...input, trainOn }));
  expect(Projection.of(slice).viewport(slice.view)).toMatchObject({ axes: [1, 1], at: [2, 6] });
  expect(Projection.of(alone).viewport(alone.view)).toMatchObject({ axes: [0, 0], at: [6] });
  expect([...Projection.of(alone).data.cells]).toEqual([5, 6, 9]);
});

test.each([
  [{ view: { axes: [] } }, "view.axes"],
  [{ view: { axes: [1, 1] } }, "view.axes"],
  [{ source: { shape: "dose" }, view: { axes: [0, 1] } }, "view.axes"],
  [{ source: { shape: "moons" }, data: { x: [[1]], y: ["A"] } }, "source.shape"],
  [{ source: { noiseColumns: 101 } }, "source.noiseColumns"],
  [{ source: { shape: "sine" } }, "source.shape"],
])("%j is refused by name", (input, name) => {
  expect(() => completeScene(input)).toThrow(expect.objectContaining({ params: expect.objectContaining({ name }) }));
});

test.each(Object.keys(VALUE_CURVES))("the best possible curve of %s is the mean of its draws", (shape) => {
  const { data } = completeScene({ source: { shape, size: 20_000 }, model });
  for (const from of [-3, -1, 1]) {
    const errors = data.x.flatMap(([x], row) =>
      x >= from && x < from + 2 ? data.y[row] - VALUE_CURVES[shape].mean(x) : [],
    );
    expect(Math.abs(mean(errors))).toBeLessThan(0.004);
  }
});

test("a response is as common as its chance says", () => {
  const { data, source } = completeScene({ source: { shape: "dose", size: 20_000, classes: 3 } });
  for (const label of data.classes) {
    const rows = [...data.x.keys()].filter((row) => data.x[row][0] > 0.5);
    const errors = rows.map((row) => (data.y[row] === label) - doseChances(data.x[row][0], 3, source.noise)[label]);
    expect(Math.abs(mean(errors))).toBeLessThan(0.012);
  }
});

test("columns of noise leave the points, their split and the earlier columns as they were", () => {
  const [none, few, many] = [0, 3, 100].map((noiseColumns) => completeScene({ source: { noiseColumns } }).data);
  expect(many.features).toHaveLength(102);
  expect(many.x.map((row) => row.slice(0, 5))).toEqual(few.x);
  expect({ ...many, x: many.x.map((row) => row.slice(0, 2)), features: ["x", "y"] }).toEqual(none);
});

test("no column of noise follows another, or the class", () => {
  const { x, y } = completeScene({ source: { size: 4000, noiseColumns: 20 } }).data;
  const columns = Array.from({ length: 20 }, (_, j) => x.map((row) => row[2 + j] / Math.sqrt(3)));
  columns.push(y.map((label) => (label === "A" ? -1 : 1)));
  columns.forEach((one, i) => {
    columns.forEach((other, j) => {
      expect(Math.abs(mean(one.map((cell, row) => cell * other[row])) - (i === j))).toBeLessThan(0.07);
    });
  });
});

test("the visitor's points stay through a change of columns, and their link stays short", async () => {
  let scene = completeScene({});
  scene = { ...scene, data: addRows(setRow(scene.data, 0, [1, 1]), [[2, 2]], "B", [false]) };
  scene = { ...scene, ...redrawn(scene, { ...scene.source, noiseColumns: 100 }) };
  expect(scene.data.x.slice(-2).map((row) => [row[0], row.length])).toEqual([
    [1, 102],
    [2, 102],
  ]);
  expect(hasTruth(scene)).toBe(true);

  const clicks = Array.from({ length: 50 }, (_, i) => withOwnNoise(scene, Projection.of(scene).rowAt([i / 50, 1])));
  expect(new Set(clicks.map((row) => row[50])).size).toBeGreaterThan(40);
  scene = {
    ...scene,
    data: addRows(
      scene.data,
      clicks,
      "A",
      clicks.map(() => false),
    ),
  };
  expect((await sceneToFragment(scene)).length).toBeLessThan(1500);
  expect(await reopened(scene)).toEqual(plain(scene));

  const typed = {
    ...scene,
    data: setRow(
      scene.data,
      5,
      scene.data.x[5].map(() => 1),
    ),
  };
  expect(await reopened(typed)).toEqual(plain(typed));
  expect(redrawn(scene, { ...scene.source, noiseColumns: 0 }).data.x.at(-1)).toEqual([0.98, 1]);
});

test("each shape has its own number of points, until one is chosen", () => {
  const sizeAfter = (size) => withShape(completeScene({ source: { size } }), "sine", "regress").source.size;
  expect([200, 10].map(sizeAfter)).toEqual([60, 10]);
});

test("a step is upright, and a slope keeps its corners", () => {
  expect(cornersOf([1, 1, 1, 5, 5])).toEqual([
    [0, 1],
    [0.625, 1],
    [0.625, 5],
    [1, 5],
  ]);
  expect(cornersOf([1, 2, 4])).toEqual([
    [0, 1],
    [0.5, 2],
    [1, 4],
  ]);
});

test("decision values of −1 and 1 stand where the classes do, and a threshold where the class changes", () => {
  const values = [-1, 0, 0.5, 0.7, 2];
  const curve = { scores: [values.map((value) => -value), values], labels: [0, 0, 0, 1, 1], areShares: false };
  expect(scoreRange(curve)).toEqual([-1, 1]);
  expect(thresholdHeight({ curve, threshold: 0.77 })).toBeCloseTo(0.8);
  expect(thresholdHeight({ curve: { ...curve, labels: [0, 0, 0, 0, 0] }, threshold: 0.99 })).toBeUndefined();
});
