import { expect, test } from "vitest";
import { labelFor, recoloured, renamed } from "../../www/features/classes/edits.ts";
import { COLOURS, looksOf } from "../../www/scene/classes.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { hasOwnPoints, redrawn, withShape } from "../../www/scene/draws.ts";
import { addClass, removeClass } from "../../www/scene/edits.ts";
import { sceneFromJson } from "../../www/scene/file.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { plain } from "../../www/scene/scene.ts";

const blobs = completeScene({ source: { shape: "blobs", size: 30, classes: 3 } });
const coloursOf = (data) => Object.fromEntries(looksOf(data).map((look, i) => [data.classes[i], COLOURS[look]]));
const rename = (scene, from, to) => ({ ...scene, ...renamed(scene, from, to) });

test.each([
  [{ Blue: "blue", Red: "red" }],
  [{ 红队: "red", 蓝色: "blue", 粉红: "pink" }],
  [{ "red wine": "red", white_wine: "grey", other: "blue" }],
  [{ tired: "blue", 红薯: "orange", constructor: "green" }],
  [{ Red: "red", crimson: "blue" }],
])("classes take the colours that they are named for: %o", (expected) => {
  expect(coloursOf({ classes: Object.keys(expected) })).toEqual(expected);
});

test("a class keeps its colour when another is renamed, removed or added before it", () => {
  const { data } = rename(blobs, "A", "Zebra");
  expect(data.classes).toEqual(["B", "C", "Zebra"]);
  expect(coloursOf(data)).toEqual({ B: "orange", C: "green", Zebra: "blue" });
  expect(coloursOf(removeClass(data, "B"))).toEqual({ C: "green", Zebra: "blue" });
  expect(coloursOf(addClass(data))).toEqual({ A: "pink", B: "orange", C: "green", Zebra: "blue" });
});

test("a colour that is taken is exchanged, whether it is chosen or named", () => {
  expect(coloursOf(recoloured(blobs.data, "A", 2))).toEqual({ A: "green", B: "orange", C: "blue" });
  expect(coloursOf(rename(blobs, "B", "Blue").data)).toEqual({ A: "orange", Blue: "blue", C: "green" });
});

test("a renamed class stays the generator's through new draws, more classes and other shapes", () => {
  const scene = rename(blobs, "A", "D");
  expect(hasOwnPoints(scene)).toBe(false);
  const same = redrawn(scene, scene.source).data;
  expect([same.y, same.test]).toEqual([scene.data.y, blobs.data.test]);
  const more = redrawn(scene, { ...scene.source, classes: 4 }).data;
  expect(coloursOf(more)).toEqual({ A: "pink", B: "orange", C: "green", D: "blue" });
  expect(coloursOf(withShape(scene, "moons").data)).toEqual({ B: "orange", D: "blue" });
});

test("a removed class does not come back with more points", () => {
  const { data } = redrawn({ ...blobs, data: removeClass(blobs.data, "B") }, { ...blobs.source, size: 60 });
  expect([data.classes, data.y.length]).toEqual([["A", "C"], 40]);
});

test("a threshold keeps its meaning when the two classes change places", () => {
  const moons = completeScene({ threshold: 0.7 });
  expect([rename(moons, "A", "Z").threshold, rename(moons, "B", "Z").threshold]).toEqual([0.3, 0.7]);
});

test("names and colours survive a link and a file", async () => {
  const named = rename(blobs, "A", "__proto__");
  const scene = { ...named, data: recoloured(named.data, "__proto__", 6) };
  for (const copy of [await sceneFromFragment(await sceneToFragment(scene)), sceneFromJson(JSON.stringify(scene))]) {
    expect(plain(copy)).toEqual(plain(scene));
    expect(looksOf(copy.data)).toEqual([1, 2, 6]);
  }
});

test("bad names and colours are refused", () => {
  const codeOf = (action) => {
    try {
      return action();
    } catch ({ code }) {
      return code;
    }
  };
  const typed = [" ", "B", "x".repeat(61), " 7 "].map((text) => codeOf(() => labelFor(blobs.data, "A", text)));
  expect(typed).toEqual(["classes.noName", "classes.taken", "classes.long", "7"]);
  expect(labelFor({ classes: [0, 1] }, 0, "7")).toBe(7);
  for (const scene of [{ source: { names: ["A", "A"] } }, { data: { ...blobs.data, colours: { A: "#f00" } } }])
    expect(codeOf(() => completeScene(scene))).toBe("scene.field");
});
