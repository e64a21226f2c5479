//! The engine module's evaluation. `www/engine/evaluate.ts` runs the fits, so that it can slice them.

use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::data::RawData;
use super::engine::RawModel;
use crate::data::{Random, sample};
use crate::evaluate::{Ranking, evidence, permutation_importance};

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
