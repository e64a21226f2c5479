/** The words that have been loaded so far. A pack is a folder of `locales/en` and of `locales/zh`. */

import { type Language, mergePacks, type Pack } from "../engine/wording.ts";
import engine from "../locales/en/engine/index.ts";
import page from "../locales/en/page/index.ts";

const PACKS = import.meta.glob<Pack>(["../locales/*/*/index.ts", "!../locales/en/engine/*", "!../locales/en/page/*"], {
  import: "default",
});

/** What the first picture needs. */
export const BASE_PACKS = ["engine", "page"];

/** Chinese lies over English, so a pack that is still on its way does not show as codes. */
const english: Record<string, string> = { ...mergePacks(engine, page) };
const chinese: Record<string, string> = {};
const merged: Record<string, string> = { ...english };

export const wordsOf = (language: Language) => (language === "zh" ? merged : english);

export async function loadPacks(language: Language, names: Iterable<string>): Promise<void> {
  const packs = await Promise.all([...names].map((name) => PACKS[`../locales/${language}/${name}/index.ts`]?.() ?? {}));
  Object.assign(language === "zh" ? chinese : english, mergePacks(...packs));
  Object.assign(merged, english, chinese);
}

export const languageOf = (tag: string): Language => (/^zh\b/i.test(tag) ? "zh" : "en");
