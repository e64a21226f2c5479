// What the page says in words and numbers, and what it makes of typed ones.
import { expect, test } from "vitest";
import { Driver, PHONE, useSite } from "./harness.js";

const site = useSite();
const text = (lab, selector) => () => lab.element.locator(selector).first().innerText();
const box = (lab, name) => lab.element.getByRole("textbox", { name: `${name} =` });

async function type(lab, name, typed) {
  await box(lab, name).fill(typed);
  await box(lab, name).press("Enter");
  await lab.settle();
}

/** The texts that are wider than their boxes. */
const cutShort = (lab, selector) =>
  lab.element
    .locator(selector)
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));

test("a setting's box shows the number in use, takes a number however it is typed, and refuses in the words on screen", async () => {
  const x = [
    [0, 0],
    [0, 4],
    [4, 0],
    [4, 4],
  ];
  const lab = await site.open({ data: { x, y: [..."AABB"] }, model: { algorithm: "svm", gamma: "scale" } });
  expect(await box(lab, "Gamma").inputValue()).toBe("0.125");
  await lab.press("From the data");
  expect((await lab.scene()).model.gamma).toBe(0.125);

  for (const [typed, c] of [
    ["0,5", 0.5],
    ["１０", 10],
  ]) {
    await type(lab, "Penalty C", typed);
    expect((await lab.scene()).model.c).toBe(c);
  }
  await type(lab, "Penalty C", "-1");
  await expect.poll(text(lab, ".notes")).toBe("Penalty C must be a number above 0 or “Hard margin”, not “-1”.");
  await type(lab, "Penalty C", "1,000");
  await expect.poll(text(lab, ".notes")).toContain("could mean 1000 or 1");
  expect((await lab.scene()).model.c).toBe(10);
});

