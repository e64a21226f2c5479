/** What a model shows. */
import type { Reasoning } from "./generated.ts";
import type { Label, Message, Row } from "./types.ts";

export type {
  Curve,
  Equation,
  Expr,
  Link,
  Mark,
  Meaning,
  Name,
  Operation,
  Series,
  Shape,
  Stored,
  Stroke,
  Term,
  Tex,
  Trace,
  TreeNode,
  View,
  Working,
} from "./generated.ts";

export interface Focus {
  probe?: Row;
  part?: number;
  /** The nodes of a large tree whose branches are wanted. */
  opened?: readonly number[];
}

export interface Explanation extends Reasoning {
  prediction: Label;
  scores: number[];
  /** What was done to the row before the model saw it: filling and scaling. */
  prepared: Message[];
}
