//! What the ensembles' working has in common, and all that of a bagged one.

use super::{Bagged, Member};
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, TableRow, Tex, View, Working, leading, num, tex};
use crate::data::Task;
use crate::models::tree::error;
use crate::numeric::{argmax, argsort};
use crate::regions::Predictor;
use crate::{Message, Value, message};

/// The most lines in a table.
const LINES: usize = 20;
/// The out-of-bag error is worked again row by row, if members × rows is no more than this: for trees, and for others.
const MOST_ANSWERS: [usize; 2] = [100_000, 10_000];

/// Of so many rounds or members: the first, which do the most, and the latest.
pub(crate) fn listed(count: usize) -> Vec<usize> {
    (0..count).filter(|&index| index + 1 < LINES || index + 1 == count).collect()
}

/// Every row of a small table, or else those with the largest sizes, the largest first.
pub(crate) fn largest_rows(sizes: &[f64]) -> Vec<usize> {
    if sizes.len() <= LINES {
        return (0..sizes.len()).collect();
    }
    let order = argsort(&sizes.iter().map(|size| -size).collect::<Vec<_>>());
    order[..LINES].iter().map(|&row| row as usize).collect()
}

/// At most `width` of the stages `0..=rounds`: from the one pointed at, or else the latest.
pub(crate) fn stages(rounds: usize, pointed: Option<usize>, width: usize) -> std::ops::Range<usize> {
    let first = pointed.unwrap_or(rounds).min((rounds + 1).saturating_sub(width));
    first..(first + width).min(rounds + 1)
}

/// The scores worth writing out, each with its symbol.
pub(crate) fn written_scores(task: Task, scores: &[f64]) -> Vec<(usize, Tex)> {
    let left = |class: usize| if task.regresses() { tex("f(x)") } else { tex("p_{#1}").class(class) };
    leading(scores).into_iter().map(|score| (score, left(score))).collect()
}

/// The answer of an ensemble that has no member.
pub(crate) fn without_members(task: Task, scores: &[f64]) -> View {
    let line = |(score, left): (usize, Tex)| Equation::new(left, "", num(scores[score])).gives(score);
    let mut lines: Vec<Equation> = written_scores(task, scores).into_iter().map(line).collect();
    lines[0].about =
        Some(if task.regresses() { message!("ensemble.working.mean") } else { message!("ensemble.working.shares") });
    View::formulas(lines)
}

impl Bagged {
    /// `recipe` says how a member is trained.
    pub(crate) fn working(&self, focus: Focus, recipe: Message) -> Working {
        let rows = num(self.data.rows() as f64).is("n", Meaning::Plain);
        let chance = Operation::Power.of([num(1.0) - num(1.0) / rows.clone(), rows]);
        let about = message!("bag.working.chance", recipe: recipe);
        let mut training = vec![View::formulas(vec![
            Equation::new("q", r"\left(1 - \frac{1}{`n`}\right)^{`n`}", chance).about(about),
        ])];
        training.extend(self.out_of_bag());
        Working {
            prediction: focus.probe.iter().map(|row| self.prediction(row)).collect(),
            update: self.members.last().map(|_| self.update(focus.probe)).into_iter().collect(),
            training,
        }
    }

    fn prediction(&self, row: &[f64]) -> View {
        let mut scores = self.prior.clone();
        self.scores(row, &mut scores);
        let Some(first) = self.members.first() else { return without_members(self.task(), &scores) };
        let ballots: Vec<Vec<f64>> = (0..self.size()).map(|index| self.ballot(index, row)).collect();
        let line = |(score, left): (usize, Tex)| {
            let terms =
                ballots.iter().enumerate().map(|(part, ballot)| num(ballot[score]).is("h_b(x)", Meaning::Part(part)));
            let mean = num(1.0) / num(self.size() as f64).is("B", Meaning::Plain) * Expr::short_sum(terms, 8);
            Equation::new(left, r"\frac{1}{`B`} \sum_b `h_b(x)`", mean).gives(score)
        };
        let mut lines: Vec<Equation> = written_scores(self.task(), &scores).into_iter().map(line).collect();
        lines[0].about = Some(match first {
            _ if self.task().regresses() => message!("bag.working.values"),
            Member::Tree(_) => message!("bag.working.leaves"),
            Member::Other(_) => message!("bag.working.votes"),
        });
        View::formulas(lines)
    }

