// The lint of browser support, on a project of one line a case.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { unsupportedUses } from "../../scripts/compat/index.mjs";

const REFUSED = [
  ["[1].toSorted()", "Array.toSorted is not in Chrome 109"],
  ["([1] as readonly number[] | undefined)?.with(0, 2)", "Array.with is not in Chrome 109"],
  ["new Float64Array(1).toReversed()", "TypedArray.toReversed is not in Chrome 109"],
  ["new Map().keys().map(String)", "Iterator.map is not in Chrome 109 or Firefox 115 or Safari 17"],
  ["Promise.withResolvers()", "Promise.withResolvers"],
  ["const { groupBy } = Object", "Object.groupBy"],
  ["new Intl.Segmenter()", "Segmenter is not in Firefox 115"],
  ["URL.canParse('')", "URL.canParse_static is not in Chrome 109"],
  ["AbortSignal.any([])", "AbortSignal.any_static"],
  ["document.createElement('canvas').ariaLabel", "Element.ariaLabel is not in Firefox 115"],
  ["requestIdleCallback(() => {})", "requestIdleCallback is not in Safari 17"],
  ["globalThis.requestIdleCallback(() => {})", "requestIdleCallback is not in Safari 17"],
  ["css`a:has(b) { top: 0 }`", "selectors.has is not in Firefox 115"],
  ["css`a { b { top: 0 } }`", "nesting"],
  ["css`a { color: color-mix(in srgb, red, blue) }`", "color-mix is not in Chrome 109"],
  ["css`a { color: rgb(from red r g b) }`", "relative_syntax"],
  ["css`a { grid-template-columns: subgrid }`", "subgrid is not in Chrome 109"],
  ["css`a { height: 2lh }`", "length.lh is not in Firefox 115"],
  ["css`a { text-wrap: balance }`", "text-wrap"],
  ["css`a { user-select: none }`", "user-select is not in Safari 17"],
  ["css`@starting-style { a { top: 0 } }`", "starting-style"],
  [`html\`<a .style=\${"color:oklch(1 0 0)"}>\``, "oklch is not in Chrome 109"],
];

const ALLOWED = [
  "[1].findLast(Boolean)",
  "({ toSorted() {} }).toSorted()",
  "structuredClone(document.body.getAttribute('role'))",
  "css`@container lab (width < 9px) { a:is(b, i) { height: min(1dvh, 2cqw) } }`",
  "css`@supports (top: round(1px, 1px)) { a { top: round(1px, 1px) } }`",
  "css`a { user-select: none; -webkit-user-select: none }`",
];

const lines = [...REFUSED.map(([code]) => code), ...ALLOWED, "declare const css: Function, html: Function"];
let found;
const foundIn = (code) => found.filter((use) => use.startsWith(`cases.ts:${lines.indexOf(code) + 1}:`));

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "compat-"));
  writeFileSync(join(folder, "cases.ts"), lines.join(";\n"));
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { lib: ["esnext", "dom"] } }));
  found = unsupportedUses(join(folder, "tsconfig.json"));
  rmSync(folder, { recursive: true });
});

test.each(REFUSED)("%s is refused", (code, reason) => expect(foundIn(code).join()).toContain(reason));

test.each(ALLOWED)("%s is allowed", (code) => expect(foundIn(code)).toEqual([]));
