//! The engine module's evaluation.

use js_sys::Date;
use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::data::RawData;
use super::engine::{RawModel, read_spec};
use crate::Result;
use crate::data::{Random, sample};
use crate::evaluate::{CrossValidation, Ranking, evidence, permutation_importance};

/// Keeps the drawing of folds apart from a model's own draws.
const FOLD_STREAM: u32 = u32::MAX - 1;

#[wasm_bindgen]
pub fn folds(data: &RawData, count: usize, seed: u32) -> Vec<u32> {
    sample::folds(&data.0, count, &mut Random::new(seed, FOLD_STREAM))
}

#[wasm_bindgen]
pub fn ranking(model: &RawModel, scores: &[f64], truth: &[f64], class: usize) -> JsValue {
    to_js(&Ranking::new(&evidence(scores, model.0.score_kind(), model.0.task().classes(), class), truth, class))
}

#[wasm_bindgen(js_name = permutationImportance)]
pub fn importance(model: &RawModel, data: &RawData, column: usize, repeat: u32) -> f64 {
    permutation_importance(&model.0, &data.0, column, &mut Random::new(repeat, column as u32))
}

#[wasm_bindgen]
pub struct RawCrossValidation(CrossValidation);

#[wasm_bindgen]
impl RawCrossValidation {
    /// Takes `data` over, so the caller does not free it. A row whose fold is negative takes no part.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: &JsValue, data: RawData, folds: &[i32], threshold: Option<f64>) -> Result<RawCrossValidation> {
        let folds = folds.iter().map(|&fold| u32::try_from(fold).ok()).collect();
        Ok(Self(CrossValidation::new(read_spec(spec)?, data.0, folds, threshold)?))
    }

    /// The metrics of each fold, or null if the time ran out first.
    pub fn run(&mut self, milliseconds: f64) -> Result<JsValue> {
        let deadline = Date::now() + milliseconds;
        let is_done = self.0.run(&mut || Date::now() < deadline)?;
        Ok(to_js(&is_done.then_some(&self.0.scored)))
    }
}
