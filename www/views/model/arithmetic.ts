/** The table of an explanation's terms, down to the lines that turn them into scores. */
import { html, nothing, type TemplateResult } from "lit";
import type { Explanation } from "../../engine/shown.ts";
import { classSwatch } from "../marks.ts";
import type { Viewer } from "../viewer.ts";
import { type Holder, rove } from "./targets.ts";
import type { Explained } from "./verdict.ts";
import { asPulls, combined, isTugOfWar, isWeighted, type Line, linesOf, sum } from "./worksheet.ts";

/** Only the leading classes get a column. */
const MOST_COLUMNS = 4;
/** In a narrow panel, a line has room for a label and three class names of about this many letters in all. */
const LINE_LETTERS = 34;
/** Past this size exp(total) is no help to a reader. */
const READABLE_EXPONENT = 20;

type Closing = [label: string, cells: string[]];

/** From the totals to the scores. Each line has a cell for every class, or for the value and the weight. */
function closingLines({ t, say }: Viewer, { terms, link, scores }: Explanation): Closing[] {
  const totals = combined(terms, link);
  const plain = (label: string, values: number[]): Closing => [label, values.map((value) => say(value))];
  const shares = (label: string): Closing => [label, scores.map((score) => say(score, "percent"))];
  const divided = (parts: number[]) => shares(t("why.divided", { total: sum(parts) }));
  const total = plain(t("why.total"), totals);
  switch (link) {
    case "sum":
      return [total];
    case "share":
      return [total, divided(totals)];
    case "product":
      return [plain(t("why.product"), totals), divided(totals)];
    case "softmax": {
      if (Math.abs(Math.max(...totals)) > READABLE_EXPONENT) return [total, shares(t("why.softmax"))];
      const powers = totals.map(Math.exp);
      return [total, plain(t("why.exp"), powers), divided(powers)];
    }
    case "sigmoid":
      return [total, plain(t("why.sigmoid"), scores)];
    case "weightedMean":
      return [plain(t("why.mean", { weighted: totals[0] * totals[1], weight: totals[1] }), [scores[0], totals[1]])];
    case "weightedMedian":
      return [plain(t("why.median"), [scores[0], totals[1]])];
  }
}

