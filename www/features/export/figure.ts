/** Captures an element's figure once it is finished, without its controls. */
import { css } from "lit";
import { EngineError } from "../../engine/error.ts";
import { Capture } from "../../views/vector/capture.ts";
import type { Shell } from "../feature.ts";
import { figureOf } from "../figures/name.ts";

/** In force only while a figure is being read: it has no buttons or hints, and nothing is scrolled out of sight. */
const stillStyles = css`
  .solo-view { --chart-controls: none; }
  .solo-view * { transition: none !important; }
  .solo-view :is(.toolbar, .timeline, .reset, .reveal, .invite, .key-help, progress, .hint, .how-to, .other-rows, button.square, .probe-says .help) { display: none !important; }
  .solo-view :is(.scroll, .solo-room, .view-gallery, .gallery, .explaining) { max-height: none !important; overflow: visible !important; }
  .solo-view .tiles .chosen .plot { box-shadow: 0 0 0 1px var(--lab-edge); }
  .solo-view :is(.probe-says, .marks-key, .reason) { height: auto !important; min-height: 0 !important; }
  .solo-view .views[aria-busy] { opacity: 1; }
  .solo-view .ticks.y { text-align: right; }
  .solo-view :is(.ticks.x, .ticks.turned) { text-align: center; }
`;

/** A view may learn its width in one frame, lay itself out in the next, and ask for more in the third. */
const STEADY_FRAMES = 3;

/** Resolves once `isReady` has held for some frames on end. */
export async function steady(isReady: () => boolean, signal: AbortSignal): Promise<void> {
  for (let frames = 0; frames < STEADY_FRAMES; frames = isReady() ? frames + 1 : 0) {
    await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
  }
}

/** A figure that is not laid out has no size to be drawn at. */
export function checkShown({ host }: Shell): void {
  if (!host.isConnected || host.getClientRects().length === 0) throw new EngineError("export.notShown");
}

/** `shell` has the `figure` attribute, and is running. */
export async function captureFigure(shell: Shell, signal: AbortSignal): Promise<Capture> {
  const { host, workspace, features } = shell;
  const root = host.shadowRoot;
  const view = () => root.querySelector(".solo-view");
  await shell.needWords(["export"]);
  await steady(() => {
    checkShown(shell);
    if (!view() && shell.ui.notice?.code === "page.noPart") throw new EngineError("page.noPart");
    return (
      view() !== null &&
      shell.group.awaited.length === 0 &&
      workspace.fit.current &&
      shell.plot.fit.current &&
      features.current
    );
  }, signal);
  if (root.querySelector(".chart")) await chartsLoaded();
  const { error } = workspace.fit;
  const { name } = figureOf(host);
  if (error && name !== "compare") throw new EngineError(error.code, error.params);

  const scrolled = [...root.querySelectorAll(".solo-view *")].flatMap((element) =>
    element.scrollLeft || element.scrollTop ? { element, left: element.scrollLeft, top: element.scrollTop } : [],
  );
  const sheets = [...root.adoptedStyleSheets];
  root.adoptedStyleSheets = [...sheets, stillStyles.styleSheet as CSSStyleSheet];
  try {
    return new Capture(shell, view() as Element, workspace.scene.annotation.title || shell.t(`export.view.${name}`));
  } finally {
    root.adoptedStyleSheets = sheets;
    for (const { element, ...place } of scrolled) element.scrollTo(place);
  }
}

export async function chartsLoaded(): Promise<void> {
  const { loadCharts } = await import("../../views/charts/canvas.ts");
  await loadCharts().catch(() => Promise.reject(new EngineError("page.noPart")));
}
