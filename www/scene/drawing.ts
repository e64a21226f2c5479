/** A boundary that the visitor drew. `sides.ts` makes a classifier of it. */
import { encoded } from "./projection.ts";
import { isSameJson, type Scene } from "./scene.ts";

export const DRAWING_LIMITS = { strokes: 12, points: 200 } as const;

/** Only a plane of classes has sides. A category's rows are scattered over its band, where no stroke could part them. */
export const canDraw = ({ data, view: { axes } }: Scene): boolean =>
  data.classes.length > 0 && axes.length === 2 && !axes.some((axis) => encoded(data).columns[axis].categories);

const planeOf = ({ data, view, source }: Scene) => [
  view.axes.map((axis) => data.features[axis]),
  source?.shape,
  data.classes.length > 0,
];

/** Whether a drawing made on one scene means the same on the other, as it does on a new draw of the same shape. */
export const isSamePlane = (a: Scene, b: Scene): boolean => isSameJson(planeOf(a), planeOf(b));
