import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { useSite } from "./harness.js";

const site = useSite();
let script;
beforeAll(async () => {
  const lib = { entry: "tests/browser/stand-alone.js", name: "standAlone", formats: ["iife"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  script = output[0].code;
});

/** With one neighbour, the second of the two test rows is taken for an A. */
const SCENE = {
  data: {
    x: [-2, -1, 1, 2, 1.5, -1.5].map((x) => [x, 0]),
    y: ["A", "A", "B", "B", "B", "B"],
    test: [false, false, false, false, true, true],
  },
  model: { algorithm: "knn", k: 1 },
};

function noteFits() {
  const post = Worker.prototype.postMessage;
  window.fits = [];
  Worker.prototype.postMessage = function (message, transfer) {
    if (["picture", "scores"].includes(message.name)) window.fits.push(message.name);
    post.call(this, message, transfer);
  };
}

async function barePage() {
  const page = await site.newPage();
  const body = `<style>.plot { width: 200px; height: 200px }</style>
    <main style="--lab-ink: #000; --lab-surface: #fff; --lab-accent: #00f; --lab-class-0: #f00; --lab-class-1: #00f"></main>`;
  await page.route(`${site.url}bare`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site.url}bare`);
  await page.evaluate(noteFits);
  await page.addScriptTag({ content: script });
  return page;
}

test("a workspace with no view has scores, which follow an edit and its undo", async () => {
  const page = await barePage();
  const seen = await page.evaluate(async (scene) => {
    const workspace = openWorkspace(scene);
    const accuracies = async () => {
      await settle(workspace);
      const { train, test } = workspace.fit.outcome;
      return [train.accuracy, test.accuracy];
    };
    const first = await accuracies();
    workspace.edit({ data: { ...workspace.scene.data, y: ["A", "A", "B", "B", "B", "A"] } });
    const edited = await accuracies();
    workspace.retrace("undo");
    return { first, edited, undone: await accuracies(), fits };
  }, SCENE);
  expect(seen).toEqual({ first: [1, 0.5], edited: [1, 1], undone: [1, 0.5], fits: ["scores", "scores", "scores"] });
});

test("a plot stands alone, and an edit in it gets its picture and its scores in one job", async () => {
  const page = await barePage();
  const state = () =>
    page.evaluate(async () => {
      await settle(workspace, plot);
      const regions = plot.element.querySelector(".regions").getContext("2d");
      const hueAt = (x) => {
        const [red, , blue] = regions.getImageData(x, 20, 1, 1).data;
        return red > blue ? "red" : "blue";
      };
      return { hues: [hueAt(10), hueAt(190)], rows: workspace.fit.outcome.train.rows, fits };
    });
  await page.evaluate((scene) => {
    window.workspace = openWorkspace(scene);
    window.plot = mountPlot(workspace, document.querySelector("main"));
  }, SCENE);
  expect(await state()).toEqual({ hues: ["red", "blue"], rows: 4, fits: ["picture"] });
  await page.locator(".plot").click({ position: { x: 190, y: 20 } });
  expect(await state()).toEqual({ hues: ["red", "red"], rows: 5, fits: ["picture", "picture"] });
});

test("a plot that stands alone has a probe, which follows the pointer and is pinned by a click", async () => {
  const page = await barePage();
  await page.evaluate((scene) => {
    const host = document.querySelector("main");
    host.setAttribute("controls", "probe");
    window.workspace = openWorkspace(scene);
    return mountProbe(workspace, host);
  }, SCENE);
  const verdict = () => page.locator(".verdict strong").textContent();
  await page.locator(".plot").hover({ position: { x: 20, y: 20 } });
  await expect.poll(verdict).toBe("A");
  await page.locator(".plot").click({ position: { x: 180, y: 20 } });
  await page.mouse.move(0, 0);
  await expect.poll(verdict).toBe("B");
  expect(await page.evaluate(() => workspace.scene.probe[0])).toBeGreaterThan(0);
});

test("while models are compared, the scores come without a picture of the hidden plot", async () => {
  const compare = [SCENE.model, { algorithm: "knn", k: 3 }];
  const lab = await site.open({ ...SCENE, compare, panel: "compare" });
  await lab.page.evaluate(noteFits);
  await lab.setScene({ ...SCENE, data: { ...SCENE.data, y: [..."AABBBA"] }, compare, panel: "compare" });
  expect(await lab.element.locator(".score.test strong").textContent()).toBe("100%");
  expect((await lab.page.evaluate(() => window.fits)).sort()).toEqual(["picture", "picture", "scores"]);
});
