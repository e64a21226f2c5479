// The script of a page that has a workspace, and perhaps a plot, but no element.
import { locateAssets } from "../../www/engine/assets.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { Plot } from "../../www/views/plot/plot.ts";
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

/** Resolves once the present scene is fitted, and drawn if there is a plot. */
window.settle = async (workspace, plot) => {
  do {
    await new Promise(requestAnimationFrame);
    plot?.request();
    workspace.refresh();
  } while (!workspace.fit.current);
  plot?.draw();
};
