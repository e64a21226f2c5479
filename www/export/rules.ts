/** A tree as one if–then rule for each leaf. */
import type { TreeNode } from "../engine/shown.ts";
import type { Wording } from "../locales/wording.ts";

/** `words` must know the classes' names. */
export function treeRules(nodes: readonly TreeNode[], regresses: boolean, words: Wording): string {
  const conditions = ({ parent, branch }: TreeNode): string[] => {
    const path: string[] = [];
    for (let [above, answer] = [parent, branch]; above !== null; { parent: above, branch: answer } = nodes[above]) {
      path.push(words.text("rules.condition", { column: nodes[above].column, branch: answer }));
    }
    return path.reverse();
  };
  const outcome = ({ scores, rows }: TreeNode) => {
    if (regresses) return words.text("rules.value", { value: scores[0], rows });
    const share = Math.max(...scores);
    return words.text("rules.class", { class: scores.indexOf(share), share, rows });
  };
  const rule = (leaf: TreeNode) =>
    leaf.parent === null
      ? words.text("rules.always", { outcome: outcome(leaf) })
      : words.text("rules.rule", {
          conditions: conditions(leaf).join(words.text("rules.and")),
          outcome: outcome(leaf),
        });
  // A line break in a name would split its rule.
  const lines = nodes.filter(({ column }) => column === null).map((leaf) => rule(leaf).replace(/[\r\n]+/g, " "));
  return `${lines.join("\n")}\n`;
}
