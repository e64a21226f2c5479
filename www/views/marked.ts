/** A lesson's text with its emphasis and formulas. None of it is ever read as HTML. */
import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { readMarks, type Span } from "../scene/marks.ts";
import { math } from "./math.ts";
import type { Viewer } from "./viewer.ts";

function shown(viewer: Viewer, { text, kind, stress }: Span): unknown {
  const content = kind === "text" ? text : html`${math(viewer, text, { displayed: kind === "displayed" })}`;
  const emphasised = stress & 1 ? html`<em>${content}</em>` : content;
  return stress & 2 ? html`<strong>${emphasised}</strong>` : emphasised;
}

export const marked = (viewer: Viewer, text: string): unknown =>
  guard([text, viewer.wording], () => readMarks(text).map((span) => shown(viewer, span)));

/** For an attribute, an announcement or a file. A formula is left as its TeX. */
export const unmarked = (text: string): string =>
  readMarks(text)
    .map((span) => span.text)
    .join("");
