// Naming, colouring, adding and removing classes.
import { expect, test } from "vitest";
import { useSite } from "./harness.js";

const site = useSite();
const TWO = {
  data: { x: [-2, -1, 1, 2].map((x) => [x, 0]), y: [..."AABB"] },
  view: { xRange: [-3, 3], yRange: [-3, 3] },
  model: { algorithm: "knn", k: 1 },
};

async function rename(lab, from, to) {
  const name = lab.element.getByLabel(`Name of class ${from}`, { exact: true });
  await name.fill(to);
  await name.press("Enter");
  await lab.settle();
}

/** The strongest channel of the regions' colour at the left and at the right. */
const hues = (lab) =>
  lab.plot.locator(".regions").evaluate((canvas) =>
    [5, canvas.width - 5].map((x) => {
      const rgb = [...canvas.getContext("2d").getImageData(x, 5, 1, 1).data.slice(0, 3)];
      return ["red", "green", "blue"][rgb.indexOf(Math.max(...rgb))];
    }),
  );

test("a class keeps its colour and its brush through renaming, and undo and a link keep the rest", async () => {
  const lab = await site.open(TWO);
  await lab.press("Class A");
  await lab.choose("Rename or recolour…");
  await rename(lab, "A", "Zebra");
  expect(await hues(lab)).toEqual(["blue", "red"]);
  await rename(lab, "B", "Zebra");
  expect(await lab.element.getByRole("alert").textContent()).toBe("Another class is already called Zebra.");
  await lab.element.getByRole("group", { name: "Colour of class B" }).getByRole("button", { name: "Green" }).click();
  await lab.page.keyboard.press("Escape");
  await lab.click([-2, 2]);
  expect((await lab.scene()).data.y).toEqual(["Zebra", "Zebra", "B", "B", "Zebra"]);
  expect(await hues(lab)).toEqual(["blue", "green"]);

  const link = await lab.element.evaluate((element) => element.link());
  await lab.press("Undo");
  await lab.press("Undo");
  expect(await hues(lab)).toEqual(["blue", "red"]);
  await lab.page.goto("about:blank");
  await lab.page.goto(link);
  await lab.settle();
  expect(await hues(lab)).toEqual(["blue", "green"]);
});

test("the key names the classes just where no brush does", async () => {
  const lab = await site.open(TWO);
  const named = () => lab.element.locator(".key .named-class").allInnerTexts();
  expect(await named()).toEqual([]);
  await lab.element.evaluate((element) => element.setAttribute("controls", "scores"));
  await expect.poll(named).toEqual(["A", "B"]);
});
