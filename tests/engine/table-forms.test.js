// The forms that course files come in. In a text here, " / " is a line break.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { init, memoryBytes, readTable, writeTable } from "../../dist/engine.js";
import { remediesFor } from "../../www/features/import/remedies.ts";

beforeAll(init);

const textOf = (given) =>
  /^[\w-]+\.\w+$/.test(given) ? readFileSync(`tests/tables/${given}`, "utf8") : given.replaceAll(" / ", "\n");
const read = (given, options) => readTable(textOf(given), options);
const namesOf = (table) => table.columns.map(({ name }) => name).join();
const kindsOf = (table) => table.columns.map(({ kind }) => kind[0]).join("");
const codesOf = (table) => table.notes.map(({ code }) => code.replace("table.", ""));
const firsts = (table) => table.rows.map(([cell]) => cell);
const reasonsOf = (table) => table.skipped.map(({ row, reason }) => `${row} ${reason}`).join();

/** The table as it is read after a click on the first button of a note. */
function answered(given, code) {
  const note = read(given).notes.find((note) => note.code === `table.${code}`);
  return read(given, remediesFor(note, {})[0][1]);
}

describe("separators and quotes", () => {
  test.each([
    ["spaces-and-tab.data", "x1,x2,x3,x4", 3, [4.5, 2, 30, "red fox"]],
    ["spaces-and-tab-header.data", "size,legs,mass,name", 3, [4.5, 2, 30, "red fox"]],
    ["double-tab.txt", "x1,x2,x3", 4, [1.5, 2.5, 1]],
    ["a\tb\tc / 1\t\t3 / 4\t5\t6", "a,b,c", 2, [1, null, 3]],
    ["My data set / name\tx / red fox\t1 / grey owl\t2", "name,x", 2, ["red fox", 1]],
    ["name,codes,c / a,1;2;3,x / b,2;3;5,y", "name,codes,c", 2, ["a", "1;2;3", "x"]],
    [`name,tags${" / a,p|q|r|s|t|u|v|w".repeat(50)}`, "name,tags", 50, ["a", "p|q|r|s|t|u|v|w"]],
    ["name;x / Smith, J;1 / Li, M;2", "name,x", 2, ["Smith, J", 1]],
    ["1,5;2,5;a / 3,5;4,5;b", "x1,x2,x3", 2, [1.5, 2.5, "a"]],
    ["x y / 1,5 2,5 / 3,5 4,5", "x,y", 2, [1.5, 2.5]],
    ["apostrophes.csv", "x1,x2,x3", 4, [0.5, 1.5, -1]],
    ["'a b' 'c' / 'x, y' 1 / 'z' 2", "a b,c", 2, ["x, y", 1]],
    ["a,b / SKY,1,2 / SKY,3,4 / PATH,5,7", "x1,a,b", 3, ["SKY", 1, 2]],
    ["era,x / '90s,1 / kids',2", "era,x", 2, ["'90s", 1]],
    ['a,b / "say \\"x, y\\"",1 / z,2', "a,b", 2, ['say "x, y"', 1]],
    ['"a" "b" / "1" 1.5 "x" / "3" 2.5 "y"', "index,a,b", 2, [1, 1.5, "x"]],
  ])("%j", (given, names, count, first) => {
    const table = read(given);
    expect([namesOf(table), table.rows.length, table.rows[0]]).toEqual([names, count, first]);
  });

  test("a doubled tab far down is found too, and is noted", () => {
    const table = read(`${"1.5\t2\t1\n".repeat(2000)}2.5\t\t3\t2`);
    expect([table.rows.length, table.rows.at(-1)]).toEqual([2001, [2.5, 3, 2]]);
    expect(codesOf(table)).toContain("otherDelimiter");
  });

  test("the other plausible reading is one click away", () => {
    expect(read("a,b;c / e,f;g").rows).toEqual([["e,f", "g"]]);
    expect(answered("a,b;c / e,f;g", "otherDelimiter").rows).toEqual([["e", "f;g"]]);
    expect(answered("apostrophes.csv", "apostrophes").rows[0][2]).toBe("'-1'");
    expect(answered('x,c / 1,"a / 2,b / 3,c"', "joinedRows").rows).toHaveLength(3);
  });

  test.each(["\t", ",", ";"])("ditto marks between %j swallow no rows", (mark) => {
    for (const text of ['x,c,y / 1,a,5 / 2,",6 / 3,b,7 / 4,",8 / 5,",9', 'x,c / 1,a / 2," / 3,b / 4," / 5,"']) {
      const table = read(text.replaceAll(",", mark));
      expect([firsts(table), table.rows[1][1]]).toEqual([[1, 2, 3, 4, 5], '"']);
    }
  });
});

