//! Boosting's working: the vote at the probe, the latest round's ε, α and weights, and those of every round.
//!
//! With two classes the books halve α and move the weights both ways, which comes to the same model. That is what is shown.

use super::show::name;
use super::{Ensemble, Round, Stop, losses};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, TableRow, Tex, View, Working, num, tex};
use crate::models::ensemble::{largest_rows, listed, stages, without_members, written_scores};
use crate::numeric::{argmax, argsort};
use crate::regions::Predictor;
use crate::{Value, message};

/// How many rounds' weights stand side by side, and how many answers on each side of a median.
const WEIGHT_COLUMNS: usize = 4;
const NEIGHBOURS: usize = 3;
/// The exponential of a larger vote may not be a finite number.
const LARGEST_VOTE: f64 = 500.0;

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    /// The classes that are −1 and +1.
    Two([usize; 2]),
    /// SAMME, with so many classes.
    Many(usize),
    /// AdaBoost.R2
    Values,
}

impl Ensemble {
    fn scheme(&self) -> Scheme {
        match *self.sorted.data.present_classes() {
            [] => Scheme::Values,
            [first, second] => Scheme::Two([first, second].map(usize::from)),
            ref present => Scheme::Many(present.len()),
        }
    }
}

impl Scheme {
    fn alpha(self, round: &Round) -> f64 {
        if let Self::Two(_) = self { round.vote / 2.0 } else { round.vote }
    }
}

pub(super) fn working(model: &Ensemble, focus: Focus) -> Working {
    let scheme = model.scheme();
    let mut training = vec![rule(scheme)];
    if !model.rounds.is_empty() {
        training.extend([rounds(model, scheme), weights(model, focus.part)]);
    }
    Working {
        prediction: focus.probe.map_or_else(Vec::new, |row| prediction(model, scheme, row)),
        update: update(model, scheme).into_iter().collect(),
        training,
    }
}

fn prediction(model: &Ensemble, scheme: Scheme, row: &[f64]) -> Vec<View> {
    let mut scores = model.prior.clone();
    model.scores(row, &mut scores);
    if model.rounds.is_empty() {
        return vec![without_members(model.task(), &scores)];
    }
    let (answers, parts) = (model.each(&|round| round.learner.predict(row)), 0..model.rounds.len());
    let alpha = |part: usize| num(scheme.alpha(&model.rounds[part])).is(r"\alpha_m", Meaning::Part(part));
    let total = Equation::new("`A`", r"\sum_m `\alpha_m`", Expr::short_sum(parts.clone().map(alpha), 6));
    let all = num(total.value()).is("A", Meaning::Plain);
    let lines = match scheme {
        Scheme::Two([first, second]) => {
            let sign = |part: usize| num(if answers[part] == second as f64 { 1.0 } else { -1.0 });
            let terms = parts.map(|part| alpha(part) * sign(part).is("G_m(x)", Meaning::Part(part)));
            let f = Equation::new("`f(x)`", r"\sum_m `\alpha_m` `G_m(x)`", Expr::short_sum(terms, 8))
                .about(message!("boost.working.signs", first: first, second: second));
            let (ratio, winner) = (num(f.value()).is("f(x)", Meaning::Plain) / all, argmax(&scores));
            let (symbols, sum) = match winner == second {
                true => (r"\frac12 \left(1 + \frac{`f(x)`}{`A`}\right)", num(1.0) + ratio),
                false => (r"\frac12 \left(1 - \frac{`f(x)`}{`A`}\right)", num(1.0) - ratio),
            };
            let share = Equation::new(tex("p_{#1}").class(winner), symbols, num(1.0) / num(2.0) * sum).gives(winner);
            vec![f, total.about(message!("boost.working.share")), share]
        }
        Scheme::Many(_) => {
            let line = |(class, left): (usize, Tex)| {
                let backers = parts.clone().filter(|&part| answers[part] == class as f64).map(alpha);
                let symbols = tex(r"\frac{1}{`A`} \sum_m `\alpha_m` [G_m(x) = #1]").class(class);
                Equation::new(left, symbols, num(1.0) / all.clone() * Expr::short_sum(backers, 6)).gives(class)
            };
            let shares = written_scores(model.task(), &scores).into_iter().map(line);
            [total.about(message!("boost.working.shares"))].into_iter().chain(shares).collect()
        }
        Scheme::Values => return median(model, &answers, total),
    };
    vec![View::formulas(lines)]
}

