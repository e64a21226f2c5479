import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { init, readTable, describe as say, writeTable } from "../../dist/engine.js";

beforeAll(init);

const lines = ["length (cm),mass,species", "5.1,3750,setosa", "4.9,-0.25,setosa", "6.25,12000.5,blue flag"];
const clean = `${lines.join("\n")}\n`;
const names = ["length (cm)", "mass", "species"];
const rows = [
  [5.1, 3750, "setosa"],
  [4.9, -0.25, "setosa"],
  [6.25, 12000.5, "blue flag"],
];
const cellwise = (change, delimiter = ",") =>
  lines.map((line) => line.split(",").map(change).join(delimiter)).join("\n");
const namesOf = (table) => table.columns.map(({ name }) => name);
const codesOf = (table) => table.notes.map(({ code }) => code.replace("table.", ""));
const column = (cells, options, delimiter = "\t") => {
  const table = readTable(["v", ...cells].map((cell) => `${cell}${delimiter}k`).join("\n"), {
    header: true,
    ...options,
  });
  return { ...table, cells: table.rows.map(([cell]) => cell) };
};
function refusal(read) {
  try {
    read();
  } catch (error) {
    expect(error.message).not.toContain(error.code);
    return { code: error.code, ...error.params };
  }
  throw new Error("It was not refused");
}

