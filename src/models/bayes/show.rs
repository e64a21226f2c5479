//! What naive Bayes shows.

use super::Bayes;
use super::likelihood::{Gaussian, LEAST_COUNT, Likelihood};
use crate::core::Plane;
use crate::core::show::{Explanation, Link, Shape, Stroke, TableRow, Term, View};
use crate::numeric::{argmax, top_two, without_noise};
use crate::regions::Predictor;
use crate::{Message, Value, message};

const DENSITY_SAMPLES: usize = 200;
/// The most categories of one column that the table lists.
pub(super) const LISTED_CATEGORIES: usize = 12;

/// Products of numbers beyond e to this power could leave the range of an f64.
const SAFE_LOGARITHM: f64 = 600.0;

/// Prior × likelihoods, or the sum of their logarithms where the product would underflow.
pub(super) fn explain(model: &Bayes, row: &[f64]) -> Explanation {
    let mut scores = vec![0.0; model.task().classes()];
    model.scores(row, &mut scores);
    let winner = argmax(&scores);

    let mut terms = vec![Term::new(message!("bayes.prior"), model.ln_priors.clone())];
    terms.extend((0..model.likelihoods.len()).map(|j| evidence(model, j, row[j], &scores)));
    let logs = || terms.iter().flat_map(|term| &term.values).filter(|log| log.is_finite());
    let size: f64 = terms.iter().filter_map(|term| term.values.get(winner)).map(|log| log.abs()).sum();
    if size + logs().map(|log| log.max(0.0)).sum::<f64>() < SAFE_LOGARITHM {
        terms.iter_mut().flat_map(|term| &mut term.values).for_each(|log| *log = log.exp());
        let sentence = message!("bayes.sentence", class: winner, share: scores[winner]);
        return Explanation { sentence, terms, link: Link::Product };
    }
    for term in terms.iter_mut().filter(|term| !term.values.is_empty()) {
        term.label = message!("bayes.logarithm", of: term.label.clone());
    }
    let sentence = message!("bayes.sentence.logarithms", class: winner, share: scores[winner]);
    Explanation { sentence, terms, link: Link::Softmax }
}

/// The logarithm of one cell's likelihood in each class. A density is per unit of the user's column.
fn evidence(model: &Bayes, j: usize, cell: f64, scores: &[f64]) -> Term {
    let (column, likelihood, weight) = (&model.data.columns[j], &model.likelihoods[j], model.weights[j]);
    if cell.is_nan() {
        return Term::new(message!("bayes.skipped", column: column.title()), Vec::new());
    }
    let mut label = message!("bayes.likelihood", column: column.title(), value: column.show(cell));
    if weight != 1.0 {
        label = message!("bayes.raised", likelihood: label, weight: weight);
    }
    let unit = if matches!(likelihood, Likelihood::Gaussian(_)) { weight * column.unit.ln() } else { 0.0 };
    let mut logs: Vec<f64> = (0..scores.len()).map(|class| model.evidence(j, class, cell) - unit).collect();
    let mut is_floored = false;
    for class in (0..scores.len()).filter(|&class| weight > 0.0 && likelihood.rules_out(class, cell)) {
        // A class that is ruled out keeps a share only where the others are too.
        if scores[class] < 1e-12 { logs[class] = f64::NEG_INFINITY } else { is_floored = true }
    }
    Term::new(if is_floored { message!("bayes.floored", likelihood: label, count: LEAST_COUNT) } else { label }, logs)
}

pub(super) fn weighing_caption(model: &Bayes) -> Message {
    let heaviest = argmax(&model.weights);
    if model.weights.iter().all(|&weight| weight == model.weights[0]) {
        return message!("bayes.step.equalWeights", weight: model.weights[0]);
    }
    message!("bayes.step.weights", column: model.data.columns[heaviest].title(), weight: model.weights[heaviest])
}

