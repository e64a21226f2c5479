//! The working of least squares: the sum at the probe, what is minimised, and the coefficients that do it.

use super::{Linear, Penalty};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, View, Working, num};
use crate::models::sums::show_working::penalised;
use crate::numeric::dot;
use crate::{Message, message};

const WRITTEN_ROWS: usize = 4;

pub(super) fn working(model: &Linear, focus: Focus) -> Working {
    let prediction = focus.probe.iter().map(|row| model.sums.prediction(row)).collect();
    // With many classes, the first sum stands for them all.
    let Some(equation) = model.sums.equations().next() else { return Working { prediction, ..Working::default() } };
    let step = match model.penalty {
        Penalty::Lasso => message!("linear.working.sweep"),
        _ => message!("linear.working.firstTerms", count: model.steps),
    };
    let is_simple = model.penalty == Penalty::None && equation.len() == 2 && equation[1] != 0.0;
    let mut training = objective(model, equation);
    training.extend(is_simple.then(|| slope(model)));
    let update = (model.steps > 0).then(|| View::formulas(solution(model, equation, step)));
    Working { prediction, update: update.into_iter().collect(), training: vec![View::formulas(training)] }
}

fn objective(model: &Linear, equation: &[f64]) -> Vec<Equation> {
    let (sums, data) = (&model.sums, &model.sums.data);
    let mut square = |row: usize| {
        let (of_row, fitted) = (Meaning::Row(data.origin[row]), dot(equation, &sums.terms_of(data.row(row))));
        (num(sums.target(0, row)).is("y_i", of_row) - num(fitted).is("f(x_i)", of_row))
            .pow(2.0)
            .weighted(data.weights[row])
    };
    let about = match sums.positives() {
        [] => message!("linear.working.residuals"),
        [class, ..] => message!("linear.working.signs", class: usize::from(*class)),
    };
    let squares = Expr::sum_over(data.rows(), WRITTEN_ROWS, &mut square);
    let fit = Equation::new("`E`", r"\sum_i (`y_i` - `f(x_i)`)^2", squares).about(about);
    let (error, alpha) =
        (num(fit.value()).is("E", Meaning::Plain), num(model.alpha).is(r"\alpha", Meaning::Setting("alpha")));
    let total = match model.penalty {
        Penalty::None => return vec![fit],
        Penalty::Ridge => Equation::new(
            "J",
            r"`E` + `\alpha` \sum_j `w_j`^2",
            error + alpha * penalised(&equation[1..], &|w| w.pow(2.0)),
        ),
        Penalty::Lasso => {
            let mean = error / (num(2.0) * num(data.rows() as f64).is("n", Meaning::Plain));
            let sizes = penalised(&equation[1..], &|w| w.then(Operation::Abs));
            Equation::new("J", r"\frac{`E`}{2 `n`} + `\alpha` \sum_j |`w_j`|", mean + alpha * sizes)
        }
    };
    vec![fit, total.about(message!("linear.working.penalty"))]
}

/// The textbook's formula for a straight line on one column.
fn slope(model: &Linear) -> Equation {
    let (data, means) = (&model.sums.data, &model.problem.means);
    let offset = |row: usize, cell: f64, mean: f64, [own, of_all]: [&'static str; 2]| {
        num(cell).is(own, Meaning::Row(data.origin[row])) - num(mean).is(of_all, Meaning::Plain)
    };
    let x = |row: usize| offset(row, data.row(row)[0], means[0], ["x_i", r"\bar x"]);
    let y = |row: usize| offset(row, model.sums.target(0, row), means[1], ["y_i", r"\bar y"]);
    let total =
        |term: &dyn Fn(usize) -> Expr| Expr::sum_over(data.rows(), 2, &mut |row| term(row).weighted(data.weights[row]));
    let symbols = r"\frac{\sum_i (`x_i` - `\bar x`)(`y_i` - `\bar y`)}{\sum_i (`x_i` - `\bar x`)^2}";
    Equation::new("w", symbols, total(&|row| x(row) * y(row)) / total(&|row| x(row).pow(2.0)))
        .about(message!("linear.working.slope"))
}

fn solution(model: &Linear, equation: &[f64], about: Message) -> Vec<Equation> {
    let (symbols, used) = match model.penalty {
        Penalty::None => (r"(\Phi^\top \Phi)^{-1} \Phi^\top y", model.steps),
        Penalty::Ridge => (r"(\Phi^\top \Phi + \alpha I)^{-1} \Phi^\top y", model.steps),
        Penalty::Lasso => (
            r"\left(\frac{\operatorname{soft}(\phi_j \cdot r_j, n \alpha)}{\phi_j \cdot \phi_j}\right)_j",
            equation.len() - 1,
        ),
    };
    let (means, mean_target) = (&model.problem.means, model.problem.means[equation.len() - 1]);
    let part =
        |j: usize| num(equation[j + 1]).is("w_j", Meaning::Learnt) * num(means[j]).is(r"\bar\phi_j", Meaning::Plain);
    let intercept = num(mean_target).is(r"\bar y", Meaning::Plain) - Expr::sum((0..used).map(part));
    vec![
        Equation::update("w", symbols, Expr::vector(&equation[1..=used])).about(about),
        Equation::update("b", r"`\bar y` - \sum_j `w_j` `\bar\phi_j`", intercept)
            .about(message!("linear.working.intercept")),
    ]
}
