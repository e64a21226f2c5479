//! One machine's optimisation problem with its numbers: w and b, both objectives, and each row's KKT case.

use super::kernel::{Form, Kernel};
use super::show_working::sides_in_words;
use super::smo::Status;
use super::{Machine, Sides, Strategy, Support, Svm};
use crate::core::show::{Equation, Expr, Meaning, Operation, TableRow, View, num, tex};
use crate::models::ensemble::listed;
use crate::numeric::{argsort, without_noise};
use crate::{Message, Value, message};

/// A table with more rows than three times this lists so many of each case.
const ROWS_OF_A_CASE: usize = 10;
/// With more support vectors, w is summed entry by entry.
const SUMMED_VECTORS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Zero,
    Free,
    Bound,
}

/// How one training row stands with one machine.
struct Standing {
    /// Its slack is measured on the side that its β pulls from, and is below 0 short of the margin or the tube's edge.
    support: Support,
    /// ξ
    slack: f64,
    case: Case,
    target: f64,
    /// f without b.
    sum: f64,
}

fn standings(model: &Svm, machine: &Machine) -> Vec<Standing> {
    let (data, mut supports) = (&model.data, machine.supports.iter().peekable());
    let target = |row: usize| match machine.sides {
        Sides::Values => Some((row, data.targets[row])),
        sides => Some((row, sides.sign(data.label(row))?)),
    };
    let standing = |(place, (row, target)): (usize, (usize, f64))| {
        // A machine whose turn has not come has f = 0.
        let residual = machine.residuals.get(place).copied().unwrap_or(target);
        let miss = residual - machine.bias;
        let slack = model.either(target * miss, miss.abs() - model.epsilon);
        let support = supports.next_if(|own| own.row == row).copied().unwrap_or(Support { row, beta: 0.0, slack });
        let case = match support.beta.abs() {
            0.0 => Case::Zero,
            alpha if alpha < model.c * data.weights[row] => Case::Free,
            _ => Case::Bound,
        };
        Standing {
            support,
            slack: without_noise(slack, target.abs() + model.epsilon),
            case,
            target,
            sum: target - residual,
        }
    };
    (0..data.rows()).filter_map(target).enumerate().map(standing).collect()
}

pub(super) fn training(model: &Svm, part: Option<usize>) -> Vec<View> {
    let usual = if model.has(Status::Running) { model.last_move.0 } else { 0 };
    let place = part.filter(|&part| part < model.machines.len()).unwrap_or(usual);
    let (machine, is_one) = (&model.machines[place], model.machines.len() == 1);
    let rows = standings(model, machine);

    let mut lines = vec![problem(model, machine)];
    lines.extend(normal(model, machine));
    lines.push(bias(model, machine, &rows));
    lines.extend(objectives(model, machine, &rows));
    let mut views: Vec<View> = (!is_one).then(|| machines(model, place)).into_iter().collect();
    views.push(View::Formulas { title: (!is_one).then(|| machine.sides.name()), equations: lines, unfolded: None });
    views.extend([conditions(model, &rows), by_row(model, machine, &rows)]);
    views
}

fn machines(model: &Svm, shown: usize) -> View {
    let line = |part: usize| {
        let Machine { sides, supports, bias, .. } = &model.machines[part];
        let cells = vec![sides.name().into(), supports.len().into(), (*bias).into()];
        TableRow { part: Some(part), strong: part == shown, ..TableRow::new(cells) }
    };
    let (parts, count) = (listed(model.machines.len()), model.machines.len());
    let header = [message!("svm.header.machine").into(), message!("svm.header.supports").into(), "b".into()];
    View::table(message!("svm.working.machines", shown: parts.len(), count: count), header, parts.into_iter().map(line))
}

