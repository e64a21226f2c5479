/**
 * Turns codes and parameters into sentences. In a template,
 * - `{name}` is a parameter: text, a number, a list or another message;
 * - `{name:format}` formats it, or each of its items, as `class`, `algorithm` or `quoted`, or by one of `NUMBER_FORMATS`;
 *   `{name:or}` joins a list with "or", and `{name:joined}` with nothing;
 * - `{name|one|many}` picks a word by whether the parameter is written as 1;
 * - `{@code}` is the words of another code. A sentence names a setting that way, so that it matches the control.
 */
import { isMessage } from "./error.ts";
import {
  formatCell,
  formatDecimals,
  formatExact,
  formatFull,
  formatNumber,
  formatPercent,
  formatScore,
} from "./numbers.ts";
import type { Json, Message } from "./types.ts";

export type Language = "en" | "zh";
export type Words = Readonly<Record<string, string>>;
/** The JSON files of one folder, by name. */
export type Pack = Readonly<Record<string, Words>>;

export interface Wording {
  readonly language: Language;
  has(code: string): boolean;
  text(code: string, params?: Message["params"]): string;
  /** A message, number, text or list. */
  say(value: Json, format?: string): string;
}

export const mergePacks = (...packs: Pack[]): Words => Object.assign({}, ...packs.flatMap(Object.values));

const SLOT = /\{(@?[\w.]+)(?::(\w+)|\|([^|}]*)\|([^}]*))?\}/g;

const NUMBER_FORMATS: Record<string, (value: number) => string> = {
  percent: formatPercent,
  score: formatScore,
  worked: (value) => formatNumber(value, 4),
  decimals: formatDecimals,
  cell: formatCell,
  exact: formatExact,
  full: formatFull,
  quoted: String,
};

export function createWording(
  language: Language,
  words: Words,
  className: (index: number) => string = String,
): Wording {
  const has = (code: string) => Object.hasOwn(words, code);

  function text(code: string, params: Message["params"] = {}): string {
    if (!has(code)) return code;
    return words[code].replace(SLOT, (_, name: string, format?: string, one = "", many?: string) => {
      const said = name.startsWith("@") ? text(name.slice(1)) : say(params[name], format);
      return many === undefined ? said : said === "1" ? one : many;
    });
  }

  function say(value: Json, format = ""): string {
    if (typeof value === "number")
      return format === "class" ? className(value) : (NUMBER_FORMATS[format] ?? formatNumber)(value);
    if (isMessage(value)) return text(value.code, value.params);
    if (format === "quoted") return JSON.stringify(value ?? null).slice(0, 80);
    if (Array.isArray(value)) {
      const items = value.map((item) => say(item, format));
      if (format === "joined") return items.join("");
      return new Intl.ListFormat(language, { type: format === "or" ? "disjunction" : "conjunction" }).format(items);
    }
    if (format === "algorithm" && has(`${value}.name`)) return text(`${value}.name`);
    return value === null || value === undefined ? "–" : String(value);
  }

  return { language, has, text, say };
}
