//! A support vector machine's working: the sum at the probe, and SMO's latest step.

use super::kernel::{Form, Kernel};
use super::smo::Move;
use super::{Machine, Sides, Strategy, Support, Svm, show_dual};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, TableRow, Tex, View, Working, leading, num, tex};
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Message, message};

pub(super) fn working(model: &Svm, focus: Focus) -> Working {
    Working {
        prediction: focus.probe.map_or_else(Vec::new, |row| prediction(model, row)),
        update: model.last_pair.iter().map(|&pair| update(model, pair)).collect(),
        training: show_dual::training(model, focus.part),
    }
}

impl Svm {
    pub(super) fn meaning(&self, row: usize) -> Meaning {
        Meaning::Row(self.data.origin[row])
    }

    /// αᵢ·yᵢ, or for values βᵢ.
    pub(super) fn coefficient(&self, &Support { row, beta, .. }: &Support) -> Expr {
        let of_row = self.meaning(row);
        match self.strategy {
            Strategy::Regression => num(beta).is(r"\beta_i", of_row),
            _ => num(beta.abs()).is(r"\alpha_i", of_row) * num(beta.signum()).is("y_i", of_row),
        }
    }

    /// The one of two formulas that suits the task.
    pub(super) fn either<T>(&self, for_classes: T, for_values: T) -> T {
        if self.strategy == Strategy::Regression { for_values } else { for_classes }
    }
}

/// K between a support vector and the probe.
fn kernel_lines(model: &Svm, support: usize, row: &[f64]) -> Vec<Equation> {
    let Kernel { form, gamma, coef0 } = model.kernel;
    let cells = model.data.row(support).iter().zip(row);
    let pairs =
        cells.map(|(&own, &cell)| (num(own).is("x_i", model.meaning(support)), num(cell).is("x", Meaning::Probe)));
    let gamma = num(gamma).is(r"\gamma", Meaning::Setting("gamma"));
    let inner = |gamma: Expr| {
        gamma * Expr::sum(pairs.clone().map(|(own, cell)| own * cell)) + num(coef0).is("c", Meaning::Setting("coef0"))
    };
    let mut lines = Vec::new();
    let (symbols, numbers) = match form {
        Form::Rbf => {
            let squares = Expr::sum(pairs.clone().map(|(own, cell)| (own - cell).pow(2.0)));
            let distance = num(squares.value()).is("d^2", Meaning::Plain);
            lines.push(Equation::new("`d^2`", r"\lVert `x_i` - `x` \rVert^2", squares));
            (r"\exp(-`\gamma` `d^2`)", (-(gamma * distance)).then(Operation::Exp))
        }
        Form::Sigmoid => (r"\tanh(`\gamma` `x_i` \cdot `x` + `c`)", inner(gamma).then(Operation::Tanh)),
        Form::Power(degree) => {
            let degree = num(degree.into()).is("d", Meaning::Setting("degree"));
            (r"(`\gamma` `x_i` \cdot `x` + `c`)^{`d`}", Operation::Power.of([inner(gamma), degree]))
        }
    };
    let origin = model.data.origin[support];
    lines.push(Equation::new(tex("K(x_{#1}, x)").row(origin), symbols, numbers));
    lines[0].about = Some(message!("svm.working.kernel", row: origin + 1));
    lines
}

/// One machine's f at the probe.
fn value_line(model: &Svm, machine: &Machine, left: Tex, row: &[f64]) -> Equation {
    let bias = num(machine.bias).is("b", Meaning::Learnt);
    if model.kernel == Kernel::LINEAR {
        let product = |(w, &x): (f64, &f64)| num(w).is("w", Meaning::Learnt) * num(x).is("x", Meaning::Probe);
        let products = model.normal_of(machine).into_iter().zip(row).map(product);
        return Equation::new(left, r"`w` \cdot `x` + `b`", Expr::sum(products) + bias);
    }
    let term = |support: &Support| {
        let likeness = model.kernel.between(model.data.row(support.row), row);
        model.coefficient(support) * num(likeness).is("K(x_i, x)", Meaning::Probe)
    };
    let symbols = model.either(r"\sum_i `\alpha_i` `y_i` `K(x_i, x)` + `b`", r"\sum_i `\beta_i` `K(x_i, x)` + `b`");
    Equation::new(left, symbols, Expr::short_sum(machine.supports.iter().map(term), 6) + bias)
}

