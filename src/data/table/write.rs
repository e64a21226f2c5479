//! CSV that a spreadsheet opens without running any of it.

use csv::{Writer, WriterBuilder};

use crate::Value;

/// A lone + or − is a common class name, and no formula.
fn looks_like_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    !matches!(bare, "+" | "-") && bare.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Takes off the apostrophe that the writer puts before a formula.
pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(cell)
}

pub struct TableWriter(Writer<Vec<u8>>);

impl Default for TableWriter {
    fn default() -> Self {
        Self(WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }
}

impl TableWriter {
    /// A cell that is neither a number nor text is left empty.
    pub fn row(&mut self, cells: &[Value]) {
        let fields = cells.iter().map(|cell| match cell {
            Value::Number(number) if *number == 0.0 || (1e-5..1e16).contains(&number.abs()) => number.to_string(),
            Value::Number(number) => format!("{number:e}"),
            Value::Text(text) if looks_like_formula(text) => format!("'{text}"),
            _ => cell.text().unwrap_or_default().to_owned(),
        });
        self.0.write_record(fields).expect("writing to memory cannot fail");
    }

    pub fn finish(self) -> String {
        let bytes = self.0.into_inner().unwrap_or_default();
        String::from_utf8(bytes).unwrap_or_default()
    }
}
