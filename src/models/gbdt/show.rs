//! What gradient boosting says, and draws on the plot.

use super::{Boosted, Stop, residual_and_curvature};
use crate::core::show::{Explanation, Focus, Link, Mark, Shape, Stroke, Term, Trace};
use crate::core::{Axis, Plane};
use crate::models::ensemble::{Member, boundary};
use crate::models::tree::question;
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Message, message};

/// A loss that ends so many times what it was at the start has diverged.
const FAR_ABOVE: f64 = 1.5;
/// Points stay visible, and do not hide their neighbours, between these areas.
const SIZES: [f64; 2] = [0.4, 9.0];
/// An earlier round's residuals are worked out again, if that takes no more visits to a tree than this.
const MOST_VISITS: usize = 2_000_000;

/// A tree is known by its round, and by its class if the round has several.
pub(super) fn name(model: &Boosted, part: usize) -> Message {
    match model.boosted.len() {
        1 => message!("gbdt.tree", round: part + 1),
        trees => message!("gbdt.classTree", round: part / trees + 1, class: model.corrections[part].output),
    }
}

pub(super) fn notes(model: &Boosted) -> Vec<Message> {
    let (first, last, rounds) = (model.losses[0], model.losses[model.rounds()], model.rounds());
    match model.stop {
        Some(Stop::Memory) => vec![message!("gbdt.memory", rounds: rounds)],
        Some(Stop::Diverged) => vec![message!("gbdt.stopped", rounds: rounds)],
        None if last > FAR_ABOVE * first => vec![message!("gbdt.diverged", first: first, last: last)],
        None => Vec::new(),
    }
}

pub(super) fn caption(model: &Boosted) -> Message {
    let (round, rows) = (model.rounds(), model.table.data.rows() as f64);
    if model.stop.is_some() {
        return notes(model).remove(0);
    }
    let after = model.losses[round];
    let Some(newest) = model.corrections.last() else {
        return match model.task.regresses() {
            true => message!("gbdt.step.mean", mean: model.start[0], squares: after * rows),
            false => message!("gbdt.step.shares", loss: after),
        };
    };
    let before = model.losses[round - 1];
    let (leaves, _) = newest.tree.leaves_and_depth();
    let trees = match newest.tree.split(0) {
        _ if model.boosted.len() > 1 => message!("gbdt.step.trees", round: round, trees: model.boosted.len()),
        Some(split) => message!("gbdt.step.tree", round: round, leaves: leaves, test: question(&model.table, split)),
        None => message!("gbdt.step.leaf", round: round),
    };
    match model.task.regresses() {
        true => {
            message!("gbdt.step.values", trees: trees, rate: model.rate, before: before * rows, after: after * rows)
        }
        false => message!("gbdt.step.classes", trees: trees, rate: model.rate, before: before, after: after),
    }
}

/// The start, and then a term for each round.
pub(super) fn explain(model: &Boosted, row: &[f64]) -> Explanation {
    let (rounds, mut scores) = (model.rounds(), model.start.clone());
    model.scores(row, &mut scores);
    let (class, trees) = (argmax(&scores), model.boosted.len());
    // Of a round's trees, pointing shows that of the predicted class.
    let shown = model.boosted.iter().position(|&output| output == class).unwrap_or(0);
    let term = |round: usize| {
        let mut values = vec![0.0; scores.len()];
        Boosted::add(model.trees(round..round + 1), row, &mut values);
        let label = if trees == 1 { name(model, round) } else { message!("gbdt.round", round: round + 1) };
        Term::new(label, values).of_part(round * trees + shown)
    };
    let (start, sentence, link) = if model.task.regresses() {
        let (mean, value) = (model.start[0], scores[0]);
        let sentence = message!("gbdt.sentence.value", mean: mean, rounds: rounds, added: value - mean, value: value);
        (message!("gbdt.start.mean"), sentence, Link::Sum)
    } else {
        let mut first = scores.clone();
        model.scores_after(0, row, &mut first);
        let sentence =
            message!("gbdt.sentence.class", class: class, first: first[class], rounds: rounds, share: scores[class]);
        (if trees > 1 { message!("gbdt.start.shares") } else { message!("gbdt.start.odds") }, sentence, Link::Softmax)
    };
    let terms = [Term::new(start, model.start.clone())].into_iter().chain((0..rounds).map(term)).collect();
    Explanation { sentence, terms, link }
}

