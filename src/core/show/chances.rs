//! The last lines of many models' working: from logits to probabilities.

use super::{Equation, Expr, Meaning, Operation, leading, num, tex};
use crate::numeric::top_two;

/// Beyond this, exp z is no help to a reader, and the largest logit is taken from them all.
const READABLE_LOGIT: f64 = 30.0;

/// 1 / (1 + exp(−z))
pub(crate) fn logistic_of(z: f64) -> Expr {
    num(1.0) / (num(1.0) + (-num(z).is("z", Meaning::Plain)).then(Operation::Exp))
}

/// Both probabilities, where `z` is the log-odds of the second class.
pub(crate) fn two_chances(z: f64, [first, second]: [usize; 2]) -> [Equation; 2] {
    let chance = Equation::new(tex(r"P(#1 \mid x)").class(second), r"\frac{1}{1 + \exp(-`z`)}", logistic_of(z));
    let rest = num(1.0) - num(chance.value());
    [chance.gives(second), Equation::new(tex(r"P(#1 \mid x)").class(first), "", rest).gives(first)]
}

/// The softmax for the leading classes, from a logit `z_k` for each class. One that has no rows has −∞.
pub(crate) fn many_chances(logits: &[f64]) -> Vec<Equation> {
    let (top, _) = top_two(logits);
    let is_shifted = top.abs() > READABLE_LOGIT;
    let power = |class: usize| {
        let z = num(logits[class]).is("z_k", Meaning::Class(class));
        if is_shifted { z - num(top) } else { z }.then(Operation::Exp)
    };
    let has_rows = |class: &usize| logits[*class] > f64::NEG_INFINITY;
    let total = Expr::short_sum((0..logits.len()).filter(has_rows).map(power), 4);
    let symbols = if is_shifted { r"\sum_k \exp(`z_k` - z_{\max})" } else { r"\sum_k \exp(`z_k`)" };
    let mut lines = vec![Equation::new("`Z`", symbols, total)];
    for class in leading(logits).into_iter().filter(has_rows) {
        let symbols = match (lines.len(), is_shifted) {
            (1, false) => r"\frac{\exp(`z_k`)}{`Z`}",
            (1, true) => r"\frac{\exp(`z_k` - z_{\max})}{`Z`}",
            _ => "",
        };
        let share = power(class) / num(lines[0].value()).is("Z", Meaning::Plain);
        lines.push(Equation::new(tex(r"P(#1 \mid x)").class(class), symbols, share).gives(class));
    }
    lines
}
