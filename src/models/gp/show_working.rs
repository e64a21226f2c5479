//! A Gaussian process's working: the posterior at the probe, and what the latest row or Newton step did.

use super::{Process, Target};
use crate::core::show::{
    Equation, Expr, Focus, Meaning, Operation, Tex, View, Working, leading, num, tex, two_chances,
};
use crate::message;
use crate::numeric::argmax;
use crate::regions::Predictor;

const WRITTEN_ROWS: usize = 4;

pub(super) fn working(model: &Process, focus: Focus) -> Working {
    let update = match model.target {
        _ if model.evidence.is_empty() => model.searched.map(|_| chosen(model)),
        Target::Values { .. } => Some(latest_row(model)),
        Target::Classes(_) => Some(newton_step(model)),
    };
    Working {
        prediction: focus.probe.iter().map(|row| View::formulas(prediction(model, row))).collect(),
        update: update.into_iter().map(View::formulas).collect(),
        training: Vec::new(),
    }
}

fn amplitude(model: &Process) -> Expr {
    num(model.kernel.amplitude).is("a", Meaning::Setting("amplitude"))
}

/// The kernel between the probe and the row nearest to it.
fn kernel(model: &Process, probe: &[f64], k: &[f64]) -> Equation {
    let (row, length) = (argmax(k), num(model.kernel.length_scale).is(r"\ell", Meaning::Setting("lengthScale")));
    let (origin, square) =
        (model.data.origin[row], probe.iter().zip(model.data.row(row)).map(|(a, b)| (a - b).powi(2)).sum());
    let exponent = -(num(square).is(r"\|x - x_i\|^2", Meaning::Row(origin)) / (num(2.0) * length.pow(2.0)));
    let symbols = r"`a`^2 \exp\left(-\frac{`\|x - x_i\|^2`}{2 `\ell`^2}\right)";
    Equation::new(tex("k_{#1}").row(origin), symbols, amplitude(model).pow(2.0) * exponent.then(Operation::Exp))
        .about(message!("gp.working.kernel"))
}

/// Σ α k
fn mean(model: &Process, left: impl Into<Tex>, latent: usize, k: &[f64]) -> Equation {
    let alphas = &model.latents[latent].alphas;
    let mut term = |row: usize| {
        let of_row = Meaning::Row(model.data.origin[row]);
        num(alphas[row]).is(r"\alpha_i", of_row) * num(k[row]).is("k_i", of_row)
    };
    Equation::new(left, r"\sum_i `\alpha_i` `k_i`", Expr::sum_over(alphas.len(), WRITTEN_ROWS, &mut term))
}

fn variance(model: &Process, latent: usize, k: &[f64]) -> Equation {
    const EXPLAINED: &str = r"k^\top (K + W^{-1})^{-1} k";
    let explained = num(model.kernel.variance() - model.variance(latent, k)).is(EXPLAINED, Meaning::Learnt);
    Equation::new("`v`", r"`a`^2 - `k^\top (K + W^{-1})^{-1} k`", amplitude(model).pow(2.0) - explained)
}

/// The mean and the variance of one function, and the log-odds that they give.
fn log_odds(model: &Process, left: Tex, latent: usize, k: &[f64]) -> [Equation; 3] {
    let (mean, variance) = (mean(model, r"`\mu`", latent, k), variance(model, latent, k));
    let doubt = num(1.0) + Expr::Pi * num(variance.value()).is("v", Meaning::Plain) / num(8.0);
    let odds = num(mean.value()).is(r"\mu", Meaning::Plain) / doubt.then(Operation::Sqrt);
    [mean, variance, Equation::new(left, r"\frac{`\mu`}{\sqrt{1 + \pi `v` / 8}}", odds)]
}

