// What the page's waits are held against: the engine alone, and the least that a page could do with it.
import { fit, init } from "../dist/engine.js";

/** Gives a function that times one fit and paint of a scene's models, in milliseconds and with warm caches. */
export async function engineTimer({ model: plotted, compare, data, view: { xRange, yRange } }, side) {
  await init();
  const time = () => {
    const began = performance.now();
    for (const spec of compare.length > 0 ? compare : [plotted]) {
      const model = fit(spec, data);
      model.regions({ xRange, yRange, width: side, height: side });
      model.free();
    }
    return performance.now() - began;
  };
  for (let i = 0; i < 10; i++) time();
  return () => [time(), time()][1];
}

/**
 * Runs in the page. Gives functions that time one wait, with one worker and with two, of a page that has no
 * controls or colouring: one dot moves at once, workers that hold the rows already fit, paint and predict, and a
 * ready picture goes up.
 */
export async function bareTimers(lab) {
  const { model: spec, data, view } = lab.scene;
  const canvas = lab.shadowRoot.querySelector(".regions");
  const [regions, points] = [canvas, canvas.nextElementSibling].map((layer) => layer.getContext("2d"));
  const side = canvas.width;
  const [picture, dot] = [new ImageData(side, side), new ImageData(16, 16)];
  const source = `
    const loading = import("${new URL("engine.js", location)}").then(async (engine) => (await engine.init(), engine));
    let scene;
    onmessage = async ({ data: message }) => {
      scene ??= message;
      const model = (await loading).fit(scene.spec, scene.data);
      model.regions(scene.request);
      model.predict(scene.rows);
      model.free();
      postMessage(null);
    };`;
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const ask = (worker, message = null) =>
    new Promise((resolve, reject) => {
      Object.assign(worker, { onmessage: resolve, onerror: reject }).postMessage(message);
    });

  async function start(index, count) {
    const worker = new Worker(script);
    const share = (total) => [index, index + 1].map((end) => Math.round((end * total) / count));
    const request = { xRange: view.xRange, yRange: view.yRange, width: side, height: side, rows: share(side) };
    await ask(worker, { spec, data, request, rows: data.x.slice(...share(data.x.length)) });
    return worker;
  }

  async function bare(workers) {
    await inputTime();
    const began = performance.now();
    const answers = workers.map((worker) => ask(worker));
    points.putImageData(dot, 0, 0);
    await Promise.all(answers);
    regions.putImageData(picture, 0, 0);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }

  const [whole, ...halves] = [await start(0, 1), await start(0, 2), await start(1, 2)];
  return [() => bare([whole]), () => bare(halves)];
}

/**
 * Runs in a blank page. Gives its longest task in two seconds of frames that only put up a ready picture and a
 * dot, while two workers are busy.
 */
export async function longestBareTask(side) {
  const [regions, points] = [0, 1].map(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    canvas.style = `position: absolute; width: ${side / devicePixelRatio}px`;
    return document.body.appendChild(canvas).getContext("2d");
  });
  const [picture, dot] = [new ImageData(side, side), new ImageData(16, 16)];
  picture.data.fill(255);
  for (let i = 0; i < 2; i++) new Worker(URL.createObjectURL(new Blob(["for (;;);"])));
  const { port1, port2 } = new MessageChannel();
  async function longestIn(ms) {
    let longest = 0;
    for (const end = performance.now() + ms; performance.now() < end; ) {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      regions.putImageData(picture, 0, 0);
      points.putImageData(dot, 0, 0);
      // The message waits until the frame has been rendered.
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      longest = Math.max(longest, performance.now() - began);
    }
    return longest;
  }
  await longestIn(500);
  return longestIn(2000);
}
