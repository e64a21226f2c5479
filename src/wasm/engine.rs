//! What the engine module and its starters share. `www/engine` checks the types of what it passes in.

use js_sys::{Array, Date, Float32Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use super::data::RawData;
use super::offer::algorithms;
use crate::evaluate::Metrics;
use crate::regions::Picture;
use crate::{Fitted, Result, Spec, Trainer, Value, Viewport};

pub(super) fn read_spec(spec: &JsValue) -> Result<Spec> {
    Spec::check_among(algorithms(), &from_js(spec))
}

#[wasm_bindgen(js_name = checkSpec)]
pub fn check_spec(spec: &JsValue) -> Result<JsValue> {
    Ok(to_js(read_spec(spec)?.values()))
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Option<u32> {
    getrandom::u32().ok()
}

#[wasm_bindgen]
pub fn metrics(truth: &[f64], predicted: &[f64], classes: usize) -> JsValue {
    to_js(&Metrics::new(truth, predicted, classes))
}

#[wasm_bindgen]
pub struct RawTrainer(pub(super) Trainer);

#[wasm_bindgen]
impl RawTrainer {
    /// Takes `data` over, so the caller does not free it.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: &JsValue, data: RawData) -> Result<RawTrainer> {
        Ok(Self(Trainer::taking(&read_spec(spec)?, data.train, &data.last_prepared)?))
    }

    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&mut self, step: f64, milliseconds: f64) -> Result<bool> {
        let deadline = Date::now() + milliseconds;
        self.0.run_to(step as usize, &mut || milliseconds == f64::INFINITY || Date::now() < deadline)
    }

    pub fn steps(&self) -> usize {
        self.0.steps()
    }

    pub fn finished(&self) -> bool {
        self.0.finished()
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn caption(&self) -> JsValue {
        to_js(&self.0.caption())
    }

    pub fn model(&self) -> RawModel {
        RawModel(self.0.model())
    }
}

/// `frame` is both ranges, the width and height, both axes, then the first and the end row.
pub(super) fn viewport(frame: &[f64], at: Vec<f64>) -> Viewport {
    let index = |i: usize| if frame[i] >= 0.0 && frame[i].fract() == 0.0 { frame[i] as usize } else { usize::MAX };
    let (x_range, y_range) = ([frame[0], frame[1]], [frame[2], frame[3]]);
    Viewport {
        x_range,
        y_range,
        width: index(4),
        height: index(5),
        axes: [index(6), index(7)],
        rows: index(8)..index(9),
        at,
    }
}

#[wasm_bindgen]
pub struct RawModel(pub(super) Fitted);

impl RawModel {
    pub(super) fn picture(
        &self,
        frame: &[f64],
        at: Vec<f64>,
        threshold: Option<f64>,
        part: Option<usize>,
    ) -> Result<Picture> {
        let viewport = viewport(frame, at);
        match part {
            Some(part) => self.0.part_regions(&viewport, part),
            None => self.0.regions(&viewport, threshold),
        }
    }
}

#[wasm_bindgen]
impl RawModel {
    /// Another handle on the same model, to be freed on its own.
    pub fn share(&self) -> RawModel {
        Self(self.0.clone())
    }

    pub fn predict(&self, cells: &[f64], threshold: Option<f64>) -> Vec<f64> {
        self.0.predict_all(cells, threshold)
    }

    /// The same for a stretch of a table's test rows or training rows.
    #[wasm_bindgen(js_name = predictHeld)]
    pub fn predict_held(&self, data: &RawData, test: bool, from: usize, to: usize, threshold: Option<f64>) -> Vec<f64> {
        self.predict(data.rows(test, from, to), threshold)
    }

    pub fn scores(&self, cells: &[f64]) -> Vec<f64> {
        self.0.scores(cells)
    }

    pub fn notes(&self) -> JsValue {
        to_js(&Value::from(self.0.notes()))
    }

    pub fn chosen(&self) -> JsValue {
        to_js(&self.0.model.chosen())
    }

    pub fn curve(&self, frame: &[f64], at: Vec<f64>, threshold: Option<f64>, part: Option<usize>) -> Result<JsValue> {
        Ok(to_js(&self.0.curve(&viewport(frame, at), threshold, part)?))
    }

    /// `[labels, confidence]` or `[values]`, copied out so that growing memory cannot detach them.
    pub fn regions(&self, frame: &[f64], at: Vec<f64>, threshold: Option<f64>, part: Option<usize>) -> Result<Array> {
        let picture = self.picture(frame, at, threshold, part)?;
        Ok(if picture.values.is_empty() {
            Array::of2(&Uint8Array::from(picture.labels.as_slice()), &Uint8Array::from(picture.confidence.as_slice()))
        } else {
            Array::of1(&Float32Array::from(picture.values.as_slice()))
        })
    }

    pub fn bytes(&self) -> usize {
        self.0.model.bytes()
    }
}
