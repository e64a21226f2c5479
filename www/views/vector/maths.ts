/** What a browser draws in a formula that is neither plain text nor a border. */
import { inkOf, type Mark, type Path, pathData } from "./drawing.ts";

/** In ems. */
const THICKNESS = 0.06;
/** A bracket that is taller than this, in ems, has been stretched. */
const TALL = 1.1;
/** How far right of its middle a bracket reaches, as a share of its width. */
const BULGES: Record<string, number> = { "(": -0.3, "[": -0.2, "|": 0, "]": 0.2, ")": 0.3 };
/** How tall a common font's ∑ is, and how far its middle is above the baseline, in ems. */
const [SUM_HEIGHT, SUM_MIDDLE] = [0.9, 0.27];

const sizeOf = (style: CSSStyleDeclaration) => Number.parseFloat(style.fontSize);

const line = (data: string, style: CSSStyleDeclaration): Path[] => [
  { kind: "path", data, stroke: { ...inkOf(style.color), width: THICKNESS * sizeOf(style) } },
];

/** A fraction's bar or a root's sign. */
export function formulaRules(element: Element, style: CSSStyleDeclaration): Path[] {
  if (!["mfrac", "msqrt"].includes(element.localName) || !element.firstElementChild) return [];
  const size = sizeOf(style);
  const [box, first, last] = [element, element.firstElementChild, element.lastElementChild ?? element].map((part) =>
    part.getBoundingClientRect(),
  );
  const [hook, top] = [first.left - box.left, box.top + 0.1 * size];
  const data =
    element.localName === "mfrac"
      ? pathData`M${box.left + 1} ${(first.bottom + last.top) / 2}H${box.right - 1}`
      : pathData`M${box.left + 0.1 * hook} ${box.bottom - 0.45 * size}L${box.left + 0.45 * hook} ${box.bottom}L${first.left} ${top}H${box.right}`;
  return line(data, style);
}

/** A sign that the formula's font has enlarged, which plain text would show small and out of place. */
export function grownSign(element: Element, style: CSSStyleDeclaration): Mark[] | undefined {
  if (element.localName !== "mo") return;
  const text = element.textContent;
  const { left, top, bottom, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  if (text === "⏟") {
    const spanned = (element.parentElement ?? element).getBoundingClientRect();
    const half = (end: number) => pathData`M${end} ${y}C${end} ${bottom + 1} ${x} ${y} ${x} ${bottom + 1}`;
    return line(half(spanned.left) + half(spanned.right), style);
  }
  if (text === "∑" || text === "∏") {
    const size = height / SUM_HEIGHT;
    const font = { family: style.fontFamily, size, weight: style.fontWeight, isItalic: false };
    return [{ kind: "text", text, x, y: y + SUM_MIDDLE * size, anchor: "middle", font, fill: inkOf(style.color) }];
  }
  if (!Object.hasOwn(BULGES, text) || height < TALL * sizeOf(style)) return;
  const bulge = BULGES[text] * width;
  const side = "()".includes(text)
    ? pathData`Q${x + 3 * bulge} ${y} ${x - bulge} ${bottom}`
    : pathData`H${x + bulge}V${bottom}H${x - bulge}`;
  return line(pathData`M${x - bulge} ${top}` + side, style);
}
