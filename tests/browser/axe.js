import axe from "axe-core";

/** What axe finds wrong with the page as it is now. It takes a control that is half under an overlay for a small one. */
export async function violations(page, { hasOverlay = false } = {}) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (enabled) => window.axe.run({ rules: { "target-size": { enabled } } }),
    !hasOverlay,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
  );
}
