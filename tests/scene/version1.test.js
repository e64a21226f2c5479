// The samples in v1/ stand for links, files and autosaves that people already have. They must never be rewritten.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { completeScene } from "../../www/scene/complete.ts";
import { sceneFromFile } from "../../www/scene/file.ts";
import { sceneFromFragment } from "../../www/scene/link.ts";

const text = (name) => readFileSync(`tests/scene/v1/${name}.json`, "utf8");
const sample = (name) => JSON.parse(text(name));

test.each([
  ["table", "table"],
  ["autosave", "editedDraw"],
])("the %s sample opens the same from its JSON and its link", async (file, link) => {
  expect(await sceneFromFile(new Blob([text(file)]))).toMatchObject(sample(file));
  expect(await sceneFromFragment(sample("links")[link])).toMatchObject(sample(file));
});

test("a link that names only a generator draws the same points", async () => {
  const { data, source } = await sceneFromFragment(sample("links").generator);
  expect(source).toEqual({ shape: "spirals", size: 300, noise: 0.2, classes: 2, seed: 42 });
  expect([data.x[0], data.x[299], data.y[299]]).toEqual([[-0.467, 0.627], [1.046, 0.513], "B"]);
});

test("every generator draws what links expect of it", () => {
  for (const [task, shapes] of Object.entries(sample("draws"))) {
    for (const [shape, digest] of Object.entries(shapes)) {
      const { x, y, test } = completeScene({ source: { shape }, model: { algorithm: "knn", task } }).data;
      const hash = createHash("sha256").update(JSON.stringify([x, y, test]));
      expect(hash.digest("hex").slice(0, 12), shape).toBe(digest);
    }
  }
});

test.each([
  ["x,y\n1,2", "file.notScene"],
  [text("table").slice(0, 200), "file.notScene"],
  ["[]", "scene.object"],
  ['{"version":2}', "scene.newer"],
  ['{"name":"a package"}', "scene.unknown"],
])("a file that is not a version 1 scene is refused (%#)", async (content, code) => {
  await expect(sceneFromFile(new Blob([content]))).rejects.toMatchObject({ code });
});

test("a file past the limit is refused unread", async () => {
  await expect(sceneFromFile({ size: 201e6 })).rejects.toMatchObject({ code: "file.overLimit" });
});
