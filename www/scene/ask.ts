/** What a step may ask for besides a scene: a choice, a number or a written answer. */
import { EngineError } from "../engine/error.ts";
import { readNumber } from "../engine/typed.ts";
import { isRecord } from "./complete.ts";
import { fields, list, MAX_TEXT, place, type Text, text } from "./lesson-fields.ts";

export interface Ask {
  kind: "choice" | "number" | "text";
  options?: readonly Text[];
  /** The right option, counted from 1, or the right number. Without it nothing is marked. */
  correct?: number;
  /** How far a number may be from the right one. */
  within?: number;
}

/** An option counted from 1, or what was typed. */
export type Response = number | string;

/** So that 0.3 is within 0.1 of 0.4. */
const ROUNDING = 1e-12;

export function readAsk(given: unknown, where: string): Ask {
  const kind = isRecord(given) ? given.kind : undefined;
  if (kind === "text") fields(given, where, ["kind"], []);
  else if (kind === "choice") {
    const { options, correct } = fields(given, where, ["kind", "options"], ["correct"]);
    const { length } = list(options, `${where}.options`, (option, at) => text(option, at, MAX_TEXT));
    if (correct !== undefined) place(correct, `${where}.correct`, length);
  } else if (kind === "number") {
    const { correct = 0, within = 0 } = fields(given, where, ["kind"], ["correct", "within"]);
    if (![correct, within].every(Number.isFinite) || Number(within) < 0)
      throw new EngineError("lesson.number", { where });
  } else throw new EngineError("lesson.ask", { where });
  return given as Ask;
}

/** A typed number, which may end in a percent sign. NaN unless it can be read in just one way. */
export function numberIn(response: Response): number {
  try {
    return readNumber(String(response).replace(/[%％]\s*$/, ""));
  } catch {
    return Number.NaN;
  }
}

export const isGiven = (response: Response | undefined): response is Response => String(response ?? "").trim() !== "";

/** Undefined if the step has no right answer. */
export function isRight({ kind, correct, within = 0 }: Ask, response: Response | undefined): boolean | undefined {
  if (correct === undefined) return undefined;
  if (kind === "choice") return response === correct;
  return Math.abs(numberIn(response ?? "") - correct) <= within + ROUNDING * (Math.abs(correct) + within);
}
