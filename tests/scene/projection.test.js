import { expect, test } from "vitest";
import { encode } from "../../www/engine/encode.ts";
import { relabel, setRow } from "../../www/scene/edits.ts";
import { encoded } from "../../www/scene/projection.ts";

test("data is encoded the same after each edit as afresh, and earlier encodings stay as they were", () => {
  const x = [0, 1, 2].map((i) => [i, -i]);
  const history = [{ x, y: ["A", "B", "A"], test: [false, true, false], classes: ["A", "B"], features: ["u", "v"] }];
  const encodings = [encoded(history[0])];
  for (const edit of [
    (data) => setRow(data, 2, [0.5, 7]),
    (data) => setRow(data, 0, [null, 3]),
    (data) => relabel(data, [0], "B"),
    (data) => setRow(data, 1, [4, "red"]),
    (data) => setRow(data, 1, [4, 5]),
  ]) {
    history.push(edit(history.at(-1)));
    encodings.push(encoded(history.at(-1)));
  }
  expect(encodings).toEqual(history.map((data) => encode(data)));
});
