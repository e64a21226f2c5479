/** The worker of a starter for a plane or a curve. It has only their jobs, so that it downloads sooner. */
import { ALONE } from "./alone.ts";
import { catalogue, checkSpecs, freshSeed } from "./jobs/basics.ts";
import { curve } from "./jobs/curve.ts";
import { picture } from "./jobs/picture.ts";
import { scores } from "./jobs/scores.ts";
import { serve } from "./serve.ts";

serve({ catalogue, checkSpecs, freshSeed, picture, curve, scores }, ALONE);
