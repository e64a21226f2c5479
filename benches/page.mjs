// Drags a point or a slider in Chromium, and times the pictures. Usage: page.mjs [WORD...] keeps the matching rows.
import { show, withSite } from "./browser.mjs";
import { median } from "./frame/frame.mjs";
import { bareTimers, engineTimer, longestBareTask } from "./page-bounds.mjs";
import { drag, grab, SETTLE_MS } from "./page-drag.mjs";
import { probeCosts } from "./page-probe.mjs";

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

const tenths = (value) => +value.toFixed(1);
const words = process.argv.slice(2);
const isChosen = (name) => words.every((word) => name.includes(word));
const [rows, probeRows, bareTasks] = [[], [], []];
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
      const from = slider ? undefined : await grab(page, scene);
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
  for (const model of [svm, knn].filter(({ algorithm }) => isChosen(`${algorithm}, cost of the probe`)))
    probeRows.push(...(await probeCosts(open, { source, model, testShare: 0 })));
  for (let i = 0; i < (isChosen("blank") ? BLANK_PAGES : 0); i++) {
    const page = await open(2);
    const side = await page.locator(".regions").evaluate((canvas) => canvas.width);
    await page.goto("about:blank");
    bareTasks.push(Math.round(await page.evaluate(longestBareTask, side)));
    await page.close();
  }
});
if (rows.length) console.table(rows);
if (probeRows.length) console.table(probeRows);
if (bareTasks.length) console.log(`Longest task of a blank page with two busy workers, ms: ${bareTasks.join(", ")}`);
