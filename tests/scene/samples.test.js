// A built-in table travels in a link by name.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { dataOf } from "../../www/data/choice.ts";
import { SAMPLES, sampleText } from "../../www/data/samples/index.ts";
import { suggestChoice } from "../../www/data/suggest.ts";
import { initTables, readColumns } from "../../www/engine/table.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { addRows, keepRows, relabel, setRow } from "../../www/scene/edits.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { plain } from "../../www/scene/scene.ts";

beforeAll(() => initTables(readFileSync("dist/tables.wasm")));

async function opened(name, language, choice, options) {
  const table = readColumns(await sampleText(name, language), options);
  const chosen = { ...suggestChoice(table), ...choice };
  return completeScene({ data: dataOf(table, chosen, 0.25, ""), model: { algorithm: "knn", task: chosen.task } });
}

async function linkLength(scene) {
  const fragment = await sceneToFragment(scene);
  expect(plain(await sceneFromFragment(fragment))).toEqual(plain(scene));
  return fragment.length;
}

describe.each(
  SAMPLES.flatMap((name) => [
    [name, "en"],
    [name, "zh"],
  ]),
)("%s in %s", (name, language) => {
  test("makes a short link", async () => {
    expect(await linkLength(await opened(name, language))).toBeLessThan(1000);
  });

  test("makes a short link after edits", async () => {
    const scene = await opened(name, language);
    let data = keepRows(scene.data, (row) => row % 50 !== 3);
    data = setRow(relabel(data, [0, 5], data.classes[1]), 2, [null, ...data.x[2].slice(1)]);
    data = addRows(data, [data.x[0]], data.classes[0], [true]);
    expect(await linkLength({ ...scene, data })).toBeLessThan(1200);
  });
});

test("another target, fewer columns and numbers read as text leave the link short", async () => {
  const choice = { target: 3, task: "regress", features: [0, 2, 6, 7] };
  const scene = await opened("penguins", "en", choice, { kinds: Object.assign([], { 6: "categorical" }) });
  expect(scene.data.x[0]).toEqual([39.1, 181, "2007", "Adelie"]);
  expect(await linkLength(scene)).toBeLessThan(1500);
});

test("a visitor's own table with the same column names is carried whole", async () => {
  const scene = await opened("iris", "en");
  const x = scene.data.x.map((row) => row.map((cell) => cell + 10));
  expect(await linkLength({ ...scene, data: { ...scene.data, x } })).toBeGreaterThan(await linkLength(scene));
});

test("the tables have not changed, since links rely on them", async () => {
  const texts = await Promise.all(
    ["iris", "penguins", "wine", "weather"].flatMap((name) => [sampleText(name, "en"), sampleText(name, "zh")]),
  );
  expect(createHash("sha256").update(texts.join().replaceAll("\r", "")).digest("hex").slice(0, 16)).toBe(
    "7a4f2deaba197908",
  );
});
