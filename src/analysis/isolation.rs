//! An isolation forest (Liu, Ting and Zhou): random cuts soon leave an unusual row on its own.
//!
//! score = 2^(−mean depth at which the row is alone / that of an average row)
//!
//! Each tree shares the rows out into blocks and cuts up every block, so no tree needs keeping. A
//! column is cut with a chance in proportion to its range, in units of its usual spread, so that
//! one wild cell stands out among many ordinary ones.

use super::job::Job;
use crate::Dataset;
use crate::data::Random;
use crate::numeric::{argmax, median};

/// Among more rows than this, unusual ones hide each other.
const BLOCK_ROWS: usize = 256;
/// Rows that are not alone by this depth are ordinary, and the rest of their depth is estimated.
const MAX_DEPTH: f64 = 8.0;
/// The mean absolute deviation of numbers drawn evenly from 0 to 1.
const UNIFORM_SPREAD: f64 = 0.25;

/// The mean depth at which random cuts leave one of so many rows alone.
fn mean_depth(rows: usize) -> f64 {
    (2..=rows).map(|count| 2.0 / count as f64).sum()
}

/// The cells, with numbers in mean absolute deviations from their median. A missing cell is the usual one.
fn standardised(data: &Dataset) -> Vec<f64> {
    let mut cells = data.cells.to_vec();
    for (j, column) in data.columns.iter().enumerate() {
        let (known, own) = (data.known(j), cells[j..].iter_mut().step_by(data.width()));
        if let Some(levels) = column.levels() {
            let mut counts = vec![0.0; levels.max(1)];
            known.iter().for_each(|&cell| counts[cell as usize] += 1.0);
            let commonest = argmax(&counts) as f64;
            own.filter(|cell| cell.is_nan()).for_each(|cell| *cell = commonest);
        } else {
            let centre = median(&known);
            let spread = known.iter().map(|cell| (cell - centre).abs()).sum::<f64>() / known.len() as f64;
            // A column that varies only by rounding is constant.
            let varies = spread > 4.0 * f64::EPSILON * centre.abs();
            own.for_each(|cell| *cell = if varies && !cell.is_nan() { (*cell - centre) / spread } else { 0.0 });
        }
    }
    cells
}

/// Cuts up rows, each given with its number, and adds to their depths.
fn isolate(rows: Vec<(usize, &[f64])>, depth: f64, random: &mut Random, depths: &mut [f64]) {
    if let [(_, first), _, ..] = rows[..]
        && depth < MAX_DEPTH
    {
        let (mut lows, mut highs) = (first.to_vec(), first.to_vec());
        for (_, cells) in &rows {
            for ((low, high), &cell) in lows.iter_mut().zip(&mut highs).zip(*cells) {
                (*low, *high) = (if cell < *low { cell } else { *low }, if cell > *high { cell } else { *high });
            }
        }
        // The columns' ranges are laid end to end, and one place along them is drawn.
        let ranges = lows.iter().zip(&highs).map(|(low, high)| high - low);
        let mut place = random.between(0.0, ranges.clone().sum());
        for (column, range) in ranges.enumerate() {
            if place < range {
                let (below, above) = rows.into_iter().partition(|(_, cells)| cells[column] <= lows[column] + place);
                isolate(below, depth + 1.0, random, depths);
                return isolate(above, depth + 1.0, random, depths);
            }
            place -= range;
        }
    }
    let expected = depth + mean_depth(rows.len());
    rows.iter().for_each(|&(row, _)| depths[row] += expected);
}

/// From 0 to 1 for each row. Ordinary rows score about ½ or less.
pub(super) async fn scores(job: &Job, trees: usize, share: f64) -> Vec<f64> {
    job.stage(share);
    let (data, width, mut random) = (&job.data, job.data.width(), job.random());
    let (standard, blocks) = (standardised(data), data.rows().div_ceil(BLOCK_ROWS));
    let (mut cells, mut depths) = (standard.clone(), vec![0.0; data.rows()]);
    let mut order: Vec<usize> = (0..data.rows()).collect();
    for tree in 0..trees {
        // Categories have no order, so each tree puts them at random places.
        for (j, levels) in (0..width).filter_map(|j| Some((j, data.columns[j].levels()?))) {
            let places: Vec<f64> = (0..levels.max(1)).map(|_| random.uniform() / UNIFORM_SPREAD).collect();
            (j..cells.len()).step_by(width).for_each(|i| cells[i] = places[standard[i] as usize]);
        }
        random.shuffle(&mut order);
        for block in 0..blocks {
            let rows = order[block..].iter().step_by(blocks).map(|&row| (row, &cells[row * width..][..width]));
            isolate(rows.collect(), 0.0, &mut random, &mut depths);
            job.pause(tree as f64 / trees as f64).await;
        }
    }
    let average = trees as f64 * mean_depth(data.rows() / blocks);
    depths.iter().map(|depth| (-depth / average).exp2()).collect()
}
