/** The lift is told in three steps: the points rise, the plane cuts, and the cut falls. Step 0 is the flat plot. */
import { type Angles, FROM_ABOVE } from "./camera.ts";

export const STEPS = ["flat", "rise", "cut", "fall"] as const;
export const LAST_STEP = STEPS.length - 1;

/** How long a step takes going forwards. Going back is quicker. */
const [STEP_MS, BACK_MS] = [1300, 450];

/** How far each movement has come, from 0 to 1. */
export interface Phases {
  rise: number;
  cut: number;
  fall: number;
  /** The regions appear as the cut lands. */
  land: number;
}

function eased(moment: number, from: number, to: number): number {
  const share = Math.max(0, Math.min(1, (moment - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** `moment` is a step, or between two. */
export const phasesAt = (moment: number): Phases => ({
  rise: eased(moment, 0.3, 1),
  cut: eased(moment, 1.15, 1.9),
  fall: eased(moment, 2.1, 2.8),
  land: eased(moment, 2.7, 3),
});

/** The eye starts above the plot, and comes down to the visitor's angles as the points rise. */
export function anglesAt(moment: number, { turn, tilt }: Angles): Angles {
  const share = eased(moment, 0.08, 0.8);
  return { turn: share * turn, tilt: FROM_ABOVE.tilt + share * (tilt - FROM_ABOVE.tilt) };
}

/** Goes to a step by the clock, or at once for those who ask for less motion. */
export class Story {
  #journey: { from: number; to: number; began: number } | undefined;

  begin(from: number, to: number): void {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#journey = isCalm ? undefined : { from, to, began: performance.now() };
  }

  /** The moment that is due now, on the way to `step`. */
  momentOf(step: number): number {
    if (this.#journey?.to !== step) return step;
    const { from, began } = this.#journey;
    const gone = performance.now() - began;
    return from < step ? Math.min(step, from + gone / STEP_MS) : Math.max(step, from - gone / BACK_MS);
  }
}
