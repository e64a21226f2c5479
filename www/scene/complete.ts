/** Checks a scene from outside and fills in its defaults. The engine checks the model's parameters. */
import { completeSource, generate, SHAPES, SOURCE_LIMITS, type Source, shapeAxes } from "../data/generate.ts";
import { areIds, firstIds, LONGEST_CLASS_NAME, rowWithId, type SceneData } from "../data/rows.ts";
import { encode, LIMITS } from "../engine/encode.ts";
import { EngineError } from "../engine/error.ts";
import type { Json, Task } from "../engine/types.ts";
import { ANNOTATION_LIMITS, type Annotation, NO_ANNOTATION } from "./annotation.ts";
import { isColour } from "./classes.ts";
import { DRAWING_LIMITS } from "./drawing.ts";
import { isSameJson, MAX_COMPARED, SCENE_VERSION, type Scene, type SceneInput, taskOf } from "./scene.ts";
import { fitRanges, isUsableRange } from "./view.ts";

export const DEFAULTS = {
  version: SCENE_VERSION,
  testShare: 0.25,
  model: { algorithm: "svm", kernel: "rbf", c: 1, gamma: 1 },
  trainOn: "all",
  layers: { regions: true, shading: true, overlay: false, truth: false, draws: false },
  step: null,
  probe: null,
  threshold: 0.5,
  compare: [],
  panel: "data",
  annotation: NO_ANNOTATION,
  drawing: null,
  example: null,
} as const satisfies Partial<Scene>;

type Check = (value: unknown) => boolean;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const between =
  (low: number, high: number): Check =>
  (value) =>
    typeof value === "number" && value >= low && value <= high;
const whole =
  (low: number, high: number): Check =>
  (value) =>
    Number.isInteger(value) && between(low, high)(value);
const orNull =
  (check: Check): Check =>
  (value) =>
    value === null || check(value);
const pairOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.length === 2 && value.every(check);
const isFlag: Check = (value) => typeof value === "boolean";
const isText: Check = (value) => typeof value === "string";
const isNumber = between(-LIMITS.magnitude, LIMITS.magnitude);
const isCell = orNull((value) => isNumber(value) || isText(value));
/** Whatever copies, saves or quotes a value recurses through it. A spec with a base and its layers has three levels. */
export const isDeep = (value: unknown, levels = 8): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeep(inner, levels - 1)));
const isSpec: Check = (value) =>
  isRecord(value) &&
  !isDeep(value) &&
  isText(value.algorithm) &&
  [undefined, "classify", "regress"].includes(value.task as Task);
const isRange: Check = (value) => pairOf(Number.isFinite)(value) && isUsableRange(value as [number, number]);
const isClassName: Check = (name) => isNumber(name) || (isText(name) && `${name}`.length <= LONGEST_CLASS_NAME);
const areClassNames: Check = (names) =>
  Array.isArray(names) &&
  names.length <= SOURCE_LIMITS.classes[1] &&
  names.every(isClassName) &&
  new Set(names).size === names.length;

const isStroke: Check = (points) =>
  Array.isArray(points) &&
  between(2, DRAWING_LIMITS.points)(points.length) &&
  points.every((point, i) => pairOf(Number.isFinite)(point) && !isSameJson(point, points[i - 1]));

function isDrawing(strokes: unknown): boolean {
  if (Array.isArray(strokes) && between(1, DRAWING_LIMITS.strokes)(strokes.length) && strokes.every(isStroke))
    return true;
  throw new EngineError("scene.drawing", DRAWING_LIMITS);
}

/** Refuses a field that is unknown or fails its check, by name. Returns the fields that are given. */
function checked<T extends object>(path: string, given: T | undefined, checks: Record<keyof T, Check>): T {
  const fields = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  for (const [name, value] of fields) {
    if (!Object.hasOwn(checks, name)) throw new EngineError("scene.unknown", { name: path + name });
    if (checks[name as keyof T](value)) continue;
    if (isDeep(value)) throw new EngineError("scene.deep", { name: path + name });
    throw new EngineError("scene.field", { name: path + name, value: value as Json });
  }
  return Object.fromEntries(fields) as T;
}

function checkSource(given: Partial<Source> | undefined, task: Task): Source {
  const known = Object.keys(SHAPES[task]);
  if (typeof given?.shape === "string" && !known.includes(given.shape))
    throw new EngineError("scene.choice", { name: "source.shape", value: given.shape, known });
  const checks = {
    shape: isText,
    size: whole(...SOURCE_LIMITS.size),
    noise: between(...SOURCE_LIMITS.noise),
    classes: whole(...SOURCE_LIMITS.classes),
    seed: whole(0, 2 ** 32 - 1),
    names: areClassNames,
    noiseColumns: whole(...SOURCE_LIMITS.noiseColumns),
  };
  return completeSource(checked("source.", given, checks), task);
}

