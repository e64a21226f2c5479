/** The words that have been loaded so far. A pack is a folder of `locales/en` and of `locales/zh`. */

import { type Language, mergePacks, type Pack, type Words } from "../engine/wording.ts";
import engine from "../locales/en/engine/index.ts";
import page from "../locales/en/page/index.ts";

const PACKS = import.meta.glob<Pack>(["../locales/*/*/index.ts", "!../locales/en/engine/*", "!../locales/en/page/*"], {
  import: "default",
});

/** The words of the models' settings and notes. A file is named after the algorithms that need it, as `mlp-elm.json` is. */
const MODELS = import.meta.glob<Words>("../locales/*/models/*.json", { import: "default" });

/** The pack of one algorithm's settings and notes. The pack `models` has those of them all. */
export const packOfModel = (algorithm: string): string => `models/${algorithm}`;

async function loadPack(language: Language, name: string): Promise<Pack> {
  const [folder, algorithm] = name.split("/");
  if (folder !== "models") return PACKS[`../locales/${language}/${name}/index.ts`]?.() ?? {};
  const isWanted = (path: string) => {
    const [, , tongue, , file] = path.split("/");
    return tongue === language && (!algorithm || file.split(/[-.]/).includes(algorithm));
  };
  const paths = Object.keys(MODELS).filter(isWanted);
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await MODELS[path]()])));
}

/** What the first picture needs. */
export const BASE_PACKS = ["engine", "page"];

/** Chinese lies over English, so a pack that is still on its way does not show as codes. */
const english: Record<string, string> = { ...mergePacks(engine, page) };
const chinese: Record<string, string> = {};
const merged: Record<string, string> = { ...english };

export const wordsOf = (language: Language) => (language === "zh" ? merged : english);

export async function loadPacks(language: Language, names: Iterable<string>): Promise<void> {
  const packs = await Promise.all([...names].map((name) => loadPack(language, name)));
  Object.assign(language === "zh" ? chinese : english, mergePacks(...packs));
  Object.assign(merged, english, chinese);
}

export const languageOf = (tag: string): Language => (/^zh\b/i.test(tag) ? "zh" : "en");
