/** The chart with this title, in a `Driver`'s element. */
export function chartOf(lab, title) {
  const { page } = lab;
  const figure = lab.element.locator(".chart figure", { has: page.locator("figcaption", { hasText: title }) });
  const stage = figure.locator(".stage");
  const finished = () => figure.and(page.locator("[aria-busy=false]")).waitFor();
  return {
    figure,
    stage,
    finished,

    /** The rows of its table. */
    async numbers() {
      await finished();
      await figure.locator("summary").click();
      await figure.locator("table").waitFor();
      const rows = figure.locator("tbody tr");
      return rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
    },

    /** Places are shares of its width and height. */
    async drag(from, to) {
      await finished();
      await page.waitForFunction((canvas) => canvas.width !== 300, await figure.locator("canvas").elementHandle());
      await stage.scrollIntoViewIfNeeded();
      const box = await stage.boundingBox();
      const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
      await page.mouse.move(...at(from));
      await page.mouse.down();
      await page.mouse.move(...at(to), { steps: 5 });
      await page.mouse.up();
      await lab.settle();
    },

    /** How many pixels have exactly the colour of a `--lab-` property. */
    pixelsOf(tone) {
      return figure.locator("canvas").evaluate((canvas, tone) => {
        const pixels = (of) => new Int32Array(of.getContext("2d").getImageData(0, 0, of.width, of.height).data.buffer);
        const sample = new OffscreenCanvas(1, 1);
        sample.getContext("2d").fillStyle = getComputedStyle(canvas).getPropertyValue(`--lab-${tone}`);
        sample.getContext("2d").fillRect(0, 0, 1, 1);
        const [colour] = pixels(sample);
        return pixels(canvas).filter((pixel) => pixel === colour).length;
      }, tone);
    },
  };
}
