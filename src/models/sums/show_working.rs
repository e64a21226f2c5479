//! Weighted sums as formulas.

use super::show::term_name;
use super::{Responses, Terms};
use crate::core::show::{Equation, Expr, Meaning, Tex, View, leading, num, tex};
use crate::data::Column;
use crate::message;
use crate::regions::Predictor;

/// `left` = w·x + b at a row whose terms are `values`. `equation` is b and then w.
pub(crate) fn weighted_sum(left: impl Into<Tex>, terms: &Terms, equation: &[f64], values: &[f64]) -> Equation {
    let (symbols, input) = match terms.degree {
        1 => (r"\sum_j `w_j` `x_j` + `b`", "x_j"),
        _ => (r"\sum_j `w_j` `\phi_j(x)` + `b`", r"\phi_j(x)"),
    };
    let product = |j: usize| num(equation[j]).is("w_j", Meaning::Learnt) * num(values[j]).is(input, Meaning::Probe);
    Equation::new(
        left,
        symbols,
        Expr::sum((1..equation.len()).map(product)) + num(equation[0]).is("b", Meaning::Learnt),
    )
}

/// A penalty's sum over the coefficients.
pub(crate) fn penalised(slopes: &[f64], size: &dyn Fn(Expr) -> Expr) -> Expr {
    Expr::short_sum(slopes.iter().map(|&slope| size(num(slope).is("w_j", Meaning::Learnt))), 4)
}

impl Responses {
    /// From a row to its scores.
    pub(crate) fn prediction(&self, row: &[f64]) -> View {
        let (values, mut scores) = (self.terms_of(row), vec![0.0; self.task().outputs()]);
        self.scores(row, &mut scores);
        let sum = |left: Tex, place: usize| {
            weighted_sum(left, &self.terms, &self.coefficients[place * values.len()..][..values.len()], &values)
        };
        let mut lines = match *self.present {
            [] => vec![sum(tex("f(x)"), 0).gives(0).about(message!("sums.working.value"))],
            [only] => {
                let about = message!("sums.sentence.one", class: usize::from(only));
                vec![Equation::new("f(x)", "", num(0.0)).gives(only.into()).about(about)]
            }
            [first, second] => {
                let about = message!("sums.rule.two", first: usize::from(first), second: usize::from(second));
                vec![sum(tex("f(x)"), 0).gives(second.into()).about(about)]
            }
            _ => {
                let top = leading(&scores);
                let classes = self.present.iter().map(|&class| usize::from(class)).enumerate();
                let line = |(place, class)| sum(tex("f_{#1}(x)").class(class), place).gives(class);
                let mut lines: Vec<_> = classes.filter(|(_, class)| top.contains(class)).map(line).collect();
                lines[0].about = Some(message!("sums.rule.many"));
                lines
            }
        };
        lines.splice(0..0, self.terms.listed(&self.columns(), &values));
        View::formulas(lines)
    }
}

impl Terms {
    /// φ(x), with the name of each term, if it is not x itself.
    pub(crate) fn listed(&self, columns: &[Column], values: &[f64]) -> Option<Equation> {
        const NAMED: usize = 9;
        let names: Vec<_> = (1..self.count().min(NAMED + 1)).map(|j| term_name(self, columns, j)).collect();
        let about = match self.count() - 1 - names.len() {
            0 => message!("sums.working.terms", names: names),
            more => message!("sums.working.firstTerms", names: names, more: more),
        };
        (self.degree > 1).then(|| Equation::new(r"\phi(x)", "", Expr::vector(&values[1..])).about(about))
    }
}
