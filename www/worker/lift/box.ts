/** Fits a lifting's heights, plane and sheets into the box. */
import type { Sliced } from "../../engine/slices.ts";
import type { Range, Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { extent, span } from "../../scene/view.ts";
import { inUnits, type Lifting, type Parting, type Reading, unitsOf } from "./heights.ts";
import { NODES, sheetsOf } from "./sheet.ts";
import { inData, type Plane, shareOf } from "./space.ts";

/** The box holds all of a sheet that reaches no further past the points than the first share of their spread. Otherwise it ends at the second. */
const [REACH, TRIM] = [0.45, 0.08];
/** Keeps a flat part of the sheet off the box's lid. */
const CLEARANCE = 1e-3;

/** The heights that the box spans. It holds all that is `needed`. */
export function rangeOf(needed: readonly number[], sheet: readonly Reading[]): Range {
  const whole = extent(sheet.map(({ height }) => height).filter(Number.isFinite)) ?? [0, 0];
  const [low, high] = extent(needed.filter(Number.isFinite)) ?? whole;
  const spread = high - low || span(whole) || 1;
  const beyond = (gap: number) => (gap > REACH * spread ? TRIM * spread : Math.max(gap, 0) + CLEARANCE * spread);
  return [low - beyond(low - whole[0]), high + beyond(whole[1] - high)];
}

export function planeInBox({ constant, x, y, z }: Parting, window: Viewport, range: Range): Plane {
  const [middle, corner] = [0, 1].map((along) => inUnits(unitsOf(window), inData(window, [along, along])));
  const atMiddle = constant + x * middle[0] + y * middle[1] + z * range[0];
  return [x * (corner[0] - middle[0]), y * (corner[1] - middle[1]), z * span(range), atMiddle];
}

/** A bowl's sheet may overhang the floor by up to one of these factors, so that the box's lid gives it a round rim. */
const OVERHANGS = [1, 1.06, 1.12, 1.18];

function* overhangOf(window: Viewport, range: Range, lifting: Lifting): Sliced<number> {
  const frame = NODES.filter((node) => node.some((along) => Math.abs(along) === 1));
  const onFrame = (factor: number) => lifting.at(frame.map(([u, v]) => inData(window, [factor * u, factor * v])));
  const sides = new Set<boolean>();
  for (const factor of OVERHANGS) {
    const readings = yield* onFrame(factor);
    // The cut is traced within the window, so none of it may lie beyond.
    for (const { isInside } of readings) sides.add(isInside);
    if (sides.size === 1 && readings.every(({ height }) => height > range[1])) return factor;
  }
  return 1;
}

/** `answered` is given for a model's own answer, which has been read at the nodes already, and may jump. */
export function* sheetsIn(
  window: Viewport,
  range: Range,
  lifting: Lifting,
  answered?: { nodes: Reading[]; level: number },
) {
  const overhang = answered ? 1 : yield* overhangOf(window, range, lifting);
  const inBox = ({ height, isInside }: Reading) => ({ height: shareOf(range, height), isInside });
  function* read(places: readonly Position[]) {
    return (yield* lifting.at(places.map(([u, v]) => inData(window, [overhang * u, overhang * v])))).map(inBox);
  }
  const sheets = yield* sheetsOf(answered?.nodes.map(inBox) ?? (yield* read(NODES)), read, answered?.level);
  for (const list of sheets.flatMap(({ corners, rules }) => [corners, rules]))
    for (let i = 0; i < list.length; i++) list[i] *= i % 3 < 2 ? overhang : 1;
  return sheets;
}
