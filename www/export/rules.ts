/** A tree as one if–then rule for each leaf. */
import type { TreeNode } from "../engine/shown.ts";
import type { Wording } from "../engine/wording.ts";
import { THRESHOLD_SLACK } from "./threshold.ts";

/** A line break in a name would split its rule. */
const oneLine = (text: string) => text.replace(/[\r\n]+/g, " ");

/** `words` must know the classes' names. */
export function treeRules(nodes: readonly TreeNode[], regresses: boolean, threshold: number, words: Wording): string {
  const isMoved = nodes[0].scores.length === 2 && threshold !== 0.5;
  const conditions = ({ parent, branch }: TreeNode): string[] => {
    const path: string[] = [];
    for (let [above, answer] = [parent, branch]; above !== null; { parent: above, branch: answer } = nodes[above]) {
      path.push(words.text("rules.condition", { column: nodes[above].column, branch: answer }));
    }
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
  const heading = isMoved ? `${oneLine(words.text("rules.threshold", { threshold, class: 1 }))}\n\n` : "";
  const lines = nodes.filter(({ column }) => column === null).map((leaf) => oneLine(rule(leaf)));
  if (lines.length < nodes[0].leaves) lines.push(words.text("rules.more", { count: nodes[0].leaves - lines.length }));
  return `${heading}${lines.join("\n")}\n`;
}
