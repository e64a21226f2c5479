// The classroom's formats: marks in text, asks, the students' copy, hand-ins and lesson links.
import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { isMessage } from "../../www/engine/error.ts";
import { draftOf, lessonOf, revived } from "../../www/features/author/draft.ts";
import { BUILT_IN } from "../../www/features/lessons/built-in/index.ts";
import { lessonFromFragment, lessonToFragment, openingIn } from "../../www/features/lessons/link.ts";
import { isRight } from "../../www/scene/ask.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { keepRows } from "../../www/scene/edits.ts";
import { attemptOf, fingerprintOf, readHandIn, studentsCopy, writeHandIn } from "../../www/scene/homework.ts";
import { loadLesson, readLesson } from "../../www/scene/lesson.ts";
import { escapeMarks, readMarks } from "../../www/scene/marks.ts";
import { plain } from "../../www/scene/scene.ts";
import { LESSON } from "../browser/classroom.js";

const viaJson = (value) => JSON.parse(JSON.stringify(value));
const lesson = readLesson(LESSON);
const { scene } = lesson.steps[1];
const fewer = { ...scene, data: keepRows(scene.data, (row) => row % 7 > 0) };
const handIn = async (scenes) =>
  viaJson(await writeHandIn(lesson, "T", { student: "S", responses: { 2: 1, 3: "0.4", 4: "So." }, scenes }));

test.each([
  ["a *b* **c** ***d***", "a [1 b] [2 c] [3 d]"],
  ["*see $w^*$*", "[1 see ][1 math w^*]"],
  ["$$a$$ and $b$", "[0 displayed a] and [0 math b]"],
  ["这是**重点**。", "这是[2 重点]。"],
  ["\\*a\\* \\$b\\$ \\n", "*a* $b$ \\n"],
  ...["$5 and $10", "2*3*4", "a * b * c", "*open", "$ a $", "<b>a</b>"].map((text) => [text, text]),
])("the marks of %s", (text, expected) => {
  const shown = readMarks(text).map(({ text, kind, stress }) =>
    kind === "text" && !stress ? text : `[${stress} ${kind === "text" ? "" : `${kind} `}${text}]`,
  );
  expect(shown.join("")).toBe(expected);
});

test("escaped text has no marks, and loses nothing", () => {
  const random = randomLcg(1);
  for (let i = 0; i < 2000; i++) {
    const text = Array.from({ length: 12 }, () => "**$$\\a \n1"[Math.floor(random() * 9)]).join("");
    const spans = readMarks(escapeMarks(text));
    expect(spans.filter(({ kind, stress }) => kind !== "text" || stress)).toEqual([]);
    expect(spans.map((span) => span.text).join("")).toBe(text);
  }
});

test("a number is right up to the very edge of its tolerance", () => {
  const ask = { kind: "number", correct: 0.4, within: 0.1 };
  const typed = ["0.3", "0,5", "０．４", "0.4%", "0.29", "0.51", "", "a", "0,400", undefined];
  expect(typed.map((text) => Number(isRight(ask, text))).join("")).toBe("1111000010");
  expect([isRight({ kind: "number", correct: 0 }, ""), isRight({ kind: "number" }, "1")]).toEqual([false, undefined]);
});

describe.each([...Object.entries(BUILT_IN), ["one that asks", LESSON]])("%s", (_, file) => {
  const whole = readLesson(file);
  const scenesOf = ({ steps }) => steps.flatMap(({ scene, solution = scene }) => [scene, solution].map(plain));

  test("gives students the same scenes and goals, with no solution or answer", () => {
    const copy = studentsCopy(whole);
    expect(JSON.stringify(copy)).not.toMatch(/"(solution|answer|correct|within|summary)":/);
    const theirs = readLesson(copy);
    expect(theirs.steps.map(({ scene, goal, question }) => [scene, goal, question])).toEqual(
      whole.steps.map(({ scene, goal, question }) => [scene, goal, question]),
    );
    expect(fingerprintOf(theirs)).toBe(fingerprintOf(whole));
  });

  test("keeps its scenes as a draft, and its fingerprint when the draft is stored", async () => {
    const draft = draftOf(whole);
    const written = await lessonOf(draft);
    const withoutPanels = (scenes) => scenes.map(({ panel: _, ...rest }) => rest);
    expect(withoutPanels(scenesOf(written))).toEqual(withoutPanels(scenesOf(whole)));
    expect(fingerprintOf(await lessonOf(revived(structuredClone(draft))))).toBe(fingerprintOf(written));
  });

  test("opens from its link at its step", async () => {
    const link = `https://example.org/#${await lessonToFragment(file, { index: 2 })}).`;
    const opened = await lessonFromFragment(link);
    expect([opened.file, openingIn(link, opened).index]).toEqual([file, 2]);
  });
});

test("the fingerprint follows what students see, and nothing else", () => {
  const withStep = (changes) => fingerprintOf(readLesson({ ...LESSON, steps: [{ ...LESSON.steps[3], ...changes }] }));
  expect(withStep({ answer: "Other.", ask: { kind: "number", correct: 7 } })).toBe(withStep({}));
  expect(new Set([{}, { question: "Other?" }, { scene: { threshold: 0.4 } }].map(withStep)).size).toBe(3);
  // Files that were handed in must go on matching their lesson.
  expect(fingerprintOf(lesson)).toBe("1eec9ec00816db97");
});

