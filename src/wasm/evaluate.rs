//! The engine module's evaluation, and the work that workers share.

use js_sys::Date;
use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::data::RawData;
use super::engine::{RawTrainer, read_spec};
use crate::Result;
use crate::data::{Random, sample};
use crate::evaluate::Fold;

/// Keeps the drawing of folds apart from a model's own draws.
const FOLD_STREAM: u32 = u32::MAX - 1;

#[wasm_bindgen]
pub fn folds(data: &RawData, count: usize, seed: u32) -> Vec<u32> {
    sample::folds(&data.train, count, &mut Random::new(seed, FOLD_STREAM))
}

/// The order of the rows in one of a column's shuffles, for its permutation importance.
#[wasm_bindgen(js_name = shuffledRows)]
pub fn shuffled_rows(rows: u32, column: u32, repeat: u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..rows).collect();
    Random::new(repeat, column).shuffle(&mut order);
    order
}

#[wasm_bindgen]
impl RawTrainer {
    /// How many steps it has, if other workers can work them out; otherwise 0.
    #[wasm_bindgen(js_name = stepsApart)]
    pub fn steps_apart(&mut self) -> usize {
        self.0.apart().map_or(0, |apart| apart.steps())
    }

    /// What came of a step, or undefined if the time ran out first.
    #[wasm_bindgen(js_name = workOut)]
    pub fn work_out(&mut self, step: usize, milliseconds: f64) -> Result<Option<Vec<f64>>> {
        let (deadline, apart) = (Date::now() + milliseconds, self.0.apart().expect("its steps are apart"));
        loop {
            let worked_out = apart.work_out(step)?;
            if worked_out.is_some() || Date::now() >= deadline {
                return Ok(worked_out);
            }
        }
    }

    pub fn adopt(&mut self, worked_out: &[f64]) {
        self.0.apart().expect("its steps are apart").adopt(worked_out);
    }
}

#[wasm_bindgen]
pub struct RawFold(Fold);

#[wasm_bindgen]
impl RawFold {
    /// `folds` gives each training row's fold, and `name` the one to hold out.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: &JsValue, data: &RawData, folds: &[u32], name: u32, threshold: Option<f64>) -> Result<RawFold> {
        Ok(Self(Fold::new(&read_spec(spec)?, &data.train, folds, name, threshold)?))
    }

    /// Its metrics, or null if the time ran out first.
    pub fn run(&mut self, milliseconds: f64) -> Result<JsValue> {
        let deadline = Date::now() + milliseconds;
        Ok(to_js(&self.0.run(&mut || Date::now() < deadline)?))
    }
}
