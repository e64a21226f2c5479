/** The lines that a browser draws in a formula, which are neither text nor borders. */
import { inkOf, type Path, pathData } from "./drawing.ts";

/** In ems. */
const THICKNESS = 0.06;

/** A fraction's bar or a root's sign. */
export function formulaRules(element: Element, style: CSSStyleDeclaration): Path[] {
  if (!["mfrac", "msqrt"].includes(element.localName) || !element.firstElementChild) return [];
  const size = Number.parseFloat(style.fontSize);
  const [box, first, last] = [element, element.firstElementChild, element.lastElementChild ?? element].map((part) =>
    part.getBoundingClientRect(),
  );
  const [hook, top] = [first.left - box.left, box.top + 0.1 * size];
  const data =
    element.localName === "mfrac"
      ? pathData`M${box.left + 1} ${(first.bottom + last.top) / 2}H${box.right - 1}`
      : pathData`M${box.left + 0.1 * hook} ${box.bottom - 0.45 * size}L${box.left + 0.45 * hook} ${box.bottom}L${first.left} ${top}H${box.right}`;
  return [{ kind: "path", data, stroke: { ...inkOf(style.color), width: THICKNESS * size } }];
}
