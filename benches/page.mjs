// Drags a point or a slider in Chromium, and times the pictures. Usage: page.mjs [WORD...] keeps the matching rows.
import { show, withSite } from "./browser.mjs";
import { median } from "./frame/frame.mjs";
import { bareWaits, engineFrame } from "./page-bounds.mjs";

const source = { shape: "moons", size: 500 };
const knn = { algorithm: "knn", k: 15 };
const svm = { algorithm: "svm", gamma: 1 };
const MODELS = [
  knn,
  { algorithm: "cart" },
  { algorithm: "bayes" },
  { algorithm: "logistic" },
  svm,
  { algorithm: "adaboost" },
  { algorithm: "forest" },
  { algorithm: "mlp", epochs: 200 },
];
const RUNS = [
  ...MODELS.map((model) => ({ name: `${model.algorithm}, point`, scene: { source, model } })),
  { name: "knn, K slider", scene: { source, model: knn }, slider: "Neighbours (K)" },
  { name: "svm, C slider", scene: { source, model: svm }, slider: "Penalty C" },
  { name: "svm, sweep running", scene: { source, model: svm, panel: "tune" }, busy: true },
  { name: "svm, probe pinned", scene: { source, model: svm, panel: "why", probe: [0, 0] }, busy: true },
  { name: "comparing 4", scene: { source, model: svm, panel: "compare" }, busy: true },
  { name: "bayes, 50,000 points", scene: { source: { ...source, size: 50_000 }, model: { algorithm: "bayes" } } },
];

/** Runs in the page, with the mouse already down on a point unless a slider is given. */
async function drag(lab, { from, slider, busy }) {
  const plot = lab.shadowRoot.querySelector(".plot");
  const range = slider && lab.shadowRoot.querySelector(`input[type=range][aria-label="${slider}"]`);
  const start = range?.valueAsNumber;
  const move = (i) => {
    if (range) {
      range.value = start + (i % 9) - 4;
      range.dispatchEvent(new Event("input"));
    } else {
      const [clientX, clientY] = [from[0] + 30 * Math.sin(i / 5), from[1] + 30 * Math.cos(i / 5)];
      plot.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, pointerType: "mouse", clientX, clientY }));
    }
  };
  const display = () => new Promise(requestAnimationFrame);
  const longTasks = [0];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });

  const canvas = plot.querySelector(".regions");
  // The regions may be a small preview just now, but the points are always drawn at full size.
  const [context, side] = [canvas.getContext("2d"), canvas.nextElementSibling.width];
  let paintedAt = 0;
  context.putImageData = (image, ...at) => {
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...at);
    if (image.width === side) paintedAt = performance.now();
  };

  // The last that the workers say of a picture comes after its pixels and its scores.
  let readyAt = 0;
  const markReady = () => {
    readyAt = performance.now();
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...given) {
    this.addEventListener("message", markReady);
    postMessage.apply(this, given);
  };

  // One input at a time, each at the start of a display frame as a browser delivers them.
  const [ready, shown] = [[], []];
  for (let i = 0; i < (busy ? 0 : 60); i++) {
    await display();
    const began = performance.now();
    move(i);
    await nextFrame(lab);
    ready.push(Math.max(readyAt, paintedAt) - began);
    shown.push(performance.now() - began);
  }

  // Then an input in every display frame, counting the frames in which a new full picture went up.
  let pictures = 0;
  const began = await display();
  for (let i = 0; performance.now() - began < 2000; i++) {
    const before = paintedAt;
    move(i);
    await display();
    pictures += paintedAt > before;
  }
  return {
    side,
    ready,
    shown,
    rate: (1000 * pictures) / (performance.now() - began),
    longest: Math.max(...longTasks),
  };
}

/** Adds to what `measure` returns how many cores all the browser's processes kept busy meanwhile. */
async function withCores(page, measure) {
  const session = await page.context().browser().newBrowserCDPSession();
  const cpuMs = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
  const [before, began] = [await cpuMs(), performance.now()];
  const result = await measure();
  const cores = ((await cpuMs()) - before) / (performance.now() - began);
  await session.detach();
  return { ...result, cores: +cores.toFixed(2) };
}

const words = process.argv.slice(2);
const results = [];
await withSite(async (open) => {
  for (const { name, scene: given, slider, busy } of RUNS.filter(({ name }) =>
    words.every((word) => name.includes(word)),
  )) {
    for (const ratio of [1, 2]) {
      const page = await open(ratio);
      await show(page, { ...given, testShare: busy ? 0.25 : 0 });
      const lab = page.locator("boundary-lab");
      const scene = await lab.evaluate((element) => element.scene);
      // Before the drag, so that what the site loads ahead of need has arrived by then.
      const bare = busy ? [] : await lab.evaluate(bareWaits);
      if (busy) await page.getByRole("button", { name: "Add or drag points" }).click();
      const box = await page.locator(".plot").first().boundingBox();
      const from = [box.x + box.width / 2, box.y + box.height / 2];
      if (!slider) {
        await page.mouse.move(...from);
        await page.mouse.down();
      }
      const measured = await withCores(page, () => lab.evaluate(drag, { from, slider, busy }));
      await page.close();
      results.push({ name, ratio, scene, busy, bare, ...measured });
    }
  }
});

const rounded = (value) => +value.toFixed(1);
const rows = [];
for (const { name, ratio, scene, busy, bare, side, ready, shown, rate, cores, longest } of results) {
  const times = busy
    ? {}
    : {
        "engine ms": rounded(await engineFrame(scene, side)),
        "ready ms": rounded(median(ready)),
        "shown ms": rounded(median(shown)),
        "bare ms": rounded(Math.min(...bare.map(median))),
      };
  rows.push({
    dragging: name,
    ratio,
    pixels: side,
    ...times,
    "pictures/s": Math.round(rate),
    cores,
    "long task ms": longest || "none",
  });
}
console.table(rows);
