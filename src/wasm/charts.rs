//! The charts module, which runs on the main thread because it draws on a page's canvas.

use js_sys::{Array, Function};
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Draws over what is on the canvas, and returns where the plot is.
/// The page chooses the ticks, as it does for its plot: `ticks(axis, low, high, most)` lists values with their labels.
#[wasm_bindgen]
pub fn draw(canvas: HtmlCanvasElement, chart: JsValue, ticks: &Function) -> Result<JsValue, JsError> {
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(|| JsError::new("no 2D context"))?;
    let round_ticks = |axis: usize, [low, high]: [f64; 2], most: usize| {
        let given: Array = [axis as f64, low, high, most as f64].map(JsValue::from).iter().collect();
        let listed = ticks.apply(&JsValue::NULL, &given).unwrap_or_else(|error| wasm_bindgen::throw_val(error));
        serde_wasm_bindgen::from_value(listed).unwrap_throw()
    };
    let frame =
        crate::charts::draw(&backend.into_drawing_area(), &serde_wasm_bindgen::from_value(chart)?, round_ticks)?;
    Ok(serde_wasm_bindgen::to_value(&frame)?)
}
