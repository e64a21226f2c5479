/** The page's side of `share-out.ts`: finds idle workers for a job's tasks, and passes on their results. */
import { isHuge } from "../engine/encode.ts";
import type { Engine } from "./engines.ts";
import type { HelpCall, Ticket, ToWorker } from "./protocol.ts";

/** The plot's worker helps only once it has had nothing to do for this long, so never during a drag. */
const PLOT_REST_MS = 500;

interface Lane {
  readonly isIdle: boolean;
  readonly usedAt: number;
  submit(ticket: Ticket, engine: Engine): () => void;
  post(message: ToWorker): void;
}

/** What calls off each helper of a job. */
const helpersOf = new WeakMap<Ticket, Set<() => void>>();

/** `lanes` begin with the plot's. */
export function answerCall(
  { call, wanted }: HelpCall,
  job: Ticket,
  asker: Lane,
  lanes: readonly Lane[],
  engine: Engine,
) {
  const helpers = helpersOf.get(job) ?? new Set();
  helpersOf.set(job, helpers);
  job.dismissHelpers = () => {
    for (const dismiss of helpers) dismiss();
  };
  if (!wanted) job.dismissHelpers();
  if (!wanted || helpers.size > 0) return;

  const { data } = job;
  // With a huge table, the plot's worker would have to drop the plot's model to make room.
  const mayPlotHelp = data && !isHuge(data) && performance.now() - lanes[0].usedAt > PLOT_REST_MS;
  const idle = lanes.filter((lane, i) => lane.isIdle && (i > 0 || mayPlotHelp)).slice(0, wanted.tasks.length);
  for (const [i, lane] of idle.entries()) {
    const dismiss = () => {
      helpers.delete(dismiss);
      cancel();
    };
    const cancel = lane.submit(
      {
        name: wanted.name,
        input: { ...wanted.input, tasks: wanted.tasks.filter((_, place) => place % idle.length === i) },
        data,
        crashes: 0,
        onUpdate: (update) => asker.post({ type: "helped", call, update }),
        // A helper that is refused is not replaced: the job meets the same refusal itself.
        end: (error) => error || helpers.delete(dismiss),
        giveWay: dismiss,
      },
      engine,
    );
    helpers.add(dismiss);
  }
}
