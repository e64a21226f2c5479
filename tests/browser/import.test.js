// From a course file to a picture, and back to the user's sheet.
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { fit, init } from "../../dist/engine.js";
import { xlsx } from "../tables/workbooks.js";
import { useSite } from "./harness.js";

const site = useSite();

const dialog = (lab) => lab.element.getByRole("dialog");
const menu = (lab, name) => lab.element.getByRole("combobox", { name, exact: true });
const status = (lab) => dialog(lab).getByRole("status").innerText();

async function give(lab, name, content) {
  await lab.choose("Import");
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  await dialog(lab).locator("input[type=file]").setInputFiles(file);
}

async function savedPredictions(lab) {
  await lab.choose("Export");
  const lines = String(await lab.save("Save CSV"))
    .trim()
    .split("\n");
  await lab.page.keyboard.press("Escape");
  return lines;
}

test("a workbook of two sheets becomes a picture of the chosen one, by a module that loads only then", async () => {
  const lab = await site.open({ model: { algorithm: "knn", k: 1 } });
  const fetched = [];
  lab.page.on("request", (request) => request.url().endsWith("workbooks.wasm") && fetched.push(request.url()));
  await give(lab, "a.csv", "a,b,c\n1,2,u\n3,4,v");
  await dialog(lab).getByText("2 rows").waitFor();
  await lab.page.keyboard.press("Escape");
  expect(fetched).toEqual([]);

  const spring = [
    ["rain", "sun", "crop"],
    [1, 2, "poor"],
    [3, 4, "good"],
  ];
  const autumn = [
    ["Autumn"],
    [],
    ["height", "width", "kind"],
    [1, 1.125, "low"],
    [2, 2, "low"],
    [8, 7, "tall"],
    [7, 9, "tall"],
  ];
  await give(lab, "garden.xlsx", xlsx({ Spring: spring, Autumn: autumn }));
  await dialog(lab).getByRole("cell", { name: "poor" }).waitFor();
  await menu(lab, "Sheet").selectOption({ label: "Autumn" });
  await dialog(lab).getByText("4 rows").waitFor();
  await lab.press("Use this table");
  const { data } = await lab.scene();
  expect([data.features, data.target, data.x[0]]).toEqual([["height", "width"], "kind", [1, 1.125]]);
  expect(
    await lab.classesAt([
      [2, 3],
      [7, 6],
    ]),
  ).toEqual(["A", "B"]);
  expect(fetched).toHaveLength(1);
});

test("a skipped row is shown and can be put back, and a guessed target is asked about", async () => {
  const lab = await site.open();
  await give(lab, "marks.csv", "name,year,a,b\nAnn,1,1.5,2.5\nBo,2,3.5,4.5\nCyril,1,5.5,7.5\nAlle,,10.5,14.5");
  await dialog(lab).getByText("Skipped 1 row: total").waitFor();
  expect(await dialog(lab).getByRole("listitem").innerText()).toMatch(/Row 5 · total\s+Alle, 10.5, 14.5/);
  await lab.button("Put back row 5").click();
  await expect.poll(() => status(lab)).toContain("4 rows");
  await lab.button("Skip again").click();
  await expect.poll(() => status(lab)).toContain("3 rows");
  await lab.button("Predict “year”").click();
  await lab.press("Use this table");
  expect((await lab.scene()).data.y).toEqual([1, 2, 1]);
});

test("predictions.csv lines up with the sheet after edits and a reload, and unticked columns are not shared", async () => {
  const lab = await site.open({ model: { algorithm: "knn", k: 1, scale: "none" } });
  const sheet = [
    "Student ID,a,kind,b",
    "s-one,1,low,1",
    "s-two,2,,2",
    "",
    "s-three,8,tall,9",
    "s-four,9,tall,2",
    "s-five,7,,8",
  ];
  await give(lab, "class.csv", sheet.join("\n"));
  await expect.poll(() => status(lab)).toContain("3 rows, 2 features, 2 classes. 2 rows have no target");
  await lab.press("Use this table");
  await lab.click([9, 2]);
  await lab.page.keyboard.press("Delete");
  await lab.settle();
  await lab.click([3, 6]);
  const lines = await savedPredictions(lab);
  expect(lines.slice(0, -1)).toEqual([
    "Student ID,a,kind,b,split,predicted,score: low,score: tall",
    "s-one,1,low,1,train,low,1,0",
    "s-two,2,,2,no target,low,1,0",
    ",,,,,,,",
    "s-three,8,tall,9,train,tall,0,1",
    "s-four,,,,deleted,,,",
    "s-five,7,,8,no target,tall,0,1",
  ]);
  expect(lines.at(-1)).toMatch(/^,[\d.]+,low,/);

  await lab.choose("Share");
  expect(String(await lab.save("Save scene"))).not.toMatch(/s-one|Student/);
  await lab.page.keyboard.press("Escape");
  const link = await lab.element.evaluate((element) => element.link());
  expect(String(inflateSync(Buffer.from(link.split(".").at(-1), "base64url")))).not.toMatch(/s-one|Student|sheet/);

  await lab.page.reload();
  await lab.settle();
  expect(await savedPredictions(lab)).toEqual(lines);

  await lab.press("Data");
  await lab.press("Recent");
  const file = String(await lab.save(/^Save as a file/));
  expect(file).not.toMatch(/s-one|Student/);
  expect(JSON.parse(file).data).toEqual((await lab.scene()).data);
});

test.each([
  ["svm", "svm"],
  ["logistic", "knn"],
])("from %s, the penguins' mass opens on a model that fits it", async (from, algorithm) => {
  const lab = await site.open({ model: { algorithm: from } });
  await lab.choose("Import");
  await lab.element.getByRole("button", { name: /^Palmer penguins/ }).click();
  await menu(lab, "Target").selectOption({ label: "body mass (g)" });
  await lab.press("Use this table");
  const { model, data } = await lab.scene();
  await init();
  const held = data.x.filter((_, row) => data.test[row]);
  const truth = data.y.filter((_, row) => data.test[row]);
  const errors = fit(model, data)
    .predict(held)
    .map((mass, i) => (mass - truth[i]) ** 2);
  expect(model.algorithm).toBe(algorithm);
  expect(1 - errors.reduce((sum, error) => sum + error) / held.length / 800 ** 2).toBeGreaterThan(0.75);
});
