/** Reads a view off the page as shapes and text, so that no view needs a second body of code to be exported. */
import type { OutlinesRequest } from "../../worker/jobs/outlines.ts";
import { boxMarks, radiiOf } from "./boxes.ts";
import { type Group, type Mark, type Rect, rectData } from "./drawing.ts";
import { shapeMark } from "./inline.ts";
import { textMarks } from "./lines.ts";
import { formulaRules, grownSign } from "./maths.ts";
import { Recorder } from "./recorder.ts";
import { sources } from "./source.ts";

/** A picture of regions, whose group is still to be filled. */
export interface Window {
  request: OutlinesRequest;
  box: Rect;
  group: Group;
}

/** What only screen readers get is clipped to nothing. */
const isUnseen = ({ display, visibility, clipPath }: CSSStyleDeclaration) =>
  display === "none" || visibility === "hidden" || clipPath === "inset(50%)";

/** Its child elements, and the stretches of text between them, which a template leaves in several nodes. */
function partsOf(element: Element): (Element | Text[])[] {
  const parts: (Element | Text[])[] = [];
  for (const node of (element.shadowRoot ?? element).childNodes) {
    const last = parts.at(-1);
    if (node instanceof Element) parts.push(node);
    else if (node instanceof Text && Array.isArray(last)) last.push(node);
    else if (node instanceof Text && node.data.trim()) parts.push([node]);
  }
  return parts;
}

export class Reader {
  readonly windows: Window[] = [];
  readonly #boxes: Rect[] = [];
  readonly #recorder = new Recorder();

  /** The least box that holds all that has been read. */
  get bounds(): Rect {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const box of this.#boxes) {
      [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
      [right, bottom] = [Math.max(right, box.left + box.width), Math.max(bottom, box.top + box.height)];
    }
    return left < right ? { left, top, width: right - left, height: bottom - top } : new DOMRect();
  }

  /** What is in an element, in the window's coordinates. Text beyond `room` gives way to an ellipsis. */
  contents(element: Element, room?: Rect): Mark[] {
    return partsOf(element).flatMap((part) => {
      if (part instanceof Element) return this.#element(part, room);
      return textMarks(part, element, room).map(([mark, box]) => {
        this.#boxes.push(box);
        return mark;
      });
    });
  }

  #element(element: Element, room: Rect | undefined): Mark[] {
    const style = getComputedStyle(element);
    if (isUnseen(style)) return [];
    const marks = element instanceof SVGGeometryElement ? [shapeMark(element, style)] : this.#box(element, style, room);
    const opacity = Number(style.opacity);
    return opacity < 1 ? [{ kind: "group", marks, opacity }] : marks;
  }

  #box(element: Element, style: CSSStyleDeclaration, room: Rect | undefined): Mark[] {
    const box = element.getBoundingClientRect();
    const sign = grownSign(element, style);
    if (sign) {
      this.#boxes.push(box);
      return sign;
    }
    const isInline = style.display === "inline" && element instanceof HTMLElement;
    const own = (isInline ? [...element.getClientRects()] : [box]).flatMap((part) => boxMarks(style, part));
    own.push(...formulaRules(element, style));
    const isPicture = element instanceof HTMLCanvasElement || element instanceof SVGSVGElement;
    if (own.length > 0 || isPicture) this.#boxes.push(box);
    const hasEllipsis = style.textOverflow === "ellipsis" && style.overflowX !== "visible";
    const marks =
      element instanceof HTMLCanvasElement
        ? this.#canvas(element, box)
        : this.contents(element, hasEllipsis ? box : room);
    // Text is not clipped, since it may be wider in another program.
    const isClipped =
      element instanceof HTMLCanvasElement ||
      (style.overflowX === "hidden" && marks.some(({ kind }) => kind !== "text") && !hasEllipsis && !isPicture);
    if (!isClipped || marks.length === 0) return [...own, ...marks];
    return [...own, { kind: "group", marks, clip: rectData(box, radiiOf(style, box)) }];
  }

  #canvas(canvas: HTMLCanvasElement, box: Rect): Mark[] {
    const source = sources.get(canvas);
    if (!source) return [];
    const group: Group & Mark = {
      kind: "group",
      marks: [],
      name: canvas.className,
      transform: [1, 0, 0, 1, box.left, box.top],
    };
    if (typeof source === "function") group.marks = this.#recorder.record(source, box.width, box.height);
    else this.windows.push({ request: source, box, group });
    return [group];
  }
}
