import { expect, test } from "vitest";
import { seeded } from "../../../www/data/split.ts";
import { Driver, useSite } from "../harness.js";

const site = useSite();
const ACTIONS = 2000;
const SEED = Number(process.env.WALK_SEED ?? 1);
/** An open lesson or timeline takes room from the plot, and is not part of the scene. */
const SAME_SIZE = { content: "boundary-lab::part(plot) { width: 440px }" };

/** Runs in the page: uses one visible control, chosen and set by the two random numbers. */
function useControl(lab, [which, how]) {
  const root = lab.shadowRoot.querySelector("dialog[open]") ?? lab.shadowRoot;
  // What leaves the page, or asks the browser for something, is tested on its own.
  const leaves = /download|save|copy|open|choose|projector|中文|csv|png|script/i;
  const controls = [...root.querySelectorAll("button, select, summary, input:not([type=file])")].filter(
    (control) =>
      control.checkVisibility() &&
      !control.disabled &&
      !(control.matches("button") && leaves.test(control.textContent + control.title)),
  );
  const control =
    root.matches?.("dialog") && how < 0.3
      ? root.querySelector("button")
      : controls[Math.floor(which * controls.length)];
  const name = control.ariaLabel ?? control.textContent.trim();
  if (control.matches("select")) control.selectedIndex = Math.floor(how * control.length);
  else if (control.type === "range")
    control.value = +control.min + how * (control.max - control.min) * (name === "Points" ? 0.5 : 0.8);
  else if (control.matches("input:not([type=checkbox], [type=radio])"))
    control.value = ["", "0", "-1", "3", "0.5", "abc", "1e999", "7"][Math.floor(how * 8)];
  else return control.click();
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Runs in the page: logs any edit that leaves the model with the other task's data. */
function watchTask(lab) {
  lab.addEventListener("change", () => {
    const { model, data } = lab.scene;
    if ((model.task === "regress") !== (data.classes.length === 0))
      console.error(`${JSON.stringify(model)} has the classes [${data.classes}]`);
  });
}

test(`after ${ACTIONS} random actions the picture is that of a fresh load`, { timeout: 1_800_000 }, async () => {
  const lab = await site.open();
  const { page } = lab;
  const random = seeded(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const onPlot = async () => {
    const box = await lab.element.evaluate((element) =>
      element.shadowRoot.querySelector("dialog[open]")
        ? null
        : element.shadowRoot.querySelector(".plot")?.getBoundingClientRect().toJSON(),
    );
    return box && [box.x + random() * box.width, box.y + random() * box.height];
  };
  const KEYS = [
    "Control+z",
    "Control+z",
    "Control+y",
    "ArrowLeft",
    "Shift+ArrowUp",
    "Enter",
    "Delete",
    "n",
    "+",
    "-",
    "2",
    "Escape",
  ];
  const stroke = async () => {
    const [from, to] = [await onPlot(), await onPlot()];
    if (!from || !to) return page.keyboard.press("Escape");
    await page.mouse.move(...from);
    await page.mouse.down();
    if (random() < 0.4) await page.mouse.move(...to);
    await page.mouse.up();
    if (random() < 0.5) await page.keyboard.press(pick(KEYS));
  };

  const fresh = new Driver(await site.newPage());
  await page.addStyleTag(SAME_SIZE);
  await lab.element.evaluate(watchTask);
  for (const each of [page, fresh.page]) each.setDefaultTimeout(300_000);
  for (let done = 1; done <= ACTIONS; done++) {
    await (random() < 0.25 ? stroke() : lab.element.evaluate(useControl, [random(), random()]));
    if (done % 500 > 0) continue;

    await page.keyboard.press("Escape");
    await page.mouse.move(0, 0);
    await lab.button("Data").click();
    // Twenty more fits of whatever the walk has built could take very long, and are not part of the picture.
    for (const draws of await lab.element.getByRole("checkbox", { name: /fresh draws/, includeHidden: true }).all())
      await (await lab.reveal(draws)).uncheck();
    await lab.settle();
    const [scene, theme] = [await lab.scene(), await lab.element.getAttribute("theme")];
    await fresh.page.goto(site.url);
    await fresh.page.addStyleTag(SAME_SIZE);
    await fresh.settle();
    await fresh.element.evaluate((element, theme) => element.setAttribute("theme", theme), theme);
    await fresh.setScene(scene);
    expect(await fresh.scene()).toEqual(scene);
    expect(await fresh.picture(), `after ${done} actions`).toEqual(await lab.picture());
  }
});
