/** The tables of the books' worked examples. README.md beside them has their credits. */
import type { Language } from "../../engine/wording.ts";
import { translated } from "../samples/index.ts";
import english from "./en.json";

const FILES = import.meta.glob<string>("./*.csv", { query: "?raw", import: "default", eager: true });
const ENGLISH: Record<string, Record<string, string>> = english;

export type TextbookTable = "three-points" | "fifteen-rows" | "loans" | "ten-signs" | "ten-values" | "watermelon";

/** As CSV, with its names and categories in the language. */
export const textbookText = (name: TextbookTable, language: Language): string =>
  translated(FILES[`./${name}.csv`], language === "en" ? ENGLISH[name] : {});
