import { expect, test } from "vitest";
import { catalogue, fit, init } from "../../dist/engine.js";
import { useSite } from "./harness.js";

await init();
const site = useSite();
const view = { xRange: [-3, 3], yRange: [-3, 3] };
/** A on the left and B on the right, with one stray B among the As. */
const stray = {
  x: [
    [-2, 1],
    [-2, -1],
    [-1, 1],
    [-1, -1],
    [-2.6, 0],
    [2, 1],
    [2, -1],
    [1, 1],
    [1, -1],
    [-1.5, 0],
  ],
  y: [..."AAAAABBBBB"],
};
const xor = {
  x: [
    [-2, -2],
    [2, 2],
    [-2, 2],
    [2, -2],
  ],
  y: [..."AABB"],
};

async function slideTo(lab, name, share) {
  const box = await lab.slider(name).boundingBox();
  await lab.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await lab.page.mouse.down();
  await lab.page.mouse.move(box.x + share * box.width, box.y + box.height / 2, { steps: 5 });
  await lab.settle();
  await lab.page.mouse.up();
}

test("K smooths a stray point away", async () => {
  const lab = await site.open({ data: stray, model: { algorithm: "knn", k: 1 }, view });
  expect(await lab.classesAt([[-1.5, 0.15]])).toEqual(["B"]);
  await slideTo(lab, "Neighbours (K)", 0.45);
  expect((await lab.scene()).model.k).toBe(5);
  expect(await lab.classesAt([[-1.5, 0.15]])).toEqual(["A"]);
});

test("C decides whether a stray point is worth fitting", async () => {
  const lab = await site.open({ data: stray, model: { algorithm: "svm", c: 0.5, gamma: 0.5 }, view });
  expect(await lab.classesAt([[-1.5, 0]])).toEqual(["A"]);
  await slideTo(lab, "Penalty C", 0.9);
  expect(await lab.classesAt([[-1.5, 0]])).toEqual(["B"]);
});

test("an RBF kernel solves XOR, and a linear one cannot", async () => {
  const lab = await site.open({
    data: { x: [...xor.x, [2.5, 1.5]], y: [...xor.y, "A"] },
    model: { algorithm: "svm", kernel: "linear" },
    view,
  });
  expect(await lab.classesAt(xor.x)).not.toEqual(xor.y);
  await lab.press("RBF");
  expect(await lab.classesAt(xor.x)).toEqual(xor.y);
});

test("depth lets a tree box in a stray point", async () => {
  const lab = await site.open({ data: stray, model: { algorithm: "cart", maxDepth: 1 }, view });
  expect(
    await lab.classesAt([
      [-1.5, 0],
      [1, 0],
    ]),
  ).toEqual(["A", "B"]);
  await slideTo(lab, "Depth limit", 1);
  expect((await lab.scene()).model.maxDepth).toBeNull();
  expect(
    await lab.classesAt([
      [-1.5, 0],
      [-2, 1],
    ]),
  ).toEqual(["B", "A"]);
});

test("each classifier's picture is the engine's prediction, and the points stay", async () => {
  const lab = await site.open();
  const { data } = await lab.scene();
  const places = Array.from({ length: 49 }, (_, i) => [(i % 7) * 0.83 - 2.5, Math.floor(i / 7) * 0.83 - 2.5]);
  for (const { name } of catalogue().algorithms) {
    await lab.pickModel(name);
    const scene = await lab.scene();
    expect([scene.model.algorithm, scene.data]).toEqual([name, data]);
    const model = fit(scene.model, data);
    // Away from the boundary line, which has its own colour.
    const isClear = ([x, y]) =>
      new Set(model.predict([-0.04, 0, 0.04].flatMap((dx) => [-0.04, 0, 0.04].map((dy) => [x + dx, y + dy])))).size ===
      1;
    const clear = places.filter(isClear);
    expect(await lab.classesAt(clear), name).toEqual(model.predict(clear));
    const tested = data.x.map((row, i) => data.test[i] && model.predict([row])[0] === data.y[i]).filter(Boolean);
    expect(await lab.element.locator(".score.test strong").textContent(), name).toBe(`${tested.length * 2}%`);
    // A solver that cannot converge on these points stops wherever its last step left it.
    expect(tested.length, name).toBeGreaterThanOrEqual(model.summary().converged === false ? 38 : 42);
    model.free();
  }
});

test("each regressor paints the hill warm and the hollow cool", async () => {
  const lab = await site.open();
  await lab.press("Regression");
  await lab.press("Hill and hollow");
  const able = catalogue()
    .algorithms.filter(({ regresses }) => regresses)
    .map(({ name }) => name);
  expect(able).toEqual(expect.arrayContaining(["adaboost", "cart", "elm", "forest", "knn", "logistic", "mlp", "svm"]));
  for (const name of able) {
    await lab.pickModel(name);
    expect((await lab.scene()).model).toMatchObject({ algorithm: name, task: "regress" });
    expect(
      await lab.classesAt([
        [-1.2, -1],
        [1.2, 1],
      ]),
      name,
    ).toEqual(["A", "B"]);
    expect(await lab.element.locator(".score.test").textContent(), name).toMatch(/R²\s+0\.\d+\s+RMSE 0\.\d+/);
  }
  await lab.slider("Value of new points").press("Home");
  await lab.click([2.9, -2.9]);
  expect((await lab.scene()).data.y.slice(200)).toEqual([0]);
});