describe("the first row", () => {
  test.each([
    ["0,1,label / 0.5,1.5,a", "0,1,label"],
    ["0,1,label / 3,4,a / 5,6,b / 2,2,a", "0,1,label"],
    ["Probe;400;450;Sorte / p1;0,5;0,7;a / p2;0,6;0,8;b", "Probe,400,450,Sorte"],
    ["Probe;400;450;Sorte / 1;410;460;a / 2;390;440;b", "Probe,400,450,Sorte"],
    ["height,2020,kind / 1.5,3,a / 1.7,4,b", "height,2020,kind"],
    ["Survey / country,2019,2020 / Chad,1.5,2.5 / Peru,3.5,4.5", "country,2019,2020"],
    ["0,1,2 / 5,3,1 / 4,4,0", "0,1,2"],
  ])("%j is a header, with a note", (given, names) => {
    expect(namesOf(read(given))).toBe(names);
    expect(answered(given, "numberedHeader").rows).toHaveLength(read(given).rows.length + 1);
  });

  test.each([
    ["text-no-header.csv", 5],
    ["a,x / b,y / a,x / b,y", 4],
    ["ann,red,buy / bob,red,skip / cy,blue,buy", 3],
    ["counter-no-header.csv", textOf("counter-no-header.csv").trim().split("\n").length],
    ["1,2,a / 3,4,b / 5,6,b", 3],
    ["Ann,2001,a / Bob,2002,b / Cy,2003,b", 3],
    ["5,3,a / 4.9,3.1,a / 4.7,3.2,b", 3],
    ["low,more,a / low,2,b / high,4,a / high,2,b", 4],
  ])("%j is data", (given, count) => {
    const table = read(given, { blankStrays: true });
    expect([table.hasHeader, table.rows.length, table.skipped]).toEqual([false, count, []]);
  });

  test("a row of data is not dropped as a repeat of the header", () => {
    expect(read("text-no-header.csv", { header: true }).rows).toHaveLength(4);
    expect(read("sky,play / sun,no / rain,yes / sky,play / sun,yes").rows).toHaveLength(3);
  });

  test("a name may be one of its column's values", () => {
    expect(namesOf(read("size,buy / big,buy / small,skip / big,skip"))).toBe("size,buy");
    expect(namesOf(read("age,smoker / 30,smoker / 40,no / 50,no"))).toBe("age,smoker");
  });
});

describe("rows that are not data", () => {
  const cases = [
    ["grade,a,b / Good,1,2 / Poor,3,4 / Average,7,3 / Average,9,5", 4, ""],
    ["grade,a,b / Good,1,2 / Poor,3,4 / Total,7,3", 3, ""],
    ["a,b / 1,1 / 2,2 / 3,3", 3, ""],
    ["x,y,c / 1,1,u / 2,2,u / 8,8,v / 9,9,v / 5,5,", 5, ""],
    ["x,y,c / -,-, / 1,2,u / 3,4,v", 2, "2 units"],
    ["x,y,c / 1,10,a / 2,20,b / 3,30,", 3, ""],
    ["n,x,y / ann,1,2 / bob,3,4 / cy,2,3", 3, ""],
    ["n;x;y / A;1,80;80 / B;1,70;70 / Mittelwert;1,75;75", 2, "4 total"],
    ["grade,a,b / Good,1,2 / Poor,3,4 / Yhteensä,4,6", 2, "4 total"],
    ["n;a;b / p;1,5;2 / q;2,5;4 / r;3;7 / Итого;7;13 / Среднее;2,33;4,33", 3, "5 total,6 total"],
    ["a,b,c / 1,2,u / 3,4,v / 5,7,u / 9,13,", 3, "5 total"],
    ["a,b / 1,2 / 3,4 / 5,7 / 2,2 / 11,15", 4, "6 total"],
    [
      "n,a,b / p,1,2 / q,5,1 / Sum,6,3 /  / n,a,b / r,2,2 / s,7,5 / Sum,9,7 /  / All,15,10",
      4,
      "4 total,6 repeatedHeader,9 total,11 total",
    ],
    ["age,h,grp / Your age,Your height,Your group / 20,160,a", 1, "2 questions"],
    ["age,grp / How old are you?,Which group? / 20,a / 30,b", 2, "2 questions"],
    ["q1,q2,q3 / 年龄,身高,小组 / 20,160,a / 21,170,b", 2, "2 questions"],
    ["Class A / x,y,c / 1,2,u /  / Class B / x,y,c / 3,4,v", 2, "1 title,5 title,6 repeatedHeader"],
    ["Class A,, / x,y,c / 1,2,u / Class B,, / x,y,c / 3,4,v", 2, "1 title,4 title,5 repeatedHeader"],
    ["x y / 1 2 / 5 6 / Class B / x y / 3 4", 3, "4 title,5 repeatedHeader"],
    ["x,y,c / 1,2,u / # a comment / 3,4,v", 2, "3 comment"],
    ["x,y,c / 1,2,u / # a comment, with, commas / 3,4,v", 2, "3 comment"],
    ["x y c / 1 2 u / # a comment / 3 4 v", 2, "3 comment"],
    ["x,y,c / 1,2,u / #1,2,u,5 is out / % another / 3,4,v", 2, "3 comment,4 comment"],
    ["# made, by hand / # today / 1,2 / 3,4", 2, "1 title,2 title"],
    ["colour,x / #fff,1 / #000,2", 2, ""],
    ["x,y / #N/A,1 / 2,2", 2, ""],
    ["| x | y | / |--|--| / | 1 | 2 |", 1, "2 rule"],
    ["| x | y | / |-|:-| / | 1 | 2 |", 1, "2 rule"],
    ["x,y,c / cm,kg, / 1,2,u / 3,4,v / Source: us", 2, "2 units,5 footer"],
  ];

  test.each(cases)("%j", (given, count, reasons) => {
    const table = read(given);
    expect([table.rows.length, reasonsOf(table)]).toEqual([count, reasons]);
  });

  test.each(cases.filter(([, , reasons]) => reasons))("each row skipped in %j can be put back", (given, count) => {
    const keepRows = read(given).skipped.map(({ row }) => row);
    for (const row of keepRows) {
      const table = read(given, { keepRows: [row] });
      expect(table.skipped.map(({ row }) => row)).not.toContain(row);
      expect(table.rows.length).toBeGreaterThan(count);
    }
    expect(read(given, { keepRows }).rows).toHaveLength(count + keepRows.length);
  });

  test("a row that may add up by chance is kept, with a note", () => {
    const given = "n,x,y / a,1,10 / b,2,20 / c,3,30";
    expect([read(given).rows.length, reasonsOf(answered(given, "perhapsTotal"))]).toEqual([3, "4 chosen"]);
  });
});

