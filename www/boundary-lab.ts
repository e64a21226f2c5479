/** Defines `<boundary-lab>`, and the elements of the prose around it. Loading this twice is harmless. */

import { BoundaryLab as Element } from "./app/element.ts";
import { defineProse } from "./app/prose.ts";
import { isTooOld, TooOld } from "./app/too-old.ts";
import { locateAssets } from "./engine/assets.ts";
import type { Metrics } from "./engine/types.ts";
import type { PlainScene as Scene, SceneInput } from "./scene/scene.ts";

export type { Scene, SceneInput };

/** The `detail` of an `error` event. */
export interface Refusal {
  /** In the element's language. */
  message: string;
  code: string;
  params: Readonly<Record<string, unknown>>;
}

export interface BoundaryLabEventMap {
  frame: CustomEvent<null>;
  change: CustomEvent<null>;
  error: CustomEvent<Refusal>;
}

interface Members {
  /** The whole state, as plain JSON. What is left out takes its default. */
  get scene(): Scene;
  set scene(input: SceneInput);
  /** The scores of the present scene's model, current at each `frame` event; null while it is being fitted. */
  readonly scores: { train: Metrics; test: Metrics } | null;
  /** The site's URL with this scene in its fragment. */
  link(): Promise<string>;
  /** The present figure as the text of a standalone SVG. */
  svg(): Promise<string>;
  /** The present figure as a small picture: the attributes of an `<img>`, whose `src` is a `data:` URL. */
  still(): Promise<Record<"src" | "alt" | "width" | "height", string>>;
  addEventListener<Type extends keyof BoundaryLabEventMap>(
    type: Type,
    listener: (event: BoundaryLabEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

/** The element's public face, which needs none of the types of the libraries behind it. */
export type BoundaryLab = Members & HTMLElement;
export const BoundaryLab: new () => BoundaryLab = Element;

declare global {
  interface HTMLElementTagNameMap {
    "boundary-lab": BoundaryLab;
  }
}

locateAssets(import.meta.url, import.meta.files);
if (!customElements.get("boundary-lab")) {
  customElements.define("boundary-lab", isTooOld() ? TooOld : BoundaryLab);
  if (!isTooOld()) defineProse();
}
