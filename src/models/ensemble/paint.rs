//! An ensemble's picture, made from its members' own fast pictures.

use std::ops::Range;

use wide::u8x16;

use super::{Member, Voter, weighted_median};
use crate::data::Task;
use crate::models::tree::{Ballot, Tree, paint_ensemble};
use crate::regions::{Canvas, Grid, Picture, share_lead};

/// The most votes or values that are held at once. A larger picture is made in bands of rows.
const HELD: usize = 1 << 21;

/// Paints what [`super::poll`] answers. Votes must add up exactly, in any order.
pub(crate) fn paint(voters: &[Voter], task: Task, canvas: &mut Canvas) {
    let trees: Vec<(&Tree, f64)> = voters.iter().filter_map(|&(member, vote)| Some((member.tree()?, vote))).collect();
    if task.regresses() {
        paint_medians(voters, canvas, &trees);
    } else if trees.is_empty() {
        paint_votes(voters, task.classes(), canvas);
    } else {
        paint_ensemble(canvas, &trees, Ballot::Winner);
    }
}

/// Paints the average of the members' ballots, or with no member the `prior`.
pub(super) fn paint_average(members: &[Member], prior: &[f64], canvas: &mut Canvas) {
    let Some(first) = members.first() else {
        return canvas.fill(0..canvas.grid.width(), 0..canvas.grid.height(), prior, share_lead(prior));
    };
    let trees: Vec<(&Tree, f64)> = members.iter().filter_map(|member| Some((member.tree()?, 1.0))).collect();
    if !trees.is_empty() {
        paint_ensemble(canvas, &trees, Ballot::Scores);
    } else if first.predictor().task().regresses() {
        paint_means(members, canvas);
    } else {
        paint_votes(&members.iter().map(|member| (member, 1.0)).collect::<Vec<_>>(), prior.len(), canvas);
    }
}

fn largest(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |size, value| size.max(value.abs()))
}

fn paint_means(members: &[Member], canvas: &mut Canvas) {
    let (mut sums, mut bulk) = (vec![0.0; canvas.picture.values.len()], 0.0);
    for member in members {
        let values = picture(member, canvas.grid).values;
        sums.iter_mut().zip(&values).for_each(|(sum, &value)| *sum += f64::from(value));
        bulk += largest(&values) / members.len() as f32;
    }
    canvas.picture.values.iter_mut().zip(sums).for_each(|(mean, sum)| *mean = (sum / members.len() as f64) as f32);
    // A member's picture is right to a share of its own largest value, which is too coarse where the members cancel.
    if !bulk.is_finite() || bulk > 10.0 * largest(&canvas.picture.values) {
        canvas.ask_all();
    }
}

#[inline(never)]
fn picture(member: &Member, grid: &Grid) -> Picture {
    let predictor = member.predictor();
    let mut canvas = Canvas::new(grid, predictor.as_ref());
    canvas.labels_only = true;
    predictor.paint(&mut canvas);
    canvas.picture
}

fn paint_votes(voters: &[Voter], classes: usize, canvas: &mut Canvas) {
    let grid = canvas.grid;
    let band_rows = (HELD / (grid.width() * classes)).max(1);
    for (index, ys) in grid.ys.chunks(band_rows).enumerate() {
        let band = Grid { xs: grid.xs.clone(), ys: ys.to_vec(), axes: grid.axes, at: grid.at.clone() };
        // Votes are entered only where a member changes its mind, and then summed along the pixels.
        let mut changes = vec![0.0; grid.width() * ys.len() * classes];
        let mut changed = vec![false; grid.width() * ys.len()];
        for &(member, vote) in voters {
            let labels = picture(member, &band).labels;
            changes[usize::from(labels[0])] += vote;
            each_change(&labels, &mut |pixel| {
                changes[pixel * classes + usize::from(labels[pixel - 1])] -= vote;
                changes[pixel * classes + usize::from(labels[pixel])] += vote;
                changed[pixel] = true;
            });
        }
        let (mut votes, mut pixel, top) = (vec![0.0; classes], 0, index * band_rows * grid.width());
        for run in changed.chunk_by(|_, next| !next) {
            votes.iter_mut().zip(&changes[pixel * classes..]).for_each(|(votes, change)| *votes += change);
            canvas.picture.set(top + pixel..top + pixel + run.len(), &votes, share_lead(&votes));
            pixel += run.len();
        }
    }
}

