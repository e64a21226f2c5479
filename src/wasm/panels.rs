//! What only the panels ask of a model. A starter goes without it.

use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::engine::{RawModel, viewport};
use crate::Result;
use crate::models::tree::DecisionTree;

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }

    pub fn views(
        &self,
        probe: Option<Vec<f64>>,
        part: Option<usize>,
        opened: &[u32],
        test_cells: &[f64],
        test_targets: &[f64],
    ) -> JsValue {
        to_js(&self.0.tested_on(test_cells, test_targets).views(probe.as_deref(), part, opened))
    }

    pub fn working(&self, probe: Option<Vec<f64>>, part: Option<usize>, opened: &[u32]) -> JsValue {
        to_js(&self.0.working(probe.as_deref(), part, opened))
    }

    pub fn curve(&self, frame: &[f64], at: Vec<f64>, threshold: Option<f64>, part: Option<usize>) -> Result<JsValue> {
        Ok(to_js(&self.0.curve(&viewport(frame, at), threshold, part)?))
    }

    pub fn stored(&self) -> JsValue {
        to_js(&self.0.model.stored())
    }

    /// A stretch of a single tree's nodes, or null for another model.
    pub fn nodes(&self, from: usize, to: usize) -> JsValue {
        to_js(&DecisionTree::of(self.0.model.as_ref()).map(|tree| tree.nodes(from..to)))
    }
}
