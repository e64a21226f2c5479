import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { catalogue, init } from "../../dist/engine.js";

const filesUnder = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .sort();
const read = (language, file) => JSON.parse(readFileSync(join("www/locales", language, file), "utf8"));
const files = filesUnder("www/locales/en", ".json");
const entries = files.flatMap((file) => Object.entries(read("en", file)));
const english = Object.fromEntries(entries);
const sources = (folder, ending) =>
  filesUnder(folder, ending)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n");
const slots = (template) => [...new Set(template.match(/\{\w+(:\w+)?\}/g))].sort();

beforeAll(init);

test("both languages have the same files", () => {
  expect(filesUnder("www/locales/zh", ".json")).toEqual(files);
});

test.each(files)("%s is translated whole, with the same parameters", (file) => {
  const shape = (words) => Object.fromEntries(Object.entries(words).map(([code, text]) => [code, slots(text)]));
  expect(shape(read("zh", file))).toEqual(shape(read("en", file)));
});

test("no sentence is left in English", () => {
  const chinese = files.flatMap((file) => Object.entries(read("zh", file)));
  const untranslated = chinese.filter(([, text]) => /[a-z]{3,} [a-z]{3,}/.test(text) && !/\p{Script=Han}/u.test(text));
  expect(untranslated).toEqual([]);
});

const packOfFile = (file) => (dirname(file) === "models" ? file : file.split(sep)[0]);

test("a sentence names only words that load with it", () => {
  const packOf = Object.fromEntries(
    files.flatMap((file) => Object.keys(read("en", file)).map((code) => [code, packOfFile(file)])),
  );
  const unloaded = ["en", "zh"]
    .flatMap((language) => files.flatMap((file) => Object.entries(read(language, file))))
    .flatMap(([code, text]) => Array.from(text.matchAll(/\{@([\w.]+)\}/g), ([, named]) => [code, named]))
    .filter(([code, named]) => ![packOf[code], "engine"].includes(packOf[named]));
  expect(unloaded).toEqual([]);
});

/** Sentences that are said only of more than one. */
const NEVER_ONE = new RegExp(
  `^(limit\\.|findings\\.|knn\\.sentence\\.|${[
    "adjusted.axes",
    "analysis.manyGaps",
    "boost.someLearners",
    "import.manyClasses",
    "logistic.view.sampleRace",
    "metrics.sampled",
    "mlp.step.start",
    "network.partOfDiagram",
    "tree.sentence.spread",
    "why.leading",
  ].join("|")})`,
);

test("a noun agrees with a count that may be 1", () => {
  const counted =
    /\{(?!limit)\w+\} (?:(?!of|and|the)[a-z-]+ ){0,2}(points|rows|columns|cells|classes|trees|leaves|learners|rounds|steps|epochs|units|weights|vectors|mistakes|updates|passes)\b/;
  expect(entries.filter(([code, text]) => counted.test(text) && !NEVER_ONE.test(code))).toEqual([]);
});

test("no code is defined twice", () => {
  const codes = entries.map(([code]) => code);
  expect(codes.filter((code, i) => codes.indexOf(code) !== i)).toEqual([]);
});

test("every code in the sources has words", () => {
  const rust = sources("src", ".rs")
    .replace(/^\s*\/\/.*$/gm, "")
    .matchAll(/(?:message|refuse)!\(\s*"([^"]+)"/g);
  const script = sources("www", ".ts").matchAll(/(?:\bt|\.text|EngineError|\bmessage)\(\s*"([^"]+)"/g);
  const codes = [...rust, ...script].map((match) => match[1]);
  expect(codes.length).toBeGreaterThan(40);
  expect(codes.filter((code) => !(code in english))).toEqual([]);
});

test("every algorithm and parameter has a name and a line of help, among the words that load with it", () => {
  const { algorithms, shared } = catalogue();
  const ofParam = (owner, { name, words, nullable }) =>
    ["", ".help", ...words.map((word) => `.${word}`), ...(nullable ? [".null"] : [])].map((end) => [
      `${owner.name}.${name}${end}`,
      `${owner.family}.${name}${end}`,
    ]);
  const lacking = (needed, name) => {
    const own = files.filter(
      (file) => /^engine/.test(file) || (/^models/.test(file) && file.split(/\W/).includes(name)),
    );
    const words = Object.assign({}, ...own.map((file) => read("en", file)));
    return needed.filter((codes) => !codes.some((code) => code in words));
  };
  expect(lacking(shared.flatMap((param) => ofParam({ name: "shared" }, param)))).toEqual([]);
  for (const algorithm of algorithms) {
    const { name, family, params } = algorithm;
    expect(lacking([[`family.${family}`], ...["name", "short"].map((end) => [`${name}.${end}`])])).toEqual([]);
    expect(lacking([[`${name}.idea`]], name)).toEqual([]);
    expect(
      lacking(
        params.flatMap((param) => ofParam(algorithm, param)),
        name,
      ),
    ).toEqual([]);
  }
});
