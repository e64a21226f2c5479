// The lift's geometry against the engine: the cut must be the boundary that the picture claims.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { initSync } from "#wasm/engine";
import { catalogue, fit, init } from "../../dist/engine.js";
import { finish } from "../../www/engine/slices.ts";
import { heightTex, planeTex } from "../../www/features/lift/sentences.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { Projection } from "../../www/scene/projection.ts";
import { ALONE } from "../../www/worker/alone.ts";
import { leaseFit } from "../../www/worker/fits.ts";
import { lift } from "../../www/worker/jobs/lift.ts";
import { tracePatches } from "../../www/worker/lift/mesh.ts";
import { inData, onFloor, sideOf } from "../../www/worker/lift/space.ts";

await init();
beforeAll(() => initSync({ module: readFileSync("dist/engine.wasm") }));

const SVM = { algorithm: "svm", gamma: 1, coef0: 1 };
/** Two pixels of the picture that the cut is traced from, on a floor that is 2 wide. */
const NEAR = 4 / 560;

/** The job's answer, and the same model fitted apart from it through the public API. */
function lifted(input, { height, chosen = 1 } = {}) {
  const scene = completeScene(input);
  const projection = Projection.of(scene);
  const { model: spec, step, threshold } = scene;
  const { data } = projection;
  const window = projection.viewport(scene.view);
  const asked = { data, spec, step, threshold, window, height, chosen, hasTestRows: true };
  let answer;
  const emit = (update) => {
    answer = update;
  };
  const lease = (spec, step) => leaseFit({ id: 0, labour: ALONE }, data, spec, step);
  finish(lift(asked, { emit, fit: lease }));
  const model = step === null ? fit(spec, scene.data) : finish(lease(spec, step)).model;
  const rowAt = ([u, v]) => projection.rowAt(inData(window, [u, v]));
  const isChosen = (rows) => model.predict(rows, { threshold }).map((label) => label === data.classes[chosen]);
  const inUnits = (w) => answer.range[0] + w * (answer.range[1] - answer.range[0]);
  const pointOf = (row, i) => [...onFloor(window, [projection.xs[row], projection.ys[row]]), answer.points.heights[i]];
  return { lift: answer, asked, projection, scene, model, rowAt, isChosen, inUnits, pointOf };
}

const around = ([u, v], reach) =>
  [-1, -0.5, 0, 0.5, 1].flatMap((right) => [-1, -0.5, 0, 0.5, 1].map((up) => [u + right * reach, v + up * reach]));
const LATTICE = Array.from({ length: 900 }, (_, i) => [(i % 30) / 15 - 0.971, Math.floor(i / 30) / 15 - 0.967]);

/** By the even–odd rule. */
const isWithin = (rings, [u, v]) =>
  rings.flatMap((ring) =>
    ring.filter(([u0, v0], i) => {
      const [u1, v1] = ring[(i + 1) % ring.length];
      return v0 > v !== v1 > v && u < u0 + ((v - v0) / (v1 - v0)) * (u1 - u0);
    }),
  ).length %
    2 ===
  1;

/** `sidesAt` says which places are on the chosen class's side, by the classifier that the picture names. */
function expectCutOf(sidesAt, { lift: { cut, regions, plane }, asked: { chosen } }) {
  const isNearBoundary = (place) => new Set(sidesAt(around(place, NEAR))).size === 2;
  const points = cut.flat();
  expect(points.length).toBeGreaterThan(1);
  expect(points.filter((point) => !isNearBoundary(point))).toEqual([]);
  const distances = points.map((point) => Math.abs(sideOf(plane, point)) / Math.hypot(...plane.slice(0, 3)));
  expect(Math.max(...distances)).toBeLessThan(2 * NEAR);
  // And no part of the boundary is missing.
  const { rings } = regions.find(({ label }) => label === chosen);
  const sides = sidesAt(LATTICE);
  expect(LATTICE.filter((place, i) => isWithin(rings, place) !== sides[i] && !isNearBoundary(place))).toEqual([]);
}

const cornersOf = ({ corners }) =>
  Array.from({ length: corners.length / 3 }, (_, i) => [...corners.subarray(3 * i, 3 * i + 3)]);

