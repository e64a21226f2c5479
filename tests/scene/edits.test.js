import { expect, test } from "vitest";
import { rowWithId } from "../../www/data/rows.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { hasOwnPoints, redrawn } from "../../www/scene/draws.ts";
import { addRows, keepRows, relabel, setRow } from "../../www/scene/edits.ts";
import { backToTask, forOtherTask } from "../../www/scene/tasks.ts";

const moons = completeScene({ source: { size: 10 } });

test("an identity follows its row, and is not given to another", () => {
  const shorter = keepRows(moons.data, (row) => row !== 2 && row !== 9);
  const longer = addRows(shorter, [[0, 0]], "A", [false]);
  expect([2, 3, 9].map((id) => rowWithId(longer, id))).toEqual([undefined, 2, undefined]);
  expect(addRows(shorter, [[0, 0]], "A", [false]).ids.at(-1)).toBeGreaterThan(longer.ids.at(-1));
});

test("identities that do not fit the rows are made anew", () => {
  for (const ids of [[0], [1, 1], [0, "1"]]) {
    expect(
      completeScene({
        data: {
          x: [
            [0, 0],
            [1, 1],
          ],
          y: ["A", "B"],
          ids,
        },
      }).data.ids,
    ).toEqual([0, 1]);
  }
});

test("a draw with more noise keeps the points that were moved and added, and not those erased", () => {
  const data = addRows(
    keepRows(setRow(moons.data, 0, [7, 7]), (row) => row !== 1),
    [[9, 9]],
    "Z",
    [true],
  );
  const source = { ...moons.source, noise: 0.9 };
  const drawn = redrawn({ ...moons, data }, source).data;
  expect(drawn.x).toEqual([...completeScene({ source }).data.x.slice(2), [7, 7], [9, 9]]);
  expect([drawn.classes, drawn.test.at(-1)]).toEqual([["A", "B", "Z"], true]);
  expect([hasOwnPoints(moons), hasOwnPoints({ ...moons, data })]).toEqual([false, true]);
});

test("values come back from classes, and a relabelled row takes a value of its new class", () => {
  const y = [0.05, 0.1, 0.2, 0.3, 0.35, 0.6, 0.7, 0.8, 0.85, 0.9];
  const values = { ...moons.data, y, classes: [] };
  const back = backToTask(relabel(forOtherTask(values), [0], "B"), values);
  expect(back).toMatchObject({ y: [0.9, ...y.slice(1)], classes: [] });
});
