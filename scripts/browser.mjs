// Finds a Chrome or Chromium for the tests and benchmarks, or installs one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { fail, root, succeeds } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
];

export const onPath = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));

const findChromium = () =>
  [process.env.CHROME_PATH ?? "", ...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()].find(existsSync);

export function ensureChromium() {
  if (findChromium()) return;
  const isRoot = process.getuid?.() === 0;
  if (isRoot && succeeds("apt-get", ["update", "-qq"])) succeeds("apt-get", ["install", "-y", "-qq", "chromium"]);
  if (!findChromium())
    succeeds(process.execPath, [join(root, "node_modules/playwright-core/cli.js"), "install", "chromium"]);
  if (!findChromium()) fail("The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.");
}

export const launchChromium = (args = []) =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-quic", "--disable-gpu", ...args] });
