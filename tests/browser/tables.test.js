import axe from "axe-core";
import { expect, test } from "vitest";
import { useSite } from "./harness.js";

const site = useSite();

const FLOWERS =
  "length (cm)\twidth\tkind\n1\t1\tsmall\n1.5\t2\tsmall\n2\t1.2\tsmall\n6\t5\ttall\n7\t6.5\ttall\n8\t5.5\ttall";
const POINTS = {
  data: {
    x: [
      [0, 0],
      [1, 5],
      [2, 1],
      [9, 8],
    ],
    y: ["A", "A", "A", "B"],
  },
  model: { algorithm: "knn", k: 3 },
};

const dialog = (lab) => lab.element.getByRole("dialog");
const menu = (lab, name) => lab.element.getByRole("combobox", { name, exact: true });
const alert = (lab) => dialog(lab).getByRole("alert").innerText();
const cursor = (lab) =>
  lab.element.getByRole("grid").evaluate((grid) => {
    const cell = grid.getRootNode().getElementById(grid.getAttribute("aria-activedescendant"));
    return [cell.parentElement.firstElementChild.textContent, cell.textContent.trim()];
  });

async function paste(lab, text) {
  await lab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await lab.page.keyboard.press("ControlOrMeta+V");
}

async function chooseFile(lab, buffer, name = "table.csv") {
  await lab.choose("Import");
  const chooser = lab.page.waitForEvent("filechooser");
  await lab.button("Choose a file").click();
  await (await chooser).setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(buffer) });
}

async function violations(lab) {
  await lab.page.evaluate(axe.source);
  const { violations } = await lab.page.evaluate(() => window.axe.run());
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("a pasted table becomes a picture that can be probed, in one undo step", async () => {
  const lab = await site.open({ model: { algorithm: "knn", k: 3 } });
  const before = await lab.scene();
  await paste(lab, FLOWERS);
  await lab.press("Use this table");
  expect((await lab.scene()).data).toMatchObject({ features: ["length (cm)", "width"], target: "kind" });
  expect(
    await lab.classesAt([
      [2, 2],
      [7, 5],
    ]),
  ).toEqual(["A", "B"]);

  await lab.press("Probe a prediction");
  // The plot makes room for the sentence.
  await lab.element.locator(".probe-says").waitFor();
  await lab.click([6.5, 4.5]);
  expect((await lab.scene()).probe[0]).toBeCloseTo(6.5, 1);
  await lab.press("Why");
  await expect
    .poll(() => lab.element.getByRole("group", { name: "Why" }).innerText())
    .toMatch(/3 of the 3 nearest points are tall/);
  await lab.press("Undo");
  expect((await lab.scene()).data).toEqual(before.data);
});

test("a GB18030 file points to the encoding menu, and then has its Chinese labels", async () => {
  const lab = await site.open();
  // 长,宽,类别 and the classes 猫 and 狗.
  const bytes = "b3a42cbfed2cc0e0b1f00a312c322cc3a80a332c342cb9b70a";
  await chooseFile(lab, Buffer.from(bytes, "hex"));
  expect(await alert(lab)).toContain("Encoding menu");
  await menu(lab, "Encoding").selectOption({ label: "GB18030" });
  await lab.press("Use this table");
  expect((await lab.scene()).data).toMatchObject({ features: ["长", "宽"], target: "类别", y: ["猫", "狗"] });
  expect(await lab.button("Class 猫").count()).toBe(1);
});

test("a dropped file is read, and its problems are answered one click each", async () => {
  const lab = await site.open();
  const dataTransfer = await lab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const text = ",a,b,c\n0,1,2,Setosa\n1,oops,3,setosa\n2,4,5,setosa\n3,6,7,other\n4,8,9,";
    transfer.items.add(new File([text], "dropped.csv"));
    return transfer;
  });
  await lab.plot.dispatchEvent("drop", { dataTransfer });
  expect(await alert(lab)).toContain("Row 3, column “a”");
  await lab.button("Read as missing").click();
  await lab.button("Merge them").click();
  await lab.button("Keep them apart").waitFor();
  expect(await dialog(lab).getByRole("status").innerText()).toContain("2 classes. 1 row has no target");
  expect(await violations(lab)).toEqual([]);
  await menu(lab, "Kind of b").selectOption({ label: "Categories" });
  await dialog(lab).getByText("5 values").waitFor();
  await lab.press("Use this table");
  const { x, y, features } = (await lab.scene()).data;
  expect([features, x[1], y]).toEqual([
    ["a", "b"],
    [null, "3"],
    ["setosa", "setosa", "setosa", "other"],
  ]);
});

