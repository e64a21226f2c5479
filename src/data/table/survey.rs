//! What the cells of a column look like, and so whether it holds numbers or categories.

use super::number::{Decimal, is_missing_number, is_word, parse};
use super::text_column::TextColumn;

/// Whole numbers with more digits than this cannot be told apart once they are read.
const MAX_EXACT_DIGITS: usize = 15;
/// A column of counts or ratings has no more values than this.
const MAX_LEVELS: usize = 12;

#[derive(Default)]
pub(super) struct Survey {
    pub numbers: usize,
    pub words: usize,
    pub first_word: Option<usize>,
    /// Numbers that are nothing but digits.
    pub digits: usize,
    /// How many numbers can be read only with a decimal point, and only with a decimal comma.
    point: usize,
    comma: usize,
    /// For a point and for a comma: the first row where it could mark decimals or thousands, as in 1,234.
    doubtful: [Option<usize>; 2],
    /// Whether a number that is in no doubt has a mark for thousands, as 1.234,5 has.
    pub is_grouped: bool,
    /// Whether a number that is in no doubt is 100 or more.
    pub has_hundreds: bool,
    /// Whether a number starts with a needless zero, like 007.
    is_padded: bool,
}

impl Survey {
    pub(super) fn of(column: &TextColumn) -> Self {
        let mut survey = Self::default();
        for (row, cell) in column.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            survey.is_padded |= matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
            if cell.len() < 100 && cell.bytes().all(|byte| byte.is_ascii_digit()) {
                survey.digits += 1;
                survey.numbers += 1;
                survey.has_hundreds |= cell.len() > 2;
            } else {
                survey.add(row, cell);
            }
        }
        survey
    }

    fn add(&mut self, row: usize, cell: &str) {
        let with_point = parse(cell, Decimal::Point).map(|number| number.value.abs());
        // Once the point is proven, the other reading of a number without commas no longer matters.
        let is_settled = with_point.is_some()
            && self.point > 0
            && self.comma == 0
            && cell.bytes().all(|byte| byte != b',' && byte.is_ascii());
        let with_comma = if is_settled { None } else { parse(cell, Decimal::Comma).map(|number| number.value.abs()) };
        let size = match (with_point, with_comma) {
            (None, None) => {
                if !is_missing_number(cell) {
                    self.words += 1;
                    self.first_word.get_or_insert(row);
                }
                return;
            }
            (Some(size), None) => {
                self.point += 1;
                self.is_grouped |= !is_settled && cell.contains(',');
                size
            }
            (None, Some(size)) => {
                self.comma += 1;
                self.is_grouped |= cell.contains('.');
                size
            }
            (Some(point), Some(comma)) if point != comma => {
                self.doubtful[usize::from(comma < point)].get_or_insert(row);
                0.0
            }
            (Some(size), Some(_)) => size,
        };
        self.has_hundreds |= size >= 100.0;
        self.numbers += 1;
    }

    /// Numbers, with at most a few words that seem to be slips.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > self.words && (self.words <= 2 || self.words * 10 <= self.numbers)
    }

    /// Labels that are written in digits: 007, a day and month like 01.02, or a long identity number.
    pub(super) fn is_codes(&self, column: &TextColumn) -> bool {
        let all = |test: fn(&[u8]) -> bool| column.cells().all(|cell| is_missing_number(cell) || test(cell.as_bytes()));
        if self.digits == self.numbers {
            self.is_padded || all(|cell| cell.len() > MAX_EXACT_DIGITS)
        } else {
            self.is_padded && all(|cell| matches!(cell, [b'0'..=b'3', _, b'.', b'0' | b'1', _]))
        }
    }

    /// A few whole numbers, and words that are values like them: `3+` and `>5`, or a word that comes again.
    pub(super) fn has_levels(&self, column: &TextColumn) -> bool {
        if self.words == 0 || self.digits < self.numbers {
            return false;
        }
        let mut levels: Vec<(&str, usize)> = Vec::new();
        for cell in column.cells().filter(|cell| !is_missing_number(cell)) {
            if let Some((_, count)) = levels.iter_mut().find(|(level, _)| *level == cell) {
                *count += 1;
            } else if levels.len() == MAX_LEVELS {
                return false;
            } else {
                levels.push((cell, 1));
            }
        }
        let is_level = |&(word, count): &(&str, usize)| {
            let is_bound = word.ends_with(['+', '＋']) || word.starts_with(['<', '>', '≤', '≥']);
            let is_range = word.starts_with(|letter: char| letter.is_ascii_digit()) && word.contains([' ', '-', '–']);
            // A spreadsheet's errors come again too.
            is_bound || is_range || (count > 1 && !word.starts_with('#'))
        };
        levels.iter().filter(|(level, _)| is_word(level)).all(is_level)
    }

    /// The decimal mark, if some number shows it.
    pub(super) fn decimal(&self) -> Option<Decimal> {
        (self.point + self.comma > 0).then_some(if self.comma > self.point { Decimal::Comma } else { Decimal::Point })
    }

    /// The first row in which `mark` could stand for decimals or for thousands.
    pub(super) fn doubt_about(&self, mark: Decimal) -> Option<usize> {
        self.doubtful[usize::from(mark == Decimal::Comma)]
    }
}
