/** Draws the generator's best possible boundary, and the model's boundaries on fresh draws. */
import { css, html, nothing } from "lit";
import type { Viewport } from "../../engine/types.ts";
import type { Feature } from "../../lab/features.ts";
import type { Lab } from "../../lab/lab.ts";
import type { Scale } from "../../plot/scale.ts";
import { span } from "../../scene/view.ts";
import type { Boundary } from "../../worker/jobs/truth.ts";
import { Latest } from "../../worker/latest.ts";

export const words = ["compare"];

export const styles = css`
  .key > .truth-key { gap: 10px; }
  .truth-key i { display: inline-block; width: 1.3em; margin-right: 4px; vertical-align: middle; border-top: 1px solid var(--lab-muted); }
  .truth-key .best { border-top: 3px solid var(--lab-truth); }
`;

interface Traced {
  boundary: Boundary;
  window: Viewport;
}

function trace(
  context: CanvasRenderingContext2D,
  scale: Scale,
  { boundary, window: { xRange, yRange } }: Traced,
): void {
  const x = (i: number) => scale.x(xRange[0] + boundary[i] * span(xRange));
  const y = (i: number) => scale.y(yRange[1] - boundary[i] * span(yRange));
  context.beginPath();
  for (let i = 0; i < boundary.length; i += 4) {
    context.moveTo(x(i), y(i + 1));
    context.lineTo(x(i + 2), y(i + 3));
  }
}

export function create(lab: Lab): Feature {
  let best: Traced | undefined;
  let draws: Traced[] = [];
  const bestJob = new Latest("bestBoundary", {
    onUpdate(boundary, { window }) {
      best = { boundary, window };
    },
    onChange: lab.update,
  });
  const drawsJob = new Latest("drawnBoundaries", {
    lane: 2,
    onUpdate({ draw, boundary }, { window }) {
      draws = [...draws.slice(0, draw), { boundary, window }];
      lab.update();
    },
    onChange() {
      if (drawsJob.error) draws = [];
      lab.update();
    },
  });
  // The plot redraws its top layer on every pointer move, and twenty boundaries are too slow for that.
  const sheet = document.createElement("canvas");
  let sheetInputs: unknown[] = [];

  function drawSheet(scale: Scale, side: number): void {
    sheet.width = sheet.height = side;
    const context = sheet.getContext("2d") as CanvasRenderingContext2D;
    const stroke = (strokeStyle: string, lineWidth: number, globalAlpha: number) =>
      Object.assign(context, { strokeStyle, lineWidth, globalAlpha }).stroke();
    context.scale(side / scale.size, side / scale.size);
    for (const traced of draws) {
      trace(context, scale, traced);
      stroke(lab.palette.ink, 1, 0.36);
    }
    if (!best) return;
    context.lineCap = "round";
    trace(context, scale, best);
    stroke(lab.palette.ground, 5, 0.7);
    stroke(getComputedStyle(lab.host).getPropertyValue("--lab-truth"), 2.8, 1);
  }

  return {
    update() {
      const { source, layers, view, testShare, model, step, threshold } = lab.scene;
      const window = { xRange: view.xRange, yRange: view.yRange };
      if (source && layers.truth) bestJob.want({ source: { ...source, size: 0, seed: 0 }, window });
      else {
        bestJob.stop();
        best = undefined;
      }
      if (source && layers.draws) drawsJob.want({ source, testShare, spec: model, step, threshold, window });
      else if (draws.length > 0 || !drawsJob.current) {
        drawsJob.stop();
        draws = [];
      }
    },
    draw(context, scale) {
      const inputs = [best, draws, lab.scene.view, lab.palette, context.canvas.width];
      if (inputs.some((input, i) => input !== sheetInputs[i])) drawSheet(scale, context.canvas.width);
      sheetInputs = inputs;
      context.drawImage(sheet, 0, 0, scale.size, scale.size);
    },
    key: () => html`<span class="truth-key">
      ${best ? html`<span><i class="best"></i>${lab.t("truth.best")}</span>` : nothing}
      ${lab.scene.layers.draws ? html`<span><i></i>${lab.t("truth.draws", { count: draws.length })}</span>` : nothing}
    </span>`,
    isCurrent: () => bestJob.current && drawsJob.current,
    dispose() {
      bestJob.stop();
      drawsJob.stop();
    },
  };
}
