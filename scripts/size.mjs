// The gzipped size of what an embed downloads before its first picture, at most: in Chinese, with the largest starter and words.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isStarter, STARTER_WORKER } from "./starters.mjs";

export const BUDGET = 200_000;

export const gzipped = (path) => gzipSync(readFileSync(path), { level: 9 }).length;

/** `chunks` is the bundler's output for the element. */
export function reportSize(dist, chunks) {
  const chinese = chunks.filter(({ facadeModuleId }) => /locales\/zh\/(engine|page)\//.test(facadeModuleId));
  const files = new Set(["boundary-lab.js", ...chinese.map(({ fileName }) => fileName)]);
  for (const file of files)
    for (const imported of chunks.find(({ fileName }) => fileName === file).imports) files.add(imported);
  const largest = (among) => among.sort((a, b) => gzipped(join(dist, b)) - gzipped(join(dist, a)))[0];
  const words = chunks.filter(({ facadeModuleId }) => /locales\/zh\/models\//.test(facadeModuleId));
  const ofModel = [words.map(({ fileName }) => fileName), readdirSync(dist).filter(isStarter)].map(largest);
  const sizes = [...files, STARTER_WORKER, ...ofModel].map((file) => [file, gzipped(join(dist, file))]);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  const line = (name, size) => console.log(`${(size / 1000).toFixed(1).padStart(7)} KB  ${name}`);
  for (const [file, size] of sizes) line(file, size);
  line(`to the first picture, gzipped (budget ${BUDGET / 1000} KB)`, total);
}
