/** The worker of a starter. It has only the jobs that run on the plot's lane, so that it downloads sooner. */
import { ALONE } from "./alone.ts";
import { catalogue, checkSpecs, freshSeed } from "./jobs/basics.ts";
import { probe } from "./jobs/explain.ts";
import { picture } from "./jobs/picture.ts";
import { scores } from "./jobs/scores.ts";
import { serve } from "./serve.ts";

serve({ catalogue, checkSpecs, freshSeed, picture, probe, scores }, ALONE);
