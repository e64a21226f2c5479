//! What an algorithm declares about itself, and what its settings can do once they are checked.

use std::rc::Rc;

use serde::Serialize;

use super::{Checked, Kind, Literal, Param, Training};
use crate::Result;
use crate::data::{Accepts, Dataset, MAX_ROWS, Sample, Sorted};

/// An algorithm's description of itself, which drives validation, the controls and the docs.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Algorithm {
    pub name: &'static str,
    /// Its group in the picker.
    pub family: &'static str,
    /// The small module that gives its first picture. Algorithms that share code share one, while it fits the size budget.
    pub starter: &'static str,
    pub regresses: bool,
    /// The only targets that it can regress, if it cannot take every number.
    pub target_range: Option<[f64; 2]>,
    /// Whether its answers are the same in any units of the columns. An ensemble's base must say so too.
    pub ignores_units: bool,
    /// Whether a fit is a few weights, which paint as quickly for any number of rows.
    pub is_formula: bool,
    /// Whether a fit's tree view can be read as its rules.
    pub has_rules: bool,
    #[serde(skip)]
    pub scores: ScoreKind,
    pub params: &'static [Param],
    /// Where the page starts, if not from the defaults: for classification, and for regression.
    #[cfg_attr(test, ts(type = "[classify: Partial<Spec> | null, regress: Partial<Spec> | null]"))]
    pub opens_with: [Literal; 2],
    /// Reads the settings struct that gave `params`.
    #[serde(skip)]
    pub estimator: fn(&Checked) -> Rc<dyn Estimator>,
}

impl Algorithm {
    /// Whether one of its parameters is another model.
    pub(crate) fn has_base(&self) -> bool {
        self.params.iter().any(|param| param.kind == Kind::Model)
    }
}

/// What a model's scores for the classes mean. In either kind, the highest is the prediction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreKind {
    /// Probabilities or shares of a vote: none is below 0, and they add up to 1.
    Shares,
    /// Numbers on a scale of the model's own, such as signed distances or contests won.
    DecisionValues,
}

/// An algorithm with its settings, ready to be fitted to any rows.
pub(crate) trait Estimator {
    /// What it takes as it is. The rest is converted for it.
    fn accepts(&self) -> Accepts;

    /// The most training rows that it takes.
    fn row_limit(&self) -> usize {
        MAX_ROWS
    }

    /// Begins training on prepared rows, of which there is at least one.
    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>>;

    /// Begins training one member of an ensemble. By default it gets a copy of its sample of the
    /// table. A model that can work on the shared table itself, as a tree can, does that instead.
    fn start_member(&self, table: &Rc<Sorted>, sample: Sample, seed: u32) -> Result<Box<dyn Training>> {
        self.start(sample.rows_of(&table.data), seed)
    }
}

/// The model that an ensemble is made of.
pub(crate) type Base = Rc<dyn Estimator>;
