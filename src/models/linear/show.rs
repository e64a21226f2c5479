//! What least squares shows: its equation, its residuals, and its coefficients' paths against α.

use super::lasso::Lasso;
use super::problem::Problem;
use super::{Fitting, Linear, Penalty};
use crate::core::Plane;
use crate::core::show::{Mark, Series, Shape, View};
use crate::models::sums::Responses;
use crate::models::sums::show::term_name;
use crate::numeric::{argsort, dot, extent, squared_error_without_noise};
use crate::regions::Predictor;
use crate::{Message, message};

const LISTED_RESIDUALS: usize = 12;
/// With more terms, the paths would take too long to find. Of them, only so many are drawn.
const MAX_PATH_TERMS: usize = 70;
const DRAWN_PATHS: usize = 10;
const STOPS_PER_DECADE: f64 = 6.0;
const PATH_SWEEPS: usize = 50;

pub(super) fn caption(fitting: &Fitting) -> Message {
    let (Fitting { problem, steps, .. }, zero) = (fitting, &fitting.problem.zero);
    if *steps == 0 {
        return message!("linear.step.start");
    }
    let (solution, targets) =
        (fitting.solution(), if zero.task().regresses() { &zero.data.targets[..] } else { &[-1.0, 1.0] });
    let error = if solution.is_empty() { 0.0 } else { squared_error_without_noise(problem.error(solution), targets) };
    if fitting.penalty == Penalty::Lasso {
        let zeros = solution.iter().flatten().filter(|&&unknown| unknown == 0.0).count();
        return message!("linear.step.sweep", zeros: zeros, count: problem.size() * solution.len(), error: error);
    }
    message!("linear.step.term", term: term_name(&zero.terms, &zero.data.columns, *steps), error: error)
}

/// A note if the rows do not settle the first `count` coefficients.
pub(super) fn redundancy(problem: &Problem, count: usize) -> Option<Message> {
    let Responses { terms, data, .. } = &problem.zero;
    if count >= data.rows() {
        return Some(message!("linear.fewRows", count: count + 1, rows: data.rows()));
    }
    // One column for each category always adds up to the constant, and their powers are themselves.
    let is_of_numbers = |j: &usize| terms.factors(j + 1).iter().all(|&column| data.columns[column].indicates.is_none());
    let first = (0..count).filter(is_of_numbers).find(|&j| problem.triangle.pivot(j) == 0.0)?;
    Some(message!("linear.collinear", term: term_name(terms, &data.columns, first + 1)))
}

/// Target less prediction, for each training row.
fn residuals(Linear { sums, .. }: &Linear) -> Vec<f64> {
    let residual = |row: usize| sums.data.targets[row] - dot(&sums.coefficients, &sums.terms_of(sums.data.row(row)));
    let residuals: Vec<f64> = (0..sums.data.rows()).map(residual).collect();
    let error = squared_error_without_noise(dot(&residuals, &residuals) / residuals.len() as f64, &sums.data.targets);
    if error > 0.0 { residuals } else { Vec::new() }
}

/// One less the score of its own class, for each training row. A row far on the right side has a large one too.
fn own_class_residuals(model: &Linear) -> Vec<f64> {
    let data = &model.sums.data;
    let mut scores = vec![0.0; model.task().classes()];
    let residual = |row: usize| {
        model.sums.scores(data.row(row), &mut scores);
        1.0 - scores[data.targets[row] as usize]
    };
    (0..data.rows()).map(residual).collect()
}

/// Points are sized by their residuals. On a curve, the page draws the residuals themselves.
pub(super) fn overlay(model: &Linear, plane: &Plane) -> Vec<Shape> {
    let residuals = if model.task().regresses() { residuals(model) } else { own_class_residuals(model) };
    let mean = residuals.iter().map(|residual| residual.abs()).sum::<f64>() / residuals.len().max(1) as f64;
    if plane.is_curve() || mean == 0.0 {
        return Vec::new();
    }
    let sizes = residuals.iter().map(|residual| residual.abs() / mean).collect();
    let (rows, legend) = (model.sums.data.origin.clone(), Some(message!("linear.legend.residuals")));
    vec![Shape::Marks { mark: Mark::Sized, rows, sizes, legend }]
}

