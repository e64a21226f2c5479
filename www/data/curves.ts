/** The built-in distributions of one column, drawn evenly from −3 to 3. Saved scenes may name them, so they must not change. */

interface CurveShape {
  noise: number;
  size: number;
}

export interface ValueCurve extends CurveShape {
  /** The mean target at x. */
  mean(x: number): number;
  /** The share of points that are thrown far above or below the mean. */
  strays?: number;
}

export const VALUE_CURVES: Record<string, ValueCurve> = {
  sine: { noise: 0.25, size: 60, mean: (x) => 0.5 + 0.28 * Math.sin((Math.PI * x) / 3) },
  line: { noise: 0.25, size: 60, mean: (x) => 0.5 + 0.09 * x },
  step: { noise: 0.15, size: 60, mean: (x) => (x < -1 ? 0.25 : x < 1.2 ? 0.75 : 0.5) },
  outliers: { noise: 0.06, size: 60, mean: (x) => 0.5 + 0.05 * x, strays: 0.15 },
};

export const CLASS_CURVES: Record<string, CurveShape> = { dose: { noise: 0.4, size: 80 } };

/** Each class's chance at a dose. The odds of passing each grade of response are logistic. */
export function doseChances(x: number, classes: number, noise: number): number[] {
  const width = (0.02 + 3 * noise) / classes;
  const reaches = (grade: number) =>
    grade === 0 ? 1 : grade === classes ? 0 : 1 / (1 + Math.exp(((6 * grade) / classes - 3 - x) / width));
  return Array.from({ length: classes }, (_, grade) => reaches(grade) - reaches(grade + 1));
}
