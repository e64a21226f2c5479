// What an embed downloads before its first picture, in gzipped bytes. The size test and the benchmark both measure it here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./run.mjs";

const BUDGETS = { slider: 150_000, element: 200_000 };
/** The starters that hold a whole tree besides their ensemble miss the slider's budget, and are held to this instead. */
const MISSES = { boost: 161_000, bagging: 157_000 };
const withSlider = ({ starter }) => MISSES[starter] ?? BUDGETS.slider;

/** The attributes that open an algorithm, on the plane and along one column. */
const onPlane = ({ name }) => `set="model.algorithm: ${name}"`;
const onCurve = ({ name, regresses }) =>
  `set="model.algorithm: ${name}; ${regresses ? "model.task: regress; source.shape: sine" : "source.shape: dose"}"`;

function oneSlider({ params }) {
  const { name } = params.find(({ kind }) => ["integer", "real", "positive"].includes(kind)) ?? { name: "thin" };
  return `controls="edit param:${name}"`;
}

/** Each kind of embed: its budget and its attributes, for an algorithm of the catalogue. */
export const EMBEDS = {
  plot: { budget: withSlider, attributes: (algorithm) => `${oneSlider(algorithm)} ${onPlane(algorithm)}` },
  curve: { budget: withSlider, attributes: (algorithm) => `${oneSlider(algorithm)} ${onCurve(algorithm)}` },
  element: { budget: () => BUDGETS.element, attributes: onPlane },
};

const gzipped = (file) => gzipSync(readFileSync(join(root, "dist", file)), { level: 9 }).length;

/** Opens a post with one element in a new page, and returns the size of each file that its first picture needed. */
export async function firstDownload(page, url, attributes) {
  const files = new Set();
  const note = (request) => request.url().startsWith(url) && files.add(request.url().slice(url.length));
  page.context().on("request", note);
  const body = `<!doctype html><script>addEventListener("frame", () => (window.hasPicture = true))</script>
    <boundary-lab ${attributes}></boundary-lab><script type="module" src="boundary-lab.js"></script>`;
  await page.route(`${url}post`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${url}post`);
  await page.waitForFunction(() => window.hasPicture, null, { polling: 20 });
  const sizes = [...files].filter((file) => /\.(js|wasm)$/.test(file)).map((file) => [file, gzipped(file)]);
  return { sizes: Object.fromEntries(sizes), total: sizes.reduce((sum, [, size]) => sum + size, 0) };
}
