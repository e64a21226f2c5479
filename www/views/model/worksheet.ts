/** An explanation's terms as lines to read. Those that are folded away become one line, so that it still adds up. */
import type { Explanation, Link, Term } from "../../engine/shown.ts";
import type { Message } from "../../engine/types.ts";

export interface Line extends Term {
  /** How many terms this line stands for, if it is a remainder. */
  folded?: number;
  /** For a median: the share of the weight down to and including this line. */
  running?: number;
}

/** Lines that add nothing, such as the tests on a tree's path, are short, so more of them are kept. */
const REMARKS_PER_TERM = 3;

export const message = (code: string, params: Message["params"] = {}): Message => ({ code, params });
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const isWeighted = (link: Link): boolean => link === "weightedMean" || link === "weightedMedian";

/** Whether the terms add up to one signed value between two classes, so that what one gains the other loses. */
export const isTugOfWar = ({ terms, link, scores }: Explanation): boolean =>
  link === "sum" && scores.length === 2 && terms.every(({ values: [first = 0, second = 0] }) => first === -second);

/** Such terms, each under just the class that it pulls for. */
export const asPulls = (terms: readonly Term[]): Term[] =>
  terms.map((term) => ({ ...term, values: term.values.map((value) => Math.max(value, 0)) }));

/** Terms that cancel come to 0, and not to their rounding. */
function netSum(values: readonly number[]): number {
  const total = sum(values);
  return Math.abs(total) < 1e-14 * sum(values.map(Math.abs)) ? 0 : total;
}

/** The values of one term that does the work of all of these. */
export function combined(terms: readonly Term[], link: Link): number[] {
  const rows = terms.map((term) => term.values).filter((values) => values.length > 0);
  const totals = (rows[0] ?? []).map((_, i) =>
    link === "product" ? rows.reduce((product, row) => product * row[i], 1) : netSum(rows.map((row) => row[i])),
  );
  if (!isWeighted(link) || rows.length === 0) return totals;
  return [totals[1] > 0 ? sum(rows.map(([value, weight]) => value * weight)) / totals[1] : 0, totals[1]];
}

function remainder(code: string, terms: readonly Term[], link: Link): Line[] {
  if (terms.length < 2) return [...terms];
  const folded = terms.length;
  return [{ label: message(code, { count: folded }), values: combined(terms, link), row: null, part: null, folded }];
}

/** In order of value, with the lines round the median kept. */
function medianLines({ terms, scores, link }: Explanation, limit: number): Line[] {
  const sorted = [...terms].sort((a, b) => a.values[0] - b.values[0]);
  const [, total] = combined(terms, link);
  let reached = 0;
  const median = sorted.findIndex(({ values: [value, weight] }) => {
    reached += weight;
    return value >= scores[0] && reached >= (0.5 - 1e-12) * total;
  });
  const from = Math.max(0, Math.min(median - (limit >> 1), sorted.length - limit));
  const lines = [
    ...remainder("why.lower", sorted.slice(0, from), link),
    ...sorted.slice(from, from + limit),
    ...remainder("why.higher", sorted.slice(from + limit), link),
  ];
  reached = 0;
  return lines.map((line) => {
    reached += line.values[1];
    return { ...line, running: reached / total };
  });
}

/** About `limit` lines, and remainders for the rest. */
export function linesOf(explanation: Explanation, limit: number): Line[] {
  const { terms, link } = explanation;
  if (link === "weightedMedian") return medianLines(explanation, limit);
  const [shown, rest]: Term[][] = [[], []];
  const room = { terms: limit, remarks: REMARKS_PER_TERM * limit };
  for (const term of terms) (room[term.values.length > 0 ? "terms" : "remarks"]-- > 0 ? shown : rest).push(term);
  return [...shown, ...remainder(link === "weightedMean" ? "why.restMean" : "why.rest", rest, link)];
}
