// Shows whether memory stays flat over 10,000 edits, and over 200 mounts and removals.
import { show, withSite } from "./browser.mjs";

async function measure(page) {
  const session = await page.context().newCDPSession(page);
  await page.waitForTimeout(500);
  for (let i = 0; i < 2; i++) await session.send("HeapProfiler.collectGarbage");
  const [{ usedSize }, { nodes }] = [
    await session.send("Runtime.getHeapUsage"),
    await session.send("Memory.getDOMCounters"),
  ];
  const sizes = await Promise.all(
    page.workers().map((worker) => worker.evaluate(() => self.memory?.buffer.byteLength ?? 0).catch(() => 0)),
  );
  const megabytes = (bytes) => +(bytes / 1e6).toFixed(2);
  return {
    "heap MB": megabytes(usedSize),
    "wasm MB": megabytes(sizes.reduce((a, b) => a + b, 0)),
    nodes,
    workers: sizes.length,
  };
}

/** Adds a point and erases it, by keyboard, and now and then changes the model. */
async function edit(lab, count) {
  const plot = lab.shadowRoot.querySelector(".plot");
  const find = (selector) => lab.shadowRoot.querySelectorAll(selector);
  for (let i = 0; i < count; i++) {
    if (i % 100 === 0) {
      find(".picker")[0].click();
      while (find("[data-algorithm]").length === 0) await new Promise(requestAnimationFrame);
      const models = find("[data-algorithm]");
      models[(i / 100) % models.length].click();
    }
    plot.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "Delete" : "Enter" }));
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
}

async function mount(count) {
  for (let i = 0; i < count; i++) {
    const lab = document.createElement("boundary-lab");
    document.body.replaceChildren(lab);
    await nextFrame(lab);
    lab.remove();
  }
}

const rows = {};
await withSite(async (open) => {
  const page = await open();
  await show(page, { view: { xRange: [-3, 3], yRange: [-3, 9] } });
  for (let done = 2500; done <= 10_000; done += 2500) {
    await page.locator("boundary-lab").evaluate(edit, 2500);
    rows[`${done} edits`] = await measure(page);
  }
  for (let done = 50; done <= 200; done += 50) {
    await page.evaluate(mount, 50);
    rows[`${done} mounts`] = await measure(page);
  }
});
console.table(rows);
