//! Gradient boosting's working: the sum at the probe, the latest tree's leaves, and the residuals and loss by round.

use super::show::name;
use super::{Boosted, Correction, LEAST_CURVATURE, residual_and_curvature};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, TableRow, Tex, View, Working, leading, num, tex};
use crate::models::ensemble::{largest_rows, listed, stages, without_members};
use crate::models::tree::{question, rules_of_leaves};
use crate::numeric::{argmax, top_two, without_noise};
use crate::regions::Predictor;
use crate::{Value, message};

/// How many rounds' residuals stand side by side, and how many of a tree's leaves are worked out.
const RESIDUAL_COLUMNS: usize = 7;
const LEAVES: usize = 4;
/// A sum over more rows is given as its total.
const SUMMED_ROWS: usize = 2_000;
/// Beyond this, the sums are measured from the largest, so that their exponentials stay finite.
const LARGEST_SUM: f64 = 100.0;

pub(super) fn working(model: &Boosted, focus: Focus) -> Working {
    let pointed = focus.part.filter(|&part| part < model.corrections.len());
    let mut training = vec![start(model)];
    if !model.boosted.is_empty() {
        training.extend([rounds(model), residuals(model, pointed.map(|part| part / model.boosted.len()))]);
    }
    Working {
        prediction: focus.probe.iter().map(|row| prediction(model, row)).collect(),
        update: update(model).into_iter().collect(),
        training,
    }
}

impl Boosted {
    fn of_row(&self, row: usize) -> Meaning {
        Meaning::Row(self.table.data.origin[row])
    }

    /// The output whose residual stands for a row: the one that is boosted, or else its own class's.
    fn output_of(&self, row: usize) -> usize {
        if let [only] = *self.boosted { only } else { self.table.data.label(row) }
    }

    /// A training row's prediction in one output after so many rounds, and its residual.
    fn after(&self, rounds: usize, row: usize, output: usize) -> [f64; 2] {
        let (data, mut scores) = (&self.table.data, self.start.clone());
        self.scores_after(rounds, data.row(row), &mut scores);
        let [residual, _] = residual_and_curvature(self.task, output, scores[output], data.targets[row]);
        [scores[output], if without_noise(residual.abs(), scores[output].abs()) == 0.0 { 0.0 } else { residual }]
    }

    /// The sum of squares, or the mean log loss.
    fn loss_after(&self, rounds: usize) -> f64 {
        self.losses[rounds] * if self.task.regresses() { self.table.data.rows() as f64 } else { 1.0 }
    }
}

fn prediction(model: &Boosted, row: &[f64]) -> View {
    let mut scores = model.start.clone();
    model.scores(row, &mut scores);
    let sum = |left: Tex, output: usize| {
        let own = model.corrections.iter().enumerate().filter(|(_, each)| each.output == output);
        let terms =
            own.map(|(part, each)| num(each.tree.answer(each.tree.leaf(row))[0]).is("T_m(x)", Meaning::Part(part)));
        let first = num(model.start[output]).is("f_0", Meaning::Learnt);
        let numbers = if model.rounds() == 0 { first } else { first + Expr::short_sum(terms, 8) };
        Equation::new(left, r"`f_0` + \sum_m `T_m(x)`", numbers)
    };
    let lines = match *model.boosted {
        [] => return without_members(model.task, &scores),
        _ if model.task.regresses() => vec![sum(tex("f(x)"), 0).gives(0).about(message!("gbdt.working.value"))],
        [second] => {
            let f = sum(tex("`f(x)`"), second).about(message!("gbdt.working.odds", class: second));
            let (odds, winner) = (num(f.value()).is("f(x)", Meaning::Plain), argmax(&scores));
            let (symbols, power) = match winner == second {
                true => (r"\frac{1}{1 + \exp(-`f(x)`)}", -odds),
                false => (r"\frac{1}{1 + \exp(`f(x)`)}", odds),
            };
            let share = num(1.0) / (num(1.0) + power.then(Operation::Exp));
            vec![f, Equation::new(tex("p_{#1}").class(winner), symbols, share).gives(winner)]
        }
        _ => {
            let mut f = model.start.clone();
            Boosted::add(&model.corrections, row, &mut f);
            let (top, _) = top_two(&f);
            let exp = |class: usize| {
                let own = num(f[class]).is("f_k(x)", Meaning::Class(class));
                if top.abs() > LARGEST_SUM { own - num(top) } else { own }.then(Operation::Exp)
            };
            let classes = leading(&scores).into_iter().filter(|class| model.boosted.contains(class));
            let mut lines: Vec<_> = classes.clone().map(|class| sum(tex("f_{#1}(x)").class(class), class)).collect();
            lines[0].about = Some(message!("gbdt.working.classes"));
            lines.extend(classes.map(|class| {
                let share = exp(class) / Expr::short_sum(model.boosted.iter().map(|&other| exp(other)), 4);
                let symbols = tex(r"\frac{\exp f_{#1}(x)}{\sum_k \exp `f_k(x)`}").class(class);
                Equation::new(tex("p_{#1}").class(class), symbols, share).gives(class)
            }));
            lines
        }
    };
    View::formulas(lines)
}

