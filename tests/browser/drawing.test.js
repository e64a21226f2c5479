// Drawing one's own boundary: with the mouse, keys and a finger, on the projector, in exports and in homework.
import { expect, test } from "vitest";
import { violations } from "./axe.js";
import { drop, field, guide, jsonFile, menu } from "./classroom.js";
import { PHONE, useSite } from "./harness.js";
import { beginLesson, drawThrough, fingers, reload } from "./visitor.js";

const site = useSite();
const DRAW = "Draw your own boundary";
/** The model's boundary is x = 0. The last two rows are for testing. */
const SCENE = {
  data: {
    x: [
      [-2, 1],
      [-2, -1],
      [2, 1],
      [2, -1],
      [-0.5, 2],
      [2.5, 0],
    ],
    y: [..."AABBAB"],
    test: [false, false, false, false, true, true],
  },
  model: { algorithm: "svm", kernel: "linear", c: 10 },
  view: { xRange: [-3, 3], yRange: [-3, 3] },
};
const AT_MINUS_ONE = [
  [-1, -1],
  [-1, 1],
];

const card = (lab) => lab.element.locator("section.drawing");
const scores = (lab) => card(lab).locator("b").allInnerTexts();
const drawingOf = async (lab) => (await lab.scene()).drawing;
/** Whether anything is drawn over the points at each place. */
const inked = (lab, places) =>
  lab.plot.locator("canvas:last-child").evaluate(
    (canvas, places) =>
      places.map(([x, y]) => {
        const [left, top] = [x + 3, 3 - y].map((along) => (along / 6) * canvas.width);
        return canvas.getContext("2d").getImageData(left, top, 1, 1).data[3] > 0;
      }),
    places,
  );

test("a guess on the projector is scored while hidden, and Reveal hatches only where the model differs", async () => {
  const lab = await site.open(SCENE);
  await lab.press("Projector");
  await lab.press("Draw a guess");
  await card(lab).waitFor();
  await drawThrough(lab, AT_MINUS_ONE);
  expect(await scores(lab)).toEqual(["100%", "50%"]);
  expect((await lab.scene()).data.x).toEqual(SCENE.data.x);
  await lab.press("Reveal");
  expect(
    await inked(lab, [
      [-1.5, 2.5],
      [-0.8, 2.5],
      [-0.2, -2.5],
      [0.2, -2.5],
    ]),
  ).toEqual([false, true, true, false]);
  await lab.page.keyboard.press("p");
  await lab.element.locator(".pad").waitFor({ state: "detached" });
});

test("a line moves by keys and shows its margin, and is undone, reloaded, exported and left behind", async () => {
  const lab = await site.open(SCENE);
  await lab.press(DRAW);
  await lab.press("Straight line");
  expect(await card(lab).innerText()).toContain("No margin");
  await lab.drag([-0.6, -2], [-0.6, 2]);
  const handles = lab.element.locator(".handle");
  for (const handle of await handles.all()) await handle.press("Shift+ArrowRight");
  await lab.settle();
  expect(Number(/margin is ([\d.]+)/.exec(await card(lab).innerText())[1])).toBeCloseTo(3.4, 1);
  expect(await violations(lab.page)).toEqual([]);
  const line = await drawingOf(lab);
  await lab.press("Clear your boundary");
  await lab.press("Undo");
  await lab.press("Done");
  await reload(lab);
  expect(await drawingOf(lab)).toEqual(line);

  await lab.press("Export");
  const svg = String(await lab.save("Save SVG"));
  for (const part of ["Your boundary", "differs", "stroke-dasharray"]) expect(svg).toContain(part);
  await lab.press("Close");
  await lab.press("Regression");
  expect([await drawingOf(lab), await card(lab).count()]).toEqual([null, 0]);
  expect(await lab.element.getByText(DRAW).count()).toBe(0);
});

test("on a small phone, a lesson's step takes a finger's stroke with its pens in view", async () => {
  const lab = await site.open(SCENE, { ...PHONE, viewport: { width: 375, height: 553 } });
  await beginLesson(lab, DRAW);
  await lab.press("Skip");
  const { data } = await lab.scene();
  const before = await lab.plot.boundingBox();
  await (await fingers(lab.page)).swipe(await lab.at([0, -2]), [0, -120]);
  await expect.poll(() => drawingOf(lab)).toHaveLength(1);
  expect([(await lab.scene()).data, await lab.plot.boundingBox()]).toEqual([data, before]);
  expect(await guide(lab).locator(".now").innerText()).toMatch(/now [\d.]+%/);
  const pen = await guide(lab).getByRole("button", { name: "Freehand" }).boundingBox();
  expect(pen.y).toBeGreaterThan(before.y + before.height);
  expect(pen.y + pen.height).toBeLessThan(553);
});

test("a teacher picks a goal from a drawing, and a student's drawing is marked", async () => {
  const teacher = await site.open({ ...SCENE, layers: { regions: false } });
  for (const name of ["Lessons", "Write a lesson"]) await teacher.press(name);
  await field(teacher, "Title").fill("Guess");
  await teacher.press("Add this scene as a step");
  await field(teacher, "Question, or a slide’s text").fill("Part them.");
  await teacher.press(DRAW);
  await drawThrough(teacher, AT_MINUS_ONE);
  await menu(teacher, "Pick a present fact…").selectOption("drawing.train.accuracy");
  for (const name of ["Send", "Homework"]) await teacher.press(name);
  await teacher.element.getByText("This browser keeps it.").waitFor();
  const link = await field(teacher, "Link").inputValue();

  const student = await site.arrive(undefined, link.slice(link.indexOf("#")));
  await student.element.locator(".pad").waitFor();
  expect(await drawingOf(student)).toBeNull();
  await drawThrough(student, AT_MINUS_ONE);
  await guide(student).getByText("Goal met.").first().waitFor();
  await guide(student).locator(".guide-foot > :last-child").click();
  const dialog = student.element.getByRole("dialog");
  await dialog.getByRole("textbox").fill("Student");
  const file = await student.save(await dialog.locator("button.primary").innerText());

  await teacher.press("Close");
  await drop(teacher, [jsonFile("student.json", file)]);
  await expect.poll(() => teacher.element.locator(".marks-table tbody").textContent()).toContain("Done:");
});
