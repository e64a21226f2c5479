//! Whether clusters are really apart, judged on the cells and not by the forest that proposed them.
//!
//! The rows of two clusters are projected on the line from one centre to the other, each column
//! counting by how well it tells them apart. Slices of one cloud leave no valley along that line.

use super::job::Job;
use super::valley::Valley;
use crate::Dataset;
use crate::numeric::{add_scaled, argmax, mean_and_variance, sorted};

/// As a share of the distance between the centres.
const WINDOW: f64 = 0.4;
/// The depth that a valley needs, in standard errors. An empty one needs less, unless levels may have made it.
const DEEP: f64 = 2.5;
const DEEP_IF_EMPTY: f64 = 2.0;
/// Keeps the weight of a column that is constant within both clusters finite.
const MOST_WEIGHT: f64 = 100.0;

/// A column's cells in both clusters, end to end. A category becomes its share of the second less that of the first.
fn as_numbers(data: &Dataset, column: usize, pair: [&[usize]; 2]) -> Vec<f64> {
    let cells = pair.concat().into_iter().map(|row| data.cell(row, column));
    let Some(levels) = data.columns[column].levels() else { return cells.collect() };
    let mut leanings = vec![0.0; levels];
    for (rows, sign) in pair.into_iter().zip([-1.0, 1.0]) {
        let known = rows.iter().map(|&row| data.cell(row, column)).filter(|cell| !cell.is_nan());
        known.for_each(|cell| leanings[cell as usize] += sign / rows.len() as f64);
    }
    cells.map(|cell| if cell.is_nan() { cell } else { leanings[cell as usize] }).collect()
}

/// Each row's place, from 0 at the first centre to 1 at the second, and the column's weight.
fn along(cells: &[f64], first_rows: usize) -> (Vec<f64>, f64) {
    let known = |cells: &[f64]| cells.iter().copied().filter(|cell| !cell.is_nan()).collect::<Vec<_>>();
    let sides = [known(&cells[..first_rows]), known(&cells[first_rows..])];
    let [(from, first_variance), (to, second_variance)] = sides.each_ref().map(|side| mean_and_variance(side));
    if from == to || sides.iter().any(Vec::is_empty) {
        return (vec![0.0; cells.len()], 0.0);
    }
    let places = cells.iter().map(|cell| if cell.is_nan() { 0.5 } else { (cell - from) / (to - from) });
    (places.collect(), ((to - from).powi(2) / (first_variance + second_variance)).min(MOST_WEIGHT))
}

fn are_apart(data: &Dataset, has_levels: &[bool], pair: [&[usize]; 2]) -> bool {
    let column = |j: usize| along(&as_numbers(data, j, pair), pair[0].len());
    let mut weights: Vec<f64> = (0..data.width()).map(|j| column(j).1).collect();
    // Any column of a few levels falls into groups, so the best of those needs another to bear it out.
    let levelled: Vec<f64> = weights.iter().zip(has_levels).map(|(weight, &has)| weight * f64::from(has)).collect();
    weights[argmax(&levelled)] -= levelled[argmax(&levelled)];

    let (total, mut places) = (weights.iter().sum::<f64>(), vec![0.0; pair[0].len() + pair[1].len()]);
    for (j, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
        add_scaled(&mut places, weight / total, &column(j).0);
    }
    let valley = Valley::deepest(&sorted(&places), [0.0, 1.0], WINDOW);
    let is_smooth = !has_levels.contains(&true);
    valley.depth() >= if is_smooth && valley.floor == 0.0 { DEEP_IF_EMPTY } else { DEEP }
}

/// Whether each column is categorical, or numeric with only a few levels.
pub(super) fn levelled_columns(data: &Dataset) -> Vec<bool> {
    let has_levels =
        |j: usize| data.columns[j].levels().is_some() || Valley::across(&sorted(&data.known(j))).is_empty();
    (0..data.width()).map(has_levels).collect()
}

/// How many groups are left once the clusters that run into each other are joined.
pub(super) async fn islands(job: &Job, has_levels: &[bool], clusters: &[Vec<usize>]) -> usize {
    let (mut islands, mut count): (Vec<usize>, _) = ((0..clusters.len()).collect(), clusters.len());
    for (a, b) in (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let (kept, joined) = (islands[a], islands[b]);
        if kept != joined && !are_apart(&job.data, has_levels, [&clusters[a], &clusters[b]]) {
            islands.iter_mut().filter(|island| **island == joined).for_each(|island| *island = kept);
            count -= 1;
        }
        job.pause(0.0).await;
    }
    count
}
