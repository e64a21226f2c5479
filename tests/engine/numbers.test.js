import { expect, test } from "vitest";
import { readNumber } from "../../www/engine/typed.ts";
import { createWording } from "../../www/engine/wording.ts";

const wording = createWording("en", {
  "svm.c": "Penalty C",
  advice: "Lower {@svm.c} from {c}.",
  leaf: "{rows} {rows|point|points}",
});

test.each([
  [undefined, 0.41549, "0.415"],
  [undefined, -0, "0"],
  [undefined, 999.7, "1,000"],
  [undefined, -12345.6, "−12,346"],
  [undefined, 1.234e-5, "1.23e−5"],
  [undefined, 1.234e12, "1.23e12"],
  [undefined, -Infinity, "−∞"],
  ["exact", -0.41500000000000004, "−0.415"],
  ["exact", 1.7e12 + 1, "1700000000001"],
  ["cell", 2008, "2008"],
  ["cell", 43.9219298, "43.922"],
  ["exact", 1e100, "1e100"],
  ["full", -0.1234567890123456, "−0.1234567890123456"],
  ["percent", 0.9999, ">99.9%"],
  ["percent", -0.00001, "0%"],
  ["percent", -0.125, "−12.5%"],
  ["score", 0.8, "0.800"],
  ["score", 0.9999, ">0.999"],
  ["score", 1, "1.000"],
  ["score", -0.0001, "0.000"],
  ["score", -1234.5678, "−1,235"],
])("as %s, %d is written %s", (format, value, text) => {
  expect(wording.say(value, format)).toBe(text);
});

test.each([
  ["0,5", 0.5],
  ["170,5", 170.5],
  ["0,125", 0.125],
  ["1234,567", 1234.567],
  ["１０", 10],
  ["－０。５", -0.5],
  [" −1.5e−3 ", -0.0015],
  ["1.234", 1.234],
  ["1,234.5", 1234.5],
  ["1.234,5", 1234.5],
  ["1,234,567", 1234567],
  ["12 000", 12000],
  [".5", 0.5],
  ...["", " ", "0x10", "Infinity", "1,2,3", "1.2.3", "10²", "1 2", "e5", "3+"].map((text) => [text, Number.NaN]),
])("typed, %j is %d", (text, value) => {
  expect(readNumber(text)).toBe(value);
});

test("a comma that could be a decimal mark or a thousands mark is not guessed at", () => {
  expect(() => readNumber("1,234")).toThrow(
    expect.objectContaining({ code: "number.ambiguous", params: { text: "1,234", first: 1234, second: 1.234 } }),
  );
});

test("an exact number can be typed back", () => {
  for (const value of [0, -1.5, 1234.567, 1e-7, 2.5e20, 1.7e12 + 1])
    expect(readNumber(wording.say(value, "exact"))).toBe(value);
});

test("a word agrees with its number as that is written", () => {
  expect([0, 1, 1.0001, 1.5].map((rows) => wording.text("leaf", { rows }))).toEqual([
    "0 points",
    "1 point",
    "1 point",
    "1.5 points",
  ]);
});

test("a sentence names a setting by its control's words", () => {
  expect(wording.text("advice", { c: 10 })).toBe("Lower Penalty C from 10.");
});
