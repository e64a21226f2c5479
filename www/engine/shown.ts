/** What a model shows. `src/core/show` describes the fields. */
import type { Json, Label, Message, Row } from "./types.ts";

export interface Focus {
  probe?: Row;
  part?: number;
  /** The nodes of a large tree whose branches are wanted. */
  opened?: readonly number[];
}

export type Link = "sum" | "share" | "product" | "softmax" | "sigmoid" | "weightedMean" | "weightedMedian";

export interface Term {
  label: Message;
  values: number[];
  row: number | null;
  part: number | null;
}

export interface Explanation {
  prediction: Label;
  scores: number[];
  sentence: Message;
  terms: Term[];
  link: Link;
}

export type Mark = "ring" | "dashedRing" | "square" | "sized" | "kept" | "spoke";
export type Stroke = "faint" | "solid" | "dashed" | "bold";

export type Shape =
  | { kind: "marks"; mark: Mark; rows: number[]; sizes: number[]; legend: Message | null }
  | { kind: "lines"; stroke: Stroke; class: number | null; segments: number[]; legend: Message | null }
  | { kind: "boxes"; stroke: Stroke; boxes: number[]; legend: Message | null }
  | { kind: "density"; axis: 0 | 1; class: number; heights: number[] }
  | { kind: "label"; at: [number, number]; text: Message }
  | { kind: "part"; part: number; ownScale: boolean; legend: Message };

export interface TreeNode {
  part: number;
  parent: number | null;
  column: Json;
  branch: Message | null;
  scores: number[];
  rows: number;
  leaves: number;
  onPath: boolean;
  changed: boolean;
}

export interface Series {
  name: Message;
  x: number[];
  y: number[];
}

export type View = { title: Message } & (
  | { kind: "text"; lines: Message[] }
  | { kind: "table"; header: Json[]; rows: { cells: Json[]; strong: boolean; part: number | null }[] }
  | { kind: "tree"; nodes: TreeNode[] }
  | {
      kind: "curve";
      xLabel: Message;
      yLabel: Message;
      series: Series[];
      logY: boolean;
      stepped: boolean;
      marker: number | null;
      param: string | null;
    }
  | { kind: "bars"; labels: Json[]; values: number[] }
  | { kind: "gallery"; layers: { part: number | null; caption: Json }[][]; weights: number[][] }
);
