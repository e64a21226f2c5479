// Times readTable, as ratios within one run. Usage: tables.mjs [ENGINE], where ENGINE is another build's engine.js.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const RUNS = 3;
const builds = { "this build": "dist/engine.js", ...(process.argv[2] && { baseline: process.argv[2] }) };

function table(rows, columns, cell) {
  const line = (make) => Array.from({ length: columns }, (_, j) => make(j)).join();
  return [line((j) => `c${j}`), ...Array.from({ length: rows }, (_, i) => line((j) => cell(i, j)))].join("\n");
}
const measured = (i, j) => (((i * 7919 + j * 104_729) % 99_991) / 100).toFixed(2);
const sparse = (i, j) => (j === i % 200 || j === 0 ? i % 10 : "");

const TABLES = {
  "clean, 20 MB": () => table(100_000, 30, (i, j) => (j === 29 ? "abc"[i % 3] : measured(i, j))),
  "quoted, with names, 20 MB": () => table(100_000, 23, (i, j) => (j === 0 ? `"row ${i}"` : `"${measured(i, j)}"`)),
  "mostly empty, 10,000 × 200": () => table(10_000, 200, sparse),
  "mostly empty, 100,000 × 200": () => table(100_000, 200, sparse),
};

let loads = 0;
/** Processor time in a fresh instance, whose memory has yet to grow, as on the page. */
async function milliseconds(file, text) {
  const { init, readTable } = await import(`${pathToFileURL(resolve(file))}?${loads++}`);
  await init();
  readTable(text.slice(0, text.indexOf("\n", 100_000)));
  const start = process.cpuUsage();
  readTable(text);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const results = {};
for (const [name, make] of Object.entries(TABLES)) {
  const text = make();
  const row = { MB: +(text.length / 2 ** 20).toFixed(1) };
  for (let run = 0; run < RUNS; run++) {
    for (const [build, file] of Object.entries(builds)) {
      row[build] = Math.min(row[build] ?? Number.POSITIVE_INFINITY, Math.round(await milliseconds(file, text)));
    }
  }
  results[name] = { ...row, ...(row.baseline && { ratio: +(row["this build"] / row.baseline).toFixed(2) }) };
}
console.table(results);
for (const build of Object.keys(builds)) {
  const [tenth, whole] = Object.values(results).slice(-2);
  console.log(
    `${build}: ten times the mostly empty rows take ${(whole[build] / tenth[build]).toFixed(1)} times as long`,
  );
}