/// Visits each place whose label differs from the one before, comparing sixteen at a time.
fn each_change(labels: &[u8], visit: &mut dyn FnMut(usize)) {
    let ((later, rest), (earlier, _)) = (labels[1..].as_chunks::<16>(), labels.as_chunks::<16>());
    for (chunk, (&later, &earlier)) in later.iter().zip(earlier).enumerate() {
        let mut changes = !u8x16::from(later).simd_eq(u8x16::from(earlier)).to_bitmask() as u16;
        while changes != 0 {
            visit(1 + 16 * chunk + changes.trailing_zeros() as usize);
            changes &= changes - 1;
        }
    }
    (labels.len() - rest.len()..labels.len()).filter(|&i| labels[i] != labels[i - 1]).for_each(visit);
}

/// The pixel columns and rows between which no tree changes its answer, both ends included.
/// Without trees, that is all of them.
fn cells(grid: &Grid, trees: &[(&Tree, f64)]) -> [Vec<usize>; 2] {
    let mut edges = [grid.width(), grid.height()].map(|pixels| vec![trees.is_empty(); pixels + 1]);
    for (tree, _) in trees {
        tree.tiles(grid, 0..grid.height(), &mut |cols, rows, _| {
            (edges[0][cols.end], edges[1][rows.end]) = (true, true)
        });
    }
    edges.map(|edges| (0..edges.len()).filter(|&place| place == 0 || edges[place]).collect())
}

/// Takes one median in each cell. The members' order barely changes from one cell to the next,
/// so it is kept, and mended by insertion.
fn paint_medians(voters: &[Voter], canvas: &mut Canvas, trees: &[(&Tree, f64)]) {
    let [cols, rows] = cells(canvas.grid, trees);
    let (grid, across, down) = (canvas.grid, cols.len() - 1, rows.len() - 1);
    let total = voters.iter().map(|(_, vote)| vote).sum();
    let mut order: Vec<(f32, usize)> = (0..voters.len()).map(|voter| (0.0, voter)).collect();
    let firsts = |edges: &[usize], pixels: &[f64]| edges.iter().map(|&edge| pixels[edge]).collect();
    let band_rows = (HELD / (across * voters.len())).max(1);
    for top in (0..down).step_by(band_rows) {
        let band = top..down.min(top + band_rows);
        let (xs, ys) = (firsts(&cols[..across], &grid.xs), firsts(&rows[band.clone()], &grid.ys));
        let corners = Grid { xs, ys, axes: grid.axes, at: grid.at.clone() };
        let values: Vec<Vec<f32>> = voters.iter().map(|(member, _)| picture(member, &corners).values).collect();
        for row in band.clone() {
            let start = rows[row] * grid.width();
            for turn in 0..across {
                // There and back, so that the next cell is always a neighbour.
                let col = if row % 2 == 0 { turn } else { across - 1 - turn };
                for i in 0..order.len() {
                    let (voter, mut place) = (order[i].1, i);
                    let value = values[voter][(row - top) * across + col];
                    while place > 0 && order[place - 1].0 > value {
                        order[place] = order[place - 1];
                        place -= 1;
                    }
                    order[place] = (value, voter);
                }
                let median =
                    weighted_median(order.iter().map(|&(value, voter)| (value.into(), voters[voter].1)), total);
                canvas.picture.values[start + cols[col]..start + cols[col + 1]].fill(median as f32);
            }
            for below in rows[row] + 1..rows[row + 1] {
                canvas.picture.copy(start..start + grid.width(), below * grid.width());
            }
        }
        if trees.is_empty() {
            ask_where_dwarfed(canvas, band.start * across..band.end * across, &values);
        }
    }
}

/// A member's picture is right to a share of its own largest value. That is too coarse where the
/// median comes from a member whose values elsewhere dwarf it.
fn ask_where_dwarfed(canvas: &mut Canvas, pixels: Range<usize>, members: &[Vec<f32>]) {
    let (size, width) = (largest(&canvas.picture.values[pixels.clone()]), canvas.grid.width());
    for values in members {
        let excess = largest(values) - 2.0 * size;
        for (pixel, &value) in pixels.clone().zip(values) {
            if excess > 20.0 * value.abs() && value == canvas.picture.values[pixel] {
                canvas.ask(pixel % width, pixel / width);
            }
        }
    }
}
