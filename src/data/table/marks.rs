//! Which mark a column's numbers use for decimals. In 1.234 or 1,234 the mark could as well stand for
//! thousands, so unless the table settles that, it is guessed with a note or refused.

use super::Options;
use super::number::{Decimal, Number, parse};
use super::survey::Survey;
use super::text_column::TextColumn;

#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub decimal: Decimal,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// The first row with such a number.
    pub row: usize,
    /// `None` if neither reading is likelier.
    pub is_thousands: Option<bool>,
}

impl Marks {
    pub(super) fn parse(self, cell: &str) -> Option<Number> {
        let number = parse(cell, self.decimal)?;
        if self.doubt.is_some_and(|doubt| doubt.is_thousands == Some(false)) {
            return parse(cell, self.decimal.other())
                .filter(|other| other.value.abs() < number.value.abs())
                .or(Some(number));
        }
        Some(number)
    }
}

/// What the whole table says of its decimal mark.
pub(super) struct Custom<'a> {
    /// The mark, if the columns that show theirs agree.
    shown: Option<Decimal>,
    separator: Option<char>,
    options: &'a Options,
}

impl<'a> Custom<'a> {
    pub(super) fn of(surveys: &[Survey], separator: Option<char>, options: &'a Options) -> Self {
        let mut marks = surveys.iter().filter(|survey| survey.is_numeric()).filter_map(Survey::decimal);
        Self { shown: marks.next().filter(|&first| marks.all(|other| other == first)), separator, options }
    }

    pub(super) fn marks(&self, index: usize, survey: &Survey, column: &TextColumn) -> Marks {
        let certain = |decimal| Marks { decimal, doubt: None };
        let (Some(separator), None) = (self.separator, self.options.decimal) else {
            return certain(self.options.decimal.unwrap_or(Decimal::Point));
        };
        let stated = self.options.thousands.get(index).copied().flatten();
        if let Some(decimal) = survey.decimal() {
            // Among 1,5 and 2,25 a point is likelier a slip of the hand, and among 950,5 a mark for thousands.
            let is_thousands = stated.or(Some(decimal == Decimal::Point || survey.has_hundreds));
            let row = survey.doubt_about(decimal.other()).filter(|_| !survey.is_grouped);
            return Marks { decimal, doubt: row.map(|row| Doubt { row, is_thousands }) };
        }
        let first = |mark| Some((mark, survey.doubt_about(mark)?));
        let Some((mark, row)) = first(Decimal::Comma).or(first(Decimal::Point)) else { return certain(Decimal::Point) };

        // Whoever writes 250.000 for 250 also writes 950.000, and not 950.
        let has_needless_zero = survey.digits > 0 && column.cell(row).ends_with('0');
        let looks_grouped = has_needless_zero || (survey.has_hundreds && self.shown.is_none());
        let is_usual = match (mark, separator) {
            (Decimal::Point, ';') => false,
            (Decimal::Point, '\t') | (Decimal::Comma, _) => self.shown == Some(mark) && !looks_grouped,
            (Decimal::Point, _) => self.shown != Some(Decimal::Comma),
        };
        if is_usual && stated.is_none() {
            return certain(mark);
        }
        // Semicolons go with decimal commas. With any other separator, 1,234 is as likely a thousand.
        let is_open = mark == Decimal::Comma && separator != ';' && self.shown.is_none();
        let is_thousands = stated.or((!is_open).then_some(looks_grouped || self.shown == Some(mark.other())));
        let decimal = if is_thousands == Some(true) { mark.other() } else { mark };
        Marks { decimal, doubt: Some(Doubt { row, is_thousands }) }
    }
}
