/** A stretch of text as the lines that the page has set it in. */
import { inkOf, type Mark, type Rect, type Text } from "./drawing.ts";

/** How far the baseline is below the middle of a line, in ems. System fonts are within 0.06 of it. */
const BASELINE = 0.36;

/** The y axis reads upwards, so its boxes are turned a quarter to be read from left to right. */
const turned = ({ left, top, width, height }: Rect): Rect => ({
  left: -(top + height),
  top: left,
  width: height,
  height: width,
});

const rightOf = ({ left, width }: Rect) => left + width;

interface Letter {
  letter: string;
  box: Rect;
}

function linesOf(nodes: readonly globalThis.Text[], upright: (box: Rect) => Rect): Letter[][] {
  const range = document.createRange();
  const lines: Letter[][] = [];
  const letters = nodes.flatMap((node) =>
    Array.from(node.data.matchAll(/./gsu), ({ 0: letter, index }) => ({ node, letter, index })),
  );
  for (const { node, letter, index } of letters) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const drawn = [...range.getClientRects()].map(upright);
    const box = drawn.find(({ width }) => width > 0) ?? drawn[0];
    const line = lines.at(-1);
    const isSpace = /\s/.test(letter);
    if (isSpace && box?.width) line?.push({ letter: " ", box });
    else if (isSpace || !box) continue;
    else if (line && Math.abs(box.top - line[0].box.top) < box.height / 2) line.push({ letter, box });
    else lines.push([{ letter, box }]);
  }
  return lines.map((line) => line.slice(0, line.findLastIndex(({ letter }) => letter !== " ") + 1));
}

/** Another program may have a wider or narrower font, so text that stands alone keeps its alignment. */
function anchorOf(parent: Element, { textAlign }: CSSStyleDeclaration): Text["anchor"] {
  if (parent.childElementCount > 0) return "start";
  return textAlign.endsWith("center") ? "middle" : ["right", "end"].includes(textAlign) ? "end" : "start";
}

/** `room` is the box beyond which the page shows an ellipsis. */
export function textMarks(nodes: readonly globalThis.Text[], parent: Element, room: Rect | undefined): [Mark, Rect][] {
  const style = getComputedStyle(parent);
  const isTurned = style.writingMode.startsWith("vertical");
  const upright = (box: Rect) => (isTurned ? turned(box) : box);
  const size = Number.parseFloat(style.fontSize);
  // A formula's single letters lean by themselves.
  const isVariable = style.textTransform === "math-auto" && parent.textContent?.length === 1;
  const isItalic = isVariable || style.fontStyle === "italic";
  const font = { family: style.fontFamily, size, weight: style.fontWeight, isItalic };
  const end = room ? rightOf(upright(room)) : Number.POSITIVE_INFINITY;
  return linesOf(nodes, upright).flatMap((whole): [Mark, Rect][] => {
    const isCut = whole.some(({ box }) => rightOf(box) > end + 1);
    const line = isCut ? whole.filter(({ box }) => rightOf(box) <= end - 0.8 * size) : whole;
    if (line.length === 0) return [];
    const { top, height } = line[0].box;
    const left = Math.min(...line.map(({ box }) => box.left));
    const width = (isCut ? end : Math.max(...line.map(({ box }) => rightOf(box)))) - left;
    const anchor = isCut ? "start" : anchorOf(parent, style);
    const mark: Mark = {
      kind: "text",
      text: line.map(({ letter }) => letter).join("") + (isCut ? "…" : ""),
      x: left + { start: 0, middle: 0.5, end: 1 }[anchor] * width,
      y: top + height / 2 + BASELINE * size,
      anchor,
      font,
      fill: inkOf(style.color),
      transform: isTurned ? [0, -1, 1, 0, 0, 0] : undefined,
    };
    return [
      [
        mark,
        isTurned ? { left: top, top: -(left + width), width: height, height: width } : { left, top, width, height },
      ],
    ];
  });
}
