/** Turns the lift by mouse, touch and keys. */
import { type Angles, FIRST_ANGLES } from "./camera.ts";

/** The degrees that a drag across the whole picture turns it, and that an arrow key does. */
const [ACROSS, KEY] = [240, 5];

const WAYS: Record<string, readonly [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The near side follows the hand. The turn stays within half a circle, so that it unwinds the short way. */
const pushed = ({ turn, tilt }: Angles, right: number, down: number): Angles => ({
  turn: turn - right - 360 * Math.round((turn - right) / 360),
  tilt: Math.max(0, Math.min(90, tilt + down)),
});

export function listenForTurns(
  element: HTMLElement,
  present: () => Angles,
  onTurn: (angles: Angles) => void,
  onHold: (isHeld: boolean) => void,
): void {
  let grip: { id: number; x: number; y: number } | undefined;
  element.addEventListener("pointerdown", ({ pointerId: id, clientX: x, clientY: y, button, isPrimary }) => {
    if (button !== 0 || !isPrimary) return;
    grip = { id, x, y };
    element.setPointerCapture(id);
  });
  element.addEventListener("pointermove", ({ pointerId: id, clientX: x, clientY: y }) => {
    if (grip?.id !== id || (x === grip.x && y === grip.y)) return;
    onHold(true);
    const perPixel = ACROSS / element.clientWidth;
    onTurn(pushed(present(), (x - grip.x) * perPixel, (y - grip.y) * perPixel));
    grip = { id, x, y };
  });
  element.addEventListener("lostpointercapture", ({ pointerId, target }) => {
    if (pointerId !== grip?.id || target !== element) return;
    grip = undefined;
    onHold(false);
  });
  element.addEventListener("dblclick", () => onTurn(FIRST_ANGLES));
  element.addEventListener("keydown", (event) => {
    const way = WAYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(way || event.key === "Home")) return;
    event.preventDefault();
    const degrees = event.shiftKey ? 3 * KEY : KEY;
    onTurn(way ? pushed(present(), way[0] * degrees, way[1] * degrees) : FIRST_ANGLES);
  });
}
