/** Every job that a worker can run. */
import { catalogue, checkSpecs, freshSeed } from "./basics.ts";
import { picture } from "./picture.ts";

export const JOBS = {
  catalogue,
  checkSpecs,
  freshSeed,
  picture,
};
