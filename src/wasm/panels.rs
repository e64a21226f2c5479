//! What only the panels and the public API ask for. Starters go without it.

use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::engine::RawModel;
use super::offer::algorithms;
use crate::core::Shared;
use crate::models::tree::DecisionTree;

/// `[algorithms, shared parameters]`
#[wasm_bindgen]
pub fn catalogue() -> JsValue {
    to_js(&(algorithms(), Shared::PARAMS))
}

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }

    pub fn working(&self, probe: Option<Vec<f64>>, part: Option<usize>, opened: &[u32]) -> JsValue {
        to_js(&self.0.working(probe.as_deref(), part, opened))
    }

    pub fn stored(&self) -> JsValue {
        to_js(&self.0.model.stored())
    }

    /// A stretch of a single tree's nodes, or null for another model.
    pub fn nodes(&self, from: usize, to: usize) -> JsValue {
        to_js(&DecisionTree::of(self.0.model.as_ref()).map(|tree| tree.nodes(from..to)))
    }
}
