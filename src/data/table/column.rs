//! Whether a column holds numbers or categories, and which decimal mark its numbers use.

use super::body::TextColumn;
use super::layout::with_unit;
use super::number::{is_missing_number, parse};
use super::records::excerpt;
use super::{Decimal, Kind, Options, TableColumn, categories};
use crate::{Message, Result, message, refuse};

/// What the cells of a column look like.
#[derive(Default)]
pub struct Survey {
    numbers: usize,
    words: usize,
    first_word: Option<usize>,
    /// How many numbers can be read only with a decimal point, and only with a decimal comma.
    point: usize,
    comma: usize,
    /// The first row with a number that reads differently each way, like 1,234.
    ambiguous: Option<usize>,
    /// Numbers that are nothing but digits, and those of them that look like codes: 007.
    digits: usize,
    padded: usize,
}

impl Survey {
    pub fn of(column: &TextColumn) -> Self {
        let mut survey = Self::default();
        for (row, cell) in column.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if cell.len() < 100 && cell.bytes().all(|byte| byte.is_ascii_digit()) {
                survey.digits += 1;
                survey.padded += usize::from(cell.len() > 1 && cell.starts_with('0'));
                survey.numbers += 1;
                continue;
            }
            let with_point = parse(cell, Decimal::Point);
            // Once the point is proven, the other reading of its numbers no longer matters.
            let with_comma = if with_point.is_some() && survey.point > 0 && survey.comma == 0 {
                None
            } else {
                parse(cell, Decimal::Comma)
            };
            match (with_point, with_comma) {
                (None, None) if is_missing_number(cell) => continue,
                (None, None) => {
                    survey.words += 1;
                    survey.first_word.get_or_insert(row);
                    continue;
                }
                (Some(_), None) => survey.point += 1,
                (None, Some(_)) => survey.comma += 1,
                (point, comma) if point != comma => survey.ambiguous = survey.ambiguous.or(Some(row)),
                _ => {}
            }
            survey.numbers += 1;
        }
        survey
    }

    /// Numbers, with at most a few words that seem to be slips.
    fn is_numeric(&self) -> bool {
        self.numbers > self.words && (self.words <= 2 || self.words * 10 <= self.numbers)
    }

    fn is_codes(&self) -> bool {
        self.padded > 0 && self.digits == self.numbers
    }

    fn decimal(&self) -> Option<Decimal> {
        (self.point + self.comma > 0).then_some(if self.comma > self.point { Decimal::Comma } else { Decimal::Point })
    }
}

pub struct Reader<'a> {
    surveys: &'a [Survey],
    lines: &'a [u32],
    delimiter: u8,
    options: &'a Options,
    /// The decimal mark, if the columns that show theirs agree.
    shared_decimal: Option<Decimal>,
    notes: Vec<Message>,
    comma_columns: usize,
    has_assumed_decimal: bool,
}

impl<'a> Reader<'a> {
    pub fn new(surveys: &'a [Survey], lines: &'a [u32], delimiter: u8, options: &'a Options) -> Self {
        let mut shown = surveys.iter().filter(|survey| survey.is_numeric()).filter_map(Survey::decimal);
        let shared_decimal = shown.next().filter(|&first| shown.all(|other| other == first));
        let notes = Vec::new();
        Self { surveys, lines, delimiter, options, shared_decimal, notes, comma_columns: 0, has_assumed_decimal: false }
    }

