//! A row is a total because its numbers are the sums or the means of those above it, whatever it is called.

use super::Options;
use super::body::Body;
use super::number::{Decimal, is_number, is_word, parse};
use super::text_column::TextColumn;

/// How many rows at the end of a block are looked at.
const TAIL: usize = 4;
/// A row with an ordinary label is data once this many of its numbers fail to add up.
const MAX_MISSES: usize = 3;
/// With so many above it, a row is not their exact mean by chance.
const MANY_ROWS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    Sum,
    Mean,
    /// It agrees, but so would a row of data: the column is constant, or nearly all zeros.
    Trivial,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Total,
    /// It adds up, but that could be chance.
    Perhaps,
    Data,
}

/// The rows that are totals, ascending, and the last that may be one.
pub(super) fn find_totals(
    body: &Body,
    numeric: &[usize],
    block_ends: &[usize],
    options: &Options,
) -> (Vec<usize>, Option<usize>) {
    let (mut totals, mut perhaps, mut start) = (Vec::new(), None, 0);
    for &end in block_ends {
        for row in (end.saturating_sub(TAIL).max(start)..end).filter(|&row| !options.keeps(body.lines[row] as usize)) {
            let judge_from = |first: usize| {
                let above: Vec<usize> = (first..row).filter(|row| totals.binary_search(row).is_err()).collect();
                judge(&body.columns, numeric, row, &above, row + 1 == end)
            };
            let is_grand = || start > 0 && end == body.lines.len() && judge_from(0) == Verdict::Total;
            let follows_total = row > start && totals.last() == Some(&(row - 1));
            match judge_from(start) {
                Verdict::Total => totals.push(row),
                _ if is_grand() => totals.push(row),
                Verdict::Data if !follows_total => {}
                _ => perhaps = Some(row),
            }
        }
        // Data does not go on below a total, though a minimum and a maximum may.
        while let Some(&last) =
            totals.last().filter(|&&last| last >= start && (last + 1..end).any(|row| is_like_rows_above(body, row)))
        {
            perhaps = Some(last);
            totals.pop();
        }
        start = end;
    }
    (totals, perhaps)
}

/// Whether it has no word of its own.
fn is_like_rows_above(body: &Body, row: usize) -> bool {
    let is_new_word = |column: &TextColumn| {
        is_word(column.cell(row)) && column.cells().take(row).all(|cell| cell != column.cell(row))
    };
    !body.columns.iter().any(is_new_word)
}

fn judge(columns: &[TextColumn], numeric: &[usize], row: usize, above: &[usize], is_last: bool) -> Verdict {
    let labels: Vec<_> = (0..columns.len()).filter(|&index| is_word(columns[index].cell(row))).collect();
    let cells_above = |index: usize| above.iter().map(move |&other| columns[index].cell(other));
    if above.len() < 2 || labels.iter().any(|&index| cells_above(index).any(|cell| cell == columns[index].cell(row))) {
        return Verdict::Data;
    }
    let is_misplaced = labels.iter().any(|index| numeric.contains(index));
    let has_gap =
        (0..columns.len()).any(|index| columns[index].cell(row).is_empty() && !cells_above(index).any(str::is_empty));

    let numbers: Vec<_> =
        numeric.iter().filter_map(|&index| columns.get(index)).filter(|column| is_number(column.cell(row))).collect();
    let (mut sums, mut means, mut misses) = (0, 0, 0);
    for column in &numbers {
        match figure_of(column, row, above, is_misplaced) {
            Figure::Sum => sums += 1,
            Figure::Mean => means += 1,
            Figure::Trivial => {}
            Figure::Other => misses += 1,
        }
        if misses * 2 > numbers.len() || (misses == MAX_MISSES && !is_misplaced) {
            return Verdict::Data;
        }
    }

    // Small tables add up by chance, so the fewer the rows and figures, the more the label must stand out.
    // After "a" and "b", a row called "c" is one more of them.
    let lengths = |index: usize, test: fn(usize, usize) -> bool| {
        cells_above(index).all(|cell| test(columns[index].cell(row).chars().count(), cell.chars().count()))
    };
    let is_unlike = labels.iter().any(|&index| !lengths(index, |own, other| own == other));
    let is_longest = labels.iter().any(|&index| lengths(index, |own, other| own > other));
    let (figures, is_labelled) = (sums + means, has_gap || !labels.is_empty());
    let is_total = match above.len() {
        _ if is_misplaced => figures > 0,
        2 => misses == 0 && figures > 1 && (is_longest || (is_unlike && sums > 0)),
        count if misses > 0 => count > 3 && sums > 0 && (is_unlike || sums > 1),
        count if sums == 0 => means > 1 && (is_longest || (is_unlike && count >= MANY_ROWS)),
        count if figures > 1 => has_gap || is_unlike || (sums > 1 && (is_labelled || count > 3)),
        _ => sums == 1 && is_last && is_unlike,
    };
    if is_total {
        Verdict::Total
    } else if misses == 0 && is_labelled && (figures > 1 || (sums == 1 && is_last)) {
        Verdict::Perhaps
    } else {
        Verdict::Data
    }
}

/// The decimal mark is not settled yet, so either will do. Many a whole number is some mean, rounded, so
/// only a row that `is_misplaced` may have rounded that far.
fn figure_of(column: &TextColumn, row: usize, above: &[usize], is_misplaced: bool) -> Figure {
    let written = column.cell(row);
    let under = |(decimal, mark): (Decimal, char)| {
        let value = parse(written, decimal)?.value;
        let terms: Vec<f64> =
            above.iter().filter_map(|&other| Some(parse(column.cell(other), decimal)?.value)).collect();
        let sum: f64 = terms.iter().sum();
        let places =
            written.split_once(mark).map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
        let is_rounded = (places > 0 || is_misplaced) && !written.contains(['e', 'E']);
        let slack = 1e-9 * value.abs() + if is_rounded { 0.5 / 10f64.powi(places as i32) } else { 0.0 };
        if (sum - value).abs() <= slack {
            Some(if terms.iter().filter(|term| **term != 0.0).count() > 1 { Figure::Sum } else { Figure::Trivial })
        } else if (sum / terms.len() as f64 - value).abs() <= slack {
            Some(if terms.iter().all(|term| *term == terms[0]) { Figure::Trivial } else { Figure::Mean })
        } else {
            None
        }
    };
    [(Decimal::Point, '.'), (Decimal::Comma, ',')].into_iter().find_map(under).unwrap_or(Figure::Other)
}
