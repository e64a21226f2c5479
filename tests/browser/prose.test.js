import { expect, test } from "vitest";
import { Driver, useSite } from "./harness.js";
import { gap, settled, useHost } from "./host.js";

const site = useSite();
const host = useHost();

const figure = `<boundary-lab group="g" figure="plot" controls="edit" set="model.algorithm: knn"></boundary-lab>`;
const word = (set, text) => `<boundary-word group="g" set="${set}">${text}</boundary-word> `;
const value = (fact, id = fact) => `<boundary-value id="${id}" group="g" fact="${fact}">?</boundary-value> `;
const post = async (body) => host.post(await site.newPage({ viewport: { width: 700, height: 800 } }), body);
const quoted = (page, id) => expect.poll(() => page.locator(`[id="${id}"]`).textContent(), { timeout: 30_000 });

test("a word sets the scene from the keyboard, is announced, and shows whether it holds", async () => {
  const words =
    word("model.k: 5", "five") +
    word("model.k: 1", "one") +
    word("model.algorithm: cart; model.maxDepth: 1", "a stump");
  const facts = ["model.k", "model.algorithm", "train.accuracy", "summary.leaves", "scene.testShare"];
  const page = await post(`<p>${words}${facts.map((fact) => value(fact)).join("")}</p>${figure}`);
  const lab = await settled(page);
  const pressed = () => page.getByRole("button", { pressed: true }).allInnerTexts();
  await quoted(page, "model.k").toBe("5");
  await quoted(page, "scene.testShare").toBe("25%");
  expect(await pressed()).toEqual(["five"]);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await lab.element.locator("[aria-live]", { hasText: "The figure now shows: one" }).waitFor({ state: "attached" });
  await quoted(page, "train.accuracy").toBe("100%");
  expect(await pressed()).toEqual(["one"]);
  await lab.element.locator("[aria-live]", { hasText: "Train accuracy 100%" }).waitFor({ state: "attached" });

  for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
  await quoted(page, "summary.leaves").toBe("2");
  await quoted(page, "model.k").toBe("–");
  await quoted(page, "model.algorithm").toBe("Decision tree (CART)");
  expect((await lab.scene()).model).toEqual({ algorithm: "cart", maxDepth: 1 });
  await lab.press("Reset");
  expect(await pressed()).toEqual(["five"]);
});

test("a quoted score is never that of an earlier scene, and prose alone starts its figure", async () => {
  const page = await post(`<p>${value("train.rows")}</p>${gap(3000)}${figure}`);
  await quoted(page, "train.rows").toBe("150");
  const seen = await new Driver(page).element.evaluate(async (lab) => {
    const text = () => document.getElementById("train.rows").textContent;
    lab.scene = { source: { size: 40 }, model: { algorithm: "knn" } };
    const atOnce = text();
    await new Promise((drawn) => lab.addEventListener("frame", drawn, { once: true }));
    const atFrame = text();
    lab.remove();
    return [atOnce, atFrame, text()];
  });
  expect(seen).toEqual(["…", "30", "–"]);
});

test("steps give the same scenes going up as going down, keep the reader's points, and quote their own numbers", async () => {
  const sets = ["model.k: 1", "model.algorithm: logistic; threshold: 0.8", "source.shape: xor; source.size: 80"];
  const step = (set, i) =>
    `<boundary-step id="s${i}" group="g" set="${set}"><boundary-value id="v${i}" fact="train.rows"></boundary-value>
      <boundary-value id="a${i}" fact="train.accuracy"></boundary-value></boundary-step>${gap(150)}`;
  const page = await post(`${figure}${gap(900)}${sets.map(step).join("")}${gap(1500)}`);
  const lab = await settled(page);
  const authored = await lab.scene();
  const goTo = async (i) => {
    await page.evaluate((i) => scrollTo(0, i < 0 ? 0 : document.getElementById(`s${i}`).offsetTop - 350), i);
    await expect
      .poll(() => page.locator("[aria-current=step]").evaluateAll((all) => all.map(({ id }) => id)))
      .toEqual(i < 0 ? [] : [`s${i}`]);
    await lab.settle();
    return lab.scene();
  };
  const down = [await goTo(0), await goTo(1), await goTo(2)];
  expect(down.map(({ model, threshold, data }) => [model, threshold, data.x.length])).toEqual([
    [{ algorithm: "knn", k: 1 }, 0.5, 200],
    [{ algorithm: "logistic" }, 0.8, 200],
    [{ algorithm: "knn" }, 0.5, 80],
  ]);
  await quoted(page, "v2").toBe("60");
  await quoted(page, "v0").toBe("150");
  await quoted(page, "a0").toBe("100%");
  expect(await lab.button("Reset").count()).toBe(0);
  expect([await goTo(1), await goTo(0), await goTo(-1), await goTo(2), await goTo(-1)]).toEqual([
    down[1],
    down[0],
    authored,
    down[2],
    authored,
  ]);

  await lab.click([2.5, 2.5]);
  expect((await goTo(1)).data.x).toHaveLength(201);
  await quoted(page, "v0").toBe("151");
  await lab.button("Reset").evaluate((button) => button.click());
  expect(await lab.scene()).toEqual(down[1]);
});

test("a mistake in prose is marked where it stands, reported once, and changes nothing", async () => {
  const mistakes = [
    [word("model.k = 5", "a"), /is not a change/],
    [word("model.kk: 5", "b"), /No model has a setting "kk"/],
    [word("model.algorithm: tree", "c"), /no algorithm "tree"/],
    [word("threshold: 7", "d"), /threshold cannot be 7/],
    [value("test.acuracy"), /no fact "test.acuracy"/],
    [`<boundary-step group="g">e</boundary-step>`, /needs the attribute set/],
    [`<boundary-value group="h" fact="steps">f</boundary-value>`, /has the group "h"/],
    [`<boundary-word set="step: 1">g</boundary-word>`, /needs the attribute group/],
  ];
  const page = await post(mistakes.map(([html]) => `<p>${html}</p>`).join("") + figure);
  const lab = await settled(page);
  const before = await lab.scene();
  for (const [, sentence] of mistakes) await page.locator("mark", { hasText: sentence }).waitFor();
  for (const word of await page.locator("boundary-word").all()) await word.click();
  const refusals = await page.evaluate(() => window.refusals);
  expect(mistakes.map(([, sentence]) => refusals.filter((said) => sentence.test(said)).length)).toEqual(
    mistakes.map(() => 1),
  );
  expect([await lab.scene(), await lab.element.locator(".refusal").count()]).toEqual([before, 1]);
});
