/** What an author adds to a figure, and leaves out of it. */
import { rowWithId, type SceneData } from "../data/rows.ts";

export interface MarkedPoint {
  /** The row's identity. Scenes that leave the page have no identities, and there it is the row's place. */
  row: number;
  /** Without one, the point is only highlighted. */
  label?: string;
}

export interface Annotation {
  title: string;
  caption: string;
  points: readonly MarkedPoint[];
  axes: boolean;
  legend: boolean;
  /** Whether the test rows are drawn. They are scored either way. */
  testPoints: boolean;
}

export const NO_ANNOTATION: Annotation = {
  title: "",
  caption: "",
  points: [],
  axes: true,
  legend: true,
  testPoints: true,
};

/** Texts are counted in UTF-16 units, as a field's `maxlength` counts them. */
export const ANNOTATION_LIMITS = { title: 200, caption: 1000, label: 80, points: 100 } as const;

/** With each row named by its place in `data`. */
export const byPlace = (annotation: Annotation, data: SceneData): Annotation => ({
  ...annotation,
  points: annotation.points.map((point) => ({ ...point, row: rowWithId(data, point.row) ?? -1 })),
});

/** Without the points whose rows are gone. Other data has other rows, even under the same identities. */
export function carriedOver(annotation: Annotation, before: SceneData, data: SceneData): Annotation {
  const isSameData = data.features === before.features || data.ids === before.ids;
  const points = annotation.points.filter(({ row }) => isSameData && rowWithId(data, row) !== undefined);
  return points.length === annotation.points.length ? annotation : { ...annotation, points };
}
