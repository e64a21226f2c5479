//! A table, copied into a module's memory once for all the fits that are made of it.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use crate::core::LastPrepared;
use crate::data::{Cells, Column};
use crate::{Dataset, Result, Value};

/// Rows that are read from JavaScript at once, on their way to either part of the table.
const ROWS_AT_ONCE: usize = 512;

#[wasm_bindgen]
#[derive(Clone)]
pub struct RawData {
    pub(super) train: Dataset,
    test: Cells,
    pub(super) last_prepared: LastPrepared,
}

#[wasm_bindgen]
impl RawData {
    /// `columns` is a list of `{ name, categories }`. `held_out` has a 1 for each test row, and a 0 for the others.
    #[wasm_bindgen(constructor)]
    pub fn new(
        columns: &JsValue,
        cells: &Float64Array,
        targets: &[f64],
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
        let columns: Vec<Column> = from_js(columns).list().iter().enumerate().map(column).collect();
        let origin: Vec<u32> = (0..held_out.len() as u32).filter(|&row| held_out[row as usize] == 0).collect();
        let pick = |values: &[f64]| origin.iter().map(|&row| values[row as usize]).collect();
        let [train, test] = split(cells, columns.len(), held_out, origin.len());
        let train = Dataset::of_cells(columns, train, pick(targets), classes, weights.as_deref().map(pick))?;
        Ok(Self { train: Dataset { origin, ..train }, test, last_prepared: LastPrepared::default() })
    }

    /// Another handle on the same cells, to be freed or handed over on its own.
    pub fn share(&self) -> RawData {
        self.clone()
    }
}

impl RawData {
    /// A stretch of the test rows or of the training rows, laid end to end.
    pub(super) fn rows(&self, held_out: bool, from: usize, to: usize) -> &[f64] {
        let cells = if held_out { &self.test } else { &self.train.cells };
        &cells[from * self.train.width()..to * self.train.width()]
    }
}

/// The cells of the training rows and of the test rows. The whole table is never in memory beside them.
fn split(cells: &Float64Array, width: usize, held_out: &[u8], training_rows: usize) -> [Cells; 2] {
    let [mut train, mut test] = [training_rows, held_out.len() - training_rows].map(|rows| Cells::zeros(rows * width));
    if test.is_empty() {
        cells.copy_to(&mut train);
        return [train, test];
    }
    let (parts, mut ends, mut read) = ([&mut *train, &mut *test], [0; 2], vec![0.0; ROWS_AT_ONCE * width]);
    for marks in held_out.chunks(ROWS_AT_ONCE) {
        let (start, read) = (ends[0] + ends[1], &mut read[..marks.len() * width]);
        cells.subarray(start as u32, (start + read.len()) as u32).copy_to(read);
        for (row, part) in read.chunks_exact(width).zip(marks.iter().map(|&mark| usize::from(mark))) {
            parts[part][ends[part]..][..width].copy_from_slice(row);
            ends[part] += width;
        }
    }
    [train, test]
}