test.each([
  ["too large", Buffer.alloc(20 * 2 ** 20 + 1, "1"), "limit of 20 MB"],
  ["of too many classes", Array.from({ length: 99 }, (_, i) => `${i},${i},c${i % 33}`).join("\n"), "limit of 32"],
])("a file %s is refused, and the scene stays as it was", async (_, content, message) => {
  const lab = await site.open();
  const before = await lab.scene();
  await chooseFile(lab, content);
  if (typeof content === "string") await menu(lab, "Target").selectOption({ label: "x3" });
  await dialog(lab).getByText(message).waitFor();
  expect(await lab.button("Use this table").isDisabled()).toBe(true);
  await lab.page.keyboard.press("Escape");
  expect(await lab.scene()).toEqual(before);
});

test("a built-in table is credited, and can be regressed or taken without labels", async () => {
  const lab = await site.open({ model: { algorithm: "bayes" } });
  const open = async (target) => {
    await lab.choose("Import");
    await lab.element.getByRole("button", { name: /^Palmer penguins/ }).click();
    await menu(lab, "Target").selectOption({ label: target });
    expect(await dialog(lab).innerText()).toContain("Gorman; Palmer Station LTER. CC0");
    await lab.press("Use this table");
    return lab.scene();
  };
  const regressed = await open("body mass (g)");
  expect([regressed.model.task, regressed.data.y.length, regressed.data.y[0]]).toEqual(["regress", 342, 3750]);
  expect((await lab.picture()).colours).toBeGreaterThan(20);
  expect((await open("None (unlabelled)")).data.classes).toEqual(["unlabelled"]);
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("the target stays when another column's kind is changed", async () => {
  const lab = await site.open();
  await paste(lab, "age,income,rooms,price\n30,2.5,3,210.5\n41,3.5,4,340.5\n52,1.5,2,150.5\n63,4.5,3,280.5");
  await menu(lab, "Kind of rooms").selectOption({ label: "Categories" });
  await dialog(lab).getByText("3 values").waitFor();
  await lab.press("Use this table");
  const { data, model } = await lab.scene();
  expect([data.target, data.features, model.task]).toEqual(["price", ["age", "income", "rooms"], "regress"]);
});

test("choices last through a correction of the pasted text, but not into another table", async () => {
  const lab = await site.open();
  const box = dialog(lab).getByRole("textbox");
  const first = "a;b;c\n1,5;2;u\n2,5;3;v\n3,5;4;u";
  await paste(lab, first);
  await menu(lab, "Decimal mark").selectOption({ label: "1,5" });
  await menu(lab, "Kind of b").selectOption({ label: "Categories" });
  await dialog(lab).getByText("3 values").waitFor();
  await box.fill(`${first}\n4,5;5;v`);
  await dialog(lab).getByText("4 values").waitFor();
  await box.fill("a,b,c\n1.234,7,u\n2.345,8,v");
  await lab.press("Use this table");
  expect((await lab.scene()).data.x).toEqual([
    [1.234, 7],
    [2.345, 8],
  ]);
});

test("hostile labels stay text in the page and in every export", async () => {
  const lab = await site.open({ model: { algorithm: "cart" } });
  await paste(lab, FLOWERS.replaceAll("small", "<img src=x>").replaceAll("tall", "=1+1").replace("width", "'''w"));
  await dialog(lab).getByRole("cell", { name: "<img src=x>" }).first().waitFor();
  await lab.press("Use this table");
  await lab.press("Table");
  await lab.choose("Export");
  expect(String(await lab.save("Save CSV")).split("\n")).toEqual(
    expect.arrayContaining([
      "\ufefflength (cm),'''w,kind,split,predicted,score: <img src=x>,score: =1+1",
      "6,5,'=1+1,train,'=1+1,0,1",
    ]),
  );
  expect(String(await lab.save("Save .txt"))).toBe(
    "IF length (cm) ≤ 4 THEN <img src=x> (100%; 3 rows)\nIF length (cm) > 4 THEN =1+1 (100%; 3 rows)\n",
  );
  expect(String(await lab.save("Save .py"))).toContain('CLASSES = ["<img src=x>", "=1+1"]');
  const png = await lab.save("Save PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16) > (await lab.picture()).side]).toEqual(["PNG", true]);
  expect(await lab.element.locator("img").count()).toBe(0);
  expect(await violations(lab)).toEqual([]);
});

test("rows are edited, sorted and deleted by keyboard", async () => {
  const lab = await site.open({ ...POINTS, panel: "table" });
  const keys = async (...keys) => {
    for (const key of keys) await lab.page.keyboard.press(key);
    await lab.settle();
  };
  const data = async () => (await lab.scene()).data;
  await lab.element.getByRole("grid").focus();
  await keys("ArrowDown", "ArrowDown", "ArrowRight", "7", ".", "5", "Enter");
  expect((await data()).x[1]).toEqual([7.5, 5]);
  await keys("x", "Enter");
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([expect.stringContaining("“x” is not a number")]);
  await keys("Escape", "ArrowLeft", "C", "Enter", "End", "Enter");
  expect(await data()).toMatchObject({ y: ["A", "C", "A", "B"], test: [false, true, false, false] });

  await keys("Home", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter", "Enter", "ArrowDown");
  expect(await cursor(lab)).toEqual(["4", "9"]);
  expect(await violations(lab)).toEqual([]);
  await keys("Delete");
  expect([(await data()).y, await cursor(lab)]).toEqual([
    ["A", "C", "A"],
    ["2", "7.5"],
  ]);
  await keys("ControlOrMeta+Z");
  expect((await data()).y).toHaveLength(4);
});

test("the table follows the plot's selection, and can list only the mistakes", async () => {
  const lab = await site.open({ ...POINTS, panel: "table" });
  await lab.click([2, 1]);
  expect(await cursor(lab)).toEqual(["3", "A"]);
  await lab.element.getByRole("checkbox", { name: "Misclassified only" }).check();
  await expect.poll(() => lab.element.getByRole("grid").getByRole("rowheader").allInnerTexts()).toEqual(["4"]);
});

test("of 50,000 rows only those in sight are made", async () => {
  const lab = await site.open({ model: { algorithm: "bayes" }, panel: "table" });
  const rows = Array.from({ length: 50_000 }, (_, i) => `${i + 0.5 * (i % 3)},${i % 97},${i % 2 ? "odd" : "even"}`);
  await chooseFile(lab, `a,b,c\n${rows.join("\n")}`);
  await lab.button("Use this table").click();
  const grid = lab.element.locator("[role=grid][aria-rowcount='50001']");
  await grid.press("Control+End");
  await grid.press("Home");
  await grid.press("ArrowRight");
  await grid.press("ArrowRight");
  expect(await cursor(lab)).toEqual(["50000", "49999.5"]);
  expect(await grid.evaluate((grid) => grid.scrollHeight - grid.scrollTop - grid.clientHeight)).toBeLessThan(2);
  expect(await grid.getByRole("row").count()).toBeLessThan(60);
});
