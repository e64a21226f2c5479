// Opens worked examples as a visitor does.

/** From the gallery, which is open. */
export async function chooseExample(lab, name) {
  await lab.element.locator(`[data-example="${name}"]`).click();
  await lab.page.waitForFunction((name) => document.querySelector("boundary-lab").scene.example === name, name);
  await lab.element.locator(".example-note").waitFor();
  await lab.settle();
}

/** By way of the Lessons panel, in either language. */
export async function openExample(lab, name) {
  await lab.element.locator("[data-panel=lessons]:visible, .to-lessons:visible").click();
  await lab.element.locator(".to-examples").click();
  await chooseExample(lab, name);
}
