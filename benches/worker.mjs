// What a worker of the page holds for 50,000 rows: after a fit, a new setting and a new table, and in a comparison or a sweep.
// Usage: worker.mjs [COLUMNS] [MODEL...] [compare] [sweep]
import { withSite } from "./browser.mjs";

const MAX_MEGABYTES = 256;
const ROWS = 50_000;
/** Two settings of each model that can score so wide a table quickly. The peak comes with the first splits or rounds. */
const SETTINGS = {
  bayes: ["scale", "none", "standard"],
  logistic: ["c", 1, 2],
  cart: ["maxDepth", 3, 4],
  c45: ["maxDepth", 3, 4],
  adaboost: ["rounds", 3, 4],
  forest: ["trees", 2, 3],
  mlp: ["epochs", 2, 3],
  elm: ["hidden", 20, 30],
};

/** Models that take the table as it is, and that scale it in two ways. Each worker gets several. */
const COMPARED = [
  { algorithm: "bayes", scale: "standard" },
  { algorithm: "cart", maxDepth: 2 },
  { algorithm: "bayes", scale: "minmax" },
  { algorithm: "forest", trees: 2, maxDepth: 2 },
  { algorithm: "mlp", epochs: 1, scale: "standard" },
  { algorithm: "bayes" },
];
/** One scales each fold, and one sorts it. The peak comes with the first setting. */
const SWEPT = [COMPARED[0], COMPARED[1]];

/** Runs in the page. Two cores give the fewest workers, and so the most work for each. */
function watchSweeps() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (data.update?.crossValidated !== undefined) window.onTrial?.();
      });
    }
  };
}

async function load(lab, { rows, columns, ...scene }) {
  const x = Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => Math.sin(i * (j + 1.5))));
  const [y, test] = [x.map(([a, b]) => Number(a > b * b)), x.map((_, i) => i % 20 < 20 * scene.testShare)];
  lab.scene = { ...scene, data: { x, y, test } };
  await nextFrame(lab);
}

async function change(lab, changes) {
  const trial = new Promise((resolve) => Object.assign(window, { onTrial: resolve }));
  lab.scene = { ...lab.scene, ...changes };
  await (changes.panel === "tune" ? trial : nextFrame(lab));
}

/** The largest worker's JavaScript heap and buffers, once its garbage is collected, and its wasm memory. */
async function measure(page) {
  const session = await page.context().newCDPSession(page);
  let onReply;
  session.on("Target.receivedMessageFromTarget", ({ message }) => onReply(JSON.parse(message)));
  const ask = (sessionId, method, params) =>
    new Promise((resolve, reject) => {
      onReply = ({ id, result, error }) => id && (error ? reject(new Error(error.message)) : resolve(result));
      session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method, params }) });
    });
  const sizes = [];
  const { targetInfos } = await session.send("Target.getTargets");
  for (const { targetId } of targetInfos.filter(({ type }) => type === "worker")) {
    const { sessionId } = await session.send("Target.attachToTarget", { targetId });
    await ask(sessionId, "HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await ask(sessionId, "Runtime.getHeapUsage");
    const { result } = await ask(sessionId, "Runtime.evaluate", { expression: "self.memory?.buffer.byteLength ?? 0" });
    sizes.push([usedSize + backingStorageSize, result.value].map((bytes) => Math.round(bytes / 2 ** 20)));
  }
  await session.detach();
  return sizes.sort((a, b) => b[0] + b[1] - a[0] - a[1])[0];
}

const words = process.argv.slice(2);
const table = { rows: ROWS, columns: Number(words.find(Number) ?? 200), testShare: 0 };

function refitting(algorithm) {
  const [name, ...values] = SETTINGS[algorithm];
  const [first, second] = values.map((value) => ({ algorithm, [name]: value }));
  return [
    [load, { ...table, model: first }],
    [change, { model: second }],
    [load, { ...table, rows: ROWS - 1, model: second }],
  ];
}

/** Each is a list of steps, and memory is measured after every one. */
const CASES = {
  ...Object.fromEntries(Object.keys(SETTINGS).map((algorithm) => [algorithm, refitting(algorithm)])),
  compare: [
    [load, { ...table, model: COMPARED[0], compare: COMPARED, panel: "compare" }],
    [load, { ...table, testShare: 0.25, model: COMPARED[0], compare: COMPARED, panel: "compare" }],
  ],
  sweep: [
    [load, { ...table, model: SWEPT[0] }],
    [change, { panel: "tune" }],
    [change, { panel: "data", model: SWEPT[1] }],
    [change, { panel: "tune" }],
  ],
};

const named = words.filter((word) => Object.hasOwn(CASES, word));
console.log(`The largest worker with ${ROWS} rows of ${table.columns} columns, as MB of JavaScript + wasm`);
await withSite(async (open) => {
  for (const name of named.length > 0 ? named : Object.keys(CASES)) {
    const page = await open(1, watchSweeps);
    const sizes = [];
    for (const step of CASES[name]) {
      await page.locator("boundary-lab").evaluate(...step);
      sizes.push(await measure(page));
    }
    await page.close();
    const isOver = sizes.some(([script, wasm]) => script + wasm >= MAX_MEGABYTES);
    console.log(name.padEnd(10), ...sizes.map((size) => size.join(" + ").padStart(12)), isOver ? "OVER" : "");
    if (isOver) process.exitCode = 1;
  }
});
