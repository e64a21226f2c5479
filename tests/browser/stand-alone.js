// The script of a page that has a workspace, and perhaps a plot, but no element.
import { html, render } from "lit";
import { locateAssets } from "../../www/engine/assets.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { Plot } from "../../www/views/plot/plot.ts";
import { probeOverlay, words } from "../../www/views/probe/overlay.ts";
import { Viewer } from "../../www/views/viewer.ts";
import { Workspace } from "../../www/workspace/workspace.ts";

locateAssets(location.href);

window.openWorkspace = (scene) => {
  const workspace = new Workspace(completeScene(scene));
  workspace.start();
  return workspace;
};

window.mountPlot = (workspace, host) => {
  const plot = new Plot(new Viewer(workspace, host, () => {}), workspace.fit);
  host.append(plot.element);
  return plot;
};

/** A plot with a probe, which draws itself whenever its viewer updates. */
window.mountProbe = async (workspace, host) => {
  let frame = 0;
  const viewer = new Viewer(workspace, host, () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  });
  const plot = new Plot(viewer, workspace.fit);
  const overlay = probeOverlay(viewer, plot);
  function draw() {
    overlay.update();
    plot.request({ ...overlay.content(), draw: overlay.draw });
    workspace.refresh();
    render(html`${plot.element}${overlay.plot()}${overlay.under()}`, host);
    plot.draw();
  }
  await viewer.needWords(words);
};

/** Resolves once the present scene is fitted, and drawn if there is a plot. */
window.settle = async (workspace, plot) => {
  do {
    await new Promise(requestAnimationFrame);
    plot?.request();
    workspace.refresh();
  } while (!workspace.fit.current);
  plot?.draw();
};
