//! Filling missing cells from the rows closest to their own.
//!
//! Start from each column's mean or commonest category. Then, round by round and column by column,
//! grow a forest that predicts the column from the others (as MissForest does), and give each gap
//! the mean, or vote, of the *donors* in its leaves: the rows that really have that cell.

use std::rc::Rc;

use super::columns::descending;
use super::job::Job;
use super::proximity::Proximity;
use crate::data::{Column, MAX_CLASSES, Random, Task};
use crate::numeric::{argmax, mean_and_variance};
use crate::{Dataset, Result, Value, message, record};

/// The most cells in a result, each of which takes some 200 bytes.
const MAX_FILLED: usize = 200_000;
/// The columns share a round's trees, but each gets at least this many.
const FEWEST_TREES: usize = 20;
/// The cells that a round's forests learn from between them, and the rows that each gets regardless.
const ROUND_CELLS: usize = 2_000_000;
const FEWEST_DONORS: usize = 500;
/// More donors than this from one leaf would not change its mean.
const LEAF_DONORS: usize = 256;

/// The weighted mean or vote of known cells.
fn consensus(column: &Column, cells: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (mut sums, mut total) = (vec![0.0; column.levels().unwrap_or(1)], 0.0);
    for (cell, weight) in cells {
        match column.levels() {
            Some(_) => sums[cell as usize] += weight,
            None => sums[0] += weight * cell,
        }
        total += weight;
    }
    (total > 0.0).then(|| if column.levels().is_some() { argmax(&sums) as f64 } else { sums[0] / total })
}

/// Cells as a forest's targets, with their task and the error of always guessing the usual one.
/// Past the most classes that a forest takes, rarer categories share a class.
fn as_targets(column: &Column, cells: &[f64]) -> (Vec<f64>, Task, f64) {
    let Some(levels) = column.levels() else { return (cells.to_vec(), Task::Regress, mean_and_variance(cells).1) };
    let (mut counts, mut classes) = (vec![0.0; levels], vec![0.0; levels]);
    cells.iter().for_each(|&cell| counts[cell as usize] += 1.0);
    descending(&counts).iter().enumerate().for_each(|(rank, &level)| classes[level] = (rank % MAX_CLASSES) as f64);
    let targets = cells.iter().map(|&cell| classes[cell as usize]).collect();
    (targets, Task::with_classes(levels.min(MAX_CLASSES)), 1.0 - counts[argmax(&counts)] / cells.len() as f64)
}

struct Filling<'a> {
    job: &'a Job,
    /// The table with the guesses so far.
    filled: Dataset,
    /// Each column's mean or commonest category; NaN for an empty column.
    usual: Vec<f64>,
    trees: usize,
    most_donors: usize,
    random: Random,
}

/// Rows that lack one column, and are filled by one forest.
struct Batch {
    column: usize,
    rows: Vec<usize>,
    /// Whether they lack half of the other cells too. Guesses built on so many guesses only confirm
    /// themselves, so their gaps stay open, and the donors are given gaps like theirs.
    is_sparse: bool,
}