function expectSidesOfPlane({ lift: { plane, points, sheets }, pointOf }) {
  const slack = 1e-5 * Math.hypot(...plane);
  const isAstray = (point, isInside) => sideOf(plane, point) * (isInside ? 1 : -1) < -slack;
  expect(points.rows.filter((row, i) => isAstray(pointOf(row, i), points.areInside[i]))).toEqual([]);
  for (const [side, sheet] of sheets.entries())
    expect(cornersOf(sheet).filter((corner) => isAstray(corner, side))).toEqual([]);
}

function expectModelsOwn(shown) {
  const { lift, scene, isChosen, rowAt } = shown;
  expect(lift.fitted).toBeUndefined();
  expectCutOf((places) => isChosen(places.map(rowAt)), shown);
  expectSidesOfPlane(shown);
  expect(lift.points.areInside).toEqual(isChosen(lift.points.rows.map((row) => scene.data.x[row])));
}

const quick = (algorithm) => ({ algorithm, ...(algorithm === "mlp" && { epochs: 30 }) });

test.each(catalogue().algorithms.map(({ name }) => name))("the cut of %s's score is its boundary", (algorithm) => {
  const model = quick(algorithm);
  for (const threshold of [0.5, 0.7])
    expectModelsOwn(lifted({ source: { shape: "moons", size: 80 }, model, threshold }, { height: "model" }));
  expectModelsOwn(lifted({ source: { shape: "blobs", size: 90 }, model }, { height: "model", chosen: 2 }));
});

test("an SVM's points stand at their decision values, and a threshold moves only the plane", () => {
  const [plain, moved] = [0.5, 0.8].map((threshold) => lifted({ source: { shape: "moons" }, model: SVM, threshold }));
  for (const { lift, model, scene, inUnits } of [plain, moved]) {
    expect([lift.height, lift.answer]).toEqual(["model", "decision"]);
    const scores = model.scores(scene.data.x);
    for (const [i, row] of lift.points.rows.entries())
      expect(inUnits(lift.points.heights[i])).toBeCloseTo(scores[row][1], 9);
  }
  expect(-moved.lift.parting.constant).toBeCloseTo(Math.atanh(0.6), 9);
});

test.each([
  ["circles", "squares", ([x, y]) => x * x + y * y, "z = x^2 + y^2"],
  ["xor", "product", ([x, y]) => x * y, "z = x y"],
])("%s get the textbook's lift, with a plane that parts them", (shape, height, feature, tex) => {
  for (const seed of [1, 2, 3]) {
    const shown = lifted({ source: { shape, seed }, model: SVM });
    const { lift, scene, rowAt, inUnits, isChosen } = shown;
    expect([lift.height, heightTex(shown).replace(/ +/g, " ")]).toEqual([height, tex]);
    for (const [i, row] of lift.points.rows.entries())
      expect(inUnits(lift.points.heights[i])).toBeCloseTo(feature(scene.data.x[row]), 9);

    const { constant, x, y, z } = lift.parting;
    const isInside = (row) => constant + x * row[0] + y * row[1] + z * feature(row) > 0;
    expectCutOf((places) => places.map(rowAt).map(isInside), shown);
    expectSidesOfPlane(shown);
    const training = [...scene.data.x.keys()].filter((row) => !scene.data.test[row]);
    const wrong = training.filter((row) => isInside(scene.data.x[row]) !== (scene.data.y[row] === "B"));
    expect(lift.fitted.error).toBe(wrong.length / training.length);
    expect(lift.fitted.error).toBeLessThan(0.12);
    // The scene's own model is drawn beside it.
    for (const place of lift.modelBoundary.flat())
      expect(new Set(isChosen(around(place, NEAR).map(rowAt))).size).toBe(2);
  }
});

test.each(["moons", "spirals", "checkerboard", "overlap"])("three features do not suffice for %s", (shape) => {
  const { height, offered } = lifted({ source: { shape }, model: SVM }).lift;
  expect([height, offered]).toEqual(["model", ["squares", "product", "model"]]);
});

test.each([
  { ...SVM, kernel: "poly", degree: 2 },
  { algorithm: "logistic", degree: 2 },
  { algorithm: "linear", degree: 2 },
  { algorithm: "qda" },
  { algorithm: "bayes" },
])("%j is itself a plane in three features", (model) => {
  for (const [shape, threshold] of [
    ["circles", 0.5],
    ["overlap", 0.7],
    ["scales", 0.5],
  ]) {
    const shown = lifted({
      source: { shape },
      model: shape === "scales" ? { ...model, scale: "standard" } : model,
      threshold,
    });
    expect(shown.lift.height).toBe("quadratic");
    expectModelsOwn(shown);
  }
});

