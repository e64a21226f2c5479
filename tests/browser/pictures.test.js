// Exported pictures are true to the model and to the page, and annotation is edited beside them.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { fit, init } from "../../dist/engine.js";
import { Driver, PHONE, useSite } from "./harness.js";
import { useHost } from "./host.js";

const site = useSite();
const host = useHost();
beforeAll(init);

const MOONS = { source: { shape: "moons", size: 120 } };
const svgOf = (lab) => lab.element.evaluate((element) => element.svg());

/** Runs in a page: the pixels of an SVG's plot as the browser draws the file, less the groups that `without` selects. */
async function rasterise([text, without, side]) {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.innerHTML = text;
  const svg = holder.firstElementChild;
  const [whole, plot] = [svg, svg.querySelector(".fills")].map((element) => element.getBoundingClientRect());
  for (const group of svg.querySelectorAll(without)) group.remove();
  svg.setAttribute("viewBox", `${plot.x - whole.x} ${plot.y - whole.y} ${plot.width} ${plot.height}`);
  for (const name of ["width", "height"]) svg.setAttribute(name, side);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  holder.remove();
  await image.decode();
  const context = new OffscreenCanvas(side, side).getContext("2d");
  context.drawImage(image, 0, 0);
  return new Blob([context.getImageData(0, 0, side, side).data]).arrayBuffer().then((bytes) => {
    let letters = "";
    for (const byte of new Uint8Array(bytes)) letters += String.fromCharCode(byte);
    return btoa(letters);
  });
}

const pixelsOf = async ({ page }, text, side) =>
  Buffer.from(await page.evaluate(rasterise, [text, ".points, .boundary", side]), "base64");

/** The light theme's first classes. A region is one of them, mixed with white. */
const COLOURS = [
  [0x0b, 0x72, 0xb8],
  [0xe0, 0x78, 0x00],
  [0x00, 0x94, 0x68],
];

function classOf(pixels, i) {
  const likeness = COLOURS.map((colour) => {
    const towards = colour.map((channel) => 255 - channel);
    return towards.reduce((sum, channel, c) => sum + channel * (255 - pixels[4 * i + c]), 0) / Math.hypot(...towards);
  });
  return likeness.indexOf(Math.max(...likeness));
}

test.each([
  [{ algorithm: "svm", gamma: 3 }, MOONS],
  [{ algorithm: "knn", k: 1 }, { source: { shape: "spirals", size: 300, classes: 3 } }],
  [{ algorithm: "forest", trees: 30 }, { source: { shape: "blobs", size: 200, classes: 3, noise: 0.9 } }],
  [{ algorithm: "logistic" }, { ...MOONS, threshold: 0.2 }],
])("the SVG of %j, rasterised, agrees with the model on 99.5%% of pixels", async (model, scene) => {
  const lab = await site.open({ ...scene, model });
  const side = 640;
  const pixels = await pixelsOf(lab, await svgOf(lab), side);
  const { data, view, threshold } = await lab.scene();
  const fitted = await fit(model, data);
  const along = ([from, to], pixel) => from + ((pixel + 0.5) / side) * (to - from);
  const places = Array.from({ length: side * side }, (_, i) => [
    along(view.xRange, i % side),
    along([view.yRange[1], view.yRange[0]], Math.floor(i / side)),
  ]);
  const answers = fitted.predict(places, { threshold });
  fitted.free();
  expect(new Set(answers).size).toBe(data.classes.length);
  const agreeing = answers.filter((label, i) => label === data.classes[classOf(pixels, i)]);
  expect(agreeing.length / answers.length).toBeGreaterThan(0.995);
});

test.each([
  ["fade", { ...MOONS, model: { algorithm: "logistic" } }],
  ["values", { source: { size: 100 }, model: { algorithm: "svm", task: "regress" } }],
])("the SVG has the page's colours for the %s", async (_, scene) => {
  const lab = await site.open(scene);
  const { side } = await lab.picture();
  const pixels = await pixelsOf(lab, await svgOf(lab), side);
  const shown = await lab.plot.locator(".regions").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return Array.from(data.filter((_, i) => i % 101 === 0));
  });
  const alike = shown.filter((channel, i) => Math.abs(channel - pixels[101 * i]) <= 3);
  expect(new Set(shown).size).toBeGreaterThan(40);
  // The rest are under the page's boundary line.
  expect(alike.length / shown.length).toBeGreaterThan(0.99);
});