fn problem(model: &Svm, machine: &Machine) -> Equation {
    let statement = match (model.strategy == Strategy::Regression, model.c.is_finite()) {
        (false, true) => {
            r"\min \tfrac12 \lVert w \rVert^2 + `C` \sum_i \xi_i,\allowbreak\quad y_i f(x_i) \ge 1 - \xi_i"
        }
        (false, false) => r"\min \tfrac12 \lVert w \rVert^2,\allowbreak\quad y_i f(x_i) \ge 1",
        (true, true) => {
            r"\min \tfrac12 \lVert w \rVert^2 + `C` \sum_i \xi_i,\allowbreak\quad |y_i - f(x_i)| \le `\varepsilon` + \xi_i"
        }
        (true, false) => r"\min \tfrac12 \lVert w \rVert^2,\allowbreak\quad |y_i - f(x_i)| \le `\varepsilon`",
    };
    let mut sentences = vec![sides_in_words(machine.sides)];
    let is_weighted = model.c.is_finite() && model.data.weights.iter().any(|&weight| weight != 1.0);
    sentences.extend(is_weighted.then(|| message!("svm.working.weighted")));
    sentences.extend(model.data.columns.iter().any(|own| own.is_scaled()).then(|| message!("svm.working.scaled")));
    Equation::stated(statement, "").about(message!("svm.working.sentences", sentences: sentences))
}

/// w, for the linear kernel.
fn normal(model: &Svm, machine: &Machine) -> Vec<Equation> {
    let (data, supports) = (&model.data, &machine.supports);
    if model.kernel != Kernel::LINEAR || supports.is_empty() {
        return Vec::new();
    }
    if supports.len() <= SUMMED_VECTORS {
        let term =
            |own: &Support| model.coefficient(own) * Expr::vector(data.row(own.row)).is("x_i", model.meaning(own.row));
        let symbols = model.either(r"\sum_i `\alpha_i` `y_i` `x_i`", r"\sum_i `\beta_i` `x_i`");
        return vec![Equation::new("w", symbols, Expr::sum(supports.iter().map(term)))];
    }
    let entry = |column: usize| {
        let term = |own: &Support| {
            model.coefficient(own) * num(data.cell(own.row, column)).is("x_{ij}", model.meaning(own.row))
        };
        let symbols = model.either(r"\sum_i `\alpha_i` `y_i` `x_{ij}`", r"\sum_i `\beta_i` `x_{ij}`");
        Equation::new(tex("w_{#1}").text(column + 1), symbols, Expr::short_sum(supports.iter().map(term), 4))
    };
    let whole = Equation::new("w", "", Expr::vector(&model.normal_of(machine)));
    (0..data.width().min(2)).map(entry).chain([whole]).collect()
}

fn bias(model: &Svm, machine: &Machine, rows: &[Standing]) -> Equation {
    let term = |&Standing { support: Support { row, beta, .. }, target, sum, .. }: &Standing| {
        let gap = num(target).is("y_i", model.meaning(row)) - num(sum).is("g(x_i)", model.meaning(row));
        let epsilon = num(model.epsilon).is(r"\varepsilon", Meaning::Setting("epsilon"));
        model.either(gap.clone(), if beta > 0.0 { gap - epsilon } else { gap + epsilon })
    };
    let free: Vec<Expr> = rows.iter().filter(|row| row.case == Case::Free).map(term).collect();
    if free.is_empty() {
        return Equation::new("b", "", num(machine.bias)).about(message!("svm.working.noneFree"));
    }
    let symbols = model.either(
        r"\frac{1}{`k`} \sum_i (`y_i` - `g(x_i)`)",
        r"\frac{1}{`k`} \sum_i (`y_i` - `g(x_i)` \mp `\varepsilon`)",
    );
    let count = free.len();
    let mean = (num(1.0) / num(count as f64).is("k", Meaning::Plain)) * Expr::short_sum(free, 2);
    let about = model.either(message!("svm.working.bias"), message!("svm.working.tubeBias"));
    Equation::new("b", symbols, mean).about(about)
}

