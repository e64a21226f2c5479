//! The picture of many trees together: every leaf is a rectangle, and the rectangles are summed.

use super::node::Tree;
use super::sums::{Cell, Sums};
use crate::data::Task;
use crate::numeric::argmax;
use crate::regions::{Canvas, Predictor, confidence_byte};

/// A lead in logits that is off by less shades the same, and one above `SURE_LEAD` is shaded in full.
const HARMLESS_ERROR: f64 = 0.003;
const SURE_LEAD: f64 = 7.2;

/// What a tree casts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ballot {
    /// Its class shares, or its value.
    Scores,
    /// One vote for its own prediction.
    Winner,
}

/// In units: each amount is off by less than 1, and each of the model's own additions by no more.
fn rounding(trees: usize) -> i64 {
    4 * trees as i64 + 8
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
    let (task, doubt) = (members[0].0.task(), rounding(members.len()));
    let add = |sums: &mut Sums| {
        for &(tree, weight) in members {
            tree.tiles(grid, sums.band.clone(), &mut |cols, rows, scores| {
                if ballot == Ballot::Winner {
                    return sums.add(&cols, &rows, argmax(scores), weight);
                }
                let cast = scores.iter().enumerate().filter(|(_, score)| **score != 0.0 || task.regresses());
                cast.for_each(|(plane, score)| sums.add(&cols, &rows, plane, weight * score));
            });
        }
    };
    Sums::paint(canvas, task.outputs(), bound, add, |sums, totals| {
        if task.regresses() {
            return Cell::Value(totals[0] as f64 / (sums.unit * total));
        }
        let (mut label, mut top, mut next) = (0, -1, 0);
        for (class, &total) in totals.iter().enumerate() {
            label = if total > top { class } else { label };
            (top, next) = (top.max(total), next.max(top.min(total)));
        }
        if top - next <= doubt && sums.rounded {
            return Cell::Doubtful;
        }
        Cell::Class { label: label as u8, confidence: ((top - next) as f32 / (top + next) as f32 * 255.0 + 0.5) as u8 }
    });
}

/// Paints the model whose value, or whose logit for each class, is its `start` plus the regression trees that are
/// listed with that output.
pub(crate) fn paint_additive(canvas: &mut Canvas, task: Task, start: &[f64], trees: &[(&Tree, usize)]) {
    let grid = canvas.grid;
    let bound: f64 = trees.iter().map(|(tree, _)| tree.bound).sum();
    // The model's own sums begin at the start, and round by a share of it.
    let largest = start.iter().filter(|start| start.is_finite()).fold(0.0, |top, start| start.abs().max(top));
    let add = |sums: &mut Sums| {
        for &(tree, output) in trees {
            tree.tiles(grid, sums.band.clone(), &mut |cols, rows, value| sums.add(&cols, &rows, output, value[0]));
        }
    };
    Sums::paint(
        canvas,
        start.len(),
        if task.regresses() { bound } else { 1.0 + largest + bound },
        add,
        |sums, totals| {
            let mut outputs = start.iter().zip(totals).map(|(start, &total)| start + total as f64 / sums.unit);
            if task.regresses() {
                return Cell::Value(outputs.next().unwrap_or_default());
            }
            let (mut label, mut top, mut next) = (0, f64::NEG_INFINITY, f64::NEG_INFINITY);
            for (class, logit) in outputs.enumerate() {
                if logit > top {
                    (label, top, next) = (class as u8, logit, top);
                } else if logit > next {
                    next = logit;
                }
            }
            let (lead, error) = (top - next, rounding(trees.len()) as f64 / sums.unit);
            if lead > SURE_LEAD + error {
                Cell::Class { label, confidence: u8::MAX }
            } else if lead > error && error < HARMLESS_ERROR {
                Cell::Class { label, confidence: confidence_byte(2.0 / (1.0 + (-lead).exp()) - 1.0) }
            } else {
                Cell::Doubtful
            }
        },
    );
}