export function arithmetic(viewer: Viewer, reading: Explained, limit: number, pointing: Holder, onMore: () => void) {
  const { t, say, palette } = viewer;
  const isTug = isTugOfWar(reading.explanation);
  const explanation = isTug
    ? { ...reading.explanation, terms: asPulls(reading.explanation.terms) }
    : reading.explanation;
  const { link, scores, prediction } = explanation;
  const { classes } = reading.asked.data;
  const lines = linesOf(explanation, limit);
  const leading = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, MOST_COLUMNS);
  const columns = isWeighted(link) ? [0, 1] : leading.sort((a, b) => a - b);
  // One term that is added to nothing, such as a tree's leaf, is the answer as it stands.
  const isLookUp = !isTug && link === "sum" && explanation.terms.filter(({ values }) => values.length > 0).length === 1;
  const hasRunning = link === "weightedMedian";
  const median = lines.find(({ running = 0 }) => running >= 0.5 - 1e-12);
  const tone = (column: number) => (classes.length > 0 ? palette.classColour(column) : palette.accent);
  const largest = (column: number) => {
    const compared = link === "product" || isWeighted(link) ? [column] : columns;
    const sizes = lines.flatMap(({ values, folded }) => (folded ? [] : compared.map((i) => Math.abs(values[i]))));
    return Math.max(0, ...sizes.filter(Number.isFinite));
  };
  const fullBars = new Map(columns.map((column) => [column, largest(column)]));

  function cell({ values, folded }: Line, column: number): TemplateResult {
    const isRounding = link === "sum" && Math.abs(values[column]) < 1e-14 * (fullBars.get(column) ?? 0);
    const value = isRounding ? 0 : values[column];
    if ((hasRunning && folded && column === 0) || (isTug && value === 0 && sum(values) > 0)) return html`<td></td>`;
    if (isLookUp) return html`<td class=${isAnswer(column) ? "answer" : ""}>${say(value)}</td>`;
    // Factors are compared across their line; things that are added, with all the rest.
    const full = link === "product" ? Math.max(...values) : fullBars.get(column);
    const hasBar = !folded && Number.isFinite(value) && !(isWeighted(link) && column === 0);
    const bar =
      hasBar && full
        ? `--bar:${(100 * Math.abs(value)) / full}%;--tone:${value < 0 ? "var(--lab-edge)" : tone(column)}`
        : "";
    return html`<td class=${value === 0 ? "zero" : ""} .style=${bar}>${say(value)}</td>`;
  }

  const firstStop = lines.find(({ row, part }) => row !== null || part !== null);
  function line(entry: Line): TemplateResult {
    const [row, part] = [entry.row ?? undefined, entry.part ?? undefined];
    let label: unknown = say(entry.label);
    if (entry.folded) label = html`<button class="link" @click=${onMore}>${label}</button>`;
    else if (row !== undefined || part !== undefined)
      label = html`<button class="term" tabindex=${entry === firstStop ? 0 : -1} aria-pressed=${pointing.isHeld({ row, part })}>${label}</button>`;
    const isRemark = entry.values.length === 0;
    return html`<tr class="${entry === median ? "strong" : ""} ${pointing.isHeld({ row, part }) ? "held" : ""}" data-row=${row ?? nothing} data-part=${part ?? nothing}>
      <th scope="row" colspan=${isRemark ? columns.length + 1 : 1}>${label}</th>
      ${isRemark ? nothing : columns.map((column) => cell(entry, column))}
      ${hasRunning ? html`<td>${say(entry.running ?? null, "percent")}</td>` : nothing}
    </tr>`;
  }

  const heading = (column: number) =>
    classes.length > 0
      ? html`${classSwatch(palette, column)} ${classes[column]}`
      : t(isWeighted(link) ? ["why.value", "why.weight"][column] : "why.adds");
  const isAnswer = (column: number) => (classes.length > 0 ? classes[column] === prediction : column === 0);
  const lead: Closing = [t("why.lead"), columns.map((column) => (isAnswer(column) ? say(scores[column]) : ""))];
  const closing = ([label, cells]: Closing) =>
    html`<tr><th scope="row">${label}</th>
      ${columns.map((column) => html`<td class=${isAnswer(column) ? "answer" : ""}>${cells[column]}</td>`)}
      ${hasRunning ? html`<td></td>` : nothing}</tr>`;

  const labelRoom = LINE_LETTERS - columns.map((column) => classes[column]).join("").length;
  const isWordy =
    columns.length > 2 && lines.some(({ label, values }) => values.length > 0 && say(label).length > labelRoom);
  // A model may say, once, how to read the lines that are about its training rows.
  const key = `${reading.asked.spec.algorithm}.terms`;
  const hasRows = lines.some(({ row, values }) => row !== null && values.length > 0);
  return html`<section>
    <h2>${t("why.arithmetic")}</h2>
    <p class="help">${t(`why.link.${isTug ? "pulls" : isLookUp ? "lookUp" : link === "sum" && classes.length === 0 ? "value" : link}`)}
      ${hasRows && viewer.wording.has(key) ? t(key) : nothing}
      ${classes.length > MOST_COLUMNS ? t("why.leading", { shown: MOST_COLUMNS, count: classes.length }) : nothing}</p>
    <table class="figures terms ${isWordy ? "wordy" : ""}" .style=${`--columns:${columns.length}`} @keydown=${rove}>
      <thead><tr>
        <th scope="col"><span class="unseen">${t("why.term")}</span></th>
        ${columns.map((column) => html`<th scope="col">${heading(column)}</th>`)}
        ${hasRunning ? html`<th scope="col">${t("why.running")}</th>` : nothing}
      </tr></thead>
      <tbody>${lines.map(line)}</tbody>
      ${isLookUp ? nothing : html`<tfoot>${[...closingLines(viewer, explanation), ...(isTug ? [lead] : [])].map(closing)}</tfoot>`}
    </table>
    ${explanation.prepared.map((remark) => html`<p class="help prepared">${say(remark)}</p>`)}
  </section>`;
}