describe("cells", () => {
  test("3+ is a level", () => {
    expect([kindsOf(read("three-plus.csv")), read("three-plus.csv").rows[11][0]]).toEqual(["cnn", "3+"]);
    expect(kindsOf(read(`x,c${" / 1,a / 2,b".repeat(20)} / >2,a`))).toBe("cc");
    expect(kindsOf(read(`x,c${" / 1,a / 2,b".repeat(20)} / more,a / more,b`))).toBe("cc");
  });

  test.each([
    ["p;c / 250.000;a / 950;b", [250_000, 950], [250, 950]],
    ["p;q / 250.000;1.5 / 950;2", [250_000, 950], [250, 950]],
    ["p\tq / 250.000\t1.5 / 95\t2", [250_000, 95], [250, 95]],
    ["p;c / 1,5;a / 1.125;b / 2,25;a", [1.5, 1.125, 2.25], [1.5, 1125, 2.25]],
    ["p;c / 950,5;a / 1.125;b", [950.5, 1125], [950.5, 1.125]],
    ["p;q / 1.125;1,5 / 2.375;2", [1125, 2375], [1.125, 2.375]],
    ['p,c / 12.5,a / "1,250",b', [12.5, 1250], [12.5, 1.25]],
  ])("in %j the mark is a guess that one click reverses", (given, guess, other) => {
    expect(firsts(read(given))).toEqual(guess);
    const table = answered(
      given,
      codesOf(read(given)).find((code) => code.startsWith("assumed")),
    );
    expect([firsts(table), table.rows[0][1]]).toEqual([other, read(given).rows[0][1]]);
  });

  test.each([
    ["01.02.", "15.03."],
    ["1.2.", "3.4."],
    ["01.02", "15.11"],
    ["110101199003070011", "110101199003070012"],
  ])("%s is no number", (...cells) => expect(firsts(read(`d;x / ${cells[0]};1 / ${cells[1]};2`))).toEqual(cells));

  test.each(["a;=1+1;b", 'a;"=1', "a\t@x", "a\n-1", "\tcmd", "\t=1"])(
    "%j is written so that no part of it runs",
    (label) => {
      const text = writeTable([
        ["x", "c"],
        [1, label],
        [2, "b"],
      ]);
      expect(text).not.toMatch(/[;\t\n]["\s]*[=+@-]|,"?\t/);
      expect(readTable(text).rows[0]).toEqual([1, label]);
    },
  );
});

describe("declared formats", () => {
  const pets = [
    [4.5, 4, "cat"],
    [1.5, 2, "hen"],
    [5.5, 4, "cat"],
    [2.5, 2, "hen"],
  ];

  test.each(["tiny.arff", "orange-numeric.tab"])("%s", (file) => {
    expect(read(file)).toMatchObject({ rows: pets, target: 2 });
    expect(namesOf(read(file))).toBe("size,legs,kind");
  });

  test("ARFF with quotes, missing cells, comments and sparse rows", () => {
    const table = read(
      "@RELATION r / @ATTRIBUTE 'the size' REAL / @attribute Class{0,1} / @attribute note string / @attribute at {'N A', NA} / @DATA / 1.125, 1, 'it\\'s, so', NA % why / % gone / ?,0,\"x\",? / {0 2, 2 'a, b'} / {}",
    );
    expect([namesOf(table), table.target, table.ignored]).toEqual(["the size,Class,note,at", 1, [2]]);
    expect(table.rows).toEqual([
      [1.125, "1", "it's, so", "NA"],
      [null, "0", "x", null],
      [2, "0", "a, b", "N A"],
      [0, "0", null, "N A"],
    ]);
  });

  test("Orange's kinds and roles", () => {
    expect([read("orange-text.tab").rows.length, read("orange-text.tab").rows[0]]).toEqual([4, ["yes", "big", "cat"]]);
    const table = read(
      "type\tname\tlegs\tmass / a b\tstring\tdiscrete\tcontinuous / class\tmeta / a\tTom\t4\t? / b\tPip\t2\t1.5",
    );
    expect([kindsOf(table), table.target, table.ignored, table.rows[0]]).toEqual([
      "cccn",
      0,
      [1],
      ["a", "Tom", "4", null],
    ]);
    expect(read("a\tb / c\td / \t / 1\t2")).toMatchObject({ rows: [[1, "2"]], target: null });
    expect(read("a\tb / c\td / c\tm / d\tc").rows).toHaveLength(3);
    expect(read("a\tb / c\td / \tclass / 1\tu / 2").rows[1]).toEqual([2, null]);
    const prefixed = read("mS#name,cD#legs,mass / Tom,4,1.5");
    expect([namesOf(prefixed), kindsOf(prefixed), prefixed.target, prefixed.ignored]).toEqual([
      "name,legs,mass",
      "ccn",
      1,
      [0],
    ]);
    expect(answered("orange-text.tab", "orange").rows).toHaveLength(6);
  });

  test("libsvm leaves zeros out", () => {
    const table = read("tiny.libsvm");
    expect([namesOf(table), table.target]).toEqual(["x1,x2,x3,label", 3]);
    expect(table.rows).toEqual([
      [0.5, 0, 2, 1],
      [0.25, 1, 4, -1],
      [0.75, 3, 1, 1],
      [0, 2, 5, -1],
    ]);
    expect(read("# from 0 / 2.5 qid:1 0:1 1:2 # first / 3").rows).toEqual([
      [1, 2, 2.5],
      [0, 0, 3],
    ]);
    expect(read("1 10:30 / 2 11:45").rows[0]).toEqual([1, "10:30"]);
  });

  test.each([
    ["@relation r / @attribute bag relational / @data", "table.attribute"],
    ["@relation r / @attribute a real / @data / {4 1}", "table.sparseRow"],
    ["@relation r / @attribute a real / @attribute b real / @data / 1", "table.shortRow"],
    ["@relation r / @attribute a real / @data / 1 / many", "table.stray"],
    ["1 1:1 4000000000:1", "limit.columns"],
    ["1 1:1 2:1 / 1 1:1 2:2 / 1 2:1 1:1", "table.sparseRow"],
  ])("%j is refused", (given, code) => expect(() => read(given)).toThrow(expect.objectContaining({ code })));
});

test.each([
  "x,y / 1,2 / oops,3 / 4,5",
  "x,y,c / 1,2,a / 3,4 / 5,6,b",
  "x,c / 1,5,a / 1,7,b",
  'x,c / 1,"a / 2,b',
  "x\ty / 1,234\t5,678 / 12\t3",
  "1 1:1 2:1 / 1 1:1 2:2 / 1 2:1 1:1",
])("every remedy that is offered for %j works", (given) => {
  let remedies = [];
  try {
    read(given);
  } catch (refusal) {
    remedies = remediesFor(refusal, {});
  }
  expect(remedies).not.toEqual([]);
  for (const [, options] of remedies) expect(read(given, options).rows).not.toEqual([]);
});

test("memoryBytes counts the reader", () => {
  const before = memoryBytes();
  readTable(`a,b\n${"1.5,2.5\n".repeat(100_000)}`);
  expect(memoryBytes()).toBeGreaterThan(before + 1e6);
});