/// Which way a machine's f points.
pub(super) fn sides_in_words(sides: Sides) -> Message {
    match sides {
        Sides::Values => message!("svm.working.values"),
        Sides::Pair(first, second) => message!("svm.working.pair", first: first, second: second),
        Sides::Rest(class) => message!("svm.working.rest", class: class),
    }
}

fn prediction(model: &Svm, row: &[f64]) -> Vec<View> {
    let mut scores = vec![0.0; model.task().outputs()];
    model.scores(row, &mut scores);
    let decisive = model.decisive(row);
    let strongest = model.parts(decisive, row).into_iter().next().filter(|_| model.kernel != Kernel::LINEAR);
    let mut lines: Vec<Equation> =
        strongest.iter().flat_map(|(support, _)| kernel_lines(model, support.row, row)).collect();
    let value = || value_line(model, decisive, tex("f(x)"), row).about(sides_in_words(decisive.sides));
    match model.strategy {
        Strategy::Regression => lines.push(value().gives(0)),
        Strategy::TwoClasses => lines.push(value().gives(1)),
        Strategy::OneVsRest => {
            let (top, first) = (leading(&scores), lines.len());
            let classes = model.present.iter().map(|&class| usize::from(class)).zip(&model.machines);
            for (class, machine) in classes.filter(|(class, _)| top.contains(class)) {
                lines.push(value_line(model, machine, tex("f_{#1}(x)").class(class), row).gives(class));
            }
            lines[first].about = Some(message!("svm.working.responses"));
        }
        Strategy::OneVsOne | Strategy::Dag => {
            lines.push(value());
            let closest = View::titled_formulas(message!("svm.working.closest", machine: decisive.sides.name()), lines);
            return [closest].into_iter().chain(contests(model, row, &scores)).collect();
        }
    }
    vec![View::formulas(lines)]
}

/// The contests that decide the winner, and the leading classes' points.
fn contests(model: &Svm, row: &[f64], scores: &[f64]) -> [View; 2] {
    let (winner, is_dag) = (argmax(scores), model.strategy == Strategy::Dag);
    let mut played: Vec<(usize, f64, Vec<u8>)> = Vec::new();
    model.contests(|machine, gainers| {
        let value = model.decision_value(machine, row);
        played.push((machine, value, gainers[usize::from(value > 0.0)].to_vec()));
        value > 0.0
    });
    let played = &played;
    let concerning = |class: usize| {
        played.iter().filter(move |(machine, ..)| is_dag || model.machines[*machine].sides.sign(class).is_some())
    };
    let line = |&(machine, value, _): &(usize, f64, Vec<u8>)| {
        let sides = model.machines[machine].sides;
        let Sides::Pair(first, second) = sides else { return None };
        let won = message!("ensemble.working.class", class: if value > 0.0 { second } else { first });
        Some(TableRow { part: Some(machine), ..TableRow::new(vec![sides.name().into(), value.into(), won.into()]) })
    };
    let title = if is_dag { message!("svm.working.knockout") } else { message!("svm.working.contests", class: winner) };
    let header = [message!("svm.header.machine").into(), "f(x)".into(), message!("svm.working.head.winner").into()];

    let points = |class: usize| {
        let point = |(machine, _, gainers): &(usize, f64, Vec<u8>)| {
            num(gainers.contains(&(class as u8)).into()).is("v_m", Meaning::Part(*machine))
        };
        Equation::new(tex("s_{#1}").class(class), r"\sum_m `v_m`", Expr::sum(concerning(class).map(point))).gives(class)
    };
    let mut lines: Vec<Equation> = leading(scores).into_iter().map(points).collect();
    lines[0].about = Some(if is_dag { message!("svm.working.survived") } else { message!("svm.working.votes") });
    [View::table(title, header, concerning(winner).filter_map(line)), View::formulas(lines)]
}

