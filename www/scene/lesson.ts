/** The lesson file: its types, and the checks that name what is wrong with one. `docs/lesson-format.md` is the reference. */
import { EngineError } from "../engine/error.ts";
import type { Json } from "../engine/types.ts";
import { type Ask, readAsk } from "./ask.ts";
import { isDeep, isRecord } from "./complete.ts";
import { fields, list, MAX_ITEMS, MAX_TEXT, place, type Text, text } from "./lesson-fields.ts";
import { changed, sceneAfter, sceneAt, type Tables, tablesOf } from "./lesson-scenes.ts";
import { escapeMarks } from "./marks.ts";
import type { Scene, SceneInput } from "./scene.ts";

export { inLanguage, type Text } from "./lesson-fields.ts";

export const LESSON_VERSION = 2;
export const MAX_LESSON_BYTES = 5_000_000;
export const MAX_DEPTH = 16;

export interface Condition {
  fact: string;
  is?: number | string | boolean | null;
  atLeast?: number;
  atMost?: number;
  label?: Text;
}

/** Its texts have marks. With no goal and nothing to ask for, it is a slide. */
export interface Step {
  scene: Scene;
  question: Text;
  try?: Text;
  goal: readonly Condition[];
  /** Conditions that are true on arrival and must stay so. They are shown only when broken. */
  keep: readonly Condition[];
  ask?: Ask;
  solution?: Scene;
  answer?: Text;
}

export interface Lesson {
  title: Text;
  steps: readonly Step[];
  /** The index of the step that it opens at. */
  start: number;
  /** Whether it is the students' copy, which is handed in. */
  isHomework: boolean;
  /** What it was read from, less its `start`: what is saved with the visitor's progress, and what a link carries. */
  file: { scene?: unknown; steps: readonly { scene?: unknown }[] };
}

const FACT =
  /^((train|test)\.(accuracy|rmse|r2|rows|(precision|recall)\.\d+|confusion\.\d+\.\d+)|steps|notes|drawing\.((train|test)\.accuracy|marginWidth|strokes|isLine)|(model|summary|scene)(\.\w+)+)$/;

/** The value at a dotted path, such as `test.recall.1`. */
export function factAt(facts: object, path: string): Json | undefined {
  const child = (parent: unknown, key: string) =>
    typeof parent === "object" && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
  return path.split(".").reduce(child, facts) as Json | undefined;
}

export const isFact = (path: string, scene: Scene): boolean =>
  FACT.test(path) && (!path.startsWith("scene.") || factAt({ scene }, path.split(".", 2).join(".")) !== undefined);

function condition(given: unknown, where: string, scene: Scene): Condition {
  const { fact, is, atLeast, atMost, label } = fields(given, where, ["fact"], ["is", "atLeast", "atMost", "label"]);
  if (typeof fact !== "string" || !isFact(fact, scene))
    throw new EngineError("lesson.fact", { where, fact: fact as Json });
  const bounds = [atLeast, atMost].filter((bound) => bound !== undefined);
  const isRange = bounds.length > 0 && bounds.every(Number.isFinite) && !(Number(atLeast) > Number(atMost));
  const isValue = bounds.length === 0 && (is === null || typeof is !== "object");
  if (!(is === undefined ? isRange : isValue)) throw new EngineError("lesson.comparison", { where });
  if (isShare(fact) && [is, ...bounds].some((share) => Number(share) > 1))
    throw new EngineError("lesson.share", { where });
  if (label !== undefined) text(label, `${where}.label`);
  return given as Condition;
}

export const isShare = (fact: string): boolean => /^(drawing\.)?(train|test)\.(accuracy|precision|recall)/.test(fact);

/** The first version of the format has no marks, so its stars and dollars stay as they are. */
function unmarkedText(given: unknown, where: string): Text {
  const found = text(given, where);
  if (typeof found === "string") return escapeMarks(found);
  return Object.fromEntries(Object.entries(found).map(([language, version]) => [language, escapeMarks(version)]));
}

interface Setting {
  shared: SceneInput;
  tables: Tables;
  hasMarks: boolean;
  isHomework: boolean;
}

function step(given: unknown, where: string, { shared, tables, hasMarks, isHomework }: Setting): Step {
  const secrets = isHomework ? [] : ["solution", "answer"];
  const found = fields(given, where, ["question"], ["try", "goal", "scene", "keep", "ask", ...secrets]);
  const start = changed(shared, found.scene, `${where}.scene`);
  const scene = sceneAt(`${where}.scene`, start, tables);
  const optional = <T>(name: string, read: (value: unknown, where: string) => T) =>
    found[name] === undefined ? undefined : read(found[name], `${where}.${name}`);
  const prose = (value: unknown, at: string) => (hasMarks ? text(value, at, MAX_TEXT) : unmarkedText(value, at));
  const conditions = (value: unknown, at: string) => list(value, at, (item, within) => condition(item, within, scene));
  const ask = optional("ask", readAsk);
  if (isHomework && ask) fields(ask, `${where}.ask`, ["kind"], ["options"]);
  return {
    scene,
    question: prose(found.question, `${where}.question`),
    try: optional("try", prose),
    goal: optional("goal", conditions) ?? [],
    keep: optional("keep", conditions) ?? [],
    ask,
    solution: optional("solution", (changes, at) => sceneAfter(scene, start, changes, at, tables)),
    answer: optional("answer", prose),
  };
}

/** Throws an `EngineError` that names the place and the cause. The engine checks the models' parameters. */
export function readLesson(given: unknown, tables: Tables = new Map()): Lesson {
  if (isDeep(given, MAX_DEPTH)) throw new EngineError("lesson.deep");
  if (isRecord(given) && typeof given.version === "number" && given.version > LESSON_VERSION)
    throw new EngineError("lesson.newer", { version: given.version as Json, known: LESSON_VERSION });
  if (isRecord(given) && !given.steps && (given.data || given.model)) throw new EngineError("lesson.isScene");
  if (isRecord(given) && given.student) throw new EngineError("lesson.isHandIn");
  const known = ["version", "summary", "scene", "start", "homework"];
  const { start = 1, ...found } = fields(given, "lesson", ["title", "steps"], known);
  const shared = changed({ panel: "lessons" }, found.scene, "scene");
  const setting = { shared, tables, hasMarks: found.version === LESSON_VERSION, isHomework: Boolean(found.homework) };
  if (found.summary !== undefined) text(found.summary, "summary");
  const title = text(found.title, "title");
  const steps = list(found.steps, "steps", (item, at) => step(item, at, setting));
  const file = found as Lesson["file"];
  return { title, steps, start: place(start, "start", steps.length) - 1, isHomework: setting.isHomework, file };
}

/** Reads a lesson, having loaded the built-in tables that it names. */
export async function loadLesson(given: unknown): Promise<Lesson> {
  const { scene, steps } = isRecord(given) ? given : ({} as Record<string, unknown>);
  const records = Array.isArray(steps) ? steps.slice(0, MAX_ITEMS).filter(isRecord) : [];
  return readLesson(given, await tablesOf([scene, ...records.flatMap((step) => [step.scene, step.solution])]));
}