/// The latest round's first tree: a residual that it saw, its leaves, and the loss that the round left.
fn update(model: &Boosted) -> Option<View> {
    if model.stop.is_some() {
        return Some(View::Text { title: message!("gbdt.working.stopped"), lines: super::show::notes(model) });
    }
    let (round, trees, regresses) = (model.rounds(), model.boosted.len(), model.task.regresses());
    let part = round.checked_sub(1)? * trees;
    let (Correction { tree, output, sums }, data) = (model.corrections.get(part)?.as_ref(), &model.table.data);

    let ([before, _], origin) = (model.after(round - 1, 0, *output), data.origin[0]);
    let y =
        num(if regresses { data.targets[0] } else { f64::from(data.label(0) == *output) }).is("y_i", model.of_row(0));
    let (symbols, symbol, about) = match regresses {
        true => ("`y_i` - `f(x_i)`", "f(x_i)", message!("gbdt.working.residual", row: origin + 1)),
        false => ("`y_i` - `p_i`", "p_i", message!("gbdt.working.classResidual", row: origin + 1, class: *output)),
    };
    let residual = y - num(before).is(symbol, model.of_row(0));
    let mut lines = vec![Equation::new(tex("r_{#1}").row(origin), symbols, residual).about(about)];

    let (symbols, divisor) = match (regresses, trees) {
        (true, _) => (r"`\nu` \frac{`\sum r_i`}{`n`}", "n"),
        (false, 1) => (r"`\nu` \frac{`\sum r_i`}{`\sum p_i (1 - p_i)`}", r"\sum p_i (1 - p_i)"),
        _ => (r"`\nu` \frac{K - 1}{K} \frac{`\sum r_i`}{`\sum p_i (1 - p_i)`}", r"\sum p_i (1 - p_i)"),
    };
    for (leaf, rule) in rules_of_leaves(tree, &model.table, LEAVES) {
        let (own, left) = (sums[leaf], tex("T_{#1}(x)").text(round));
        let mut factor = num(model.rate).is(r"\nu", Meaning::Setting("learningRate"));
        if trees > 1 {
            factor = factor * (num(trees as f64 - 1.0) / num(trees as f64));
        }
        let step = num(own.residual).is(r"\sum r_i", Meaning::Part(part))
            / num(own.curvature).is(divisor, Meaning::Part(part));
        let line = match own.curvature < LEAST_CURVATURE {
            true => Equation::new(left, "", num(0.0)),
            false => Equation::new(left, symbols, factor * step),
        };
        lines.push(line.about(if rule.is_empty() {
            message!("gbdt.working.oneLeaf")
        } else {
            message!("gbdt.working.leaf", rule: rule)
        }));
        if regresses && round == 1 {
            let added = num(tree.answer(leaf)[0]).is("T_1(x)", Meaning::Part(part));
            lines.push(Equation::new(
                "f_1(x)",
                "`f_0` + `T_1(x)`",
                num(model.start[0]).is("f_0", Meaning::Learnt) + added,
            ));
        }
    }
    lines.push(loss(model).about(message!("gbdt.working.loss", round: round)));
    let (count, tree) = (tree.leaves_and_depth().0, name(model, part));
    let title = if count > LEAVES {
        message!("gbdt.working.someLeaves", tree: tree, shown: LEAVES, count: count)
    } else {
        tree
    };
    Some(View::titled_formulas(title, lines))
}

fn loss(model: &Boosted) -> Equation {
    let (data, outputs) = (&model.table.data, model.start.len());
    let chance = |row: usize| model.predicted[row * outputs + data.label(row)];
    let weighted = |row: usize, term: Expr| if data.weights[row] == 1.0 { term } else { num(data.weights[row]) * term };
    let is_summed =
        data.rows() <= SUMMED_ROWS && (model.task.regresses() || (0..data.rows()).all(|row| chance(row) > 0.0));
    let term = |row: usize| match model.task.regresses() {
        true => weighted(row, num(data.targets[row] - model.predicted[row]).is("r_i", model.of_row(row)).pow(2.0)),
        false => weighted(row, num(chance(row)).is("p(y_i)", model.of_row(row)).then(Operation::Ln)),
    };
    let numbers = match (is_summed, model.task.regresses()) {
        (false, _) => num(model.loss_after(model.rounds())),
        (true, true) => Expr::sum((0..data.rows()).map(term)),
        (true, false) => -(num(1.0) / num(data.rows() as f64) * Expr::short_sum((0..data.rows()).map(term), 3)),
    };
    Equation::new(
        "L",
        if model.task.regresses() { r"\sum_i `r_i`^2" } else { r"-\frac{1}{n} \sum_i \ln `p(y_i)`" },
        numbers,
    )
}

