//! What a pair of columns explains that their separate effects do not.
//!
//! First fit a model in which every column has an effect of its own and the effects add up: for
//! classes, they add up in the log-odds. Then cut each column of a pair in two, and ask whether what
//! that model missed forms a chequerboard over the four quadrants (after Lou and others' FAST).

use std::ops::Range;

use super::columns::descending;
use super::job::Job;
use crate::data::{Dataset, Task};
use crate::numeric::{mean_and_variance, softmax, sorted};

const MAX_BINS: usize = 32;
const SWEEPS: usize = 30;
/// Keeps log-odds finite where a bin or quadrant holds one class. Values need next to none.
const CLASS_RIDGE: f64 = 1.0;
const VALUE_RIDGE: f64 = 1e-6;
/// The classes' log-odds all move at once, so each takes half of its Newton step.
const CLASS_STEP: f64 = 0.5;

/// A column in bins: quantiles of its numbers or its commonest categories, then one for missing cells.
struct Binned {
    bins: Vec<usize>,
    /// The runs of bins that may be set against the rest.
    sides: Vec<Range<usize>>,
}

impl Binned {
    fn new(data: &Dataset, column: usize, count: usize) -> Self {
        let (cells, known) = (data.column(column), data.known(column));
        let bins =
            |bin: &dyn Fn(f64) -> usize| cells.iter().map(|&x| if x.is_nan() { count } else { bin(x) }).collect();
        if let Some(levels) = data.columns[column].levels() {
            let (mut sizes, mut ranks) = (vec![0.0; levels], vec![0; levels]);
            known.iter().for_each(|&cell| sizes[cell as usize] += 1.0);
            descending(&sizes).iter().enumerate().for_each(|(rank, &level)| ranks[level] = rank.min(count - 1));
            return Self { bins: bins(&|cell| ranks[cell as usize]), sides: (0..=count).map(|i| i..i + 1).collect() };
        }
        let ascending = sorted(&known);
        let quantile = |cell: f64| {
            let ends = ascending.partition_point(|&x| x < cell) + ascending.partition_point(|&x| x <= cell);
            ends * count / (2 * ascending.len())
        };
        Self { bins: bins(&quantile), sides: (1..=count).map(|end| 0..end).collect() }
    }
}

pub(super) struct Additive {
    columns: Vec<Binned>,
    /// The number of bins, with that of the missing cells.
    bins: usize,
    /// One for each class, or one for the value.
    outputs: usize,
    ridge: f64,
    /// For each row and output: the weighted residual, and the curvature of the loss.
    slopes: Vec<[f64; 2]>,
    /// The sum of squares that there was to explain.
    total: f64,
}

impl Additive {
    /// Backfitting: each column in turn takes a Newton step on its bins' effects.
    pub(super) async fn fit(job: &Job, data: &Dataset, columns: &[usize], share: f64) -> Self {
        job.stage(share);
        let (count, outputs) = ((data.rows().isqrt() / 2).clamp(2, MAX_BINS), data.task.outputs());
        let (mean, variance) = mean_and_variance(&data.targets);
        // A class's gain is in units of its own variance, so each class has 1 to explain in a row.
        let (ridge, step, total) = match data.task {
            Task::Regress => (VALUE_RIDGE, 1.0, variance),
            Task::Classify(_) => (CLASS_RIDGE, CLASS_STEP, data.present_classes().len() as f64),
        };
        let mut model = Self {
            columns: columns.iter().map(|&column| Binned::new(data, column, count)).collect(),
            bins: count + 1,
            outputs,
            ridge,
            slopes: Vec::new(),
            total: total * data.rows() as f64,
        };
        let starts =
            if data.task.regresses() { vec![mean] } else { data.class_weights().iter().map(|w| w.ln()).collect() };
        let mut sums = starts.repeat(data.rows());
        let mut effects = vec![vec![0.0; model.bins * outputs]; columns.len()];
        model.slopes = slopes(data, &sums);
        for sweep in 0..SWEEPS {
            for (column, effects) in model.columns.iter().zip(&mut effects) {
                let mut moves = Vec::new();
                for (effect, [residual, curvature]) in effects.iter_mut().zip(model.tally(&column.bins, model.bins)) {
                    moves.push(step * (residual - ridge * *effect) / (curvature + ridge));
                    *effect += moves[moves.len() - 1];
                }
                for (sums, bin) in sums.chunks_exact_mut(outputs).zip(&column.bins) {
                    sums.iter_mut().zip(&moves[bin * outputs..]).for_each(|(sum, change)| *sum += change);
                }
                model.slopes = slopes(data, &sums);
                job.pause(sweep as f64 / SWEEPS as f64).await;
            }
        }
        model
    }

