import { expect, test } from "vitest";
import { EXAMPLES } from "../../www/features/examples/list.ts";
import { violations } from "./axe.js";
import { chooseExample, openExample } from "./examples.js";
import { PHONE, useSite } from "./harness.js";
import { beginLesson, dataOf, importTable, reload, shelf, tableText, visit } from "./visitor.js";

const site = useSite();
const note = (lab) => lab.element.locator(".example-note");

test("browsing every example pushes out none of the visitor's work, and a later visit opens that", async () => {
  const lab = await site.arrive();
  await importTable(lab, tableText(12));
  const own = await dataOf(lab);
  await lab.choose("Import");
  await lab.element.getByRole("button", { name: /^Worked examples/ }).click();
  await lab.element.locator("[data-example]:focus").waitFor();
  expect(await violations(lab.page)).toEqual([]);
  for (const name of Object.keys(EXAMPLES)) {
    await chooseExample(lab, name);
    expect(await note(lab).innerText(), name).not.toMatch(/example\.|Changed/);
    await lab.choose("All examples");
  }
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
  expect((await shelf(lab.page)).filter(({ kind }) => kind === "own").map(({ name }) => name)).toEqual(["trees.csv"]);
  expect(await dataOf(await visit(lab.page, site.url))).toEqual(own);
});

test("an example is one step to undo, and its edits survive a reload and a link", async () => {
  const lab = await site.arrive();
  const { panel: _, ...before } = await lab.scene();
  await openExample(lab, "li-7.1");
  await lab.press("Undo");
  expect(await lab.scene()).toMatchObject(before);
  expect(await note(lab).count()).toBe(0);
  await lab.press("Redo");
  await note(lab).waitFor();
  await lab.settle();
  const [original, box] = [await dataOf(lab), await lab.plot.boundingBox()];

  await lab.drag([4, 3], [3, 1]);
  expect(await note(lab).innerText()).toMatch(/Li Hang.*example 7\.1.*Changed/s);
  expect(await lab.plot.boundingBox()).toEqual(box);
  const edited = await lab.scene();
  await shelf(lab.page);
  await reload(lab);
  expect(await lab.scene()).toEqual(edited);

  const other = await visit(await site.newPage(), await lab.element.evaluate((element) => element.link()));
  expect(await other.scene()).toEqual(edited);
  await other.press("Changed: restore it");
  expect(await dataOf(other)).toEqual(original);
  expect(await note(other).innerText()).not.toContain("Changed");
});

test("other data ends the credit, and is the visitor's own work with their own test share", async () => {
  const lab = await site.arrive();
  const { testShare } = await lab.scene();
  await openExample(lab, "li-5.2");
  await lab.press("Data");
  await lab.press("Moons");
  expect(await lab.scene()).toMatchObject({ example: null, testShare });
  expect(await note(lab).count()).toBe(0);
  expect((await shelf(lab.page)).map(({ kind }) => kind)).toEqual(["own", "example"]);
});

test("an example leaves a lesson, and Undo then leads to the work from before the lesson", async () => {
  const lab = await site.arrive();
  await lab.click([0, 3]);
  const own = await dataOf(lab);
  await beginLesson(lab, "K and overfitting");
  await lab.press("Lessons");
  await lab.element.locator(".to-examples").click();
  await lab.element.getByText("Opening an example leaves the lesson").waitFor();
  await chooseExample(lab, "mitchell-3.4");
  expect(await lab.element.locator(".guide").count()).toBe(0);
  await lab.press("Undo");
  expect(await dataOf(lab)).toEqual(own);
});

test("a table opens in the page's language, and the note offers the other", async () => {
  const lab = await site.arrive();
  await openExample(lab, "zhou-7.3");
  expect((await lab.scene()).view.at).toEqual(["green", "curled", "muffled", "clear", "sunken", "hard", 0.697, 0.46]);
  await lab.element.evaluate((element) => element.setAttribute("lang", "zh-CN"));
  await lab.press("用中文显示数据表");
  expect((await lab.scene()).view.at).toEqual(["青绿", "蜷缩", "浊响", "清晰", "凹陷", "硬滑", 0.697, 0.46]);
  expect(await note(lab).innerText()).toContain("周志华《机器学习》7.3 节");
});

test("on a phone the plot, the note and the working are in view together, and nothing is too wide", async () => {
  const lab = await site.arrive(PHONE);
  for (const name of ["li-4.2", "zhou-4.2"]) {
    await openExample(lab, name);
    const top = async (part) => (await part.first().boundingBox()).y;
    await expect.poll(() => top(lab.element.locator(".pages"))).toBeLessThan(PHONE.viewport.height);
    expect([await top(lab.plot), await top(note(lab))].every((y) => y >= 0)).toBe(true);
    expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  }
  expect(await violations(lab.page, { hasOverlay: true })).toEqual([]);
});

test("the classic figures show what they are known for", async () => {
  const lab = await site.arrive();
  const scores = async (column) =>
    (await lab.element.locator(`table.lineup >> nth=0 >> tbody td:nth-of-type(${column})`).allInnerTexts()).map(
      Number.parseFloat,
    );
  await openExample(lab, "xor");
  expect(await lab.element.locator(".side").innerText()).toContain("Still making mistakes");
  await openExample(lab, "iris");
  expect(await lab.element.locator(".scores").innerText()).toMatch(/98%\s+150 points/);
  await openExample(lab, "polynomials");
  const [constant, line, cubic, ninth, ridge] = await scores(1);
  expect([constant, ninth, line < cubic, ridge < ninth]).toEqual([0, 1, true, true]);
  await openExample(lab, "mixture");
  const [[, , nearest], tested] = [await scores(1), await scores(2)];
  expect([nearest, tested.indexOf(Math.max(...tested))]).toEqual([100, 1]);
});
