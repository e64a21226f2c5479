import { html, type TemplateResult } from "lit";

/** Outlines on a 20 × 20 grid. */
const ICONS = {
  add: "M10 3a7 7 0 1 0 .01 0M10 7v6M7 10h6",
  spray: "M4 9h6v8H4zM5.5 9V6h3v3M12 5h.01M15 3h.01M15 7h.01M18 5h.01M18 9h.01",
  relabel: "M17 3 9.5 12.5l-2-2zM7 12c-3 0-2 4-4.5 5C7 18 9 16 8.5 13.5",
  erase: "M8 17 3 12l8.5-8.5L18 10l-7 7zM7 8l6.5 6.5M11 17h6",
  pan: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  probe: "M10 5a5 5 0 1 0 .01 0M10 2v5M10 13v5M2 10h5M13 10h5",
  draw: "M2.5 15C5 3 9 4 10 10s5 7 7.5-5",
  undo: "M7 4 3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
  redo: "m13 4 4 4-4 4M17 8H7.5a4 4 0 0 0 0 8H11",
  clear: "M3 6h14M8 6V3.5h4V6M5 6l1 11h8l1-11",
  zoomIn: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 18 18M9 6.5v5M6.5 9h5",
  zoomOut: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 18 18M6.5 9h5",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M10 8.5a1.5 1.5 0 1 0 .01 0",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  close: "m5 5 10 10M15 5 5 15",
  menu: "M3.5 6h13M3.5 10h13M3.5 14h13",
  down: "m6 8 4 4 4-4",
  dots: "M4 9.4a.6.6 0 1 0 .01 0M10 9.4a.6.6 0 1 0 .01 0M16 9.4a.6.6 0 1 0 .01 0",
};

export type IconName = keyof typeof ICONS;

/** One of the icons above, or a feature's own path data on the same grid. */
export const icon = (name: IconName | { path: string }): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${typeof name === "string" ? ICONS[name] : name.path} /></svg>`;
