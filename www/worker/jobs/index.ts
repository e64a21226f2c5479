/** Every job that a worker can run. */
import { catalogue, checkSpecs, freshSeed } from "./basics.ts";
import { assess, sweep } from "./evaluate.ts";
import { picture } from "./picture.ts";

export const JOBS = {
  assess,
  catalogue,
  checkSpecs,
  freshSeed,
  picture,
  sweep,
};
