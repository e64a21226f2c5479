/** A classifier's answer at each pixel of a small picture. */
import type { RegionsRequest } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";
import { inStrips, THIN_STRIP } from "./paint.ts";
import type { Subject } from "./scores.ts";

export interface LabelsRequest extends Subject {
  regions: RegionsRequest;
}

export const labels: Job<LabelsRequest, Uint8Array> = function* ({ spec, step, regions }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  const found = new Uint8Array(regions.width * regions.height);
  yield* inStrips([0, regions.height], THIN_STRIP, (rows) => {
    found.set(model.regions({ ...regions, rows }).labels ?? [], rows[0] * regions.width);
  });
  emit(found, [found.buffer]);
};