/// The answers about the weighted median, each with the votes up to it.
fn median(model: &Ensemble, answers: &[f64], total: Equation) -> Vec<View> {
    let order: Vec<usize> = argsort(answers).into_iter().map(|part| part as usize).collect();
    let running = |sum: &mut f64, &part: &usize| {
        *sum += model.rounds[part].vote;
        Some(*sum)
    };
    let (sums, half) = (order.iter().scan(0.0, running).collect::<Vec<f64>>(), model.total_vote() / 2.0);
    let middle = sums.partition_point(|&sum| sum < half);
    let line = |place: usize| {
        let part = order[place];
        let cells = vec![(part + 1).into(), answers[part].into(), model.rounds[part].vote.into(), sums[place].into()];
        TableRow { part: Some(part), strong: place == middle, ..TableRow::new(cells) }
    };
    let header = [message!("boost.round").into(), "G(x)".into(), "α".into(), message!("boost.working.head.sum").into()];
    let near = middle.saturating_sub(NEIGHBOURS)..order.len().min(middle + NEIGHBOURS + 1);
    let halved = Equation::new(r"\frac{`A`}{2}", "", num(total.value()).is("A", Meaning::Plain) / num(2.0));
    let answer = num(answers[order[middle]]).is("G_m(x)", Meaning::Part(order[middle]));
    let answer =
        Equation::new("f(x)", "`G_m(x)`", answer).about(message!("boost.working.median", round: order[middle] + 1));
    vec![
        View::formulas(vec![total.about(message!("boost.working.half")), halved, answer.gives(0)]),
        View::table(message!("boost.working.answers"), header, near.map(line)),
    ]
}

fn update(model: &Ensemble, scheme: Scheme) -> Option<View> {
    let count = model.rounds.len();
    if let Some(Stop::TooWeak(error)) = model.stop {
        return Some(View::formulas(vec![
            Equation::new(r"\varepsilon", "", num(error)).about(message!("boost.working.tooWeak")),
        ]));
    }
    let (round, data) = (model.rounds.last()?, &model.sorted.data);
    // The weights that it met, which add up to 1, and each row's loss.
    let met = round.weights.as_ref().map(|weights| {
        let answers: Vec<f64> = (0..data.rows()).map(|row| round.learner.predict(data.row(row))).collect();
        (weights.iter().map(|weight| weight / data.rows() as f64).collect::<Vec<_>>(), losses(data, &answers))
    });
    let of_row = |row: usize| Meaning::Row(data.origin[row]);
    let numbers = met.as_ref().map_or(num(round.error), |(weights, losses)| {
        let term = |row: usize| match (num(weights[row]).is("w_i", of_row(row)), scheme) {
            (weight, Scheme::Values) => weight * num(losses[row]).is("L_i", of_row(row)),
            (weight, _) => weight,
        };
        Expr::short_sum((0..data.rows()).filter(|&row| losses[row] > 0.0).map(term), 6)
    });
    let learner = name(model, count - 1);
    let mut lines = vec![match scheme {
        Scheme::Values => Equation::new(r"`\varepsilon`", r"\sum_i `w_i` `L_i`", numbers)
            .about(message!("boost.working.loss", learner: learner)),
        _ => Equation::new(r"`\varepsilon`", r"\sum_i `w_i` [G(x_i) \ne y_i]", numbers)
            .about(message!("boost.working.error", learner: learner, count: round.mistakes)),
    }];
    if model.stop == Some(Stop::Perfect) {
        lines.push(Equation::new(r"\alpha", "", num(scheme.alpha(round))).about(message!("boost.working.perfect")));
    } else {
        lines.push(vote(scheme, round.error.max(super::LEAST_ERROR), model.rate));
        if let Some((weights, losses)) = met.filter(|_| round.vote < LARGEST_VOTE) {
            lines.extend(reweighing(model, scheme, round, &weights, &losses));
        }
    }
    Some(View::formulas(lines))
}

fn vote(scheme: Scheme, error: f64, rate: f64) -> Equation {
    let error = || num(error).is(r"\varepsilon", Meaning::Plain);
    let odds = ((num(1.0) - error()) / error()).then(Operation::Ln);
    let (symbols, numbers) = match scheme {
        Scheme::Two(_) => (
            [
                r"\frac12 \ln \frac{1 - `\varepsilon`}{`\varepsilon`}",
                r"`\nu` \frac12 \ln \frac{1 - `\varepsilon`}{`\varepsilon`}",
            ],
            num(1.0) / num(2.0) * odds,
        ),
        Scheme::Many(classes) => (
            [
                r"\ln \frac{1 - `\varepsilon`}{`\varepsilon`} + \ln(`K` - 1)",
                r"`\nu` \left(\ln \frac{1 - `\varepsilon`}{`\varepsilon`} + \ln(`K` - 1)\right)",
            ],
            odds + (num(classes as f64).is("K", Meaning::Plain) - num(1.0)).then(Operation::Ln),
        ),
        Scheme::Values => (
            [r"\ln \frac{1 - `\varepsilon`}{`\varepsilon`}", r"`\nu` \ln \frac{1 - `\varepsilon`}{`\varepsilon`}"],
            odds,
        ),
    };
    if rate == 1.0 {
        return Equation::new(r"`\alpha`", symbols[0], numbers);
    }
    Equation::new(r"`\alpha`", symbols[1], num(rate).is(r"\nu", Meaning::Setting("learningRate")) * numbers)
}

