//! What only the panels ask of a model. A starter goes without it.

use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::engine::RawModel;
use crate::models::tree::DecisionTree;

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }

    pub fn views(&self, probe: Option<Vec<f64>>, part: Option<usize>, opened: &[u32]) -> JsValue {
        to_js(&self.0.views(probe.as_deref(), part, opened))
    }

    /// A stretch of a single tree's nodes, or null for another model.
    pub fn nodes(&self, from: usize, to: usize) -> JsValue {
        to_js(&DecisionTree::of(self.0.model.as_ref()).map(|tree| tree.nodes(from..to)))
    }
}
