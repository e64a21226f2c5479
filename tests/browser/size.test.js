import { expect, test } from "vitest";
import { BUDGET, gzipped } from "../../scripts/size.mjs";
import { readStarters, STARTER_WORKER } from "../../scripts/starters.mjs";
import { Driver, useSite } from "./harness.js";

const site = useSite();
const starters = await readStarters();

test.each(starters.flatMap(({ algorithms }) => ["en", "zh"].map((lang) => [algorithms[0], lang])))(
  "an embed of %s in %s gets its first picture within the budget",
  async (algorithm, lang) => {
    const page = await site.newPage();
    const files = new Set();
    page
      .context()
      .on(
        "request",
        (request) => request.url().startsWith(site.url) && files.add(request.url().slice(site.url.length)),
      );
    const body = `<boundary-lab lang="${lang}"></boundary-lab>
      <script>document.querySelector("boundary-lab").scene = { model: { algorithm: "${algorithm}" } }</script>
      <script type="module" src="boundary-lab.js"></script>`;
    await page.route(`${site.url}post`, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${site.url}post`);
    await new Driver(page).settle();
    const needed = [...files.add(STARTER_WORKER)].filter((file) => /\.(js|wasm)$/.test(file));
    expect(needed.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
    expect(needed.reduce((sum, file) => sum + gzipped(`dist/${file}`), 0)).toBeLessThanOrEqual(BUDGET);
  },
);