/// In the books' form: the pair's α move by t, along the line that keeps Σ α·y = 0.
fn update(model: &Svm, rows @ [i, j]: [usize; 2]) -> View {
    let (machine, Move { before, slopes, room, amount }) = model.last_move;
    let (data, [of_i, of_j]) = (&model.data, rows.map(|row| model.meaning(row)));
    let kernel = |a: usize, b: usize| num(model.kernel.between(data.row(a), data.row(b)));
    let curvature = kernel(i, i).is("K_{ii}", of_i) + kernel(j, j).is("K_{jj}", of_j)
        - num(2.0) * kernel(i, j).is("K_{ij}", Meaning::Plain);
    let curvature = Equation::new(r"`\eta`", "`K_{ii}` + `K_{jj}` - 2 `K_{ij}`", curvature)
        .about(message!("svm.working.picked", i: data.origin[i] + 1, j: data.origin[j] + 1));

    let errors = num(0.0 - slopes[1]).is("E_j", of_j) - num(0.0 - slopes[0]).is("E_i", of_i);
    let (best, limit) =
        (errors / num(curvature.value()).is(r"\eta", Meaning::Plain), num(room).is("r", Meaning::Plain));
    let errors = model.either(message!("svm.working.errors"), message!("svm.working.tubeErrors"));
    let step = match () {
        () if curvature.value() <= 0.0 => Equation::new("`t`", "", num(amount)).about(message!("svm.working.flat")),
        () if amount < room => Equation::new("`t`", r"\frac{`E_j` - `E_i`}{`\eta`}", best).about(errors),
        () => Equation::new(
            "`t`",
            r"\min\left(\frac{`E_j` - `E_i`}{`\eta`}, `r`\right)",
            Operation::Min.of([best, limit]),
        )
        .about(message!("svm.working.clipped", errors: errors)),
    };

    let (t, sides) = (|| num(amount).is("t", Meaning::Plain), model.machines[machine].sides);
    let left = |row: usize| tex(model.either(r"\alpha_{#1}", r"\beta_{#1}")).row(data.origin[row]);
    let y = |row: usize| num(sides.sign(data.label(row)).unwrap_or_default());
    let [raised, lowered] = match model.strategy {
        Strategy::Regression => [
            Equation::update(left(i), r"`\beta_i` + `t`", num(before[0]).is(r"\beta_i", of_i) + t()),
            Equation::update(left(j), r"`\beta_j` - `t`", num(before[1]).is(r"\beta_j", of_j) - t()),
        ],
        _ => {
            let [alpha_i, alpha_j] =
                [num(before[0].abs()).is(r"\alpha_i", of_i), num(before[1].abs()).is(r"\alpha_j", of_j)];
            [
                Equation::update(left(i), r"`\alpha_i` + `y_i` `t`", alpha_i + y(i).is("y_i", of_i) * t()),
                Equation::update(left(j), r"`\alpha_j` - `y_j` `t`", alpha_j - y(j).is("y_j", of_j) * t()),
            ]
        }
    };
    let beta =
        |row: usize| model.machines[machine].supports.iter().find(|own| own.row == row).map_or(0.0, |own| own.beta);
    let has_moved_on = |(row, moved): (usize, f64)| (beta(row) - moved).abs() > 1e-9 * amount;
    let went_on = [(i, before[0] + amount), (j, before[1] - amount)].into_iter().any(has_moved_on);
    let raised = raised.about(if went_on { message!("svm.working.thenNewton") } else { message!("svm.working.moved") });
    let title = (model.machines.len() > 1).then(|| sides.name());
    View::Formulas { title, equations: vec![curvature, step, raised, lowered], unfolded: None }
}
