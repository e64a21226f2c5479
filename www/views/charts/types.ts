/** A chart, described with labels that are already worded. */

/** A colour of the theme, or a class's. */
export type Tone = "ink" | "muted" | "accent" | number;
/** Null is a value that is not there yet. It leaves a gap, and needs no explanation. */
export type Values = readonly (number | null)[];

export interface Axis {
  label: string;
  log?: boolean;
  percent?: boolean;
  integer?: boolean;
  /** Values to cover besides the data's, such as 0. */
  include?: readonly number[];
  /** Exactly what a linear axis covers. Lines are cut at its ends, and points beyond them are left out. */
  range?: readonly [low: number, high: number];
}

export interface Bands {
  label: string;
  names: readonly string[];
}

export interface Line {
  name: string;
  x: readonly number[];
  y: Values;
  tone: Tone;
  /** A `guide` is a thin reference line, left out of the summary and the table. */
  stroke?: "bold" | "thin" | "dashed" | "guide";
  /** Whether each of its points has a dot, as the steps of a path do. */
  dotted?: boolean;
  /** What each point is, for the table. */
  labels?: readonly string[];
  /** Whether y holds until the next x. */
  stepped?: boolean;
  /** Half the height of a band round the line. */
  spread?: Values;
  /** Shown after the name in the legend. */
  reading?: string;
}

export interface Group {
  name: string;
  x: readonly number[];
  y: readonly number[];
  tone: Tone;
  /** What each point is, for the table. */
  labels?: readonly string[];
}

/** Without a y it is a whole upright line; without an x, a whole band. Bar and cell `i` are at `i`. */
export interface Place {
  x?: number;
  y?: number;
}

/** Lets the pointer and the keyboard choose among places on the chart. */
export interface Picker {
  label: string;
  stops: readonly Place[];
  /** The index of the stop that is chosen now, or the nearest to it. */
  current: number;
  /** What is chosen now, in words. */
  reading: string;
  /** `dragging` is true for all but the first pick of a gesture. */
  pick(stop: number, dragging: boolean): void;
  /** The pointer is over a stop, or over none. */
  hover?(stop: number | undefined): void;
  /** The gesture has ended. */
  release?(): void;
}

interface Common {
  title: string;
  /** A sentence under the chart. Without one, screen readers get a description of the data. */
  summary?: string;
  /** Follows the summary, and says how to use the picker. An export leaves it out. */
  hint?: string;
  /** Values are still arriving. */
  busy?: boolean;
  /** Some values are of an earlier scene, so the picture is faded. */
  stale?: boolean;
  picker?: Picker;
}

export interface Plot extends Common {
  kind: "plot";
  x: Axis;
  y: Axis;
  lines?: readonly Line[];
  groups?: readonly Group[];
  /** Pale polygons behind the rest. Nested ones deepen the colour, as on a relief map. */
  areas?: readonly Pick<Group, "x" | "y">[];
  /** Where things stand now: an upright line, or a dot. */
  marker?: Place;
  rings?: readonly Required<Place>[];
  square?: boolean;
}

/** The first bar is at the top. */
export interface Bars extends Common {
  kind: "bars";
  x: Axis;
  labels: readonly string[];
  values: readonly number[];
  tones?: readonly Tone[];
}

export interface Heat extends Common {
  kind: "heat";
  x: Bands;
  y: Bands;
  /** What the cells measure. */
  value: Axis;
  /** Row by row from the bottom left. */
  values: Values;
  /** Whether the lowest values get the strongest colour. */
  lowIsStrong?: boolean;
  /** The cell that is outlined. */
  marker?: number;
  rings?: readonly Required<Place>[];
}

export type Chart = Plot | Bars | Heat;
