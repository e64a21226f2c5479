/** TeX as MathML. Temml builds nodes and sets their styles by script, as a strict security policy needs. */
import temml from "temml";
import font from "./font/math.woff2?inline";

// A face that is made from bytes needs nothing of the host page's security policy.
const bytes = Uint8Array.from(atob(font.slice(font.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));
document.fonts.add(new FontFace("Boundary Lab Math", bytes));

/** The largest length that a formula may ask for, in em and in points. */
const MAX_SIZE: [number, number] = [10, 100];

/** Safari never breaks a line within a <math>, so each stretch between Temml's breaks gets its own. */
const stretchesOf = (whole: Element): Element[] =>
  [...whole.children].map((stretch) => {
    const part = whole.cloneNode() as Element;
    part.append(stretch);
    return part;
  });

/** Throws if the TeX is faulty. It gets no links, pictures or styles. With `hasMarks` it may set `\data` attributes. */
export function typeset(tex: string, { displayed = false, hasMarks = false } = {}): HTMLElement {
  const formula = document.createElement("span");
  formula.className = displayed ? "math displayed" : "math";
  const trust = ({ command }: { command: string }) => hasMarks && command === "\\data";
  const options = { displayMode: displayed, throwOnError: true, trust, maxSize: MAX_SIZE, wrap: "tex" } as const;
  // `render` refuses a page that has no doctype, and drops the <math> around a formula that may wrap.
  const whole = temml.__renderToMathMLTree(tex, options).toNode();
  formula.append(...(displayed ? [whole] : stretchesOf(whole)));
  return formula;
}
