import { expect, test } from "vitest";
import { PHONE, useSite } from "./harness.js";

const site = useSite();

test("on a phone no field is under 16 px, at which iOS would zoom in on it", async () => {
  const lab = await site.open({ model: { algorithm: "mlp" } }, PHONE);
  const fields = "select, textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  const smallestIn = async (place) => {
    const found = lab.element.locator(place).locator(fields);
    await found.first().waitFor({ state: "attached" });
    return Math.min(
      ...(await found.evaluateAll((all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize)))),
    );
  };
  expect(await smallestIn(".model")).toBe(16);
  await lab.press("Tune");
  expect(await smallestIn(".panel")).toBe(16);
  await lab.choose("Import");
  await lab.element.locator("dialog textarea").fill("a,b,c\n1,2,x\n3,4,y");
  expect(await smallestIn("dialog table")).toBe(16);
  expect(await smallestIn("dialog")).toBe(16);
  await lab.page.keyboard.press("Escape");
  await lab.choose("Share");
  expect(await smallestIn("dialog")).toBe(16);
});
