/** The worker of the whole engine. */
import { JOBS } from "./jobs/index.ts";
import { serve } from "./serve.ts";

serve(JOBS);
