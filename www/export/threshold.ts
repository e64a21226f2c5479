/** As in src/core/fitted.rs: a score this near to the threshold is on it, and goes to the first class. */
export const THRESHOLD_SLACK = 1e-12;
