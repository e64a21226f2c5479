/** The labels on a tree's branches, where there is little room. */
import type { Wording } from "../../engine/wording.ts";
import type { Placed } from "./tree-layout.ts";

/** A threshold of up to this many digits is never cut short. */
const WHOLE_DIGITS = 5;

/** A threshold whole, or its first digits and an ellipsis. Rounded, it would send some values the wrong way. */
function shorten(value: number, digits: number): number | string {
  const [mantissa, power] = value.toExponential().split("e");
  const places = Math.max(digits - 1, Math.min(Number(power) + 1, 15));
  const start = mantissa.slice(0, mantissa.indexOf(".") + 1 + places);
  if (!mantissa.includes(".") || Number(value.toPrecision(Math.max(WHOLE_DIGITS, places + 1))) === value) return value;
  const [head, exponent] = Number(`${start}e${power}`)
    .toPrecision(places + 1)
    .replaceAll("-", "−")
    .split("e");
  return `${head}…${exponent ? `e${exponent}` : ""}`;
}

/** Branch labels whose long thresholds have as few digits as tell them apart. A node's tooltip has them all. */
export function shortLabels(words: Wording, placed: readonly Placed[]): string[] {
  const params = placed.map(({ node }) => Object.entries(node.branch?.params ?? {}));
  const thresholds = [...new Set(params.flat().flatMap(([, value]) => (typeof value === "number" ? value : [])))];
  const isEnough = (digits: number) =>
    new Set(thresholds.map((value) => shorten(value, digits))).size === thresholds.length;
  const digits = [3, 4, 5, 6, 9].find(isEnough) ?? 17;
  return placed.map(({ node: { branch } }, i) => {
    const short = params[i].map(([name, value]) => [name, typeof value === "number" ? shorten(value, digits) : value]);
    const label = branch ? words.text(branch.code, Object.fromEntries(short)) : "";
    return label.replace("∈ ", "").replace(/^([≤>]) /, "$1");
  });
}
