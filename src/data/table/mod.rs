//! Tables as people and spreadsheets save them.
//!
//! A format's reader gathers the rows of data as text (`delimited`, `arff`, `libsvm`), and `column`
//! decides what each cell means. Whatever is skipped or assumed gets a note, and what cannot be told is
//! refused. In a message, `row` counts the lines of the file from 1, and `index` counts columns from 0.

mod arff;
mod body;
mod categories;
mod column;
mod delimited;
mod dialect;
mod layout;
mod libsvm;
mod marks;
mod number;
mod options;
mod orange;
mod sample;
mod skipped;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod text_column;
mod totals;
mod write;

pub use number::Decimal;
pub use options::{Format, Kind, Options};
pub use skipped::{Reason, Skipped};
pub use split::Quote;
pub(crate) use write::TableWriter;

use super::{MAX_COLUMNS, MAX_ROWS};
use crate::{Message, Result, message, refuse};
use body::Body;
use text_column::{Role, name_columns};

pub(crate) const MAX_MEGABYTES: usize = 20;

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
    /// The column that the file declares to be the class.
    pub target: Option<usize>,
    /// The columns that the file declares to be no features.
    pub ignored: Vec<usize>,
    pub skipped: Vec<Skipped>,
    /// How far each row is below the header in a spreadsheet, from 0. Blank and skipped rows leave gaps.
    pub places: Vec<u32>,
}

pub fn read_table(text: &str, options: &Options) -> Result<Table> {
    let garbled = check_text(text, options)?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let mut options = options.clone();
    options.keep_rows.sort_unstable();
    options.skip_rows.sort_unstable();
    let mut body = match options.format {
        None if arff::is_arff(text) => {
            // It has one mark for a missing cell, so `NA` is a category.
            options.keep_marks = true;
            arff::read(text, &options)?
        }
        None if options.delimiter.is_none() && libsvm::is_libsvm(text) => libsvm::read(text, &options)?,
        _ => delimited::read(text, &options)?,
    };
    check_size(&body)?;
    body.notes.extend(garbled);
    let has_index = tidy_names(&mut body, &options);

    let with_role =
        |role| (0..body.columns.len()).filter(|&index| body.columns[index].role == role).collect::<Vec<_>>();
    let (target, ignored) = (with_role(Role::Target).pop(), with_role(Role::Ignored));
    let columns = column::read_columns(&mut body, &options)?;
    let Body { notes, has_header, skipped, places, .. } = body;
    Ok(Table { columns, notes, has_header, has_index, target, ignored, skipped, places })
}

fn check_size(body: &Body) -> Result<()> {
    if body.lines.is_empty() || body.columns.is_empty() {
        refuse!("table.noRows");
    } else if body.lines.len() > MAX_ROWS {
        refuse!("limit.tableRows", limit: MAX_ROWS);
    } else if body.columns.len() > MAX_COLUMNS {
        refuse!("limit.columns", count: body.columns.len(), limit: MAX_COLUMNS);
    }
    Ok(())
}

/// Returns whether the first column is an index.
fn tidy_names(Body { columns, notes, has_header, .. }: &mut Body, options: &Options) -> bool {
    let has_index = *has_header && columns.len() > 1 && columns[0].is_index();
    if has_index {
        notes.push(message!("table.index"));
        columns[0].name = "index".into();
    }
    for (index, column) in columns.iter_mut().enumerate() {
        if options.kind(index).or(column.kind) != Some(Kind::Categorical)
            && let Some(unit) = column.move_unit_to_name()
        {
            notes.push(message!("table.unitMoved", column: column.name.clone(), index: index, unit: unit));
        }
    }
    name_columns(columns, notes);
    has_index
}

/// Returns a note if unreadable characters are kept.
fn check_text(text: &str, options: &Options) -> Result<Option<Message>> {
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
    let Some(at) = text.find('\u{fffd}') else { return Ok(None) };
    let row = 1 + split::count_line_ends(&text[..at]);
    if !options.keep_garbled {
        refuse!("table.garbled", row: row);
    }
    Ok(Some(message!("table.garbledKept", row: row)))
}
