// A random walk in two tabs through links, lessons, imports, sorted tables and reloads, checked after every move.
import { beforeAll, expect, test } from "vitest";
import { fit, init } from "../../../dist/engine.js";
import { seeded } from "../../../www/data/split.ts";
import { KEPT } from "../../../www/workspace/saved/shelf.ts";
import { useSite } from "../harness.js";
import { dataOf, shelf, visit } from "../visitor.js";
import { MOVES, rowsOf } from "./moves.js";

const site = useSite();
const SEED = Number(process.env.WALK_SEED ?? 1);
const ACTIONS = Number(process.env.WALK_ACTIONS ?? 150);

beforeAll(init);

const keyOf = (data) => JSON.stringify(rowsOf(data));
const ownWork = (pieces) => pieces.filter(({ kind }) => kind === "own");

/** Saved work of the visitor's own changes only by an edit of it, on screen, and goes only when it is the oldest of too many. */
function expectOwnWorkKept({ before, after, shownBefore, shown, meant }) {
  for (const piece of ownWork(before)) {
    const now = after.find(({ id }) => id === piece.id);
    if (!now) expect([ownWork(before).length, ownWork(before).at(-1).id]).toEqual([KEPT.own, piece.id]);
    else if (keyOf(now.data) !== keyOf(piece.data)) {
      expect([meant.isEdit, meant.isNew]).toEqual([true, undefined]);
      expect([keyOf(piece.data), keyOf(now.data)]).toEqual([keyOf(shownBefore), keyOf(shown)]);
    }
  }
}

/** The scores and the table both describe the model that the engine fits to the scene. */
async function expectPanelsToAgree(lab, { data, model: spec, trainOn, threshold, step }) {
  expect([trainOn, threshold, step]).toEqual(["all", 0.5, null]);
  const model = fit(spec, data);
  const predicted = model.predict(data.x);
  model.free();
  const accuracies = [false, true].map((isTest) => {
    const rows = [...data.y.keys()].filter((row) => data.test[row] === isTest);
    return (100 * rows.filter((row) => predicted[row] === data.y[row]).length) / rows.length;
  });
  const shown = (await lab.element.locator(".score strong").allInnerTexts()).map(Number.parseFloat);
  expect(shown).toEqual(accuracies.map((share) => (Number.isNaN(share) ? share : expect.closeTo(share, 0.9))));
  const marked = await lab.element
    .locator(".sheet [role=rowgroup] [role=row]")
    .evaluateAll((rows) =>
      rows
        .filter((row) => row.querySelector("[aria-colindex='2']"))
        .map((row) => [Number(row.firstElementChild.textContent) - 1, row.querySelector(".wrong") !== null]),
    );
  expect(marked).toEqual(marked.map(([row]) => [row, predicted[row] !== data.y[row]]));
}

test(`through ${ACTIONS} random moves no work is lost, no other row changes, and the panels agree`, {
  timeout: 1_800_000,
}, async () => {
  const random = seeded(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const first = await site.open();
  const tabs = [first, await visit(await site.newTab(first.page.context()), site.url)];
  const done = [];
  let lab = first;
  while (done.length < ACTIONS) {
    if (random() < 0.2) lab = pick(tabs);
    await lab.page.bringToFront();
    const name = pick(Object.keys(MOVES));
    const [before, shownBefore] = [await shelf(lab.page), await dataOf(lab)];
    try {
      const meant = await MOVES[name]({
        lab,
        random,
        pick,
        url: site.url,
        rows: rowsOf(shownBefore),
        count: done.length,
      });
      if (!meant) continue;
      done.push(`${tabs.indexOf(lab)}:${name}`);
      await lab.settle();
      const scene = await lab.scene();
      const shown = scene.data;
      if (meant.rows) expect(rowsOf(shown)).toEqual(meant.rows);
      // The other tab may have edited the same work since.
      if (meant.rowsOrSaved && keyOf(shown) !== keyOf(shownBefore))
        expect(before.map(({ data }) => keyOf(data))).toContain(keyOf(shown));
      if (meant.isEdit && keyOf(shown) !== keyOf(shownBefore))
        await expect
          .poll(async () => (await shelf(lab.page)).some(({ data }) => keyOf(data) === keyOf(shown)))
          .toBe(true);
      expectOwnWorkKept({ before, after: await shelf(lab.page), shownBefore, shown, meant });
      if (shown.features[0] === "serial") expect(lab.page.url()).toBe(site.url);
      await expectPanelsToAgree(lab, scene);
    } catch (error) {
      throw new Error(`${name} in tab ${tabs.indexOf(lab)}, after ${done.slice(-12)}: ${error.stack}`, {
        cause: error,
      });
    }
  }
  expect(new Set(done.map((move) => move.slice(2))).size).toBeGreaterThan(Object.keys(MOVES).length - 2);
});
