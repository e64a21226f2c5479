//! Logistic regression's working: from the probe to its probabilities, the loss, and the solver's latest step.

use super::Logistic;
use super::solver::Method;
use crate::core::show::{
    Equation, Expr, Focus, Meaning, Operation, View, Working, leading, logistic_of, many_chances, num, tex, two_chances,
};
use crate::message;
use crate::models::sums::show_working::{penalised, weighted_sum};
use crate::numeric::dot;
use crate::regions::Predictor;

/// A larger Hessian is not written out.
const WRITTEN_HESSIAN: usize = 4;
const WRITTEN_ROWS: usize = 4;

pub(super) fn working(model: &Logistic, focus: Focus) -> Working {
    let has_steps = model.losses.len() > 1;
    Working {
        prediction: focus.probe.iter().map(|row| View::formulas(prediction(model, row))).collect(),
        update: has_steps.then(|| View::formulas(update(model))).into_iter().collect(),
        training: vec![View::formulas(loss(model))],
    }
}

fn prediction(model: &Logistic, row: &[f64]) -> Vec<Equation> {
    let (terms, values, equations) = (model.terms(), model.terms().of(row), model.equations().collect::<Vec<_>>());
    let mut lines: Vec<_> = terms.listed(&model.data().columns, &values).into_iter().collect();
    if let [] | [_, _] = *model.setup.present {
        let sum = weighted_sum("`z`", terms, equations[equations.len() - 1], &values);
        let z = sum.value();
        lines.push(sum.about(message!("logistic.working.logOdds")));
        match *model.setup.present {
            [first, second] => lines.extend(two_chances(z, [first.into(), second.into()])),
            _ => lines.push(Equation::new("f(x)", r"\frac{1}{1 + \exp(-`z`)}", logistic_of(z)).gives(0)),
        }
        return lines;
    }
    let mut logits = vec![0.0; model.task().classes()];
    model.by_class(f64::NEG_INFINITY, &|equation| dot(equation, &values), &mut logits);
    let (top, first) = (leading(&logits), lines.len());
    for (equation, class) in equations.iter().zip(model.setup.present.iter().map(|&class| usize::from(class))) {
        lines.extend(top.contains(&class).then(|| weighted_sum(tex("z_{#1}").class(class), terms, equation, &values)));
    }
    lines[first].about = Some(message!("logistic.working.logits"));
    lines.extend(many_chances(&logits));
    lines
}

/// The loss as the mean of the rows' own, and the penalty.
fn loss(model: &Logistic) -> Vec<Equation> {
    let (data, objective) = (model.data(), &model.setup.objective);
    let mut scores = vec![0.0; data.task.outputs()];
    let mut term = |row: usize| {
        let of_row = Meaning::Row(data.origin[row]);
        let own = if data.task.regresses() {
            let z = dot(&model.coefficients, &model.terms().of(data.row(row)));
            (num(z).is("z_i", of_row) - num(objective.targets[row]).is("t_i", of_row)).pow(2.0) / num(2.0)
        } else {
            model.scores(data.row(row), &mut scores);
            -num(scores[data.label(row)].max(f64::MIN_POSITIVE)).is(r"P(y_i \mid x_i)", of_row).then(Operation::Ln)
        };
        own.weighted(data.weights[row])
    };
    let mean = num(1.0) / num(data.rows() as f64).is("n", Meaning::Plain)
        * Expr::sum_over(data.rows(), WRITTEN_ROWS, &mut term);
    let (symbols, about) = match data.task.regresses() {
        true => (r"\frac{1}{`n`} \sum_i \frac{(`z_i` - `t_i`)^2}{2}", message!("logistic.working.squares")),
        false => (r"\frac{1}{`n`} \sum_i -\ln `P(y_i \mid x_i)`", message!("logistic.working.crossEntropy")),
    };
    if objective.lambda == 0.0 {
        return vec![Equation::new("L", symbols, mean).about(about)];
    }
    let (fit, rows) = (Equation::new("`E`", symbols, mean).about(about), data.rows() as f64);
    let c = num(1.0 / (objective.lambda * rows)).is("C", Meaning::Setting("c"));
    let slopes: Vec<f64> =
        model.equations().skip(objective.logits - objective.outputs).flat_map(|own| &own[1..]).copied().collect();
    let penalty = num(1.0) / (num(2.0) * c * num(rows).is("n", Meaning::Plain)) * penalised(&slopes, &|w| w.pow(2.0));
    let total = num(fit.value()).is("E", Meaning::Plain) + penalty;
    let total = Equation::new("L", r"`E` + \frac{1}{2 `C` `n`} \sum_j `w_j`^2", total);
    vec![fit, total.about(message!("logistic.working.penalty"))]
}

/// The gradient at the weights before the step is found again, since the solver keeps none.
fn update(model: &Logistic) -> Vec<Equation> {
    let (objective, stride) = (&model.setup.objective, &model.stride);
    let method = model.setup.schedule.method_of(model.losses.len().saturating_sub(1), objective);
    let size = stride.from.len();
    let mut sums = objective.begin(&stride.from, method == Method::Newton && size <= WRITTEN_HESSIAN);
    while sums.rows < objective.data.rows() {
        objective.add_rows(&stride.from, 1 << 10, &mut sums);
    }
    let theta = Expr::vector(&stride.from).is(r"\theta", Meaning::Learnt);
    let per =
        |length: f64| stride.from.iter().zip(&stride.to).map(|(from, to)| (from - to) / length).collect::<Vec<_>>();
    let rate = |rate: f64| num(rate).is(r"\eta", Meaning::Setting("learningRate"));
    let slope = Equation::new("`g`", r"\nabla L(`\theta`)", Expr::vector(&sums.gradient));
    let mut lines = vec![slope];
    if sums.hessian.len() == size * size && size <= WRITTEN_HESSIAN && method == Method::Newton {
        let row = |i: usize| (0..size).map(|j| sums.hessian[i.max(j) * size + i.min(j)]).collect::<Vec<_>>();
        lines.extend((0..size).map(|i| Equation::new(tex("H_{#1}").text(i + 1), "", Expr::vector(&row(i)))));
        lines[1].about = Some(message!("logistic.working.hessian"));
    }
    let (symbols, change, about) = match method {
        Method::Descent => {
            let change = rate(model.rate) * Expr::vector(&sums.gradient).is("g", Meaning::Plain);
            (r"`\theta` - `\eta` `g`", change, message!("logistic.working.descent"))
        }
        Method::Stochastic => {
            let decayed = model.rate / (model.losses.len() - 1) as f64;
            let change = rate(decayed) * Expr::vector(&per(decayed)).is(r"\sum_i g_i", Meaning::Plain);
            lines.clear();
            (r"`\theta` - `\eta` `\sum_i g_i`", change, message!("logistic.working.stochastic"))
        }
        Method::Newton | Method::QuasiNewton => {
            let full = Expr::vector(&per(stride.length)).is("H^{-1} g", Meaning::Plain);
            let about = match method {
                Method::Newton => message!("logistic.working.newton"),
                _ => message!("logistic.working.quasiNewton"),
            };
            (r"`\theta` - `t`\, `H^{-1} g`", num(stride.length).is("t", Meaning::Plain) * full, about)
        }
    };
    lines.push(Equation::update(r"\theta", symbols, theta.clone() - change).about(about));
    lines.insert(0, Equation::new(r"`\theta`", "", theta).about(message!("logistic.working.theta")));
    lines
}
