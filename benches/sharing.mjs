// Slow work on one worker, and shared with the idle ones. Usage: sharing.mjs [CASE...]
import { show, withSite } from "./browser.mjs";
import { median, random } from "./frame/frame.mjs";

function clouds(rows, columns) {
  const next = random(3);
  const y = Array.from({ length: rows }, (_, i) => i % 3);
  const x = y.map((label) => Array.from({ length: columns }, (_, j) => next() + next() + 0.3 * ((label + j) % 3)));
  return { x, y, test: y.map((_, i) => i % 4 === 0) };
}

/** Each gives its rows, and the scene whose work is timed. */
const CASES = {
  forest: () => [clouds(10_000, 20), { model: { algorithm: "forest", trees: 300 } }],
  predictions: () => [clouds(10_000, 30), { model: { algorithm: "knn", metric: "gower" } }],
  sweep: () => [clouds(2000, 2), { model: { algorithm: "svm" }, panel: "tune" }],
};
const PANS = 5;

/** Runs in the page. It follows the workers' jobs, and while `isAlone` keeps their calls for help from the pool. */
function watchWorkers() {
  Object.assign(window, { jobs: new Set(), tasks: 0, helped: 0, trials: [] });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", (event) => {
        const { type, id, update, wanted } = event.data;
        if (type === "help" && window.isAlone) event.stopImmediatePropagation();
        if (wanted && !calls.has(event.data.call)) window.tasks += wanted.tasks.length + 1;
        if (wanted) calls.add(event.data.call);
        if (update?.crossValidated !== undefined) trials[update.place + 1] = update;
        if (type === "done") jobs.delete(id);
      });
    }

    postMessage(message, transfer) {
      if (message.type === "run") jobs.add(message.id);
      if (message.type === "cancel") jobs.delete(message.id);
      if (message.type === "helped") window.helped++;
      super.postMessage(message, transfer);
    }
  };
  const calls = new Set();
}

/** Runs in the page. Times a change until the workers rest. With `pans`, it moves the window meanwhile and times each picture. */
async function time(lab, { changes, isAlone, pans }) {
  const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  Object.assign(window, { isAlone, tasks: 0, helped: 0, trials: [] });
  lab.scene = { ...lab.scene, ...changes };
  const began = performance.now();
  await nextFrame(lab);
  const panMs = [];
  while (panMs.length < pans) {
    await rest(700);
    const { scene } = lab;
    lab.scene = { ...scene, view: { ...scene.view, xRange: scene.view.xRange.map((end) => end + 0.01) } };
    const moved = performance.now();
    await nextFrame(lab);
    panMs.push(performance.now() - moved);
  }
  while (!pans && (jobs.size > 0 || (changes.panel && trials.length === 0))) await rest(10);
  return { ms: performance.now() - began, tasks, helped, panMs, results: JSON.stringify([lab.scores, trials]) };
}

async function bothWays(open, [data, changes], pans = 0) {
  const runs = [];
  for (const isAlone of [true, false]) {
    const page = await open(1, watchWorkers);
    // Two models that no one starter has, so that the whole engine is loaded.
    for (const algorithm of ["cart", "bayes", "lda"]) await show(page, { data, model: { algorithm } });
    runs.push(await page.locator("boundary-lab").evaluate(time, { changes, isAlone, pans }));
    await page.close();
  }
  return runs;
}

const named = process.argv.slice(2);
await withSite(async (open) => {
  for (const name of named.length > 0 ? named : Object.keys(CASES)) {
    const [alone, shared] = await bothWays(open, CASES[name]());
    const isSame = alone.results === shared.results;
    console.log(
      `${name.padEnd(12)} ${alone.ms.toFixed(0)} ms alone, ${shared.ms.toFixed(0)} ms shared: ${(alone.ms / shared.ms).toFixed(2)} times as fast.`,
      `Helpers did ${shared.helped} of the ${shared.tasks} tasks that were on offer.`,
      isSame ? "" : "THE RESULTS DIFFER",
    );
    if (!isSame) process.exitCode = 1;
    if (name !== "sweep") continue;
    const slow = [clouds(2000, 2), { model: { algorithm: "forest", trees: 30 }, panel: "tune" }];
    const [idle, helping] = (await bothWays(open, slow, PANS)).map(({ panMs }) => median(panMs).toFixed(0));
    console.log(`A new picture during a sweep takes ${idle} ms, or ${helping} ms if the plot's worker was helping.`);
  }
});