fn largest_residuals(model: &Linear) -> Option<View> {
    let residuals = Some(residuals(model)).filter(|residuals| !residuals.is_empty())?;
    let mut rows = argsort(&residuals.iter().map(|residual| -residual.abs()).collect::<Vec<_>>());
    rows.truncate(LISTED_RESIDUALS);
    let label = |&row: &u32| message!("linear.row", row: model.sums.data.origin[row as usize] + 1).into();
    let (labels, values) =
        (rows.iter().map(label).collect(), rows.iter().map(|&row| residuals[row as usize]).collect());
    Some(View::Bars { title: message!("linear.view.residuals"), labels, values })
}

/// Round values of α, falling, from where little is left of the coefficients to where little is taken from them.
fn stops(model: &Linear, lasso: &Lasso) -> Vec<f64> {
    let problem = &model.problem;
    let squares = (0..problem.size())
        .filter(|&j| problem.triangle.pivot(j) > 0.0)
        .map(|j| (problem.triangle.pivot(j) / problem.gains[j]).powi(2));
    let ([least, most], below, above) = match model.penalty {
        Penalty::Lasso => (lasso.holding_range(), 1e-4, 2.0),
        _ => (extent(&squares.collect::<Vec<_>>()), 1e-2, 1e2),
    };
    let [low, high] = [(least * below).max(most * 1e-10), most * above];
    let [low, high] = [low.min(model.alpha), high.max(model.alpha)].map(|end| end.clamp(1e-99, 1e99).log10());
    let per_decade = (STOPS_PER_DECADE * 12.0 / (high - low)).clamp(0.25, STOPS_PER_DECADE);
    let round = |stop: i32| {
        let power = f64::from(stop) / per_decade;
        let (digits, places) = ((10.0_f64.powf(power - power.floor() + 1.0)).round(), power.floor() as i32 - 1);
        if places < 0 { digits / 10.0_f64.powi(-places) } else { digits * 10.0_f64.powi(places) }
    };
    ((low * per_decade).floor() as i32..=(high * per_decade).ceil() as i32)
        .rev()
        .map(round)
        .filter(|&stop| stop <= 1e100)
        .collect()
}

/// The first sum's coefficients against α. Each lasso fit starts from the one before.
fn paths(model: &Linear) -> Option<View> {
    let Linear { problem, sums, .. } = model;
    let is_drawn = (1..=MAX_PATH_TERMS).contains(&problem.size()) && problem.outputs() > 0 && problem.is_factored();
    if model.penalty == Penalty::None || !is_drawn {
        return None;
    }
    let mut lasso = Lasso::new(problem, 0.0);
    let (mut x, mut fits) = (stops(model, &lasso), Vec::new());
    lasso.solution.truncate(1);
    for &alpha in &x {
        fits.push(if model.penalty == Penalty::Lasso {
            lasso.alpha = alpha;
            (0..PATH_SWEEPS).take_while(|_| lasso.sweep()).count();
            lasso.solution[0].clone()
        } else {
            problem.ridge(alpha).solve(problem.size()).swap_remove(0)
        });
    }
    x.reverse();
    // The terms that move the prediction most, somewhere along the way.
    let reach: Vec<f64> =
        (0..problem.size()).map(|j| -fits.iter().map(|fit| fit[j].abs()).fold(0.0, f64::max)).collect();
    let mut is_kept = vec![false; problem.size()];
    argsort(&reach).iter().take(DRAWN_PATHS).for_each(|&j| is_kept[j as usize] = true);
    let path = |j: usize| Series {
        name: message!("linear.term", term: term_name(&sums.terms, &sums.data.columns, j + 1)),
        x: x.clone(),
        y: fits.iter().rev().map(|fit| fit[j] * problem.gains[j] + 0.0).collect(),
    };
    let mut title = match sums.present.len() {
        0 | 2 => message!("linear.view.paths"),
        _ => message!("linear.view.pathsOf", class: usize::from(sums.present[0])),
    };
    if problem.size() > DRAWN_PATHS {
        title = message!("linear.view.somePaths", title: title, shown: DRAWN_PATHS, count: problem.size());
    }
    Some(View::Curve {
        title,
        x_label: message!("linear.alpha"),
        y_label: message!("linear.axis.coefficient"),
        series: (0..problem.size()).filter(|&j| is_kept[j]).map(path).collect(),
        log_y: false,
        stepped: false,
        marker: Some(model.alpha),
        param: Some("alpha"),
    })
}

pub(super) fn views(model: &Linear) -> Vec<View> {
    let residuals = model.task().regresses().then(|| largest_residuals(model)).flatten();
    [Some(model.sums.equation_view()), paths(model), residuals].into_iter().flatten().collect()
}
