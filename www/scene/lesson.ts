/** The lesson file: its types, and the checks that name what is wrong with one. `docs/lessons.md` is the reference. */
import { EngineError, isMessage } from "../engine/error.ts";
import type { Json, Spec } from "../engine/types.ts";
import type { Language } from "../engine/wording.ts";
import { completeScene, isDeep, isRecord } from "./complete.ts";
import type { Scene, SceneInput } from "./scene.ts";

export const LESSON_VERSION = 1;
export const MAX_LESSON_BYTES = 5_000_000;
const MAX_ITEMS = 20;
const MAX_DEPTH = 16;

export type Text = string | Partial<Record<Language, string>>;

export interface Condition {
  fact: string;
  is?: number | string | boolean | null;
  atLeast?: number;
  atMost?: number;
  label?: Text;
}

export interface Step {
  scene: Scene;
  question: Text;
  try: Text;
  goal: readonly Condition[];
  /** Conditions that are true on arrival and must stay so. They are shown only when broken. */
  keep: readonly Condition[];
  solution: Scene | undefined;
  answer: Text;
}

export interface Lesson {
  title: Text;
  steps: readonly Step[];
  /** What it was read from, to be saved with the visitor's progress. */
  file: unknown;
}

const FACT =
  /^((train|test)\.(accuracy|rmse|r2|rows|(precision|recall)\.\d+|confusion\.\d+\.\d+)|steps|notes|(model|summary|scene)(\.\w+)+)$/;

/** The text in this language, or else in the one it has. */
export const inLanguage = (text: Text, language: Language): string =>
  typeof text === "string" ? text : (text[language] ?? text.en ?? text.zh ?? "");

/** The value at a dotted path, such as `test.recall.1`. */
export function factAt(facts: object, path: string): Json | undefined {
  const child = (parent: unknown, key: string) =>
    typeof parent === "object" && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
  return path.split(".").reduce(child, facts) as Json | undefined;
}

export const isFact = (path: string, scene: Scene): boolean =>
  FACT.test(path) && (!path.startsWith("scene.") || factAt({ scene }, path.split(".", 2).join(".")) !== undefined);

/** Throws a refusal again, with the place in the file that it is about. */
export function refuseAt(where: string, error: unknown): never {
  if (!isMessage(error)) throw error;
  throw new EngineError("lesson.within", { where, cause: { code: error.code, params: error.params } });
}

function fields(given: unknown, where: string, needed: string[], optional: string[]): Record<string, unknown> {
  if (!isRecord(given)) throw new EngineError("lesson.object", { where });
  const known = [...needed, ...optional];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new EngineError("lesson.unknown", { where, name: unknown, known });
  const missing = needed.find((name) => given[name] === undefined);
  if (missing) throw new EngineError("lesson.missing", { where, name: missing });
  return given;
}

function list<T>(given: unknown, where: string, read: (item: unknown, where: string) => T): T[] {
  if (!Array.isArray(given) || given.length === 0 || given.length > MAX_ITEMS)
    throw new EngineError("lesson.list", { where, most: MAX_ITEMS });
  return given.map((item, i) => read(item, `${where}[${i}]`));
}

function text(given: unknown, where: string): Text {
  const versions = isRecord(given) ? Object.values(fields(given, where, [], ["en", "zh"])) : [given];
  if (versions.length === 0 || !versions.every((version) => typeof version === "string" && version.trim()))
    throw new EngineError("lesson.text", { where });
  return given as Text;
}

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

export const isShare = (fact: string): boolean => /^(train|test)\.(accuracy|precision|recall)/.test(fact);

/** Whether the changes bring points that the base's view was not made for. */
function isOtherShape(base: SceneInput, { data, source }: Record<string, unknown>): boolean {
  if (!base.data && !base.source) return false;
  return Boolean(data) || (isRecord(source) && (!base.source || source.shape !== base.source.shape));
}

/** Fields replace those of `base`, but a model that names no algorithm only changes some settings. */
function changed(base: SceneInput, changes: unknown, where: string): SceneInput {
  if (changes === undefined) return base;
  if (!isRecord(changes)) throw new EngineError("lesson.object", { where });
  const { model, data, source } = changes;
  return {
    ...base,
    ...(data || source ? { data: undefined, source: undefined } : {}),
    ...(isOtherShape(base, changes) ? { view: undefined, probe: undefined } : {}),
    ...changes,
    ...(isRecord(model) && !model.algorithm ? { model: { ...base.model, ...model } as Spec } : {}),
  };
}

function complete(input: SceneInput, where: string): Scene {
  try {
    return completeScene(input);
  } catch (error) {
    refuseAt(where, error);
  }
}

function step(given: unknown, where: string, shared: SceneInput): Step {
  const found = fields(given, where, ["question", "try", "goal", "answer"], ["scene", "keep", "solution"]);
  const start = changed(shared, found.scene, `${where}.scene`);
  const scene = complete(start, `${where}.scene`);
  const conditions = (name: string) => list(found[name], `${where}.${name}`, (item, at) => condition(item, at, scene));
  const solution = () => {
    const end = changed(start, found.solution, `${where}.solution`);
    const solved = complete(end, `${where}.solution`);
    const hasSamePoints = (["data", "source", "testShare"] as const).every((name) => end[name] === start[name]);
    return {
      ...solved,
      data: hasSamePoints ? scene.data : solved.data,
      view: end.view || isOtherShape(start, found.solution as Record<string, unknown>) ? solved.view : scene.view,
    };
  };
  return {
    scene,
    question: text(found.question, `${where}.question`),
    try: text(found.try, `${where}.try`),
    goal: conditions("goal"),
    keep: found.keep === undefined ? [] : conditions("keep"),
    solution: found.solution === undefined ? undefined : solution(),
    answer: text(found.answer, `${where}.answer`),
  };
}

/** Throws an `EngineError` that names the place and the cause. The engine checks the models' parameters. */
export function readLesson(given: unknown): Lesson {
  if (isDeep(given, MAX_DEPTH)) throw new EngineError("lesson.deep");
  if (isRecord(given) && Number(given.version) > LESSON_VERSION)
    throw new EngineError("lesson.newer", { version: given.version as Json, known: LESSON_VERSION });
  if (isRecord(given) && !given.steps && (given.data || given.model)) throw new EngineError("lesson.isScene");
  const found = fields(given, "lesson", ["title", "steps"], ["version", "summary", "scene"]);
  const shared = changed({ panel: "lessons" }, found.scene, "scene");
  if (found.summary !== undefined) text(found.summary, "summary");
  return {
    title: text(found.title, "title"),
    steps: list(found.steps, "steps", (item, at) => step(item, at, shared)),
    file: given,
  };
}
