/**
 * Turns codes and parameters into sentences. In a template,
 * - `{name}` is a parameter: text, a number, a list or another message;
 * - `{name:format}` formats it, or each of its items, as `class`, `percent`, `exact`, `algorithm` or
 *   `quoted`; `{name:or}` joins a list with "or", and `{name:joined}` with nothing;
 * - `{name|one|many}` picks a word by whether the parameter is 1.
 */
import { isMessage } from "./error.ts";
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

const SLOT = /\{(\w+)(?::(\w+)|\|([^|}]*)\|([^}]*))?\}/g;

/** Three significant digits, or every digit before the point. Both languages write numbers alike. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "∞").replace("-", "−");
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(3)));
  if (size >= 1e12 || (size > 0 && size < 1e-4)) text = Number(value.toPrecision(3)).toExponential().replace("+", "");
  else if (size >= 1000) text = Math.round(value).toLocaleString("en");
  return text.replaceAll("-", "−");
}

/** One decimal, and never rounded to all or nothing. */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`.replace("-", "−");
}

export function createWording(
  language: Language,
  words: Words,
  className: (index: number) => string = String,
): Wording {
  const has = (code: string) => Object.hasOwn(words, code);

  function text(code: string, params: Message["params"] = {}): string {
    if (!has(code)) return code;
    return words[code].replace(SLOT, (_, name: string, format?: string, one?: string, many?: string) =>
      many === undefined ? say(params[name], format) : params[name] === 1 ? (one ?? "") : many,
    );
  }

  function sayNumber(value: number, format?: string): string {
    if (format === "class") return className(value);
    if (format === "percent") return formatPercent(value);
    if (format === "quoted") return String(value);
    return format === "exact" ? String(Number(value.toPrecision(12))).replaceAll("-", "−") : formatNumber(value);
  }

  function say(value: Json, format?: string): string {
    if (typeof value === "number") return sayNumber(value, format);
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