/** Runs in a page: what an SVG is made of, if it is well formed. */
function partsOf(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  const all = (selector) => [...parsed.querySelectorAll(selector)];
  return {
    tags: [...new Set(all("*").map(({ localName }) => localName))],
    texts: all("text").map(({ textContent }) => textContent),
    pictures: all(".fills").length,
    points: all(".points use").length,
    paths: all("path").length,
  };
}

const PLAIN_TAGS = ["svg", "title", "defs", "g", "path", "text", "use", "clipPath", "linearGradient", "stop"];

async function saved(lab, view) {
  if (view) await lab.element.getByRole("combobox", { name: "View", exact: true }).selectOption({ label: view });
  const text = String(await lab.save("Save SVG"));
  const parts = await lab.page.evaluate(partsOf, text);
  expect(PLAIN_TAGS, view).toEqual(expect.arrayContaining(parts.tags));
  expect(text, view).not.toMatch(/NaN|undefined|Infinity|var\(|style=|data:/);
  return parts;
}

test.each([
  [
    {
      model: { algorithm: "cart", maxDepth: 2 },
      probe: [0, 0],
      layers: { overlay: true, truth: true },
      compare: [{ algorithm: "knn" }, { algorithm: "bayes" }],
    },
    [
      ["The plot", "misclassified", 1],
      ["Tree diagram", "n = 90", 0],
      ["Why this prediction", "Predicts", 0],
      ["ROC curve", "100%", 0],
      ["Precision and recall", "100%", 0],
      ["Validation curve", "%", 0],
      ["Confusion matrix", "Truly A", 0],
      ["Models side by side", "KNN", 2],
    ],
  ],
  [
    { model: { algorithm: "mlp", hidden: [3], epochs: 20 } },
    [
      ["Network diagram", "x", 4],
      ["Training curve", "20", 0],
    ],
  ],
])("each view is saved as plain shapes and text (%#)", async (scene, views) => {
  const lab = await site.open({ ...MOONS, ...scene, annotation: { title: "<b>Moons</b> & more\u0000" } });
  await lab.choose("Export");
  for (const [view, text, pictures] of views) {
    const parts = await saved(lab, view);
    expect(parts.texts.join("\n"), view).toContain(text);
    expect(parts.texts[0], view).toContain("<b>Moons</b> & more");
    expect([parts.pictures, parts.paths > 4], view).toEqual([pictures, true]);
  }
});

test("a chart of the open panel is offered, and nothing but the plots while the regions are hidden", async () => {
  const lab = await site.open({ ...MOONS, model: { algorithm: "knn" }, panel: "metrics" });
  await lab.choose("Export");
  const offered = () =>
    lab.element.getByRole("combobox", { name: "View", exact: true }).locator("option").allTextContents();
  await lab.button("Save SVG").click({ trial: true });
  expect((await saved(lab, (await offered()).at(-1))).texts).toEqual(expect.arrayContaining(["x", "y"]));
  await lab.setScene({ ...MOONS, layers: { regions: false } });
  expect(await offered()).toEqual(["The plot", "Models side by side"]);
  expect(await saved(lab)).toMatchObject({ pictures: 0, points: 120 });
});

test("a PNG is repainted at 4K, even from a phone, and both formats are copied", async () => {
  const lab = await site.open(
    {
      data: {
        x: [
          [0, 0],
          [1, 0],
        ],
        y: ["A", "B"],
      },
      model: { algorithm: "knn", k: 1 },
    },
    { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] },
  );
  await lab.choose("Export");
  await lab.button("Copy SVG").click();
  await lab.button("Copied").waitFor();
  expect(await lab.page.evaluate(() => navigator.clipboard.readText())).toBe(String(await lab.save("Save SVG")));

  await lab.element.getByRole("combobox", { name: "Size of the PNG" }).selectOption({ index: 3 });
  await lab.button("Copy PNG").click();
  await lab.button("Copied").waitFor();
  const { size, line } = await lab.page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const image = await createImageBitmap(await item.getType("image/png"));
    const context = new OffscreenCanvas(image.width, 1).getContext("2d");
    context.drawImage(image, 0, -Math.round(image.height / 4));
    const { data } = context.getImageData(image.width / 3, 0, image.width / 3, 1);
    return { size: [image.width, image.height], line: Array.from(new Int32Array(data.buffer)) };
  });
  expect(Math.max(...size)).toBe(3840);
  // Two regions, the boundary over each, and a pixel or two at each edge. An enlargement would blur over many more.
  expect(new Set(line).size).toBeGreaterThan(2);
  expect(new Set(line).size).toBeLessThan(9);
  const png = await lab.save("Save PNG");
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(size);
});