    pub fn read(&mut self, index: usize, column: TextColumn) -> Result<TableColumn> {
        let survey = &self.surveys[index];
        let stated = self.options.kind(index);
        let name = || column.name.clone();
        let is_empty = column.cells().all(str::is_empty);
        let kind = stated.unwrap_or_else(|| {
            if survey.is_numeric() && survey.is_codes() {
                self.notes.push(message!("table.codes", column: name(), index: index));
            } else if survey.is_numeric() || is_empty {
                return Kind::Numeric;
            } else if let Some(row) = survey.first_word.filter(|_| survey.numbers >= survey.words) {
                let (row, value) = self.locate(&column, row);
                let count = survey.words;
                self.notes
                    .push(message!("table.mixed", column: name(), index: index, count: count, row: row, value: value));
            }
            Kind::Categorical
        });
        if is_empty {
            self.notes.push(message!("table.noValues", column: name()));
        }
        match kind {
            Kind::Numeric => self.read_numbers(index, column, stated.is_some() || self.options.blank_strays),
            Kind::Categorical => Ok(categories::read(index, &column, self.options, &mut self.notes)),
        }
    }

    pub fn into_notes(mut self) -> Vec<Message> {
        if self.comma_columns > 0 && !self.has_assumed_decimal && self.options.decimal.is_none() {
            self.notes.push(message!("table.decimalCommas", count: self.comma_columns));
        }
        self.notes
    }

    /// The line and the text of a cell.
    fn locate(&self, column: &TextColumn, row: usize) -> (u32, String) {
        (self.lines[row], excerpt(column.cells().nth(row).unwrap_or_default()))
    }

    fn decimal(&mut self, survey: &Survey, column: &TextColumn) -> Result<Decimal> {
        if let Some(known) = self.options.decimal.or(survey.decimal()).or(self.shared_decimal) {
            return Ok(known);
        }
        let Some(row) = survey.ambiguous else { return Ok(Decimal::Point) };
        let ((row, value), name) = (self.locate(column, row), column.name.clone());
        // Semicolons go with decimal commas. With any other delimiter, 1,234 is as likely a thousand.
        let (assumed, other) = match (value.contains([',', '，']), self.delimiter) {
            (true, b';') => (Decimal::Comma, "."),
            (true, _) => refuse!("table.ambiguous", row: row, column: name, value: value),
            (false, b';' | b'\t') => (Decimal::Point, ","),
            (false, _) => return Ok(Decimal::Point),
        };
        self.notes.push(message!("table.assumedDecimal", row: row, column: name, value: value, other: other));
        (self.shared_decimal, self.has_assumed_decimal) = (Some(assumed), true);
        Ok(assumed)
    }

    fn read_numbers(&mut self, index: usize, column: TextColumn, blanks_strays: bool) -> Result<TableColumn> {
        let survey = &self.surveys[index];
        let decimal = self.decimal(survey, &column)?;
        self.comma_columns += usize::from(decimal == Decimal::Comma && survey.digits < survey.numbers);

        // 12% and 0.5 are not on one scale, so every number must have the sign that most have.
        let numbers = || column.cells().filter_map(|cell| parse(cell, decimal)).take(101);
        let signed = numbers().filter(|number| number.symbol.is_some()).count();
        let symbol = numbers().find_map(|number| number.symbol).filter(|_| signed * 2 > numbers().count());

        let (mut strays, mut first_stray) = (0, None);
        let mut cells = Vec::with_capacity(self.lines.len());
        for (row, cell) in column.cells().enumerate() {
            let number = parse(cell, decimal).filter(|number| number.symbol == symbol || number.value == 0.0);
            if number.is_none() && !is_missing_number(cell) {
                strays += 1;
                first_stray.get_or_insert(row);
            }
            cells.push(number.map_or(f64::NAN, |number| number.value));
        }
        if let Some((row, value)) = first_stray.map(|row| self.locate(&column, row)) {
            let name = column.name.clone();
            if !blanks_strays {
                refuse!("table.stray", row: row, column: name, index: index, value: value, count: strays);
            }
            self.notes.push(message!("table.straysBlanked", row: row, column: name, value: value, count: strays));
        }
        let name = symbol.map(|symbol| with_unit(&column.name, &symbol.to_string())).unwrap_or(column.name);
        Ok(TableColumn { name, categories: None, cells })
    }
}
