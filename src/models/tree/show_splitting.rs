//! What one split gains, term by term: the branches' impurities, the gain, the split information and the ratio.

use super::criterion::{Criterion, Instance};
use super::node::{Split, Test};
use super::rules::Method;
use super::setting::Setting;
use super::show_impurity::{bits, impurity, naming, weight_of};
use super::show_words::branch_listing;
use crate::core::show::{Equation, Expr, Meaning, Operation, Tex, num};
use crate::{Value, message};

/// The most branches that have a line of their own.
const WRITTEN_BRANCHES: usize = 10;
/// The most categories that name a branch.
const NAMED_CATEGORIES: usize = 2;

pub(super) struct Splitting<'a> {
    setting: &'a Setting,
    split: Split<'a>,
    /// The rows that take one branch, and those of each branch that has any.
    known: Vec<Instance>,
    branches: Vec<(usize, Vec<Instance>)>,
    /// The weight of the rows that go down every branch for want of the cell, and of all the node's rows.
    unknown: f64,
    total: f64,
}

impl<'a> Splitting<'a> {
    pub(super) fn of(setting: &'a Setting, rows: &[Instance], split: Split<'a>) -> Self {
        let (mut parts, mut known, mut unknown) = (vec![Vec::new(); split.branches()], Vec::new(), 0.0);
        for &row in rows {
            match split.branch(setting.sorted.data.cell(row.row as usize, split.column)) {
                Some(branch) => [&mut parts[branch], &mut known].into_iter().for_each(|rows| rows.push(row)),
                None => unknown += row.weight,
            }
        }
        let branches = parts.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty()).collect();
        Self { setting, split, known, branches, unknown, total: weight_of(rows) }
    }

    /// A line for each branch, and then its merit.
    pub(super) fn in_full(&self, gain: f64) -> Vec<Equation> {
        let line = |(place, (branch, rows)): (usize, &(usize, Vec<Instance>))| {
            let left = naming(self.setting.rules.criterion, "#1(D_{#2})").text(self.label(*branch));
            let line = Equation { left, ..self.impurity(rows) };
            // The formula is the node's own, and its symbols are needed only for a variance's many numbers.
            let is_stated = place == 0 && self.setting.sorted.data.task.regresses();
            if is_stated { line } else { Equation { symbols: "".into(), ..line } }
        };
        let branches = self.branches.iter().take(WRITTEN_BRANCHES).enumerate().map(line);
        branches.chain(self.merit(gain)).collect()
    }

    /// What the split is judged by. `gain` is as the search found it, from which C4.5's charge can be told.
    pub(super) fn merit(&self, gain: f64) -> Vec<Equation> {
        let (method, criterion) = (self.setting.rules.method, self.setting.rules.criterion);
        let known = weight_of(&self.known);
        let term = |(_, rows): &(usize, Vec<Instance>)| {
            let share = num(weight_of(rows)).is("|D_v|", Meaning::Learnt) / num(known);
            share * num(self.impurity(rows).value()).is("#1(D_v)", Meaning::Plain)
        };
        let (after, before) = (Expr::sum(self.branches.iter().map(term)), self.impurity(&self.known));
        let whole = |symbol| num(before.value()).is(symbol, Meaning::Plain);
        if criterion != Criterion::Entropy {
            let after =
                Equation::new(self.tex("`#1(D, #2)`"), self.tex(r"\sum_v \frac{`|D_v|`}{|D|} `#1(D_v)`"), after);
            let decrease = whole("#1(D)") - num(after.value()).is("#1(D, #2)", Meaning::Plain);
            return vec![after, Equation::new(r"\Delta", self.tex("`#1(D)` - `#1(D, #2)`"), decrease)];
        }
        let left = self.tex(r"`\text{Gain}(D, #2)`");
        let mut lines = if self.unknown > 0.0 {
            let symbols = self.tex(r"`\rho` \left(`#1(\tilde D)` - \sum_v \frac{`|D_v|`}{|\tilde D|} `#1(D_v)`\right)");
            let rho = (num(known) / num(self.total)).is(r"\rho", Meaning::Plain);
            let gain = Equation::new(left, symbols, rho * (whole(r"#1(\tilde D)") - after));
            let before = Equation { left: self.tex(r"`#1(\tilde D)`"), ..before };
            vec![before.about(message!("tree.working.missing")), gain]
        } else {
            let symbols = self.tex(r"`#1(D)` - \sum_v \frac{`|D_v|`}{|D|} `#1(D_v)`");
            vec![Equation::new(left, symbols, whole("#1(D)") - after)]
        };
        if method != Method::Cart {
            let gross = lines[lines.len() - 1].value();
            lines.extend(self.ratio(gross, gain));
        }
        lines
    }

    fn ratio(&self, gross: f64, net: f64) -> [Equation; 2] {
        let sizes = self.branches.iter().map(|(_, rows)| weight_of(rows)).chain([self.unknown]);
        let share = |size: f64| num(size).is("|D_v|", Meaning::Learnt) / num(self.total);
        let information = Equation::new(
            self.tex(r"`\text{SplitInfo}(D, #2)`"),
            r"-\sum_v \frac{`|D_v|`}{|D|} \log_2 \frac{`|D_v|`}{|D|}",
            bits(sizes.filter(|&size| size > 0.0).map(share).collect()),
        );
        let gain = num(gross).is(r"\text{Gain}(D, #2)", Meaning::Plain);
        let over = num(information.value()).is(r"\text{SplitInfo}(D, #2)", Meaning::Plain);
        let (left, method) = (self.tex(r"\text{GainRatio}(D, #2)"), self.setting.rules.method);
        let ratio = if method == Method::C45 && self.split.test == Test::Cuts {
            let choices = num(((gross - net) * self.total).exp2().round()).is("m", Meaning::Plain);
            let symbols = self.tex(r"\frac{`\text{Gain}(D, #2)` - \log_2 `m` / |D|}{`\text{SplitInfo}(D, #2)`}");
            Equation::new(left, symbols, (gain - choices.then(Operation::Log2) / num(self.total)) / over)
                .about(message!("tree.working.charge"))
        } else {
            Equation::new(left, self.tex(r"\frac{`\text{Gain}(D, #2)`}{`\text{SplitInfo}(D, #2)`}"), gain / over)
        };
        let about = match method {
            Method::Id3 => Some(message!("tree.working.unusedRatio")),
            _ => (self.unknown > 0.0).then(|| message!("tree.working.missingBranch")),
        };
        [Equation { about, ..information }, ratio]
    }

    fn impurity(&self, rows: &[Instance]) -> Equation {
        impurity(self.setting.rules.criterion, &self.setting.sorted.data, rows)
    }

    /// `#1` is the criterion, and `#2` the column.
    fn tex(&self, source: &'static str) -> Tex {
        naming(self.setting.rules.criterion, source).text(self.setting.sorted.data.columns[self.split.column].title())
    }

    fn label(&self, branch: usize) -> Value {
        let Self { setting, split, .. } = self;
        match (split.test, split.keys.get(branch)) {
            (Test::Each | Test::EachListed, Some(&key)) => setting.sorted.data.columns[split.column].show(key),
            _ => branch_listing(&setting.sorted, *split, branch, NAMED_CATEGORIES).into(),
        }
    }
}
