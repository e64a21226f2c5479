//! What the probe and the figures ask of a model. A plain starter goes without it.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::data::RawData;
use super::engine::{RawModel, viewport};
use crate::evaluate::{Ranking, evidence};
use crate::{Result, Value};

#[wasm_bindgen]
impl RawModel {
    pub fn explain(&self, row: &[f64]) -> JsValue {
        to_js(&self.0.explain(row))
    }

    pub fn prepared(&self, row: &[f64]) -> JsValue {
        to_js(&Value::from(self.0.prepared(row)))
    }

    pub fn overlay(
        &self,
        frame: &[f64],
        at: Vec<f64>,
        probe: Option<Vec<f64>>,
        part: Option<usize>,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.overlay(&viewport(frame, at), probe.as_deref(), part)?))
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

    pub fn leanings(&self, cells: &[f64]) -> Vec<f64> {
        self.0.leanings(cells)
    }

    #[wasm_bindgen(js_name = scoresHeld)]
    pub fn scores_held(&self, data: &RawData, test: bool, from: usize, to: usize) -> Vec<f64> {
        self.scores(data.rows(test, from, to))
    }

    #[wasm_bindgen(js_name = leaningsHeld)]
    pub fn leanings_held(&self, data: &RawData, test: bool, from: usize, to: usize) -> Vec<f64> {
        self.leanings(data.rows(test, from, to))
    }
}

#[wasm_bindgen]
impl RawData {
    /// A copy of a stretch of the test rows or of the training rows.
    pub fn cells(&self, test: bool, from: usize, to: usize) -> Float64Array {
        self.rows(test, from, to).into()
    }
}

#[wasm_bindgen]
pub fn ranking(model: &RawModel, scores: &[f64], truth: &[f64], class: usize) -> JsValue {
    to_js(&Ranking::new(&evidence(scores, model.0.score_kind(), model.0.task().classes(), class), truth, class))
}
