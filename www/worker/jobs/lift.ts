/** The lift: the points and the floor raised by a third feature, the plane that parts them, and its cut. */
import type { Encoded } from "../../engine/encode.ts";
import { aboutSoMany } from "../../engine/thin.ts";
import type { Range, Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { Answer, type AnswerKind } from "../lift/answer.ts";
import { planeInBox, rangeOf, sheetsIn } from "../lift/box.ts";
import { attemptsOn, FORMS, PLANE_MODEL, sufficing } from "../lift/features.ts";
import { boundaryOf, REST, type Region, regionsOfModel, regionsOfPlane } from "../lift/floor.ts";
import {
  type Form,
  type Height,
  heightOf,
  inUnits,
  liftingBy,
  type Parting,
  placeOfRow,
  type Reading,
  type Units,
  unitsOf,
} from "../lift/heights.ts";
import { logOdds, quadraticOf } from "../lift/quadratic.ts";
import { NODES, type Sheet } from "../lift/sheet.ts";
import { inData, onFloor, type Plane, shareOf, type Vector } from "../lift/space.ts";
import type { Job } from "../protocol.ts";
import type { ScoresRequest } from "./scores.ts";

export interface LiftRequest extends ScoresRequest {
  window: Viewport;
  /** If it is absent or cannot be had, the job takes the height that explains most. */
  height?: Height;
  /** The class that is parted from the rest. Of two, it is the second. */
  chosen: number;
  hasTestRows: boolean;
}

/** Every place and height in it is in the box of `lift/space.ts`. */
export interface Lift {
  height: Height;
  offered: Height[];
  answer: AnswerKind;
  units: Units;
  /** The height's formula, unless that is the model's answer. */
  form?: Form;
  /** The heights at the bottom and the top of the box. */
  range: Range;
  /** The plane in the data's terms, and in the box. Regression has none. */
  parting?: Parting;
  plane?: Plane;
  /** If the plane is not the scene's model: what fitted it, and the errors of it and of a line in training. */
  fitted?: { algorithm: string; error: number; lineError: number };
  /** The rows that are drawn, out of so many in the window. For regression, `answers` are their predictions. */
  points: { rows: number[]; among: number; heights: number[]; answers: number[]; areInside: boolean[] };
  sheets: [outside: Sheet, inside: Sheet];
  /** Where the plane meets the sheet, and the regions that this bounds on the floor. */
  cut: Vector[][];
  regions: Region[];
  /** The boundary of the scene's model, if the cut is not that. */
  modelBoundary?: Position[][];
}

/** More points than this would hide the sheet, and slow the turning. */
const MOST_POINTS = 1500;

function rowsInView(data: Encoded, { window, hasTestRows }: LiftRequest): number[] {
  const isInView = (row: number) =>
    onFloor(window, placeOfRow(data, window, row)).every((along) => Math.abs(along) <= 1);
  return [...data.test.keys()].filter((row) => (hasTestRows || !data.test[row]) && isInView(row));
}

/** Only a model of two numbers and two classes can be a plane in three features. */
function asQuadratic(
  answer: Answer,
  { data, window }: LiftRequest,
  places: readonly Position[],
  readings: readonly Reading[],
) {
  const isPlain = data.columns.length === 2 && data.columns.every(({ categories }) => !categories);
  if (!isPlain || data.classes.length !== 2) return undefined;
  const [units, isShare] = [unitsOf(window), answer.kind === "share"];
  const straighten = isShare ? logOdds : Number;
  const values = readings.map(({ height }) => straighten(height));
  return quadraticOf(
    places.map((place) => inUnits(units, place)),
    values,
    straighten(answer.level),
    isShare,
  );
}

export const lift: Job<LiftRequest, Lift> = function* (request, { emit, fit }) {
  const { data, spec, step, threshold, window, chosen } = request;
  const { model } = yield* fit(spec, step);
  const answer = new Answer(model, data, window, chosen, threshold);
  const regresses = answer.kind === "value";
  const places = NODES.map((node) => inData(window, node));
  const answers = yield* answer.at(places);
  answer.findLevel(places, answers);

  const quadratic = asQuadratic(answer, request, places, answers);
  const attempts = regresses ? undefined : yield* attemptsOn(data, window, chosen);
  const features = (["squares", "product"] as const).filter((name) => attempts?.[name].parting.z);
  const offered: Height[] = [...features, ...(quadratic ? (["quadratic"] as const) : []), "model"];
  const wishes = [request.height, "quadratic" as const, attempts && sufficing(attempts)];
  const height = wishes.find((wish) => wish && offered.includes(wish)) ?? "model";
  const feature = features.find((name) => name === height);
  const attempt = feature && attempts && { form: FORMS[feature], ...attempts[feature], lineError: attempts.flat.error };
  const formula = height === "quadratic" ? quadratic : attempt;
  const lifting = formula ? liftingBy(formula.form, formula.parting, data, window) : answer;

  const inView = rowsInView(data, request);
  const rows = aboutSoMany(inView, MOST_POINTS);
  const readings = yield* lifting.ofRows(rows);
  const heights = rows.map((row, i) => (regresses ? data.targets[row] : readings[i].height));
  const nodes = formula ? yield* lifting.at(places) : answers;
  const needed = formula || regresses ? [] : answer.kind === "share" ? [0, 1] : [answer.level];
  const range = rangeOf([...heights, ...readings.map(({ height }) => height), ...needed], nodes);
  const level = shareOf(range, answer.level);
  const sheets = yield* sheetsIn(window, range, lifting, formula ? undefined : { nodes, level });

  const own = regresses ? [] : yield* regionsOfModel(model, window, threshold);
  const labels = [data.classes.length === 2 ? 0 : REST, chosen];
  const regions = attempt ? yield* regionsOfPlane(attempt.form, attempt.parting, window, labels) : own;
  const units = unitsOf(window);
  const raised = (place: Position): Vector => [
    ...place,
    formula ? shareOf(range, heightOf(formula.form, inUnits(units, inData(window, place)))) : level,
  ];
  const { parting } = lifting;
  emit({
    height,
    offered,
    answer: answer.kind,
    units,
    form: formula?.form,
    range,
    parting,
    plane: parting && planeInBox(parting, window, range),
    fitted: attempt && { algorithm: PLANE_MODEL.algorithm, error: attempt.error, lineError: attempt.lineError },
    points: {
      rows,
      among: inView.length,
      heights: heights.map((height) => shareOf(range, height)),
      answers: readings.map(({ height }) => shareOf(range, height)),
      areInside: readings.map(({ isInside }) => isInside),
    },
    sheets,
    cut: boundaryOf(regions, chosen).map((line) => line.map(raised)),
    regions,
    modelBoundary: attempt && boundaryOf(own, chosen),
  });
};
