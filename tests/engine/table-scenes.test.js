// From a table that has been read to a scene's data, and from a tree to its rules.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import * as engine from "../../dist/engine.js";
import { suggestAxes } from "../../www/data/axes.ts";
import { dataOf, featuresOf } from "../../www/data/choice.ts";
import { SAMPLES, sampleText } from "../../www/data/samples/index.ts";
import { suggestChoice } from "../../www/data/suggest.ts";
import { encode } from "../../www/engine/encode.ts";
import { initTables, readColumns } from "../../www/engine/table.ts";
import { createWording, mergePacks } from "../../www/engine/wording.ts";
import { treeRules } from "../../www/export/rules.ts";
import explanations from "../../www/locales/en/explain/index.ts";
import exportWords from "../../www/locales/en/export/index.ts";
import { forTarget, takesTargets } from "../../www/scene/units.ts";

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
  ["the second of two quantities", "a,b\n1.5,2.5\n3.5,4.5", 1, "regress", [0]],
  [
    "the one column beside a counter",
    `x,y\n${[..."0123456789"].map((x) => `${x},${x % 2}`).join("\n")}`,
    1,
    "classify",
    [0],
  ],
])("the suggested target is %s", (_, text, target, task, features) => {
  const choice = suggestChoice(readColumns(text));
  expect([choice.target, choice.task, featuresOf(choice)]).toEqual([target, task, features]);
});

const choiceOf = (text) => {
  const table = readColumns(text);
  const { target, rivals, ...choice } = suggestChoice(table);
  const names = (list) => list.map((j) => table.columns[j].name).join();
  return { target: names([target]), rivals: names(rivals), features: names(featuresOf({ ...choice, target })) };
};
const file = (name) => readFileSync(`tests/tables/${name}`, "utf8");
const made = (header, row) => [header, ...Array.from({ length: 60 }, (_, i) => row(i, (i * 37) % 61))].join("\n");

test.each([
  ["a few whole numbers in the first column", made("", (i, r) => [1 + (i % 3), r / 7, 100 + r * 9]), "x1", "x3"],
  [
    "a grade in the last",
    made("age,sex,paid,G3", (i, r) => [r / 3, "FM"[i % 2], "yn"[r % 2], r % 21]),
    "G3",
    "age,paid,sex",
  ],
  ["default in the middle", made("age,default,debt", (i, r) => [r / 3, i % 2, r * 1.5]), "default", "debt,age"],
  [
    "a y after default",
    made("age,default,debt,y", (i, r) => [r / 3, "yn"[i % 2], r * 1.5, "yn"[r % 2]]),
    "y",
    "default,debt,age",
  ],
  ["the last of many words", made("", (i, r) => ["ep"[i % 2], "ab"[r % 2], "uvw"[r % 3]]), "x3", "x1,x2"],
  ["declared", "@relation r\n@attribute class real\n@attribute b real\n@attribute c {u}\n@data\n1.5,2,u", "class", ""],
])("where the target is %s, a guess names its rivals", (_, text, target, rivals) => {
  expect(choiceOf(text)).toMatchObject({ target, rivals });
});

test.each([
  ["in camel case", file("camel-id.csv"), "age,score"],
  ["without a name", file("counter-no-header.csv"), "x2,x3"],
  ["shuffled, under any name", made("a,Nummer,b,c", (i, r) => [r / 7, (i * 7) % 60, r / 9, i % 2]), "a,b"],
  ["with gaps", made("Fall,a,b,c", (i, r) => [i + (i >> 2), r / 7, r / 9, i % 2]), "a,b"],
  ["of serial numbers", made("", (i, r) => [842_302 + r * 991, r / 7, r / 9, "MB"[i % 2]]), "x2,x3"],
])("an identifier %s starts unticked", (_, text, features) => expect(choiceOf(text).features).toBe(features));

test("every model that regresses opens on a fair fit of the penguins' mass", async () => {
  const table = readColumns(await sampleText("penguins", "en"));
  const target = table.columns.findIndex(({ name }) => name === "body mass (g)");
  const data = dataOf(table, { ...suggestChoice(table), target, task: "regress" }, 0.25, "");
  const held = [...data.test.keys()].filter((row) => data.test[row]);
  const able = engine
    .catalogue()
    .algorithms.filter((algorithm) => algorithm.regresses && takesTargets(algorithm, data));
  for (const { name, opensWith } of able) {
    const model = engine.fit(
      forTarget(engine.catalogue(), { algorithm: name, task: "regress", scale: "standard", ...opensWith[1] }, data),
      data,
    );
    const errors = model.predict(held.map((row) => data.x[row])).map((mass, i) => (mass - data.y[held[i]]) ** 2);
    const r2 = 1 - errors.reduce((sum, error) => sum + error) / held.length / 800 ** 2;
    expect(r2, name).toBeGreaterThan(0.6);
  }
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