    /// The slopes summed by each row's place, from `0..count`, and by output.
    fn tally(&self, places: &[usize], count: usize) -> Vec<[f64; 2]> {
        let mut sums = vec![[0.0; 2]; count * self.outputs];
        for (slopes, place) in self.slopes.chunks_exact(self.outputs).zip(places) {
            sums[place * self.outputs..].iter_mut().zip(slopes).for_each(|(sum, &slope)| *sum = plus(*sum, slope));
        }
        sums
    }

    /// The share of the target that the best chequerboard explains. The columns are places in the fitted list.
    pub(super) fn strength(&self, pair: [usize; 2]) -> f64 {
        let ([a, b], edge, outputs) = (pair.map(|place| &self.columns[place]), self.bins + 1, self.outputs);
        let places: Vec<usize> = a.bins.iter().zip(&b.bins).map(|(i, j)| (i + 1) * edge + j + 1).collect();
        // Running sums along both columns give any rectangle from its corners.
        let mut sums = self.tally(&places, edge * edge);
        for stride in [outputs, edge * outputs] {
            for i in (0..sums.len()).filter(|i| i / stride % edge > 0) {
                sums[i] = plus(sums[i], sums[i - stride]);
            }
        }
        let within = |rows: &Range<usize>, columns: &Range<usize>, output: usize| {
            let corner = |i: usize, j: usize| sums[(i * edge + j) * outputs + output];
            let strip = |i: usize| minus(corner(i, columns.end), corner(i, columns.start));
            minus(strip(rows.end), strip(rows.start))
        };
        let all = 0..self.bins;
        let gain = |first: &Range<usize>, second: &Range<usize>, output: usize| {
            let both = within(first, second, output);
            let (only_first, only_second) =
                (minus(within(first, &all, output), both), minus(within(&all, second, output), both));
            let neither = minus(within(&all, &all, output), plus(both, plus(only_first, only_second)));
            let (mut contrast, mut variance) = (0.0, 0.0);
            for ([residual, curvature], sign) in [(both, 1.0), (only_first, -1.0), (only_second, -1.0), (neither, 1.0)]
            {
                contrast += sign * residual / (curvature + self.ridge);
                variance += 1.0 / (curvature + self.ridge);
            }
            contrast * contrast / variance
        };
        let cuts = a.sides.iter().flat_map(|first| b.sides.iter().map(move |second| (first, second)));
        let gains = cuts.map(|(first, second)| (0..outputs).map(|output| gain(first, second, output)).sum());
        (gains.fold(0.0, f64::max) / self.total.max(f64::MIN_POSITIVE)).min(1.0)
    }
}

fn plus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

fn minus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

/// Of the squared error, or of the log-loss, given each row's summed effects.
fn slopes(data: &Dataset, sums: &[f64]) -> Vec<[f64; 2]> {
    let (mut slopes, mut shares) = (Vec::with_capacity(sums.len()), vec![0.0; data.task.classes()]);
    for (row, sums) in sums.chunks_exact(data.task.outputs()).enumerate() {
        let weight = data.weights[row];
        if data.task.regresses() {
            slopes.push([weight * (data.targets[row] - sums[0]), weight]);
            continue;
        }
        shares.copy_from_slice(sums);
        softmax(&mut shares);
        for (class, share) in shares.iter().enumerate() {
            slopes.push([weight * (f64::from(class == data.label(row)) - share), weight * share * (1.0 - share)]);
        }
    }
    slopes
}
