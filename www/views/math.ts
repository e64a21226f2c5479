/** Typesets TeX as MathML. The text may be anyone's: it gets no links, pictures, styles or macros of its own. */
import { css, html } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import type { Viewer } from "./viewer.ts";

const MAX_LENGTH = 2000;
/** Macros that double their arguments can fill the memory within Temml's limit on expansions. */
const DEFINES_MACRO = /\\([gex]?def|(future)?let|(re)?newcommand|providecommand)(?![a-zA-Z])/;

/** Rejects if the TeX is faulty. */
async function load(viewer: Viewer, tex: string, displayed: boolean): Promise<Element> {
  if (tex.length > MAX_LENGTH || DEFINES_MACRO.test(tex)) throw new RangeError("not a plain formula");
  const [{ typeset }, { spoken }] = await Promise.all([
    import("./formula/typeset.ts"),
    import("./formula/speech.ts"),
    viewer.needWords(["math"]),
  ]);
  const formula = typeset(tex, { displayed });
  formula.setAttribute("role", "img");
  formula.setAttribute("aria-label", spoken(formula, viewer.wording));
  return formula;
}

/** A formula for a template, with its spoken text. Its source shows until Temml has loaded, and stays if it cannot be typeset. */
export const math = (viewer: Viewer, tex: string, { displayed = false } = {}): unknown =>
  guard([tex, displayed, viewer.wording], () => {
    const source = html`<code class="tex">${tex}</code>`;
    return until(
      load(viewer, tex, displayed).catch(() => source),
      source,
    );
  });

/** For the `styles` of a feature that shows formulas. Nothing in a formula is painted far outside it. */
export const mathStyles = css`
  .math { display: inline-flex; flex-wrap: wrap; align-items: baseline; max-width: 100%; clip-path: inset(-0.3em); }
  .math.displayed { display: block; padding: 0.2em 0; overflow: auto hidden; }
  .math math { font-family: "Boundary Lab Math", "Cambria Math", "STIX Two Math", "Noto Sans Math", math, serif; font-size: 1.15em; font-style: normal; font-weight: normal; line-height: normal; overflow-wrap: normal; }
  .math .tml-left { text-align: left; }
  .math .tml-right { text-align: right; }
  .math .tml-overline { padding-top: 0.1em; border-top: 0.065em solid; }
  .math .tml-underline { padding-bottom: 0.1em; border-bottom: 0.065em solid; }
  .math .tml-fbox { padding: 3pt; border: 1px solid; }
  .tex { font-family: ui-monospace, monospace; font-size: 0.92em; }
`;
