// What a starter's smaller code costs: the time of a frame in it, as a multiple of the whole engine's.
import { readFileSync } from "node:fs";
import { fileOf, readStarters } from "../scripts/starters.mjs";
import { cpuMs, median, SPECS, workload } from "./frame/frame.mjs";

const RUN_MS = 1500;
const [starters, { data, view }] = [await readStarters(), workload(500)];
const dist = (file) => new URL(`../dist/${file}`, import.meta.url);

/** A copy of the public API, which finds this module in the engine's place. */
async function engineOn(file) {
  const source = readFileSync(dist("engine.js"), "utf8")
    .replace('"./engine.wasm"', JSON.stringify(`./${file}`))
    .replaceAll("import.meta.url", JSON.stringify(dist("engine.js")));
  const engine = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  await engine.init();
  return engine;
}

function frame(engine, spec) {
  const began = cpuMs();
  const model = engine.fit(spec, data);
  model.regions(view);
  model.free();
  return cpuMs() - began;
}

const named = process.argv.slice(2);
const whole = await engineOn("engine.wasm");
const rows = {};
for (const [algorithm, settings] of Object.entries(SPECS)) {
  if (named.length > 0 && !named.includes(algorithm)) continue;
  const { name } = starters.find(({ algorithms }) => algorithms.includes(algorithm));
  const [engines, times] = [
    [whole, await engineOn(fileOf(name, "plane"))],
    [[], []],
  ];
  for (const end = cpuMs() + RUN_MS; cpuMs() < end || times[0].length < 10; )
    for (const [i, engine] of engines.entries()) times[i].push(frame(engine, { algorithm, ...settings }));
  // The first half warms up.
  const [wholeMs, starterMs] = times.map((list) => median(list.slice(list.length >> 1)));
  rows[algorithm] = {
    "whole ms": +wholeMs.toFixed(2),
    "starter ms": +starterMs.toFixed(2),
    ratio: +(starterMs / wholeMs).toFixed(2),
  };
}
console.table(rows);
