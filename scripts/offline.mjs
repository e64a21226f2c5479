// Writes dist/offline.html: the site with its script, its workers, its wasm and their licences inside it.
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { bundleOffline, elementFiles } from "./bundle.mjs";
import { NOTICES } from "./licences.mjs";
import { isStarter } from "./starters.mjs";

const TYPES = { ".js": "text/javascript;charset=utf-8", ".wasm": "application/wasm" };

export async function writeOffline(dist) {
  const dataUrl = (file) => `data:${TYPES[extname(file)]};base64,${readFileSync(join(dist, file), "base64")}`;
  const files = elementFiles().filter((file) => !isStarter(file));
  const urls = JSON.stringify(Object.fromEntries(files.map((file) => [file, dataUrl(file)])));
  const { output } = await bundleOffline();
  if (output.length > 1) throw new Error(`The offline file cannot hold ${output[1].fileName}: import it with ?inline.`);
  // Within a script element these would end it, or keep it from ending.
  const code = output[0].code.replace(/<(?=\/script|!--)/gi, "\\x3C").replace("import.meta.files", () => urls);
  const page = readFileSync(join(dist, "index.html"), "utf8");
  const notices = `<!--\n${readFileSync(join(dist, NOTICES), "utf8").replace(/--!?>/g, "-- >")}-->\n`;
  writeFileSync(join(dist, "offline.html"), page.replace(' src="./boundary-lab.js">', () => `>${code}`) + notices);
}
