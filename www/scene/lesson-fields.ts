/** The checks that the parts of a lesson file share. Each refusal names its place in the file. */
import { EngineError, isMessage } from "../engine/error.ts";
import type { Language } from "../engine/wording.ts";
import { isRecord } from "./complete.ts";

export const MAX_ITEMS = 20;
/** In characters: of a step's text, and of a written answer. */
export const MAX_TEXT = 4000;

export type Text = string | Partial<Record<Language, string>>;

/** The text in this language, or else in the one it has. */
export const inLanguage = (text: Text, language: Language): string =>
  typeof text === "string" ? text : (text[language] ?? text.en ?? text.zh ?? "");

/** Throws a refusal again, with the place in the file that it is about. */
export function refuseAt(where: string, error: unknown): never {
  if (!isMessage(error)) throw error;
  throw new EngineError("lesson.within", { where, cause: { code: error.code, params: error.params } });
}

export function fields(given: unknown, where: string, needed: string[], optional: string[]): Record<string, unknown> {
  if (!isRecord(given)) throw new EngineError("lesson.object", { where });
  const known = [...needed, ...optional];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new EngineError("lesson.unknown", { where, name: unknown, known });
  const missing = needed.find((name) => given[name] === undefined);
  if (missing) throw new EngineError("lesson.missing", { where, name: missing });
  return given;
}

export function list<T>(given: unknown, where: string, read: (item: unknown, where: string) => T): T[] {
  if (!Array.isArray(given) || given.length === 0 || given.length > MAX_ITEMS)
    throw new EngineError("lesson.list", { where, most: MAX_ITEMS });
  return given.map((item, i) => read(item, `${where}[${i}]`));
}

export function text(given: unknown, where: string, most = Number.POSITIVE_INFINITY): Text {
  const versions = isRecord(given) ? Object.values(fields(given, where, [], ["en", "zh"])) : [given];
  if (versions.length === 0 || !versions.every((version) => typeof version === "string" && version.trim()))
    throw new EngineError("lesson.text", { where });
  if (versions.some((version) => String(version).length > most)) throw new EngineError("lesson.long", { where, most });
  return given as Text;
}

/** A whole number from 1 to `most`. */
export function place(given: unknown, where: string, most: number): number {
  if (Number.isInteger(given) && Number(given) >= 1 && Number(given) <= most) return Number(given);
  throw new EngineError("lesson.counted", { where, most });
}
