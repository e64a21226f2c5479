//! A model's settings as the user gives them, checked against its parameter table.

use std::rc::Rc;

use super::{Algorithm, Checked, Estimator, Kind, Param, settings};
use crate::choice::{Choice, choice};
use crate::data::{Fill, Scale};
use crate::{Result, Value, record, refuse};

choice! {
    /// The task that a spec asks for. The rows must set the same one.
    pub(crate) enum Goal { Classify = "classify", Regress = "regress" }
}

settings! {
    /// What every spec takes: the task and the seed, then the preprocessing.
    pub(crate) struct Shared {
        task: Goal = Param::choice("task", Goal::WORDS),
        seed: u32 = Param::integer("seed", 0, 0, u32::MAX).rare(),
        scale: Scale = Param::choice("scale", Scale::WORDS),
        fill: Fill = Param::choice("fill", Fill::WORDS).rare(),
        undersample: bool = Param::flag("undersample", false).when(&[("task", &["classify"])]).rare(),
        /// The share of the rows that is left out.
        thin: f64 = Param::real("thin", 0.0, 0.0, 0.999).slider(0.0, 0.95).rare(),
    }
}

/// An algorithm with a valid value for each of its parameters.
#[derive(Clone)]
pub struct Spec {
    pub(crate) algorithm: &'static Algorithm,
    pub(crate) shared: Shared,
    pub(crate) estimator: Rc<dyn Estimator>,
    /// Whether the algorithm does, and its base model too.
    pub(crate) ignores_units: bool,
    pub(crate) checked: Checked,
}

impl Spec {
    /// Checks a spec of one of these algorithms. A short list leaves the others out of a wasm module.
    pub(crate) fn check_among(algorithms: &[&'static Algorithm], given: &Value) -> Result<Self> {
        let name = given.get("algorithm").unwrap_or(&Value::Null);
        let Some(&algorithm) = algorithms.iter().find(|algorithm| name.text() == Some(algorithm.name)) else {
            let allowed: Vec<_> = algorithms.iter().map(|algorithm| algorithm.name).collect();
            refuse!("spec.value", name: "algorithm", value: name.clone(), allowed: allowed);
        };
        let params = || Shared::PARAMS.iter().chain(algorithm.params);
        let is_known = |field: &str| field == "algorithm" || params().any(|param| param.name == field);
        if let Some((field, _)) = given.fields().iter().find(|(field, _)| !is_known(field)) {
            let known: Vec<_> = params().map(|param| param.name).collect();
            refuse!("spec.unknown", name: field.to_string(), algorithm: algorithm.name, known: known);
        }

        let regresses = given.get("task").and_then(Value::text) == Some("regress");
        let mut checked = Checked { values: record! { algorithm: algorithm.name }, base: None };
        let mut ignores_units = algorithm.ignores_units;
        for param in params() {
            let value = given.get(param.name).cloned().unwrap_or_else(|| param.defaults[usize::from(regresses)].into());
            param.check(&value)?;
            if param.kind == Kind::Model {
                let base = Self::check_base(algorithms, param.name, value.clone(), regresses)?;
                // Rows are prepared once for the whole ensemble, so a setting that only the base
                // gives, such as its `scale`, becomes the ensemble's.
                for param in Shared::PARAMS.iter().filter(|param| given.get(param.name).is_none()) {
                    checked.values.set(param.name, base.values().get(param.name).cloned().unwrap_or_default());
                }
                ignores_units &= base.ignores_units;
                checked.base = Some(base.estimator);
            }
            checked.values.set(param.name, value);
        }
        if regresses && !algorithm.regresses {
            refuse!("spec.noRegression", algorithm: algorithm.name);
        }
        let (shared, estimator) = (Shared::read(&checked), (algorithm.estimator)(&checked));
        Ok(Self { algorithm, shared, estimator, ignores_units, checked })
    }

    /// The base model shares the ensemble's task, and has no base of its own.
    fn check_base(
        algorithms: &[&'static Algorithm],
        name: &'static str,
        mut base: Value,
        regresses: bool,
    ) -> Result<Self> {
        base.set("task", Goal::WORDS[usize::from(regresses)].into());
        let named = base.get("algorithm").and_then(Value::text);
        if let Some(nested) = algorithms.iter().find(|other| named == Some(other.name) && other.has_base()) {
            refuse!("spec.nested", name: name, algorithm: nested.name);
        }
        Self::check_among(algorithms, &base)
    }

    /// Every field, defaults included.
    pub fn values(&self) -> &Value {
        &self.checked.values
    }

    pub fn regresses(&self) -> bool {
        self.shared.task == Goal::Regress
    }
}
