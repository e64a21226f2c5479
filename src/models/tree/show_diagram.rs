//! A tree's diagram. Of a large tree it has the top, and the paths to the nodes that are asked about.

use std::ops::Range;

use super::DecisionTree;
use super::node::{Missing, Visit};
use super::show_words::{LISTED_CATEGORIES, branch_listing};
use crate::core::show::{Focus, TreeNode, View};
use crate::message;

/// A tree of up to this many nodes is shown whole.
const WHOLE: usize = 1_000;
/// Of a larger one, about this many nodes are shown for each of the opened nodes, the probe and the top.
const PORTION: usize = 500;
/// The most branches of one node, besides those that lead to something asked about.
const BRANCHES: usize = 64;

impl DecisionTree {
    /// A stretch of the list of all nodes, in which each is followed by its subtree. No label is cut short.
    #[inline(never)]
    pub(crate) fn nodes(&self, places: Range<usize>) -> Vec<TreeNode> {
        let outline = self.tree.outline(0);
        let leaves = self.leaves_below(&outline);
        let stretch = outline.iter().take(places.end).skip(places.start);
        stretch.map(|visit| self.describe(&outline, visit, &leaves, usize::MAX)).collect()
    }

    fn leaves_below(&self, outline: &[Visit]) -> Vec<usize> {
        let mut leaves = vec![0; self.tree.size()];
        for visit in outline.iter().rev() {
            leaves[visit.node] = leaves[self.tree.children(visit.node)].iter().sum::<usize>().max(1);
        }
        leaves
    }

    fn describe(&self, outline: &[Visit], visit: &Visit, leaves: &[usize], categories: usize) -> TreeNode {
        let (tree, sorted, node) = (&self.tree, &self.setting.sorted, visit.node);
        let branch =
            |up: usize| Some(branch_listing(sorted, tree.split(up)?, node - tree.children(up).start, categories));
        let takes_missing = |up: usize| {
            let side = tree.split(up).map(|split| split.missing).filter(|&side| side != Missing::Spread);
            side.is_some_and(|side| side as usize == node - tree.children(up).start)
        };
        TreeNode {
            part: node,
            parent: visit.parent,
            column: tree.split(node).map(|split| sorted.data.columns[split.column].title()),
            branch: visit.parent.and_then(|place| branch(outline[place].node)),
            scores: tree.answer(node).to_vec(),
            takes_missing: visit.parent.is_some_and(|place| takes_missing(outline[place].node)),
            rows: self.setting.points(tree, node),
            weight: tree.weights[node],
            leaves: leaves[node],
            on_path: false,
            changed: self.latest() == Some(node),
        }
    }

    /// Level by level, shows the branches of the nodes that `opens`, until a portion has been added.
    fn unfold(&self, shown: &mut [bool], opens: &dyn Fn(usize) -> bool, must_show: &dyn Fn(usize) -> bool) {
        let (mut queue, mut next, mut added) = (vec![0], 0, 0);
        while let Some(&node) = queue.get(next).filter(|_| added < PORTION) {
            next += 1;
            for (rank, child) in self.tree.children(node).enumerate() {
                if rank < BRANCHES || (must_show(child) && added < PORTION) {
                    added += usize::from(!std::mem::replace(&mut shown[child], true));
                    queue.extend(opens(child).then_some(child));
                }
            }
        }
    }

    /// Which nodes the diagram has.
    fn shown(&self, outline: &[Visit], focus: Focus, passed: &[bool]) -> Vec<bool> {
        let mut shown = vec![outline.len() <= WHOLE; self.tree.size()];
        shown[0] = true;
        let mut asked = vec![false; self.tree.size()];
        for node in focus.opened.iter().map(|&node| node as usize).chain(focus.part).chain(self.latest()) {
            asked.get_mut(node).into_iter().for_each(|asked| *asked = true);
        }
        for visit in outline.iter().rev() {
            asked[visit.node] |= asked[self.tree.children(visit.node)].contains(&true);
        }
        self.unfold(&mut shown, &|_| true, &|_| false);
        for wanted in [&asked, passed] {
            self.unfold(&mut shown, &|node| wanted[node], &|node| wanted[node]);
        }
        shown
    }
}

pub(super) fn diagram(model: &DecisionTree, focus: Focus) -> View {
    let (outline, passed) = (model.tree.outline(0), model.passed(focus));
    let (leaves, shown) = (model.leaves_below(&outline), model.shown(&outline, focus, &passed));
    let (mut nodes, mut places) = (Vec::new(), vec![0; outline.len()]);
    for (place, visit) in outline.iter().enumerate().filter(|(_, visit)| shown[visit.node]) {
        places[place] = nodes.len();
        nodes.push(TreeNode {
            parent: visit.parent.map(|parent| places[parent]),
            on_path: passed[visit.node],
            ..model.describe(&outline, visit, &leaves, LISTED_CATEGORIES)
        });
    }
    let depth = outline.iter().map(|visit| visit.depth).max();
    View::Tree { title: message!("tree.diagram", leaves: leaves[0], depth: depth), nodes }
}