    /// The newest member's bag, and what its answer does to the mean at the probe.
    fn update(&self, probe: Option<&[f64]>) -> View {
        let (count, rows, seen) = (self.size(), self.data.rows(), self.rows_seen());
        let share =
            num((rows - seen) as f64).is("u", Meaning::Part(count - 1)) / num(rows as f64).is("n", Meaning::Plain);
        let about = message!("bag.working.drew", member: count, rows: rows, seen: seen, left: rows - seen);
        let mut lines = vec![Equation::new(r"\frac{`u`}{`n`}", "", share).about(about)];
        if let (Some(row), 2..) = (probe, count) {
            let mut scores = self.prior.clone();
            self.scores(row, &mut scores);
            let (score, size) = (argmax(&scores), count as f64);
            let earlier = (0..count - 1).map(|index| self.ballot(index, row)[score]).sum::<f64>() / (size - 1.0);
            let before = || num(earlier).is("a", Meaning::Plain);
            let newest = num(self.ballot(count - 1, row)[score]).is("h_B(x)", Meaning::Part(count - 1));
            let mean = before() + (newest - before()) / num(size).is("B", Meaning::Plain);
            let left = written_scores(self.task(), &scores).into_iter().filter(|(own, _)| *own == score);
            let line = |(_, left)| Equation::update(left, r"`a` + \frac{`h_B(x)` - `a`}{`B`}", mean.clone());
            lines.extend(left.map(|left| line(left).about(message!("bag.working.moves"))));
        }
        View::formulas(lines)
    }

    /// The out-of-bag error, and for a table that is not too large, the rows that make it up.
    fn out_of_bag(&self) -> Vec<View> {
        let (Some(known), data, regresses) = (self.oob_error(), &self.data, self.task().regresses()) else {
            return Vec::new();
        };
        let symbols = match regresses {
            true => r"\frac{1}{`k`} \sum_i `(y_i - \hat y_i)^2`",
            false => r"\frac{1}{`k`} \sum_i `[\hat y_i \ne y_i]`",
        };
        let line =
            |numbers| vec![Equation::new(r"E_{\mathrm{oob}}", symbols, numbers).about(message!("bag.working.error"))];
        if self.size() * data.rows() > MOST_ANSWERS[usize::from(self.members[0].tree().is_none())] {
            return vec![View::formulas(line(num(known)))];
        }
        let (mut sums, mut voters) = (vec![vec![0.0; self.prior.len()]; data.rows()], vec![0_usize; data.rows()]);
        for (index, member) in self.members.iter().enumerate() {
            for (row, _) in self.bootstrap(index).0.into_iter().enumerate().filter(|(_, drawn)| *drawn == 0) {
                member.cast(data.row(row), &mut sums[row]);
                voters[row] += 1;
            }
        }
        let tested: Vec<usize> = (0..data.rows()).filter(|&row| voters[row] > 0).collect();
        tested.iter().filter(|_| regresses).for_each(|&row| sums[row][0] /= voters[row] as f64);
        let errors: Vec<f64> = tested.iter().map(|&row| error(data, row, &sums[row])).collect();

        let symbol = if regresses { r"(y_i - \hat y_i)^2" } else { r"[\hat y_i \ne y_i]" };
        let wrong = tested.iter().zip(&errors).filter(|(_, error)| **error > 0.0);
        let terms =
            wrong.map(|(&row, error)| num(data.weights[row] * error).is(symbol, Meaning::Row(data.origin[row])));
        let count = num(tested.iter().map(|&row| data.weights[row]).sum()).is("k", Meaning::Plain);
        let answer = |value: f64| match regresses {
            true => Value::from(value),
            false => message!("ensemble.working.class", class: value).into(),
        };
        let listing = |place: usize| {
            let (row, origin) = (tested[place], data.origin[tested[place]]);
            let given = if regresses { sums[row][0] } else { argmax(&sums[row]) as f64 };
            let cells = vec![(origin + 1).into(), voters[row].into(), answer(given), answer(data.targets[row])];
            TableRow { row: Some(origin), strong: !regresses && errors[place] > 0.0, ..TableRow::new(cells) }
        };
        let shown = largest_rows(&errors);
        let title = match shown.len() < tested.len() {
            true => message!("bag.working.someRows", shown: shown.len(), count: tested.len()),
            false => message!("bag.working.rows"),
        };
        let header =
            [message!("gbdt.head.row").into(), message!("bag.working.head.voters").into(), "ŷ".into(), "y".into()];
        let mean = num(1.0) / count * Expr::short_sum(terms, 6);
        vec![View::formulas(line(mean)), View::table(title, header, shown.into_iter().map(listing))]
    }
}
