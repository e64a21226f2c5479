//! The proximity P(i, j) of two rows is the share of trees in which they land in the same leaf.
//!
//! Only the leaves are kept, never the rows × rows matrix. Without a target, the forest is grown to
//! tell the real rows from a copy in which each column is shuffled on its own, so that it learns
//! how the columns go together.

use super::job::Job;
use crate::data::Random;
use crate::numeric::argsort;
use crate::{Dataset, Result, Value, message};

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

const _: () = assert!(super::MAX_COMPARED_ROWS <= u16::MAX as usize);

pub struct Proximity {
    trees: Vec<Leaves>,
    pub oob_error: Option<f64>,
    pub unlabelled: bool,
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
    Dataset { targets: (0..all.rows()).map(|row| f64::from(row >= rows)).collect(), classes: 2, ..all }
}

impl Proximity {
    /// Whether the job's forests are to use its target. An analysis without the setting never does.
    fn is_labelled(job: &Job) -> bool {
        job.has_target() && *job.setting("unlabelled") == Value::Flag(false)
    }

    /// Grows a forest and drops `data` through it, in `share` of the job's time.
    pub async fn measure(job: &Job, data: &Dataset, share: f64) -> Result<Self> {
        let unlabelled = !Self::is_labelled(job);
        let contrast = unlabelled.then(|| real_and_shuffled(data, &mut job.random()));
        let min_leaf = if unlabelled { (data.rows() / 8).clamp(1, UNLABELLED_LEAF) } else { 1 };
        let grown = job.grow(contrast.as_ref().unwrap_or(data), min_leaf, 0.9 * share).await?;
        let (forest, prepared, mut trees) = (grown.forest(), grown.prepare(data), Vec::new());
        job.stage(0.1 * share);
        for tree in 0..forest.size() {
            let leaves: Vec<f64> =
                (0..data.rows()).map(|row| forest.tree(tree).leaf(prepared.row(row)) as f64).collect();
            let rows: Vec<u16> = argsort(&leaves).into_iter().map(|row| row as u16).collect();
            let (mut spans, mut start) = (vec![[0; 2]; rows.len()], 0);
            for leaf in rows.chunk_by(|&a, &b| leaves[usize::from(a)] == leaves[usize::from(b)]) {
                let end = start + leaf.len() as u16;
                leaf.iter().for_each(|&row| spans[usize::from(row)] = [start, end]);
                start = end;
            }
            trees.push(Leaves { rows, spans });
            job.pause(tree as f64 / forest.size() as f64).await;
        }
        Ok(Self { trees, oob_error: forest.oob_error(), unlabelled })
    }

    /// Warns if an unlabelled forest found no structure.
    pub fn note_doubts(&self, job: &Job) {
        if let Some(error) = self.oob_error.filter(|&error| self.unlabelled && error > NEAR_CHANCE) {
            job.note(message!("analysis.noStructure", error: error));
        }
    }

    pub fn trees(&self) -> usize {
        self.trees.len()
    }

    pub fn rows(&self) -> usize {
        self.trees[0].rows.len()
    }

    /// The other rows that ever share a leaf with this one, and their proximities to it.
    pub fn of(&self, row: usize) -> (Vec<usize>, Vec<f64>) {
        let mut shared = vec![0u32; self.rows()];
        for tree in &self.trees {
            let [start, end] = tree.spans[row].map(usize::from);
            tree.rows[start..end].iter().for_each(|&other| shared[usize::from(other)] += 1);
        }
        let others = (0..self.rows()).filter(|&other| shared[other] > 0 && other != row);
        others.map(|other| (other, f64::from(shared[other]) / self.trees() as f64)).unzip()
    }

    /// P × `vector`: in each tree, every row receives the sum over its leaf.
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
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