test.each([
  { ...SVM, kernel: "poly", degree: 3 },
  { ...SVM, gamma: 0.01 },
  { ...SVM, kernel: "linear" },
  { algorithm: "logistic" },
  { algorithm: "cart", maxDepth: 1 },
])("%j is not passed off as quadratic", (model) => {
  expect(lifted({ source: { shape: "moons" }, model }, { height: "quadratic" }).lift.height).toBe("model");
});

test("rings far from the origin are lifted about their own centre, and the formulas say so", () => {
  const { x, y } = completeScene({ source: { shape: "circles" } }).data;
  const shown = lifted({ data: { x: x.map(([a, b]) => [a + 2000, b - 40]), y, features: ["year", "z"] }, model: SVM });
  expect(heightTex(shown).replace(/ +/g, " ")).toBe("z = (u - 2000)^2 + (v + 40)^2");
  expect(planeTex(shown)).toMatch(/^z = [23]\.\d+ [+-] [\d.]+\\,\(u - 2000\) [+-] [\d.]+\\,\(v \+ 40\)$/);
  expectSidesOfPlane(shown);
});

test("a step of the timeline, a slice and a column of categories are each the model's own", () => {
  expectModelsOwn(lifted({ source: { shape: "moons" }, model: SVM, step: 5 }));
  const slice = lifted(
    { source: { shape: "circles", noiseColumns: 3 }, model: { algorithm: "qda" } },
    { height: "model" },
  );
  expect(slice.lift.offered).not.toContain("quadratic");
  expectModelsOwn(slice);

  const x = Array.from({ length: 60 }, (_, i) => ["abc"[i % 3], i / 10]);
  const y = x.map(([letter, value]) => (value > (letter === "b" ? 4 : 2) ? "B" : "A"));
  const banded = lifted({ data: { x, y }, model: { algorithm: "cart" } });
  expect(banded.lift.offered).toEqual(["model"]);
  expectModelsOwn(banded);
});

test("regression has the predictions as its sheet, the targets as its points, and no plane", () => {
  const { lift, model, scene, rowAt, inUnits } = lifted({
    source: { shape: "hills" },
    model: { ...SVM, task: "regress" },
  });
  expect([lift.plane, lift.cut, lift.offered]).toEqual([undefined, [], ["model"]]);
  for (const [i, row] of lift.points.rows.entries())
    expect(inUnits(lift.points.heights[i])).toBeCloseTo(scene.data.y[row], 9);
  const corners = cornersOf(lift.sheets[0]).filter((_, i) => i % 37 === 0);
  for (const [i, value] of model.predict(corners.map(rowAt)).entries())
    expect(inUnits(corners[i][2])).toBeCloseTo(value, 3);
});

test("of 50,000 rows about 1,500 are drawn, and the plane is fitted to them all", () => {
  const { lift } = lifted({ source: { shape: "xor", size: 50_000 }, model: { algorithm: "lda" } });
  expect([lift.height, lift.points.among]).toEqual(["product", 50_000]);
  expect(Math.abs(lift.points.rows.length - 1500)).toBeLessThan(20);
});

test("the outlines of a sheet's patches enclose just what its polygons do", () => {
  const [sheet] = lifted({ source: { shape: "moons" }, model: { algorithm: "knn", k: 3 } }).lift.sheets;
  const corners = cornersOf(sheet);
  const kinds = Uint8Array.from({ length: sheet.normals.length / 3 }, (_, i) => (i % 7 < 5 ? 0 : 1 + (i % 2)));
  const cross = (from, to) => corners[from][0] * corners[to][1] - corners[from][1] * corners[to][0];
  const [expected, areas, outlines] = [[0, 0, 0], [0, 0, 0], []];
  for (const [edge, owner] of sheet.owners.entries()) expected[kinds[owner]] += cross(edge, sheet.nexts[edge]);
  tracePatches(sheet, kinds, (corner, kind, isFirst) =>
    isFirst ? outlines.push([kind, corner]) : outlines.at(-1).push(corner),
  );
  for (const [kind, ...ring] of outlines)
    for (const [i, from] of ring.entries()) areas[kind] += cross(from, ring[(i + 1) % ring.length]);
  for (const [kind, area] of areas.entries()) expect(area).toBeCloseTo(expected[kind], 3);
  expect(outlines.flat().length).toBeLessThan(corners.length);
});
