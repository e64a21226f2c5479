// Looks features up in MDN's compatibility data.
import { createRequire } from "node:module";
import { OLDEST } from "./targets.mjs";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const childOf = (parent, name) => (parent && Object.hasOwn(parent, name) ? parent[name] : undefined);

/** The entry at a path such as `api.URL.canParse_static`, if there is one. */
export const entryAt = (path) => childOf(path.split(".").reduce(childOf, data), "__compat");

/** A version is "120", "≤79" or "preview", or false for none. */
const isReached = (version, oldest) => Number.parseFloat(String(version).replace("≤", "")) <= oldest;

/** The supported browsers that lack a feature, by name. None if the data does not list it. */
export function browsersLacking(path) {
  const entry = entryAt(path);
  const has = (browser, oldest) =>
    [entry.support[browser]]
      .flat()
      .filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name)
      .some((span) => isReached(span.version_added, oldest) && !isReached(span.version_removed, oldest));
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => entry && !has(browser, oldest))
    .map(([browser, oldest]) => `${data.browsers[browser].name} ${oldest}`);
}
