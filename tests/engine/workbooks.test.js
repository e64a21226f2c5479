import { readFileSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { init, readTable } from "../../dist/engine.js";
import { seeded } from "../../www/data/split.ts";
import { odsFiles, xlsx, xlsxFiles, zip } from "../tables/workbooks.js";

const module = new WebAssembly.Module(readFileSync("dist/workbooks.wasm"));
let readWorkbook;

// The page gives each workbook a new instance too, since one that has trapped is of no further use.
beforeEach(async () => {
  vi.resetModules();
  const reader = await import("../../www/worker/tables/workbook.ts");
  await Promise.all([init(), reader.initWorkbooks(module)]);
  ({ readWorkbook } = reader);
});

function tableOf(bytes) {
  const { sheets, opening } = readWorkbook(bytes);
  return readTable(sheets[opening].text, { delimiter: ",", quote: "double" });
}

function codeOf(bytes) {
  try {
    readWorkbook(bytes);
  } catch (error) {
    return error.code ?? String(error);
  }
}

test.each(["xlsx", "xls", "ods"])("an .%s opens on its table, not its notes", (type) => {
  const bytes = readFileSync(`tests/tables/garden.${type}`);
  expect(readWorkbook(bytes).sheets.map(({ name }) => name)).toEqual(["Read me", "花"]);
  const { columns, rows, skipped } = tableOf(bytes);
  expect(columns.map(({ name }) => name)).toEqual(["length", "mass", "picked", "code", "in bloom", "kind"]);
  expect(rows).toEqual([
    [5.125, 3750, "2024-03-01", "007", "true", "setosa"],
    [4.9, -0.25, "2024-03-02", "012", "false", 'blue, "flag"'],
    [6.25, null, "2024-03-03", "100", "true", "setosa"],
  ]);
  expect(skipped).toMatchObject([
    { row: 2, reason: "title" },
    { row: 7, reason: "total" },
  ]);
});

test("a number stays itself beside text with decimal commas", () => {
  const rows = [
    ["a", "b", "c"],
    [1.125, "1,5", 2e15],
    [250.375, "2,5", 3e15],
  ];
  expect(tableOf(xlsx({ rows })).rows).toEqual([
    [1.125, 1.5, 2e15],
    [250.375, 2.5, 3e15],
  ]);
});

test("empty sheets are left out, and a hidden one is not the first shown", () => {
  const rows = [
    ["a", "b"],
    [1, 2],
  ];
  expect(readWorkbook(xlsx({ empty: [], ".lists": rows, marks: rows }))).toMatchObject({
    sheets: [{ name: ".lists" }, { name: "marks" }],
    opening: 1,
  });
  expect(codeOf(xlsx({ empty: [] }))).toBe("table.noSheets");
});

const SHEET = "xl/worksheets/sheet0.xml";
const small = xlsxFiles({ one: [[1, 2]] });
const corners = (far) => xlsx({ one: `<row><c r="A1"><v>1</v></c></row><row><c r="${far}"><v>1</v></c></row>` });
const repeated = (rows, columns, cell) =>
  zip(
    odsFiles(
      `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}" ${cell}</table:table-cell></table:table-row>`,
    ),
  );

test.each([
  ["says that it unpacks to a gigabyte", () => zip(small, { [SHEET]: 2 ** 30 }), "limit.workbook"],
  [
    "unpacks to more than it says",
    () => zip({ ...small, [SHEET]: " ".repeat(1e6) }, { [SHEET]: 9 }),
    "table.notWorkbook",
  ],
  ["has a cell in the farthest corner", () => corners("XFD1048576"), "limit.workbook"],
  ["spans ninety million cells", () => corners("CL1000000"), "limit.workbook"],
  [
    "repeats a number past all limits",
    () => repeated(1e6, 16_000, 'office:value-type="float" office:value="1">'),
    "limit.workbook",
  ],
  [
    "repeats a long text",
    () => repeated(1e5, 100, `office:value-type="string"><text:p>${"x".repeat(30_000)}</text:p>`),
    "limit.workbook",
  ],
  ["is only an archive", () => zip({ "iris.csv": "a,b\n1,2" }), "table.notWorkbook"],
  ["is cut short", () => zip(small).subarray(0, 300), "table.notWorkbook"],
])("a workbook that %s is refused", (_, bytes, code) => expect(codeOf(bytes())).toBe(code));

test.each(["xlsx", "xls", "ods"])("a damaged .%s gives sheets or a refusal", (type) => {
  const random = seeded(1);
  const below = (count) => Math.floor(random() * count);
  const damaged = (content) => {
    const bytes = Buffer.from(content);
    bytes[below(bytes.length)] = type === "xls" ? below(256) : bytes[below(bytes.length)];
    return bytes;
  };
  const files =
    type === "ods"
      ? odsFiles('<table:table-row><table:table-cell office:value-type="float" office:value="1"/></table:table-row>')
      : xlsxFiles({
          one: [
            ["a", "b"],
            [1, "x"],
          ],
        });
  const old = readFileSync("tests/tables/garden.xls");
  const outcomes = new Set();
  for (let i = 0; i < 500; i++) {
    // The damage is inside the archive, or its checksum would catch nearly all of it.
    const [path, content] = Object.entries(files)[below(Object.keys(files).length)];
    outcomes.add(codeOf(type === "xls" ? damaged(old) : zip({ ...files, [path]: damaged(content) })) ?? "read");
  }
  expect(["read", "table.notWorkbook", "table.noSheets", "limit.workbook"]).toEqual(
    expect.arrayContaining([...outcomes]),
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(["read", "table.notWorkbook"]));
});
