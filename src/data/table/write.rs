//! CSV that a spreadsheet opens without running any of it.

use std::borrow::Cow;

use csv::{Writer, WriterBuilder};

use crate::Value;

/// Where Excel separates by semicolons, it splits a cell at these even between quotes.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// A lone + or − is a common class name, and no formula.
fn looks_like_formula(piece: &str, is_first: bool) -> bool {
    let bare = piece.trim_start_matches('\'');
    let start = bare.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
    (is_first && bare.starts_with(['\t', '\r']))
        || (!matches!(bare, "+" | "-") && start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']))
}

/// In `'-1'` the apostrophes are a pair of quotes.
fn is_quoted(piece: &str) -> bool {
    piece.len() > 1 && piece.starts_with('\'') && piece.ends_with('\'')
}

/// Puts an apostrophe before each part of the text that could be run.
fn guard(text: &str) -> String {
    let needs_it = |at: usize, piece: &str| !is_quoted(piece) && looks_like_formula(piece, at == 0);
    text.split_inclusive(BREAKS)
        .enumerate()
        .flat_map(|(at, piece)| [if needs_it(at, piece) { "'" } else { "" }, piece])
        .collect()
}

/// Takes those apostrophes off again.
pub(super) fn unguard(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return cell.into();
    }
    let pieces = cell.split_inclusive(BREAKS).enumerate().map(|(at, piece)| {
        piece.strip_prefix('\'').filter(|bare| !is_quoted(piece) && looks_like_formula(bare, at == 0)).unwrap_or(piece)
    });
    pieces.collect::<String>().into()
}

pub(crate) struct TableWriter(Writer<Vec<u8>>);

impl Default for TableWriter {
    fn default() -> Self {
        Self(WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }
}

impl TableWriter {
    /// A cell that is neither a number nor text is left empty.
    pub(crate) fn row(&mut self, cells: &[Value]) {
        let fields = cells.iter().map(|cell| match cell {
            Value::Number(number) if *number == 0.0 || (1e-5..1e16).contains(&number.abs()) => number.to_string(),
            Value::Number(number) => format!("{number:e}"),
            _ => guard(cell.text().unwrap_or_default()),
        });
        self.0.write_record(fields).expect("writing to memory cannot fail");
    }

    pub(crate) fn finish(self) -> String {
        let bytes = self.0.into_inner().unwrap_or_default();
        String::from_utf8(bytes).unwrap_or_default()
    }
}