test("a hand-in gives back each scene, and holds points only if they changed", async () => {
  const other = completeScene({ source: { shape: "hills" }, model: { algorithm: "knn", task: "regress" } });
  const scenes = { 0: scene, 1: { ...scene, model: { algorithm: "cart" }, threshold: 0.2 }, 2: fewer, 3: other };
  const file = await handIn(scenes);
  expect(file.steps.map((step) => step.scene?.data !== undefined)).toEqual([false, false, true, false, false]);
  const attempt = await attemptOf(readHandIn(file), lesson);
  expect(Object.values(attempt.scenes).map(plain)).toEqual(Object.values(scenes).map(plain));
  expect(attempt.responses).toEqual({ 2: 1, 3: "0.4", 4: "So." });
});

const codeOf = (read) =>
  Promise.resolve()
    .then(read)
    .then(
      () => "read",
      (error) => (isMessage(error) ? error.code : error.stack),
    );

test.each([
  [{ version: 2 }, "handIn.newer"],
  [{ format: "other" }, "handIn.other"],
  [{ homework: "other" }, "handIn.mismatched"],
  [{ student: " " }, "handIn.damaged"],
  [{ student: "a".repeat(101) }, "handIn.damaged"],
  [{ steps: [{}] }, "handIn.damaged"],
  [{ steps: [{}, {}, { response: 3 }, {}, {}] }, "handIn.damaged"],
  [{ steps: [{}, {}, {}, {}, { response: "a".repeat(4001) }] }, "handIn.damaged"],
  [{ steps: [{ scene: { threshold: 2 } }, {}, {}, {}, {}] }, "handIn.damaged"],
])("a faulty hand-in is refused (%#)", async (changes, code) => {
  const file = { ...(await handIn({})), ...changes };
  expect(await codeOf(() => attemptOf(readHandIn(file), lesson))).toBe(code);
});

test.each([
  [{ start: 2 }, {}, "lesson.counted"],
  [{}, { question: "a".repeat(4001) }, "lesson.long"],
  [{}, { ask: { kind: "essay" } }, "lesson.ask"],
  [{}, { ask: { kind: "choice", options: ["a", "b"], correct: 0 } }, "lesson.counted"],
  [{}, { ask: { kind: "number", within: -1 } }, "lesson.number"],
  [{}, { scene: { data: { columns: 1 } } }, "lesson.within"],
  [{ homework: true }, { answer: "So." }, "lesson.unknown"],
  [{ homework: true }, { ask: { kind: "number", correct: 1 } }, "lesson.unknown"],
])("a faulty lesson is refused (%#)", async (top, step, code) => {
  expect(await codeOf(() => loadLesson({ version: 2, title: "T", steps: [{ question: "Q", ...step }], ...top }))).toBe(
    code,
  );
});

describe("whatever is done to a file, it is read or refused with a code", () => {
  const ODD = [
    null,
    true,
    -1,
    0,
    1.5,
    1e308,
    "",
    "x",
    "__proto__",
    [],
    [[]],
    {},
    { length: 1e9 },
    { toString: 1 },
    undefined,
  ];

  /** A copy with one value, anywhere in it, replaced. */
  function damaged(file, random) {
    const pick = (items) => items[Math.floor(random() * items.length)];
    const placesIn = (parent) =>
      Object.entries(parent).flatMap(([key, value]) => [
        [parent, key],
        ...(value && typeof value === "object" && !(value.length > 20) ? placesIn(value) : []),
      ]);
    const copy = viaJson(file);
    const [parent, key] = pick(placesIn(copy));
    parent[key] = pick(ODD);
    return viaJson(copy);
  }

  async function expectCodes(count, read) {
    const random = randomLcg(2);
    const codes = new Set();
    for (let i = 0; i < count; i++) codes.add(await codeOf(() => read(random)));
    expect([...codes].filter((code) => !/^(read|(lesson|handIn|link)\.\w+)$/.test(code))).toEqual([]);
    expect(codes.size).toBeGreaterThan(3);
  }

  test("a lesson", async () => {
    const draft = draftOf(lesson);
    const { file } = await lessonOf({
      ...draft,
      steps: [{ ...draft.steps[1], scene: fewer }, ...draft.steps.slice(2, 4)],
    });
    await expectCodes(1500, async (random) => fingerprintOf(await loadLesson(damaged(file, random))));
  });

  test("a hand-in", async () => {
    const file = await handIn({ 1: fewer, 2: { ...scene, model: { algorithm: "cart" } } });
    await expectCodes(1500, (random) => attemptOf(readHandIn(damaged(file, random)), lesson));
  });

  test("a link", async () => {
    const whole = await lessonToFragment(LESSON, { index: 1 });
    await expectCodes(400, async (random) => {
      const at = "lesson=".length + Math.floor(random() ** 3 * whole.length);
      const link = whole.slice(0, at) + (random() < 0.3 ? "" : "9A&.%"[Math.floor(random() * 5)] + whole.slice(at + 1));
      openingIn(link, await lessonFromFragment(link));
    });
  });
});
