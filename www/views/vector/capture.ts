/** A part of the page as a drawing, with its regions worked out afresh as finely as the export needs. */
import type { Outlines, OutlinesRequest } from "../../worker/jobs/outlines.ts";
import { ask } from "../../worker/pool.ts";
import type { Viewer } from "../viewer.ts";
import { type Drawing, grown, hex, inkOf, type Mark, type Rect } from "./drawing.ts";
import { Reader, type Window } from "./reader.ts";

/** Round the drawing, in CSS pixels. */
const MARGIN = 12;
const MAX_SIDE = 4096;
/** How finely an SVG's regions are worked out: samples along a CSS pixel. */
const SVG_FINENESS = 2.5;
/** The boundary's width, in CSS pixels, on a plot and on a thumbnail. */
const [LINE, THIN_LINE] = [1.2, 0.8];
const THUMBNAIL_SIDE = 150;

/** The last outlines of each picture, so that editing a caption does not ask the model again. */
const traced = new WeakMap<OutlinesRequest, Outlines & { width: number }>();

async function regionMarks({ request, box }: Window, fineness: number, signal: AbortSignal): Promise<Mark[]> {
  const [width, height] = [box.width, box.height].map((length) => Math.min(MAX_SIDE, Math.ceil(length * fineness)));
  const { data, spec, step, inks } = request;
  const regions = { ...request.regions, width, height, rows: undefined };
  const known = traced.get(request);
  const outlines =
    known?.width === width ? known : await ask("outlines", { data, spec, step, inks, regions }, { signal });
  if (!outlines) throw signal.reason;
  traced.set(request, { ...outlines, width });

  const transform = [box.width / width, 0, 0, box.height / height, 0, 0] as const;
  const fills = outlines.fills.map(
    ({ data, colour }): Mark => ({ kind: "path", data, fill: { colour: hex(colour), opacity: 1 } }),
  );
  const thickness = ((box.width < THUMBNAIL_SIDE ? THIN_LINE : LINE) * width) / box.width;
  const stroke = { colour: hex(inks.line), opacity: 0.85, width: thickness, join: "round" } as const;
  const boundary: Mark[] = outlines.boundary ? [{ kind: "path", data: outlines.boundary, stroke }] : [];
  return [
    { kind: "group", name: "fills", marks: fills, transform },
    { kind: "group", name: "boundary", marks: boundary, transform },
  ];
}

export class Capture {
  /** In the window's coordinates, as they were. */
  readonly frame: Rect;
  /** The squares of the plots in it, likewise. */
  readonly plots: Rect[];
  readonly #reader = new Reader();
  readonly #drawing: Drawing;

  /** Reads the contents of `view` as they are now. */
  constructor({ palette, wording }: Viewer, view: Element, title: string) {
    const marks = this.#reader.contents(view);
    const { left, top, width, height } = grown(this.#reader.bounds, MARGIN);
    this.frame = { left: Math.floor(left), top: Math.floor(top), width: Math.ceil(width), height: Math.ceil(height) };
    this.plots = [...view.querySelectorAll(".plot")].map((plot) => plot.getBoundingClientRect());
    const language = wording.language === "zh" ? "zh-CN" : "en";
    this.#drawing = { frame: this.frame, ground: inkOf(palette.ground), marks, title, language };
  }

  /** The model is asked `fineness` times along each CSS pixel. Rejects if `signal` aborts. */
  async drawing(signal: AbortSignal, fineness = SVG_FINENESS): Promise<Drawing> {
    const filled = new Map<Mark, Mark[]>();
    for (const window of this.#reader.windows) filled.set(window.group, await regionMarks(window, fineness, signal));
    const withRegions = (mark: Mark): Mark =>
      mark.kind === "group" ? { ...mark, marks: filled.get(mark) ?? mark.marks.map(withRegions) } : mark;
    return { ...this.#drawing, marks: this.#drawing.marks.map(withRegions) };
  }
}
