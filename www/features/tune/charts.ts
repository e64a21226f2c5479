/** A sweep as a curve or as a map. */

import { errorAxis } from "../../views/charts/charting.ts";
import { type Axis, type Heat, type Line, nearestIndex, type Picker, type Plot } from "../../views/charts/index.ts";
import { format } from "../../views/charts/layers.ts";
import type { Viewer } from "../../views/viewer.ts";
import { isChoice } from "./knobs.ts";
import type { Sweep } from "./sweep.ts";

function nearestPlace({ knobs, values, grid }: Sweep): number {
  const [column, row = 0] = knobs.map((knob, i) => {
    if (isChoice(knob)) return values[i].indexOf(knob.value as string);
    const [straight, at] = [knob.param.log ? Math.log : Number, grid.numberOf(knob)];
    if (at !== undefined) return nearestIndex(values[i].map(Number).map(straight), straight(at));
    return knob.value === null ? values[i].length - 1 : knob.value === 0 ? 0 : values[i].length >> 1;
  });
  return row * values[0].length + column;
}

/** The settings at a place, or else the scene's own. */
export function settingsInWords(viewer: Viewer, sweep: Sweep, place?: number): string {
  const values = place === undefined ? sweep.knobs.map(({ value }) => value) : sweep.settings(place);
  return viewer.say(
    sweep.knobs.map(({ label, inWords }, i) => viewer.t("tune.setting", { name: label, value: inWords(values[i]) })),
  );
}

function picker(viewer: Viewer, sweep: Sweep, stops: Picker["stops"], axis: Axis): Picker {
  const settings = settingsInWords(viewer, sweep);
  const error = sweep.present?.crossValidated;
  return {
    label: viewer.t("tune.choose", { names: sweep.knobs.map(({ label }) => label) }),
    stops,
    current: nearestPlace(sweep),
    reading: error === undefined ? settings : viewer.t("tune.reading", { settings, error: format(axis, error) }),
    pick: (place) => viewer.workspace.drag({ model: sweep.specAt(place) }),
    release: () => viewer.workspace.release(),
  };
}

export function curve(viewer: Viewer, sweep: Sweep): Plot {
  const { knobs, values, trials, best } = sweep;
  const [[knob], [xs], y] = [knobs, values as number[][], errorAxis(viewer)];
  const known = trials.filter((trial) => trial !== undefined);
  const now = sweep.present;
  const line = (which: "train" | "test" | "crossValidated", style: Partial<Line>): Line => ({
    name: viewer.t(`tune.${which}`),
    x: known.map(({ place }) => xs[place]),
    y: known.map((trial) => trial[which] ?? null),
    tone: "muted",
    reading: now?.[which] == null ? "" : format(y, now[which]),
    ...style,
  });
  const spread = known.map(({ standardError }) => standardError ?? null);
  const at = sweep.grid.numberOf(knob);
  const choosing = picker(
    viewer,
    sweep,
    xs.map((x) => ({ x })),
    y,
  );
  return {
    kind: "plot",
    title: viewer.t("tune.curve", { name: knob.label }),
    x: { label: knob.label, log: knob.param.log, integer: knob.param.kind === "integer", include: xs },
    y: { ...y, include: [0] },
    lines: [
      line("train", {}),
      ...(viewer.workspace.projection.data.test.includes(1) ? [line("test", { tone: "ink", stroke: "dashed" })] : []),
      line("crossValidated", { tone: "accent", stroke: "bold", spread }),
    ],
    marker: at === undefined ? undefined : { x: at },
    rings: best === undefined ? [] : [{ x: xs[best], y: trials[best]?.crossValidated ?? Number.NaN }],
    picker: choosing,
    busy: !sweep.isDone,
    stale: sweep.isStale,
  };
}

export function map(viewer: Viewer, sweep: Sweep): Heat {
  const { knobs, values, trials, best } = sweep;
  const [x, y] = knobs.map((knob, i) => ({
    label: knob.label,
    names: values[i].map((value) => (isChoice(knob) ? knob.inWords(value) : viewer.say(value))),
  }));
  const stops = sweep.places.map((place) => sweep.indices(place)).map(([x, y]) => ({ x, y }));
  const value = {
    ...errorAxis(viewer),
    label: viewer.t(viewer.workspace.valueRange ? "tune.mapRmse" : "tune.mapError"),
  };
  return {
    kind: "heat",
    title: viewer.t("tune.map", { x: x.label, y: y.label }),
    x,
    y,
    value,
    values: trials.map((trial) => trial?.crossValidated ?? null),
    lowIsStrong: true,
    marker: knobs.every((knob) => isChoice(knob) || sweep.grid.numberOf(knob) !== undefined)
      ? nearestPlace(sweep)
      : undefined,
    rings: best === undefined ? [] : [stops[best]],
    picker: picker(viewer, sweep, stops, value),
    busy: !sweep.isDone,
    stale: sweep.isStale,
  };
}
