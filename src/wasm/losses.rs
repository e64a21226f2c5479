//! What the Losses page asks for. A starter goes without it.

use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::data::RawData;
use super::engine::{RawModel, read_spec};
use crate::Result;
use crate::evaluate::{Losses, margins};
use crate::models::logistic::Descent;

#[wasm_bindgen]
impl RawModel {
    pub fn margins(&self, cells: &[f64], targets: &[f64]) -> Vec<f64> {
        margins(&self.0, cells, targets)
    }

    pub fn losses(&self, margins: Vec<f64>) -> JsValue {
        to_js(&Losses::new(&self.0, margins))
    }
}

#[wasm_bindgen]
pub fn descent(spec: &JsValue, data: &RawData, across: usize, up: usize) -> Result<JsValue> {
    Ok(to_js(&Descent::new(&read_spec(spec)?, &data.train, [across, up])?))
}
