//! Tables as people and spreadsheets save them.
//!
//! The csv crate splits the text. What is decided here is which lines are the table, and what each
//! cell means. Whatever is skipped or assumed gets a note, and what cannot be told is refused. In a
//! message, `row` counts the lines of the file from 1, and `index` counts columns from 0.

mod body;
mod categories;
mod column;
mod delimiter;
mod layout;
mod number;
mod options;
mod records;
mod write;

use std::borrow::Cow;

pub use number::Decimal;
pub use options::{Kind, Options};
pub use write::TableWriter;

use super::MAX_COLUMNS;
use crate::{Message, Result, message, refuse};
use body::Body;
use column::Survey;
use layout::Layout;
use records::{Records, line_at};

pub const MAX_MEGABYTES: usize = 20;
/// A spreadsheet may pad its rows with empty cells, up to its own width.
const MAX_PADDED_COLUMNS: usize = 16_384;

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub name: String,
    /// `None` for numbers. Otherwise a cell is an index into this list.
    pub categories: Option<Vec<String>>,
    /// NaN for a missing cell.
    pub cells: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<TableColumn>,
    pub notes: Vec<Message>,
    /// Whether the names came from the text.
    pub has_header: bool,
    /// Whether the first column only numbers or names the rows, as pandas and R write it.
    pub has_index: bool,
}

pub fn read_table(text: &str, options: &Options) -> Result<Table> {
    let mut notes = Vec::new();
    check_text(text, options, &mut notes)?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let mark = options.delimiter.unwrap_or_else(|| delimiter::detect(text));
    let (text, delimiter) = match u8::try_from(mark) {
        Ok(byte) => (Cow::from(text), byte),
        Err(_) => (text.replace(mark, ",").into(), b','),
    };
    check_line_widths(&text, delimiter)?;
    let text = records::check_quotes(&text, delimiter)?;

    let layout = Layout::find(&Records::new(&text, delimiter).sample(), options.header, &mut notes)?;
    let Body { mut columns, lines } = Body::read(Records::new(&text, delimiter), &layout, options, &mut notes)?;
    if columns.len() > MAX_COLUMNS {
        refuse!("limit.columns", count: columns.len(), limit: MAX_COLUMNS);
    }
    let has_index = layout.header.is_some() && columns.len() > 1 && columns[0].is_index();
    if has_index {
        notes.push(message!("table.index"));
        columns[0].name = "index".into();
    }
    for (index, column) in columns.iter_mut().enumerate() {
        if options.kind(index) != Some(Kind::Categorical)
            && let Some(unit) = column.move_unit_to_name()
        {
            notes.push(message!("table.unitMoved", column: column.name.clone(), unit: unit));
        }
    }
    body::name_columns(&mut columns, &mut notes);

    let surveys: Vec<_> = columns.iter().map(Survey::of).collect();
    let mut reader = column::Reader::new(&surveys, &lines, delimiter, options);
    let typed = columns.into_iter().enumerate().map(|(index, column)| reader.read(index, column));
    let columns = typed.collect::<Result<_>>()?;
    notes.extend(reader.into_notes());
    Ok(Table { columns, notes, has_header: layout.header.is_some(), has_index })
}

/// Refuses a line of millions of cells before they are stored.
fn check_line_widths(text: &str, delimiter: u8) -> Result<()> {
    for line in text.as_bytes().split(records::is_line_end).filter(|line| line.len() > MAX_PADDED_COLUMNS) {
        let count = 1 + line.iter().filter(|&&byte| byte == delimiter).count();
        if count > MAX_PADDED_COLUMNS {
            refuse!("limit.columns", count: count, limit: MAX_COLUMNS);
        }
    }
    Ok(())
}

fn check_text(text: &str, options: &Options, notes: &mut Vec<Message>) -> Result<()> {
    if text.len() > MAX_MEGABYTES << 20 {
        refuse!("limit.size", limit: MAX_MEGABYTES);
    }
    if text.starts_with("PK\u{3}\u{4}") {
        refuse!("table.workbook");
    }
    // Decoding with the wrong encoding leaves replacement characters, or a NUL beside each letter.
    if text.split('\0').take(16).filter(|between| between.len() == 1).count() > 4 {
        refuse!("table.encoding");
    }
    if let Some(at) = text.find('\u{fffd}') {
        if !options.keep_garbled {
            refuse!("table.garbled", row: line_at(text, at));
        }
        notes.push(message!("table.garbledKept", row: line_at(text, at)));
    }
    Ok(())
}
