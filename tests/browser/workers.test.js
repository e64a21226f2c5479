// Work that is shared among the workers, or kept for later, gives what one worker would.
import { beforeAll, expect, test } from "vitest";
import { crossValidate, fit, init, metrics } from "../../dist/engine.js";
import { noise } from "../engine/data.js";
import { Driver, useSite } from "./harness.js";

const site = useSite();
beforeAll(init);

/** Runs in the page. Notes what passes between it and four workers, and keeps back outcomes while `kept` is a list. */
function watchWorkers() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 });
  Object.assign(window, { sent: [], trials: [], workers: 0 });
  window.Worker = class extends Worker {
    #number = window.workers++;

    constructor(...given) {
      super(...given);
      this.addEventListener("message", (event) => {
        const { update } = event.data;
        if (update?.crossValidated !== undefined) window.trials.push(update);
        if (!window.kept || !(update?.kind === "outcome" || window.kept.length > 0)) return;
        event.stopImmediatePropagation();
        window.kept.push(() => this.onmessage(event));
      });
    }

    postMessage(message, transfer) {
      window.sent.push({ type: message.type, name: message.name, specs: message.input?.specs, worker: this.#number });
      super.postMessage(message, transfer);
    }
  };
}

/** The site on these rows, once it has moved to the whole engine. */
async function open({ x, y }) {
  const page = await site.newPage();
  await page.addInitScript(watchWorkers);
  await page.goto(site.url);
  const [lab, data] = [new Driver(page), { x, y, test: y.map((_, i) => i % 4 === 0) }];
  await lab.settle();
  for (const algorithm of ["cart", "bayes"]) await lab.setScene({ data, model: { algorithm } });
  return { lab, data };
}

const sent = (lab, type) => lab.page.evaluate((type) => window.sent.filter((message) => message.type === type), type);

function scoresAlone(spec, data) {
  const model = fit(spec, data);
  const part = (isTest) => (_, i) => data.test[i] === isTest;
  const [train, test] = [false, true].map((isTest) =>
    metrics(model, { x: data.x.filter(part(isTest)), y: data.y.filter(part(isTest)) }),
  );
  model.free();
  return { train, test };
}

test.each([
  ["a forest's trees", "helpTrain", noise(6000, 9, 3, 0.02), { algorithm: "forest", trees: 600, minLeaf: 3 }],
  ["predictions", "helpAnswer", noise(13_000, 20, 3), { algorithm: "knn", metric: "gower" }],
])("%s are shared among idle workers", async (_, helper, rows, model) => {
  const { lab, data } = await open(rows);
  await lab.setScene({ data, model });
  expect((await sent(lab, "run")).map(({ name }) => name)).toContain(helper);
  expect(await lab.element.evaluate(({ scores }) => scores)).toEqual(scoresAlone(model, data));
});

test("a sweep's folds are shared among idle workers", async () => {
  const { lab, data } = await open(noise(1600, 2, 2));
  await lab.setScene({ data, model: { algorithm: "forest", trees: 10 }, panel: "tune" });
  await lab.button("Use the best").waitFor();
  expect(await sent(lab, "helped")).not.toEqual([]);
  const { specs } = (await sent(lab, "run")).findLast(({ name, specs }) => name === "sweep" && specs.length > 1);
  const trials = await lab.page.evaluate(() => window.trials);
  // Helpers begin at the end.
  for (const [place, spec] of specs.slice(-2)) {
    expect(trials.findLast((trial) => trial.place === place).crossValidated).toBe(crossValidate(spec, data).error);
  }
});

test("a large table's test score comes first, with no earlier training score beside it", async () => {
  const { lab, data } = await open(noise(2000, 3, 2));
  await lab.setScene({ data: { ...data, y: data.y.map(() => 0) } });
  await lab.element.locator(".notes .note").waitFor();
  const model = { algorithm: "knn", k: 1 };
  const alone = scoresAlone(model, data);
  const shown = () => lab.element.locator(".scores:not(.stale) .score strong").allInnerTexts();
  await lab.element.evaluate(
    (lab, scene) => {
      window.kept = [];
      lab.scene = scene;
    },
    { data, model },
  );
  const tested = `${(100 * alone.test.accuracy).toFixed(1)}%`;
  await expect.poll(shown).toEqual(["…", tested]);
  expect(await lab.element.evaluate(({ scores }) => scores)).toBeNull();
  expect(await lab.element.locator(".notes .note").count()).toBe(0);

  await expect.poll(() => lab.page.evaluate(() => window.kept.length)).toBeGreaterThan(0);
  const atFrame = await lab.element.evaluate((lab) => {
    for (const pass of window.kept.splice(0)) pass();
    window.kept = undefined;
    return new Promise((resolve) => lab.addEventListener("frame", () => resolve(lab.scores)));
  });
  expect(atFrame).toEqual(alone);
  await expect.poll(shown).toEqual([expect.stringMatching(/^100/), tested]);
});
