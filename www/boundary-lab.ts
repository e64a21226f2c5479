/** Defines `<boundary-lab>`. Loading this twice is harmless. */
import { locateAssets } from "./engine/assets.ts";
import { BoundaryLab } from "./lab/element.ts";

export type { Scene, SceneInput } from "./scene/scene.ts";
export { BoundaryLab };

declare global {
  interface HTMLElementTagNameMap {
    "boundary-lab": BoundaryLab;
  }
}

locateAssets(import.meta.url);
if (!customElements.get("boundary-lab")) customElements.define("boundary-lab", BoundaryLab);
