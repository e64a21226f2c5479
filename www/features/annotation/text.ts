/** The words above and below a figure. */
import { css, html, nothing } from "lit";
import type { Annotation } from "../../scene/annotation.ts";

export const textStyles = css`
  .figure-title, .figure-caption { flex: none; padding-inline: 8px; overflow-wrap: anywhere; }
  .figure-title { font-size: 1.3em; line-height: 1.25; font-weight: 700; }
  .figure-caption { padding-bottom: 4px; color: var(--lab-muted); white-space: pre-line; }
`;

export const title = ({ title }: Annotation): unknown =>
  title ? html`<h2 class="figure-title" dir="auto">${title}</h2>` : nothing;

export const caption = ({ caption }: Annotation): unknown =>
  caption ? html`<p class="figure-caption" dir="auto">${caption}</p>` : nothing;