function completeData(given: NonNullable<SceneInput["data"]>, task: Task): SceneData {
  const list = Array.isArray;
  const checks = {
    x: list,
    y: list,
    features: list,
    weights: list,
    test: list,
    classes: list,
    ids: list,
    sheet: isRecord,
    target: isText,
    colours: (colours: unknown) =>
      isRecord(colours) && Object.keys(colours).length <= LIMITS.classes && Object.values(colours).every(isColour),
  };
  const data = checked("data.", given, checks);
  const { columns, classes, test } = encode(data, task);
  const isBlank = data.x.length === 0;
  const unnamed = ["x", "y"].slice(0, isBlank ? 2 : columns.length);
  const features = data.features || columns.length > 2 ? columns.map(({ name }) => name) : unnamed;
  if (features.length === 0) throw new EngineError("scene.columns");
  const listed = task === "classify" && classes.length === 0 ? ["A", "B"] : classes;
  // A program that adds or removes rows need not know of their identities.
  const ids = data.ids && areIds(data.ids, data.x.length) ? data.ids : firstIds(data.x.length);
  return { target: "", ...data, features, classes: listed, test: Array.from(test, Boolean), ids };
}

function completeAnnotation(given: SceneInput["annotation"], data: SceneData): Annotation {
  const limited = (name: keyof typeof ANNOTATION_LIMITS, check: Check) => (value: unknown) => {
    const limit = ANNOTATION_LIMITS[name];
    if (check(value) && (value as string | unknown[]).length > limit)
      throw new EngineError(name === "points" ? "scene.manyPoints" : "scene.longText", { name, limit });
    return check(value);
  };
  const annotation = checked("annotation.", given, {
    title: limited("title", isText),
    caption: limited("caption", isText),
    points: limited("points", (points) => Array.isArray(points) && points.every(isRecord)),
    axes: isFlag,
    legend: isFlag,
    testPoints: isFlag,
  });
  const seen = new Set<unknown>();
  const row: Check = (id) =>
    Number.isInteger(id) && rowWithId(data, id as number) !== undefined && seen.size < seen.add(id).size;
  const points = (annotation.points ?? []).map((point, i) =>
    checked(`annotation.points[${i}].`, { ...point, row: point.row ?? null }, { row, label: limited("label", isText) }),
  );
  return { ...NO_ANNOTATION, ...annotation, points };
}

/** Throws an `EngineError` that names the cause. The result shares `input`'s rows. */
export function completeScene(input: SceneInput): Scene {
  if (!isRecord(input)) throw new EngineError("scene.object");
  if (typeof input.version === "number" && input.version > SCENE_VERSION) {
    throw new EngineError("scene.newer", { version: input.version, known: SCENE_VERSION });
  }
  const given = checked<SceneInput>("", input, {
    version: (version) => version === SCENE_VERSION,
    data: isRecord,
    source: orNull(isRecord),
    testShare: between(0, 0.9),
    model: isSpec,
    trainOn: (which) => which === "all" || which === "axes",
    view: isRecord,
    layers: isRecord,
    step: orNull(whole(0, Number.MAX_SAFE_INTEGER)),
    probe: orNull(pairOf(isNumber)),
    threshold: between(0.001, 0.999),
    compare: (specs) => Array.isArray(specs) && specs.length <= MAX_COMPARED && specs.every(isSpec),
    panel: isText,
    annotation: isRecord,
    drawing: orNull(isDrawing),
    example: orNull((name) => isText(name) && `${name}`.length <= 40),
  });
  const scene = { ...DEFAULTS, ...given };
  const task = taskOf(scene);
  const source = given.data && !given.source ? null : checkSource(given.source ?? undefined, task);
  const data = given.data ? completeData(given.data, task) : generate(source as Source, task, scene.testShare);

  if (source && data.features.length < shapeAxes(source, task).length)
    throw new EngineError("scene.field", { name: "source.shape", value: source.shape });

  const view = checked("view.", given.view, {
    xRange: isRange,
    yRange: isRange,
    axes: (axes) =>
      Array.isArray(axes) &&
      [1, 2].includes(axes.length) &&
      axes[0] !== axes[1] &&
      axes.every(whole(0, data.features.length - 1)),
    at: orNull((row) => Array.isArray(row) && row.length === data.features.length && row.every(isCell)),
  });
  const isCurve = data.features.length === 1 || (source && shapeAxes(source, task).length === 1);
  const axes = view.axes ?? (isCurve ? [0] : [0, 1]);
  const flags = { regions: isFlag, shading: isFlag, overlay: isFlag, truth: isFlag, draws: isFlag };
  const layers = { ...DEFAULTS.layers, ...checked("layers.", given.layers, flags) };
  const annotation = completeAnnotation(given.annotation, data);
  return { ...scene, data, source, layers, annotation, view: { ...fitRanges(data, axes), axes, at: null, ...view } };
}
