// What each kind of embed downloads before its first picture, in gzipped KB. Chinese is the larger language.
import { serve } from "../bin/serve.mjs";
import { ensureChromium, launchChromium } from "../scripts/browser.mjs";
import { EMBEDS, firstDownload } from "../scripts/size.mjs";
import { readCatalogue } from "../scripts/starters.mjs";

const OTHERS = {
  "svm as a figure": 'figure="plot" controls="edit param:c" set="model.c: 2"',
  "svm with its marks": 'controls="edit param:c" set="layers.overlay: true"',
  "tree figure": 'figure="tree" set="model.algorithm: cart"',
  "network figure": 'figure="network" set="model.algorithm: mlp"',
  "loss figure": 'figure="loss" set="model.algorithm: mlp"',
  "roc figure": 'figure="roc"',
};

ensureChromium();
const [{ server, url }, browser] = [await serve("dist", 0), await launchChromium()];
const kilobytes = (bytes) => Math.round(bytes / 100) / 10;

async function measure(attributes) {
  const page = await browser.newPage();
  const { sizes, total } = await firstDownload(page, url, `lang="zh" ${attributes}`).finally(() => page.close());
  const wasm = Object.entries(sizes).reduce((sum, [file, size]) => sum + (file.endsWith(".wasm") ? size : 0), 0);
  return { total: kilobytes(total), wasm: kilobytes(wasm) };
}

try {
  const [[algorithms], byModel, others] = [await readCatalogue(), {}, {}];
  for (const algorithm of algorithms) {
    byModel[algorithm.name] = {};
    for (const [kind, { attributes }] of Object.entries(EMBEDS))
      byModel[algorithm.name][kind] = (await measure(attributes(algorithm))).total;
  }
  for (const [name, attributes] of Object.entries(OTHERS)) others[name] = await measure(attributes);
  console.table(byModel);
  console.table(others);
} finally {
  await browser.close();
  server.close();
}