test("five points say why they have no boundary, and that none is held out", async () => {
  const x = [0, 1, 2, 3, 4].map((i) => [i, i % 2]);
  const lab = await site.open({ data: { x, y: [..."AABBB"] }, model: { algorithm: "knn", k: 5 } });
  await expect.poll(text(lab, ".notes")).toContain("all vote everywhere");
  expect(
    await (await lab.reveal(lab.element.locator("[aria-label='Test share']"))).getAttribute("aria-valuetext"),
  ).toBe("0 of 5");

  await lab.setScene({ data: { x, y: [..."AABBB"] }, panel: "forest" });
  await lab.choose("Fill missing cells");
  await type(lab, "Rounds", "２");
  await expect.poll(() => box(lab, "Rounds").inputValue()).toBe("2");
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("the matrix follows the points that are scored, and a precision of nothing is not 100%", async () => {
  const lab = await site.open({
    source: { shape: "overlap", size: 200 },
    model: { algorithm: "logistic", c: 0.001 },
    threshold: 0.99,
    panel: "metrics",
  });
  const curve = lab.element.getByRole("slider", { name: "Precision and recall: set the threshold" });
  await expect.poll(() => curve.getAttribute("aria-valuetext")).toContain("precision –");
  const counted = () =>
    lab.element
      .locator(".scores .confusion td:not(.corner)")
      .allInnerTexts()
      .then((cells) => cells.reduce((sum, cell) => sum + Number(cell), 0));
  expect(await counted()).toBe(50);
  await lab.press("Training points");
  await expect.poll(counted).toBe(150);
  await lab.press("Data");
  await expect.poll(counted).toBe(50);
});

test("logistic regression is not offered for values outside 0 to 1", async () => {
  const lab = await site.open({
    data: {
      x: [
        [0, 0],
        [1, 1],
        [2, 0],
      ],
      y: [3, 7, 7],
    },
    model: { algorithm: "logistic" },
  });
  await lab.choose("Regression");
  await lab.settle();
  expect((await lab.scene()).model).toMatchObject({
    task: "regress",
    algorithm: expect.not.stringMatching("logistic"),
  });
  await lab.element.locator(".model .picker").click();
  await lab.element.locator("[data-algorithm=cart]").waitFor();
  expect(await lab.element.locator("[data-algorithm=logistic]").count()).toBe(0);
});

test("a chosen language outlasts the one in the address", async () => {
  const page = await site.newPage();
  await page.goto(`${site.url}?lang=zh`);
  const lab = new Driver(page);
  await lab.settle();
  await lab.choose("English");
  await expect.poll(() => page.url()).not.toContain("lang=");
  await page.reload();
  await lab.settle();
  expect(await lab.element.getAttribute("lang")).toBe("en");
});

test("the table shows whole row numbers, takes a decimal comma, and says when a row has left the plot", async () => {
  const lab = await site.open({
    source: { shape: "moons", size: 12_000 },
    model: { algorithm: "bayes" },
    panel: "table",
  });
  await lab.element.getByRole("grid").focus();
  for (const key of ["Control+ArrowDown", "ArrowRight"]) await lab.page.keyboard.press(key);
  await lab.element.getByRole("rowheader", { name: "12000" }).waitFor();
  expect(await cutShort(lab, ".sheet [role=rowgroup] .number span")).toEqual([]);
  await lab.page.keyboard.type("170,5\n", { delay: 30 });
  await expect.poll(text(lab, ".panel .note")).toContain("Row 12,000 is outside the plot.");
  expect(await lab.element.evaluate(({ scene }) => scene.data.x.at(-1)[0])).toBe(170.5);
  await lab.element.locator(".panel .note button").click();
  await expect.poll(() => lab.element.locator(".panel .note").count()).toBe(0);
});

test.each([
  [200, 4],
  [12_000, 8],
])("ID3's diagram of %d points in %d bins cuts no label short, and runs none into the next", async (size, bins) => {
  const lab = await site.open({ source: { shape: "moons", size }, model: { algorithm: "id3", bins }, panel: "inside" });
  await lab.element.getByRole("tree").waitFor();
  expect(await cutShort(lab, ".node :is(small, .branch)")).toEqual([]);
  const labels = await lab.element.locator(".node .branch").evaluateAll((all) =>
    all.map((one) => {
      const range = new Range();
      range.selectNodeContents(one);
      return range.getBoundingClientRect().toJSON();
    }),
  );
  expect(labels.length).toBeGreaterThan(4);
  expect(
    labels.filter((a) => labels.some((b) => b.bottom === a.bottom && b.left > a.left && b.left < a.right + 3)),
  ).toEqual([]);
});

test("a lesson file's faults are in sight on a phone, and its goal is never rounded into being met", async () => {
  const lab = await site.open({ panel: "lessons" }, PHONE);
  const choose = (scene, goal) => {
    const lesson = { title: "Mine", scene, steps: [{ question: "Q", try: "T", answer: "A", goal: [goal] }] };
    const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(lesson)) };
    return lab.element.locator(".panel input[type=file]").setInputFiles(file);
  };
  await choose({ source: { shape: "spiral" } }, { fact: "steps", atLeast: 1 });
  await expect.poll(text(lab, ".panel .refusal")).toMatch(/moons.*spirals.*not "spiral"/);
  const { y, height } = await lab.element.locator(".panel .refusal").boundingBox();
  expect([y >= 0, Math.floor(y + height) <= PHONE.viewport.height]).toEqual([true, true]);

  // One split leaves a squared error of 2 × 1.001², of about 10 in all.
  const data = {
    x: [
      [0, 0],
      [0, 0],
      [1, 0],
      [1, 0],
    ],
    y: [-1.001, 1.001, 2.829, 2.829],
  };
  await choose(
    { data, model: { algorithm: "cart", task: "regress" }, panel: "scores" },
    { fact: "train.r2", atLeast: 0.8 },
  );
  await expect.poll(text(lab, ".panel .refusal")).toMatch(/no panel "scores".*metrics \(Scores\)/);
  await lab.press("Start anyway");
  await expect.poll(text(lab, ".checklist .now")).toBe("now 0.7997");
});
