/** A sweep as a curve or as a map. */
import { type Axis, type Heat, type Line, nearestIndex, type Picker, type Plot } from "../../charts/index.ts";
import { format } from "../../charts/layers.ts";
import type { Lab } from "../../lab/lab.ts";
import { errorAxis } from "../charting.ts";
import type { Knob } from "./knobs.ts";
import type { Sweep } from "./sweep.ts";

/** The number that a knob is at, unless it is at a word, at no limit, or off its log axis. */
const numberOf = ({ value, param }: Knob) =>
  typeof value === "number" && (value > 0 || !param.log) ? value : undefined;

/** The place of the scene's own settings, if the sweep tries exactly those. */
function exactPlace(sweep: Sweep): number | undefined {
  return sweep.places.find((place) => sweep.isInUse(place));
}

function nearestPlace({ knobs, values }: Sweep): number {
  const [column, row = 0] = knobs.map((knob, i) => {
    const straight = knob.param.log ? Math.log : Number;
    if (knob.value === null) return values[i].length - 1;
    if (typeof knob.value !== "number") return values[i].length >> 1;
    return nearestIndex(values[i].map(straight), straight(numberOf(knob) ?? values[i][0]));
  });
  return row * values[0].length + column;
}

export const settingsInWords = (lab: Lab, { knobs }: Sweep, values: readonly (string | number)[]): string =>
  lab.say(knobs.map(({ label }, i) => lab.t("tune.setting", { name: label, value: values[i] })));

function picker(lab: Lab, sweep: Sweep, stops: Picker["stops"], axis: Axis): Picker {
  const settings = settingsInWords(
    lab,
    sweep,
    sweep.knobs.map(({ inWords }) => inWords),
  );
  const error = sweep.trials[exactPlace(sweep) ?? -1]?.crossValidated;
  return {
    label: lab.t("tune.choose", { names: sweep.knobs.map(({ label }) => label) }),
    stops,
    current: nearestPlace(sweep),
    reading: error === undefined ? settings : lab.t("tune.reading", { settings, error: format(axis, error) }),
    pick: (place) => lab.drag({ model: sweep.specAt(place) }),
    release: () => lab.release(),
  };
}

export function curve(lab: Lab, sweep: Sweep): Plot {
  const { knobs, values, trials, best } = sweep;
  const [[knob], [xs], y] = [knobs, values, errorAxis(lab)];
  const known = trials.filter((trial) => trial !== undefined);
  const now = trials[exactPlace(sweep) ?? -1];
  const line = (which: "train" | "test" | "crossValidated", style: Partial<Line>): Line => ({
    name: lab.t(`tune.${which}`),
    x: known.map(({ place }) => xs[place]),
    y: known.map((trial) => trial[which] ?? null),
    tone: "muted",
    reading: now?.[which] == null ? "" : format(y, now[which]),
    ...style,
  });
  const spread = known.map(({ standardError }) => standardError ?? null);
  const at = numberOf(knob);
  const choosing = picker(
    lab,
    sweep,
    xs.map((x) => ({ x })),
    y,
  );
  return {
    kind: "plot",
    title: lab.t("tune.curve", { name: knob.label }),
    x: { label: knob.label, log: knob.param.log, integer: knob.param.kind === "integer", include: xs },
    y: { ...y, include: [0] },
    lines: [
      line("train", {}),
      ...(lab.projection.data.test.includes(1) ? [line("test", { tone: "ink", stroke: "dashed" })] : []),
      line("crossValidated", { tone: "accent", stroke: "bold", spread }),
    ],
    marker: at === undefined ? undefined : { x: at },
    rings: best === undefined ? [] : [{ x: xs[best], y: trials[best]?.crossValidated ?? Number.NaN }],
    picker: choosing,
    busy: !sweep.isDone,
    stale: sweep.isStale,
  };
}

export function map(lab: Lab, sweep: Sweep): Heat {
  const { knobs, values, trials, best } = sweep;
  const [x, y] = knobs.map(({ label }, i) => ({ label, names: values[i].map((value) => lab.say(value)) }));
  const stops = sweep.places.map((place) => sweep.indices(place)).map(([x, y]) => ({ x, y }));
  const value = { ...errorAxis(lab), label: lab.t(lab.valueRange ? "tune.mapRmse" : "tune.mapError") };
  return {
    kind: "heat",
    title: lab.t("tune.map", { x: x.label, y: y.label }),
    x,
    y,
    value,
    values: trials.map((trial) => trial?.crossValidated ?? null),
    lowIsStrong: true,
    marker: knobs.every((knob) => numberOf(knob) !== undefined) ? nearestPlace(sweep) : undefined,
    rings: best === undefined ? [] : [stops[best]],
    picker: picker(lab, sweep, stops, value),
    busy: !sweep.isDone,
    stale: sweep.isStale,
  };
}
