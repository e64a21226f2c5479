import { expect, test } from "vitest";
import { EXAMPLES } from "../../www/features/examples/list.ts";
import { exampleScene } from "../../www/features/examples/scene.ts";
import { changedFields } from "../../www/scene/changes.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { changed, changesTo } from "../../www/scene/lesson-scenes.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { plain } from "../../www/scene/scene.ts";

test.each(Object.keys(EXAMPLES))("%s is the same table in both languages, and survives a link", async (name) => {
  const [english, chinese] = [await exampleScene(name, "en"), await exampleScene(name, "zh")];
  const pattern = ({ data: { x, y } }) => [
    x.map((row) => row.map((cell, j) => x.findIndex((other) => other[j] === cell))),
    y.map((label) => y.indexOf(label)),
  ];
  expect(pattern(english)).toEqual(pattern(chinese));
  expect(JSON.stringify(english)).not.toMatch(/\p{Script=Han}/u);
  const { features, target, x, y } = chinese.data;
  expect([features, target, x, y].join().replaceAll("(cm)", "")).not.toMatch(/[a-z]{2}/);
  for (const scene of [english, chinese])
    expect(plain(await sceneFromFragment(await sceneToFragment(scene)))).toEqual(plain(scene));
});

test("the credit stays with a moved point, and not with other points", async () => {
  const scene = await exampleScene("li-2.1", "en");
  const moved = { ...scene, data: { ...scene.data, x: [[2, 2], ...scene.data.x.slice(1)] } };
  expect(changed(scene, await changesTo(moved, scene), "").example).toBe("li-2.1");
  expect(changed(scene, { source: { shape: "moons" } }, "").example).toBeUndefined();
  expect(changedFields(scene, [["source.shape", "moons"]]).example).toBeNull();
});

test.each([7, "x".repeat(41)])("the example %j is refused by name", (example) => {
  expect(() => completeScene({ example })).toThrow(
    expect.objectContaining({ params: { name: "example", value: example } }),
  );
});
