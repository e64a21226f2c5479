// Lessons by link, attribute and file; slides, questions and formulas; and the path through the built-in ones.
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { lessonFromFragment, lessonToFragment } from "../../www/features/lessons/link.ts";
import { violations } from "./axe.js";
import { drop, field, guide, jsonFile, LESSON, linkOf, menu, place, SCENE, type } from "./classroom.js";
import { DESK, PHONE, useSite } from "./harness.js";
import { useHost } from "./host.js";
import { beginLesson, dataOf, reload, shelf, visit } from "./visitor.js";

const site = useSite();
const host = useHost();
const answer = (lab) => guide(lab).locator(".answer");
const arriveAt = async (index, options = DESK) => site.arrive(options, `#${await lessonToFragment(LESSON, { index })}`);

test("a built-in lesson's link is its name and step, a reload keeps the place, and leaving returns one's work", async () => {
  const lab = await site.open(SCENE);
  await lab.click([0, 0]);
  const own = await dataOf(lab);
  await beginLesson(lab, "Pruning");
  await lab.press("Skip");
  const link = await linkOf(lab);
  expect(link).toBe(`${site.url}#lesson=pruning&step=2`);
  await lab.page.waitForURL(link);
  await lab.press("Share");
  await lab.element.getByRole("dialog").getByRole("button", { name: "Share this lesson" }).click();
  await menu(lab, "Opens at").selectOption({ label: "Step 3" });
  await expect.poll(() => field(lab, "Link").inputValue()).toBe(`${site.url}#lesson=pruning&step=3`);
  const file = await lab.save("Save the lesson file");

  const other = await visit(await site.newTab(lab.page.context()), `${link}.`);
  expect(await place(other)).toBe("2 of 3");
  await other.press("Back");
  await shelf(other.page);
  await reload(other);
  expect(await place(other)).toBe("1 of 3");
  await other.press("Leave the lesson");
  expect(await dataOf(other)).toEqual(own);
  await drop(other, [jsonFile("pruning.json", file)]);
  await expect.poll(() => place(other)).toBe("3 of 3");
});

test("a faulty lesson link says why, and replaces nothing", async () => {
  const lab = await site.open(SCENE);
  const before = await lab.scene();
  const whole = await lessonToFragment(LESSON, {});
  for (const [hash, words] of [
    ["lesson=prun", 'no built-in lesson named "prun"'],
    ["lesson=pruning&step=9", "step 9, but the lesson has 3 steps"],
    [whole.slice(0, -20), "cut off"],
  ]) {
    await lab.page.evaluate((hash) => location.assign(`#${hash}`), hash);
    await lab.element.getByText(words).waitFor();
    expect(await lab.scene()).toEqual(before);
  }
  await lab.page.evaluate((hash) => location.assign(`#${hash}`), whole);
  await expect.poll(() => place(lab)).toBe("1 of 5");
});

test("the lesson attribute runs a file under the documented security policy, with formulas and no markup", async () => {
  const url = host.publish("/lesson.json", JSON.stringify(LESSON));
  const { origin } = new URL(host.lab);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; worker-src blob:; connect-src ${origin} 'self'`;
  const page = `<!doctype html>${host.script}<boundary-lab lesson="${url}#step=2"></boundary-lab>`;
  const narrow = { viewport: { width: 700, height: 900 } };
  const lab = await visit(
    await site.newPage(narrow),
    host.publish("/post", page, { "content-security-policy": policy }),
  );
  expect(await place(lab)).toBe("2 of 5");
  await lab.press("Back");
  const question = guide(lab).locator(".question");
  await question.locator("math msubsup").waitFor();
  expect(await question.locator("em").innerText()).toBe("vote");
  expect(await question.locator("strong").allInnerTexts()).toEqual(["<b>K</b>"]);
  expect(await question.innerText()).toContain("for $5 or $10.");
  await shelf(lab.page);
  await reload(lab);
  expect(await place(lab)).toBe("1 of 5");
  expect((await lessonFromFragment(await linkOf(lab))).file).toEqual(LESSON);

  const framed = `<!doctype html><iframe width="680" height="800" src="${host.lab}#lesson=pruning&step=2"></iframe>`;
  await lab.page.goto(host.publish("/framed", framed));
  await lab.page.frameLocator("iframe").getByText("2 of 3").waitFor();
});

test("a formula gets no links, pictures or macros, and the offline file typesets too", async () => {
  const faulty = ["\\href{x}{y}", "\\includegraphics{x.png}", "\\def\\a{b}\\a", "\\frac{1}"];
  const lesson = {
    version: 2,
    title: "T",
    steps: [{ question: [...faulty, "x^2"].map((tex) => `$${tex}$`).join(" ") }],
  };
  const address = `${pathToFileURL("dist/offline.html")}#${await lessonToFragment(lesson, {})}`;
  const lab = await visit(await site.newPage(), address);
  await guide(lab).locator("math msup").waitFor();
  expect(await guide(lab).locator(".tex").allInnerTexts()).toEqual(faulty);
});

