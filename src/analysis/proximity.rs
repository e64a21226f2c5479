//! The proximity P(i, j) of two rows is the share of trees in which they land in the same leaf.
//!
//! Only the leaves are kept, never the rows × rows matrix. Without a target, the forest is grown to
//! tell the real rows from a copy in which each column is shuffled on its own, so that it learns
//! how the columns go together. Rows on either side of a clear gap in one column never share a leaf.

use super::cluster::MAX_CLUSTERS;
use super::gaps;
use super::job::{Grown, Job};
use crate::data::{Random, Task};
use crate::numeric::argsort;
use crate::{Dataset, Result, message};

/// A forest that does no better than this at telling real rows from shuffled ones has found little.
const NEAR_CHANCE: f64 = 0.45;
/// A small table is shuffled several times, up to this many rows. Trees separate two groups only if
/// shuffled rows fall between them.
const SHUFFLED_ROWS: usize = 1_000;
const MAX_COPIES: usize = 5;
/// Shuffled rows reuse the real rows' cells, and smaller leaves than this learn those coincidences.
const UNLABELLED_LEAF: usize = 20;

/// The rows of one tree, leaf by leaf.
struct Leaves {
    rows: Vec<u16>,
    /// For each row, where its leaf starts and ends in `rows`.
    spans: Vec<[u16; 2]>,
}

impl Leaves {
    /// From a number for each row's leaf. Within a leaf the rows stay in order.
    fn new(leaves: &[f64]) -> Self {
        let rows: Vec<u16> = argsort(leaves).into_iter().map(|row| row as u16).collect();
        let (mut spans, mut start) = (vec![[0; 2]; rows.len()], 0);
        for leaf in rows.chunk_by(|&a, &b| leaves[usize::from(a)] == leaves[usize::from(b)]) {
            let end = start + leaf.len() as u16;
            leaf.iter().for_each(|&row| spans[usize::from(row)] = [start, end]);
            start = end;
        }
        Self { rows, spans }
    }
}

const _: () = assert!(super::MAX_COMPARED_ROWS <= u16::MAX as usize);

pub(super) struct Proximity {
    trees: Vec<Leaves>,
    pub oob_error: Option<f64>,
    pub unlabelled: bool,
    /// The rows that [`gaps`] set apart, group by group. Empty if the forest had a target.
    pub groups: Vec<Vec<usize>>,
}

/// The rows as class 0, then shuffled copies, which together weigh as much, as class 1.
fn real_and_shuffled(data: &Dataset, random: &mut Random) -> Dataset {
    let (rows, width) = (data.rows(), data.width());
    let copies = (SHUFFLED_ROWS / rows).clamp(1, MAX_COPIES);
    let mut all = data.subset(&(0..(1 + copies) * rows).map(|row| (row % rows) as u32).collect::<Vec<_>>());
    for copy in all.cells.chunks_exact_mut(rows * width).skip(1) {
        for j in 0..width {
            let mut column = data.column(j);
            random.shuffle(&mut column);
            column.iter().enumerate().for_each(|(row, &cell)| copy[row * width + j] = cell);
        }
    }
    all.weights[rows..].iter_mut().for_each(|weight| *weight /= copies as f64);
    Dataset { targets: (0..all.rows()).map(|row| f64::from(row >= rows)).collect(), task: Task::with_classes(2), ..all }
}

impl Proximity {
    /// Grows a forest and drops the job's rows through it, in `share` of its time. No more groups are
    /// set apart than there are to be `clusters`.
    pub(super) async fn measure(job: &Job, clusters: Option<usize>, share: f64) -> Result<Self> {
        let data = &job.data;
        if job.uses_target() {
            let grown = job.grow(data.clone(), 1, 0.9 * share).await?;
            return Ok(Self::in_forest(job, &grown, data, 0.1 * share).await);
        }
        let min_leaf = (data.rows() / 8).clamp(1, UNLABELLED_LEAF);
        let grown = job.grow(real_and_shuffled(data, &mut job.random()), min_leaf, 0.9 * share).await?;
        let mut proximity = Self::in_forest(job, &grown, data, 0.1 * share).await;
        let most = clusters.unwrap_or(MAX_CLUSTERS);
        let groups = gaps::groups(job, &proximity, most).await;
        for tree in &mut proximity.trees {
            let mut leaves: Vec<f64> = tree.spans.iter().map(|&[start, _]| f64::from(start) * most as f64).collect();
            for (group, rows) in groups.iter().enumerate() {
                rows.iter().for_each(|&row| leaves[row] += group as f64);
            }
            *tree = Leaves::new(&leaves);
            job.pause(1.0).await;
        }
        Ok(Self { unlabelled: true, groups, ..proximity })
    }

    /// Drops `data` through a forest, as a stage of its own.
    pub(super) async fn in_forest(job: &Job, grown: &Grown, data: &Dataset, share: f64) -> Self {
        let (forest, prepared, mut trees) = (grown.forest(), grown.prepare(data), Vec::new());
        job.stage(share);
        for tree in 0..forest.size() {
            let leaf = |row: usize| forest.tree(tree).leaf(prepared.row(row)) as f64;
            trees.push(Leaves::new(&(0..data.rows()).map(leaf).collect::<Vec<_>>()));
            job.pause(tree as f64 / forest.size() as f64).await;
        }
        Self { trees, oob_error: forest.trees.oob_error(), unlabelled: false, groups: Vec::new() }
    }

    /// Warns if an unlabelled forest found no structure, and no column has a gap.
    pub(super) fn note_doubts(&self, job: &Job) {
        if let Some(error) = self.oob_error.filter(|&error| self.groups.len() == 1 && error > NEAR_CHANCE) {
            job.note(message!("analysis.independent", error: error));
        }
    }

    pub(super) fn trees(&self) -> usize {
        self.trees.len()
    }

    pub(super) fn rows(&self) -> usize {
        self.trees[0].rows.len()
    }

    /// In each tree, the rows of this row's leaf, in order.
    pub(super) fn leaves_of(&self, row: usize) -> impl Iterator<Item = &[u16]> {
        self.trees.iter().map(move |tree| {
            let [start, end] = tree.spans[row].map(usize::from);
            &tree.rows[start..end]
        })
    }

    /// The other rows that ever share a leaf with this one, and their proximities to it.
    pub(super) fn of(&self, row: usize) -> (Vec<usize>, Vec<f64>) {
        let mut shared = vec![0u32; self.rows()];
        self.leaves_of(row).flatten().for_each(|&other| shared[usize::from(other)] += 1);
        let others = (0..self.rows()).filter(|&other| shared[other] > 0 && other != row);
        others.map(|other| (other, f64::from(shared[other]) / self.trees() as f64)).unzip()
    }

    /// P × `vector`: in each tree, every row receives the sum over its leaf.
    pub(super) fn times(&self, vector: &[f64]) -> Vec<f64> {
        let (mut product, mut running) = (vec![0.0; vector.len()], vec![0.0; vector.len() + 1]);
        for tree in &self.trees {
            let mut total = 0.0;
            for (sum, &row) in running[1..].iter_mut().zip(&tree.rows) {
                total += vector[usize::from(row)];
                *sum = total;
            }
            for (sum, &[start, end]) in product.iter_mut().zip(&tree.spans) {
                *sum += running[usize::from(end)] - running[usize::from(start)];
            }
        }
        product.iter().map(|sum| sum / self.trees() as f64).collect()
    }
}
