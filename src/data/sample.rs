//! Choosing rows at random: class by class, in their original order, or with replacement.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::rc::Rc;

use super::{Dataset, Random};

/// What one member of an ensemble sees of the table.
#[derive(Clone, Copy)]
pub(crate) enum Sample<'a> {
    /// Every row, under weights with mean 1.
    Weighted(&'a [f64]),
    /// Rows drawn with replacement, which weigh the same.
    Drawn(&'a [u32]),
    /// How many times each row was drawn. The rows keep their weights.
    Bag(&'a [u32]),
}

impl<'a> Sample<'a> {
    /// As a table of its own.
    #[inline(never)]
    pub(crate) fn rows_of(self, data: &Dataset) -> Rc<Dataset> {
        Rc::new(match self {
            Self::Weighted(weights) => Dataset { weights: weights.to_vec(), ..data.clone() },
            Self::Drawn(rows) => Dataset { weights: vec![1.0; rows.len()], ..data.subset(rows) },
            Self::Bag(counts) => {
                let copies = counts.iter().zip(0..).flat_map(|(&count, row)| repeat_n(row, count as usize));
                let mut bag = data.subset(&copies.collect::<Vec<_>>());
                bag.normalise_weights();
                bag
            }
        })
    }

    /// As a weight for each of the table's rows. A drawn row weighs as much as it was drawn.
    pub(crate) fn weights(self, data: &Dataset) -> Cow<'a, [f64]> {
        match self {
            Self::Weighted(weights) => weights.into(),
            Self::Drawn(drawn) => {
                let mut counts = vec![0.0; data.rows()];
                drawn.iter().for_each(|&row| counts[row as usize] += 1.0);
                counts.into()
            }
            Self::Bag(counts) => {
                let drawn: Vec<f64> =
                    counts.iter().zip(&data.weights).map(|(&n, weight)| f64::from(n) * weight).collect();
                let mean = drawn.iter().sum::<f64>() / drawn.len() as f64;
                drawn.iter().map(|weight| weight / mean).collect()
            }
        }
    }
}

/// The rows of each class, shuffled. Regression has one group.
fn shuffled_classes(data: &Dataset, random: &mut Random) -> Vec<Vec<u32>> {
    let mut groups = vec![Vec::new(); data.task.outputs()];
    for row in 0..data.rows() {
        groups[if data.task.classifies() { data.label(row) } else { 0 }].push(row as u32);
    }
    groups.retain(|group| !group.is_empty());
    groups.iter_mut().for_each(|group| random.shuffle(group));
    groups
}

/// Cuts every class to the size of the smallest if `undersample`, then keeps `share` of each, but
/// at least one row.
pub(crate) fn reduce(data: &mut Dataset, undersample: bool, share: f64, random: &mut Random) {
    let groups = shuffled_classes(data, random);
    let smallest = groups.iter().map(Vec::len).min().unwrap_or(0);
    let mut kept = vec![false; data.rows()];
    for group in &groups {
        let size = if undersample { smallest } else { group.len() };
        let count = ((size as f64 * share).round() as usize).max(1);
        group[..count].iter().for_each(|&row| kept[row as usize] = true);
    }
    *data = data.filter(&|row| kept[row]);
}

/// A fold from `0..count` for each row, with every class spread evenly over them.
pub fn folds(data: &Dataset, count: usize, random: &mut Random) -> Vec<u32> {
    let mut folds = vec![0; data.rows()];
    for (place, &row) in shuffled_classes(data, random).iter().flatten().enumerate() {
        folds[row as usize] = (place % count) as u32;
    }
    folds
}

/// As many rows as the table has, each drawn with a chance in proportion to its weight.
pub(crate) fn resample(weights: &[f64], random: &mut Random) -> Vec<u32> {
    let (mut ends, mut total) = (weights.to_vec(), 0.0);
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut draw = || {
        let at = random.between(0.0, total);
        ends[..ends.len() - 1].partition_point(|&end| end <= at) as u32
    };
    weights.iter().map(|_| draw()).collect()
}
