//! The perceptron's working: the sum at the probe, the test that a row failed, and the update that followed.

use super::show::{class_of, updates, weights_of};
use super::{Perceptron, Status, turn};
use crate::core::show::{Equation, Expr, Focus, Meaning, View, Working, num, tex};
use crate::message;

pub(super) fn working(model: &Perceptron, focus: Focus) -> Working {
    Working {
        prediction: focus.probe.iter().map(|row| model.answer().prediction(row)).collect(),
        update: model.turned.iter().take(3).map(|&line| update(model, line)).collect(),
        training: training(model),
    }
}

fn update(model: &Perceptron, line: usize) -> View {
    let (row, data) = (model.next_row - 1, &model.lines.data);
    let (mut before, x, of_row) = (weights_of(model, line).to_vec(), data.row(row), Meaning::Row(data.origin[row]));
    turn(&mut before, x, -model.step(line, row));
    let y = || num(model.lines.target(line, row)).is("y_i", of_row);
    let b = || num(before[0]).is("b", Meaning::Learnt);
    let rate = || num(model.settings.rate * data.weights[row]).is(r"\eta", Meaning::Setting("learningRate"));
    let products =
        x.iter().zip(&before[1..]).map(|(&x, &w)| num(w).is("w", Meaning::Learnt) * num(x).is("x_i", of_row));
    let w = Expr::vector(&before[1..]).is("w", Meaning::Learnt);
    let lines = vec![
        Equation::new(r"`y_i`(`w` \cdot `x_i` + `b`)", "", y() * (Expr::sum(products) + b()))
            .about(message!("perceptron.working.mistake", row: data.origin[row] + 1)),
        Equation::update("w", r"`w` + `\eta` `y_i` `x_i`", w + rate() * y() * Expr::vector(x).is("x_i", of_row)),
        Equation::update("b", r"`b` + `\eta` `y_i`", b() + rate() * y()),
    ];
    match model.lines.positives().len() {
        1 => View::formulas(lines),
        _ => View::titled_formulas(message!("perceptron.working.line", class: class_of(model, line)), lines),
    }
}

fn training(model: &Perceptron) -> Vec<View> {
    let rule = r"y_i (w \cdot x_i + b) \le 0 \implies w \gets w + \eta y_i x_i,\ b \gets b + \eta y_i";
    let about = match *model.lines.positives() {
        [class] => message!("perceptron.working.rule", class: usize::from(class)),
        _ => message!("perceptron.working.rules"),
    };
    let mut views = vec![View::formulas(vec![Equation::stated(tex(rule), "").about(about)])];
    views.extend((!model.updates.is_empty()).then(|| updates(model)));
    if let ([_], false) = (model.lines.positives(), model.status == Status::Running) {
        let weights = &model.answer().coefficients;
        let about = match model.status {
            Status::Converged => message!("perceptron.working.converged"),
            _ => message!("perceptron.working.stopped"),
        };
        let w = Equation::new("w", "", Expr::vector(&weights[1..])).about(about);
        views.push(View::formulas(vec![w, Equation::new("b", "", num(weights[0]))]));
    }
    views
}
