/** The marks in a lesson's text: `*emphasis*`, `**strong**`, `$TeX$` and `$$displayed TeX$$`. All else is text. */

export interface Span {
  text: string;
  kind: "text" | "math" | "displayed";
  /** 1 for emphasis, 2 for strong, 3 for both. */
  stress: number;
}

/** A formula hugs its dollars and no digit follows it, so that "$5 and $10" is money. */
const TOKEN = /\\([\\*$])|\$\$([^$]+)\$\$|\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)|(\*{1,3})|[^\\*$]+|./gs;

export const escapeMarks = (text: string): string => text.replace(/[\\*$]/g, "\\$&");

export function readMarks(source: string): Span[] {
  const spans: Span[] = [];
  /** By their count, the places in `spans` of stars that have yet to be closed. */
  const opened = new Map<number, number>();
  for (const { 0: whole, 1: escaped, 2: displayed, 3: inline, 4: stars, index } of source.matchAll(TOKEN)) {
    const [before, after] = [source[index - 1] ?? " ", source[index + whole.length] ?? " "];
    const from = stars ? opened.get(stars.length) : undefined;
    if (from !== undefined && /\S/.test(before)) {
      opened.delete(stars.length);
      spans[from].text = "";
      for (const span of spans.slice(from)) span.stress |= stars.length;
      continue;
    }
    // The stars of 2*3*4 are products.
    if (stars && /\S/.test(after) && /\W/.test(before)) opened.set(stars.length, spans.length);
    const kind = displayed ? "displayed" : inline ? "math" : "text";
    spans.push({ text: escaped ?? displayed ?? inline ?? whole, kind, stress: 0 });
  }
  return spans.filter(({ text }) => text);
}
