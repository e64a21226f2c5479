//! A discriminant's working: its estimates, and from the probe's distances to its probabilities.

use super::{Discriminant, Gaussian, Stage};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, View, Working, leading, many_chances, num, tex};
use crate::message;

/// Of the classes, and of a matrix's rows.
const WRITTEN: usize = 3;

pub(super) fn working(model: &Discriminant, focus: Focus) -> Working {
    let some = &model.gaussians[..model.gaussians.len().min(WRITTEN)];
    let estimate = |stage: Stage| {
        View::formulas(match stage {
            Stage::Priors => some.iter().map(|gaussian| prior(model, gaussian)).collect(),
            Stage::Means => some.iter().map(|gaussian| mean(model, gaussian)).collect(),
            Stage::Pooled => covariance(model, &model.gaussians),
            Stage::Separate => some.chunks(1).flat_map(|own| covariance(model, own)).collect(),
        })
    };
    let earlier =
        [Stage::Priors, Stage::Means].into_iter().filter(|&stage| stage < model.stage || stage == Stage::Priors);
    Working {
        prediction: focus.probe.iter().map(|row| View::formulas(prediction(model, row))).collect(),
        update: (model.stage > Stage::Priors).then(|| estimate(model.stage)).into_iter().collect(),
        training: earlier.map(estimate).collect(),
    }
}

/// μ, in the columns' own units.
fn mean_of(model: &Discriminant, gaussian: &Gaussian) -> Vec<f64> {
    (0..model.data.width()).map(|j| model.centres[j] + gaussian.mean[j] * model.units[j]).collect()
}

/// An entry of Σ, in the columns' own units.
fn entry(model: &Discriminant, gaussian: &Gaussian, i: usize, j: usize) -> f64 {
    gaussian.covariance.entry(i, j) * model.units[i] * model.units[j]
}

/// The square of Mahalanobis's distance. For one or two columns, the inverse is written out.
fn distance(model: &Discriminant, gaussian: &Gaussian, row: &[f64]) -> Equation {
    let (left, of_class, mean) =
        (tex("d_{#1}^2").class(gaussian.class), Meaning::Class(gaussian.class), mean_of(model, gaussian));
    let offset = |j: usize| (num(row[j]).is("x", Meaning::Probe) - num(mean[j]).is(r"\mu_k", of_class)).value();
    let gap = |j: usize| num(offset(j)).is(r"x - \mu_k", Meaning::Probe);
    let sigma = |i, j| num(entry(model, gaussian, i, j)).is(r"\Sigma", of_class);
    let is_plain = !gaussian.covariance.is_singular && model.units.iter().all(|unit| (1e-50..1e50).contains(unit));
    let symbols = r"(`x - \mu_k`)^\top `\Sigma`^{-1} (`x - \mu_k`)";
    match row.len() {
        1 if is_plain => Equation::new(left, symbols, gap(0).pow(2.0) / sigma(0, 0)),
        2 if is_plain => {
            let form = sigma(1, 1) * gap(0).pow(2.0) - num(2.0) * sigma(0, 1) * gap(0) * gap(1)
                + sigma(0, 0) * gap(1).pow(2.0);
            let determinant = (sigma(0, 0) * sigma(1, 1) - sigma(0, 1).pow(2.0)).value();
            Equation::new(left, symbols, num(1.0) / num(determinant).is(r"\Sigma", of_class) * form)
        }
        _ => {
            let whitened = gaussian.covariance.whiten(&model.standardised(row));
            let square = |(x, mean): (&f64, &f64)| num(x - mean).is("u_j", Meaning::Probe).pow(2.0);
            let squares = Expr::sum(whitened.iter().zip(&gaussian.whitened_mean).map(square));
            Equation::new(left, r"(x - \mu_k)^\top \Sigma^{-1} (x - \mu_k) = \sum_j `u_j`^2", squares)
                .about(message!("discriminant.working.whitened"))
        }
    }
}

