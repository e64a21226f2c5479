//! The charts module, which runs on the main thread because it draws on a page's canvas.

use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Draws over what is on the canvas, and returns where the plot is.
#[wasm_bindgen]
pub fn draw(canvas: HtmlCanvasElement, chart: JsValue) -> Result<JsValue, JsError> {
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(|| JsError::new("no 2D context"))?;
    let frame = crate::charts::draw(&backend.into_drawing_area(), &serde_wasm_bindgen::from_value(chart)?)?;
    Ok(serde_wasm_bindgen::to_value(&frame)?)
}
