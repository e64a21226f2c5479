// What a worker of the page holds for 50,000 rows, after a fit, a new setting and a new table.
// Usage: worker.mjs [COLUMNS] [MODEL...]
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

/** Runs in the page. */
async function load(lab, { rows, columns, model }) {
  const x = Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => Math.sin(i * (j + 1.5))));
  lab.scene = { model, testShare: 0, data: { x, y: x.map(([a, b]) => Number(a > b * b)) } };
  await nextFrame(lab);
}

async function refit(lab, model) {
  lab.scene = { ...lab.scene, model };
  await nextFrame(lab);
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
const columns = Number(words.find(Number) ?? 200);
const named = words.filter((word) => Object.hasOwn(SETTINGS, word));
console.log(`The largest worker with ${ROWS} rows of ${columns} columns, as MB of JavaScript + wasm`);
await withSite(async (open) => {
  for (const algorithm of named.length > 0 ? named : Object.keys(SETTINGS)) {
    const [name, ...values] = SETTINGS[algorithm];
    const [first, second] = values.map((value) => ({ algorithm, [name]: value }));
    const page = await open();
    const lab = page.locator("boundary-lab");
    const sizes = [];
    for (const act of [
      () => lab.evaluate(load, { rows: ROWS, columns, model: first }),
      () => lab.evaluate(refit, second),
      () => lab.evaluate(load, { rows: ROWS - 1, columns, model: second }),
    ]) {
      await act();
      sizes.push(await measure(page));
    }
    await page.close();
    const isOver = sizes.some(([script, wasm]) => script + wasm >= MAX_MEGABYTES);
    console.log(algorithm.padEnd(10), ...sizes.map((size) => size.join(" + ").padStart(12)), isOver ? "OVER" : "");
    if (isOver) process.exitCode = 1;
  }
});
