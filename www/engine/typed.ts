/** How every typed number is read. */
import { LIMITS } from "./encode.ts";
import { EngineError } from "./error.ts";

/**
 * A typed number, or NaN. It may have full-width digits, a decimal comma and grouped thousands.
 * Throws if it can be read in two ways, as `1,234` can.
 */
export function readNumber(text: string): number {
  // Normalising would turn 10² into 102.
  if (/\p{No}/u.test(text)) return Number.NaN;
  const plain = text.normalize("NFKC").trim().replaceAll("。", ".").replace(/[−–]/g, "-");
  const readings = [
    plain.replace(/^[-+]?[1-9]\d{0,2}([, ]\d{3})+(?=\.|$)/, (whole) => whole.replace(/[, ]/g, "")),
    plain.replace(/^[-+]?[1-9]\d{0,2}([. ]\d{3})+(?=,)/, (whole) => whole.replace(/[. ]/g, "")).replace(",", "."),
  ];
  const isNumber = (reading: string) => /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(reading);
  const [first = Number.NaN, second] = new Set(readings.filter(isNumber).map(Number));
  if (second !== undefined) throw new EngineError("number.ambiguous", { text, first, second });
  return first;
}

/** A typed cell of a numeric column. Throws if it is no number. */
export function readCell(text: string, column: string): number {
  const value = readNumber(text);
  if (Math.abs(value) <= LIMITS.magnitude) return value;
  throw new EngineError("number.cell", { text: text.slice(0, 40), column });
}
