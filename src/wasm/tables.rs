//! The tables module: reading and writing CSV.

use js_sys::{Array, Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use crate::Result;
use crate::data::table::{Options, TableWriter, read_table};

/// `[[name, categories, cells] for each column, places, [notes, has a header, has an index, target, ignored, skipped]]`
#[wasm_bindgen(js_name = readColumns)]
pub fn read_columns(text: &str, options: &JsValue) -> Result<Array> {
    let table = read_table(text, &Options::check(&from_js(options))?)?;
    let columns = table.columns.into_iter().map(|column| {
        Array::of3(&column.name.into(), &to_js(&column.categories), &Float64Array::from(column.cells.as_slice()))
    });
    let columns: Array = columns.collect();
    let facts = (table.notes, table.has_header, table.has_index, table.target, table.ignored, table.skipped);
    Ok(Array::of3(&columns, &Uint32Array::from(table.places.as_slice()), &to_js(&facts)))
}

#[wasm_bindgen(js_name = writeRows)]
pub fn write_rows(rows: &Array) -> String {
    let mut writer = TableWriter::default();
    rows.iter().for_each(|row| writer.row(from_js(&row).list()));
    writer.finish()
}
