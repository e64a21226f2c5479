//! A network's working: the forward pass at the probe, one row's way there and back, and one weight's update.

use super::mlp::{ADAM_EPSILON, ADAM_MEMORY, Nudge};
use super::show::first_part;
use super::{Activation, Method, Network, Trained, weighted_sum};
use crate::core::show::{
    Equation, Expr, Focus, Meaning, Operation, Tex, View, Working, many_chances, num, tex, two_chances,
};
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Value, message};

/// A layer with no more units than this is written whole. Of a larger one, only the first is.
const SMALL_LAYER: usize = 4;

pub(super) fn working(model: &Trained, focus: Focus) -> Working {
    let network = &model.network;
    let prediction = |row: &&[f64]| View::formulas(forward(network, row, Meaning::Probe));
    let (update, training) = match model.method {
        Method::Backpropagation(_) => (model.nudge.map(nudged), passes(model, focus.probe)),
        Method::LeastSquares => (solved(model), Vec::new()),
    };
    let update = update.into_iter().map(View::formulas).collect();
    Working { prediction: focus.probe.iter().map(prediction).collect(), update, training }
}

fn written(size: usize) -> std::ops::Range<usize> {
    0..if size <= SMALL_LAYER { size } else { 1 }
}

/// Such as a₂⁽¹⁾, counting from 1.
fn of_unit(source: &'static str, layer: usize, unit: usize) -> Tex {
    tex(source).text(unit + 1).text(layer + 1)
}

/// What each layer is given: the row, and then each hidden layer's activations.
fn activations(network: &Network, row: &[f64]) -> Vec<Vec<f64>> {
    let mut given = vec![row.to_vec()];
    for (l, layer) in network.hidden().iter().enumerate() {
        given.push(layer.units().map(|unit| network.activation.apply(weighted_sum(unit, &given[l]))).collect());
    }
    given
}

/// The `i`th input of layer `l`. `source` is what the row itself stands for.
fn input(network: &Network, given: &[Vec<f64>], l: usize, i: usize, source: Meaning) -> Expr {
    num(given[l][i]).is("a_i", if l == 0 { source } else { Meaning::Part(first_part(network, l - 1) + i) })
}

fn forward(network: &Network, row: &[f64], source: Meaning) -> Vec<Equation> {
    let (given, head, depth) = (activations(network, row), &network.head, network.hidden().len());
    let sum = |l: usize, unit: usize| {
        let (weights, count) = (network.layers[l].unit(unit), given[l].len());
        let product = |i: usize| num(weights[i]).is("w_i", Meaning::Learnt) * input(network, &given, l, i, source);
        Expr::short_sum((0..count).map(product), SMALL_LAYER) + num(weights[count]).is("b", Meaning::Learnt)
    };
    let mut lines = Vec::new();
    for (l, unit) in (0..depth).flat_map(|l| written(network.layers[l].size()).map(move |unit| (l, unit))) {
        let (symbols, value) = match network.activation {
            Activation::Tanh => (r"\tanh\left(\sum_i `w_i` `a_i` + `b`\right)", sum(l, unit).then(Operation::Tanh)),
            Activation::Sigmoid => {
                (r"\sigma\left(\sum_i `w_i` `a_i` + `b`\right)", sum(l, unit).then(Operation::Sigmoid))
            }
            Activation::Relu => {
                (r"\max\left(0, \sum_i `w_i` `a_i` + `b`\right)", Operation::Max.of([num(0.0), sum(l, unit)]))
            }
        };
        lines.push(Equation::new(
            of_unit("a_{#1}^{(#2)}", l, unit),
            if lines.is_empty() { symbols } else { "" },
            value,
        ));
    }
    let output = |left: Tex, unit: usize| Equation::new(left, r"\sum_i `w_i` `a_i` + `b`", sum(depth, unit));
    match head.present[..] {
        [] => lines.push(output(tex("f(x)"), 0).gives(0)),
        [first, second] => {
            lines.push(output(tex("`z`"), 0));
            lines.extend(two_chances(lines[lines.len() - 1].value(), [first.into(), second.into()]));
        }
        _ => {
            let mut logits = vec![0.0; head.task.classes()];
            head.spread(&network.outputs(row), f64::NEG_INFINITY, &mut logits);
            let is_written = |class: usize| head.present.len() <= SMALL_LAYER || class == argmax(&logits);
            let classes = head.present.iter().map(|&class| usize::from(class)).enumerate();
            lines.extend(
                classes
                    .filter(|&(_, class)| is_written(class))
                    .map(|(unit, class)| output(tex("z_{#1}").class(class), unit)),
            );
            lines.extend(many_chances(&logits));
        }
    }
    lines[0].about = Some(match network.hidden().iter().all(|layer| layer.size() <= SMALL_LAYER) {
        true => message!("network.working.forward"),
        false => message!("network.working.firstUnits", most: SMALL_LAYER),
    });
    lines
}

/// The forward and the backward pass of the training row nearest to the probe.
fn passes(model: &Trained, probe: Option<&[f64]>) -> Vec<View> {
    let data = &model.data;
    let closeness =
        |row: usize| -probe.unwrap_or_default().iter().zip(data.row(row)).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
    let row = argmax(&(0..data.rows()).map(closeness).collect::<Vec<_>>());
    let (of_row, number) = (Meaning::Row(data.origin[row]), data.origin[row] + 1);
    let there = forward(&model.network, data.row(row), of_row).into_iter().map(|line| Equation { score: None, ..line });
    vec![
        View::titled_formulas(message!("network.working.there", row: number), there.collect()),
        View::titled_formulas(message!("network.working.back", row: number), backward(model, row)),
    ]
}

