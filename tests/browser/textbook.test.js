// Opens each worked example from the gallery, and reads the numbers of docs/examples.md off the Working page.
import { expect, test } from "vitest";
import { openExample } from "./examples.js";
import { useSite } from "./harness.js";

const site = useSite();

async function opened(name, language = "en") {
  const lab = await site.arrive(undefined, `?lang=${language}`);
  await openExample(lab, name);
  return lab;
}

const numberIn = (text) => Number(text.replace("−", "-").match(/-?\d+(\.\d+)?/)[0]);

/** The page's numbers are the book's, to as many decimals as the book gives. */
function expectAsPrinted(shown, printed) {
  const wanted = printed.split(" ");
  const asPrinted = (text, i) => numberIn(text).toFixed(wanted[i]?.split(".")[1]?.length ?? 0);
  expect(shown.map(asPrinted)).toEqual(wanted);
}

/** The columns of the table with this title. */
async function columns(lab, title) {
  const rows = await lab.element
    .getByRole("group", { name: title })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent.trim())));
  return rows[0].map((_, column) => rows.map((cells) => cells[column]));
}

/** What the first equation that begins so comes to: a fraction as "1/45", if it has one, and a decimal or a vector. */
function resultOf(lab, left) {
  return lab.element.locator(".equation").evaluateAll((lines, left) => {
    const written = (node) => node.textContent.normalize("NFKC").replace(/\s/g, "");
    const result = lines.find((line) => written(line).startsWith(`${left}=`)).querySelector(".result");
    const fraction = [...(result.querySelector("mfrac")?.children ?? [])].map(written).join("/");
    return { fraction, value: written(result).split("=").at(-1) };
  }, left);
}

const valuesOf = (lab, ...lefts) => Promise.all(lefts.map(async (left) => (await resultOf(lab, left)).value));
const fractionsOf = (lab, ...lefts) => Promise.all(lefts.map(async (left) => (await resultOf(lab, left)).fraction));
const note = (lab) => lab.element.locator(".example-note").innerText();

/** Each node as "depth branch question-or-answer". */
const nodesOf = (lab) =>
  lab.element.getByRole("treeitem").evaluateAll((nodes) =>
    nodes.map((node) => {
      const branch = node.parentElement.querySelector(".branch")?.textContent.replace(/[=\s]/g, "") ?? "";
      return `${node.ariaLevel}${branch}:${node.querySelector("b").textContent.trim()}`;
    }),
  );

test("Li 2.1: the perceptron's seven updates", async () => {
  const lab = await opened("li-2.1");
  const [, rows, w, b] = await columns(lab, "Each update");
  expectAsPrinted(rows, "1 3 3 3 1 3 3");
  expect(w).toEqual(["(3, 3)", "(2, 2)", "(1, 1)", "(0, 0)", "(3, 3)", "(2, 2)", "(1, 1)"]);
  expectAsPrinted(b, "1 0 -1 -2 -1 -2 -3");
  expect(await valuesOf(lab, "w", "b")).toEqual(["(1,1)", "−3"]);
});

test("Li 4.1: naive Bayes's products, which follow an edited cell", async () => {
  const lab = await opened("li-4.1");
  expect(await fractionsOf(lab, "s(1)", "s(-1)")).toEqual(["1/45", "1/15"]);
  await lab.press("Table");
  await lab.element.getByRole("gridcell", { name: "M", exact: true }).first().click();
  await lab.page.keyboard.press("Enter");
  await lab.page.keyboard.press("ControlOrMeta+A");
  await lab.page.keyboard.type("S\n");
  await lab.press("Inside");
  await lab.press("Working");
  // 6/15 × 2/6 × 4/6
  expect(await fractionsOf(lab, "s(1)", "s(-1)")).toEqual(["1/45", "4/45"]);
});

test("Li 4.2: the smoothed products", async () => {
  const lab = await opened("li-4.2");
  expect(await fractionsOf(lab, "s(1)", "s(-1)")).toEqual(["5/153", "28/459"]);
  expectAsPrinted(await valuesOf(lab, "s(1)", "s(-1)"), "0.0327 0.0610");
});

test("Li 5.2: the loans' entropy and gains, in the table and term by term", async () => {
  const lab = await opened("li-5.2");
  expectAsPrinted(await valuesOf(lab, "H(D)"), "0.971");
  expectAsPrinted((await columns(lab, "best split at the root"))[1], "0.083 0.324 0.420 0.363");
  for (const name of ["age", "has a job", "credit"]) await lab.element.getByText(`Term by term: ${name}`).click();
  await lab.settle();
  const gains = ["age", "hasajob", "ownsahouse", "credit"].map((name) => `Gain(D,${name})`);
  expectAsPrinted(await valuesOf(lab, ...gains), "0.083 0.324 0.420 0.363");
});

