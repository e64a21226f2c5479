// What the visitor on the random walk may do, by clicks and keys. A move that does not apply now returns nothing.
// Any other returns what it meant: `rows`, the rows that must be showing after it, if it knows them, and `isEdit`.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { beginLesson, dataOf, importTable, reload, shelf, tableText, visit } from "../visitor.js";

const LINKS = JSON.parse(readFileSync("tests/scene/v1/links.json", "utf8"));

export const rowsOf = ({ x, y }) => x.map((cells, row) => [...cells, y[row]]);
const offers = async (lab, name) => {
  const button = lab.element.getByRole("button", { name, exact: true, includeHidden: true });
  return (await button.and(lab.page.locator(":not([aria-disabled])")).count()) > 0;
};
const isInLesson = (lab) => lab.element.locator(".guide").isVisible();

/** Clicks a cell of one of the table's first rows, and gives that row's index as its heading has it. */
async function pickCell({ lab, pick, rows }, column) {
  await lab.press("Table");
  if (rows.length < 4) return undefined;
  const grid = lab.element.getByRole("grid");
  await grid.evaluate((element) => element.scrollTo(0, 0));
  const place = pick([1, 2, 3]);
  const heading = grid.locator(`#cell-${place}-0`);
  const row = Number(await heading.innerText()) - 1;
  await heading.click();
  for (let i = 0; i < column; i++) await lab.page.keyboard.press("ArrowRight");
  return row;
}

const ifOffered =
  (name, isEdit) =>
  async ({ lab }) => {
    if (!(await offers(lab, name))) return undefined;
    await lab.press(name);
    return { isEdit };
  };

export const MOVES = {
  async look({ lab, pick, rows }) {
    await lab.press(pick(["Zoom in", "Zoom out", "Fit to data", "Data", "Scores", "Table", "Why"]));
    return { rows };
  },

  async model({ lab, pick, rows }) {
    await lab.pickModel(pick(["knn", "cart", "bayes"]));
    return { rows, isEdit: true };
  },

  undo: ifOffered("Undo", true),
  redo: ifOffered("Redo", true),

  async addPoint({ lab, random, rows }) {
    await lab.press("Add or drag points");
    const { x, y, width, height } = await lab.plot.boundingBox();
    await lab.page.mouse.move(x + (0.1 + 0.8 * random()) * width, y + (0.1 + 0.8 * random()) * height);
    await lab.page.mouse.down();
    await lab.page.mouse.up();
    await lab.settle();
    // A click that lands on a point only selects it.
    const added = rowsOf(await dataOf(lab)).slice(rows.length, rows.length + 1);
    return { rows: [...rows, ...added], isEdit: added.length > 0 };
  },

  async sort({ lab, pick, rows }) {
    await lab.press("Table");
    await lab.element.getByRole("grid").evaluate((element) => element.scrollTo(0, 0));
    await lab.element.locator(`#cell-0-${pick([1, 2, 3])}`).click();
    return { rows };
  },

  /** Types in two cells, one below the other. */
  async typeDown(walk) {
    const { lab, random, rows } = walk;
    if (!rows.every(([cell]) => typeof cell === "number")) return undefined;
    const first = await pickCell(walk, 2);
    if (first === undefined) return undefined;
    const below = lab.element.locator("[role=row][aria-selected=true] + [role=row] [role=rowheader]");
    const edited = [first, Number(await below.innerText()) - 1];
    const values = edited.map((row) => Number((rows[row][0] + 0.5 + random()).toFixed(2)));
    for (const [i, key] of ["ArrowDown", "Enter"].entries()) {
      await lab.page.keyboard.type(String(values[i]));
      await lab.page.keyboard.press(key);
    }
    return {
      rows: rows.map((row, i) => (edited.includes(i) ? row.with(0, values[edited.indexOf(i)]) : row)),
      isEdit: true,
    };
  },

  async deleteRow(walk) {
    const row = await pickCell(walk, 0);
    if (row === undefined) return undefined;
    await walk.lab.page.keyboard.press("Delete");
    return { rows: walk.rows.toSpliced(row, 1), isEdit: true };
  },

  async importTable({ lab, count }) {
    await importTable(lab, tableText(36, 3, 1000.25 + 100 * count), `table ${count}.csv`);
    return { isEdit: true, isNew: true };
  },

  async dataSet({ lab, pick }) {
    await lab.press("Data");
    await lab.press(pick(["Blobs", "XOR"]));
    return { isEdit: true };
  },

  async reload({ lab, rows }) {
    const wasInLesson = await isInLesson(lab);
    const isPrivate = (await dataOf(lab)).features[0] === "serial";
    await reload(lab);
    if (!isPrivate) expect(await isInLesson(lab)).toBe(wasInLesson);
    return { rowsOrSaved: rows };
  },

  async openLink({ lab, pick, url }) {
    await visit(lab.page, `${url}#${LINKS[pick(["generator", "editedDraw"])]}`);
    return {};
  },

  async openSite({ lab, url }) {
    const latest = (await shelf(lab.page)).find(({ kind }) => kind === "own");
    await visit(lab.page, url);
    return { rows: latest && rowsOf(latest.data) };
  },

  async openRecent({ lab, random }) {
    await lab.press("Data");
    const pieces = await shelf(lab.page);
    if (pieces.length === 0 || !(await offers(lab, "Recent"))) return undefined;
    await lab.press("Recent");
    const items = lab.element.locator("dialog li > :first-child");
    await expect.poll(() => items.count()).toBe(pieces.length);
    const place = Math.floor(random() * pieces.length);
    await items.nth(place).click();
    await expect.poll(async () => rowsOf(await dataOf(lab))).toEqual(rowsOf(pieces[place].data));
    return {};
  },

  async lesson({ lab, pick }) {
    if (!(await isInLesson(lab))) await beginLesson(lab, pick(["K and overfitting", "Pruning a tree"]));
    else
      await lab.element
        .locator(".guide")
        .getByRole("button", { name: pick([/^(Skip|Next|Finish)$/, /Leave/]) })
        .click();
    return {};
  },
};
