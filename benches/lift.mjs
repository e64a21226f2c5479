// Turns the 3-D view of 500 points in Chromium without a GPU, and counts its pictures.
import { show, withSite } from "./browser.mjs";
import { median } from "./frame/frame.mjs";

const TARGET = 30;
const svm = { algorithm: "svm", gamma: 1 };
const RUNS = [
  { name: "rings, x² + y²", shape: "circles", model: svm },
  { name: "moons, svm’s decision value", shape: "moons", model: svm },
  { name: "moons, knn’s votes", shape: "moons", model: { algorithm: "knn", k: 1 } },
];

/** Runs in the page, with the mouse already down. It moves in every display frame, and a picture begins by filling the canvas. */
async function turn(canvas, [x, clientY]) {
  const context = canvas.getContext("2d");
  let pictures = 0;
  context.fillRect = (...area) => {
    pictures += area[2] === canvas.width;
    CanvasRenderingContext2D.prototype.fillRect.call(context, ...area);
  };
  const frames = [];
  await inputTime();
  const began = performance.now();
  for (let i = 1; performance.now() - began < 3000; i++) {
    const before = performance.now();
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, buttons: 1, clientX: x + 6 * i, clientY }));
    await inputTime();
    frames.push(performance.now() - before);
  }
  return {
    frames,
    pictures,
    seconds: (performance.now() - began) / 1000,
    pixels: `${canvas.width} × ${canvas.height}`,
  };
}

/** The seconds for which the page's own thread has had a core, which other programs do not lengthen. */
async function threadTime(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ThreadTime").value;
}

const rows = [];
await withSite(async (open) => {
  for (const ratio of [1, 2]) {
    const page = await open(ratio);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    await page.emulateMedia({ reducedMotion: "reduce" });
    for (const { name, shape, model } of RUNS) {
      await show(page, { source: { shape, size: 500 }, model, panel: "lift" });
      const canvas = page.locator(".lifted");
      const box = await canvas.boundingBox();
      const from = [box.x + box.width / 2, box.y + box.height / 2];
      await page.mouse.move(...from);
      await page.mouse.down();
      const before = await threadTime(session);
      const { frames, pictures, seconds, pixels } = await canvas.evaluate(turn, from);
      const busy = (await threadTime(session)) - before;
      await page.mouse.up();
      const rate = Math.round(pictures / seconds);
      rows.push({
        turning: name,
        ratio,
        pixels,
        "frame ms": +median(frames).toFixed(1),
        "CPU ms": +((1000 * busy) / pictures).toFixed(1),
        "pictures/s": rate,
        [`at least ${TARGET}`]: rate >= TARGET ? "met" : "missed",
      });
    }
    await page.close();
  }
});
console.table(rows);
