/** Which of a tree's nodes to show, and where. Branches fold until each level fits the width. */
import { reversed } from "../../engine/lists.ts";
import type { TreeNode } from "../../engine/shown.ts";

/** Below this depth a branch opens only for the probe, the latest step or the visitor. */
const OPEN_DEPTH = 5;
/** The most branches of one node that are drawn. */
const MOST_BRANCHES = 40;

export interface Placed {
  node: TreeNode;
  parent: Placed | undefined;
  /** Those that are shown. */
  children: Placed[];
  depth: number;
  /** How many leaves below it are folded away. */
  hidden: number;
  /** Its centre, and the width that it has to itself, in slots. */
  x: number;
  room: number;
}

export interface Layout {
  /** Each node, then all that is below it. */
  placed: Placed[];
  slots: number;
  levels: number;
}

/** Moves a level's nodes as little as it can to give each a slot. Their order stays, so no edges cross. */
function spread(level: Placed[], slots: number): void {
  const runs: { count: number; start: number }[] = [];
  for (const { x } of level) {
    let run = { count: 1, start: x };
    for (let last = runs.at(-1); last && last.start + last.count > run.start; last = runs.at(-1)) {
      const count = last.count + run.count;
      run = { count, start: (last.start * last.count + (run.start - last.count) * run.count) / count };
      runs.pop();
    }
    runs.push(run);
  }
  const xs = runs.flatMap(({ count, start }) => Array.from({ length: count }, (_, i) => start + i));
  level.forEach((placed, i) => {
    placed.x = Math.max(i + 0.5, Math.min(xs[i], slots - (level.length - i) + 0.5));
  });
  level.forEach((placed, i) => {
    const [before, after] = [level[i - 1]?.x ?? -placed.x, level[i + 1]?.x ?? 2 * slots - placed.x];
    placed.room = Math.min(placed.x - before, after - placed.x);
  });
}

/** `width` is how many nodes fit side by side. `chosen` has the parts that the visitor opened or folded. */
export function layOut(nodes: readonly TreeNode[], width: number, chosen: ReadonlyMap<number, boolean>): Layout {
  const below = nodes.map((): number[] => []);
  const leadsOn = nodes.map(({ onPath, changed }) => onPath || changed);
  for (let i = nodes.length - 1; i >= 0; i--) {
    const { parent } = nodes[i];
    if (parent === null) continue;
    below[parent].push(i);
    leadsOn[parent] ||= leadsOn[i];
  }
  const branches = (i: number) => reversed(below[i]).filter((child, rank) => rank < MOST_BRANCHES || leadsOn[child]);

  const indexOf = new Map<Placed, number>();
  const place = (i: number, parent?: Placed): Placed => {
    const depth = parent ? parent.depth + 1 : 0;
    const placed = {
      node: nodes[i],
      parent,
      children: [],
      depth,
      hidden: nodes[i].column === null ? 0 : nodes[i].leaves,
      x: 0,
      room: 1,
    };
    indexOf.set(placed, i);
    return placed;
  };
  const levels: Placed[][] = [];
  for (let level = [place(0)]; level.length > 0; level = level.flatMap(({ children }) => children)) {
    levels.push(level);
    const candidates = level.map((placed) => {
      const i = indexOf.get(placed) ?? 0;
      return { placed, i, must: chosen.get(placed.node.part) ?? (i === 0 || leadsOn[i] || undefined) };
    });
    candidates.sort((a, b) => Number(b.must ?? 0) - Number(a.must ?? 0) || b.placed.node.rows - a.placed.node.rows);
    let used = 0;
    for (const { placed, i, must } of candidates) {
      const shown = branches(i);
      if (!(must ?? (placed.depth < OPEN_DEPTH && used + shown.length <= width))) continue;
      used += shown.length;
      placed.children = shown.map((child) => place(child, placed));
      for (const child of shown) placed.hidden -= nodes[child].leaves;
    }
  }

  // The tips are spaced evenly with each parent over its children; then every level is made to fit.
  const placed: Placed[] = [];
  for (const waiting = [levels[0][0]]; waiting.length > 0; ) {
    const [next] = waiting.splice(-1);
    placed.push(next);
    waiting.push(...reversed(next.children));
  }
  const slots = Math.max(width, ...levels.map((level) => level.length));
  const tips = placed.filter(({ children }) => children.length === 0);
  const pitch = Math.min(slots / tips.length, (slots - 1) / (tips.length - 1));
  for (const [i, tip] of tips.entries()) tip.x = slots / 2 + (i - (tips.length - 1) / 2) * pitch;
  for (const level of reversed(levels)) {
    for (const node of level) {
      if (node.children.length > 0) node.x = (node.children[0].x + node.children[node.children.length - 1].x) / 2;
    }
    spread(level, slots);
  }
  return { placed, slots, levels: levels.length };
}