/// Each training row's prediction after so many rounds.
pub(super) fn predicted_after(model: &Boosted, rounds: usize) -> Vec<f64> {
    let (data, mut predicted) = (&model.table.data, model.predicted.to_vec());
    if rounds < model.rounds() {
        let rows = predicted.chunks_exact_mut(model.start.len()).enumerate();
        rows.for_each(|(row, out)| model.scores_after(rounds, data.row(row), out));
    }
    predicted
}

/// The points, sized by their residuals after so many rounds: in one output, or else in their own class's.
fn sized(model: &Boosted, rounds: usize, output: Option<usize>, legend: Message) -> Shape {
    let (data, predicted) = (&model.table.data, predicted_after(model, rounds));
    // On a scale that stays the same from round to round, so that they are seen to shrink.
    let usual = if model.task.regresses() { model.losses[0].sqrt().max(f64::MIN_POSITIVE) / 2.0 } else { 0.25 };
    let size = |(row, predicted): (usize, &[f64])| {
        let output = output.unwrap_or(if model.task.regresses() { 0 } else { data.label(row) });
        let [residual, _] = residual_and_curvature(model.task, output, predicted[output], data.targets[row]);
        (SIZES[0] + residual.abs() / usual).min(SIZES[1])
    };
    let sizes = predicted.chunks_exact(model.start.len()).enumerate().map(size).collect();
    Shape::Marks { mark: Mark::Sized, rows: data.origin.clone(), sizes, legend: Some(legend) }
}

/// The residuals that the next tree will see and the latest tree's cuts, or the tree pointed at with the residuals that it saw.
pub(super) fn overlay(model: &Boosted, plane: &Plane, focus: Focus) -> Vec<Shape> {
    if let Some(part) = focus.part.filter(|&part| part < model.corrections.len()) {
        let legend = message!("gbdt.alone", tree: name(model, part));
        let mut shapes = vec![Shape::Part { part, own_scale: true, legend }];
        if part * model.table.data.rows() <= MOST_VISITS {
            let (round, output) = (part / model.boosted.len(), model.corrections[part].output);
            shapes.push(sized(model, round, Some(output), message!("gbdt.residualsMet")));
        }
        return shapes;
    }
    // A curve of values draws the residuals themselves.
    if plane.is_curve() && model.task.regresses() {
        return Vec::new();
    }
    let mut shapes = vec![sized(model, model.rounds(), None, message!("gbdt.residuals"))];
    // The last of many trees says little about the finished model.
    let is_stepping = model.rounds() < model.wanted && model.stop.is_none();
    if let Some(newest) = model.corrections.last().filter(|_| is_stepping && model.boosted.len() == 1) {
        let segments = boundary(&Member::Tree(newest.tree.clone()), plane);
        let legend = Some(message!("gbdt.cuts", round: model.rounds()));
        shapes.extend((!segments.is_empty()).then_some(Shape::Lines {
            stroke: Stroke::Dashed,
            class: None,
            segments,
            legend,
        }));
    }
    shapes
}

pub(super) fn traces(model: &Boosted, axis: &Axis) -> Vec<Trace> {
    let (round, outputs) = (model.rounds(), model.start.len());
    if round == 0 || outputs > 2 {
        return Vec::new();
    }
    let before = axis.heights(&|row| {
        let scores = &mut [0.0; 2][..outputs];
        model.scores_after(round - 1, row, scores);
        scores[outputs - 1]
    });
    vec![Trace::Correction { before, legend: message!("gbdt.trace", round: round) }]
}