describe("reads as the clean file", () => {
  const semicolons = clean.replaceAll(",", ";");
  const commas = semicolons.replaceAll(".", ",");
  test.each([
    ["itself", clean, []],
    ["semicolons", semicolons, []],
    ["tabs", clean.replaceAll(",", "\t"), []],
    ["full-width commas", clean.replaceAll(",", "，"), []],
    ["a tab after each comma", clean.replaceAll(",", ",\t"), []],
    ["aligned by spaces", cellwise((cell) => ` "${cell}"`, "  "), []],
    ["decimal commas", commas, ["decimalCommas"]],
    ["quoted decimal commas", cellwise((cell) => `"${cell.replace(".", ",")}"`), ["decimalCommas"]],
    ["thousands points", commas.replace("3750", "3.750").replace("12000", "12.000"), ["decimalCommas"]],
    ["thousands spaces", commas.replace("12000", "12\u202f000"), ["decimalCommas"]],
    ["thousands commas", clean.replace("3750", '"3,750"').replace("12000.5", '"12,000.5"'), []],
    ["a byte-order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`, []],
    ["CR", clean.replaceAll("\n", "\r"), []],
    ["spaces round cells", cellwise((cell) => ` ${cell}\u00a0`), []],
    ["spaces round quoted cells", cellwise((cell) => ` "${cell}" `), []],
    ["a no-break space", clean.replace("blue flag", "blue\u00a0flag"), []],
    ["typographic and full-width numbers", clean.replace("-", "−").replace("5.1", "５．１"), []],
    ["a title", `My flowers, 2024\n\n${clean}`, ["titles", "blankRows"]],
    ["a padded title", `My flowers,,\n,,\n${clean}`, ["titles", "blankRows"]],
    ["export details", `# Exported, by hand, today\nSource,lab\n${clean}`, ["titles"]],
    ["group names", `Size,,Kind\n${clean}`, ["titles"]],
    ["a separator line", `sep=;\n${semicolons}`, ["titles"]],
    ["blank rows", `\n${lines.join("\n \n")}\n,,\n\n`, ["blankRows"]],
    ["a trailing empty column", clean.replaceAll("\n", ",\n"), ["blankColumns"]],
    ["a separator after each row of data", clean.replace(/(setosa|flag)/g, "$1,"), []],
    ["a row of units", clean.replace(" (cm),mass,species", ",mass,species\ncm,-,"), ["units"]],
    ["units in the cells", clean.replace(/^([\d.]+)/gm, "$1 cm"), ["unitMoved"]],
    ["padded export details", `Year,2024,\n${clean}`, ["titles"]],
    ["a total", `${clean}Total,15750.25,\n`, ["totals"]],
    ["a remark under it", `${clean}\nSource: the lab\n`, ["footer", "blankRows"]],
    ["a code fence", `\`\`\`csv\n${clean}\`\`\``, ["titles", "remarks"]],
    ["two files joined", [lines[0], lines[1], lines[0], ...lines.slice(2)].join("\n"), ["repeatedHeader"]],
    [
      "Markdown",
      [lines[0], "---,:--:,---", ...lines.slice(1)].map((line) => `| ${line.replaceAll(",", " | ")} |`).join("\n"),
      ["blankRows", "blankColumns"],
    ],
  ])("%s", (_, text, notes) => {
    const table = readTable(text);
    expect(table.rows).toEqual(rows);
    expect(table.columns).toEqual(names.map((name, j) => ({ name, kind: j < 2 ? "numeric" : "categorical" })));
    expect(codesOf(table)).toEqual(notes);
  });
});

describe("headers", () => {
  test("without one, names are made and the first row is kept", () => {
    const table = readTable(lines.slice(1).join("\n"));
    expect([namesOf(table), table.rows, table.hasHeader]).toEqual([["x1", "x2", "x3"], rows, false]);
    expect(readTable("NA,,a\n1,2,b\n3,4,a").rows[0]).toEqual([null, null, "a"]);
    expect(readTable("0,1,2,a\n4,1,2,a").rows).toHaveLength(2);
  });

  test("a table of text has one, unless the option says not", () => {
    const text = "sky,play\nsunny,no\nrain,yes";
    expect([namesOf(readTable(text)), codesOf(readTable(text))]).toEqual([["sky", "play"], ["assumedHeader"]]);
    expect(readTable(text, { header: false }).rows[0]).toEqual(["sky", "play"]);
    expect(namesOf(readTable(`Weather,\n\n${text}`))).toEqual(["sky", "play"]);
  });

  test.each([
    ["0,1,2,label\n0.5,3,1,a\n7,2,2,b", ["0", "1", "2", "label"]],
    [",0,1\n0,0.5,3\n1,7,2", ["index", "0", "1"]],
    ["# x y\n1.5e+00 2e0\n3 4", ["x", "y"]],
    ['a,a,,"b\n(cm)"\n1,2,3,4\n1,2,3,4', ["a", "a (2)", "x3", "b (cm)"]],
    ["花萼长度,类别\n5.1,山鸢尾", ["花萼长度", "类别"]],
  ])("%j", (text, expected) => expect(namesOf(readTable(text))).toEqual(expected));

  test.each([
    ["pandas", ",x,c\n0,1.5,a\n1,2.5,b"],
    ["R's write.csv", '"","x","c"\n"1",1.5,"a"\n"2",2.5,"b"'],
    ["R's write.table", '"x" "c"\n"1" 1.5 "a"\n"2" 2.5 "b"'],
    ["pandas, with only text", ",x,c\n0,u,a\n1,v,b"],
  ])("the index column of %s is read and marked", (_, text) => {
    const table = readTable(text);
    expect([namesOf(table), table.hasIndex, table.rows.length]).toEqual([["index", "x", "c"], true, 2]);
  });
});

describe("cells", () => {
  test("marks for missing numbers", () => {
    const marks = ["", "NA", "N/A", "NaN", "?", "null", "#N/A", "-"];
    expect(column([1, ...marks]).cells).toEqual([1, ...marks.map(() => null)]);
  });

  test("among words, NA is missing with a note, and none is a category", () => {
    expect(column(["EU", "NA", "none", "-"]).cells).toEqual(["EU", null, "none", "-"]);
    expect(codesOf(column(["EU", "NA"]))).toContain("marks");
    expect(column(["EU", "NA"], { keepMarks: true }).cells).toEqual(["EU", "NA"]);
  });

  test.each(["oops", "#DIV/0!", "inf", "1e999", "5%", "2,5"])("a stray %s is refused with its place", (value) => {
    const text = `Title\r\n\r\nx;size\r\n"a\r\nb";1.5\r\nc;${value}\r\nd;2.5\r\ne;3.5`;
    expect(refusal(() => readTable(text))).toMatchObject({ code: "table.stray", row: 6, column: "size", value });
    const blanked = readTable(text, { blankStrays: true });
    expect([blanked.rows[1][1], codesOf(blanked).at(-1)]).toEqual([null, "straysBlanked"]);
    expect(readTable(text, { kinds: [null, "categorical"] }).rows[1][1]).toBe(value);
  });

  test("a stray word in the first row does not make it the header", () => {
    expect(refusal(() => readTable("x,c\noops,a\n1,b\n2,a"))).toMatchObject({ row: 2, column: "x" });
  });

  test("many words among numbers make categories, with a note", () => {
    const table = column([1, 2, 3, "A1", "B2", "C3"]);
    expect([table.cells[0], table.notes.at(-1).params]).toMatchObject(["1", { row: 5, value: "A1" }]);
  });

  test("short and long rows are refused with their place, or skipped when asked", () => {
    expect(refusal(() => readTable(`${clean}1,2`))).toMatchObject({
      code: "table.shortRow",
      row: 5,
      column: "species",
    });
    expect(refusal(() => readTable(`${clean}1,2,a,b`))).toMatchObject({ code: "table.longRow", row: 5, column: 4 });
    expect(refusal(() => readTable(clean.replace(",3750,setosa", ",3750")))).toMatchObject({ row: 2 });
    expect(refusal(() => readTable("x,c\n1,5,a\n1,7,b"))).toMatchObject({ code: "table.longRow", row: 2 });
    expect(readTable(`${clean}1,2\n1,2,a,b`, { skipRagged: true }).rows).toEqual(rows);
  });

  test("an open quote does not swallow the rows below", () => {
    expect(refusal(() => readTable('x,c\n1,"a\n2,b\n3,c'))).toEqual({ code: "table.quote", row: 2 });
    expect(refusal(() => readTable('x,c\n1,"a\n2,"b"'))).toEqual({ code: "table.quote", row: 2 });
    expect(readTable('x,c\n1,5" nail\n2, "a, ""b"""').rows.map((row) => row[1])).toEqual(['5" nail', 'a, "b"']);
  });

  test("1,234 is never guessed silently", () => {
    expect(refusal(() => column(["1,234", "12"]))).toMatchObject({ code: "table.ambiguous", row: 2, value: "1,234" });
    expect(column(["1,234"], { decimal: "." }).cells).toEqual([1234]);
    expect(column(["1,234"], { decimal: "," }).cells).toEqual([1.234]);
    expect(column(["1,234", "0,5"]).cells).toEqual([1.234, 0.5]);
    expect(column(["1,234", "1,234,567"]).cells).toEqual([1234, 1234567]);
    for (const cell of ["1,234", "1.234"]) {
      const table = column([cell], {}, ";");
      expect([table.cells, codesOf(table)]).toEqual([[1.234], ["assumedDecimal"]]);
    }
  });

  test("per cent and currency signs move to the name", () => {
    expect(column(["12.5%", "7 %"])).toMatchObject({ cells: [12.5, 7], columns: [{ name: "v (%)" }, {}] });
    expect(column(["$1,200.50", "-$3", "$-4"]).cells).toEqual([1200.5, -3, -4]);
  });

  test("labels stay as written", () => {
    const table = column([2, 0, 1]);
    expect(table.cells).toEqual([2, 0, 1]);
    expect(column(["1班", "2班"]).cells).toEqual(["1班", "2班"]);
    expect(column(["007", "12"]).cells).toEqual(["007", "12"]);
    expect(column(["caf\u00e9", "cafe\u0301"]).cells).toEqual(["café", "café"]);
    expect(readTable("c,x\naverage,1\ngood,2\naverage,3").rows).toHaveLength(3);
  });

  test("spellings that differ in case stay apart until merged", () => {
    const cells = ["Setosa", "setosa", "setosa", "virginica"];
    expect(column(cells).cells).toEqual(cells);
    expect(say(column(cells).notes.at(-1))).toContain("“Setosa” and “setosa”");
    expect(column(cells, { merge: [0] }).cells).toEqual(["setosa", "setosa", "setosa", "virginica"]);
    expect(column(["AA", "Aa", "aa"]).cells).toEqual(["AA", "Aa", "aa"]);
  });
});

describe("refusals", () => {
  const decoded = (bytes) => new TextDecoder().decode(bytes);
  const tall = (count) => `x,c\n${"1,a\n".repeat(count)}`;
  const wide = (count) => `${"1,".repeat(count - 1)}1\n`.repeat(2);
  test.each([
    ["nothing", " \n", { code: "table.empty" }],
    ["only a header", lines[0], { code: "table.noRows" }],
    ["Windows-1252", decoded(Buffer.from("x,c\n1,café", "latin1")), { code: "table.garbled", row: 2 }],
    ["UTF-16", decoded(Buffer.from(clean, "utf16le")), { code: "table.encoding" }],
    ["a workbook", "PK\u0003\u0004\u0014", { code: "table.workbook" }],
    ["bytes", Buffer.from(clean), { code: "table.text" }],
    ["too many rows", tall(100_001), { code: "limit.tableRows", limit: 100_000 }],
    ["too many columns", wide(201), { code: "limit.columns", count: 201, limit: 200 }],
    ["far too many columns", wide(5000), { code: "limit.columns", count: 5000, limit: 200 }],
    ["one endless line", wide(1e6), { code: "limit.columns", count: 1e6, limit: 200 }],
    ["too many bytes", "类".repeat(7 * 2 ** 20), { code: "limit.size", limit: 20 }],
  ])("%s", (_, text, expected) => expect(refusal(() => readTable(text))).toEqual(expected));

  test("a table at the limits is read", () => {
    expect(readTable(tall(100_000)).rows).toHaveLength(100_000);
    expect(readTable(wide(200)).columns).toHaveLength(200);
  });

  test.each([{ headers: true }, { header: "yes" }, { delimiter: "x" }, { kinds: ["date"] }, { merge: [-1] }])(
    "the option %j",
    (options) => expect(refusal(() => readTable(clean, options)).name).toBe(Object.keys(options)[0]),
  );
});

test("written formulas stay text, and read back as they were", () => {
  const labels = ["=1+1", "@SUM(A1)", "-2+3", "'=x", "+", 'say "a,b"', "<img src=x>"];
  const table = labels.map((label, i) => [i === 0 ? null : -i * 1e-7, label]);
  const text = writeTable([["=x", "c"], ...table]);
  expect(text.split("\n").slice(0, 3)).toEqual(["'=x,c", ",'=1+1", "-1e-7,'@SUM(A1)"]);
  expect([namesOf(readTable(text)), readTable(text).rows]).toEqual([["=x", "c"], table]);
});

test.each([
  ["iris", 150, 5, 0],
  ["penguins", 344, 8, 19],
  ["wine", 178, 14, 0],
  ["weather", 14, 6, 0],
])("the %s sample is whole", (name, height, width, missing) => {
  const table = readTable(readFileSync(`www/data/samples/${name}.csv`, "utf8"));
  const blanks = table.rows.flat().filter((cell) => cell === null);
  expect([table.rows.length, table.columns.length, blanks.length]).toEqual([height, width, missing]);
});