test("the stars and dollars of a first-version lesson stay as they are", async () => {
  const question = "Is *a* or $b$ a \\$?";
  const step = { question, try: "Try.", goal: [{ fact: "model.k", is: 2 }], answer: "So." };
  const lab = await site.open();
  await drop(lab, [jsonFile("old.json", { version: 1, title: "T", steps: [step] })]);
  expect(await guide(lab).locator(".question").innerText()).toBe(question);
});

test("a step takes a choice, a number or a written answer, and a reload keeps them", async () => {
  const lab = await arriveAt(2, { ...PHONE, colorScheme: "dark" });
  const reply = () => guide(lab).locator(".reply").innerText();
  await guide(lab).locator(".options button").first().click();
  expect(await reply()).toBe("Not quite. Try again.");
  await lab.press("One neighbour");
  expect(await reply()).toBe("That is right.");
  await lab.press("Next");
  await type(lab, "Your number", "some");
  expect([await reply(), await answer(lab).count()]).toEqual(["Write one number, such as 0.25 or 1200.", 0]);
  await field(lab, "Your number").fill("0,41");
  await lab.press("Check");
  expect(await answer(lab).innerText()).toBe("Answer. Two fifths.");
  await lab.press("Next");
  await field(lab, "Your answer").fill("Votes");
  await shelf(lab.page);
  await reload(lab);
  expect([await field(lab, "Your answer").inputValue(), await answer(lab).count()]).toEqual(["Votes", 0]);
  await lab.press("Show me");
  expect(await answer(lab).innerText()).toBe("Answer. Noise is outvoted.");
});

test("a clicker moves through the steps on the projector, whose hidden regions are hidden on the phones too", async () => {
  const lab = await arriveAt(0);
  await lab.press("Projector");
  await lab.element.locator(".shortcuts").waitFor();
  const places = [];
  for (const key of ["PageUp", "PageDown", "PageDown", "PageUp", ...Array(5).fill("PageDown")]) {
    await lab.page.keyboard.press(key);
    places.push((await place(lab))[0]);
  }
  expect(places.join("")).toBe("123234555");
  await lab.page.keyboard.press("q");
  await lab.element.getByRole("img", { name: "QR code of the link to this lesson" }).waitFor();
  const phone = await visit(await site.newPage(PHONE), await linkOf(lab));
  expect([await place(phone), (await phone.scene()).layers.regions]).toEqual(["5 of 5", false]);
});

test("the path shows the steps done, and goes on from the first that is not", async () => {
  const lab = await site.open();
  const solve = async () => {
    await lab.press("Show me");
    await answer(lab).waitFor();
  };
  await beginLesson(lab, "K and overfitting");
  for (const onward of ["Next", "Next", "Finish"]) {
    await solve();
    await lab.press(onward);
  }
  await beginLesson(lab, "Scaling");
  await solve();
  await lab.press("Leave the lesson");
  const again = await visit(lab.page, site.url);
  await again.press("Lessons");
  const lessons = await again.element.locator(".lesson-list button").allInnerTexts();
  expect(lessons.slice(0, 3).map((text) => text.match(/Done|\d of \d/)?.[0])).toEqual(["Done", undefined, "1 of 3"]);
  expect(await violations(again.page)).toEqual([]);
  await again.press("Continue the course");
  expect(await linkOf(again)).toBe(`${site.url}#lesson=scaling&step=2`);
});
