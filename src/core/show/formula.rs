//! A model's working: each formula in symbols, then with this scene's numbers in it, and then its result.

use serde::Serialize;

use super::{Expr, View};
use crate::numeric::argsort;
use crate::{Message, Value};

/// What the Working page shows.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Working {
    /// From the probe to its scores. Empty if there is no probe.
    pub prediction: Vec<View>,
    /// What the latest step of the timeline changed.
    pub update: Vec<View>,
    /// How the model follows from the rows.
    pub training: Vec<View>,
}

/// TeX with two additions. `#1`, `#2` and so on are its `names`, and whatever is between backticks is a symbol
/// whose numbers are marked with [`Expr::is`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tex {
    pub source: &'static str,
    pub names: Vec<Name>,
}

/// Words in a formula. They may be the user's, so the page sets them as plain text.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "is", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Name {
    /// Text, a number or a message.
    Text(Value),
    Class(usize),
    /// One of the user's rows, written as its number from 1.
    Row(u32),
}

pub(crate) fn tex(source: &'static str) -> Tex {
    Tex { source, names: Vec::new() }
}

impl From<&'static str> for Tex {
    fn from(source: &'static str) -> Self {
        tex(source)
    }
}

impl Tex {
    pub(crate) fn text(self, text: impl Into<Value>) -> Self {
        self.name(Name::Text(text.into()))
    }

    pub(crate) fn class(self, class: usize) -> Self {
        self.name(Name::Class(class))
    }

    pub(crate) fn row(self, row: u32) -> Self {
        self.name(Name::Row(row))
    }

    fn name(mut self, name: Name) -> Self {
        self.names.push(name);
        self
    }
}

/// `left = symbols = numbers = values`
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Equation {
    /// A sentence that leads up to it.
    pub about: Option<Message>,
    pub left: Tex,
    /// Whether it gives `left` a new value, and so has an arrow.
    pub is_update: bool,
    /// Empty for a line that repeats the formula of the one above.
    pub symbols: Tex,
    pub numbers: Option<Expr>,
    /// What the numbers come to: one value, or a vector.
    pub values: Vec<f64>,
    /// The value exactly, where it is a simple fraction.
    pub fraction: Option<[i32; 2]>,
    /// How many significant digits of the numbers a reader needs to arrive at the value.
    pub digits: usize,
    /// Which of the model's scores the value is.
    pub score: Option<usize>,
}

const DIGITS: std::ops::RangeInclusive<usize> = 4..=12;
const LARGEST_DENOMINATOR: i64 = 100_000;
/// Only the leading classes get lines of their own.
const WRITTEN_CLASSES: usize = 3;

impl Equation {
    pub(crate) fn new(left: impl Into<Tex>, symbols: impl Into<Tex>, numbers: Expr) -> Self {
        let values = numbers.values(&|number| number);
        let is_enough = |&digits: &usize| {
            let by_hand = numbers.values(&|number| rounded(number, digits));
            by_hand.iter().zip(&values).all(|(got, value)| got == value || (got - value).abs() <= 1e-3 * value.abs())
        };
        let digits = DIGITS.clone().find(is_enough).unwrap_or(*DIGITS.start());
        let fraction = numbers.fraction().filter(|[_, denominator]| (2..=LARGEST_DENOMINATOR).contains(denominator));
        let fraction = fraction.and_then(|[a, b]| Some([a.try_into().ok()?, b.try_into().ok()?]));
        Self { numbers: Some(numbers), values, fraction, digits, ..Self::stated(left, symbols) }
    }

    /// `left ← symbols`
    pub(crate) fn update(left: impl Into<Tex>, symbols: impl Into<Tex>, numbers: Expr) -> Self {
        Self { is_update: true, ..Self::new(left, symbols, numbers) }
    }

    /// A formula with no numbers put in. With no `symbols` either, `left` is a whole statement.
    pub(crate) fn stated(left: impl Into<Tex>, symbols: impl Into<Tex>) -> Self {
        Self {
            about: None,
            left: left.into(),
            is_update: false,
            symbols: symbols.into(),
            numbers: None,
            values: Vec::new(),
            fraction: None,
            digits: *DIGITS.start(),
            score: None,
        }
    }

    pub(crate) fn about(self, sentence: Message) -> Self {
        Self { about: Some(sentence), ..self }
    }

    /// Says that the value is this one of the model's scores at the probe, which the battery checks.
    pub(crate) fn gives(self, score: usize) -> Self {
        Self { score: Some(score), ..self }
    }

    pub(crate) fn value(&self) -> f64 {
        self.values[0]
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    let unit = 10_f64.powf(number.abs().log10().floor() + 1.0 - digits as f64);
    if unit.is_normal() { (number / unit).round() * unit } else { number }
}

/// The few classes with the highest scores, in the order of the classes.
pub(crate) fn leading(scores: &[f64]) -> Vec<usize> {
    let order = argsort(&scores.iter().map(|score| 0.0 - score).collect::<Vec<_>>());
    (0..scores.len()).filter(|&class| order.iter().take(WRITTEN_CLASSES).any(|&top| top as usize == class)).collect()
}

impl View {
    /// Formulas that need no title beyond their section's.
    pub(crate) fn formulas(equations: Vec<Equation>) -> Self {
        Self::Formulas { title: None, equations, unfolded: None }
    }

    pub(crate) fn titled_formulas(title: Message, equations: Vec<Equation>) -> Self {
        Self::Formulas { title: Some(title), equations, unfolded: None }
    }

    pub(crate) fn foldable_formulas(title: Message, equations: Vec<Equation>, unfolded: bool) -> Self {
        Self::Formulas { title: Some(title), equations, unfolded: Some(unfolded) }
    }
}