/// Each unit's error δ from the outputs inwards, and with it the loss's slope along its weights.
pub(super) fn backward(model: &Trained, row: usize) -> Vec<Equation> {
    let (network, data, of_row) = (&model.network, &model.data, Meaning::Row(model.data.origin[row]));
    let (given, mut scores) = (activations(network, data.row(row)), vec![0.0; data.task.outputs()]);
    network.scores(data.row(row), &mut scores);
    let output_error = |unit: usize| {
        let class = network.head.output_classes().get(unit).map(|&class| usize::from(class));
        let target = class.map_or(data.targets[row], |class| f64::from(class == data.label(row)));
        num(scores[class.unwrap_or(0)]).is(r"\hat y", Meaning::Plain) - num(target).is("y", of_row)
    };
    let (mut errors, mut lines): (Vec<Expr>, Vec<Equation>) =
        ((0..network.head.outputs()).map(output_error).collect(), Vec::new());
    let mut symbols = r"`\hat y` - `y`";
    for (l, layer) in network.layers.iter().enumerate().rev() {
        let delta = |j: usize| num(errors[j].value()).is(r"\delta_j", Meaning::Part(first_part(network, l) + j));
        for j in written(layer.size()) {
            lines.push(Equation::new(
                of_unit(r"\delta_{#1}^{(#2)}", l, j),
                if j == 0 { symbols } else { "" },
                errors[j].clone(),
            ));
            let inputs = Operation::Vector.of((0..layer.inputs).map(|i| input(network, &given, l, i, of_row)));
            let left = of_unit(r"\frac{\partial L}{\partial w_{#1}^{(#2)}}", l, j);
            lines.push(Equation::new(left, if j == 0 { r"`\delta_j` (`a_i`)_i" } else { "" }, delta(j) * inputs));
        }
        let error = |i: usize| {
            let a = || input(network, &given, l, i, of_row);
            let slope = match network.activation {
                Activation::Tanh => num(1.0) - a().pow(2.0),
                Activation::Sigmoid => a() * (num(1.0) - a()),
                Activation::Relu => num(f64::from(given[l][i] > 0.0)),
            };
            let passed_back = (0..layer.size()).map(|j| num(layer.unit(j)[i]).is("w_{ji}", Meaning::Learnt) * delta(j));
            slope * Expr::short_sum(passed_back, SMALL_LAYER)
        };
        errors = if l > 0 { (0..layer.inputs).map(error).collect() } else { Vec::new() };
        symbols = match network.activation {
            Activation::Tanh => r"(1 - `a_i`^2) \sum_j `w_{ji}` `\delta_j`",
            Activation::Sigmoid => r"`a_i` (1 - `a_i`) \sum_j `w_{ji}` `\delta_j`",
            Activation::Relu => r"[`a_i` > 0] \sum_j `w_{ji}` `\delta_j`",
        };
    }
    lines[0].about = Some(match data.task.regresses() {
        true => message!("network.working.squareError"),
        false => message!("network.working.entropyError"),
    });
    lines
}

fn nudged(Nudge { weight, gradient, rate, adam }: Nudge) -> Vec<Equation> {
    let (w, g) = (num(weight).is("w", Meaning::Learnt), num(gradient).is("g", Meaning::Plain));
    let (rate, about) = (num(rate).is(r"\eta", Meaning::Setting("learningRate")), message!("network.working.nudge"));
    let Some((means, correction)) = adam else {
        return vec![Equation::update("w", r"`w` - `\eta` `g`", w - rate * g).about(about)];
    };
    let blend = |i: usize, symbol, newest: Expr| {
        num(ADAM_MEMORY[i]) * num(means[i]).is(symbol, Meaning::Plain) + num(1.0 - ADAM_MEMORY[i]) * newest
    };
    let m = Equation::update("`m`", r"\beta_1 `m` + (1 - \beta_1) `g`", blend(0, "m", g.clone())).about(about);
    let v = Equation::update("`v`", r"\beta_2 `v` + (1 - \beta_2) `g`^2", blend(1, "v", g.pow(2.0)));
    let spread = num(v.value()).is("v", Meaning::Plain).then(Operation::Sqrt) + num(ADAM_EPSILON);
    let step = rate * num(correction).is("c", Meaning::Plain) * (num(m.value()).is("m", Meaning::Plain) / spread);
    let w = Equation::update("w", r"`w` - `\eta` `c` \frac{`m`}{\sqrt{`v`} + \epsilon}", w - step);
    vec![m, v, w.about(message!("network.working.adam"))]
}

/// The first output's weights, on the units that have been brought in.
fn solved(model: &Trained) -> Option<Vec<Equation>> {
    let used = model.summary.get("units").and_then(Value::number).filter(|&used| used > 0.0)? as usize;
    let weights = Expr::vector(&model.network.output_layer().unit(0)[..used]);
    let line = Equation::update(r"\beta", r"(H^\top H + \lambda I)^{-1} H^\top T", weights);
    Some(vec![line.about(message!("network.working.solved", count: used))])
}