test.each([
  [
    "one class",
    {
      data: {
        x: [
          [0, 0],
          [1, 1],
        ],
        y: ["A", "A"],
      },
    },
    /Every training point is in class A/,
  ],
  ["K above n", { data: xor, model: { algorithm: "knn", k: 7 } }, /7.*4/],
  ["a hard margin on XOR", { data: xor, model: { algorithm: "svm", kernel: "linear", c: null } }, /margin/],
])("%s gets a message beside a picture", async (_, scene, message) => {
  const lab = await site.open(scene);
  expect(await lab.element.locator(".notes").textContent()).toMatch(message);
  expect(await lab.picture()).not.toBeNull();
  expect((await lab.scene()).data.x).toEqual(scene.data.x);
});

test("a bad parameter or scene is named, and nothing is lost", async () => {
  const lab = await site.open({ data: xor, model: { algorithm: "knn", k: 0 }, view });
  expect(await lab.picture()).toBeNull();
  await lab.slider("Neighbours (K)").press("ArrowRight");
  await lab.settle();
  expect(await lab.picture()).not.toBeNull();
  await lab.element.evaluate((element) => {
    element.scene = { data: { x: [[1, 2], [3]], y: ["A", "B"] } };
  });
  expect(await lab.page.evaluate(() => refusals)).toEqual([
    expect.stringMatching(/^k must be/),
    expect.stringMatching(/^Row 2 has 1 cell/),
  ]);
  expect((await lab.scene()).data.x).toEqual(xor.x);
});

test("a typed value is taken if the engine accepts it, and otherwise leaves the picture alone", async () => {
  const lab = await site.open({ data: stray, model: { algorithm: "knn", k: 1 }, view });
  const field = lab.element.getByRole("textbox", { name: "Neighbours (K) =" });
  await field.fill("2.5");
  await field.press("Enter");
  await expect
    .poll(() => lab.element.locator(".notes").textContent())
    .toMatch(/Neighbours \(K\) must be a whole number/);
  expect(await lab.classesAt([[-1.5, 0.15]])).toEqual(["B"]);
  await field.fill("3");
  await field.press("Enter");
  await expect.poll(() => lab.classesAt([[-1.5, 0.15]])).toEqual(["A"]);
});

test("a slow fit shows progress, and gives way to the next edit", async () => {
  const lab = await site.open();
  await lab.element.evaluate((element) => {
    element.scene = { source: { size: 20_000 }, model: { algorithm: "mlp", hidden: [64, 64], epochs: 5000 } };
  });
  await expect.poll(() => lab.element.locator("progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await lab.pickModel("bayes");
  expect(
    await lab.classesAt([
      [-1, 1.5],
      [1, -1.5],
    ]),
  ).toEqual(["A", "B"]);
  expect(await lab.element.locator("progress").count()).toBe(0);
});

test("past a model's row limit, it offers to sample", async () => {
  const lab = await site.open({
    source: { shape: "blobs", noise: 0, size: 30_000 },
    model: { algorithm: "svm", kernel: "linear" },
  });
  expect(await lab.element.locator(".notes").textContent()).toMatch(/at most 20,000/);
  await lab.press("Train on a sample");
  expect(await lab.picture()).not.toBeNull();
});

test("wide data is a labelled slice, or a model of the two axes", async () => {
  const x = [0, 1].flatMap((z) => [-1, 1].flatMap((a) => [-1, 1].map((b) => [a, b, z])));
  const data = { x, y: x.map(([a, , z]) => (a > 0 === z > 0 ? "A" : "B")), features: ["a", "b", "z"] };
  const lab = await site.open({ data, model: { algorithm: "knn", k: 1 }, view: { ...view, at: [0, 0, 1] } });
  expect(await lab.element.locator(".caveats").textContent()).toMatch(/z = 1/);
  expect(
    await lab.classesAt([
      [-2, 0.5],
      [2, 0.5],
    ]),
  ).toEqual(["B", "A"]);
  await lab.slider("z").press("Home");
  await lab.settle();
  expect(
    await lab.classesAt([
      [-2, 0.5],
      [2, 0.5],
    ]),
  ).toEqual(["A", "B"]);
  await lab.element.getByRole("combobox", { name: "y axis" }).selectOption({ label: "z" });
  await lab.press("These two");
  expect(
    await lab.classesAt([
      [-1, 1],
      [-1, 0],
    ]),
  ).toEqual(["B", "A"]);
  expect(await lab.element.locator(".caveats").count()).toBe(0);
});

// lit-html is pinned for this: in 3.3.3, `repeat` leaves a comment behind for each item removed.
test("changing model and back leaves no nodes behind", async () => {
  const lab = await site.open({ model: { algorithm: "knn" } });
  const nodesAfterRoundTrip = async () => {
    for (const name of ["cart", "knn"]) {
      await lab.pickModel(name);
    }
    return lab.element.locator(".model").evaluate((model) => {
      const count = (node) => [...node.childNodes].reduce((sum, child) => sum + count(child), 1);
      return count(model);
    });
  };
  const first = await nodesAfterRoundTrip();
  expect(await nodesAfterRoundTrip()).toBe(first);
});
