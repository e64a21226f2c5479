//! What an algorithm declares about itself.

use std::rc::Rc;

use serde::Serialize;

use super::{Literal, Param, Spec, Training};
use crate::Result;
use crate::data::{Accepts, Dataset};

/// Begins training on prepared rows, of which there is at least one.
pub type Start = fn(&Spec, Rc<Dataset>) -> Result<Box<dyn Training>>;

/// An algorithm's description of itself, which drives validation, the controls and the docs.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Algorithm {
    pub name: &'static str,
    /// Its group in the picker.
    pub family: &'static str,
    pub regresses: bool,
    /// Whether its answers are the same in any units of the columns. An ensemble's base must say so too.
    pub ignores_units: bool,
    pub params: &'static [Param],
    /// Where the page starts, if not from the defaults: for classification, and for regression.
    pub opens_with: [Literal; 2],
    #[serde(skip)]
    pub accepts: fn(&Spec) -> Accepts,
    /// The most training rows that it takes with this spec.
    #[serde(skip)]
    pub row_limit: fn(&Spec) -> usize,
    #[serde(skip)]
    pub start: Start,
}
