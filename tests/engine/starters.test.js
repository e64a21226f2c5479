// A starter is the engine linked with only some models. Each kind must do its share of the work as the whole engine does.
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as whole from "../../dist/engine.js";
import { fileOf, readStarters } from "../../scripts/starters.mjs";

await whole.init();
const starters = await readStarters();

async function loadStarter(file) {
  const folder = mkdtempSync(join(tmpdir(), "starter-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [from, to] of [
    ["engine.js", "engine.mjs"],
    [file, "engine.wasm"],
    ["tables.wasm", "tables.wasm"],
    ["analysis.wasm", "analysis.wasm"],
  ]) {
    copyFileSync(join("dist", from), join(folder, to));
  }
  const engine = await import(/* @vite-ignore */ pathToFileURL(join(folder, "engine.mjs")).href);
  await engine.init();
  return engine;
}

const cases = readdirSync("tests/reference/cases").flatMap((file) => {
  const { datasets, cases } = JSON.parse(readFileSync(`tests/reference/cases/${file}`, "utf8"));
  return cases.map(({ spec, dataset }) => ({ spec, data: datasets[dataset] }));
});
const tables = [...new Set(cases.map(({ data }) => data))].slice(0, 4);
for (const { name } of whole.catalogue().algorithms)
  cases.push(...tables.map((data) => ({ spec: { algorithm: name }, data })));

const viewOf = (x) => ({ xRange: [-2, 2], yRange: [-2, 2], width: 24, height: 24, at: x[0] });
const plane = (model, x) => x[0].length > 1 && model.regions(viewOf(x));
const curve = (model, x) => model.curve({ xRange: [-2, 2], places: 24, at: x[0] });
function figure(model, x) {
  const focus = { probe: x[1], part: 0 };
  const marks = x[0].length > 1 && model.overlay(viewOf(x), focus);
  return [plane(model, x), curve(model, x), marks, model.explain(x[1]), model.views(focus)];
}
const KINDS = { plane, curve, figure };

function everything(engine, kind, { spec, data: { x, y } }) {
  const model = engine.fit(spec, { x, y });
  const answer = JSON.stringify([KINDS[kind](model, x), model.notes(), model.scores(x)]);
  model.free();
  return answer;
}

test("every algorithm has a starter", () => {
  const names = whole.catalogue().algorithms.map(({ name }) => name);
  expect(new Set(starters.flatMap(({ algorithms }) => algorithms))).toEqual(new Set(names));
});

const files = starters.flatMap(({ name, algorithms }) =>
  Object.keys(KINDS).map((kind) => ({ file: fileOf(name, kind), kind, algorithms })),
);

test.each(files)("$file answers as the whole engine does", async ({ file, kind, algorithms }) => {
  const starter = await loadStarter(file);
  const own = cases.filter(({ spec }) =>
    [spec, spec.base ?? spec].every(({ algorithm }) => algorithms.includes(algorithm)),
  );
  expect(own.length).toBeGreaterThan(8);
  expect(
    own.filter((one) => everything(starter, kind, one) !== everything(whole, kind, one)).map(({ spec }) => spec),
  ).toEqual([]);
});
