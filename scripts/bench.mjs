// Builds, then runs the benchmarks. Usage: bench.mjs [frame] [wide] [engine] [page] [size] [starters] [lift] [tiles] [memory] [worker] [sharing] [tables]
import { fail, output, run } from "./run.mjs";

const TIMED_AT_5000 = ["knn", "cart", "bayes", "logistic", "svm", "adaboost", "forest", "mlp"];

const node = (...args) => run(process.execPath, args);

function hasSklearn() {
  const found = output("python3", ["-c", "import sklearn"]) !== undefined;
  if (!found) console.log("Skipped: it needs scikit-learn (python3 -m pip install scikit-learn).");
  return found;
}

const BENCHES = {
  frame() {
    if (!hasSklearn()) return;
    for (const [points, ...models] of [["500"], ["5000", ...TIMED_AT_5000]]) {
      console.log(`${points} points`);
      node("benches/frame/frame.mjs", "dist/engine.js", "--n", points, ...models);
    }
  },
  wide: () => hasSklearn() && node("benches/frame/wide.mjs", "dist/engine.js"),
  engine: () => node("benches/engine.mjs"),
  page: () => node("benches/page.mjs"),
  lift: () => node("benches/lift.mjs"),
  size: () => node("benches/size.mjs"),
  starters: () => node("benches/starters.mjs"),
  tiles: () => node("benches/tiles.mjs"),
  memory: () => node("benches/memory.mjs"),
  tables: () => node("benches/tables.mjs"),
  worker: () => node("benches/worker.mjs"),
  sharing: () => node("benches/sharing.mjs"),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
if (!names.every((name) => Object.hasOwn(BENCHES, name)))
  fail(`The benchmarks are: ${Object.keys(BENCHES).join(", ")}`);
node("scripts/build.mjs");
for (const name of names) {
  console.log(`\n== ${name}`);
  BENCHES[name]();
}
