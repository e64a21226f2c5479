/** The scene's annotation on the page: its title, caption and labelled points, and what it leaves out. */
import { css, html, nothing } from "lit";
import { drawLabels } from "../../views/labels/draw.ts";
import type { Feature, Shell } from "../feature.ts";
import { caption, textStyles, title } from "./text.ts";

export const styles = [
  textStyles,
  css`
  .no-axes .figure :is(.ticks, .axis-name), .no-legend :is(.key, .marks-key) { display: none !important; }
  .lab.lab.no-axes .figure { --left: 4px; grid-template-columns: 0 var(--left) var(--plot); grid-template-rows: auto 6px auto auto; }
  .figure-title ~ .invitation.taken { display: none; }
`,
];

export function create(shell: Shell): Feature {
  const annotation = () => shell.workspace.scene.annotation;
  return {
    classes() {
      const { axes, legend } = annotation();
      return [...(axes ? [] : ["no-axes"]), ...(legend ? [] : ["no-legend"])];
    },
    banner: () => title(annotation()),
    under: () => caption(annotation()),
    plot: () => annotation().points.map(({ label }) => (label ? html`<span class="unseen">${label}</span>` : nothing)),
    draw: (context) => drawLabels(shell, context, shell.plot),
  };
}
