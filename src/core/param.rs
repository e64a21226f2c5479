//! One row of a parameter table: what a parameter may be, and how the page offers it.

use serde::{Serialize, Serializer};

use crate::{Result, Value, refuse};

const MAX_LAYERS: usize = 6;

/// A [`Value`] that can be written in a `const`.
#[derive(Clone, Copy)]
pub enum Literal {
    Null,
    Flag(bool),
    Number(f64),
    Word(&'static str),
    Layers(&'static [u32]),
    Record(&'static [(&'static str, Literal)]),
}

impl From<Literal> for Value {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Flag(flag) => flag.into(),
            Literal::Number(number) => number.into(),
            Literal::Word(word) => word.into(),
            Literal::Layers(sizes) => sizes.into(),
            Literal::Record(fields) => {
                Self::Record(fields.iter().map(|&(name, value)| (name.into(), value.into())).collect())
            }
        }
    }
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        Value::from(*self).serialize(serializer)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ParamKind"))]
pub(crate) enum Kind {
    Integer,
    Real,
    /// A real number above zero.
    Positive,
    Choice,
    Flag,
    /// A list of layer sizes.
    Layers,
    /// The spec of another model.
    Model,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// For classification, and for regression.
    #[cfg_attr(test, ts(type = "[classify: ParamValue, regress: ParamValue]"))]
    pub defaults: [Literal; 2],
    /// The numbers that are accepted.
    pub range: [f64; 2],
    /// The part of them that the slider covers.
    pub slider: [f64; 2],
    pub log: bool,
    /// Whether the slider ends at the number of training rows.
    pub up_to_rows: bool,
    /// If it is in the target's units: its usual value for a target of spread 1. The page scales that, and the slider.
    pub per_target_spread: Option<f64>,
    /// The choices, or words that may stand for a number.
    pub words: &'static [&'static str],
    /// Whether `null`, meaning no limit, is accepted.
    pub nullable: bool,
    /// It has an effect only while each of these parameters has one of the listed values.
    pub when: &'static [(&'static str, &'static [&'static str])],
    /// Folded away on the page.
    pub rare: bool,
}

impl Param {
    const fn new(name: &'static str, kind: Kind, default: Literal, range: [f64; 2]) -> Self {
        let defaults = [default; 2];
        Self {
            name,
            kind,
            defaults,
            range,
            slider: range,
            log: false,
            up_to_rows: false,
            per_target_spread: None,
            words: &[],
            nullable: false,
            when: &[],
            rare: false,
        }
    }

    pub(crate) const fn integer(name: &'static str, default: u32, min: u32, max: u32) -> Self {
        Self::new(name, Kind::Integer, Literal::Number(default as f64), [min as f64, max as f64])
    }

    pub(crate) const fn real(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::new(name, Kind::Real, Literal::Number(default), [min, max])
    }

    /// Any number above zero, with a log slider from `low` to `high`.
    pub(crate) const fn positive(name: &'static str, default: f64, low: f64, high: f64) -> Self {
        Self::new(name, Kind::Positive, Literal::Number(default), [0.0, 1e100]).slider(low, high).log()
    }

    /// The first word is the default.
    pub(crate) const fn choice(name: &'static str, words: &'static [&'static str]) -> Self {
        Self::new(name, Kind::Choice, Literal::Word(words[0]), [0.0; 2]).or_words(words)
    }

    pub(crate) const fn flag(name: &'static str, default: bool) -> Self {
        Self::new(name, Kind::Flag, Literal::Flag(default), [0.0; 2])
    }

    pub(crate) const fn layers(name: &'static str, default: &'static [u32], max_units: u32) -> Self {
        Self::new(name, Kind::Layers, Literal::Layers(default), [1.0, max_units as f64])
    }

    pub(crate) const fn model(name: &'static str, default: Literal) -> Self {
        Self::new(name, Kind::Model, default, [0.0; 2])
    }

    pub(crate) const fn default(self, default: Literal) -> Self {
        Self { defaults: [default; 2], ..self }
    }

    pub(crate) const fn regression_default(self, default: Literal) -> Self {
        Self { defaults: [self.defaults[0], default], ..self }
    }

    pub(crate) const fn slider(self, low: f64, high: f64) -> Self {
        Self { slider: [low, high], ..self }
    }

    pub(crate) const fn log(self) -> Self {
        Self { log: true, ..self }
    }

    pub(crate) const fn up_to_rows(self) -> Self {
        Self { up_to_rows: true, ..self }
    }

    pub(crate) const fn per_target_spread(self, usual: f64) -> Self {
        Self { per_target_spread: Some(usual), ..self }
    }

    pub(crate) const fn or_words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    pub(crate) const fn or_null(self) -> Self {
        Self { nullable: true, ..self }
    }

    /// A flag's values are written "true" and "false".
    pub(crate) const fn when(self, when: &'static [(&'static str, &'static [&'static str])]) -> Self {
        Self { when, ..self }
    }

    pub(crate) const fn rare(self) -> Self {
        Self { rare: true, ..self }
    }

    /// A nested spec is checked by [`super::Spec`].
    pub(crate) fn check(&self, value: &Value) -> Result<()> {
        let [min, max] = self.range;
        let inside = |value: &Value| value.number().is_some_and(|number| number >= min && number <= max);
        let whole = |value: &Value| inside(value) && value.number().is_some_and(|number| number.fract() == 0.0);
        let valid = match (self.kind, value) {
            (_, Value::Null) => self.nullable,
            (_, Value::Text(word)) => self.words.contains(&word.as_ref()),
            (Kind::Integer, _) => whole(value),
            (Kind::Real, _) => inside(value),
            (Kind::Positive, _) => inside(value) && value.number() != Some(0.0),
            (Kind::Layers, Value::List(sizes)) => sizes.len() <= MAX_LAYERS && sizes.iter().all(whole),
            (Kind::Flag, Value::Flag(_)) | (Kind::Model, Value::Record(_)) => true,
            _ => false,
        };
        if valid {
            return Ok(());
        }
        let mut allowed: Vec<Value> = match self.kind {
            Kind::Integer => vec![crate::message!("spec.integer", min: min, max: max).into()],
            Kind::Real => vec![crate::message!("spec.real", min: min, max: max).into()],
            Kind::Positive => vec![crate::message!("spec.positive", max: max).into()],
            Kind::Layers => vec![crate::message!("spec.layers", layers: MAX_LAYERS, max: max).into()],
            Kind::Model => vec![crate::message!("spec.model").into()],
            Kind::Flag => vec!["true".into(), "false".into()],
            Kind::Choice => Vec::new(),
        };
        allowed.extend(self.words.iter().chain(self.nullable.then_some(&"null")).map(|&word| word.into()));
        refuse!("spec.value", name: self.name, value: value.clone(), allowed: allowed)
    }
}
