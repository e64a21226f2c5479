/** A model's equations, typeset, with each symbol in the colour of what it stands for. */
import { css, html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { along } from "../../engine/colouring.ts";
import type { Equation, Expr, Meaning, Name } from "../../engine/shown.ts";
import { css as cssColour } from "../palette.ts";
import type { Viewer } from "../viewer.ts";
import { spoken } from "./speech.ts";
import { asText, type Writer, written } from "./tex.ts";
import { typeset } from "./typeset.ts";

/** How far a class's colour is mixed with the ink, to be legible as small text. */
const INK_SHARE = 0.3;
const LONGEST_NAME = 24;

function nameInWords({ say }: Viewer, name: Name): string {
  return name.kind === "row" ? String(name.is + 1) : say(name.is, name.kind === "class" ? "class" : "cell");
}

function colourOf({ palette, workspace }: Viewer, meaning: Meaning): string {
  const { classes, y } = workspace.scene.data;
  if (meaning.kind === "probe" || meaning.kind === "plain") return palette.ink;
  if (meaning.kind === "setting") return palette.truth;
  if (meaning.kind === "learnt" || meaning.kind === "part") return palette.accent;
  const index = meaning.kind === "class" ? meaning.which : classes.indexOf(y[meaning.which]);
  if (index < 0) return palette.ink;
  return cssColour(along([palette.rgb(palette.classColour(index)), palette.rgb(palette.ink)], INK_SHARE));
}

/** The colour of each symbol whose numbers all have the same one. */
function symbolColours(viewer: Viewer, equations: readonly Equation[]): Map<string, string> {
  const colours = new Map<string, string>();
  const visit = (expr: Expr | null): void => {
    if (expr?.kind === "apply") expr.to.forEach(visit);
    if (expr?.kind !== "symbol") return;
    const colour = colourOf(viewer, expr.meaning);
    colours.set(expr.symbol, (colours.get(expr.symbol) ?? colour) === colour ? colour : viewer.palette.ink);
    visit(expr.is);
  };
  for (const { numbers } of equations) visit(numbers);
  return colours;
}

function typesetEquation(viewer: Viewer, equation: Equation, colours: Map<string, string>): HTMLElement {
  const finishes: ((element: HTMLElement) => void)[] = [];
  const marked = (tex: string, finish: (element: HTMLElement) => void) =>
    `\\data{mark=${finishes.push(finish) - 1}}{${tex}}`;
  const means = (element: HTMLElement, meaning: Meaning) => {
    element.dataset[meaning.kind] = "which" in meaning ? String(meaning.which) : "";
    element.style.color = colourOf(viewer, meaning);
  };
  // Words go in once the TeX has been read, so none of them can be taken for TeX.
  const words = (text: string, meaning?: Meaning) =>
    marked("\\text{x}", (element) => {
      const letters = [...text];
      const shown = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : text;
      (element.querySelector("mtext") ?? element).textContent = shown;
      if (meaning) means(element, meaning);
    });
  const writer: Writer = {
    symbol: (tex, symbol, meaning) =>
      marked(tex, (element) => {
        element.dataset.symbol = symbol;
        element.style.color = colours.get(symbol) ?? "";
        if (meaning) means(element, meaning);
      }),
    name: (name) =>
      words(nameInWords(viewer, name), name.kind === "text" ? undefined : { kind: name.kind, which: name.is }),
    together: (tex) => `{${tex}}`,
    rest: (count) => words(viewer.t("working.rest", { count })),
  };

  const line = Object.assign(document.createElement("div"), { className: "equation" });
  for (const [part, tex] of Object.entries(written(equation, writer))) {
    if (!tex) continue;
    // An equals sign that comes first is tied to what follows, and a minus after it stays a sign.
    const piece = line.appendChild(typeset(tex.replace(/^= -/, "= {-}").replace(/^= /, "=~"), { hasMarks: true }));
    piece.classList.add(part);
    // Displayed TeX would not wrap.
    for (const stretch of piece.children) stretch.setAttribute("displaystyle", "true");
  }
  for (const element of line.querySelectorAll<HTMLElement>("[data-mark]"))
    finishes[Number(element.dataset.mark)](element);
  if (equation.score !== null) line.dataset.score = String(equation.score);
  line.setAttribute("role", "img");
  line.setAttribute("aria-label", spoken(line, viewer.wording));
  return line;
}

/** One equation is typeset again only when it, the language or the colours have changed. */
export function equations(viewer: Viewer, list: readonly Equation[]): TemplateResult {
  const { palette, wording, workspace } = viewer;
  const lines = () => {
    const colours = symbolColours(viewer, list);
    return list.map(
      (equation) => html`${equation.about ? html`<p class="about">${viewer.say(equation.about)}</p>` : nothing}
        ${guard([JSON.stringify([equation, ...colours, workspace.scene.data.classes]), palette, wording], () => typesetEquation(viewer, equation, colours))}`,
    );
  };
  return html`<div class="equations" tabindex="0" role="group" aria-label=${viewer.t("working.formulas")}>${guard([list, palette, wording], lines)}</div>`;
}

/** For a document that uses amsmath. */
export function asLatex(viewer: Viewer, list: readonly Equation[]): string {
  const writer: Writer = {
    symbol: (tex) => (/^\\[a-z]+$/i.test(tex) ? `{${tex}}` : tex),
    name: (name) => asText(nameInWords(viewer, name)),
    together: String,
    rest: (count) => asText(viewer.t("working.rest", { count })),
  };
  const lines = list.map((equation) => Object.values(written(equation, writer)).filter(Boolean).join(" "));
  return `\\begin{gather*}\n${lines.join(" \\\\\n")}\n\\end{gather*}`;
}

export const equationStyles = css`
  .equations { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding: 0 2px; margin: 0 -2px; overflow: auto hidden; scrollbar-width: thin; }
  .equations .about { color: var(--lab-muted); }
  .equation + .about { margin-top: 6px; }
  .equation { display: flex; flex-wrap: wrap; align-items: baseline; gap: 7px 0.25em; padding: 6px 0 6px 1.2em; font-size: 1.05em; }
  .equation .math { flex: none; row-gap: 0.45em; clip-path: none; }
  .equation .formula { max-width: calc(100% + 1.2em); margin-left: -1.2em; }
  .equation .result { margin: -3px; padding: 3px; border-radius: 4px; }
  .equation[data-score] .result { background: var(--wash); }
  .equation [data-symbol] { border-radius: 3px; cursor: default; }
  .lab .lit { background: var(--wash); outline: 2px solid var(--lab-accent); border-radius: 3px; }
  .lab .equation .lit { outline: 1.5px solid; }
`;
