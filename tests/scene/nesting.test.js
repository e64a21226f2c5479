// A value nested without end is refused with a code, however it arrives.
import { deflateSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { checkSpec, crossValidate, fit, init } from "../../dist/engine.js";
import { completeScene } from "../../www/scene/complete.ts";
import { sceneFromFile } from "../../www/scene/file.ts";
import { sceneFromFragment } from "../../www/scene/link.ts";
import { clouds, refusal } from "../engine/data.js";

const DEPTH = 50_000;
const BASES = `${'{"algorithm":"adaboost","base":'.repeat(DEPTH)}{"algorithm":"cart"}${"}".repeat(DEPTH)}`;
const LISTS = "[".repeat(DEPTH) + "]".repeat(DEPTH);

beforeAll(init);

test("the engine refuses a base that has a base", () => {
  for (const call of [checkSpec, fit, crossValidate])
    expect(refusal(() => call(JSON.parse(BASES), clouds(9, 2))).code).toBe("spec.nested");
});

test.each([
  ["model", `{"model":${BASES}}`],
  ["compare", `{"compare":[${BASES}]}`],
  ["model", `{"model":{"algorithm":"mlp","hidden":${LISTS}}}`],
  ["view.xRange", `{"view":{"xRange":${LISTS}}}`],
])("a scene, a file and a link are refused for their %s", async (name, json) => {
  const expected = { code: "scene.deep", params: { name } };
  const payload = deflateSync(json).toString("base64url");
  expect(() => completeScene(JSON.parse(json))).toThrow(expect.objectContaining(expected));
  await expect(sceneFromFile(new Blob([json]))).rejects.toMatchObject(expected);
  await expect(sceneFromFragment(`v1.${payload.length}.${payload}`)).rejects.toMatchObject(expected);
});
