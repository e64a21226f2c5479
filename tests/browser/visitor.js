// What a visitor does across pages, tabs and files, and what the browser keeps of it.
import { Driver } from "./harness.js";

/** Loads a URL afresh, even if only its fragment is new. */
export async function visit(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  const lab = new Driver(page);
  await lab.settle();
  return lab;
}

export async function reload(lab) {
  await lab.page.reload();
  await lab.settle();
}

export const dataOf = async (lab) => (await lab.scene()).data;

/** A table whose first column, `serial`, counts up from `first` in steps of 1.5, so that every row can be told apart. */
export function tableText(rows, columns = 3, first = 1000.25) {
  const names = ["serial", ...Array.from({ length: columns - 1 }, (_, j) => `m${j}`), "kind"];
  const line = (row) => [
    first + 1.5 * ((row * 7) % rows),
    ...names.slice(2).map((_, j) => (((row * (j + 3) * 37) % 101) / 10 + (row % 2) * 3).toFixed(1)),
    row % 2 ? "fir" : "oak",
  ];
  return [names, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
}

export async function chooseFile(lab, name, text) {
  await lab.choose("Import");
  await lab.element
    .locator("dialog input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

export async function importTable(lab, text, name = "trees.csv") {
  await chooseFile(lab, name, text);
  await lab.press("Use this table");
}

export async function importSample(lab, name) {
  await lab.choose("Import");
  await lab.element.getByRole("dialog").getByRole("button", { name }).click();
  await lab.press("Use this table");
}

export async function beginLesson(lab, title) {
  await lab.press("Lessons");
  await lab.element.locator(".lesson-list button", { hasText: title }).click();
  await lab.element.locator(".guide").waitFor();
  await lab.settle();
}

/** The saved pieces with their rows, the latest first. A read waits for every write that has begun. */
export const shelf = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("boundary-lab"));
    const work = database.transaction("work").objectStore("work");
    const [keys, values] = await Promise.all([result(work.getAllKeys()), result(work.getAll())]);
    database.close();
    return values
      .filter((_, i) => keys[i].startsWith("piece:"))
      .map((piece) => ({ ...piece, ...values[keys.indexOf(`bulk:${piece.id}`)] }))
      .sort((a, b) => b.editedAt - a.editedAt);
  });

export async function openRecent(lab, name) {
  await lab.press("Data");
  await lab.press("Recent");
  await lab.element.locator("dialog li > :first-child", { hasText: name }).first().click();
}

/** Fingers on a phone. Each call takes the page coordinates of all that are down. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  const hand = {
    down: (...places) => send("touchStart", places),
    move: (...places) => send("touchMove", places),
    up: () => send("touchEnd", []),
    async swipe([x, y], [right, down]) {
      await hand.down([x, y]);
      for (let i = 1; i <= 8; i++) await hand.move([x + (right * i) / 8, y + (down * i) / 8]);
      await hand.up();
    },
  };
  return hand;
}

/** Drags the mouse through places in the data. */
export async function drawThrough(lab, places) {
  const [first, ...rest] = await Promise.all(places.map((place) => lab.at(place)));
  await lab.page.mouse.move(...first);
  await lab.page.mouse.down();
  for (const pixel of rest) await lab.page.mouse.move(...pixel);
  await lab.page.mouse.up();
  await lab.settle();
}
