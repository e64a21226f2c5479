// The exported rules and script give the page's answers. tests/sklearn runs the scripts.
import { expect, test } from "vitest";
import { useSite } from "./harness.js";

const site = useSite();

/** Ten rows at each of three places, of which 1, 3 and 6 are of class B. */
const data = {
  x: Array.from({ length: 30 }, (_, i) => [Math.floor(i / 10), 0]),
  y: Array.from({ length: 30 }, (_, i) => (i % 10 < [1, 3, 6][Math.floor(i / 10)] ? "B" : "A")),
  test: Array(30).fill(false),
};

async function exporting(scene) {
  const lab = await site.open({ data, ...scene });
  await lab.press("Export");
  return async (type) => String(await lab.save(`Save ${type}`));
}

test.each([
  [0.5, "AAB"],
  [0.2, "ABB"],
  [0.3, "AAB"],
  [0.9, "AAA"],
])("at a threshold of %d the rules and the predictions both answer %s", async (threshold, answers) => {
  const saved = await exporting({ model: { algorithm: "cart" }, threshold });
  const rules = await saved(".txt");
  expect([...rules.matchAll(/THEN (\w)/g)].map((match) => match[1]).join("")).toBe(answers);
  expect(rules.startsWith(`The decision threshold is ${threshold}`)).toBe(threshold !== 0.5);
  const rows = (await saved("CSV")).split("\n");
  expect([1, 11, 21].map((line) => rows[line].split(",")[4]).join("")).toBe(answers);
});

test("the script has the page's threshold and thinned rows, and names its least version", async () => {
  const saved = await exporting({ model: { algorithm: "knn", k: 25, thin: 0.5 }, threshold: 0.2 });
  const script = await saved(".py");
  expect(script).toContain('pip install "scikit-learn>=1.6"');
  expect(script).toContain("THRESHOLD = 0.2");
  expect(script).toContain("n_neighbors=15");
  expect(script.match(/"unused":true/g)).toHaveLength(15);
});
