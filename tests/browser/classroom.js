// What the tests of the classroom share: a lesson that asks for everything, and ways to hand files to the page.
export const SCENE = {
  source: { shape: "moons", size: 120, noise: 0.65, seed: 6 },
  testShare: 0.4,
  model: { algorithm: "knn", k: 1 },
};

export const LESSON = {
  version: 2,
  title: "Neighbours",
  scene: SCENE,
  steps: [
    {
      question: "A *vote* of **<b>K</b>** points: $\\hat y = \\arg\\max_c \\sum_{i=1}^K [y_i = c]$, for $5 or $10.",
      answer: "The nearest ones.",
    },
    {
      question: "Smooth the boundary.",
      goal: [{ fact: "train.accuracy", atMost: 0.95 }],
      solution: { model: { k: 15 } },
      answer: "More voters.",
    },
    { question: "Which overfits?", ask: { kind: "choice", options: ["$K = 15$", "One neighbour"], correct: 2 } },
    { question: "What share is held out?", ask: { kind: "number", correct: 0.4, within: 0.01 }, answer: "Two fifths." },
    { question: "Why?", ask: { kind: "text" }, answer: "Noise is outvoted." },
  ],
};

export const jsonFile = (name, content) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content)),
});

/** Drops files on the middle of the page. */
export async function drop(lab, files) {
  const texts = files.map(({ name, buffer }) => [name, buffer.toString()]);
  await lab.element.evaluate((element, texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of texts) dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, composed: true, cancelable: true });
    element.shadowRoot.elementFromPoint(innerWidth / 2, innerHeight / 2).dispatchEvent(event);
  }, texts);
}

export const guide = (lab) => lab.element.locator(".guide");
export const field = (lab, name) => lab.element.getByRole("textbox", { name, exact: true });
export const menu = (lab, name) => lab.element.getByRole("combobox", { name, exact: true });
export const place = (lab) => lab.element.locator(".guide-head .help").innerText();
export const linkOf = (lab) => lab.element.evaluate((element) => element.link());

export async function type(lab, name, text) {
  await field(lab, name).first().fill(text);
  await field(lab, name).first().press("Enter");
  await lab.settle();
}
