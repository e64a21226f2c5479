//! The rows of data, gathered as text column by column, whatever the format.

use super::Options;
use super::layout::MAX_STORED;
use super::skipped::{Reason, Skipped, excerpt_of};
use super::split::{Row, count_line_ends};
use super::text_column::{TextColumn, generated_name};
use crate::data::{MAX_COLUMNS, MAX_ROWS};
use crate::{Message, Result, refuse};

/// Totals are gathered with the data, and only then told from it.
const SPARE_ROWS: usize = 100;

#[derive(Default)]
pub(super) struct Body {
    pub columns: Vec<TextColumn>,
    /// The line of each row.
    pub lines: Vec<u32>,
    /// How far each row is below the header in a spreadsheet, from 0.
    pub places: Vec<u32>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<Message>,
    pub has_header: bool,
    /// What separated the cells, where that hints at the decimal mark.
    pub separator: Option<char>,
}

impl Body {
    /// With room for the rows of `text`, so that hundreds of columns do not grow in turn.
    pub(super) fn new(mut columns: Vec<TextColumn>, text: &str) -> Self {
        let rows = (count_line_ends(text) + 1).min(MAX_ROWS).min(text.len() / columns.len().max(1) + 1);
        columns.iter_mut().for_each(|column| column.reserve(rows));
        Self { columns, ..Self::default() }
    }

    /// Cells that it lacks are missing.
    pub(super) fn push<'a>(
        &mut self,
        line: usize,
        place: usize,
        mut cells: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        if self.lines.len() == MAX_ROWS + SPARE_ROWS {
            refuse!("limit.tableRows", limit: MAX_ROWS);
        }
        self.lines.push(line as u32);
        self.places.push(place as u32);
        self.columns.iter_mut().for_each(|column| column.push(cells.next().unwrap_or_default()));
        Ok(())
    }

    pub(super) fn skip<'a>(&mut self, line: usize, reason: Reason, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        if self.skipped.len() == MAX_ROWS {
            refuse!("limit.tableRows", limit: MAX_ROWS);
        }
        self.skipped.push(Skipped { row: line, reason, text: excerpt_of(cells) });
        Ok(())
    }

    /// Takes a row of the wrong length if the user said what to do with it, and otherwise refuses it.
    /// `odd_header` is the header's line, if that is what fails to fit.
    pub(super) fn push_ragged(
        &mut self,
        row: &Row,
        place: usize,
        least: usize,
        odd_header: Option<usize>,
        options: &Options,
    ) -> Result<()> {
        let (line, count, width) = (row.line, row.len(), self.columns.len());
        if row.reach() > MAX_STORED && !options.skip_ragged {
            refuse!("limit.columns", count: row.reach() + row.excess, limit: MAX_COLUMNS);
        } else if (options.keep_ragged || options.keeps(line)) && row.reach() <= MAX_STORED {
            while self.columns.len() < row.reach() {
                let mut added = TextColumn::default();
                self.lines.iter().for_each(|_| added.push(""));
                self.columns.push(added);
            }
            self.push(line, place, row.cells())
        } else if options.skip_ragged {
            self.skip(line, Reason::Ragged, row.cells())
        } else if count < least {
            let name = Some(self.columns[count].name.clone()).filter(|name| !name.is_empty());
            let column = name.unwrap_or_else(|| generated_name(count));
            refuse!("table.shortRow", row: line, count: count, width: least, column: column, oddHeader: odd_header);
        } else {
            refuse!("table.longRow", row: line, count: row.reach(), width: width, column: width + 1, oddHeader: odd_header);
        }
    }

    /// `rows` are ascending.
    pub(super) fn remove(&mut self, rows: &[usize], reason: Reason) {
        if rows.is_empty() {
            return;
        }
        for &row in rows {
            let text = excerpt_of(self.columns.iter().map(|column| column.cell(row)));
            self.skipped.push(Skipped { row: self.lines[row] as usize, reason, text });
        }
        let stays = |row: usize| rows.binary_search(&row).is_err();
        self.columns.iter_mut().for_each(|column| column.rewrite(|row, cell| stays(row).then_some(cell)));
        for list in [&mut self.lines, &mut self.places] {
            *list = (0..list.len()).filter(|&row| stays(row)).map(|row| list[row]).collect();
        }
    }
}
