import { expect, test } from "vitest";
import { completeScene } from "../../www/scene/complete.ts";
import { withShape } from "../../www/scene/draws.ts";
import { keepRows, setRow } from "../../www/scene/edits.ts";
import { sceneFromJson } from "../../www/scene/file.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { Projection } from "../../www/scene/projection.ts";
import { plain } from "../../www/scene/scene.ts";
import { settled } from "../../www/scene/settle.ts";
import { placeLabels } from "../../www/views/labels/place.ts";

const annotation = { title: "<b>标题</b>", points: [{ row: 7, label: "Odd & far" }, { row: 3 }], axes: false };
const first = completeScene({ source: { shape: "moons", size: 20 }, annotation });
const edited = (scene, changes) => settled(scene, { ...scene, ...changes });

test("a label stays with its row through a move, a deletion, a link, a file and saved work", async () => {
  const moved = edited(first, { data: setRow(first.data, 7, [9, 9]) });
  const scene = edited(moved, { data: keepRows(moved.data, (row) => row !== 1 && row !== 3) });
  const reopened = [
    await sceneFromFragment(await sceneToFragment(scene)),
    sceneFromJson(JSON.stringify(plain(scene))),
    sceneFromJson(JSON.stringify(scene)),
  ];
  for (const { annotation: kept, data } of reopened.map(plain)) {
    expect(kept).toMatchObject({ ...annotation, points: [{ row: 5, label: "Odd & far" }] });
    expect(data.x[5]).toEqual([9, 9]);
  }
});

test("other points do not inherit the labels, though the figure keeps its title", () => {
  expect(edited(first, withShape(first, "spirals")).annotation).toMatchObject({ ...annotation, points: [] });
});

test("hidden test points have no place on the plot, and the model's data is unchanged", () => {
  const before = Projection.of(first);
  const hidden = Projection.of(edited(first, { annotation: { ...first.annotation, testPoints: false } }), before);
  expect(Array.from(hidden.xs, Number.isNaN)).toEqual(first.data.test);
  expect(hidden.data).toBe(before.data);
});

test.each([
  [{ title: 3 }, "scene.field", "annotation.title"],
  [{ title: "a".repeat(201) }, "scene.longText", "title"],
  [{ points: [{ row: 0, label: "a".repeat(81) }] }, "scene.longText", "label"],
  [{ points: Array(101).fill({ row: 0 }) }, "scene.manyPoints", "points"],
  [{ points: [{ row: 0 }, { row: 20 }] }, "scene.field", "annotation.points[1].row"],
  [{ points: [{ row: 2 }, { row: 2 }] }, "scene.field", "annotation.points[1].row"],
  [{ points: [{ label: "a" }] }, "scene.field", "annotation.points[0].row"],
  [{ points: [{ row: 0, colour: "red" }] }, "scene.unknown", "annotation.points[0].colour"],
  [{ points: [3] }, "scene.field", "annotation.points"],
])("a bad annotation is refused by name (%#)", (bad, code, name) => {
  expect(() => completeScene({ source: { size: 20 }, annotation: bad })).toThrow(
    expect.objectContaining({ code, params: expect.objectContaining({ name }) }),
  );
});

test.each(["moons", "circles", "blobs"])("labels on %s stay on the plot and cover no point or label", (shape) => {
  const { data, view } = completeScene({ source: { shape, size: 200 } });
  const ranges = [view.xRange, view.yRange];
  const points = data.x.map((row) => ranges.map(([low, high], axis) => (560 * (row[axis] - low)) / (high - low)));
  const rings = points.slice(0, 8);
  const wanted = rings.map((at) => ({ at, width: 90, height: 22 }));
  const boxes = placeLabels(wanted, { size: [560, 560], points, radius: 5, rings, ringRadius: 10 });
  const meets = (a, b) =>
    a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
  const dots = points.map(([x, y]) => ({ left: x - 5, top: y - 5, width: 10, height: 10 }));
  for (const box of boxes) {
    expect([...dots, ...boxes].filter((other) => other !== box && meets(box, other))).toEqual([]);
    expect(Math.min(box.left, box.top, 560 - box.left - box.width, 560 - box.top - box.height)).toBeGreaterThan(0);
  }
});
