/** A starter's way with slow work. It asks for no help, which would need the whole engine. */
import { answering } from "../engine/answers.ts";
import { partOf } from "../engine/held.ts";
import { goingTo } from "../engine/training.ts";
import type { Labour } from "./protocol.ts";

export const ALONE: Labour = {
  train: (_, training) => goingTo(training),
  answer: (_, { model }, { data }, heldOut, ...asked) => answering(model, partOf(data, heldOut), ...asked),
};