impl Filling<'_> {
    /// The donors and then the batch's rows, as its forest sees them. The filled column gives way to
    /// the target if that was asked for, and otherwise to a constant.
    fn predictors(&mut self, batch: &Batch, donors: &[usize]) -> Dataset {
        let (data, uses_target) = (&self.job.data, self.job.uses_target());
        let rows: Vec<u32> = donors.iter().chain(&batch.rows).map(|&row| row as u32).collect();
        let mut table = self.filled.subset(&rows);
        for (i, cells) in table.cells.chunks_exact_mut(data.width()).enumerate() {
            if batch.is_sparse {
                let like =
                    batch.rows[i.checked_sub(donors.len()).unwrap_or_else(|| self.random.below(batch.rows.len()))];
                cells
                    .iter_mut()
                    .zip(data.row(like))
                    .filter(|(_, its)| its.is_nan())
                    .for_each(|(cell, its)| *cell = *its);
            }
            cells[batch.column] = if uses_target { table.targets[i] } else { 0.0 };
        }
        let mut columns = data.columns.to_vec();
        columns[batch.column].categories = (data.task.classifies()).then(|| vec![String::new(); data.task.classes()]);
        Dataset { columns: columns.into(), weights: vec![1.0; rows.len()], ..table }
    }

    /// Returns the forest's out-of-bag error as a share of the usual value's. A forest that does no
    /// better than that value is not used.
    async fn refill(&mut self, batch: &Batch, share: f64) -> Result<f64> {
        let (job, data, column) = (self.job, &self.job.data, &self.job.data.columns[batch.column]);
        let mut donors: Vec<usize> = (0..data.rows()).filter(|&row| !data.cell(row, batch.column).is_nan()).collect();
        self.random.shuffle(&mut donors);
        donors.truncate(self.most_donors);
        let given: Vec<f64> = donors.iter().map(|&row| data.cell(row, batch.column)).collect();
        let (targets, task, usual_error) = as_targets(column, &given);

        let table = self.predictors(batch, &donors);
        let training = Dataset { targets, task, ..table.filter(&|row| row < donors.len()) };
        let min_leaf = (donors.len() / column.levels().unwrap_or(1) / 20).clamp(1, 3);
        let grown = job.grow_some(training, self.trees, min_leaf, 0.8 * share).await?;
        let error = grown.forest().trees.oob_error().map_or(1.0, |error| (error / usual_error).min(1.0));
        let proximity = Proximity::in_forest(job, &grown, &table, 0.2 * share).await;
        for (i, &row) in batch.rows.iter().enumerate() {
            let offers = proximity.leaves_of(donors.len() + i).flat_map(|leaf| {
                let count = leaf.partition_point(|&other| usize::from(other) < donors.len()).min(LEAF_DONORS);
                leaf[..count].iter().map(|&donor| given[usize::from(donor)]).zip(std::iter::repeat(1.0 / count as f64))
            });
            let guess = if error < 1.0 { consensus(column, offers) } else { None };
            self.filled.cells[row * data.width() + batch.column] = guess.unwrap_or(self.usual[batch.column]);
            job.pause(1.0).await;
        }
        Ok(error)
    }
}

/// The rows of the gaps, which are indices of cells, by column and by whether they are sparse.
fn batches(data: &Dataset, gaps: &[usize]) -> Vec<Batch> {
    let width = data.width();
    let mut batches: Vec<Batch> =
        (0..2 * width).map(|i| Batch { column: i / 2, rows: Vec::new(), is_sparse: i % 2 == 1 }).collect();
    for gaps in gaps.chunk_by(|a, b| a / width == b / width) {
        let is_sparse = 2 * (gaps.len() - 1) >= width - 1;
        gaps.iter().for_each(|gap| batches[2 * (gap % width) + usize::from(is_sparse)].rows.push(gap / width));
    }
    batches.retain(|batch| !batch.rows.is_empty());
    batches
}

pub(super) async fn fill(job: Rc<Job>, rounds: usize) -> Result<Value> {
    let (data, width, mut usual) = (&job.data, job.data.width(), Vec::new());
    for (j, column) in data.columns.iter().enumerate() {
        usual.push(consensus(column, data.known(j).into_iter().map(|cell| (cell, 1.0))).unwrap_or(f64::NAN));
        if usual[j].is_nan() {
            job.note(message!("analysis.emptyColumn", column: column.title()));
        }
    }
    let is_gap = |&i: &usize| data.cells[i].is_nan() && !usual[i % width].is_nan();
    let (mut gaps, mut filled): (Vec<usize>, _) = ((0..data.cells.len()).filter(is_gap).collect(), data.clone());
    gaps.iter().for_each(|&gap| filled.cells[gap] = usual[gap % width]);
    if gaps.is_empty() {
        job.note(message!("analysis.nothingToFill"));
    } else if gaps.len() > MAX_FILLED {
        job.note(message!("analysis.manyGaps", filled: MAX_FILLED, count: gaps.len()));
        gaps.truncate(MAX_FILLED);
    }

    let batches = batches(data, &gaps);
    let (rounds, forests) = (if gaps.is_empty() { 0 } else { rounds }, batches.len().max(1));
    let trees = (job.trees()? / forests).max(FEWEST_TREES).min(job.trees()?);
    let most_donors = (ROUND_CELLS / (width * forests)).max(FEWEST_DONORS);
    let mut filling = Filling { job: &job, filled, usual, trees, most_donors, random: job.random() };
    let mut errors = vec![0.0; rounds];
    for error in &mut errors {
        for batch in &batches {
            *error += filling.refill(batch, 1.0 / (rounds * forests) as f64).await? * batch.rows.len() as f64;
        }
        *error /= gaps.len() as f64;
    }
    let entry = |&gap: &usize| {
        let (column, cell) = (gap % width, filling.filled.cells[gap]);
        record! { row: data.origin[gap / width], column: column, value: data.columns[column].show(cell) }
    };
    Ok(record! { cells: gaps.iter().map(entry).collect::<Vec<_>>(), oobErrors: errors })
}