/// The sum that the weights are divided by, and the new weights of the worst row and the best.
fn reweighing(model: &Ensemble, scheme: Scheme, round: &Round, weights: &[f64], losses: &[f64]) -> Vec<Equation> {
    let origin = &model.sorted.data.origin;
    let alpha = || num(scheme.alpha(round)).is(r"\alpha", Meaning::Plain);
    let (error, exp) =
        (|| num(round.error).is(r"\varepsilon", Meaning::Plain), |power: Expr| power.then(Operation::Exp));
    let grown = |row: usize| {
        let of_row = Meaning::Row(origin[row]);
        num(weights[row]).is("w_i", of_row)
            * exp(match scheme {
                Scheme::Two(_) => -(alpha() * num(1.0 - 2.0 * losses[row]).is("y_i G(x_i)", of_row)),
                _ => alpha() * num(losses[row]).is("L_i", of_row),
            })
    };
    let (symbols, total) = match scheme {
        Scheme::Two(_) => (
            r"(1 - `\varepsilon`) e^{-`\alpha`} + `\varepsilon` e^{`\alpha`}",
            (num(1.0) - error()) * exp(-alpha()) + error() * exp(alpha()),
        ),
        Scheme::Many(_) => {
            (r"1 - `\varepsilon` + `\varepsilon` e^{`\alpha`}", num(1.0) - error() + error() * exp(alpha()))
        }
        Scheme::Values => (r"\sum_i `w_i` \exp(`\alpha` `L_i`)", Expr::short_sum((0..weights.len()).map(grown), 3)),
    };
    let total = Equation::new("`Z`", symbols, total).about(message!("boost.working.total"));
    let symbols = match scheme {
        Scheme::Two(_) => r"\frac{`w_i` \exp(-`\alpha` `y_i G(x_i)`)}{`Z`}",
        _ => r"\frac{`w_i` \exp(`\alpha` `L_i`)}{`Z`}",
    };
    let line = |row: usize| {
        Equation::update(
            tex("w_{#1}").row(origin[row]),
            symbols,
            grown(row) / num(total.value()).is("Z", Meaning::Plain),
        )
    };
    let (worst, best) = (argmax(losses), argmax(&losses.iter().map(|loss| -loss).collect::<Vec<_>>()));
    let about = match scheme {
        Scheme::Values => message!("boost.working.farthest", worst: origin[worst] + 1, best: origin[best] + 1),
        _ => message!("boost.working.wrongAndRight", wrong: origin[worst] + 1, right: origin[best] + 1),
    };
    let rows = [line(worst).about(about), line(best)];
    [total].into_iter().chain(rows).collect()
}

fn rule(scheme: Scheme) -> View {
    let (symbols, about) = match scheme {
        Scheme::Two(_) => (r"\frac12 \ln \frac{1 - \varepsilon_m}{\varepsilon_m}", message!("boost.working.book")),
        Scheme::Many(_) => {
            (r"\ln \frac{1 - \varepsilon_m}{\varepsilon_m} + \ln(K - 1)", message!("boost.working.samme"))
        }
        Scheme::Values => (r"\ln \frac{1 - \varepsilon_m}{\varepsilon_m}", message!("boost.working.r2")),
    };
    View::formulas(vec![Equation::stated(r"\alpha_m", symbols).about(about)])
}

fn rounds(model: &Ensemble, scheme: Scheme) -> View {
    let decimals = |value: f64| Value::from(message!("boost.working.decimals", value: value));
    let line = |part: usize| {
        let round = &model.rounds[part];
        let cells = vec![name(model, part).into(), decimals(round.error), decimals(scheme.alpha(round))];
        TableRow { part: Some(part), ..TableRow::new(cells) }
    };
    let (parts, count) = (listed(model.rounds.len()), model.rounds.len());
    let title = match parts.len() < count {
        true => message!("ensemble.working.someRounds", first: parts.len() - 1),
        false => message!("ensemble.working.rounds"),
    };
    View::table(title, [message!("boost.round").into(), "ε".into(), "α".into()], parts.into_iter().map(line))
}

/// Those that each round met, and those that the last left.
fn weights(model: &Ensemble, pointed: Option<usize>) -> View {
    let (data, count) = (&model.sorted.data, model.rounds.len());
    let met = |stage: usize| {
        Some((stage, model.rounds.get(stage).map_or(Some(&model.weights), |round| round.weights.as_ref())?))
    };
    let mut columns: Vec<_> = stages(count, pointed, WEIGHT_COLUMNS).filter_map(met).collect();
    // A large table's earlier weights are not kept.
    columns.extend(met(count).filter(|_| columns.is_empty()));
    let rows = largest_rows(&model.weights);
    let line = |&row: &usize| {
        let shares = columns.iter().map(|(_, weights)| Value::from(weights[row] / data.rows() as f64));
        let cells = [Value::from(data.origin[row] + 1)].into_iter().chain(shares).collect();
        TableRow { row: Some(data.origin[row]), ..TableRow::new(cells) }
    };
    let heading = |&(stage, _): &(usize, _)| match stage < count {
        true => Value::from(message!("gbdt.round", round: stage + 1)),
        false => message!("ensemble.working.next").into(),
    };
    let title = match rows.len() < data.rows() {
        true => message!("boost.working.someWeights", shown: rows.len(), count: data.rows()),
        false => message!("boost.working.weights"),
    };
    View::table(
        title,
        [message!("gbdt.head.row").into()].into_iter().chain(columns.iter().map(heading)),
        rows.iter().map(line),
    )
}