test("an annotation is made by clicks, shows on the page and in the export, and is undone and reloaded", async () => {
  const data = {
    x: [
      [-2, -2],
      [0, 0],
      [2, 2],
      [2, -2],
    ],
    y: ["A", "A", "B", "B"],
    test: [false, false, false, true],
  };
  const view = { xRange: [-3, 3], yRange: [-3, 3] };
  const lab = await site.open({ data, view, model: { algorithm: "knn", k: 1 } });
  const { element, page } = lab;
  const annotation = async () => (await lab.scene()).annotation;
  await lab.choose("Export");
  for (const name of ["Axes", "Legend", "Test points"])
    await element.getByRole("checkbox", { name, exact: true }).uncheck();
  expect(await saved(lab)).toMatchObject({ texts: [], points: 3 });
  await element.getByRole("img", { name: "The plot" }).click();
  await expect.poll(() => element.evaluate((lab) => lab.shadowRoot.activeElement?.ariaLabel)).toBe("Label of point 2");
  await page.keyboard.type("<i>Here");
  await element.getByRole("textbox", { name: "Title" }).pressSequentially("Four");
  await element.getByRole("textbox", { name: "Caption" }).pressSequentially("Gone");
  await element.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  expect((await saved(lab)).texts).toEqual(["Four", "<i>Here"]);
  await page.keyboard.press("Escape");
  await element.getByRole("heading", { name: "Four" }).waitFor();
  await lab.settle();

  await lab.drag([0, 0], [-1, 1]);
  await lab.choose("Erase points");
  await lab.click([-2, -2]);
  const made = {
    title: "Four",
    caption: "",
    points: [{ row: 0, label: "<i>Here" }],
    axes: false,
    legend: false,
    testPoints: false,
  };
  expect(await annotation()).toEqual(made);
  await lab.click([-1, 1]);
  expect((await annotation()).points).toEqual([]);
  await lab.press("Undo");
  expect(await annotation()).toEqual(made);
  await page.goto("about:blank");
  await page.goto(site.url);
  await lab.settle();
  expect(await annotation()).toEqual(made);
});

test("under the documented policy a figure gives its SVG, on screen or not, and a playground its PNG", async () => {
  const policy = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"))[1];
  const headers = { "content-security-policy": policy.replaceAll("https://example.org", new URL(host.lab).origin) };
  const body = `${host.script}<boundary-lab></boundary-lab>${"<br>".repeat(200)}
    <boundary-lab figure="tree" set="model.algorithm: cart; model.maxDepth: 1"></boundary-lab><boundary-lab hidden></boundary-lab>`;
  const page = await site.newPage();
  await page.goto(host.publish("/pictures", body, headers));
  const [lab, tree, hidden] = [0, 1, 2].map((index) => new Driver(page, index));
  await lab.settle();
  const { texts } = await page.evaluate(partsOf, await svgOf(tree));
  expect(texts.filter((text) => text.startsWith("n = "))).toHaveLength(3);
  await expect(svgOf(hidden)).rejects.toThrow("not hidden");
  await lab.choose("Export");
  expect((await lab.save("Save PNG")).toString("latin1", 1, 4)).toBe("PNG");
});
