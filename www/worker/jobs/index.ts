/** Every job that a worker can run. */

import { analyse, analysisTables } from "./analysis.ts";
import { answers, fitted, treeNodes } from "./answers.ts";
import { catalogue, checkSpecs, freshSeed } from "./basics.ts";
import { cost } from "./cost.ts";
import { curve } from "./curve.ts";
import { assess } from "./evaluate.ts";
import { probe, thumbnails, views, working } from "./explain.ts";
import { findings } from "./findings.ts";
import { labels } from "./labels.ts";
import { lift } from "./lift.ts";
import { descent, losses } from "./losses.ts";
import { outlines } from "./outlines.ts";
import { picture } from "./picture.ts";
import { scores } from "./scores.ts";
import { helpSweep, sweep } from "./sweep.ts";
import { helpAnswer, helpTrain } from "./together.ts";
import { bestBoundary, drawnBoundaries } from "./truth.ts";

export const JOBS = {
  analyse,
  analysisTables,
  assess,
  answers,
  treeNodes,
  fitted,
  bestBoundary,
  drawnBoundaries,
  catalogue,
  checkSpecs,
  findings,
  freshSeed,
  labels,
  lift,
  losses,
  descent,
  outlines,
  picture,
  curve,
  cost,
  scores,
  sweep,
  helpSweep,
  helpAnswer,
  helpTrain,
  probe,
  views,
  working,
  thumbnails,
};
