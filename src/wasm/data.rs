//! A table, copied into a module's memory.

use wasm_bindgen::prelude::*;

use super::convert::from_js;
use crate::data::Column;
use crate::{Dataset, Result, Value};

#[wasm_bindgen]
pub struct RawData(pub(super) Dataset);

#[wasm_bindgen]
impl RawData {
    /// `columns` is a list of `{ name, categories }`. Rows marked in `held_out` are left out.
    #[wasm_bindgen(constructor)]
    pub fn new(
        columns: &JsValue,
        cells: Vec<f64>,
        targets: Vec<f64>,
        classes: usize,
        weights: Option<Vec<f64>>,
        held_out: &[u8],
    ) -> Result<RawData> {
        let text = |value: &Value| value.text().unwrap_or_default().to_owned();
        let column = |(j, column): (usize, &Value)| {
            let categories = column.get("categories").filter(|list| **list != Value::Null);
            Column::new(
                column.get("name").map(text).unwrap_or_default(),
                categories.map(|list| list.list().iter().map(text).collect()),
                j,
            )
        };
        let mut data = Dataset::new(
            from_js(columns).list().iter().enumerate().map(column).collect(),
            cells,
            targets,
            classes,
            weights,
        )?;
        if held_out.contains(&1) {
            data.retain(&|row| held_out.get(row) != Some(&1));
        }
        Ok(Self(data))
    }
}
