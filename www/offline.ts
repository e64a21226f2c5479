/** The script of the offline file, which carries the whole engine and so needs no starter. */
import "./boundary-lab.ts";
import { skipStarters } from "./worker/engines.ts";

skipStarters();