fn prediction(model: &Process, probe: &[f64]) -> Vec<Equation> {
    let (k, mut scores) = (model.covariances(probe), vec![0.0; model.task().outputs()]);
    model.scores(probe, &mut scores);
    let mut lines: Vec<_> = (!k.is_empty()).then(|| kernel(model, probe, &k)).into_iter().collect();
    let posterior = |lines: &mut Vec<Equation>, more: &[Equation], about| {
        lines.push(more[0].clone().about(about));
        lines.extend_from_slice(&more[1..]);
        lines[lines.len() - 1].value()
    };
    match &model.target {
        Target::Values { mean: centre, deviation } => {
            let mean = mean(model, r"`\mu`", 0, &k);
            let scaled = num(*deviation).is("s", Meaning::Plain) * num(mean.value()).is(r"\mu", Meaning::Plain);
            posterior(&mut lines, &[mean, variance(model, 0, &k)], message!("gp.working.posterior"));
            let value = num(*centre).is(r"\bar y", Meaning::Plain) + scaled;
            lines.push(
                Equation::new("f(x)", r"`\bar y` + `s` `\mu`", value).gives(0).about(message!("gp.working.units")),
            );
        }
        Target::Classes(classes) => match classes[..] {
            [only] => {
                lines.push(Equation::new(tex(r"P(#1 \mid x)").class(only.into()), "", num(1.0)).gives(only.into()))
            }
            [first, second] => {
                let about = message!("gp.working.logOdds", class: usize::from(second));
                let z = posterior(&mut lines, &log_odds(model, tex("`z`"), 0, &k), about);
                lines.extend(two_chances(z, [first.into(), second.into()]));
            }
            _ => {
                let (top, mut chances) = (leading(&scores), Vec::new());
                for (latent, class) in classes.iter().map(|&class| usize::from(class)).enumerate() {
                    let own = log_odds(model, tex("z_{#1}").class(class), latent, &k);
                    chances
                        .push((class, num(own[2].value()).is("z_k", Meaning::Class(class)).then(Operation::Sigmoid)));
                    if class == argmax(&scores) {
                        posterior(&mut lines, &own, message!("gp.working.logOdds", class: class));
                    }
                }
                let total = Expr::short_sum(chances.iter().map(|(_, chance)| chance.clone()), WRITTEN_ROWS);
                let total = Equation::new("`Z`", r"\sum_k \sigma(`z_k`)", total).about(message!("gp.working.others"));
                let share = |(class, chance): (usize, Expr)| {
                    let share = chance / num(total.value()).is("Z", Meaning::Plain);
                    Equation::new(tex(r"P(#1 \mid x)").class(class), r"\frac{\sigma(`z_k`)}{`Z`}", share).gives(class)
                };
                lines.push(total.clone());
                lines.extend(chances.into_iter().filter(|(class, _)| top.contains(class)).map(share));
            }
        },
    }
    lines
}

fn chosen(model: &Process) -> Vec<Equation> {
    let found = Expr::vector(&[model.kernel.length_scale, model.kernel.amplitude]);
    vec![Equation::update(r"(\ell, a)", r"\arg\max \ln p(y)", found).about(message!("gp.working.chosen"))]
}

/// The marginal likelihood gains the latest row's density, given the rows before it.
fn latest_row(model: &Process) -> Vec<Equation> {
    let (latent, row) = (&model.latents[0], model.seen() - 1);
    let (of_row, spread) =
        (Meaning::Row(model.data.origin[row]), (latent.factor.diagonal(row) / latent.roots[row]).powi(2));
    let (miss, v) = (num(latent.alphas[row] * spread).is("r", of_row), num(spread).is("v", Meaning::Plain));
    let before =
        num(row.checked_sub(1).map_or(0.0, |earlier| model.evidence[earlier])).is(r"\ln p(y)", Meaning::Learnt);
    let surprise = miss.clone().pow(2.0) / (num(2.0) * v.clone());
    let breadth = num(1.0) / num(2.0) * (num(2.0) * Expr::Pi * v.clone()).then(Operation::Ln);
    let symbols = r"`\ln p(y)` - \frac{`r`^2}{2 `v`} - \frac12 \ln(2 \pi `v`)";
    vec![
        Equation::new(tex(r"\alpha_{#1}").row(model.data.origin[row]), r"\frac{`r`}{`v`}", miss / v)
            .about(message!("gp.working.row", row: model.data.origin[row] + 1)),
        Equation::update(r"\ln p(y)", symbols, before - surprise - breadth),
    ]
}

/// The first function's step, and its effect at the first row.
fn newton_step(model: &Process) -> Vec<Equation> {
    let (latent, origin) = (&model.latents[0], model.data.origin[0]);
    let curvatures: Vec<f64> = latent.roots.iter().map(|root| root * root).collect();
    let value = mean(model, tex("f_{#1}").row(origin), 0, &model.covariances(model.data.row(0)));
    vec![
        Equation::update("W", "p (1 - p)", Expr::vector(&curvatures)).about(message!("gp.working.newton")),
        Equation::update(r"\alpha", r"(I + W K)^{-1} (W f + y - p)", Expr::vector(&latent.alphas)),
        Equation { is_update: true, ..value },
    ]
}
