// A drawn boundary as a classifier, and as a part of the scene.
import { expect, test } from "vitest";
import { strokeOf } from "../../www/features/drawing/stroke.ts";
import { isMet } from "../../www/features/lessons/goal.ts";
import { changedFields, readChanges } from "../../www/scene/changes.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { canDraw, DRAWING_LIMITS } from "../../www/scene/drawing.ts";
import { redrawn, withShape } from "../../www/scene/draws.ts";
import { cleared, setRow } from "../../www/scene/edits.ts";
import { sceneFromJson } from "../../www/scene/file.ts";
import { attemptOf, readHandIn, writeHandIn } from "../../www/scene/homework.ts";
import { readLesson } from "../../www/scene/lesson.ts";
import { sceneFromFragment, sceneToFragment } from "../../www/scene/link.ts";
import { plain } from "../../www/scene/scene.ts";
import { settled } from "../../www/scene/settle.ts";
import { isLoop, paintSides, sidesOf } from "../../www/scene/sides.ts";
import { Scale } from "../../www/views/scale.ts";

/** "0,0 1,2" is two points. */
const points = (text) => text.split(" ").map((pair) => pair.split(",").map((cell) => (cell ? Number(cell) : null)));
/** A small letter is a test row. */
function sides(rows, labels, ...strokes) {
  const data = { x: points(rows), y: [...labels.toUpperCase()], test: [...labels].map((label) => label >= "a") };
  return sidesOf(completeScene({ data, drawing: strokes.map(points) }));
}
const answers = ({ predicted }) => Array.from(predicted, (index) => "ABC"[index]).join("");
const LINE = [points("0,-1 0.5,1")];

test.each(["0,0 1,0", "1,0 0,0"])("the line %s goes on past its ends, and only training rows vote", (line) => {
  const found = sides("-9,1 9,3 0,-2 50,-2 1,1 2,1 3,1 0,-1", "AABBbbbb", line);
  expect(answers(found)).toBe("AABBAAAB");
  expect(found.facts).toEqual({
    train: { accuracy: 1 },
    test: { accuracy: 0.25 },
    strokes: 1,
    isLine: true,
    marginWidth: 2,
  });
});

test("a line has a margin only if it parts two classes without a mistake", () => {
  expect(sides("0,5 5,-5", "AB", "0,0 4,3").facts.marginWidth).toBeCloseTo(8);
  expect(sides("0,5 1,5 2,5 5,-5", "AABB", "0,0 4,3").facts.marginWidth).toBeUndefined();
  expect(sides("0,5 5,-5", "AA", "0,0 4,3").facts.marginWidth).toBeUndefined();
});

test("strokes that cross make four parts, and a loop makes one", () => {
  expect(answers(sides("1,1 -1,-1 1,-1 -1,1 5,5", "AABBC", "0,0 0,1", "0,0 1,0", "4,4 6,4 5,7 4,4"))).toBe("AABBC");
});

test("a tie, an empty part and a missing cell go to the commonest class", () => {
  expect(answers(sides("-1,0 -2,0 1,0 9,0 ,0", "ABBaa", "0,0 0,1", "5,0 5,1"))).toBe("BBBBB");
});

test("the painted sides are the ones that are scored, for a spiral and for lines in every direction", () => {
  const side = 24;
  const x = Array.from({ length: side * side }, (_, i) => [(i % side) + 0.5, side - Math.floor(i / side) - 0.5]);
  const y = x.map(([across, up]) => "ABC"[Math.floor((across + 2 * up) / 7) % 3]);
  const spiral = Array.from({ length: 40 }, (_, i) => [Math.cos, Math.sin].map((wave) => 12 + (i / 4) * wave(i / 3)));
  for (const end of points("13,9 13,10 12,10 11,10 11,9 11,8 12,8 13,8")) {
    const found = sidesOf(completeScene({ data: { x, y }, drawing: [spiral, [[12, 9], end]] }));
    expect(new Set(found.predicted).size).toBeGreaterThan(1);
    expect([...paintSides(found, { xRange: [0, side], yRange: [0, side] }, side)]).toEqual([...found.predicted]);
  }
});

