/** The scene's annotation on the page: its title, caption and labelled points, and what it leaves out. */
import { css, html, nothing } from "lit";
import { drawLabels } from "../../views/labels/draw.ts";
import type { Feature, Shell } from "../feature.ts";

export const styles = css`
  .figure-title, .figure-caption { flex: none; padding-inline: 8px; overflow-wrap: anywhere; }
  .figure-title { font-size: 1.3em; line-height: 1.25; font-weight: 700; letter-spacing: -0.01em; }
  .figure-caption { padding-bottom: 4px; color: var(--lab-muted); white-space: pre-line; }
  .no-axes .figure :is(.ticks, .axis-name), .no-legend :is(.figure .key, .marks-key) { display: none !important; }
  .lab.lab.no-axes .figure { --left: 4px; --below: 2em; grid-template-columns: 0 var(--left) var(--plot); grid-template-rows: auto 6px auto auto; }
  .lab.lab.no-axes .figure.has-caveats { --below: 4.6em; }
  .no-test-points .key .test { display: none; }
`;

export function create(shell: Shell): Feature {
  const annotation = () => shell.workspace.scene.annotation;
  return {
    classes() {
      const { axes, legend, testPoints } = annotation();
      const shown = { axes, legend, "test-points": testPoints };
      return Object.entries(shown).flatMap(([name, isShown]) => (isShown ? [] : `no-${name}`));
    },
    banner: () => (annotation().title ? html`<h2 class="figure-title" dir="auto">${annotation().title}</h2>` : nothing),
    under: () =>
      annotation().caption ? html`<p class="figure-caption" dir="auto">${annotation().caption}</p>` : nothing,
    plot: () => annotation().points.map(({ label }) => (label ? html`<span class="unseen">${label}</span>` : nothing)),
    draw: (context) => drawLabels(shell, context, shell.plot),
  };
}
