import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { useSite } from "./harness.js";
import {
  beginLesson,
  chooseFile,
  dataOf,
  importSample,
  importTable,
  openRecent,
  reload,
  shelf,
  tableText,
  visit,
} from "./visitor.js";

const site = useSite();
const sample = (name) => readFileSync(`tests/scene/v1/${name}.json`, "utf8");
const link = () => `${site.url}#${JSON.parse(sample("links")).generator}`;
const rows = async (lab) => (await dataOf(lab)).x.length;
const secondTab = async (lab, url = site.url) => visit(await site.newTab(lab.page.context()), url);
const CORNER = [2.4, 2.4];

/** The site with one point of the visitor's own among 200. */
async function withWork() {
  const lab = await site.open();
  await lab.click(CORNER);
  return lab;
}

async function withFirstAutosave(json) {
  const page = await site.newPage();
  // A page that names no icon makes the browser ask for one that the site lacks.
  const blank = { contentType: "text/html", body: '<link rel="icon" href="data:,">' };
  await page.route(`${site.url}blank`, (route) => route.fulfill(blank));
  await page.goto(`${site.url}blank`);
  await page.evaluate((json) => localStorage.setItem("boundary-lab.scene", json), json);
  return visit(page, site.url);
}

test("an edit just before a reload is kept, and so is the way it was being looked at", async () => {
  const lab = await withWork();
  await lab.page.waitForURL(/#v1/);
  await lab.click([-2.4, -2.4]);
  await lab.press("Zoom out");
  const scene = await lab.scene();
  await reload(lab);
  expect(await lab.scene()).toEqual(scene);
  expect(await lab.button("Back to my work").count()).toBe(0);
  expect(await rows(await visit(lab.page, site.url))).toBe(202);
});

test("a table survives a reload, stays out of the address, and one click removes it from the browser", async () => {
  const lab = await withWork();
  await lab.page.waitForURL(/#v1/);
  await lab.page.clock.install();
  await importTable(lab, tableText(300));
  await lab.press("Zoom in");
  await lab.page.clock.runFor(3000);
  await reload(lab);
  await lab.pickModel("knn");
  await lab.page.clock.runFor(3000);
  expect([await rows(lab), lab.page.url()]).toEqual([300, site.url]);

  await lab.press("Share");
  await lab.element.getByText(/holds every row of your table/).waitFor();
  await lab.press("Close");
  await lab.press("Recent");
  await lab.element.getByText(/only a file lasts/).waitFor();
  await lab.button("Delete from this browser: trees.csv").dblclick();
  await expect.poll(() => rows(lab)).toBe(120);
  expect((await shelf(lab.page)).map(({ rows }) => rows)).toEqual([201]);
  expect(await lab.button("Undo").isDisabled()).toBe(true);
});

test("a table of more than a million cells, imported over a link, survives a reload", async () => {
  const lab = await withWork();
  await visit(lab.page, link());
  await lab.pickModel("bayes");
  await importTable(lab, tableText(12_001, 90));
  await reload(lab);
  expect(await lab.element.evaluate((element) => element.scene.data.x.length)).toBe(12_001);
  expect(await lab.element.locator(".note.site").count()).toBe(0);
});

test.each(["own work", "a link"])("a tab on %s that is only looked at overwrites nothing", async (what) => {
  const first = await withWork();
  if (what === "a link") await visit(first.page, link());
  const second = await secondTab(first);
  await second.click([-2.4, -2.4]);
  await importTable(second, tableText(40));
  await second.page.close();
  await first.press("Zoom in");
  await first.press("Scores");
  const third = await visit(first.page, site.url);
  expect(await rows(third)).toBe(40);
  await openRecent(third, "Moons");
  await expect.poll(() => rows(third)).toBe(202);
});

test("two tabs that edit the same work each keep their own version", async () => {
  const first = await withWork();
  const second = await secondTab(first);
  await second.click([-2.4, -2.4]);
  await first.click([2.4, -2.6]);
  await first.click([-2.4, 2.6]);
  const before = [await dataOf(first), await dataOf(second)];
  for (const lab of [first, second]) await reload(lab);
  expect([await dataOf(first), await dataOf(second)]).toEqual(before);
  expect(before.map(({ x }) => x.length)).toEqual([203, 202]);
});

test("a link's edits are kept apart, and there is a way back to each", async () => {
  const lab = await withWork();
  await visit(lab.page, link());
  await lab.click([2.6, 2.6]);
  await reload(lab);
  expect(await rows(lab)).toBe(301);
  expect(await rows(await secondTab(lab))).toBe(201);

  await lab.button("Back to my work").click();
  await expect.poll(() => rows(lab)).toBe(201);
  await lab.page.goBack();
  await expect.poll(() => rows(lab)).toBe(301);
  await lab.press("Keep this instead");
  await expect.poll(async () => (await shelf(lab.page))[0]).toMatchObject({ kind: "own", rows: 301 });
  expect(await lab.button("Undo").isDisabled()).toBe(true);
  expect(await rows(await visit(lab.page, site.url))).toBe(301);
  await openRecent(lab, "Moons");
  await expect.poll(() => rows(lab)).toBe(201);
});

test("undo and redo in and after a lesson never put its points in place of the visitor's", async () => {
  const lab = await withWork();
  const own = await dataOf(lab);
  await beginLesson(lab, "K and overfitting");
  await lab.click([3, 3]);
  await lab.press("Undo");
  await lab.press("Redo");
  expect(await dataOf(await secondTab(lab))).toEqual(own);
  await lab.press("Leave the lesson");
  await lab.press("Undo");
  expect(await dataOf(lab)).toEqual(await dataOf(await site.open()));
  await lab.press("Redo");
  expect(await dataOf(await visit(lab.page, site.url))).toEqual(own);
});

test("a reload in a lesson keeps the step, and leaving gives back the edited link that it was started from", async () => {
  const lab = await withWork();
  await visit(lab.page, link());
  await lab.click([2.6, 2.6]);
  await beginLesson(lab, "K and overfitting");
  await lab.button("Skip").dblclick();
  await lab.settle();
  await reload(lab);
  expect(await lab.element.locator(".guide-head").innerText()).toContain("2 of 3");
  expect(await lab.element.getByText(/Opened from a link|points have changed/).count()).toBe(0);
  await lab.press("Skip");
  await lab.button("Finish").dblclick();
  await lab.settle();
  expect([await rows(lab), await lab.element.locator(".guide").count()]).toEqual([301, 0]);
});

test.each([false, true])("a table imported during a lesson is there on leaving it (next step: %s)", async (goesOn) => {
  const lab = await withWork();
  await beginLesson(lab, "Pruning a tree");
  await importTable(lab, tableText(40));
  if (goesOn) await lab.press("Skip");
  await lab.press("Leave the lesson");
  expect(await rows(lab)).toBe(40);
  await lab.press("Undo");
  expect(await rows(lab)).toBe(201);
});

test("another data set, or Clear, leaves the visitor's points under Recent, and untouched draws do not pile up", async () => {
  const lab = await withWork();
  for (const shape of ["Blobs", "Circles", "XOR"]) await lab.press(shape);
  await importSample(lab, /^Iris/);
  await lab.press("Clear all points");
  const { data, view } = await lab.scene();
  expect([data.features, data.classes, view.xRange]).toEqual([
    ["x", "y"],
    ["A", "B"],
    [-3, 3],
  ]);
  await expect.poll(async () => (await shelf(lab.page)).map(({ rows }) => rows)).toEqual([0, 150, 200, 201]);
});

test("the first release's autosave opens, once", async () => {
  const lab = await withFirstAutosave(sample("autosave"));
  expect(await lab.scene()).toMatchObject(JSON.parse(sample("autosave")));
  await lab.pickModel("cart");
  expect((await (await visit(lab.page, site.url)).scene()).model.algorithm).toBe("cart");
  expect(await shelf(lab.page)).toHaveLength(1);
});

test("a save that cannot be opened is kept through any amount of later work, and can be taken as a file", async () => {
  const lab = await withFirstAutosave('{"version": 7}');
  await lab.element.getByText(/could not be opened.*format 7/).waitFor();
  for (let piece = 0; piece < 14; piece++) {
    await lab.click([0, 0.1 * piece]);
    await lab.press("Clear all points");
  }
  await reload(lab);
  await lab.press("Recent");
  await expect.poll(() => lab.element.locator("dialog li").count()).toBe(13);
  expect(String(await lab.save("Save as a file: Your points", -1))).toBe('{"version": 7}');
});

test("a slice through a category that is then deleted still opens", async () => {
  const data = {
    x: [
      [0, 0, "rare"],
      [1, 1, null],
      [2, 0, null],
    ],
    y: ["A", "B", "A"],
  };
  const lab = await site.open({ data, model: { algorithm: "cart" }, panel: "table" });
  await lab.element.getByRole("rowheader", { name: "1", exact: true }).click();
  await lab.press("Slice through the selected row");
  await lab.press("Delete the selected row");
  await reload(lab);
  expect([await rows(lab), await lab.page.evaluate(() => window.refusals)]).toEqual([2, []]);
});

test("an empty JSON object replaces nothing", async () => {
  const lab = await withWork();
  await chooseFile(lab, "empty.json", "{}");
  await lab.element.getByText(/holds no scene/).waitFor();
  expect(await rows(lab)).toBe(201);
});

test.each([
  ["blocked", "IDBFactory", "open"],
  ["full", "IDBObjectStore", "put"],
])("with storage that is %s, it says so after an edit, and the address keeps the points", async (_, owner, method) => {
  const page = await site.newPage();
  await page.addInitScript(
    ([owner, method]) => {
      window[owner].prototype[method] = () => {
        throw new DOMException("Refused");
      };
    },
    [owner, method],
  );
  const lab = await visit(page, site.url);
  const warning = lab.element.getByText(/Autosave is off/);
  expect(await warning.count()).toBe(0);
  await lab.click(CORNER);
  await warning.waitFor();
  await page.waitForURL(/#v1/);
  await reload(lab);
  expect(await rows(lab)).toBe(121);
});

test("lasting storage is asked for once there is a table", async () => {
  const lab = await site.open();
  await lab.page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => window.asked++;
  });
  await importTable(lab, tableText(40));
  await lab.pickModel("knn");
  expect(await lab.page.evaluate(() => window.asked)).toBe(1);
});

test("the offline file stores a table only when asked", async () => {
  const lab = await visit(await site.newPage(), pathToFileURL("dist/offline.html").href);
  await importTable(lab, tableText(40));
  await lab.pickModel("knn");
  expect([await shelf(lab.page), await lab.page.evaluate(() => localStorage.length + location.hash)]).toEqual([
    [],
    "0",
  ]);
  await lab.press("Save it anyway");
  await expect.poll(() => shelf(lab.page)).toHaveLength(1);
  await reload(lab);
  expect([await rows(lab), await lab.button("Save it anyway").count()]).toEqual([40, 0]);
});
