// Reads the Working page as a student with a calculator does.

/** Li Hang's example for the perceptron and the SVM. */
export const BOOK_POINTS = {
  x: [
    [3, 3],
    [4, 3],
    [1, 1],
  ],
  y: ["yes", "yes", "no"],
};

/** Runs in the page: each equation's typeset numbers and result, as JavaScript expressions. */
function transcribe(lines) {
  const SIGNS = {
    "−": "-",
    "×": "*",
    "÷": "/",
    "…": "NaN",
    "∞": "Infinity",
    π: "Math.PI",
    σ: "sigmoid",
    "\u2061": "",
  };
  const read = (node) => {
    const parts = [...node.children].map(read);
    if (node.localName === "mfrac") return `((${parts[0]})/(${parts[1]}))`;
    if (node.localName === "msup") return `${parts[0]}**(${parts[1]})`;
    if (node.localName === "msqrt")
      return node.querySelector("mphantom") ? "Math.sqrt" : `Math.sqrt(${parts.join("")})`;
    if (node.localName === "munder") return parts[0];
    if (node.firstElementChild?.textContent === "|") return `Math.abs(${parts.slice(1, -1).join("")})`;
    return parts.length > 0 ? parts.join("") : (SIGNS[node.textContent] ?? node.textContent.trim());
  };
  return lines.map((line) => {
    const [numbers, result] = [".numbers", ".result"].map((part) => line.querySelector(part));
    return {
      left: line.querySelector(".formula").textContent.normalize("NFKC").split(/[=←]/)[0].replace(/\s/g, ""),
      numbers: numbers && read(numbers).slice(1),
      result: result && read(result).split("=").at(-1),
      score: line.dataset.score && Number(line.dataset.score),
      spoken: line.getAttribute("aria-label"),
    };
  });
}

const { exp, log: ln, log2, tanh, max, min } = Math;
const KEYS = { exp, ln, log2, tanh, max, min, sigmoid: (z) => 1 / (1 + exp(-z)) };
/** JavaScript refuses a leading minus before a power. */
export const calculate = (written) =>
  new Function(...Object.keys(KEYS), `return ${written.replace(/(^|[(,])-/g, (_, before) => `${before}0-`)}`)(
    ...Object.values(KEYS),
  );

/** The equations of the page, or of its `prediction`, `update` or `training`. */
export async function equationsOf(lab, section) {
  const lines = lab.element.locator(`${section ? `[data-section=${section}]` : ".working"} .equation`);
  await lines.first().waitFor();
  return lines.evaluateAll(transcribe);
}
