//! The settings that the battery runs, derived from the parameter tables alone.

use crate::core::{Algorithm, Literal, Param};
use crate::models::ALGORITHMS;
use crate::{Spec, Value, record};

pub(super) struct Setting {
    pub spec: Spec,
    pub given: Value,
}

impl Setting {
    pub(super) fn new(given: Value) -> Self {
        Self { spec: Spec::check(&given).unwrap_or_else(|error| panic!("{given:?}: {error}")), given }
    }

    pub(super) fn with(&self, name: &'static str, value: impl Into<Value>) -> Self {
        let mut given = self.given.clone();
        given.set(name, value.into());
        Self::new(given)
    }

    fn value(&self, name: &str) -> &Value {
        self.spec.values().get(name).unwrap()
    }

    /// `count` for classification, and 0 for regression.
    pub(super) fn classes(&self, count: usize) -> usize {
        if self.spec.regresses() { 0 } else { count }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", serde_json::to_string(&self.given).unwrap())
    }
}

pub(super) fn algorithms() -> impl Iterator<Item = &'static Algorithm> {
    let only = std::env::var("MODEL").ok();
    ALGORITHMS
        .iter()
        .copied()
        .filter(move |algorithm| only.as_ref().is_none_or(|only| only.split(',').any(|name| name == algorithm.name)))
}

/// Each algorithm's defaults, in each task that it supports.
pub(super) fn defaults() -> Vec<Setting> {
    let tasks = |algorithm: &Algorithm| if algorithm.regresses { &["classify", "regress"][..] } else { &["classify"] };
    let in_each_task = |algorithm: &'static Algorithm| {
        tasks(algorithm).iter().map(|&task| Setting::new(record! { algorithm: algorithm.name, task: task }))
    };
    algorithms().flat_map(in_each_task).collect()
}

/// A parameter's words, flags and null, and a number from a third of the way along its slider.
fn alternatives(param: &Param) -> Vec<Value> {
    let [low, high] = param.slider;
    let along = if param.log { low * (high / low).cbrt() } else { low + (high - low) / 3.0 };
    let others =
        [along.into(), along.round().into(), Value::Null, true.into(), false.into(), Literal::Layers(&[3]).into()];
    param.words.iter().map(|&word| word.into()).chain(others).collect()
}

/// The defaults, and the defaults with each parameter changed in turn under the conditions in which it applies.
pub(super) fn all() -> Vec<Setting> {
    let mut settings = Vec::new();
    for default in defaults() {
        for param in default.spec.algorithm.params {
            let mut given = default.given.clone();
            for &(name, values) in param.when.iter().filter(|(name, _)| *name != "task") {
                given.set(name, values[0].parse::<bool>().map_or(values[0].into(), Value::from));
            }
            let applies = param
                .when
                .iter()
                .all(|(name, values)| *name != "task" || values.contains(&default.value("task").text().unwrap()));
            let mut has_number = false;
            for value in alternatives(param).into_iter().filter(|value| applies && value != default.value(param.name)) {
                let is_number = value.number().is_some();
                given.set(param.name, value);
                if Spec::check(&given).is_ok() && !(is_number && has_number) {
                    has_number |= is_number;
                    settings.push(Setting::new(given.clone()));
                }
            }
        }
        settings.push(default);
    }
    settings
}