fn objectives(model: &Svm, machine: &Machine, rows: &[Standing]) -> Vec<Equation> {
    const NORM: &str = r"\lVert w \rVert^2";
    let supports = || rows.iter().filter(|row| row.case != Case::Zero);
    let left = r"`\lVert w \rVert^2`";
    let norm = if model.kernel == Kernel::LINEAR {
        let squares = model.normal_of(machine).into_iter().map(|w| num(w).is("w_j", Meaning::Learnt).pow(2.0));
        Equation::new(left, r"\sum_j `w_j`^2", Expr::sum(squares))
    } else {
        let term = |own: &Standing| {
            model.coefficient(&own.support) * num(own.sum).is("g(x_i)", model.meaning(own.support.row))
        };
        let symbols = model.either(r"\sum_i `\alpha_i` `y_i` `g(x_i)`", r"\sum_i `\beta_i` `g(x_i)`");
        let about = if model.kernel.form == Form::Sigmoid {
            message!("svm.working.noSpace")
        } else {
            message!("svm.working.norm")
        };
        Equation::new(left, symbols, Expr::short_sum(supports().map(term), 4)).about(about)
    };
    let square = num(norm.value()).is(NORM, Meaning::Plain);
    let half = || num(1.0) / num(2.0) * square.clone();
    let mut lines = vec![norm];
    if model.strategy != Strategy::Regression && square.value() > 0.0 {
        let width = num(2.0) / square.clone().then(Operation::Sqrt);
        lines.push(Equation::new(r"\frac{2}{\lVert w \rVert}", "", width).about(message!("svm.working.width")));
    }

    let primal = if model.c.is_finite() {
        let slack = |&Standing { support: Support { row, .. }, slack, .. }: &Standing| {
            (slack > 0.0).then(|| num(model.data.weights[row] * slack).is(r"\xi_i", model.meaning(row)))
        };
        let penalty = num(model.c).is("C", Meaning::Setting("c")) * Expr::short_sum(rows.iter().filter_map(slack), 4);
        Equation::new("`P`", r"\tfrac12 `\lVert w \rVert^2` + `C` \sum_i `\xi_i`", half() + penalty)
    } else {
        Equation::new("`P`", r"\tfrac12 `\lVert w \rVert^2`", half())
    };
    let dual = if model.strategy == Strategy::Regression {
        let gain = |own: &Standing| {
            num(own.target).is("y_i", model.meaning(own.support.row)) * model.coefficient(&own.support)
        };
        let sizes = num(supports().map(|own| own.support.beta.abs()).sum()).is(r"\sum_i |\beta_i|", Meaning::Plain);
        let cost = num(model.epsilon).is(r"\varepsilon", Meaning::Setting("epsilon")) * sizes;
        let symbols = r"\sum_i `y_i` `\beta_i` - `\varepsilon` `\sum_i |\beta_i|` - \tfrac12 `\lVert w \rVert^2`";
        Equation::new("`D`", symbols, Expr::short_sum(supports().map(gain), 4) - cost - half())
    } else {
        let alpha = |own: &Standing| num(own.support.beta.abs()).is(r"\alpha_i", model.meaning(own.support.row));
        let symbols = r"\sum_i `\alpha_i` - \tfrac12 `\lVert w \rVert^2`";
        Equation::new("`D`", symbols, Expr::short_sum(supports().map(alpha), 4) - half())
    };
    let gap = num(primal.value()).is("P", Meaning::Plain) - num(dual.value()).is("D", Meaning::Plain);
    lines.extend([primal.about(message!("svm.working.primal")), dual.about(message!("svm.working.dual"))]);
    // Until a hard margin is found, w breaks the constraints, and P bounds nothing.
    if model.c.is_finite() || machine.status == Status::Converged {
        lines.push(Equation::new("`P` - `D`", "", gap).about(message!("svm.working.gap")));
    }
    lines
}

