// From a table that has been read to a scene's data, and from a tree to its rules.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import * as engine from "../../dist/engine.js";
import { suggestAxes } from "../../www/data/axes.ts";
import { dataOf, featuresOf, suggestChoice } from "../../www/data/choice.ts";
import { SAMPLES, sampleText } from "../../www/data/samples/index.ts";
import { encode } from "../../www/engine/encode.ts";
import { initTables, readColumns } from "../../www/engine/table.ts";
import { treeRules } from "../../www/export/rules.ts";
import explanations from "../../www/locales/en/explain/index.ts";
import exportWords from "../../www/locales/en/export/index.ts";
import { createWording, mergePacks } from "../../www/locales/wording.ts";

beforeAll(() => Promise.all([engine.init(), initTables(readFileSync("dist/tables.wasm"))]));

async function sample(name, language = "en") {
  const table = readColumns(await sampleText(name, language));
  return dataOf(table, suggestChoice(table), 0.25, "");
}

test.each([
  ["the last column", "a,b,c\n1.5,2,0\n2.5,3,1", 2, "classify", [0, 1]],
  ["a column named as one", "Survived,age,port\n0,22,S\n1,38,C", 0, "classify", [1, 2]],
  ["text before numbers", "kind,a,b\nu,1.5,2.5\nv,3.5,4.5", 0, "classify", [1, 2]],
  ["a quantity, without the index and the ID", ",id,a,b,c\n0,7,1,2,0.5\n1,8,3,4,1.5", 4, "regress", [2, 3]],
  ["none, for bare points", "a,b\n1.5,2.5\n3.5,4.5", null, "classify", [0, 1]],
])("the suggested target is %s", (_, text, target, task, features) => {
  const choice = suggestChoice(readColumns(text));
  expect([choice.target, choice.task, featuresOf(choice)]).toEqual([target, task, features]);
});

test("Iris opens on its petals, with a quarter of each species held out", async () => {
  const iris = await sample("iris");
  expect(suggestAxes(encode(iris))).toEqual([2, 3]);
  expect(iris.test.filter(Boolean)).toHaveLength(3 * 13);
});

test("test rows have no say in the opening axes", () => {
  // Columns 0 and 1 part the training rows a little. Columns 2 and 3 part only the test rows, and perfectly.
  const y = Array.from({ length: 40 }, (_, i) => i % 2);
  const held = y.map((_, i) => i >= 20);
  const x = y.map((label, i) => {
    const noise = (i >> 1) % 5;
    return held[i] ? [noise, noise, 9 * label, 9 * label] : [noise + label, noise - label, noise, noise];
  });
  expect(suggestAxes(encode({ x, y, test: held }))).toEqual([0, 1]);
});

test.each(SAMPLES)("%s has Chinese column names", async (name) => {
  const { features, target } = await sample(name, "zh");
  expect([...features, target].filter((column) => !/\p{Script=Han}/u.test(column))).toEqual([]);
});

test("the weather table gives Quinlan's five rules", async () => {
  const model = engine.fit({ algorithm: "id3" }, await sample("weather"));
  const { nodes } = model.views().find(({ kind }) => kind === "tree");
  const words = createWording("en", mergePacks(explanations, exportWords), (index) => model.classes[index]);
  expect(treeRules(nodes, false, 0.5, words).trim().split("\n").sort()).toEqual([
    "IF outlook = overcast THEN yes (100%; 4 rows)",
    "IF outlook = rain AND windy = false THEN yes (100%; 3 rows)",
    "IF outlook = rain AND windy = true THEN no (100%; 2 rows)",
    "IF outlook = sunny AND humidity = high THEN no (100%; 3 rows)",
    "IF outlook = sunny AND humidity = normal THEN yes (100%; 2 rows)",
  ]);
});