/// The best constant.
fn start(model: &Boosted) -> View {
    let data = &model.table.data;
    let rows = || num(data.rows() as f64).is("n", Meaning::Plain);
    let count = |is_counted: &dyn Fn(usize) -> bool| {
        num((0..data.rows()).filter(|&row| is_counted(data.label(row))).map(|row| data.weights[row]).sum())
    };
    let line = match *model.boosted {
        _ if model.task.regresses() => {
            let total = num(data.targets.iter().zip(&data.weights).map(|(y, weight)| y * weight).sum());
            Equation::new("f_0", r"\frac{`\sum_i y_i`}{`n`}", total.is(r"\sum_i y_i", Meaning::Plain) / rows())
                .about(message!("gbdt.working.mean"))
        }
        [] => {
            return View::Text {
                title: message!("gbdt.working.stopped"),
                lines: vec![message!("gbdt.working.oneClass")],
            };
        }
        [second] => {
            let own = count(&|class| class == second).is("n_1", Meaning::Class(second));
            let odds = own / count(&|class| class != second).is("n_0", Meaning::Plain);
            Equation::new("f_0", r"\ln \frac{`n_1`}{`n_0`}", odds.then(Operation::Ln))
                .about(message!("gbdt.working.startOdds", class: second))
        }
        [first, ..] => {
            let share = count(&|class| class == first).is("n_k", Meaning::Class(first)) / rows();
            Equation::new("f_0", r"\ln \frac{`n_k`}{`n`}", share.then(Operation::Ln))
                .about(message!("gbdt.working.startShare", class: first))
        }
    };
    View::formulas(vec![line])
}

fn rounds(model: &Boosted) -> View {
    let trees = model.boosted.len();
    let line = |round: usize| {
        let split = model.corrections[round * trees].tree.split(0).filter(|_| trees == 1);
        let name = match split {
            Some(split) => message!("gbdt.working.cut", round: round + 1, test: question(&model.table, split)),
            None => message!("gbdt.round", round: round + 1),
        };
        TableRow { part: Some(round * trees), ..TableRow::new(vec![name.into(), model.loss_after(round + 1).into()]) }
    };
    let shown = listed(model.rounds());
    let title = match shown.len() < model.rounds() {
        true => message!("ensemble.working.someRounds", first: shown.len() - 1),
        false => message!("ensemble.working.rounds"),
    };
    let loss = if model.task.regresses() { message!("gbdt.working.head.squares") } else { message!("gbdt.logLoss") };
    let first = TableRow::new(vec![message!("gbdt.working.start").into(), model.loss_after(0).into()]);
    View::table(
        title,
        [message!("boost.round").into(), loss.into()],
        [first].into_iter().chain(shown.into_iter().map(line)),
    )
}

/// Those that each round left.
fn residuals(model: &Boosted, pointed: Option<usize>) -> View {
    let (data, columns) = (&model.table.data, stages(model.rounds(), pointed, RESIDUAL_COLUMNS));
    let size = |row: usize| {
        let output = model.output_of(row);
        residual_and_curvature(model.task, output, model.predicted[row * model.start.len() + output], data.targets[row])
            [0]
        .abs()
    };
    let rows = largest_rows(&(0..data.rows()).map(size).collect::<Vec<_>>());
    let line = |&row: &usize| {
        let residuals = columns.clone().map(|rounds| Value::from(model.after(rounds, row, model.output_of(row))[1]));
        let cells = [Value::from(data.origin[row] + 1)].into_iter().chain(residuals).collect();
        TableRow { row: Some(data.origin[row]), ..TableRow::new(cells) }
    };
    let heading = |rounds: usize| match rounds {
        0 => Value::from(message!("gbdt.working.start")),
        _ => rounds.into(),
    };
    let what = match *model.boosted {
        _ if model.task.regresses() => message!("gbdt.working.residuals"),
        [class] => message!("gbdt.working.residualsOf", class: class),
        _ => message!("gbdt.working.ownResiduals"),
    };
    let title = match rows.len() < data.rows() {
        true => message!("gbdt.working.someResiduals", what: what, shown: rows.len(), count: data.rows()),
        false => what,
    };
    View::table(
        title,
        [message!("gbdt.head.row").into()].into_iter().chain(columns.clone().map(heading)),
        rows.iter().map(line),
    )
}
