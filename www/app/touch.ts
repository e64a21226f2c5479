/** A finger that lands on a slider may be starting a scroll, so the slider waits to see which way it goes. */
const SLOP = 8;

export function letFingersScroll(root: ShadowRoot, signal: AbortSignal): void {
  /** `wanted` is the value that the browser has moved the slider to meanwhile. */
  let undecided: { slider: HTMLInputElement; x: number; y: number; value: string; wanted?: string } | undefined;
  const options = { capture: true, signal };

  function slide(isDone: boolean): void {
    const { slider, wanted } = undecided ?? {};
    undecided = undefined;
    if (!slider || wanted === undefined) return;
    slider.value = wanted;
    for (const type of isDone ? ["input", "change"] : ["input"]) slider.dispatchEvent(new Event(type));
  }

  const handlers: Record<string, (event: PointerEvent) => void> = {
    pointerdown({ target, pointerType, clientX: x, clientY: y }) {
      const slider = target as HTMLInputElement;
      undecided =
        pointerType === "touch" && slider.type === "range" ? { slider, x, y, value: slider.value } : undefined;
    },
    input(event) {
      if (undecided?.slider !== event.target) return;
      event.stopPropagation();
      undecided.wanted = undecided.slider.value;
      undecided.slider.value = undecided.value;
    },
    pointermove({ clientX, clientY }) {
      if (!undecided) return;
      const [across, down] = [Math.abs(clientX - undecided.x), Math.abs(clientY - undecided.y)];
      // A slider that forbids scrolling, as an upright one does, may be slid either way.
      const mayScroll = getComputedStyle(undecided.slider).touchAction !== "none";
      if (mayScroll ? across > Math.max(SLOP, down) : across + down > SLOP) slide(false);
    },
    // A touch that became a scroll ends with no `pointerup`.
    pointerup: () => slide(true),
    touchend() {
      undecided = undefined;
    },
  };
  handlers.touchcancel = handlers.touchend;
  for (const [type, handler] of Object.entries(handlers))
    root.addEventListener(type, handler as EventListener, options);
}
