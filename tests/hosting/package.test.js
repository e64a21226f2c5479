import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import semver from "semver";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../bin/serve.mjs";

const read = (path) => readFileSync(path, "utf8");
const outputOf = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });

test.each(["bytes=5-2", "bytes=0-3", "bytes=-", "bytes=x-y", "bytes=99999999-", "lines=1"])(
  "the server answers the range %s with the whole file",
  async (range) => {
    const { server, url } = await serve("dist", 0);
    onTestFinished(() => server.close());
    const response = await fetch(url, { headers: { range } });
    expect([response.status, await response.text()]).toEqual([200, read("dist/index.html")]);
  },
);

test("the manual's example runs where there is no DOM", () => {
  const [, example] = read("docs/hosting.md").match(/```js\n([^`]*)```/);
  expect(example).toContain('import "boundary-lab"');
  expect(outputOf(process.execPath, "--input-type=module", "--eval", example)).toContain("b");
});

test.each([
  ["browser", "boundary-lab.js"],
  ["worker", "server.js"],
])("a bundler for a %s gets %s", (condition, file) => {
  const script = 'console.log(import.meta.resolve("boundary-lab"))';
  const resolved = outputOf(process.execPath, `--conditions=${condition}`, "--input-type=module", "--eval", script);
  expect(resolved.trim().split("/").at(-1)).toBe(file);
});

test.each(["LICENSES.txt", "offline.html"])("%s has the notices of what is bundled, and of no tool", (file) => {
  const text = read(`dist/${file}`);
  const named = Array.from(text.matchAll(/^(\S+) \d+\.\d+\.\d+\S* \(/gm), (match) => match[1]);
  const bundled = ["lit", "lit-html", "d3-random", "uqr", "idb-keyval", "csv", "wide", "plotters", "calamine"];
  expect(named).toEqual(expect.arrayContaining(bundled));
  expect(named.filter((name) => ["vite", "sirv", "syn", "serde_derive", "walrus"].includes(name))).toEqual([]);
  expect(text).toContain(read("node_modules/uqr/LICENSE").trim());
});

test("every locked package runs on every Node that the project claims", () => {
  const { node } = JSON.parse(read("package.json")).engines;
  const { packages } = JSON.parse(read("package-lock.json"));
  const runsOn = (range) => node.split("||").every((part) => semver.subset(part, range));
  expect(Object.keys(packages).filter((name) => !runsOn(packages[name].engines?.node ?? "*"))).toEqual([]);
});

test("every locked crate builds with the oldest Rust that the project claims", () => {
  const target = ["--filter-platform", "wasm32-unknown-unknown"];
  const { packages } = JSON.parse(
    outputOf("cargo", "metadata", "--locked", "--all-features", "--format-version", "1", ...target),
  );
  const needs = ({ rust_version }) => semver.coerce(rust_version ?? "1");
  const claimed = needs(packages.find(({ name }) => name === "boundary-lab"));
  expect(packages.filter((crate) => semver.gt(needs(crate), claimed)).map(({ name }) => name)).toEqual([]);
});
