/** Runs the code that draws on a canvas, and keeps the shapes that it draws. */
import { type Font, type Group, inkOf, type Mark, type Matrix, type Path, type Stroke, type Text } from "./drawing.ts";
import { type Redraw, sources, withPaths } from "./source.ts";
import { Trail } from "./trail.ts";

type Context = CanvasRenderingContext2D;

/** The canvas's pixels in a CSS pixel. Drawing that keeps to whole pixels is then as good as exact. */
const FINENESS = 4;
const PATH_STEPS = ["moveTo", "lineTo", "closePath", "rect", "roundRect", "arc"] as const;
const ANCHORS = { left: "start", start: "start", center: "middle", right: "end", end: "end" } as const;

/** Reads a font as a context writes it. */
function fontOf({ font }: Context): Font {
  const [, manner, size, family] = /^(.*?)([\d.]+)px (.*)$/.exec(font) as RegExpExecArray;
  const weight = /bold|\d+/.exec(manner)?.[0] ?? "400";
  return { family, size: Number(size), weight, isItalic: manner.includes("italic") };
}

function strokeOf(context: Context): Stroke {
  const { strokeStyle, globalAlpha, lineWidth: width, lineCap: cap, lineJoin: join } = context;
  return { ...inkOf(strokeStyle as string, globalAlpha), width, cap, join, dash: context.getLineDash() };
}

/** Programs disagree on an SVG's baselines, so text is placed by its alphabetic one. */
function textOf(context: Context, text: string, x: number, y: number): Text {
  const { textBaseline } = context;
  const ascent = context.measureText("x").actualBoundingBoxAscent;
  context.textBaseline = "alphabetic";
  const drop = context.measureText("x").actualBoundingBoxAscent - ascent;
  context.textBaseline = textBaseline;
  const fill = inkOf(context.fillStyle as string, context.globalAlpha);
  return { kind: "text", text, x, y: y + drop, anchor: ANCHORS[context.textAlign], font: fontOf(context), fill };
}

export class Recorder {
  /** The marks of each canvas that has been drawn on another. */
  readonly #stamps = new Map<HTMLCanvasElement, Mark[]>();

  /** What `redraw` puts on a canvas of this size in CSS pixels. */
  record(redraw: Redraw, width: number, height: number): Mark[] {
    const size = { width: Math.round(width * FINENESS), height: Math.round(height * FINENESS) };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const marks: Mark[] = [];
    // A real context keeps the colours, the font and the transform. Only what would draw is replaced.
    const context = canvas.getContext("2d") as Context;
    Object.assign(context, this.#methods(context, marks));
    withPaths(
      (data) => new Trail(data),
      () => redraw(context),
    );
    canvas.width = 0;
    return marks;
  }

  #methods(context: Context, outermost: Mark[]) {
    const [save, restore] = [context.save.bind(context), context.restore.bind(context)];
    const saved: Mark[][] = [];
    let marks = outermost;
    let trail = new Trail();
    const matrix = () => new DOMMatrix().scale(1 / FINENESS).multiply(context.getTransform());
    const listed = ({ a, b, c, d, e, f }: DOMMatrix): Matrix => [a, b, c, d, e, f];
    const add = (mark: Mark, transform = matrix()) => {
      // Any other way of compositing erases, and the canvas is blank already.
      if (context.globalCompositeOperation === "source-over") marks.push({ ...mark, transform: listed(transform) });
    };
    const addPath = (path: Path2D, look: Pick<Path, "fill" | "stroke">) => {
      if (!(path instanceof Trail)) throw new TypeError("A path to export must come from newPath");
      if (path.data) add({ kind: "path", data: path.data, ...look });
    };
    const fill = (path = trail) => addPath(path, { fill: inkOf(context.fillStyle as string, context.globalAlpha) });
    const stroke = (path = trail) => addPath(path, { stroke: strokeOf(context) });
    const rectangle = (...area: Parameters<Trail["rect"]>) => {
      const path = new Trail();
      path.rect(...area);
      return path;
    };
    const steps = PATH_STEPS.map((step) => [step, (...given: unknown[]) => Reflect.apply(trail[step], trail, given)]);
    return {
      ...Object.fromEntries(steps),
      beginPath() {
        trail = new Trail();
      },
      fill,
      stroke,
      fillRect: (...area: Parameters<Trail["rect"]>) => fill(rectangle(...area)),
      strokeRect: (...area: Parameters<Trail["rect"]>) => stroke(rectangle(...area)),
      clearRect() {},
      fillText: (text: string, x: number, y: number) => add(textOf(context, text, x, y)),
      save() {
        save();
        saved.push(marks);
      },
      restore() {
        restore();
        marks = saved.pop() ?? marks;
      },
      clip({ data } = trail) {
        const inner: Group & Mark = { kind: "group", marks: [], transform: listed(matrix().inverse()) };
        marks.push({ kind: "group", clip: data, marks: [inner], transform: listed(matrix()) });
        marks = inner.marks;
      },
      drawImage: (image: HTMLCanvasElement, x: number, y: number, width = image.width, height = image.height) => {
        if (!Number.isFinite(x + y)) return;
        const placed = matrix().translate(x, y);
        const scale = Math.hypot(placed.a, placed.b);
        const of = this.#stamps.get(image) ?? this.record(sources.get(image) as Redraw, width * scale, height * scale);
        this.#stamps.set(image, of);
        add({ kind: "copy", of, opacity: context.globalAlpha }, placed.scale(1 / scale));
      },
    };
  }
}
