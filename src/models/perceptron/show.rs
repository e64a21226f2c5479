//! What the perceptron shows: each mistake turning the line, w as an arrow, and the mistakes by pass.

use super::{Perceptron, Status, turn};
use crate::core::Plane;
use crate::core::show::{Mark, Series, Shape, Stroke, TableRow, View};
use crate::numeric::dot;
use crate::{Message, Value, message};

/// The lengths of the arrow and of its head, as shares of the plot's side.
const ARROW: f64 = 0.16;
const HEAD: f64 = 0.025;
/// A longer w is cut short.
const WRITTEN_WEIGHTS: usize = 6;

pub(super) fn weights_of(model: &Perceptron, line: usize) -> &[f64] {
    model.lines.equations().nth(line).unwrap_or_default()
}

pub(super) fn class_of(model: &Perceptron, line: usize) -> usize {
    model.lines.positives()[line].into()
}

/// Such as (3, 3).
fn vector(weights: &[f64]) -> Message {
    let mut pieces: Vec<Value> = weights.iter().take(WRITTEN_WEIGHTS).flat_map(|&w| [", ".into(), w.into()]).collect();
    pieces.extend((weights.len() > WRITTEN_WEIGHTS).then(|| ", …".into()));
    message!("perceptron.vector", pieces: &pieces[1..])
}

pub(super) fn summary(model: &Perceptron) -> Value {
    let mut summary = model.answer().summary();
    summary.set("converged", (model.status == Status::Converged).into());
    summary.set("mistakes", model.mistakes.iter().map(|pass| pass.iter().sum::<u32>()).collect::<Vec<_>>().into());
    summary
}

pub(super) fn caption(model: &Perceptron) -> Message {
    let pass = model.mistakes.len();
    match model.status {
        Status::Converged => return message!("perceptron.step.clean", pass: pass),
        Status::OutOfPasses => return message!("perceptron.step.last", pass: pass),
        Status::Cancelled => return message!("perceptron.step.cancelled", class: class_of(model, 0)),
        Status::Running if model.turned.is_empty() => return message!("perceptron.step.start"),
        Status::Running => {}
    }
    let (visited, line) = (model.next_row - 1, model.turned[0]);
    let row = model.lines.data.origin[visited] + 1;
    if model.lines.positives().len() > 1 {
        let classes: Vec<usize> = model.turned.iter().map(|&line| class_of(model, line)).collect();
        return message!("perceptron.step.many", pass: pass, row: row, count: classes.len(), classes: classes);
    }
    let (weights, step) = (weights_of(model, line), model.step(line, visited));
    if step > 0.0 {
        message!("perceptron.step.add", pass: pass, row: row, step: step, w: vector(&weights[1..]), b: weights[0])
    } else {
        message!("perceptron.step.subtract", pass: pass, row: row, step: -step, w: vector(&weights[1..]), b: weights[0])
    }
}

/// Where w·x + b = 0, as one segment across the plot, or none.
fn zero_line(weights: &[f64], plane: &Plane) -> Vec<f64> {
    let height = |row: &[f64]| dot(&weights[1..], row) + weights[0];
    plane.contours_within([plane.range(0), plane.range(1)], 2, &[0.0], &height).concat()
}

/// From the middle of the line, square to it on the screen, towards its positive side. Also where to name it.
fn arrow(weights: &[f64], plane: &Plane) -> Option<(Vec<f64>, [f64; 2])> {
    let &[x0, y0, x1, y1] = zero_line(weights, plane).as_slice() else { return None };
    let slopes = plane.viewport.axes.map(|axis| weights[1 + plane.preparation.position(axis)]);
    let ([across, up], foot) = (plane.uphill(slopes)?, plane.share_of([x0.midpoint(x1), y0.midpoint(y1)]));
    let at = |along: f64, aside: f64| {
        plane.at_share([foot[0] + along * across - aside * up, foot[1] + along * up + aside * across])
    };
    let tip = at(ARROW, 0.0);
    let segments = [at(0.0, 0.0), tip, at(ARROW - HEAD, HEAD / 2.0), tip, at(ARROW - HEAD, -HEAD / 2.0), tip];
    Some((segments.concat(), at(ARROW + HEAD, 0.0)))
}

