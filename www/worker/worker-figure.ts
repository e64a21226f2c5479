/** The worker of a starter for figures. */
import { ALONE } from "./alone.ts";
import { catalogue, checkSpecs, freshSeed } from "./jobs/basics.ts";
import { curve } from "./jobs/curve.ts";
import { assess } from "./jobs/evaluate.ts";
import { probe, thumbnails, views } from "./jobs/explain.ts";
import { picture } from "./jobs/picture.ts";
import { scores } from "./jobs/scores.ts";
import { serve } from "./serve.ts";

serve({ catalogue, checkSpecs, freshSeed, picture, curve, scores, probe, views, thumbnails, assess }, ALONE);
