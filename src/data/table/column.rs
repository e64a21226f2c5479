//! Turns columns of text into numbers and categories.

use super::body::Body;
use super::marks::{Custom, Marks};
use super::number::is_missing_number;
use super::skipped::excerpt;
use super::survey::Survey;
use super::text_column::{TextColumn, with_unit};
use super::{Decimal, Kind, Options, TableColumn, categories};
use crate::{Message, Result, message, refuse};

struct Reader<'a> {
    lines: &'a [u32],
    options: &'a Options,
    notes: &'a mut Vec<Message>,
}

/// Takes the body's columns.
pub(super) fn read_columns(body: &mut Body, options: &Options) -> Result<Vec<TableColumn>> {
    let columns = std::mem::take(&mut body.columns);
    let surveys: Vec<_> = columns.iter().map(Survey::of).collect();
    let custom = Custom::of(&surveys, body.separator, options);
    let mut reader = Reader { lines: &body.lines, options, notes: &mut body.notes };
    let marks_if_numeric = |(index, (column, survey))| {
        (reader.kind(index, column, survey) == Kind::Numeric).then(|| custom.marks(index, survey, column))
    };
    let marks: Vec<Option<Marks>> = columns.iter().zip(&surveys).enumerate().map(marks_if_numeric).collect();
    reader.tell_of_marks(&columns, &marks)?;

    let read = |(index, column): (usize, TextColumn)| match marks[index] {
        Some(marks) => reader.read_numbers(index, column, marks),
        None => Ok(categories::read(index, &column, options, reader.notes)),
    };
    columns.into_iter().enumerate().map(read).collect()
}

impl Reader<'_> {
    /// The line and the text of a cell.
    fn locate(&self, column: &TextColumn, row: usize) -> (u32, String) {
        (self.lines[row], excerpt(column.cell(row)))
    }

    fn kind(&mut self, index: usize, column: &TextColumn, survey: &Survey) -> Kind {
        let name = || column.name.clone();
        if column.is_empty() {
            self.notes.push(message!("table.noValues", column: name()));
        }
        if let Some(stated) = self.options.kind(index).or(column.kind) {
            return stated;
        }
        if survey.is_numeric() && survey.is_codes(column) {
            self.notes.push(message!("table.codes", column: name(), index: index));
        } else if column.is_empty() || (survey.is_numeric() && !survey.has_levels(column)) {
            return Kind::Numeric;
        } else if let Some(row) = survey.first_word.filter(|_| survey.numbers * 5 >= survey.words) {
            let ((row, value), count) = (self.locate(column, row), survey.words);
            self.notes
                .push(message!("table.mixed", column: name(), index: index, count: count, row: row, value: value));
        }
        Kind::Categorical
    }

    /// One message for all the columns that are in the same doubt, so that one click answers it.
    fn tell_of_marks(&mut self, columns: &[TextColumn], marks: &[Option<Marks>]) -> Result<()> {
        let doubt = |index: usize| marks[index]?.doubt;
        for reading in [None, Some(false), Some(true)] {
            let indices: Vec<_> = (0..marks.len())
                .filter(|&index| doubt(index).is_some_and(|doubt| doubt.is_thousands == reading))
                .collect();
            let Some((column, doubt)) = indices.first().and_then(|&index| Some((&columns[index], doubt(index)?)))
            else {
                continue;
            };
            let ((row, value), name, count) = (self.locate(column, doubt.row), column.name.clone(), indices.len());
            self.notes.push(match reading {
                None => refuse!("table.ambiguous", row: row, column: name, value: value, indices: indices),
                Some(false) => message!("table.assumedDecimal", row: row, column: name, value: value, count: count, indices: indices),
                Some(true) => message!("table.assumedThousands", row: row, column: name, value: value, count: count, indices: indices),
            });
        }
        let count =
            marks.iter().flatten().filter(|marks| marks.decimal == Decimal::Comma && marks.doubt.is_none()).count();
        if count > 0 && self.options.decimal.is_none() {
            self.notes.push(message!("table.decimalCommas", count: count));
        }
        Ok(())
    }

    fn read_numbers(&mut self, index: usize, column: TextColumn, marks: Marks) -> Result<TableColumn> {
        // 12% and 0.5 are not on one scale, so every number must have the sign that most have.
        let first: Vec<_> =
            column.cells().filter(|cell| !cell.is_empty()).filter_map(|cell| marks.parse(cell)).take(101).collect();
        let signed = first.iter().filter(|number| number.symbol.is_some()).count();
        let symbol = first.iter().find_map(|number| number.symbol).filter(|_| signed * 2 > first.len());

        let (mut cells, mut strays) = (vec![f64::NAN; self.lines.len()], Vec::new());
        for (row, cell) in column.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match marks.parse(cell).filter(|number| number.symbol == symbol || number.value == 0.0) {
                Some(number) => cells[row] = number.value,
                None if is_missing_number(cell) => {}
                None => strays.push(row),
            }
        }
        if let Some(&first) = strays.first() {
            let (name, count) = (column.name.clone(), strays.len());
            // Whoever puts a row back has seen its words.
            let is_put_back = |row: usize| {
                self.options.keeps(self.lines[row] as usize) || (row == 0 && self.options.header == Some(false))
            };
            let unseen = strays.iter().find(|&&row| !is_put_back(row));
            if let Some(&row) = unseen.filter(|_| !self.options.blank_strays && self.options.kind(index).is_none()) {
                let (row, value) = self.locate(&column, row);
                refuse!("table.stray", row: row, column: name, index: index, value: value, count: count);
            }
            let (row, value) = self.locate(&column, first);
            self.notes.push(message!("table.straysBlanked", row: row, column: name, value: value, count: count));
        }
        let name = symbol.map(|symbol| with_unit(&column.name, &symbol.to_string())).unwrap_or(column.name);
        Ok(TableColumn { name, categories: None, cells })
    }
}
