//! The picture of a weighted sum of trees, at a cost that does not multiply trees by pixels.
//!
//! Each leaf adds its vote at two corners of its rectangle and takes it away at the other two.
//! Running sums down and across then give every pixel's total. The sums are integers, so they
//! cancel exactly and a tie stays a tie.

use std::ops::Range;

use super::node::Tree;
use super::paint::spans;
use crate::numeric::argmax;
use crate::regions::{Canvas, Grid, Predictor};

/// The picture is summed in bands of about this many corners, which stay in the cache.
const BAND: usize = 1 << 17;
/// But a band has at least this many pixel rows, as each one walks the top of every tree again.
const BAND_ROWS: usize = 64;

/// What a tree casts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ballot {
    /// Its class shares, or its value.
    Scores,
    /// One vote for its own prediction.
    Winner,
}

/// Paints the model whose scores are Σ weight × ballot / Σ weight, and whose confidence is the
/// default one. Weights must not be negative. Near ties are left to the model.
pub(crate) fn paint_ensemble(canvas: &mut Canvas, members: &[(&Tree, f64)], ballot: Ballot) {
    let grid = canvas.grid;
    let total: f64 = members.iter().map(|(_, weight)| weight).sum();
    let bound: f64 = members.iter().map(|(tree, weight)| weight * tree.bound).sum();
    if !(total > 0.0 && bound.is_finite()) {
        return canvas.ask_all();
    }
    // A power of two, so that whole votes are not rounded; and totals stay exact as floats too.
    let unit = f64::from_bits(((1023.0 + 51.0 - bound.max(1e-280).log2().ceil()) as u64) << 52);
    let planes = members[0].0.task().outputs();
    let band_rows = (BAND / (grid.width() * planes)).max(BAND_ROWS).min(grid.height());
    let mut sums = Sums {
        planes,
        corners: vec![0; (grid.width() + 1) * (band_rows + 1) * planes],
        col_edges: Vec::new(),
        row_edges: Vec::new(),
        rounded: false,
    };
    for top in (0..grid.height()).step_by(band_rows) {
        let band = top..grid.height().min(top + band_rows);
        sums.add_trees(grid, band.clone(), members, ballot, unit);
        // Each vote is off by less than 1, and each of the model's own additions by no more.
        let doubt = if sums.rounded { 4 * members.len() as i64 + 8 } else { -1 };
        sums.paint(canvas, band, doubt, 1.0 / (unit * total));
    }
}

struct Sums {
    planes: usize,
    /// By pixel row, pixel column and class, with one more row and column than the band.
    corners: Vec<i64>,
    /// Where any rectangle starts. Between them every tree's answer is constant.
    col_edges: Vec<bool>,
    row_edges: Vec<bool>,
    rounded: bool,
}

impl Sums {
    fn add_trees(&mut self, grid: &Grid, band: Range<usize>, members: &[(&Tree, f64)], ballot: Ballot, unit: f64) {
        (self.col_edges, self.row_edges) = (vec![false; grid.width() + 1], vec![false; band.len() + 1]);
        self.rounded = false;
        let (planes, stride) = (self.planes, (grid.width() + 1) * self.planes);
        for &(tree, weight) in members {
            tree.tiles(grid, band.clone(), &mut |cols, rows, scores| {
                let (top, bottom) = (rows.start - band.start, rows.end - band.start);
                (self.col_edges[cols.start], self.row_edges[top]) = (true, true);
                let mut add = |plane: usize, vote: f64| {
                    let (amount, left, right) = (vote as i64, cols.start * planes + plane, cols.end * planes + plane);
                    self.rounded |= amount as f64 != vote;
                    self.corners[top * stride + left] += amount;
                    self.corners[top * stride + right] -= amount;
                    if bottom < band.len() {
                        self.corners[bottom * stride + left] -= amount;
                        self.corners[bottom * stride + right] += amount;
                    }
                };
                if ballot == Ballot::Winner {
                    add(argmax(scores), weight * unit);
                } else {
                    let cast = scores.iter().enumerate().filter(|(_, score)| **score != 0.0);
                    cast.for_each(|(plane, score)| add(plane, weight * score * unit));
                }
            });
        }
    }

    /// Leaves the corners at zero for the next band.
    fn paint(&mut self, canvas: &mut Canvas, band: Range<usize>, doubt: i64, scale: f64) {
        let (width, planes) = (canvas.grid.width(), self.planes);
        let (col_spans, stride) = (spans(0..width, &self.col_edges), (width + 1) * planes);
        let (mut down, mut totals) = (vec![0; stride], vec![0; planes]);
        for row in band.clone() {
            let start = row * width;
            if !self.row_edges[row - band.start] {
                canvas.picture.copy(start - width..start, start);
                continue;
            }
            let corners = &mut self.corners[(row - band.start) * stride..][..stride];
            down.iter_mut().zip(corners).for_each(|(sum, corner)| *sum += std::mem::take(corner));
            totals.fill(0);
            for cols in &col_spans {
                let (steps, pixel) = (&down[cols.start * planes..][..planes], start + cols.start);
                let rest = pixel + 1..start + cols.end;
                if !canvas.picture.values.is_empty() {
                    totals[0] += steps[0];
                    canvas.picture.values[pixel..rest.end].fill((totals[0] as f64 * scale) as f32);
                    continue;
                }
                let (mut label, mut top, mut next) = (0, -1, 0);
                for (class, (total, step)) in totals.iter_mut().zip(steps).enumerate() {
                    *total += step;
                    label = if *total > top { class } else { label };
                    (top, next) = (top.max(*total), next.max(top.min(*total)));
                }
                if top - next <= doubt {
                    canvas.ask(cols.start, row);
                } else {
                    canvas.picture.labels[pixel] = label as u8;
                    canvas.picture.confidence[pixel] = ((top - next) as f32 / (top + next) as f32 * 255.0 + 0.5) as u8;
                }
                if !rest.is_empty() {
                    for plane in [&mut canvas.picture.labels, &mut canvas.picture.confidence] {
                        let byte = plane[pixel];
                        plane[rest.clone()].fill(byte);
                    }
                }
            }
        }
    }
}