pub(super) fn overlay(model: &Perceptron, plane: &Plane) -> Vec<Shape> {
    let (mut shapes, data) = (Vec::new(), &model.lines.data);
    if !model.turned.is_empty() {
        shapes.push(Shape::marks(
            Mark::Ring,
            vec![data.origin[model.next_row - 1]],
            message!("perceptron.legend.mistake"),
        ));
    }
    if plane.lattice(2).is_none() {
        return shapes;
    }
    let is_pair = model.lines.positives().len() == 1;
    let mut named = Vec::new();
    let mut draw = |line: usize, stroke: Stroke, segments: Vec<f64>, legend: Message| {
        if !segments.is_empty() {
            let legend = (!named.contains(&legend)).then_some(legend);
            named.extend(legend.clone());
            shapes.push(Shape::Lines { stroke, class: (!is_pair).then(|| class_of(model, line)), segments, legend });
        }
    };
    let mut label = None;
    // While it trains, the line that is turning is followed. In the end, it is the one that predicts.
    let followed = if model.status == Status::Running { &model.lines } else { model.answer() };
    for (line, weights) in followed.equations().enumerate() {
        if model.turned.contains(&line) {
            let (row, mut before) = (model.next_row - 1, weights.to_vec());
            turn(&mut before, data.row(row), -model.step(line, row));
            draw(line, Stroke::Dashed, zero_line(&before, plane), message!("perceptron.legend.before"));
        }
        if !is_pair {
            draw(line, Stroke::Solid, zero_line(weights, plane), message!("perceptron.legend.rest"));
        } else if model.pocket.is_some() && model.status == Status::Running {
            draw(line, Stroke::Solid, zero_line(weights, plane), message!("perceptron.legend.present"));
        }
        if let Some((segments, at)) = arrow(weights, plane) {
            let legend = match is_pair {
                true => message!("perceptron.legend.arrow", class: class_of(model, line)),
                false => message!("perceptron.legend.arrows"),
            };
            draw(line, Stroke::Bold, segments, legend);
            label = is_pair.then(|| Shape::Label { at, text: message!("perceptron.label.w") });
        }
    }
    shapes.extend(label);
    shapes
}

pub(super) fn updates(model: &Perceptron) -> View {
    let has_classes = model.lines.positives().len() > 1;
    let mut header: Vec<Value> =
        vec![message!("perceptron.header.update").into(), message!("perceptron.header.row").into()];
    header.extend(has_classes.then(|| message!("perceptron.header.line").into()));
    header.extend(["w".into(), "b".into()]);
    let mut rows = Vec::new();
    for (update, number) in model.updates.iter().zip(1_u32..) {
        let mut cells: Vec<Value> = vec![number.into(), (model.lines.data.origin[update.row] + 1).into()];
        cells.extend(has_classes.then(|| message!("perceptron.class", class: class_of(model, update.line)).into()));
        cells.extend([vector(&update.weights[1..]).into(), update.weights[0].into()]);
        rows.push(TableRow { row: Some(model.lines.data.origin[update.row]), ..TableRow::new(cells) });
    }
    let total: f64 = model.mistakes.iter().flatten().map(|&count| f64::from(count)).sum();
    let title = match total > rows.len() as f64 {
        true => message!("perceptron.view.firstUpdates", count: rows.len(), total: total),
        false => message!("perceptron.view.updates"),
    };
    View::Table { title, header, rows }
}

pub(super) fn views(model: &Perceptron) -> Vec<View> {
    let mut views = vec![model.answer().equation_view()];
    if model.updates.is_empty() {
        return views;
    }
    let lines = model.lines.positives().len();
    let series = |line: usize| {
        let name = match lines {
            1 => message!("perceptron.axis.mistakes"),
            _ => message!("perceptron.class", class: class_of(model, line)),
        };
        Series::by_step(name, 1, &model.mistakes.iter().map(|pass| pass[line].into()).collect::<Vec<f64>>())
    };
    let [x_label, y_label] = [message!("perceptron.axis.pass"), message!("perceptron.axis.mistakes")];
    views.push(View::curve(message!("perceptron.view.mistakes"), x_label, y_label, (0..lines).map(series).collect()));
    views.push(updates(model));
    views
}
