//! What was done to a row before the model saw it, since an explanation's numbers follow from that.

use super::Fitted;
use crate::{Message, Value, message};

/// The most cells that one sentence lists.
const LISTED: usize = 6;

fn listing(mut cells: Vec<Value>) -> Option<Value> {
    if cells.len() > LISTED + 1 {
        cells[LISTED] = message!("why.moreCells", count: cells.len() - LISTED).into();
        cells.truncate(LISTED + 1);
    }
    (!cells.is_empty()).then_some(Value::List(cells))
}

impl Fitted {
    /// A sentence on the cells that were filled in, and one on those that were scaled.
    pub(crate) fn prepared(&self, row: &[f64]) -> Vec<Message> {
        let preparation = &self.preparation;
        let (mut filled, mut scaled) = (Vec::new(), Vec::new());
        for (column, cell) in preparation.columns.iter().zip(preparation.row(row)).filter(|(_, cell)| !cell.is_nan()) {
            if row[column.source].is_nan() && (column.indicates.is_none() || cell == 1.0) {
                let value = column.indicates.clone().map_or_else(|| column.show(cell), Value::from);
                filled.push(message!("why.filledCell", column: column.name.clone(), value: value).into());
            }
            if column.is_scaled() {
                scaled.push(
                    message!("why.scaledCell", column: column.title(), value: column.show(cell), scaled: cell).into(),
                );
            }
        }
        let filled = listing(filled).map(|cells| message!("why.filled", cells: cells));
        filled.into_iter().chain(listing(scaled).map(|cells| message!("why.scaled", cells: cells))).collect()
    }
}
