// The whole loop: a teacher writes a lesson on the page, students do it as homework, and the teacher marks it.
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { studentsCopy, writeHandIn } from "../../www/scene/homework.ts";
import { readLesson } from "../../www/scene/lesson.ts";
import { violations } from "./axe.js";
import { drop, field, guide, jsonFile, LESSON, linkOf, menu, place, SCENE, type } from "./classroom.js";
import { DESK, PHONE, useSite } from "./harness.js";
import { beginLesson, importSample, reload, shelf, visit } from "./visitor.js";

const site = useSite();
const QUESTION = "Question, or a slide’s text";
const ADD = "Add this scene as a step";
const SCRIPT = '<img src=x onerror="window.wasRun = true"> **so** $x$,\n"quoted"';

const marksOf = (lab) =>
  lab.element
    .locator(".marks-table tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
const marked = (lab, count) => lab.element.getByText(`${count} files marked`).waitFor();
const titles = (lab) => lab.element.locator(".draft-steps .title span").allInnerTexts();

async function addStep(lab, question, ask) {
  await lab.press(ADD);
  await field(lab, QUESTION).fill(question);
  if (ask) await menu(lab, "Ask for").selectOption({ label: ask });
}

async function pickFact(lab, fact) {
  await lab.element.locator(`option[value="${fact}"]`).waitFor({ state: "attached" });
  await menu(lab, "Pick a present fact…").selectOption(fact);
}

async function beginDraft(options) {
  const lab = await site.open(SCENE, options);
  await lab.press("Lessons");
  await lab.press("Write a lesson");
  await field(lab, "Title").fill("Neighbours");
  return lab;
}

async function writeLesson() {
  const lab = await beginDraft();
  await addStep(lab, "Why does $K = 1$ do *badly*?", "A written answer");
  await field(lab, "Answer to show afterwards").fill("SECRET: it follows the noise.");
  await addStep(lab, "Raise the test accuracy.");
  await type(lab, "Neighbours (K) =", "13");
  await pickFact(lab, "test.accuracy");
  await lab.press("Move the step up");
  await addStep(lab, "Which overfits?", "A choice");
  await field(lab, "Option 1").fill("Many neighbours");
  await field(lab, "Option 2").fill("One neighbour");
  await lab.element.getByLabel("Option 2 is right").check();
  await addStep(lab, "How many training points are there?", "A number");
  await type(lab, "The right number", "72");
  return lab;
}

test("a teacher writes a lesson, two students do it from its link, and the teacher marks their files", async () => {
  const teacher = await writeLesson();
  expect(await violations(teacher.page)).toEqual([]);
  await teacher.press("Send");
  await teacher.press("Homework");
  await teacher.element.getByText("This browser keeps it.").waitFor();
  const link = await field(teacher, "Link").inputValue();
  const inLink = JSON.parse(inflateSync(Buffer.from(link.split(".").at(-1), "base64url")));
  expect(JSON.parse(await teacher.save("Save the students’ file"))).toEqual(inLink);
  expect(JSON.stringify(inLink)).not.toMatch(/SECRET|solution|answer|correct/);
  expect(JSON.parse(await teacher.save("Save your own copy")).steps[0].solution).toEqual({
    model: { algorithm: "knn", k: 13 },
  });
  expect(link.length).toBeLessThan(1000);
  await teacher.press("Close");

  const ada = await visit(await site.newPage(DESK), link);
  expect(await ada.button("Show me").count()).toBe(0);
  await type(ada, "Neighbours (K) =", "13");
  await guide(ada).locator(".answer").getByText("This scene will be handed in.").waitFor();
  // What she tries after meeting the goal does not cost her the mark.
  await type(ada, "Neighbours (K) =", "1");
  await ada.press("Next");
  await field(ada, "Your answer").fill(SCRIPT);
  await ada.press("Next");
  await ada.press("One neighbour");
  expect(await guide(ada).innerText()).not.toMatch(/right|Not quite/);
  await ada.press("Next");
  await field(ada, "Your number").fill("72");
  await ada.press("Hand in");
  await ada.element.getByText("You have done every step.").waitFor();
  await field(ada, "Your name").fill("=1+1");
  const adasFile = await ada.save("Save the file to hand in");
  expect(adasFile.length).toBeLessThan(1000);

  const phone = await site.newPage({ ...PHONE, locale: "zh-CN" });
  let ming = await visit(phone, link);
  await ming.press("下一步");
  await field(ming, "你的回答").fill("因为它记住了噪声");
  await shelf(ming.page);
  await reload(ming);
  expect(await field(ming, "你的回答").inputValue()).toBe("因为它记住了噪声");
  await ming.press("下一步");
  await ming.press("Many neighbours");
  // He closes the page, and comes back by the teacher's link.
  await shelf(ming.page);
  ming = await visit(phone, link);
  expect(await ming.button("Many neighbours").getAttribute("aria-pressed")).toBe("true");
  await ming.press("下一步");
  await field(ming, "你的数值").fill("７２");
  await ming.press("交作业");
  await ming.button("第 1 步").waitFor();
  await field(ming, "你的姓名").fill("小明");
  const mingsFile = await ming.save("保存作业文件");

  // The draft has moved on, and one student claims a mark that his scene does not earn.
  await field(teacher, QUESTION).fill("Next year’s question");
  const boast = JSON.parse(mingsFile);
  Object.assign(boast.steps[0], { met: true, answered: true });
  await drop(teacher, [
    jsonFile("cut.json", adasFile.subarray(0, 90)),
    jsonFile("a.json", adasFile),
    jsonFile("a (1).json", adasFile),
    jsonFile("m.json", { ...boast, score: 3 }),
    jsonFile("old.json", { ...boast, homework: "0123456789abcdef", title: "Last week" }),
  ]);
  await marked(teacher, 2);
  expect(await marksOf(teacher)).toEqual([
    ["=1+1", "3 / 3", "Done:Goal", SCRIPT, "Right:One neighbour", "Right:72"],
    ["小明", "1 / 3", "Missed:Goal", "因为它记住了噪声", "Wrong:Many neighbours", "Right:７２"],
  ]);
  expect(await teacher.element.locator(".refused li").allInnerTexts()).toEqual([
    "cut.json – This is not a homework file, or it is cut off.",
    'old.json – It is for other homework, or another version of it: "Last week".',
  ]);
  expect(await teacher.element.getByRole("dialog").innerText()).toContain("does not prove who did the work");
  expect(await violations(teacher.page)).toEqual([]);
  expect((await teacher.save("Save as CSV")).toString().replaceAll("\r\n", "\n")).toBe(
    "\ufeffStudent,Score,Out of,Step 1 goal,Step 2 answer,Step 3 answer,Step 3 right,Step 4 answer,Step 4 right,File\n" +
      `'=1+1,3,3,1,"${SCRIPT.replaceAll('"', '""')}",One neighbour,1,72,1,a.json\n` +
      "小明,1,3,0,因为它记住了噪声,Many neighbours,0,72,1,m.json\n",
  );

  const own = await teacher.scene();
  await teacher.element.locator(".marks-table tbody td button").first().click();
  await guide(teacher).getByText("The work of =1+1").waitFor();
  await teacher.settle();
  expect((await teacher.scene()).model.k).toBe(13);
  expect(await linkOf(teacher)).not.toContain("lesson=");
  await teacher.choose("Leave the lesson");
  await teacher.choose("Step 2");
  expect(await teacher.element.locator(".answers .said").allTextContents()).toEqual([SCRIPT, "因为它记住了噪声"]);
  expect(await teacher.element.locator("dialog img").count()).toBe(0);
  expect(await teacher.scene()).toEqual(own);
});

test("a draft says what it lacks, warns of a faulty goal, previews, and outlasts a reload", async () => {
  const lab = await beginDraft(PHONE);
  await lab.press(ADD);
  await lab.press("Preview");
  await lab.element.getByText("Step 1 needs a question or some text.").waitFor();
  await field(lab, QUESTION).fill("First");
  await pickFact(lab, "test.accuracy");
  await lab.element.getByText("meets this goal already").waitFor();
  await type(lab, "Test accuracy: goal", "100");
  await lab.press("Solution: Use this scene");
  await lab.element.getByText("The solution does not meet this goal.").waitFor();
  expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

  // A step that is added while another panel is open will open that panel.
  await lab.press("Data");
  await importSample(lab, "Penguins");
  await lab.press("Scores");
  const penguins = await lab.scene();
  await addStep(lab, "Second");
  await lab.press("Delete the step");
  expect(await titles(lab)).toEqual(["First"]);
  await lab.press("Put it back");
  await lab.press("Preview");
  expect([await place(lab), await lab.scene()]).toEqual(["2 of 2", penguins]);
  const link = await linkOf(lab);
  expect(link.length).toBeLessThan(1500);
  await lab.press("Leave the lesson");

  await shelf(lab.page);
  await reload(lab);
  await lab.element.locator(".drafts button", { hasText: "Neighbours" }).click();
  await expect.poll(() => titles(lab)).toEqual(["First", "Second"]);
  expect(await (await visit(await site.newPage(), link)).scene()).toEqual(penguins);
});

test("a right answer that is corrected in the draft counts, and two tabs never write over each other's draft", async () => {
  const lab = await beginDraft();
  await addStep(lab, "How many?", "A number");
  await type(lab, "The right number", "1");
  await lab.press("Send");
  await lab.press("Homework");
  const homework = readLesson(JSON.parse(await lab.save("Save the students’ file")));
  await lab.press("Close");
  await type(lab, "The right number", "2");
  const files = ["a", "b"].map(async (student, i) =>
    jsonFile(`${student}.json`, await writeHandIn(homework, "", { student, responses: [`${i + 1}`], scenes: {} })),
  );
  await drop(lab, await Promise.all(files));
  await marked(lab, 2);
  expect((await marksOf(lab)).map((row) => row[1])).toEqual(["0 / 1", "1 / 1"]);
  await lab.press("Close");

  const other = await visit(await site.newTab(lab.page.context()), site.url);
  await other.press("Lessons");
  await other.element.locator(".drafts button").click();
  await field(other, "Title").fill("From the other tab");
  await other.press("Done");
  await field(lab, "Title").fill("From the first tab");
  await lab.press("Done");
  await expect
    .poll(() => lab.element.locator(".drafts b").allInnerTexts())
    .toEqual(["From the first tab", "From the other tab"]);
});

test("homework outlasts other lessons, until its student clears it", async () => {
  const lab = await site.open();
  const homework = [jsonFile("homework.json", studentsCopy(readLesson(LESSON)))];
  const open = async () => {
    await drop(lab, homework);
    await lab.element.locator("#guide-title", { hasText: "Neighbours" }).waitFor();
    await lab.settle();
  };
  await open();
  await lab.press("Next");
  await type(lab, "Neighbours (K) =", "9");
  await guide(lab).locator(".answer").waitFor();
  for (const title of ["Pruning", "Scaling", "Imbalanced", "Margins"]) await beginLesson(lab, title);
  await open();
  expect([await place(lab), (await lab.scene()).model.k]).toEqual(["2 of 5", 9]);

  await lab.press("Hand in now");
  await lab.press("Start again");
  await lab.choose("Clear my work");
  await expect.poll(() => place(lab)).toBe("1 of 5");
  await lab.page.waitForURL(/#lesson=[^&]+$/);
  await shelf(lab.page);
  await reload(lab);
  await lab.press("Next");
  expect((await lab.scene()).model.k).toBe(1);
});

test("two hundred files are marked with progress shown, while the page goes on answering", async () => {
  const lesson = readLesson(LESSON);
  const { scene } = lesson.steps[1];
  // No two scenes are alike, so each is fitted. Every fourth student has left K at 1.
  const files = Array.from({ length: 200 }, async (_, i) => {
    const scenes = { 1: { ...scene, model: { algorithm: "knn", k: i % 4 ? 5 + (i % 50) : 1, seed: i } } };
    const responses = { 2: 1 + (i % 2), 4: `Answer ${i}` };
    return jsonFile(`${i}.json`, await writeHandIn(lesson, "Neighbours", { student: `S${i}`, responses, scenes }));
  });
  const lab = await site.open();
  await lab.press("Lessons");
  await lab.press("Mark homework");
  const input = lab.element.locator("dialog input[type=file]");
  await input.setInputFiles(await Promise.all(files));
  await lab.element.getByText("which this browser does not have").waitFor();

  await lab.element.evaluate((element) => {
    window.shownInFrames = new Set();
    const look = () => {
      window.shownInFrames.add(element.shadowRoot.querySelector(".marking")?.textContent);
      requestAnimationFrame(look);
    };
    look();
  });
  await input.setInputFiles(jsonFile("own.json", LESSON));
  await marked(lab, 200);
  const shown = await lab.page.evaluate(() => [...window.shownInFrames]);
  expect(shown.filter((text) => /Marking [1-9]\d* of 200/.test(text)).length).toBeGreaterThan(1);
  expect((await marksOf(lab)).map(([student, score]) => [student, score])).toEqual(
    files.map((_, i) => [`S${i}`, `${Number(i % 4 > 0) + (i % 2)} / 3`]),
  );
});
