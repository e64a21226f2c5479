// The licence notices of everything that the built files contain.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FEATURES } from "./build-wasm.mjs";
import { fail, output, root } from "./run.mjs";
import { WASM_TARGET } from "./setup.mjs";

export const NOTICES = "LICENSES.txt";

const read = (...path) => readFileSync(join(...path), "utf8");

/** The npm packages that the bundler took code from. */
function packagesIn(bundles) {
  const files = bundles.flatMap(({ output }) => output.flatMap(({ moduleIds = [] }) => moduleIds));
  const folders = new Set(files.flatMap((file) => file.match(/^.*[\\/]node_modules[\\/](?:@.+?[\\/])?[^\\/]+/) ?? []));
  return [...folders].map((folder) => ({ ...JSON.parse(read(folder, "package.json")), folder }));
}

/** The crates that are linked into a wasm module. Macros and build scripts are not. */
function linkedCrates() {
  const cargo = (...args) =>
    output("cargo", [...args, "--locked", "--features", FEATURES.join()]) ?? fail(`Failed: cargo ${args.join(" ")}`);
  const tree = cargo(
    "tree",
    "--workspace",
    "--exclude",
    "bindgen",
    "--target",
    WASM_TARGET,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  return JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", WASM_TARGET))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Where there is a choice of licences, MIT is taken. A library that ships no text is credited by its manifest. */
function noticeOf({ folder, license, authors = [], repository }) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const mit = files.filter((file) => /mit/i.test(file) && !license?.includes(" AND "));
  const texts = (mit.length > 0 ? mit : files).map((file) => read(folder, file).replaceAll("\r", "").trim());
  // A link to a file outside a crate is published as that file's path.
  const text = texts.filter((text) => !text.startsWith("../")).join("\n\n");
  return text || `Copyright ${authors.join(", ") || "its authors"}. ${repository?.url ?? repository ?? ""}`;
}

/** `bundles` are the bundler's results. Libraries with the same notice share one copy of it. */
export function licenceNotices(bundles) {
  const libraries = [...packagesIn(bundles), ...linkedCrates()].sort((a, b) => a.name.localeCompare(b.name, "en"));
  const titles = new Map([[read(root, "LICENSE").trim(), ["Boundary Lab (MIT)"]]]);
  for (const library of libraries) {
    const notice = noticeOf(library);
    titles.set(notice, [...(titles.get(notice) ?? []), `${library.name} ${library.version} (${library.license})`]);
  }
  const sections = [
    ...Array.from(titles, ([notice, names]) => `${names.join("\n")}\n\n${notice}`),
    "The Rust standard library (MIT OR Apache-2.0)\n\nCopyright (c) The Rust Project Contributors, under the MIT licence as given above.",
    `STIX Two Math, a subset (OFL-1.1)\n\n${read(root, "www/views/formula/font/OFL.txt").trim()}`,
    read(root, "www/data/samples/README.md").trim(),
    read(root, "www/data/textbook/README.md").trim(),
  ];
  return `${sections.join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
