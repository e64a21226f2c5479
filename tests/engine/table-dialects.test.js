// Random tables, written in random dialects, are read back whole with no options.
import { beforeAll, expect, test } from "vitest";
import { init, readTable } from "../../dist/engine.js";
import { seeded } from "../../www/data/split.ts";

beforeAll(init);

const NAMES = ["size", "mass (g)", "花瓣 长度", "age", "a, b", "Größe", "x;y", "kind", "rate %"];
const LABELS = [
  "red",
  "blue flag",
  "山鸢尾",
  "a,b",
  "x;y",
  'say "hi"',
  "it's",
  "p|q",
  "two\nlines",
  "Total",
  '5" nail',
];

function dice(seed) {
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  const some = (items, count) => {
    const left = [...items];
    return Array.from({ length: count }, () => left.splice(below(left.length), 1)[0]);
  };
  return { below, some, pick: (items) => items[below(items.length)], chance: (share) => random() < share };
}

function randomTable({ below, some, pick, chance }) {
  const names = some(NAMES, 2 + below(6));
  const makers = names.map((_, j) => {
    const labels = some(LABELS, 2 + below(2));
    const [whole, decimal] = [() => below(2000) - 500, () => (below(200_000) - 50_000) / 100];
    return j === 0 ? pick([whole, decimal]) : pick([whole, decimal, () => pick(labels)]);
  });
  const isPatchy = chance(0.3);
  const row = (_, i) => makers.map((make, j) => (isPatchy && i > 1 && j > 0 && chance(0.1) ? null : make()));
  return { names, rows: Array.from({ length: 6 + below(30) }, row) };
}

function randomDialect({ pick, chance }) {
  const separator = pick([",", ",", ";", "\t", "|", "，", " "]);
  return {
    separator,
    between: () => (separator === " " ? pick([" ", "   ", "\t", " \t"]) : separator),
    padding: separator !== "\t" && chance(0.2) ? " " : "",
    decimal: pick([".", ".", ","]),
    quote: pick(['"', '"', '"', "'"]),
    quotes: pick(["where needed", "text", "all"]),
    missing: separator === " " ? "NA" : pick(["", "NA", "?"]),
    lineEnd: pick(["\n", "\r\n", "\r"]),
    hasHeader: chance(0.75),
    above: pick([[], [], [], ["Measurements", ""], ["# exported, by hand", "# today"]]),
    below: pick([[], [""], ["", "", "Source:"]]),
    start: pick(["", "", "\ufeff"]),
  };
}

function written({ names, rows }, dialect) {
  const { separator, decimal, quotes } = dialect;
  const cell = (value) => {
    if (value === null) return dialect.missing;
    const text = typeof value === "number" ? String(value).replace(".", decimal) : value;
    const quote = text.includes("\n") ? '"' : dialect.quote;
    const needsThem = text.includes(separator) || /["\n]/.test(text) || text.includes(quote);
    const isQuoted = needsThem || quotes === "all" || (quotes === "text" && typeof value === "string");
    return isQuoted ? quote + text.replaceAll(quote, quote + quote) + quote : text;
  };
  const line = (row) => row.map(cell).reduce((line, next) => line + dialect.between() + dialect.padding + next);
  const lines = [...dialect.above, ...(dialect.hasHeader ? [names] : []).concat(rows).map(line), ...dialect.below];
  return dialect.start + lines.join(dialect.lineEnd);
}

test("random tables in random dialects read back whole", () => {
  const failures = [];
  for (let seed = 0; seed < 1500; seed++) {
    const random = dice(seed);
    const [table, dialect] = [randomTable(random), randomDialect(random)];
    const text = written(table, dialect);
    const names = dialect.hasHeader ? table.names : table.names.map((_, j) => `x${j + 1}`);
    try {
      const { columns, rows } = readTable(text);
      expect([columns.map(({ name }) => name), rows]).toEqual([names, table.rows]);
    } catch (error) {
      failures.push({ seed, text, problem: error.message });
    }
  }
  expect(failures).toEqual([]);
});
