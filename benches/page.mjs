// Drags a point or a slider in Chromium, and times the pictures. Usage: page.mjs [WORD...] keeps the matching rows.
import { show, withSite } from "./browser.mjs";
import { median } from "./frame/frame.mjs";
import { bareTimers, engineTimer, longestBareTask } from "./page-bounds.mjs";

/** By then, what the site loads ahead of need has arrived. */
const SETTLE_MS = 1500;
const BLANK_PAGES = 10;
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
const compare = [svm, knn, { algorithm: "bayes" }, { algorithm: "cart" }];
const RUNS = [
  ...MODELS.map((model) => ({ name: `${model.algorithm}, point`, scene: { source, model } })),
  ...["perceptron", "linear", "lda", "qda", "gp", "gbdt", "bagging"].map((algorithm) => ({
    name: `${algorithm}, 200 points`,
    scene: { source: { ...source, size: 200 }, model: { algorithm } },
  })),
  { name: "knn, K slider", scene: { source, model: knn }, slider: "Neighbours (K)" },
  { name: "svm, C slider", scene: { source, model: svm }, slider: "Penalty C" },
  { name: "svm, sweep running", scene: { source, model: svm, panel: "tune" } },
  { name: "svm, probe pinned", scene: { source, model: svm, panel: "why", probe: [0, 0] } },
  { name: "comparing 4", scene: { source, model: svm, panel: "compare", compare } },
  { name: "bayes, 50,000 points", scene: { source: { ...source, size: 50_000 }, model: { algorithm: "bayes" } } },
];

/** Runs in the page, with the mouse already down on a point unless a slider is given. */
async function drag(lab, { from, slider, timeBare }) {
  const plot = lab.shadowRoot.querySelector(".plot");
  const range = slider && lab.shadowRoot.querySelector(`input[type=range][aria-label="${slider}"]`);
  const start = range?.valueAsNumber;
  const move = (i) => {
    if (range) {
      range.value = start + (i % 9) - 4;
      range.dispatchEvent(new Event("input"));
    } else {
      const [clientX, clientY] = [from[0] + 30 * Math.sin(i / 5), from[1] + 30 * Math.cos(i / 5)];
      plot.dispatchEvent(
        new PointerEvent("pointermove", { pointerId: 1, pointerType: "mouse", buttons: 1, clientX, clientY }),
      );
    }
  };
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
  const plotJobs = new Set();
  const markReady = ({ data }) => {
    if (plotJobs.has(data.id)) readyAt = performance.now();
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.name === "picture" && message.input.regions.width === side) plotJobs.add(message.id);
    this.addEventListener("message", markReady);
    postMessage.call(this, message, ...rest);
  };

  // One input at a time. The bounds are timed in between, since a shared machine's speed changes by the second.
  const [ready, shown, engine, bare] = [[], [], [], [[], []]];
  for (let i = 0; i < 40; i++) {
    await inputTime();
    const began = performance.now();
    move(i);
    await nextFrame(lab);
    ready.push(Math.max(readyAt, paintedAt) - began);
    shown.push(performance.now() - began);
    for (const [k, time] of timeBare?.entries() ?? []) bare[k].push(await time());
    // The last picture is composited in the next display frame, and the engine is timed on a quiet machine.
    await inputTime();
    engine.push(await timeEngine());
  }

  // Then an input in every display frame, counting the frames in which a new full picture went up.
  let pictures = 0;
  await inputTime();
  const began = performance.now();
  for (let i = 0; performance.now() - began < 2000; i++) {
    const before = paintedAt;
    move(i);
    await inputTime();
    pictures += paintedAt > before;
  }
  return {
    ready,
    shown,
    engine,
    bare,
    rate: (1000 * pictures) / (performance.now() - began),
    longest: Math.max(...longTasks),
  };
}

const tenths = (value) => +value.toFixed(1);
const words = process.argv.slice(2);
const isChosen = (name) => words.every((word) => name.includes(word));
const [rows, bareTasks] = [[], []];
await withSite(async (open) => {
  for (const { name, scene, slider } of RUNS.filter(({ name }) => isChosen(name))) {
    for (const ratio of [1, 2]) {
      const page = await open(ratio);
      await show(page, { ...scene, testShare: 0 });
      await page.waitForTimeout(SETTLE_MS);
      const lab = page.locator("boundary-lab");
      const timeBare = scene.panel ? undefined : await lab.evaluateHandle(bareTimers);
      const [whole, side] = await lab.evaluate((it) => [it.scene, it.shadowRoot.querySelector(".regions").width]);
      await page.exposeFunction("timeEngine", await engineTimer(whole, side));
      if (scene.panel) await page.getByRole("button", { name: "Add or drag points" }).click();
      const box = await page.locator(".plot").first().boundingBox();
      const from = [box.x + box.width / 2, box.y + box.height / 2];
      if (!slider) {
        await page.mouse.move(...from);
        await page.mouse.down();
      }
      const { ready, shown, engine, bare, rate, longest } = await lab.evaluate(drag, { from, slider, timeBare });
      await page.close();
      const times = {
        "ready ms": tenths(median(ready)),
        "shown ms": tenths(median(shown)),
        "engine best": tenths(Math.min(...engine)),
        "engine ms": tenths(median(engine)),
        ...(timeBare && { "bare ms": tenths(Math.min(...bare.map(median))) }),
      };
      rows.push({
        dragging: name,
        ratio,
        pixels: side,
        ...times,
        "pictures/s": Math.round(rate),
        "long task ms": longest || "none",
      });
    }
  }
  for (let i = 0; i < (isChosen("blank") ? BLANK_PAGES : 0); i++) {
    const page = await open(2);
    const side = await page.locator(".regions").evaluate((canvas) => canvas.width);
    await page.goto("about:blank");
    bareTasks.push(Math.round(await page.evaluate(longestBareTask, side)));
    await page.close();
  }
});
if (rows.length) console.table(rows);
if (bareTasks.length) console.log(`Longest task of a blank page with two busy workers, ms: ${bareTasks.join(", ")}`);
