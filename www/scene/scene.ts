/** The whole state as one versioned, immutable value. Undo, links, files, embeds and lessons are all this. */
import type { Source } from "../data/generate.ts";
import type { SceneData } from "../data/rows.ts";
import type { Data, Range, Row, Spec, Task } from "../engine/types.ts";
import { type Annotation, byPlace } from "./annotation.ts";

export const SCENE_VERSION = 1;
export const MAX_COMPARED = 20;

/** A place on the plot. Category i of a categorical axis is at i. */
export type Position = readonly [x: number, y: number];

/** A loop if it ends where it began. Otherwise it goes on past both of its ends. */
export type Stroke = readonly Position[];
export type Drawing = readonly Stroke[];

/** The two columns of a plane, or the one column of a curve, whose vertical axis is the target. */
export type Axes = readonly [number, number] | readonly [number];

export interface SceneView {
  xRange: Range;
  yRange: Range;
  axes: Axes;
  /** The row that the plot is a slice through; null for each column's median or mode. */
  at: Row | null;
}

/** What is drawn on the plot. */
export interface Layers {
  regions: boolean;
  /** Whether regions fade where the model is unsure. */
  shading: boolean;
  /** The model's own marks, such as support vectors or a tree's boxes. */
  overlay: boolean;
  /** The generator's best possible boundary. */
  truth: boolean;
  /** Boundaries fitted on fresh draws from the generator. */
  draws: boolean;
}

export interface Scene {
  version: typeof SCENE_VERSION;
  data: SceneData;
  /** The generator that the points were first drawn from, if any. */
  source: Source | null;
  /** The share of rows that a new split holds out. */
  testShare: number;
  model: Spec;
  /** Whether the model sees every column, or only those on the axes. */
  trainOn: "all" | "axes";
  view: SceneView;
  layers: Layers;
  /** The step of the timeline; null for the fitted model. */
  step: number | null;
  /** The pinned probe. */
  probe: Position | null;
  /** For two classes: how far a point must lean to the second. */
  threshold: number;
  /** The models shown side by side. */
  compare: readonly Spec[];
  /** The open panel. */
  panel: string;
  annotation: Annotation;
  /** The visitor's own boundary. */
  drawing: Drawing | null;
  /** The worked example that the data came from. */
  example: string | null;
}

/** A scene as people write it: what is left out takes its default. */
export type SceneInput = Partial<Omit<Scene, "data" | "source" | "view" | "layers" | "annotation">> & {
  data?: Data & Partial<Pick<SceneData, "target" | "ids" | "sheet" | "colours">>;
  source?: Partial<Source> | null;
  view?: Partial<SceneView>;
  layers?: Partial<Layers>;
  annotation?: Partial<Annotation>;
};

/** A scene as the host page sees it, without the rows' identities and the sheet. */
export type PlainScene = Omit<Scene, "data"> & { data: Omit<SceneData, "ids" | "sheet"> };

export function plain(scene: Scene): PlainScene {
  const { ids: _, sheet: __, ...data } = scene.data;
  return { ...scene, data, annotation: byPlace(scene.annotation, scene.data) };
}

export const taskOf = (scene: Pick<Scene, "model">): Task => scene.model.task ?? "classify";

export const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A replacer for `JSON.stringify`, under which the order of fields makes no difference. */
export const inKeyOrder = (_: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
