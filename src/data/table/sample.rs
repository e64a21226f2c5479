//! The first rows of a table, and what they show of whether one of them names the columns.

use super::dialect::usual_width;
use super::number::{is_number, is_word, value_of};
use super::split::Row;

/// Titles, a header and units take up no more of the rows that fit.
const MAX_HEAD: usize = 5;

pub(super) struct Sample<'a> {
    pub rows: &'a [Row<'a>],
    pub width: usize,
    /// The columns that hold mostly numbers.
    pub numeric: Vec<usize>,
    /// The most cells that a usual row fills.
    pub full: usize,
}

/// How a row's cells compare with the cells below them.
#[derive(Default)]
pub(super) struct Contrast {
    /// Words in columns of numbers.
    pub misplaced: usize,
    /// Words that come again in their columns, as categories do.
    pub recurring: usize,
    /// Words that do not come again, in columns whose other words do.
    pub fresh: usize,
}

impl<'a> Sample<'a> {
    pub(super) fn new(rows: &'a [Row<'a>]) -> Self {
        let width = usual_width(rows);
        let usual: Vec<_> = rows.iter().filter(|row| row.len() == width).collect();
        // Neither the top rows nor their repeats say what a column holds.
        let (head, rest) = usual.split_at(MAX_HEAD.min(usual.len() / 2));
        let rest: Vec<_> = rest.iter().filter(|row| head.iter().all(|top| top.cells != row.cells)).collect();
        let is_numeric = |&column: &usize| {
            let numbers = usual.iter().filter(|row| is_number(row.cell(column))).count();
            numbers >= rest.iter().filter(|row| is_word(row.cell(column))).count().max(1)
        };
        let numeric = (0..width).filter(is_numeric).collect();
        let full = usual.iter().map(|row| row.filled()).max().unwrap_or(1);
        Self { rows, width, numeric, full }
    }

    pub(super) fn count(&self, row: &Row, test: fn(&str) -> bool) -> usize {
        self.numeric.iter().filter(|&&column| test(row.cell(column))).count()
    }

    /// The rows below that could be data. A copy of the row itself may be a repeated header.
    fn below(&self, at: usize) -> Vec<&Row<'a>> {
        let is_other = |row: &&Row| row.cells != self.rows[at].cells && row.len() >= self.rows[at].reach();
        self.rows[at + 1..].iter().filter(is_other).collect()
    }

    pub(super) fn contrast(&self, at: usize) -> Contrast {
        let (row, below) = (&self.rows[at], self.below(at));
        let mut contrast = Contrast::default();
        for (column, word) in row.cells().enumerate().filter(|(_, cell)| is_word(cell)) {
            let cells = || below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            if cells().any(|cell| cell == word) {
                contrast.recurring += 1;
            } else if self.numeric.contains(&column) {
                contrast.misplaced += 1;
            } else if cells().take(20).enumerate().any(|(i, cell)| cells().skip(i + 1).any(|later| later == cell)) {
                contrast.fresh += 1;
            }
        }
        contrast
    }

    /// Whether rows that differ have words in common. If so, a row of data would share some of its own.
    pub(super) fn shares_words(&self, at: usize) -> bool {
        let below = self.below(at);
        let share =
            |a: &Row, b: &Row| a.cells != b.cells && a.cells().zip(b.cells()).any(|(a, b)| a == b && is_word(a));
        below.iter().take(20).any(|a| below.iter().any(|b| share(a, b)))
    }

    /// Whether the row is more unlike the rows below it than a row of data would be.
    pub(super) fn is_header(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let Contrast { misplaced, recurring, fresh } = self.contrast(at);
        if self.numeric.is_empty() {
            let has_copy = self.rows[at + 1..].iter().any(|other| other.cells == row.cells);
            return recurring <= fresh && (!has_copy || self.shares_words(at));
        }
        let numbers: Vec<_> =
            self.numeric.iter().filter_map(|&column| Some((column, value_of(row.cell(column))?))).collect();
        let has_corner = row.cell(0).is_empty() && self.numeric[0] == 0;
        if numbers.is_empty() {
            let is_over_index = has_corner && self.numeric.len() == 1 && recurring == 0;
            return is_over_index || (misplaced > 0 && recurring <= misplaced + fresh);
        }

        // Numbers that are names stand in order: 0, 1, 2, or years, or wavelengths. Two more signs are wanted.
        let steps = || numbers.windows(2).map(|pair| pair[1].1 - pair[0].1);
        let is_ordered = steps().all(|step| step > 0.0) || (misplaced > 0 && steps().all(|step| step < 0.0));
        let (first, count) = (numbers[0].1, numbers.len());
        let is_year = (1800.0..2200.0).contains(&first) && first.fract() == 0.0;
        let counts_up = steps().all(|step| step == 1.0) && count > 1 && (is_year || first == 0.0);
        let is_scale = count > 1 && numbers.iter().all(|(_, value)| *value >= 100.0 && value.fract() == 0.0);
        let below = self.below(at);
        let odd = numbers.iter().filter(|(column, value)| is_out_of_place(*value, *column, &below)).count();
        let signs = [
            2 * misplaced,
            usize::from(row.cell(0).is_empty()),
            usize::from(fresh > recurring),
            usize::from(odd * 2 >= count) * (1 + usize::from(is_year)),
            usize::from(counts_up || is_scale || count > 5) + usize::from(counts_up && count > 2),
        ];
        let is_like_data = recurring > 0 && recurring >= misplaced + fresh;
        !is_like_data && (is_ordered || misplaced >= count) && signs.iter().sum::<usize>() >= 2
    }
}

/// A whole number over fractions, or one that is far larger than any below it.
fn is_out_of_place(value: f64, column: usize, below: &[&Row]) -> bool {
    let others: Vec<f64> = below.iter().filter_map(|row| value_of(row.cell(column))).collect();
    let fractions = others.iter().filter(|other| other.fract() != 0.0).count();
    let is_far_larger = others.iter().all(|other| other.abs() * 10.0 < value.abs());
    !others.is_empty() && (is_far_larger || (value.fract() == 0.0 && fractions * 4 >= others.len() * 3))
}