fn prediction(model: &Discriminant, row: &[f64]) -> Vec<Equation> {
    let (mut logits, squares) = (model.by_class(model.logits(row), f64::NEG_INFINITY), model.squared_distances(row));
    let (top, mut lines) = (leading(&logits), Vec::<Equation>::new());
    let ln_units: f64 = model.units.iter().filter(|&&unit| unit > 0.0).map(|unit| unit.ln()).sum();
    let half = || num(1.0) / num(2.0);
    for (gaussian, square) in model.gaussians.iter().zip(squares) {
        let (class, of_class) = (gaussian.class, Meaning::Class(gaussian.class));
        let is_written = top.contains(&class);
        let distance = (is_written && model.stage > Stage::Priors).then(|| distance(model, gaussian, row));
        let square = distance.as_ref().map_or(square, Equation::value);
        let ln_prior = num(gaussian.prior).is(r"\pi_k", of_class).then(Operation::Ln);
        let (nearness, ln_size) =
            (half() * num(square).is("d_k^2", of_class), gaussian.covariance.ln_determinant + 2.0 * ln_units);
        let (symbols, logit) = match model.stage {
            Stage::Priors => (r"\ln `\pi_k`", ln_prior),
            // A shared covariance would add the same to every class.
            Stage::Means | Stage::Pooled => (r"\ln `\pi_k` - \frac12 `d_k^2`", ln_prior - nearness),
            Stage::Separate => {
                let size = half() * num(ln_size).is(r"\ln |\Sigma_k|", of_class);
                (r"\ln `\pi_k` - \frac12 `\ln |\Sigma_k|` - \frac12 `d_k^2`", ln_prior - size - nearness)
            }
        };
        logits[class] = logit.value();
        if is_written {
            lines.extend(distance);
            lines.push(Equation::new(tex("z_{#1}").class(class), symbols, logit));
        }
    }
    if model.stage > Stage::Priors {
        lines[0].about.get_or_insert(message!("discriminant.working.distance"));
    }
    lines.extend(many_chances(&logits));
    lines
}

/// The rows of a class, with their weights.
fn rows_of<'a>(model: &'a Discriminant, gaussian: &'a Gaussian) -> impl Iterator<Item = (&'a [f64], f64)> {
    let data = &model.data;
    (0..data.rows()).filter(|&row| data.label(row) == gaussian.class).map(|row| (data.row(row), data.weights[row]))
}

fn count(model: &Discriminant, gaussian: &Gaussian) -> Expr {
    num(rows_of(model, gaussian).map(|(_, weight)| weight).sum()).is("n_k", Meaning::Class(gaussian.class))
}

fn prior(model: &Discriminant, gaussian: &Gaussian) -> Equation {
    let share = count(model, gaussian) / num(model.data.rows() as f64).is("n", Meaning::Plain);
    Equation::new(tex(r"\pi_{#1}").class(gaussian.class), r"\frac{`n_k`}{`n`}", share)
}

fn mean(model: &Discriminant, gaussian: &Gaussian) -> Equation {
    let total = |j: usize| rows_of(model, gaussian).map(|(row, weight)| weight * row[j]).sum();
    let totals: Vec<f64> = (0..model.data.width()).map(total).collect();
    let numbers =
        num(1.0) / count(model, gaussian) * Expr::vector(&totals).is(r"\sum_i x_i", Meaning::Class(gaussian.class));
    Equation::new(tex(r"\mu_{#1}").class(gaussian.class), r"\frac{1}{`n_k`} `\sum_i x_i`", numbers)
}

/// The first rows of the covariance that these classes share, and then what shrinkage or a floor made of them.
fn covariance(model: &Discriminant, sharing: &[Gaussian]) -> Vec<Equation> {
    let (width, first, is_own) = (model.data.width(), &sharing[0], model.stage == Stage::Separate);
    let (mut scatter, mut divisor) = (vec![vec![0.0; width]; width.min(WRITTEN)], 0.0);
    for gaussian in sharing {
        let (mean, mut weights) = (mean_of(model, gaussian), [0.0; 2]);
        for (row, weight) in rows_of(model, gaussian) {
            weights = [weights[0] + weight, weights[1] + weight * weight];
            for (i, line) in scatter.iter_mut().enumerate() {
                (0..width).for_each(|j| line[j] += weight * (row[i] - mean[i]) * (row[j] - mean[j]));
            }
        }
        divisor += model.settings.variance.divisor(weights[0], weights[1]);
    }
    let (left, meaning) = (
        |i: usize| tex(r"\Sigma_{#1}").text(i + 1),
        if is_own { Meaning::Class(first.class) } else { Meaning::Learnt },
    );
    let mut lines = Vec::new();
    for (i, line) in scatter.iter().enumerate() {
        let symbols = if i == 0 { r"\frac{1}{`m`} `\sum_i (x_{i1} - \mu_1)(x_i - \mu)`" } else { "" };
        let sums = Expr::vector(line).is(r"\sum_i (x_{i1} - \mu_1)(x_i - \mu)", meaning);
        lines.push(Equation::new(left(i), symbols, num(1.0) / num(divisor).is("m", Meaning::Plain) * sums));
    }
    lines[0].about = Some(match is_own {
        true => message!("discriminant.working.own", class: first.class),
        false => message!("discriminant.working.pooled"),
    });
    if model.settings.shrinkage > 0.0 || first.covariance.is_singular {
        let row = |i: usize| Expr::vector(&(0..width).map(|j| entry(model, first, i, j)).collect::<Vec<_>>());
        lines.extend((0..scatter.len()).map(|i| Equation::new(left(i), "", row(i))));
        lines[scatter.len()].about = Some(match model.settings.shrinkage > 0.0 {
            true => message!("discriminant.working.shrunk", shrinkage: model.settings.shrinkage),
            false => message!("discriminant.working.floored"),
        });
    }
    lines
}
