//! Weighted sums in words: their terms, their equations, and the arithmetic for one row.

use super::{Responses, Terms};
use crate::core::show::{Explanation, Link, Term, View};
use crate::data::Column;
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Message, Value, message, record};

const DIGITS: [&str; 10] = ["⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"];
/// A longer equation is cut short.
const WRITTEN_TERMS: usize = 45;
/// How many rows tell the usual size of a term.
const SIZED_ROWS: usize = 50;

/// Such as x²·y.
pub(crate) fn term_name(terms: &Terms, columns: &[Column], term: usize) -> Value {
    let mut pieces: Vec<Value> = Vec::new();
    for same in terms.factors(term).chunk_by(|a, b| a == b) {
        let (dot, power) = (if pieces.is_empty() { "" } else { "·" }, same.len());
        pieces.extend([dot.into(), columns[same[0]].title()]);
        pieces.extend((power >= 10).then(|| DIGITS[power / 10].into()));
        pieces.extend((power > 1).then(|| DIGITS[power % 10].into()));
    }
    message!("sums.product", pieces: pieces).into()
}

/// What a term adds at one row. With several sums, each has a `coefficient` of its own.
pub(crate) fn term_label(
    terms: &Terms,
    columns: &[Column],
    term: usize,
    value: f64,
    coefficient: Option<f64>,
) -> Message {
    let mut name = term_name(terms, columns, term);
    if terms.factors(term).iter().any(|&column| columns[column].is_scaled()) {
        name = message!("why.ofScaled", name: name).into();
    }
    match (term, coefficient) {
        (0, _) => message!("sums.term.intercept"),
        (_, Some(coefficient)) => message!("sums.term.one", name: name, value: value, coefficient: coefficient),
        (_, None) => message!("sums.term.each", name: name, value: value),
    }
}

/// The pieces of an equation's right-hand side.
pub(crate) fn written(terms: &Terms, columns: &[Column], equation: &[f64]) -> Vec<Value> {
    let mut sum: Vec<Value> = vec![equation[0].into()];
    for (term, &coefficient) in equation.iter().enumerate().skip(1).take(WRITTEN_TERMS) {
        let sign = if coefficient < 0.0 { " − " } else { " + " };
        sum.extend([sign.into(), coefficient.abs().into(), "·".into(), term_name(terms, columns, term)]);
    }
    sum.extend((equation.len() > WRITTEN_TERMS + 1).then(|| " + …".into()));
    sum
}

/// What each column that is not in the user's units stands for.
pub(crate) fn stand_ins(columns: &[Column]) -> Vec<Message> {
    let line = |column: &Column| {
        let (sign, offset) = (if column.offset < 0.0 { "+" } else { "−" }, column.offset.abs());
        if column.unit == 1.0 {
            return message!("sums.shifted", column: column.title(), sign: sign, offset: offset);
        }
        message!("sums.scaled", column: column.title(), sign: sign, offset: offset, unit: column.unit)
    };
    columns.iter().filter(|column| column.is_scaled()).take(WRITTEN_TERMS).map(line).collect()
}

impl Responses {
    /// The columns as the equations have them.
    pub(crate) fn columns(&self) -> Vec<Column> {
        let centred = |(column, &centre): (&Column, _)| Column { offset: column.unscale(centre), ..column.clone() };
        self.data.columns.iter().zip(&self.centres).map(centred).collect()
    }

    /// An equation to read: a coefficient that is only the rounding of 0, as in an exact fit, is 0.
    fn tidied(&self, equation: &[f64]) -> Vec<f64> {
        let mut sizes = vec![0.0; equation.len()];
        for row in (0..self.data.rows()).step_by(self.data.rows().div_ceil(SIZED_ROWS)) {
            for ((size, value), coefficient) in sizes.iter_mut().zip(self.terms_of(self.data.row(row))).zip(equation) {
                *size += (coefficient * value).abs();
            }
        }
        let noise = 1e-14 * sizes.iter().sum::<f64>();
        let tidy = |(&coefficient, size): (&f64, f64)| if size > 0.0 && size < noise { 0.0 } else { coefficient };
        equation.iter().zip(sizes).map(tidy).collect()
    }

    /// `coef` and `intercept`: one row for a value or two classes, and otherwise one for each class.
    pub(crate) fn summary(&self) -> Value {
        let outputs = self.task().outputs();
        let (mut coef, mut cells) = (vec![Vec::new(); outputs], vec![0.0; outputs]);
        for term in 0..self.terms.count() {
            self.by_class(&|equation| equation[term], &mut cells);
            coef.iter_mut().zip(&cells).for_each(|(row, &cell)| row.push(cell));
        }
        let mut intercept: Vec<_> = coef.iter_mut().map(|row| Some(row.remove(0))).collect();
        self.absent().for_each(|class| intercept[class] = None);
        let first = usize::from(outputs == 2);
        record! { coef: &coef[first..], intercept: &intercept[first..] }
    }

    pub(crate) fn explain(&self, row: &[f64]) -> Explanation {
        let (values, columns, mut scores) = (self.terms_of(row), self.columns(), vec![0.0; self.task().outputs()]);
        self.scores(row, &mut scores);
        let (winner, mut terms) = (argmax(&scores), Vec::new());
        let only = (self.equations().len() == 1).then(|| self.tidied(&self.coefficients));
        for (term, &value) in values.iter().enumerate() {
            let (mut parts, coefficient) = (scores.clone(), only.as_ref().map(|equation| equation[term]));
            self.by_class(&|equation| equation[term] * value, &mut parts);
            terms.push(Term::new(term_label(&self.terms, &columns, term, value, coefficient), parts));
        }
        let sentence = match *self.present {
            [] => message!("sums.sentence.value", value: scores[0]),
            [only] => message!("sums.sentence.one", class: usize::from(only)),
            [first, second] if scores[winner] == 0.0 => {
                message!("sums.sentence.tie", class: usize::from(first), other: usize::from(second))
            }
            [_, second] if winner == usize::from(second) => {
                message!("sums.sentence.above", sum: scores[winner], class: winner)
            }
            [..] if self.present.len() == 2 => message!("sums.sentence.below", sum: -scores[winner], class: winner),
            _ => message!("sums.sentence.many", sum: scores[winner], class: winner),
        };
        let mut explanation = Explanation { sentence, terms, link: Link::Sum }.largest_first();
        let lowered =
            |class| Term::vote(message!("sums.term.absent", class: class), class, scores.len(), scores[class]);
        explanation.terms.extend(self.absent().map(lowered));
        explanation
    }

    pub(crate) fn equation_view(&self) -> View {
        let (columns, mut lines) = (self.columns(), Vec::new());
        for (place, equation) in self.equations().enumerate() {
            let sum = written(&self.terms, &columns, &self.tidied(equation));
            lines.push(match self.present.len() {
                0 | 2 => message!("sums.equation", sum: sum),
                _ => message!("sums.equationOf", class: usize::from(self.present[place]), sum: sum),
            });
        }
        lines.push(match *self.present {
            [] => message!("sums.rule.value"),
            [only] => message!("sums.sentence.one", class: usize::from(only)),
            [first, second] => message!("sums.rule.two", first: usize::from(first), second: usize::from(second)),
            _ => message!("sums.rule.many"),
        });
        lines.extend(stand_ins(&columns));
        View::Text { title: message!("sums.view.equation"), lines }
    }
}
