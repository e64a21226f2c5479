//! What logistic regression shows: its equation, its probability contours and its solvers' race.

use std::rc::Rc;

use super::loss::Objective;
use super::solver::{Method, Schedule, Solver, Status};
use super::{Logistic, Setup};
use crate::core::show::{Explanation, Link, Series, Shape, Stroke, Term, View};
use crate::core::{Plane, Progress};
use crate::data::Random;
use crate::models::sums::Polynomials;
use crate::models::sums::show::{stand_ins, term_label, written};
use crate::numeric::{argmax, dot, softmax};
use crate::regions::{Predictor, contour};
use crate::{Message, Value, message, record};

const SAMPLES: usize = 97;
/// The solvers race for this many steps, on a sample of this many rows, with this many coefficients at most.
const RACE_STEPS: usize = 50;
const RACE_ROWS: usize = 1_000;
pub(super) const RACE_UNKNOWNS: usize = 150;

pub(super) fn summary(model: &Logistic) -> Value {
    let (count, scores) = (model.terms().count(), model.task().outputs());
    // A class without rows has an intercept of −∞. With two classes, the one row is the second's less the first's.
    let (mut coef, mut cells) = (vec![Vec::new(); scores], vec![0.0; scores]);
    for term in 0..count {
        model.by_class(if term == 0 { f64::NEG_INFINITY } else { 0.0 }, &|equation| equation[term], &mut cells);
        if scores == 2 {
            cells[1] -= cells[0];
        }
        coef.iter_mut().zip(&cells).for_each(|(row, &cell)| row.push(cell));
    }
    coef.drain(..usize::from(scores == 2));
    let intercept: Vec<_> = coef.iter_mut().map(|row| Some(row.remove(0)).filter(|cell| cell.is_finite())).collect();
    record! {
        coef: coef,
        intercept: intercept,
        converged: model.status == Status::Converged,
        loss: model.losses.clone(),
    }
}

pub(super) fn explain(model: &Logistic, row: &[f64]) -> Explanation {
    let (values, mut scores) = (model.terms().of(row), vec![0.0; model.task().outputs()]);
    model.scores(row, &mut scores);
    let (winner, last) = (argmax(&scores), &model.coefficients[model.coefficients.len() - values.len()..]);
    let mut terms = Vec::new();
    for (term, &value) in values.iter().enumerate() {
        let coefficient = (model.setup.objective.outputs == 1).then(|| last[term]);
        let label = term_label(model.terms(), &model.data().columns, term, value, coefficient);
        let mut parts = scores.clone();
        model.by_class(if term == 0 { f64::NEG_INFINITY } else { 0.0 }, &|equation| equation[term] * value, &mut parts);
        terms.push(Term::new(label, parts));
    }
    let (logit, share) = (dot(last, &values), scores[winner]);
    let sentence = match *model.setup.present {
        [] => message!("logistic.sentence.value", logit: logit, value: share),
        [_, second] => {
            message!("logistic.sentence.two", logit: logit, second: usize::from(second), class: winner, share: share)
        }
        _ => message!("logistic.sentence.many", class: winner, share: share),
    };
    Explanation { sentence, terms, link: if model.task().regresses() { Link::Sigmoid } else { Link::Softmax } }
        .largest_first()
}

/// Where each class has 75% and 90%, or where a proportion has certain values.
pub(super) fn contours(model: &Logistic, plane: &Plane) -> Vec<Shape> {
    let (Some((steps, grid)), present) = (plane.lattice(SAMPLES), &model.setup.present) else { return Vec::new() };
    let (area, count) = (SAMPLES * SAMPLES, model.equations().len());
    let mut heights = vec![0.0; count * area];
    Polynomials::new(model.terms(), &model.coefficients, &grid).sample(0, &grid.xs, &grid.ys, &mut heights);
    // Log-odds are nearly linear between samples, which probabilities are not.
    let mut shares = vec![0.0; count];
    for point in (0..area).filter(|_| !present.is_empty()) {
        if count == 2 {
            heights[point] = -heights[area + point];
            continue;
        }
        (0..count).for_each(|place| shares[place] = heights[place * area + point]);
        softmax(&mut shares);
        (0..count).for_each(|place| {
            heights[place * area + point] = (shares[place] / (1.0 - shares[place])).ln().clamp(-36.0, 36.0)
        });
    }

    let levels: &[f64] = if present.is_empty() { &[0.1, 0.25, 0.5, 0.75, 0.9] } else { &[0.75, 0.9] };
    let mut legend =
        Some(if present.is_empty() { message!("logistic.legend.values") } else { message!("logistic.legend.chances") });
    let mut shapes = Vec::new();
    for (place, heights) in heights.chunks(area).enumerate().filter(|_| present.len() != 1) {
        for (index, &level) in levels.iter().enumerate() {
            let segments = contour(&steps[0], &steps[1], heights, (level / (1.0 - level)).ln());
            if segments.is_empty() {
                continue;
            }
            // Labels are staggered along their lines, which may lie close together.
            let nth = segments.len() / 4 * (1 + index + place % 2 * levels.len()) / 6;
            let text = if present.is_empty() {
                message!("logistic.label.value", value: level)
            } else {
                message!("logistic.label.chance", share: level)
            };
            let label = Shape::Label { at: [segments[4 * nth], segments[4 * nth + 1]], text };
            let class = present.get(place).map(|&class| class.into());
            shapes.extend([Shape::Lines { stroke: Stroke::Dashed, class, segments, legend: legend.take() }, label]);
        }
    }
    shapes
}

