//! What a network shows. Its parts are its units, numbered from the first hidden layer to the outputs.

use super::{Head, Layer, Method, Network, Trained, weighted_sum};
use crate::core::Plane;
use crate::core::show::{Explanation, Focus, Link, Series, Shape, Stroke, Term, Thumbnail, View};
use crate::data::Task;
use crate::numeric::{argmax, extent};
use crate::{Message, message};

/// The most units of one layer that the diagram has room for.
const DRAWN_UNITS: usize = 32;
/// How many of the probe's terms have their lines picked out, and how many get a bar.
const PICKED_LINES: usize = 3;
const BARS: usize = 8;

pub(super) fn first_part(network: &Network, layer: usize) -> usize {
    network.layers[..layer].iter().map(Layer::size).sum()
}

/// A part's layer, and its place there.
fn locate(network: &Network, mut part: usize) -> Option<(usize, usize)> {
    for (l, layer) in network.layers.iter().enumerate() {
        if part < layer.size() {
            return Some((l, part));
        }
        part -= layer.size();
    }
    None
}

/// A network whose one value is this unit's activation.
pub(super) fn neuron(network: &Network, part: usize) -> Option<Network> {
    let (l, unit) = locate(network, part)?;
    let mut layers = network.layers[..=l].to_vec();
    layers[l].weights = network.layers[l].unit(unit).to_vec();
    if l < network.hidden().len() {
        layers.push(Layer { inputs: 1, weights: vec![1.0, 0.0] });
    }
    Some(Network { layers, activation: network.activation, head: Head::default() })
}

fn name(network: &Network, layer: usize, unit: usize) -> Message {
    match network.head.output_classes().get(unit) {
        _ if layer < network.hidden().len() => message!("network.unit", layer: layer + 1, unit: unit + 1),
        Some(&class) => message!("network.classOutput", class: usize::from(class)),
        None => message!("network.output"),
    }
}

/// The output layer's sum: its bias, and a term for each unit before it.
pub(super) fn explain(model: &Trained, row: &[f64]) -> Explanation {
    let network = &model.network;
    let (head, depth, inputs) = (&network.head, network.hidden().len(), network.last_activations(row));
    let values = |input: usize, activation: f64, absent: f64| {
        let outputs: Vec<f64> = network.output_layer().units().map(|unit| unit[input] * activation).collect();
        let mut values = vec![0.0; head.task.outputs()];
        head.spread(&outputs, absent, &mut values);
        values
    };
    let term = |(i, &activation): (usize, &f64)| {
        if depth == 0 {
            let column = &model.data.columns[i];
            let label = message!("network.inputTerm", column: column.title(), value: column.show(activation));
            return Term::new(label, values(i, activation, 0.0));
        }
        let label = message!("network.unitTerm", unit: name(network, depth - 1, i), activation: activation);
        Term::new(label, values(i, activation, 0.0)).of_part(first_part(network, depth - 1) + i)
    };
    let mut explanation = Explanation {
        sentence: message!("network.bias"),
        terms: inputs.iter().enumerate().map(term).collect(),
        link: if head.task.regresses() { Link::Sum } else { Link::Softmax },
    }
    .largest_first();
    explanation.terms.push(Term::new(message!("network.bias"), values(inputs.len(), 1.0, f64::NEG_INFINITY)));

    let (scores, count) = (explanation.scores(), inputs.len());
    let winner = argmax(&scores);
    explanation.sentence = match head.task {
        Task::Regress => message!("network.valueSentence", count: count, value: scores[0]),
        Task::Classify(_) => message!("network.sentence", count: count, class: winner),
    };
    explanation
}

/// Where the weighted sums of these units of the first layer are zero.
fn lines(network: &Network, plane: &Plane, units: &[usize], stroke: Stroke, legend: Message) -> Shape {
    let (window, mut segments) = ([plane.range(0), plane.range(1)], Vec::new());
    for &unit in units {
        let sum = |row: &[f64]| weighted_sum(network.layers[0].unit(unit), row);
        segments.append(&mut plane.contours_within(window, 2, &[0.0], &sum)[0]);
    }
    Shape::Lines { stroke, class: None, segments, legend: Some(legend) }
}

