//! A model's settings, checked against its parameter table.

use super::param::Kind;
use super::{Algorithm, Param};
use crate::{Result, Value, record, refuse};

/// What every spec takes: the task and the seed, then the preprocessing.
pub const SHARED_PARAMS: &[Param] = &[
    Param::choice("task", &["classify", "regress"]),
    Param::integer("seed", 0, 0, u32::MAX).rare(),
    Param::choice("scale", &["none", "standard", "minmax"]),
    Param::choice("fill", &["auto", "mean", "median", "mode"]).rare(),
    Param::flag("undersample", false).when(&[("task", &["classify"])]).rare(),
    Param::real("thin", 0.0, 0.0, 0.999).slider(0.0, 0.95).rare(),
];

/// Holds a valid value for every parameter, so its getters cannot fail.
#[derive(Clone)]
pub struct Spec {
    pub algorithm: &'static Algorithm,
    values: Value,
    base: Option<Box<Spec>>,
}

impl Spec {
    /// Checks a spec of one of these algorithms. A short list leaves the others out of a wasm module.
    pub fn check_among(algorithms: &[&'static Algorithm], given: &Value) -> Result<Self> {
        let name = given.get("algorithm").unwrap_or(&Value::Null);
        let Some(&algorithm) = algorithms.iter().find(|algorithm| name.text() == Some(algorithm.name)) else {
            let allowed: Vec<_> = algorithms.iter().map(|algorithm| algorithm.name).collect();
            refuse!("spec.value", name: "algorithm", value: name.clone(), allowed: allowed);
        };
        let params = || SHARED_PARAMS.iter().chain(algorithm.params);
        let is_known = |field: &str| field == "algorithm" || params().any(|param| param.name == field);
        if let Some((field, _)) = given.fields().iter().find(|(field, _)| !is_known(field)) {
            let known: Vec<_> = params().map(|param| param.name).collect();
            refuse!("spec.unknown", name: field.to_string(), algorithm: algorithm.name, known: known);
        }

        let mut spec = Self { algorithm, values: record! { algorithm: algorithm.name }, base: None };
        for param in params() {
            let value =
                given.get(param.name).cloned().unwrap_or_else(|| param.defaults[usize::from(spec.regresses())].into());
            param.check(&value)?;
            if param.kind == Kind::Model {
                spec.adopt_base(algorithms, param.name, value.clone(), given)?;
            }
            spec.values.set(param.name, value);
        }
        if spec.regresses() && !algorithm.regresses {
            refuse!("spec.noRegression", algorithm: algorithm.name);
        }
        Ok(spec)
    }

    /// The base model shares the task. Rows are prepared once for the whole ensemble, so a
    /// setting that only the base gives, such as its `scale`, becomes the ensemble's.
    fn adopt_base(
        &mut self,
        algorithms: &[&'static Algorithm],
        name: &'static str,
        mut value: Value,
        given: &Value,
    ) -> Result<()> {
        value.set("task", self.value("task").clone());
        let named = value.get("algorithm").and_then(Value::text);
        let has_base = |algorithm: &Algorithm| algorithm.params.iter().any(|param| param.kind == Kind::Model);
        if let Some(nested) = algorithms.iter().find(|other| named == Some(other.name) && has_base(other)) {
            refuse!("spec.nested", name: name, algorithm: nested.name);
        }
        let base = Self::check_among(algorithms, &value)?;
        for param in SHARED_PARAMS.iter().filter(|param| given.get(param.name).is_none()) {
            self.values.set(param.name, base.value(param.name).clone());
        }
        self.base = Some(Box::new(base));
        Ok(())
    }

    /// Every field, defaults included.
    pub fn values(&self) -> &Value {
        &self.values
    }

    pub fn value(&self, name: &str) -> &Value {
        self.values.get(name).unwrap_or(&Value::Null)
    }

    /// `None` when the parameter is `null` or a word.
    pub fn optional(&self, name: &str) -> Option<f64> {
        self.value(name).number()
    }

    /// `null`, which means no limit, is infinite.
    pub fn number(&self, name: &str) -> f64 {
        self.optional(name).unwrap_or(f64::INFINITY)
    }

    /// `null`, which means no limit, is `usize::MAX`.
    pub fn count(&self, name: &str) -> usize {
        self.number(name) as usize
    }

    pub fn word(&self, name: &str) -> &str {
        self.value(name).text().unwrap_or("")
    }

    pub fn flag(&self, name: &str) -> bool {
        *self.value(name) == Value::Flag(true)
    }

    pub fn layers(&self, name: &str) -> Vec<usize> {
        self.value(name).list().iter().filter_map(Value::number).map(|size| size as usize).collect()
    }

    /// The model that this one is an ensemble of.
    pub fn base(&self) -> Option<&Spec> {
        self.base.as_deref()
    }

    pub fn ignores_units(&self) -> bool {
        self.algorithm.ignores_units && self.base().is_none_or(|base| base.algorithm.ignores_units)
    }

    pub fn regresses(&self) -> bool {
        self.word("task") == "regress"
    }

    pub fn seed(&self) -> u32 {
        self.number("seed") as u32
    }

    pub fn with_seed(&self, seed: u32) -> Self {
        let mut spec = self.clone();
        spec.values.set("seed", seed.into());
        spec
    }
}
