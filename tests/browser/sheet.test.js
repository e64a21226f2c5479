// Editing rows in a table that is sorted or filtered.
import { expect, test } from "vitest";
import { DESK, useSite } from "./harness.js";
import { dataOf, importSample } from "./visitor.js";

const site = useSite();
const FIVE = {
  data: {
    x: [
      [50, 1],
      [10, 2],
      [40, 3],
      [20, 4],
      [30, 5],
    ],
    y: ["A", "B", "A", "B", "A"],
  },
  model: { algorithm: "knn", k: 1 },
  panel: "table",
};

const sortBy = (lab, name) => lab.element.getByRole("columnheader", { name, exact: true }).click();
const cell = (lab, place, column) => lab.element.locator(`#cell-${place}-${column}`);
const firstColumn = async (lab) => (await dataOf(lab)).x.map(([x]) => x);

test("typing down a sorted column changes the rows that were shown there", async () => {
  const lab = await site.open(FIVE);
  const { keyboard } = lab.page;
  await sortBy(lab, "x");
  await cell(lab, 1, 2).click();
  await keyboard.type("99");
  await cell(lab, 2, 2).click();
  await keyboard.type("150");
  await keyboard.press("ArrowDown");
  await keyboard.type("160");
  await keyboard.press("Tab");
  await keyboard.type("7");
  await keyboard.press("Enter");
  expect((await dataOf(lab)).x).toEqual([
    [50, 1],
    [99, 2],
    [40, 3],
    [150, 4],
    [160, 7],
  ]);
});

test("a pasted value goes into the cursor's cell", async () => {
  const lab = await site.open(FIVE, { ...DESK, permissions: ["clipboard-read", "clipboard-write"] });
  await cell(lab, 3, 2).click();
  await lab.page.evaluate(() => navigator.clipboard.writeText("12.5\n"));
  await lab.page.keyboard.press("ControlOrMeta+V");
  await expect.poll(() => firstColumn(lab)).toEqual([50, 10, 12.5, 20, 30]);
});

test("Delete twice, sorted by prediction, removes two neighbouring rows", async () => {
  const lab = await site.open();
  await importSample(lab, /^Palmer/);
  await lab.press("Table");
  await lab.element.getByRole("grid").press("End");
  await sortBy(lab, "predicted");
  await sortBy(lab, "predicted");
  const { x } = await dataOf(lab);
  const doomed = [Number(await cell(lab, 3, 0).innerText()), Number(await cell(lab, 4, 0).innerText())];
  await cell(lab, 3, 0).click();
  for (const _ of doomed) {
    await lab.page.keyboard.press("Delete");
    await lab.settle();
  }
  expect((await dataOf(lab)).x).toEqual(x.filter((_, row) => !doomed.includes(row + 1)));
});

test("the heading counts the rows that the filter shows", async () => {
  const lab = await site.open({ panel: "table" });
  await lab.element.getByLabel("Misclassified only").check();
  await lab.element.getByRole("heading", { name: "8 of 200 rows" }).waitFor({ timeout: 10_000 });
  expect(await lab.element.getByRole("grid").getByRole("rowheader").count()).toBe(8);
});
