// An edit with the probe pinned, against one without. They take turns, since a shared machine's speed changes by the second.
import { show } from "./browser.mjs";
import { median } from "./frame/frame.mjs";
import { drag, grab, SETTLE_MS } from "./page-drag.mjs";

const TARGET = 1.4;
const ROUNDS = 5;
const probe = [0.5, 0.5];
const WAYS = { "no probe": {}, pinned: { probe }, "pinned, Why open": { probe, panel: "why" } };

/** The milliseconds of CPU time that all the browser's processes have used. */
async function cpuTime(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** Rows for a table, at pixel ratio 2. A ratio is the median of those of the rounds. */
export async function probeCosts(open, scene) {
  const ways = [];
  for (const [name, changes] of Object.entries(WAYS)) {
    const page = await open(2);
    await show(page, { ...scene, ...changes });
    await page.waitForTimeout(SETTLE_MS);
    ways.push({ name, page, from: await grab(page, changes), ready: [], picture: [], CPU: [] });
  }
  const session = await ways[0].page.context().browser().newBrowserCDPSession();
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, from, ready, picture, CPU } of ways) {
      const lab = page.locator("boundary-lab");
      ready.push(median((await lab.evaluate(drag, { from, inputs: 7, runMs: 0 })).ready));
      const before = await cpuTime(session);
      const { rate, pictures } = await lab.evaluate(drag, { from, inputs: 0, runMs: 1200 });
      picture.push(1000 / rate);
      CPU.push(((await cpuTime(session)) - before) / pictures);
    }
  }
  for (const { page } of ways) await page.close();

  return ways.map((way) => {
    const ratioOf = (measure) => median(way[measure].map((time, round) => time / ways[0][measure][round]));
    const cells = ["ready", "picture", "CPU"].flatMap((measure) => [
      [`${measure} ms`, +median(way[measure]).toFixed(1)],
      [`${measure} ×`, +ratioOf(measure).toFixed(2)],
    ]);
    const verdict = Math.max(ratioOf("ready"), ratioOf("picture")) <= TARGET ? "met" : "missed";
    return {
      dragging: `${scene.model.algorithm}, ${way.name}`,
      ...Object.fromEntries(cells),
      ...(way !== ways[0] && { [`at most ${TARGET}`]: verdict }),
    };
  });
}
