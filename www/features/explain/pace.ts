/** When each step of a run is played. The first steps change the most, so play starts slowly and gathers speed. */

/** The first step lasts about this long, and the pace doubles by step `EASE`. */
const FIRST_STEP_MS = 1300;
const EASE = 4;
export const LONGEST_PLAY_MS = 20_000;

const stretch = (steps: number) => Math.min(FIRST_STEP_MS * EASE, LONGEST_PLAY_MS / Math.log1p(steps / EASE));

export const timeOfStep = (step: number, steps: number): number => stretch(steps) * Math.log1p(step / EASE);

export const stepAtTime = (milliseconds: number, steps: number): number =>
  Math.min(steps, Math.floor(EASE * Math.expm1(milliseconds / stretch(steps)) + 1e-6));
