/** A typeset formula in words, for those who listen to it. The words are in the pack `math`. */
import type { Wording } from "../../engine/wording.ts";

/** Signs that only space things out, or that say "applied to" and "times" invisibly. */
const SILENT = /^[\s\u2061-\u2064]*$/;
/** Raised, but no power. */
const MARKS = ["⊤", "′", "∗"];
const LARGE_OPERATOR = /^[∑∏]$|^(arg\s?)?(max|min)$/;

export function spoken(formula: Element, { has, text }: Wording): string {
  function token(node: Element): string {
    // Bold and italic letters are characters of their own, which a voice may not know.
    const written = (node.textContent ?? "").normalize("NFKC").trim();
    if (SILENT.test(written)) return "";
    return node.localName !== "mtext" && has(`math.sign.${written}`) ? text(`math.sign.${written}`) : written;
  }

  function scripted(base: Element, below: string | undefined, above: string | undefined): string {
    const said = words(base);
    if (LARGE_OPERATOR.test(base.textContent?.trim().replace("\u2061", "") ?? ""))
      return text(above ? "math.fromTo" : "math.over", { said, below: below ?? "", above: above ?? "" });
    const name = below ? text("math.below", { said, below }) : said;
    if (!above) return name;
    if (MARKS.some((mark) => above === text(`math.sign.${mark}`))) return `${name} ${above}`;
    return text(has(`math.power.${above}`) ? `math.power.${above}` : "math.power", { said: name, above });
  }

  function words(node: Element): string {
    const [base] = node.children;
    if (!base) return token(node);
    const part = (index: number) => words(node.children[index]);
    switch (node.localName) {
      case "mfrac":
        return text("math.fraction", { above: part(0), below: part(1) });
      case "msqrt":
        return text("math.root", { said: all(node) });
      case "msub":
        return scripted(base, part(1), undefined);
      case "msup":
        return scripted(base, undefined, part(1));
      case "msubsup":
      case "munderover":
        return scripted(base, part(1), part(2));
      case "munder":
        return LARGE_OPERATOR.test(base.textContent?.trim() ?? "") ? scripted(base, part(1), undefined) : all(node);
      default:
        return all(node);
    }
  }

  const all = (node: Element) => [...node.children].map(words).filter(Boolean).join(" ");
  return words(formula);
}
