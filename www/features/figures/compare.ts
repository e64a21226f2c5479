/** The tiles of Compare, without the panel that chooses them. */
import { html } from "lit";
import { caveatsInWords } from "../../views/plot/figure.ts";
import { key } from "../../views/plot/key.ts";
import { create as createCompare } from "../compare/index.ts";
import type { Feature, Shell } from "../feature.ts";

export { styles, words } from "../compare/index.ts";

/** What the panel would have said of all the tiles. */
function under(shell: Shell): unknown {
  const { scene, projection } = shell.workspace;
  const [x, y] = [0, 1].map((axis) => projection.column(axis).name);
  const words = `${scene.annotation.axes ? shell.t("compare.axes", { x, y }) : ""} ${caveatsInWords(shell)}`;
  return html`${key(shell, shell.features.render("key"))}<p class="help tile-axes">${words}</p>`;
}

export const create = (shell: Shell): Feature => ({
  ...createCompare(shell),
  panel: undefined,
  under: () => under(shell),
});
