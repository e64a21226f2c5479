/** A tree as one if–then rule for each leaf. */
import type { TreeNode } from "../engine/shown.ts";
import type { Wording } from "../engine/wording.ts";
import type { Scene } from "../scene/scene.ts";
import { THRESHOLD_SLACK } from "./threshold.ts";

/** A line break in a name would split its rule. */
const oneLine = (text: string) => text.replace(/[\r\n]+/g, " ");

/** The names of the columns that some row lacks, and the scene's way of filling their cells. */
export interface Gaps {
  columns: readonly string[];
  fill: string;
}

export const gapsOf = ({ data, model }: Pick<Scene, "data" | "model">): Gaps => ({
  columns: data.features.filter((_, j) => data.x.some((row) => row[j] === null)),
  fill: String(model.fill ?? "auto"),
});

/** What a reader needs to know besides the rules, to get the model's answers from them. */
function remarks(nodes: readonly TreeNode[], gaps: Gaps | undefined, words: Wording): string[] {
  const tested = gaps?.columns.filter((name) => nodes.some(({ column }) => column === name)) ?? [];
  const said = nodes.some(({ rows, weight }) => Math.abs(rows - weight) > 1e-9 * rows)
    ? [words.text("rules.weighted")]
    : [];
  if (tested.length === 0) return said;
  if (gaps?.fill !== "auto") said.push(words.text("rules.filled", { fill: words.text(`shared.fill.${gaps?.fill}`) }));
  else if (!nodes.some(({ takesMissing }) => takesMissing)) said.push(words.text("rules.spread", { columns: tested }));
  return said;
}

/** `words` must know the classes' names. */
export function treeRules(
  nodes: readonly TreeNode[],
  regresses: boolean,
  threshold: number,
  words: Wording,
  gaps?: Gaps,
): string {
  const isMoved = nodes[0].scores.length === 2 && threshold !== 0.5;
  const condition = ({ branch, takesMissing }: TreeNode, { column }: TreeNode) => {
    // The engine mentions missing cells only where a training row has one.
    const isUnsaid =
      takesMissing &&
      gaps?.fill === "auto" &&
      gaps.columns.includes(column as string) &&
      !branch?.code.endsWith("Missing");
    return words.text("rules.condition", {
      column,
      branch: isUnsaid ? { code: "tree.orMissing", params: { branch } } : branch,
    });
  };
  const conditions = (leaf: TreeNode): string[] => {
    const path: string[] = [];
    for (let node = leaf; node.parent !== null; node = nodes[node.parent])
      path.push(condition(node, nodes[node.parent]));
    return path.reverse();
  };
  const outcome = ({ scores, rows }: TreeNode) => {
    if (regresses) return words.text("rules.value", { value: scores[0], rows });
    const answer = isMoved ? Number(scores[1] > threshold + THRESHOLD_SLACK) : scores.indexOf(Math.max(...scores));
    return words.text("rules.class", { class: answer, share: scores[answer], rows });
  };
  const rule = (leaf: TreeNode) =>
    leaf.parent === null
      ? words.text("rules.always", { outcome: outcome(leaf) })
      : words.text("rules.rule", {
          conditions: conditions(leaf).join(words.text("rules.and")),
          outcome: outcome(leaf),
        });
  const moved = isMoved ? [words.text("rules.threshold", { threshold, class: 1 })] : [];
  const heading = [...moved, ...remarks(nodes, gaps, words)].map((remark) => `${oneLine(remark)}\n\n`).join("");
  const lines = nodes.filter(({ column }) => column === null).map((leaf) => oneLine(rule(leaf)));
  if (lines.length < nodes[0].leaves) lines.push(words.text("rules.more", { count: nodes[0].leaves - lines.length }));
  return `${heading}${lines.join("\n")}\n`;
}
