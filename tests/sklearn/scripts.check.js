// Runs the exported scripts with scikit-learn and compares their predictions with ours.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as engine from "../../dist/engine.js";
import { encode } from "../../www/engine/encode.ts";
import { createWording, mergePacks } from "../../www/engine/wording.ts";
import { needsSummary, pythonScript } from "../../www/export/python/script.ts";
import engineWords from "../../www/locales/en/engine/index.ts";
import exportWords from "../../www/locales/en/export/index.ts";
import { CASES, DATA } from "./cases.js";

const words = createWording("en", mergePacks(engineWords, exportWords));
const folder = mkdtempSync(join(tmpdir(), "scripts-"));
const pathOf = (index) => join(folder, `case${index}.py`);
const results = [];

function complete(given) {
  const spec = engine.checkSpec(given);
  return spec.base ? { ...spec, base: engine.checkSpec({ ...spec.base, task: spec.task }) } : spec;
}

beforeAll(() => {
  for (const [index, { data, given, threshold }] of CASES.entries()) {
    const [spec, model] = [complete(given), engine.fit(given, DATA[data])];
    const used = needsSummary(spec) ? model.summary() : {};
    const script = pythonScript(spec, encode(DATA[data], given.task), { ...used, threshold }, words);
    results.push({ ours: model.predict(DATA[data].x, { threshold }), caveats: script.caveats });
    model.free();
    writeFileSync(pathOf(index), script.text());
  }
  execFileSync(process.env.PYTHON, ["tests/sklearn/run_scripts.py", ...[...CASES.keys()].map(pathOf)]);
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each(CASES.map((one, index) => [one.data, one.given, one.threshold, index]))(
  "%s %j at %d",
  (name, given, _, index) => {
    const theirs = JSON.parse(readFileSync(`${pathOf(index)}.json`, "utf8"));
    expect(theirs, String(theirs)).toBeInstanceOf(Array);
    const [{ y }, { ours, caveats }] = [DATA[name], results[index]];

    // A script with no caveat must give our answers. One with a caveat must come near them.
    const isExact = caveats.length === 0;
    if (given.task === "regress") {
      const gaps = ours.map((value, i) => Math.abs(value - theirs[i]) / (Math.max(...y) - Math.min(...y)));
      if (isExact) expect(Math.max(...gaps)).toBeLessThan(1e-4);
      else expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.05);
    } else if (isExact) expect(theirs).toEqual(ours);
    else expect(ours.filter((label, i) => label === theirs[i]).length / ours.length).toBeGreaterThan(0.8);
  },
);
