import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { seeded } from "../../www/data/split.ts";
import { EngineError } from "../../www/engine/error.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { addRows, keepRows, relabel, setRow } from "../../www/scene/edits.ts";
import { LINK_LIMITS, sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { packScene } from "../../www/scene/pack.ts";
import { plain } from "../../www/scene/scene.ts";
import { roundWithin } from "../../www/scene/view.ts";

const SITE = "https://some-teacher.github.io/boundary-lab/#";
const usual = completeScene({});

function fragmentOf(json) {
  const payload = deflateSync(json).toString("base64url");
  return `v1.${payload.length}.${payload}`;
}

const refusal = (fragment) =>
  sceneFromFragment(fragment).then(
    () => "opened",
    ({ code }) => code,
  );

/** `scene` after 200 clicks anywhere in a view that is `width` wide. */
function clicked(scene, width, label) {
  const random = seeded(7);
  const place = () => roundWithin((random() - 0.5) * width, [0, width]);
  let { data } = scene;
  for (let i = 0; i < 200; i++) data = addRows(data, [[place(), place()]], label(random), [random() < 0.25]);
  return { ...scene, data, probe: [place(), place()], step: 12 };
}

const blank = (more) => completeScene({ data: { x: [], y: [], ...more } });
const eight = [..."ABCDEFGH"];
const regression = completeScene({ data: { x: [], y: [] }, model: { algorithm: "cart", task: "regress" } });

test.each([
  ["in two classes", clicked(blank(), 6, (random) => "AB"[Math.floor(random() * 2)])],
  ["in eight, finely", clicked(blank({ classes: eight }), 14.9, (random) => eight[Math.floor(random() * 8)])],
  ["with values", clicked(regression, 6, (random) => Math.round(random() * 100) / 100)],
  ["among a generator's", clicked(usual, 6, () => "B")],
])("200 clicked points %s fit in 2,000 characters", async (_, scene) => {
  const link = SITE + (await sceneToFragment(scene));
  expect(link.length).toBeLessThan(2000);
  expect(plain(await sceneFromFragment(link))).toEqual(plain(scene));
});

test("an untouched draw of any size makes a short link", async () => {
  const scene = completeScene({ source: { shape: "spirals", size: 50_000, seed: 9 } });
  const fragment = await sceneToFragment(scene);
  expect(fragment.length).toBeLessThan(300);
  expect(JSON.stringify((await sceneFromFragment(fragment)).data)).toBe(JSON.stringify(scene.data));
});

test("any edits to a draw survive", async () => {
  const random = seeded(3);
  let scene = completeScene({ source: { shape: "blobs", size: 40 } });
  const row = () => Math.floor(random() * scene.data.x.length);
  const edits = [
    (data, gone = row()) => keepRows(data, (other) => other !== gone),
    (data) => setRow(data, row(), [random(), 1 / 3]),
    (data) => relabel(data, [row()], "A"),
    (data) => addRows(data, [data.x[row()], [1, 2]], "B", [true, false]),
    (data) => ({ ...data, test: data.test.map(() => random() < 0.5) }),
  ];
  for (let i = 0; i < 60; i++) {
    scene = { ...scene, data: edits[Math.floor(random() * edits.length)](scene.data), testShare: (i % 5) / 10 };
    expect(plain(await sceneFromFragment(await sceneToFragment(scene)))).toEqual(plain(scene));
  }
});

const table = completeScene({
  data: {
    x: [
      [0.1 + 0.2, "晴 </script>", null],
      [1e100, "😀", 5e-324],
      [-1.25, null, 3],
    ],
    y: [2, "2", -1.5],
    features: ["长度", '"', "places"],
    weights: [1, 0, 2.5],
    classes: ["unused"],
    target: "类别",
  },
  model: { algorithm: "adaboost", seed: 4294967295, base: { algorithm: "cart", maxDepth: null } },
  view: { axes: [2, 1], at: [0, "😀", null] },
  compare: [{ algorithm: "knn", k: 1 }],
  layers: { regions: false },
  threshold: 0.2,
  trainOn: "axes",
  panel: "why",
});

test("text, missing cells, weights and awkward numbers survive", async () => {
  expect(await sceneFromFragment(await sceneToFragment(table))).toEqual(table);
});

test("a link is cut off wherever it is cut, and punctuation after it does no harm", async () => {
  const fragment = await sceneToFragment(usual);
  for (let end = 1; end < fragment.length; end++) expect(await refusal(fragment.slice(0, end))).toBe("link.cutOff");
  expect(await sceneFromFragment(`${fragment}).`)).toEqual(usual);
});

test("garbled, newer and oversized links are told apart", async () => {
  const fragment = await sceneToFragment(usual);
  expect(await refusal(`${fragment.slice(0, 30)}AAAA${fragment.slice(34)}`)).toBe("link.garbled");
  expect(await refusal("hello")).toBe("link.garbled");
  expect(await refusal(fragmentOf("{"))).toBe("link.garbled");
  expect(await refusal("v2.anything")).toBe("link.newer");
  expect(await refusal(`v1.${LINK_LIMITS.length + 1}.A`)).toBe("link.overLimit");
  expect(await refusal(fragmentOf(" ".repeat(30_000_000)))).toBe("link.overLimit");
  expect(await refusal(fragmentOf('{"source":{"size":1e9}}'))).toBe("scene.field");
  expect(await refusal(fragmentOf('{"data":{"test":{"length":1e9},"columns":[]}}'))).toBe("limit.rows");
});

test("a scene that no link may hold is refused when the link is made", async () => {
  const { data } = completeScene({ source: { size: 30_000 } });
  await expect(sceneToFragment(completeScene({ data }))).rejects.toMatchObject({ code: "link.tooLarge" });
});

test("a link with any letter changed gives the same scene or a refusal", async () => {
  const random = seeded(11);
  const fragment = await sceneToFragment(table);
  for (let i = 0; i < 400; i++) {
    const at = Math.floor(random() * fragment.length);
    const letter = String.fromCharCode(32 + Math.floor(random() * 95));
    const outcome = await sceneFromFragment(fragment.slice(0, at) + letter + fragment.slice(at + 1)).catch((e) => e);
    if (outcome instanceof Error) expect(outcome.code).toMatch(/^link\./);
    else expect(outcome).toEqual(table);
  }
});

test("a well-formed link with any field changed gives a whole scene or a refusal", async () => {
  const random = seeded(5);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const odd = [null, undefined, -1, 0.5, 1e9, 1e308, "", "__proto__", true, [], [[]], [0, 0], {}, { length: 1e9 }];
  const mutate = (value) => {
    if (typeof value !== "object" || value === null || random() < 0.15) return pick(odd);
    const key = pick([...Object.keys(value), "digits"]);
    return Object.assign(structuredClone(value), { [key]: mutate(value[key]) });
  };
  const edited = completeScene({ source: { size: 6 } });
  const seeds = [table, { ...edited, data: setRow(edited.data, 2, [0.5, 0.25]) }].map(packScene);
  let opened = 0;
  for (let i = 0; i < 1000; i++) {
    const outcome = await sceneFromFragment(fragmentOf(JSON.stringify(mutate(pick(seeds))) ?? "")).catch((e) => e);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(EngineError);
    else expect(completeScene(JSON.parse(JSON.stringify(outcome)))).toEqual(outcome);
    opened += Number(!(outcome instanceof Error));
  }
  expect(opened).toBeGreaterThan(25);
});