fn equations(model: &Logistic) -> View {
    let (present, mut lines) = (&model.setup.present, Vec::new());
    lines.push(match **present {
        [] => message!("logistic.link.value"),
        [_, second] => message!("logistic.link.two", class: usize::from(second)),
        _ => message!("logistic.link.many"),
    });
    for (place, equation) in model.equations().enumerate().skip(usize::from(present.len() == 2)) {
        let sum = written(model.terms(), &model.data().columns, equation);
        lines.push(match present.len() {
            0 | 2 => message!("logistic.equation", sum: sum),
            _ => message!("logistic.equationOf", class: usize::from(present[place]), sum: sum),
        });
    }
    lines.extend(stand_ins(&model.data().columns));
    View::Text { title: message!("sums.view.equation"), lines }
}

fn method_name(method: Method) -> Message {
    match method {
        Method::Newton => message!("logistic.solver.newton"),
        Method::QuasiNewton => message!("logistic.solver.quasiNewton"),
        Method::Descent => message!("logistic.solver.gd"),
        Method::Stochastic => message!("logistic.solver.sgd"),
    }
}

/// The same problem, on a sample of its rows if they are many.
pub(super) fn sampled(objective: &Rc<Objective>, seed: u32) -> Rc<Objective> {
    if objective.data.rows() <= RACE_ROWS {
        return objective.clone();
    }
    let mut rows: Vec<u32> = (0..objective.data.rows() as u32).collect();
    Random::new(seed, 0).shuffle(&mut rows);
    let mut sample = objective.data.subset(&rows[..RACE_ROWS]);
    sample.normalise_weights();
    let targets = rows[..RACE_ROWS].iter().map(|&row| objective.targets[row as usize]).collect();
    Rc::new(Objective::new(Rc::new(sample), objective.terms.clone(), targets, objective.logits, objective.lambda))
}

/// Runs each solver from the same start. Only the chosen one has the chosen learning rate.
fn race(setup: &Setup) -> Vec<Series> {
    let objective = sampled(&setup.objective, setup.schedule.seed);
    let mut curves = Vec::new();
    for method in [Method::Newton, Method::Descent, Method::Stochastic] {
        let rate = setup.schedule.rate.filter(|_| method == setup.schedule.method);
        let mut solver =
            Solver::new(objective.clone(), Schedule { method, rate, max_steps: RACE_STEPS, ..setup.schedule });
        while solver.advance() != Progress::Finished {}
        curves.push(Series::by_step(method_name(method), 0, &solver.losses));
    }
    curves
}

pub(super) fn views(model: &Logistic) -> Vec<View> {
    let (setup, steps) = (&model.setup, model.losses.len().saturating_sub(1));
    let curve = |title: Message, series: Vec<Series>, marked: bool| View::Curve {
        title,
        x_label: message!("logistic.axis.step"),
        y_label: message!("logistic.axis.loss"),
        series,
        log_y: model.status == Status::Diverged,
        stepped: false,
        marker: marked.then_some(steps as f64),
        param: None,
    };
    let mut views = vec![equations(model)];
    let (races, is_sample) = (setup.objective.unknowns() <= RACE_UNKNOWNS, model.data().rows() > RACE_ROWS);
    let race_shows_fit = races && !is_sample && steps <= RACE_STEPS;
    if races {
        let title = if is_sample {
            message!("logistic.view.sampleRace", rows: RACE_ROWS)
        } else {
            message!("logistic.view.race")
        };
        views.push(curve(title, setup.race.get_or_init(|| race(setup)).clone(), race_shows_fit));
    }
    if !race_shows_fit {
        let own = Series::by_step(method_name(setup.schedule.method), 0, &model.losses);
        views.push(curve(message!("logistic.view.loss"), vec![own], false));
    }
    views
}
