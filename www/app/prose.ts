/** Defines the three elements of prose that drives and quotes. What they do loads when a page has one. */
export function defineProse(): void {
  const follow = (element: HTMLElement) => void import("../features/prose/index.ts").then((it) => it.follow(element));
  for (const kind of ["word", "step", "value"]) {
    class Prose extends HTMLElement {
      static readonly observedAttributes = ["fact", "group", "set"];
      connectedCallback(): void {
        follow(this);
      }
      disconnectedCallback(): void {
        follow(this);
      }
      attributeChangedCallback(): void {
        follow(this);
      }
    }
    customElements.define(`boundary-${kind}`, Prose);
  }
}
