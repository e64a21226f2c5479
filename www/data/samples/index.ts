/** The built-in real tables. README.md beside them has their credits. */
import type { Language } from "../../engine/wording.ts";
import chinese from "./zh.json";

const FILES = import.meta.glob<string>("./*.csv", { query: "?raw", import: "default" });

export type SampleName = keyof typeof chinese;
export const SAMPLES = Object.keys(chinese) as SampleName[];

/** The table that uses all of these names, and in which language. It is told without loading any. */
export function sampleWith(names: readonly string[]): { name: SampleName; language: Language } | undefined {
  const usesAll = (terms: string[]) => names.every((name) => terms.includes(name));
  for (const name of SAMPLES) {
    if (usesAll(Object.keys(chinese[name]))) return { name, language: "en" };
    if (usesAll(Object.values(chinese[name]))) return { name, language: "zh" };
  }
  return undefined;
}

export function translated(text: string, dictionary: Record<string, string> = {}): string {
  const terms = new Map(Object.entries(dictionary));
  return text.replace(/[^,\r\n]+/g, (cell) => terms.get(cell) ?? cell);
}

/** As CSV, with its names and categories in the language. */
export const sampleText = async (name: SampleName, language: Language): Promise<string> =>
  translated(await FILES[`./${name}.csv`](), language === "zh" ? chinese[name] : {});

/** The lines of a built-in table, none of which quotes a cell. */
export const cellsOf = (text: string): string[][] =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
