/** What can be pointed at in a view of the model: whatever has `data-part` or `data-row`. */

export interface Target {
  part?: number;
  row?: number;
}

/** Knows which target a click has held. */
export interface Holder {
  isHeld(target: Target): boolean;
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Arrow keys move among a group's buttons, so that the group is a single tab stop. */
export function rove(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button[tabindex]")];
  const from = buttons.indexOf(event.target as HTMLElement);
  if (from < 0 || !Object.hasOwn(MOVES, event.key)) return;
  event.preventDefault();
  buttons[from + MOVES[event.key]]?.focus();
}