/// Each class's Gaussian along each axis and, where both have Gaussians, the ellipses that they make.
pub(super) fn overlay(model: &Bayes, plane: &Plane) -> Vec<Shape> {
    let (classes, mut shapes) = (model.classes_with_rows(), Vec::new());
    let mut gaussians: Vec<&[Gaussian]> = Vec::new();
    let columns = plane.viewport.axes.map(|axis| plane.preparation.position(axis));
    for (axis, &column) in columns.iter().enumerate() {
        let Some(likelihood @ Likelihood::Gaussian(of_classes)) = model.likelihoods.get(column) else { continue };
        gaussians.push(of_classes);
        let (steps, mut logs) = (plane.steps(axis, DENSITY_SAMPLES), Vec::new());
        for &class in &classes {
            logs.extend(
                steps.iter().map(|&at| likelihood.ln(class, plane.preparation.scale(plane.viewport.axes[axis], at))),
            );
        }
        let (highest, _) = top_two(&logs);
        for (&class, logs) in classes.iter().zip(logs.chunks(DENSITY_SAMPLES)) {
            shapes.push(Shape::Density {
                axis,
                class,
                heights: logs.iter().map(|log| (log - highest).exp()).collect(),
            });
        }
    }
    if gaussians.len() < 2 {
        return shapes;
    }
    for (deviations, stroke) in [(1.0, Stroke::Solid), (2.0, Stroke::Dashed)] {
        for &class in &classes {
            let segments = Shape::loop_through(&|circle| {
                [0, 1].map(|axis| {
                    let Gaussian { mean, deviation, .. } = gaussians[axis][class];
                    model.data.columns[columns[axis]].unscale(mean + deviations * deviation * circle[axis])
                })
            });
            let legend = (class == classes[0]).then(|| message!("bayes.legend.ellipse", deviations: deviations));
            shapes.push(Shape::Lines { stroke, class: Some(class), segments, legend });
        }
    }
    shapes
}

/// All that the model has learnt, in the user's units, and the weights if they are not 1.
pub(super) fn views(model: &Bayes) -> Vec<View> {
    let classes = model.classes_with_rows();
    let line = |name: Value, cell: &dyn Fn(usize) -> Value| {
        let mut cells = vec![name];
        classes.iter().for_each(|&class| cells.push(cell(class)));
        TableRow::new(cells)
    };
    let mut rows = vec![line(message!("bayes.prior").into(), &|class| model.priors[class].into())];
    for (column, likelihood) in model.data.columns.iter().zip(&model.likelihoods) {
        match likelihood {
            Likelihood::Constant => rows.push(line(column.title(), &|_| message!("bayes.constant").into())),
            Likelihood::LeftOut => {}
            Likelihood::Gaussian(gaussians) => rows.push(line(column.title(), &|class| {
                let Gaussian { mean, deviation, .. } = gaussians[class];
                message!("bayes.bell", mean: column.show(mean), deviation: deviation * column.unit).into()
            })),
            Likelihood::Table(table) => {
                let levels = table[0].len();
                for (level, category) in column.categories.iter().flatten().take(LISTED_CATEGORIES).enumerate() {
                    let name = message!("data.indicator", column: column.title(), category: category.clone());
                    let share = |class: usize| match likelihood.rules_out(class, level as f64) {
                        true => 0.0,
                        false => table[class][level].exp(),
                    };
                    rows.push(line(name.into(), &|class| share(class).into()));
                }
                if levels > LISTED_CATEGORIES {
                    let name =
                        message!("bayes.otherCategories", column: column.title(), count: levels - LISTED_CATEGORIES);
                    let rest =
                        |class: usize| table[class][LISTED_CATEGORIES..].iter().map(|log| log.exp()).sum::<f64>();
                    rows.push(line(name.into(), &|class| without_noise(rest(class), 1.0).into()));
                }
            }
        }
    }
    let header = line(message!("bayes.header").into(), &|class| message!("bayes.class", class: class).into()).cells;
    let mut views = vec![View::Table { title: message!("bayes.view.table"), header, rows }];
    if model.weights.iter().any(|&weight| weight != 1.0) {
        let labels = model.data.columns.iter().map(|column| column.title()).collect();
        views.push(View::Bars { title: message!("bayes.view.weights"), labels, values: model.weights.clone() });
    }
    views
}
