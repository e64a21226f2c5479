/** Paints a large picture on two workers at once, where that is faster. Each fits the model for itself. */
import type { PictureRequest, PictureUpdate } from "./jobs/picture.ts";
import { hasSpareWorker, PLOT_LANE, type RunOptions, run } from "./pool.ts";

/** A picture that is smaller, and painted faster, is done within a display frame anyway. */
const LEAST_SIDE = 800;
const LEAST_PAINT_MS = 7;
/** A slower picture needs a coarse pass. */
const QUICK_MS = 90;
/** Copying the rows and fitting are done twice, which beyond these costs more than splitting saves. */
const MOST_ROWS = 2000;
const QUICK_FIT_MS = 5;

type Listener = (update: PictureUpdate) => void;

/** The halves are held back until both are done, so that the plot never shows two scenes at once. */
async function runInHalves(request: PictureRequest, onUpdate: Listener, { signal }: RunOptions): Promise<boolean> {
  const held: PictureUpdate[] = [];
  const hold: Listener = (update) => (update.kind === "progress" ? onUpdate(update) : held.push(update));
  const done = await Promise.all([
    run("picture", { ...request, half: "upper" }, hold, { lane: PLOT_LANE, signal }),
    run("picture", { ...request, half: "lower" }, hold, { lane: 1, signal }),
  ]);
  if (done.includes(false)) return false;
  for (const update of held) onUpdate(update);
  return true;
}

/** Runs one plot's picture jobs, choosing for each by how long the last one took. */
export function pictureRunner(): (
  request: PictureRequest,
  onUpdate: Listener,
  options: RunOptions,
) => Promise<boolean> {
  let wasQuick = false;
  let paintMs = 0;
  return async (request, onUpdate, options) => {
    const { height, part } = request.regions;
    const isLarge = height >= LEAST_SIDE || paintMs > LEAST_PAINT_MS;
    // A part may be coloured by its own range of values, which half of it does not know.
    const suits = isLarge && part === undefined && request.data.targets.length <= MOST_ROWS;
    const splits = suits && wasQuick && options.lane === PLOT_LANE && hasSpareWorker();
    const began = performance.now();
    let fitMs = 0;
    const listen: Listener = (update) => {
      if (update.kind === "image") {
        fitMs = update.fitMs;
        paintMs += update.paintMs;
      }
      onUpdate(update);
    };
    wasQuick = false;
    paintMs = 0;
    const done = await (splits ? runInHalves(request, listen, options) : run("picture", request, listen, options));
    wasQuick = done && fitMs < QUICK_FIT_MS && performance.now() - began < QUICK_MS;
    return done;
  };
}
