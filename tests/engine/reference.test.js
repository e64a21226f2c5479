import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";

const groups = readdirSync("tests/reference/cases").map((file) => file.replace(".json", ""));

test.each(groups)("the %s answers match scikit-learn's or Weka's", (group) => {
  const run = spawnSync(process.execPath, ["tests/reference/check.mjs", "dist/engine.js", group], { encoding: "utf8" });
  expect(run.stdout + run.stderr).toMatch(/^[1-9]\d* passed, 0 failed\n$/);
});