fn conditions(model: &Svm, rows: &[Standing]) -> View {
    let count = |case: Case| rows.iter().filter(|row| row.case == case).count();
    let (zero, free, bound) = (count(Case::Zero), count(Case::Free), count(Case::Bound));
    let statements = model.either(
        [
            r"\alpha_i = 0 \implies y_i f(x_i) \ge 1",
            r"0 < \alpha_i < C \implies y_i f(x_i) = 1",
            r"\alpha_i = C \implies y_i f(x_i) \le 1",
        ],
        [
            r"\beta_i = 0 \implies |y_i - f(x_i)| \le \varepsilon",
            r"0 < |\beta_i| < C \implies |y_i - f(x_i)| = \varepsilon",
            r"|\beta_i| = C \implies |y_i - f(x_i)| \ge \varepsilon",
        ],
    );
    let abouts = [
        message!("svm.working.zero", count: zero),
        message!("svm.working.free", count: free),
        message!("svm.working.bound", count: bound),
    ];
    let lines =
        statements.into_iter().zip(abouts).map(|(statement, about)| Equation::stated(statement, "").about(about));
    let cases = if model.c.is_finite() { 3 } else { 2 };
    View::titled_formulas(message!("svm.working.conditions", tolerance: model.tolerance), lines.take(cases).collect())
}

fn case_in_words(model: &Svm, &Standing { case, support: Support { slack, .. }, .. }: &Standing) -> Message {
    let is_met = match case {
        Case::Zero => slack <= model.tolerance,
        Case::Free => slack.abs() <= model.tolerance,
        Case::Bound => slack >= -model.tolerance,
    };
    match case {
        _ if !is_met => message!("svm.place.unsettled"),
        _ if slack.abs() <= model.tolerance => model.either(message!("svm.place.on"), message!("svm.place.onTube")),
        Case::Zero => model.either(message!("svm.working.beyond"), message!("svm.working.insideTube")),
        _ if model.strategy == Strategy::Regression => message!("svm.place.outsideTube"),
        _ if slack < 1.0 => message!("svm.place.inside"),
        _ => message!("svm.place.wrong"),
    }
}

fn by_row(model: &Svm, machine: &Machine, rows: &[Standing]) -> View {
    let order = argsort(&rows.iter().map(|row| -row.support.slack).collect::<Vec<_>>());
    let most = if rows.len() <= 3 * ROWS_OF_A_CASE { rows.len() } else { ROWS_OF_A_CASE };
    let of_case = |case: Case| order.iter().map(|&i| &rows[i as usize]).filter(move |row| row.case == case).take(most);
    let mut shown: Vec<&Standing> = [Case::Free, Case::Bound, Case::Zero].into_iter().flat_map(of_case).collect();
    let title = if shown.len() == rows.len() {
        shown = rows.iter().collect();
        message!("svm.working.rows")
    } else {
        message!("svm.working.someRows", shown: shown.len(), count: rows.len())
    };
    // Digits below the tolerance mean nothing.
    let scale = 10_f64.powf(-model.either(model.tolerance.min(1e-3), model.tolerance).log10().floor());
    let rounded = |value: f64| Value::from((value * scale).round() / scale + 0.0);
    let line = |own: &Standing| {
        let (Support { row, beta, .. }, f) = (own.support, own.sum + machine.bias);
        let [weight, margin] = model.either([beta.abs(), own.target * f], [beta, own.target - f]);
        let (origin, case) = (model.data.origin[row], case_in_words(model, own));
        let cells = vec![(origin + 1).into(), weight.into(), rounded(margin), rounded(own.slack), case.into()];
        TableRow { row: Some(origin), ..TableRow::new(cells) }
    };
    let [weight, margin] = model.either(["α", "y·f(x)"], ["β", "y−f(x)"]).map(Value::from);
    let header =
        [message!("gbdt.head.row").into(), weight, margin, "ξ".into(), message!("svm.working.head.case").into()];
    View::table(title, header, shown.into_iter().map(line))
}
