/** A worker has room for one model of a huge table at a time, so jobs that need different ones take turns. */
import { type Encoded, isHuge } from "../engine/encode.ts";
import type { Sliced } from "./protocol.ts";

/** What each job that has the turn is working on. */
const working = new Map<number, [data: Encoded, model: unknown]>();

export const endTurn = (job: number): boolean => working.delete(job);

/** Waits until no other job is working on another model. One that waits gives up its own turn. */
export function* awaitTurn(job: number, data: Encoded, model: unknown): Sliced {
  if (!isHuge(data) || working.get(job)?.[1] === model) return;
  if (endTurn(job)) yield;
  while ([...working.values()].some((other) => other[0] !== data || other[1] !== model)) yield;
  working.set(job, [data, model]);
}
