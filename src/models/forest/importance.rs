//! Permutation importance: how much a tree's out-of-bag error rises when a column's cells are
//! shuffled among those rows, averaged over the trees.

use super::Forest;
use crate::models::tree::error;

/// Each tree is tested on a sample of at most this many of its out-of-bag rows.
const MAX_TESTED: usize = 1_000;

impl Forest {
    /// The importance of each column on its own. Each tree's part is worked out once.
    pub(crate) fn importances(&self) -> Vec<f64> {
        let columns: Vec<usize> = (0..self.trees.data.width()).collect();
        let alone: Vec<&[usize]> = columns.chunks(1).collect();
        let (mut sums, mut trees) = (vec![0.0; alone.len()], 0.0_f64);
        let of_tree = |tree: usize| self.rises[tree].get_or_init(|| self.rises(tree, &alone));
        for rises in (0..self.size()).map(of_tree).filter(|rises| !rises.is_empty()) {
            sums.iter_mut().zip(rises).for_each(|(sum, rise)| *sum += rise);
            trees += 1.0;
        }
        sums.iter().map(|sum| sum / trees.max(1.0)).collect()
    }

    /// The rise in one tree's error for each set of columns, or nothing if it has no out-of-bag
    /// rows. Every set gets the same shuffle, so their rises compare closely.
    #[inline(never)]
    pub(crate) fn rises(&self, index: usize, sets: &[&[usize]]) -> Vec<f64> {
        let (data, tree, (bag, mut random)) = (&self.trees.data, self.tree(index), self.trees.bootstrap(index));
        let mut rows: Vec<u32> = (0..bag.len() as u32).filter(|&row| bag[row as usize] == 0).collect();
        if rows.is_empty() {
            return Vec::new();
        }
        random.shuffle(&mut rows);
        rows.truncate(MAX_TESTED);

        let (mut rises, mut weight) = (vec![0.0; sets.len()], 0.0);
        let (mut asked, mut changed) = (vec![false; data.width()], vec![0.0; data.width()]);
        for (place, row) in rows.iter().map(|&row| row as usize).enumerate() {
            let (cells, donor) = (data.row(row), data.row(rows[(place + 1) % rows.len()] as usize));
            let mut before = 0.0;
            asked.fill(false);
            tree.walk(cells, &mut |node, _| match tree.split(node) {
                Some(split) => asked[split.column] = true,
                None => before = error(data, row, tree.answer(node)),
            });
            changed.copy_from_slice(cells);
            // Columns that the row's path never asks about cannot change its leaf.
            for (rise, set) in rises.iter_mut().zip(sets).filter(|(_, set)| set.iter().any(|&column| asked[column])) {
                set.iter().for_each(|&column| changed[column] = donor[column]);
                *rise += data.weights[row] * (error(data, row, tree.answer(tree.leaf(&changed))) - before);
                set.iter().for_each(|&column| changed[column] = cells[column]);
            }
            weight += data.weights[row];
        }
        rises.iter().map(|rise| rise / weight).collect()
    }
}
