//! The forest analysis module, which the page loads only when it is asked for.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use super::data::RawData;
use crate::Result;
use crate::analysis::{Analysis, METHODS};

#[wasm_bindgen]
pub fn analyses() -> JsValue {
    to_js(METHODS)
}

#[wasm_bindgen]
pub struct RawAnalysis(Analysis);

#[wasm_bindgen]
impl RawAnalysis {
    /// Takes `data` over, so the caller does not free it.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &JsValue, data: RawData) -> Result<RawAnalysis> {
        Ok(Self(Analysis::new(&from_js(request), data.train)?))
    }

    /// The result, or null until there is one.
    pub fn advance(&mut self) -> Result<JsValue> {
        Ok(to_js(&self.0.advance()?))
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}
