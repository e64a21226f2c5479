/** The worker of the whole engine. */
import { JOBS } from "./jobs/index.ts";
import { TOGETHER } from "./jobs/together.ts";
import { serve } from "./serve.ts";
import { listenToHelpers } from "./share-out.ts";

serve(JOBS, TOGETHER);
listenToHelpers();