test("a trail is closed if it is a loop, carried off the plot if not, and nothing if it is a tap", () => {
  const scale = new Scale({ xRange: [0, 400], yRange: [0, 400] }, 400);
  expect(strokeOf(points("100,100 103,104"), scale)).toBeUndefined();
  expect(isLoop(strokeOf(points("100,100 200,100 200,200 100,200 100,120"), scale))).toBe(true);
  const open = strokeOf(points("100,100 150,100 150,300"), scale);
  expect([open[0], open.at(-1)]).toEqual(points("-28,300 150,-28"));
  const scribble = strokeOf(
    Array.from({ length: 3000 }, (_, i) => [i / 8, 200 + 190 * Math.sin(i / 9)]),
    scale,
  );
  expect(completeScene({ drawing: [scribble] }).drawing[0]).toHaveLength(DRAWING_LIMITS.points);
});

test("a drawing survives a link and a file", async () => {
  const scene = completeScene({ drawing: LINE });
  expect((await sceneFromFragment(await sceneToFragment(scene))).drawing).toEqual(LINE);
  expect(sceneFromJson(JSON.stringify(plain(scene))).drawing).toEqual(LINE);
});

test("it stays through edits and new draws, and lapses with other data or axes", () => {
  const scene = completeScene({ source: { shape: "moons", size: 20 }, drawing: LINE });
  const after = (changes) => settled(scene, { ...scene, ...changes }).drawing;
  const set = (text) => changedFields(scene, readChanges(text));
  const kept = [
    { data: setRow(scene.data, 0, [1, 1]) },
    redrawn(scene, { ...scene.source, seed: 9 }),
    set("source.size: 30"),
  ];
  const lost = [
    withShape(scene, "xor"),
    cleared(scene),
    { view: { ...scene.view, axes: [1, 0] } },
    set("source.shape: xor"),
  ];
  expect(kept.map(after)).toEqual(kept.map(() => LINE));
  expect(lost.map(after)).toEqual(lost.map(() => null));
});

test.each([
  { source: { shape: "hills" }, model: { algorithm: "knn", task: "regress" } },
  { source: { shape: "dose" } },
  {
    data: {
      x: [
        ["a", 1],
        ["b", 2],
      ],
      y: ["A", "B"],
    },
  },
])("values, a curve and categories have no sides (%#)", (input) => {
  const scene = completeScene({ ...input, drawing: LINE });
  expect([canDraw(scene), sidesOf(scene)]).toEqual([false, undefined]);
});

test.each(
  [
    "line",
    [],
    [points("0,0")],
    [points("0,0 0,0")],
    [points("0,0 1,")],
    [points("0,0 1,2,3")],
    Array(13).fill(LINE[0]),
    [Array.from({ length: 201 }, (_, i) => [i, 0])],
  ].map((drawing) => [drawing]),
)("a bad drawing is refused (%#)", (drawing) => {
  expect(() => completeScene({ drawing })).toThrow(expect.objectContaining({ code: "scene.drawing" }));
});

test("a drawing is handed in, and judged again from the file", async () => {
  const goal = [{ fact: "drawing.test.accuracy", atLeast: 0.9 }];
  const scene = { source: { shape: "blobs", classes: 2 }, layers: { regions: false } };
  const lesson = readLesson({ version: 2, title: "Draw", steps: [{ question: "Part them.", scene, goal }] });
  const [step] = lesson.steps;
  const mark = async (drawing) => {
    const file = await writeHandIn(lesson, "Draw", {
      student: "S",
      responses: {},
      scenes: { 0: { ...step.scene, drawing } },
    });
    const { scenes } = await attemptOf(readHandIn(JSON.parse(JSON.stringify(file))), lesson);
    return isMet(step, { scene: scenes[0] });
  };
  expect([await mark(LINE), await mark([points("0,0 2,1")]), await mark(null)]).toEqual([true, false, false]);
});