test("Li 7.1: the hard margin, which follows a dragged point", async () => {
  const lab = await opened("li-7.1");
  expect(await valuesOf(lab, "w", "b")).toEqual(["(0.5,0.5)", "−2"]);
  const [, alphas, , , cases] = await columns(lab, "Row by row");
  expect(alphas).toEqual(["0.25", "0", "0.25"]);
  expect(cases).toEqual(["on the margin", "beyond the margin", "on the margin"]);
  await lab.drag([4, 3], [2, 2]);
  expectAsPrinted((await columns(lab, "Row by row"))[1], "0.0 1.0 1.0");
});

test("Li 8.1: AdaBoost's cuts, errors, votes and weights", async () => {
  const lab = await opened("li-8.1");
  const [stumps, errors, alphas] = await columns(lab, "Round by round");
  expect(stumps.map((stump) => stump.match(/≤ ([\d.]+)/)[1])).toEqual(["2.5", "8.5", "5.5"]);
  expectAsPrinted(errors, "0.3 0.2143 0.1818");
  expectAsPrinted(alphas, "0.4236 0.6496 0.7520");
  const [, ...rounds] = await columns(lab, "weights at the start of each round");
  // Rows 1 to 3 and 10, rows 4 to 6, and rows 7 to 9 each share a weight.
  const tenOf = ([a, b, c]) => [a, a, a, b, b, b, c, c, c, a].join(" ");
  const weights = ["0.1000 0.1000 0.1000", "0.0714 0.0714 0.1667", "0.04545 0.1667 0.1061", "0.125 0.102 0.065"];
  expect(rounds).toHaveLength(weights.length);
  for (const [round, three] of weights.entries()) expectAsPrinted(rounds[round], tenOf(three.split(" ")));
  expect(await note(lab)).toMatch(/½ ln.*0\.7514.*rounds ε/s);
});

test("Li 8.2: the first cut, the residuals and the losses", async () => {
  const lab = await opened("li-8.2");
  const [rounds, losses] = await columns(lab, "Round by round");
  expect(rounds[1]).toContain("x ≤ 6.5");
  expectAsPrinted(losses.slice(1), "1.93 0.80 0.48 0.31 0.23 0.17");
  const [, , first] = await columns(lab, "The residuals");
  expectAsPrinted(first, "-0.68 -0.54 -0.33 0.16 0.56 0.81 -0.01 -0.21 0.09 0.14");
});

test("Zhou 4.2: the six gains, figure 4.4 and the sums at another node, in Chinese", async () => {
  const lab = await opened("zhou-4.2", "zh-CN");
  const [splits, gains] = await columns(lab, "根结点的最优划分");
  expect(splits.map((split) => split.slice(0, 2))).toEqual(["色泽", "根蒂", "敲声", "纹理", "脐部", "触感"]);
  expectAsPrinted(gains, "0.108 0.143 0.141 0.381 0.289 0.006");
  const figure = `1:纹理 2模糊:否 2清晰:根蒂 3硬挺:否 3稍蜷:色泽 4乌黑:触感 5硬滑:是 5软粘:否 4浅白:是 4青绿:是 3蜷缩:是
    2稍糊:触感 3硬滑:否 3软粘:是`;
  expect(await nodesOf(lab)).toEqual(figure.split(/\s+/));

  await lab.element.getByRole("treeitem").nth(2).click();
  await lab.page.mouse.move(0, 0);
  await lab.element.getByText("在 纹理 = 清晰 的结点").waitFor();
  const below = (await columns(lab, "此结点的最优划分"))[1].filter((gain) => gain !== "–");
  expectAsPrinted(below, "0.043 0.458 0.331 0.458 0.458");
});

test("Zhou 4.4: each number's best threshold", async () => {
  const [splits, , gains] = await columns(await opened("zhou-4.4"), "best split at the root");
  expect(splits).toEqual(["density ≤ 0.3815", "sugar ≤ 0.126"]);
  expectAsPrinted(gains, "0.262 0.349");
});

test("Zhou 7.3: the densities at melon 1", async () => {
  const lab = await opened("zhou-7.3");
  const densities = await valuesOf(lab, "p(0.697|yes)", "p(0.697|no)", "p(0.46|yes)", "p(0.46|no)");
  expectAsPrinted(densities, "1.959 1.203 0.788 0.066");
});

test("Mitchell 3.4: outlook at the root", async () => {
  const lab = await opened("mitchell-3.4");
  expect((await nodesOf(lab))[0]).toBe("1:outlook");
  expectAsPrinted(await valuesOf(lab, "Gain(D,outlook)"), "0.247");
});

test("Mitchell 6.9: the two products", async () => {
  expectAsPrinted(await valuesOf(await opened("mitchell-6.9"), "s(yes)", "s(no)"), "0.0053 0.0206");
});
