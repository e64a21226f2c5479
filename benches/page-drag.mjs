// One timed drag in the page.

/** By then, what the site loads ahead of need has arrived. */
export const SETTLE_MS = 1500;

/** Presses the mouse in the middle of the plot, which adds a point there or takes one, and says where. */
export async function grab(page, scene) {
  if (scene.panel) await page.getByRole("button", { name: "Add or drag points" }).click();
  const box = await page.locator(".plot").first().boundingBox();
  const from = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(...from);
  await page.mouse.down();
  return from;
}

/** Runs in the page, with the mouse already down on a point unless a slider is given. */
export async function drag(lab, { from, slider, timeBare, inputs = 40, runMs = 2000 }) {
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
  for (let i = 0; i < inputs; i++) {
    await inputTime();
    const began = performance.now();
    move(i);
    await nextFrame(lab);
    ready.push(Math.max(readyAt, paintedAt) - began);
    shown.push(performance.now() - began);
    for (const [k, time] of timeBare?.entries() ?? []) bare[k].push(await time());
    // The last picture is composited in the next display frame, and the engine is timed on a quiet machine.
    await inputTime();
    engine.push(await window.timeEngine?.());
  }

  // Then an input in every display frame, counting the frames in which a new full picture went up.
  let pictures = 0;
  await inputTime();
  const began = performance.now();
  for (let i = 1; runMs > 0 && (performance.now() - began < runMs || pictures === 0); i++) {
    const before = paintedAt;
    move(i);
    await inputTime();
    pictures += paintedAt > before;
  }
  Worker.prototype.postMessage = postMessage;
  return {
    pictures,
    ready,
    shown,
    engine,
    bare,
    rate: (1000 * pictures) / (performance.now() - began),
    longest: Math.max(...longTasks),
  };
}
