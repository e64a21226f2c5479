//! A picture that is painted in strips and coloured without leaving wasm memory.

use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;
use wide::bytemuck::cast_slice;

use super::engine::RawModel;
use crate::Result;
use crate::regions::{Inks, Picture};

/// Pixel rows coloured between copies, few enough to stay in the processor's cache.
const BATCH: usize = 16;

#[wasm_bindgen]
pub struct RawSheet {
    width: usize,
    height: usize,
    picture: Picture,
}

#[wasm_bindgen]
impl RawSheet {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize) -> RawSheet {
        Self { width, height, picture: Picture::default() }
    }

    /// Adds the next strip.
    pub fn paint(
        &mut self,
        model: &RawModel,
        frame: &[f64],
        at: Vec<f64>,
        threshold: Option<f64>,
        part: Option<usize>,
    ) -> Result<()> {
        self.picture.append(&model.picture(frame, at, threshold, part)?, self.width * self.height);
        Ok(())
    }

    #[wasm_bindgen(js_name = hasValues)]
    pub fn has_values(&self) -> bool {
        !self.picture.values.is_empty()
    }

    /// Fills `out` with the rows from `first` on. With no `values`, the table spans the picture's own.
    pub fn colour(
        &self,
        table: &[u32],
        values: &[f64],
        line: u32,
        line_width: f32,
        first: usize,
        out: &Uint8ClampedArray,
    ) {
        let widen = |[low, high]: [f64; 2], &value: &f32| [low.min(value.into()), high.max(value.into())];
        let values = values.try_into().unwrap_or_else(|_| self.picture.values.iter().fold([f64::MAX, f64::MIN], widen));
        let inks = Inks { table: cast_slice(table), values, line: line.to_le_bytes(), line_width };
        let (width, rows) = (self.width, out.length() as usize / (4 * self.width));
        let mut batch = vec![[0; 4]; BATCH * width];
        for top in (0..rows).step_by(BATCH) {
            let pixels = &mut batch[..BATCH.min(rows - top) * width];
            inks.colour(&self.picture, width, first + top, pixels);
            let start = 4 * top * width;
            out.subarray(start as u32, (start + 4 * pixels.len()) as u32).copy_from(pixels.as_flattened());
        }
    }
}
