import type { Viewer } from "../../views/viewer.ts";

/** The code of why this scene has no lift, if it has none. */
export function obstacleIn({ workspace: { projection } }: Viewer): string | undefined {
  const { classes, test } = projection.data;
  if (projection.isCurve) return "lift.oneColumn";
  if (!test.includes(0)) return "lift.noPoints";
  return classes.length === 1 ? "lift.oneClass" : undefined;
}
