/** Keeps each piece of prose in touch with its group of figures. */
import { groupWatchers } from "../../views/group.ts";
import type { Piece } from "./piece.ts";
import { followScroll, Step } from "./step.ts";
import { Value } from "./value.ts";
import { Word } from "./word.ts";

const KINDS: Record<string, new (element: HTMLElement) => Piece> = {
  "boundary-word": Word,
  "boundary-step": Step,
  "boundary-value": Value,
};

const pieces = new Map<Element, Piece>();

/** Prose starts its figures as they start themselves: when the reader comes near. */
const nearby = new IntersectionObserver(
  (seen) => {
    for (const { target, isIntersecting } of seen) pieces.get(target)?.setNear(isIntersecting);
  },
  { rootMargin: "200px" },
);

function refresh(name?: string): void {
  for (const piece of pieces.values()) if (name === undefined || piece.groupName === name) piece.refresh();
}

groupWatchers.add(refresh);
document.addEventListener("DOMContentLoaded", () => refresh());
// Scroll events do not bubble, and the prose may be in a scrolling box of its own.
addEventListener("scroll", followScroll, { capture: true, passive: true });
addEventListener("resize", followScroll);

/** Called whenever the element joins the page, leaves it, or has an attribute changed. */
export function follow(element: HTMLElement): void {
  pieces.get(element)?.dispose();
  pieces.delete(element);
  nearby.unobserve(element);
  if (!element.isConnected) return;
  const piece = new KINDS[element.localName](element);
  pieces.set(element, piece);
  nearby.observe(element);
  piece.refresh();
}
