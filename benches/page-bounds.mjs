// What the page's waits are held against: the engine alone, and the least that a page could do with it.
import { fit, init } from "../dist/engine.js";

/** The fewest milliseconds to fit a scene and paint it, so that a noisy machine does not make the aim easier. */
export async function engineFrame({ model: spec, data, view: { xRange, yRange } }, side) {
  await init();
  const times = [];
  for (const start = performance.now(); performance.now() - start < 800; ) {
    const began = performance.now();
    const model = fit(spec, data);
    model.regions({ xRange, yRange, width: side, height: side });
    model.free();
    times.push(performance.now() - began);
  }
  return Math.min(...times);
}

/**
 * Runs in the page. The waits, with one worker and with two, of a page that has no controls, points or
 * colouring: workers that hold the rows already fit, paint and predict, and a ready picture goes up.
 */
export async function bareWaits(lab) {
  const { model: spec, data, view } = lab.scene;
  const context = lab.shadowRoot.querySelector(".regions").getContext("2d");
  const side = context.canvas.width;
  const ready = context.getImageData(0, 0, side, side);
  const source = `
    const engine = import("${new URL("engine.js", location)}").then(async (engine) => (await engine.init(), engine));
    let scene;
    onmessage = async ({ data: message }) => {
      scene ??= message;
      const model = (await engine).fit(scene.spec, scene.data);
      model.regions(scene.request);
      model.predict(scene.rows);
      model.free();
      postMessage(null);
    };`;
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const ask = (worker, message) =>
    new Promise((resolve, reject) => {
      Object.assign(worker, { onmessage: resolve, onerror: reject }).postMessage(message);
    });
  const display = () => new Promise(requestAnimationFrame);
  const waits = [];
  for (const count of [1, 2]) {
    const workers = Array.from({ length: count }, () => new Worker(script));
    const share = (i, total) => [i, i + 1].map((end) => Math.round((end * total) / count));
    const request = { xRange: view.xRange, yRange: view.yRange, width: side, height: side };
    await Promise.all(
      workers.map((worker, i) =>
        ask(worker, {
          spec,
          data,
          request: { ...request, rows: share(i, side) },
          rows: data.x.slice(...share(i, data.x.length)),
        }),
      ),
    );
    const times = [];
    for (let i = 0; i < 40; i++) {
      await display();
      const began = performance.now();
      await Promise.all(workers.map((worker) => ask(worker, null)));
      context.putImageData(ready, 0, 0);
      await display();
      times.push(performance.now() - began);
    }
    for (const worker of workers) worker.terminate();
    waits.push(times);
  }
  return waits;
}
