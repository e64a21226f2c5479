//! Where the table starts and what its columns are called, judged from its first rows.

use super::number::{is_missing_number, is_number, is_word};
use super::sample::Sample;
use super::skipped::{Reason, excerpt_of};
use super::split::Row;
use super::text_column::{TextColumn, with_unit};
use super::{Format, Options, orange};
use crate::data::MAX_COLUMNS;
use crate::{Message, Result, message, refuse};

/// Leaves room for the empty columns at each side of a table.
pub(super) const MAX_STORED: usize = 2 * MAX_COLUMNS;
/// The header is among this many rows after the titles.
const MAX_CANDIDATES: usize = 40;
/// Units, and the one or two rows that survey tools add.
const MAX_UNDER_HEADER: usize = 3;

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub has_header: bool,
    /// The rows above the data, each with why it is skipped. The header needs no reason.
    pub head: Vec<(Row<'a>, Option<Reason>)>,
    /// Whether a copy of the header further down cannot be a row of data.
    pub is_header_distinct: bool,
    /// Still without cells. A name is empty where the header has none.
    pub columns: Vec<TextColumn>,
    /// A row with fewer cells is short. The columns beyond seem to be padding.
    pub least: usize,
    /// The columns that hold mostly numbers.
    pub numeric: Vec<usize>,
    /// The header's line, if none of the first rows has as many cells as it has.
    pub odd_header: Option<usize>,
}