pub(super) fn overlay(model: &Trained, plane: &Plane, focus: Focus) -> Vec<Shape> {
    let (network, mut shapes) = (&model.network, Vec::new());
    let has_lines = (0..2).all(|axis| plane.column(axis).categories.is_none());
    if has_lines && matches!(model.method, Method::LeastSquares) {
        // Units that the timeline has not yet brought in have no weight.
        let is_used = |&unit: &usize| network.output_layer().units().any(|output| output[unit] != 0.0);
        let mut units: Vec<usize> = (0..network.layers[0].size()).filter(is_used).collect();
        if units.is_empty() {
            units.extend(0..network.layers[0].size());
        }
        shapes.push(lines(network, plane, &units, Stroke::Faint, message!("elm.lines")));
        if let Some(row) = focus.probe {
            units = explain(model, row).terms.iter().filter_map(|term| term.part).take(PICKED_LINES).collect();
            shapes.push(lines(network, plane, &units, Stroke::Dashed, message!("elm.largestLines")));
        }
    }
    if let Some(part) = focus.part
        && let Some((layer, unit)) = locate(network, part)
    {
        shapes.push(Shape::Part {
            part,
            own_scale: true,
            legend: message!("network.part", unit: name(network, layer, unit)),
        });
        if has_lines && layer == 0 {
            shapes.push(lines(network, plane, &[unit], Stroke::Bold, message!("network.line")));
        }
    }
    shapes
}

fn diagram(model: &Trained) -> View {
    let network = &model.network;
    let inputs = model.data.columns.iter().take(DRAWN_UNITS);
    let mut layers = vec![inputs.map(|column| Thumbnail { part: None, caption: column.title() }).collect()];
    let mut weights = Vec::new();
    for (l, layer) in network.layers.iter().enumerate() {
        let (mut thumbnails, mut joins) = (Vec::new(), Vec::new());
        for (i, unit) in layer.units().take(DRAWN_UNITS).enumerate() {
            thumbnails.push(Thumbnail { part: Some(first_part(network, l) + i), caption: name(network, l, i).into() });
            joins.extend_from_slice(&unit[..layer.inputs.min(DRAWN_UNITS)]);
        }
        layers.push(thumbnails);
        weights.push(joins);
    }
    let title = match network.layers.iter().any(|layer| layer.inputs > DRAWN_UNITS) {
        true => message!("network.partOfDiagram", units: DRAWN_UNITS),
        false => message!("network.diagram"),
    };
    View::Gallery { title, own_scale: layers.len() > 1, layers, weights }
}

fn loss_curve(losses: &[f64], regresses: bool) -> View {
    let name = if regresses { message!("mlp.squaredLoss") } else { message!("mlp.crossEntropy") };
    let [low, high] = extent(losses);
    View::Curve {
        title: message!("mlp.lossCurve"),
        x_label: message!("mlp.epoch"),
        y_label: name.clone(),
        series: vec![Series::by_step(name, 1, losses)],
        log_y: low > 0.0 && high > 100.0 * low,
        stepped: false,
        marker: None,
        param: None,
    }
}

/// What the largest terms add to the predicted value, or to the winner's lead over the runner-up.
fn largest_terms(model: &Trained, row: &[f64]) -> View {
    let explanation = explain(model, row);
    let mut scores = explanation.scores();
    let winner = argmax(&scores);
    scores[winner] = f64::NEG_INFINITY;
    let rival = argmax(&scores);
    let push = |term: &Term| term.values[winner] - if rival == winner { 0.0 } else { term.values[rival] };
    let terms = || explanation.terms.iter().filter(|term| term.part.is_some()).take(BARS);
    View::Bars {
        title: match model.network.head.task {
            Task::Regress => message!("elm.largestTerms"),
            Task::Classify(_) => message!("elm.largestPushes", class: winner),
        },
        labels: terms().map(|term| term.label.clone().into()).collect(),
        values: terms().map(push).collect(),
    }
}

pub(super) fn views(model: &Trained, focus: Focus) -> Vec<View> {
    let mut views = vec![diagram(model)];
    match (&model.method, focus.probe) {
        (Method::Backpropagation(losses), _) => views.push(loss_curve(losses, model.network.head.task.regresses())),
        (Method::LeastSquares, Some(row)) => views.push(largest_terms(model, row)),
        (Method::LeastSquares, None) => {}
    }
    views
}
