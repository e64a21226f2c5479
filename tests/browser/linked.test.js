import { expect, test } from "vitest";
import { Driver, useSite } from "./harness.js";
import { gap, settled, useHost, watchResources } from "./host.js";

const site = useSite();
const host = useHost();

const STUMP = `set='data: {"x": [[-2, 0], [-1, 1], [1, 0], [2, 1]], "y": ["A", "A", "B", "B"]}; view.xRange: [-3, 3]; view.yRange: [-3, 3]; model.algorithm: cart'`;
const tag = (figure, more = "") => `<boundary-lab group="g" figure="${figure}" ${more}></boundary-lab>`;
const plot = (more = "") => tag("plot", `controls="edit" ${more}`);

async function post(body, prepare) {
  const page = await site.newPage({ viewport: { width: 700, height: 1500 } });
  await page.addInitScript(watchResources);
  await prepare?.(page);
  return host.post(page, body);
}

const branches = (lab) => lab.element.locator(".branch").allInnerTexts();

test("a drag in one figure redraws the tree in another, whichever has the scene, and either can reset both", async () => {
  const page = await post(plot() + tag("tree", STUMP));
  const [lab, tree] = [await settled(page, 0), await settled(page, 1)];
  expect(await branches(tree)).toEqual(["≤0", ">0"]);
  await lab.drag([-1, 1], [0.6, 1]);
  await tree.settle();
  expect(Number((await branches(tree))[0].slice(1))).toBeCloseTo(0.8, 1);
  expect(await tree.scene()).toEqual(await lab.scene());

  const marks = () => lab.picture("canvas:last-of-type");
  await page.mouse.move(0, 0);
  await lab.element.locator(".probe-label").waitFor({ state: "detached" });
  const unpointed = await marks();
  await tree.element.getByRole("treeitem").last().hover();
  await expect.poll(marks, { timeout: 30_000 }).not.toEqual(unpointed);
  await page.mouse.move(...(await lab.at([-2.5, -2])));
  await tree.element.locator(".leaf.on-path", { hasText: "A" }).first().waitFor();

  await tree.press("Reset");
  await lab.settle();
  expect([await branches(tree), await lab.classesAt([[0.4, -2]])]).toEqual([["≤0", ">0"], ["B"]]);
  expect(await page.getByRole("button", { name: "Reset" }).count()).toBe(0);
});

test("linked figures send their points once and are scored once, and a hidden one holds nobody up", async () => {
  const spy = () => {
    window.sent = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      window.sent.push(message.name ?? message.type);
      post.call(this, message, ...rest);
    };
  };
  const body = plot("hidden") + plot('set="model.algorithm: knn"') + tag("confusion") + tag("confusion");
  const page = await post(`<boundary-value group="g" fact="train.rows"></boundary-value>${body}`, (page) =>
    page.addInitScript(spy),
  );
  const labs = [await settled(page, 1), await settled(page, 2), await settled(page, 3)];
  await page.evaluate(() => window.sent.splice(0));
  await labs[0].click([2.5, 2.5]);
  for (const lab of labs) await lab.settle();
  expect((await page.evaluate(() => window.sent)).sort()).toEqual(["data", "picture", "scores"]);
  expect(await page.evaluate(() => window.workers.size)).toBe(1);
  expect(await page.locator("boundary-value").innerText()).toBe("151");
});

test("a group starts lazily, outlives the figure that gave its scene, takes newcomers, and ends with its last", async () => {
  const page = await post(plot() + gap(3000) + tag("tree", STUMP));
  const lab = await settled(page, 0);
  expect(await new Driver(page, 1).element.locator(".lab").count()).toBe(0);
  await lab.click([-2, -2]);
  await page.evaluate((html) => {
    window.removed = document.querySelector("[figure=tree]");
    window.removed.remove();
    document.body.insertAdjacentHTML("afterbegin", html);
  }, tag("confusion"));
  const [matrix, kept] = [await settled(page, 0), await settled(page, 1)];
  await matrix.element.getByText("5 training points").waitFor();
  await kept.press("Reset");
  await matrix.element.getByText("4 training points").waitFor();
  expect(await page.evaluate(() => window.removed.scene.data.x.length)).toBe(5);

  await kept.element.evaluate((element) => element.removeAttribute("group"));
  await kept.plot.locator(".regions").waitFor();
  await kept.click([-2, -2]);
  expect([(await kept.scene()).data.x.length, (await matrix.scene()).data.x.length]).toEqual([5, 4]);
  await page.evaluate(() => document.body.replaceChildren());
  await page.waitForFunction(() => window.workers.size === 0);
});

test("a scene that is still on its way reaches the group after its figure is removed", async () => {
  let release;
  const asked = new Promise((resolve) => {
    release = resolve;
  });
  const page = await post(tag("tree", `src="${host.lab}slow.json"`) + plot(), (page) =>
    page.route("**/slow.json", release),
  );
  const route = await asked;
  await page.evaluate(() => document.querySelector("[src$=json]").remove());
  await route.fulfill({ json: { source: { size: 12 } }, headers: { "access-control-allow-origin": "*" } });
  expect((await (await settled(page, 0)).scene()).data.x).toHaveLength(12);
});

test("a second, different scene in a group is refused, and a repeated one is not", async () => {
  const page = await post(tag("confusion", STUMP) + tag("confusion", STUMP) + tag("confusion", 'set="source.size: 9"'));
  const last = await settled(page, 2);
  expect((await last.scene()).data.x).toHaveLength(4);
  expect(await page.evaluate(() => window.refusals)).toEqual([
    expect.stringMatching(/"g" has its scene from an earlier figure/),
  ]);
});

test("the plot, the tree and the ROC curve ask the one worker that has the fit", async () => {
  const page = await post(plot() + tag("tree", STUMP) + tag("roc"), (page) =>
    page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      window.asked = [];
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message?.name) window.asked.push([message.name, this]);
        postMessage.call(this, message, ...rest);
      };
    }),
  );
  const labs = [await settled(page, 0), await settled(page, 1), await settled(page, 2)];
  await page.evaluate(() => window.asked.splice(0).length);
  await labs[0].click([-2, -2]);
  for (const lab of labs) await lab.settle();
  const asked = await page.evaluate(() => ({
    names: window.asked.map(([name]) => name),
    workers: new Set(window.asked.filter(([name]) => /views|assess|scores/.test(name)).map(([, to]) => to)).size,
  }));
  expect(asked).toEqual({ names: expect.arrayContaining(["views", "assess", "scores"]), workers: 1 });
});