impl<'a> Layout<'a> {
    pub(super) fn find(rows: &[Row<'a>], options: &Options, notes: &mut Vec<Message>) -> Result<Self> {
        match rows.iter().map(|row| if row.excess > 0 { row.len() + row.excess } else { row.filled() }).max() {
            None => refuse!("table.empty"),
            Some(widest) if widest > MAX_STORED => refuse!("limit.columns", count: widest, limit: MAX_COLUMNS),
            _ => {}
        }
        if options.format != Some(Format::Delimited)
            && options.header != Some(false)
            && let Some(declared) = orange::layout(rows)
        {
            notes.push(message!("table.orange"));
            return Ok(declared);
        }
        let sample = Sample::new(rows);
        let (top, seems_header) = find_top(&sample);
        let has_header = options.header.unwrap_or(seems_header);
        let head = rows[..top].iter().map(|row| (row.clone(), Some(Reason::Title))).collect();
        let mut layout = Self { has_header, head, numeric: sample.numeric.clone(), ..Self::default() };
        if has_header {
            layout.take_header(&sample, rows, options, notes)?;
            if options.format.is_none() && orange::take_prefixes(&mut layout.columns) {
                notes.push(message!("table.orange"));
            }
            if rows[top].is_set_apart() {
                notes.push(message!("table.commentHeader", row: rows[top].line, text: excerpt_of(rows[top].cells())));
            } else if options.header.is_none() && sample.numeric.is_empty() {
                notes.push(message!("table.assumedHeader"));
            } else if options.header.is_none() && sample.count(&rows[top], is_number) > 0 {
                notes.push(message!("table.numberedHeader", row: rows[top].line, text: excerpt_of(rows[top].cells())));
            }
        } else {
            notes.push(message!("table.noHeader"));
            layout.least =
                rows[top..].iter().filter(|row| row.len() == sample.width).map(Row::reach).max().unwrap_or(1);
            layout.columns.resize_with(sample.width.min(MAX_STORED), TextColumn::default);
        }
        let fits_none = has_header && !rows[layout.head.len()..].iter().any(|row| layout.fits(row));
        layout.odd_header = fits_none.then_some(rows[top].line);
        Ok(layout)
    }

    pub(super) fn fits(&self, row: &Row) -> bool {
        row.len() >= self.least && (row.len() <= self.columns.len() || row.reach() <= self.columns.len())
    }

    fn take_header(
        &mut self,
        sample: &Sample,
        rows: &[Row<'a>],
        options: &Options,
        notes: &mut Vec<Message>,
    ) -> Result<()> {
        let top = self.head.len();
        let header = &rows[top];
        if header.has_open_quote {
            refuse!("table.quote", row: header.line);
        }
        let mut names: Vec<_> = header.cells().take(MAX_STORED).collect();
        // NumPy writes its header as a comment.
        names[0] = names[0].strip_prefix("# ").filter(|name| !name.contains(' ')).unwrap_or(names[0]);
        self.least = header.reach();
        if lacks_first_name(header, &rows[top + 1..]) {
            notes.push(message!("table.shortHeader"));
            names.insert(0, "");
            self.least += 1;
        } else if names[0] == "#" && names.len() == sample.width + 1 {
            names.remove(0);
            self.least -= 1;
        }
        self.columns = names.into_iter().map(TextColumn::named).collect();
        self.head.push((header.clone(), None));

        let contrast = sample.contrast(top);
        let words = header.cells().filter(|cell| is_word(cell)).count();
        let is_unlike_data = contrast.recurring == 0 && words > 1 && sample.shares_words(top);
        self.is_header_distinct = contrast.misplaced > 0 || is_unlike_data;

        for (at, row) in rows.iter().enumerate().skip(top + 1).take(MAX_UNDER_HEADER) {
            let Some(reason) = describes_columns(sample, at).filter(|_| row.cells != header.cells) else { break };
            if reason == Reason::Units && !options.keeps(row.line) {
                for (column, unit) in
                    self.columns.iter_mut().zip(row.cells()).filter(|(_, unit)| !is_missing_number(unit))
                {
                    column.name =
                        with_unit(&column.name, unit.trim_start_matches(['(', '[']).trim_end_matches([')', ']']));
                }
            }
            self.head.push((row.clone(), Some(reason)));
        }
        Ok(())
    }
}

/// A title, a comment or a code fence. But pandas heads a single column with an empty cell and a name.
fn is_title(sample: &Sample, at: usize) -> bool {
    let row = &sample.rows[at];
    let is_lone = row.filled() == 1 && sample.full > 1 && !(sample.full == 2 && row.cell(0).is_empty());
    let is_misfit = row.is_marked() && row.len().abs_diff(sample.width) > 1;
    (row.is_set_apart()
        && !is_commented_header(sample, at)
        && (sample.count(row, is_word) > 0 || row.len() != sample.width || sample.numeric.is_empty()))
        || ((is_lone || is_misfit || row.cell(0).starts_with("sep="))
            && !(row.len() == sample.width && sample.count(row, is_number) > 0))
}

/// NumPy writes its header as the last comment. Only at the very top can `#` be a column's name.
fn is_commented_header(sample: &Sample, at: usize) -> bool {
    let row = &sample.rows[at];
    let has_loose_mark = row.cell(0) == "#";
    let is_last = sample.rows.get(at + 1).is_some_and(|next| !next.is_set_apart());
    is_last && (row.len() == sample.width + usize::from(has_loose_mark) || (at == 0 && row.len() == sample.width))
}

/// The first row of the table, and whether it looks like a header.
fn find_top(sample: &Sample) -> (usize, bool) {
    let rows = sample.rows;
    let first = (0..rows.len()).find(|&at| !is_title(sample, at)).unwrap_or(0);
    let is_like_data = |row: &Row| {
        let is_whole = row.len() >= sample.width && row.filled() * 2 > sample.full && !row.is_marked();
        is_whole && sample.count(row, is_word) == 0 && (sample.numeric.is_empty() || sample.count(row, is_number) > 0)
    };
    let data = (first..rows.len()).find(|&at| is_like_data(&rows[at]));
    let is_header = |&at: &usize| !is_title(sample, at) && sample.is_header(at);
    // The header has the most names. Export details have few, and group names have gaps or repeats.
    let rank = |&at: &usize| {
        let row = &rows[at];
        let is_name =
            |&(column, cell): &(usize, &str)| column == 0 || !(cell.is_empty() || cell == row.cell(column - 1));
        let names = row.cells().enumerate().filter(is_name).count();
        (names.min(sample.full), !row.is_marked(), sample.count(row, is_number) == 0)
    };
    let above_data = (first..data.unwrap_or(rows.len()).min(first + MAX_CANDIDATES)).rev().filter(is_header);
    // In a table of words, the header itself looks like data.
    let in_words = data.filter(|at| sample.numeric.is_empty() && *at < first + MAX_CANDIDATES).filter(is_header);
    let best = in_words.into_iter().chain(above_data).max_by_key(rank);
    let is_first_whole = |&at: &usize| rows[first..at].iter().all(|row| sample.count(row, is_number) == 0);
    best.or(data.filter(is_first_whole).filter(is_header)).map_or((first, false), |header| (header, true))
}

/// R's `write.table` gives the column of row names no header cell, and some files do so for the class.
/// But a decimal comma that lacks its quotes also makes each row one cell too long.
fn lacks_first_name(header: &Row, rows: &[Row]) -> bool {
    let firsts: Vec<_> = rows.iter().map(|row| row.cell(0)).collect();
    let are_distinct = || (0..firsts.len()).all(|i| !firsts[..i].contains(&firsts[i]));
    let is_split_number = |row: &Row| row.text.starts_with(&[row.cell(0), ","].concat());
    let are_labels = match firsts.iter().map(|cell| cell.parse().ok()).collect::<Option<Vec<u64>>>() {
        Some(numbers) => {
            let counts_up = numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
            counts_up || (are_distinct() && !rows.iter().any(is_split_number))
        }
        None => {
            rows.iter().all(|row| is_word(row.cell(0)) || row.quoted.first() == Some(&0))
                && (are_distinct() || rows.iter().all(|row| row.cells().skip(1).all(|cell| !is_word(cell))))
        }
    };
    rows.len() > 1
        && are_labels
        && rows.iter().all(|row| row.len() == header.len() + 1)
        && rows.iter().any(|row| row.reach() == row.len())
}

/// Whether a row under the header holds units, or the questions of a survey, and no values.
fn describes_columns(sample: &Sample, at: usize) -> Option<Reason> {
    let row = &sample.rows[at];
    if row.len() != sample.width || sample.count(row, is_number) > 0 || at + 1 == sample.rows.len() {
        return None;
    }
    let is_bracketed = |cell: &str| cell.starts_with(['(', '[']);
    let mut others = row.cells().enumerate().filter(|(column, _)| !sample.numeric.contains(column));
    let units = sample.count(row, |cell| is_word(cell) || cell == "-") + sample.count(row, is_bracketed);
    let is_sentence = |cell: &str| cell.contains(['?', '？']) || cell.split(' ').count() > 2;
    if units >= 2
        && sample.count(row, is_sentence) == 0
        && others.all(|(_, cell)| matches!(cell, "" | "-") || is_bracketed(cell))
    {
        return Some(Reason::Units);
    }
    let contrast = sample.contrast(at);
    let are_phrases = row.cells().all(|cell| is_word(cell) && cell.contains([' ', '?', '？']));
    let is_unlike_data = match sample.numeric.len() {
        0 => contrast.fresh == row.len() && row.cells().all(is_sentence),
        count => contrast.misplaced * 2 > count && (contrast.misplaced > 1 || are_phrases),
    };
    (is_unlike_data && contrast.recurring == 0).then_some(Reason::Questions)
}
