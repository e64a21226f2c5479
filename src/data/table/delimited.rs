//! Cells between separators: CSV and its kin. Each row is data unless what it holds shows otherwise.

use super::body::Body;
use super::layout::Layout;
use super::number::{is_missing_number, is_number, is_word};
use super::skipped::{Reason, excerpt_of, notes_on};
use super::split::{Dialect, Row, Rows};
use super::totals::find_totals;
use super::{Options, dialect};
use crate::{Message, Result, message, refuse};

/// The most lines of remarks in a row that are looked for under a block of data.
const MAX_REMARKS: usize = 20;

pub(super) fn read(text: &str, options: &Options) -> Result<Body> {
    let (best, second) = dialect::choose(text, options);
    let (mut body, used, other) = match (read_as(text, best.dialect, options), &second) {
        (Ok(body), _) => (body, &best, second.as_ref().filter(|second| second.rivals(&best))),
        // The first rows may not show which of two readings is the uniform one.
        (Err(error), Some(second)) if error.0.code.ends_with("Row") => {
            (read_as(text, second.dialect, options).or(Err(error))?, second, Some(&best))
        }
        (Err(error), _) => return Err(error),
    };
    if let Some(other) = other.map(|other| other.dialect.separator) {
        let (used, named) = (name_of(used.dialect.separator), name_of(other));
        body.notes.push(message!("table.otherDelimiter", used: used, other: named, delimiter: other.to_string()));
    }
    if used.uses_apostrophes() && options.quote.is_none() {
        body.notes.push(message!("table.apostrophes"));
    }
    Ok(body)
}

fn name_of(separator: char) -> Message {
    match separator {
        '\t' => message!("table.tabs"),
        ';' => message!("table.semicolons"),
        '|' => message!("table.bars"),
        ',' => message!("table.commas"),
        ' ' => message!("table.spaces"),
        _ => message!("table.wideCommas"),
    }
}

fn read_as(text: &str, dialect: Dialect, options: &Options) -> Result<Body> {
    let mut sample = Rows::new(text, dialect).sample();
    sample.retain(|row| !options.skips(row.line));
    let mut notes = Vec::new();
    let layout = Layout::find(&sample, options, &mut notes)?;
    let body = Body {
        has_header: layout.has_header,
        separator: Some(dialect.separator),
        ..Body::new(layout.columns.clone(), text)
    };
    let header = layout.head.iter().find(|(_, reason)| reason.is_none());
    let origin =
        header.map(|(row, _)| row.place + 1).or(sample.get(layout.head.len()).map(|row| row.place)).unwrap_or(0);
    let mut gatherer =
        Gatherer { body, layout, options, dialect, origin, held: Vec::new(), block_ends: Vec::new(), joined: None };

    let (mut rows, mut row) = (Rows::new(text, dialect), Row::default());
    while rows.read(&mut row) {
        gatherer.take(&row)?;
    }
    gatherer.finish(notes, rows.blank)
}

struct Gatherer<'a> {
    body: Body,
    layout: Layout<'a>,
    options: &'a Options,
    dialect: Dialect,
    /// The place just under the header.
    origin: usize,
    /// Rows of prose, which are remarks if no data follows them.
    held: Vec<Row<'a>>,
    /// How many rows had been gathered at each blank row or repeated header. A total may stand there.
    block_ends: Vec<usize>,
    /// The first row in which quotes join lines that could each be a row.
    joined: Option<usize>,
}

impl<'a> Gatherer<'a> {
    fn take(&mut self, row: &Row<'a>) -> Result<()> {
        let in_head = self.layout.head.last().is_some_and(|(last, _)| row.line <= last.line);
        let listed = in_head.then(|| self.layout.head.iter().find(|(head, _)| head.line == row.line)).flatten();
        let reason = match listed {
            Some((_, None)) => return Ok(()),
            _ if self.options.keeps(row.line) => {
                if self.repeats_header(row) {
                    self.end_block(|_, _| true, Reason::Title)?;
                }
                return self.add_after_held(row);
            }
            _ if self.options.skips(row.line) => Reason::Chosen,
            Some((_, Some(reason))) => *reason,
            None if row.is_rule() => Reason::Rule,
            None if self.repeats_header(row) => {
                self.end_block(|_, _| true, Reason::Title)?;
                Reason::RepeatedHeader
            }
            None if self.is_comment(row) => Reason::Comment,
            None if self.held.len() < MAX_REMARKS && self.is_prose(row) => {
                self.held.push(row.clone());
                return Ok(());
            }
            None => return self.add_after_held(row),
        };
        self.body.skip(row.line, reason, row.cells())
    }

    fn count(&self, row: &Row, test: fn(&str) -> bool) -> usize {
        self.layout.numeric.iter().filter(|&&column| test(row.cell(column))).count()
    }

    /// As where files were joined.
    fn repeats_header(&self, row: &Row) -> bool {
        let mut head = self.layout.head.iter().filter(|(_, reason)| *reason != Some(Reason::Title));
        self.layout.is_header_distinct && head.any(|(head, _)| head.cells == row.cells)
    }

    /// It starts like one, and does not hold what the columns do.
    fn is_comment(&self, row: &Row) -> bool {
        if !row.is_marked() || is_missing_number(row.cell(0)) {
            return false;
        }
        let has_values = self.count(row, is_number) > 0 && self.layout.numeric.first() != Some(&0);
        let is_lone = row.reach() == 1 && self.layout.least > 1;
        !self.layout.fits(row) || is_lone || self.count(row, is_word) > 1 || (row.is_set_apart() && !has_values)
    }

    /// It starts with a word, and has no numbers to speak of where they belong.
    fn is_prose(&self, row: &Row) -> bool {
        let looks_like_data = self.layout.numeric.iter().take(2).filter(|&&column| is_number(row.cell(column))).count();
        if looks_like_data == 2 || !row.cells().find(|cell| !cell.is_empty()).is_some_and(is_word) {
            return false;
        }
        let (words, numbers) = (self.count(row, is_word), self.count(row, is_number));
        (row.filled() == 1 && self.layout.least > 1)
            || words >= numbers.max(1)
            || (numbers == 0 && !self.layout.fits(row))
    }

    /// Skips the held rows from the first that `is_remark`, and keeps those before it.
    fn end_block(&mut self, is_remark: fn(&Self, &Row) -> bool, reason: Reason) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        let (data, remarks) = held.split_at(held.iter().position(|row| is_remark(self, row)).unwrap_or(held.len()));
        data.iter().try_for_each(|row| self.add(row))?;
        self.block_ends.push(self.body.lines.len());
        remarks.iter().try_for_each(|row| self.body.skip(row.line, reason, row.cells()))
    }

    fn add_after_held(&mut self, row: &Row) -> Result<()> {
        std::mem::take(&mut self.held).iter().try_for_each(|held| self.add(held))?;
        self.add(row)
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        if row.has_open_quote && !self.options.keeps(row.line) {
            refuse!("table.quote", row: row.line);
        }
        if row.after_blank {
            self.block_ends.push(self.body.lines.len());
        }
        let is_like_rows =
            |cell: &str| cell.contains(['\n', '\r']) && cell.split(self.dialect.separator).count() >= row.len().max(2);
        if self.joined.is_none()
            && self.dialect.separator != ' '
            && row.quoted.iter().any(|&column| is_like_rows(row.cell(column)))
        {
            self.joined = Some(row.line);
        }
        let place = row.place.saturating_sub(self.origin);
        if self.layout.fits(row) {
            self.body.push(row.line, place, row.cells())
        } else {
            self.body.push_ragged(row, place, self.layout.least, self.layout.odd_header, self.options)
        }
    }

    fn finish(mut self, layout_notes: Vec<Message>, blank_rows: usize) -> Result<Body> {
        let is_footer = |this: &Self, row: &Row| {
            let is_out_of_place = !this.layout.fits(row) || this.count(row, is_word) > 0;
            (row.after_blank && this.count(row, is_number) == 0) || (row.filled() == 1 && is_out_of_place)
        };
        self.end_block(is_footer, Reason::Footer)?;
        let Self { mut body, layout, options, .. } = self;

        let (totals, perhaps) = find_totals(&body, &layout.numeric, &self.block_ends, options);
        let doubt = perhaps.map(|row| {
            let text = excerpt_of(body.columns.iter().map(|column| column.cell(row)));
            message!("table.perhapsTotal", row: body.lines[row], text: text)
        });
        body.remove(&totals, Reason::Total);
        body.skipped.sort_by_key(|skipped| skipped.row);

        let stored = body.columns.len();
        body.columns.retain(|column| !(column.name.is_empty() && column.is_empty()));
        let unused = stored - body.columns.len();
        let blank_rows = blank_rows + body.skipped.iter().filter(|skipped| skipped.reason == Reason::Rule).count();
        body.notes = notes_on(&body.skipped);
        body.notes.extend(layout_notes);
        body.notes.extend(doubt);
        body.notes
            .extend(self.joined.filter(|_| options.quote.is_none()).map(|row| message!("table.joinedRows", row: row)));
        body.notes.extend((blank_rows > 0).then(|| message!("table.blankRows", count: blank_rows)));
        body.notes.extend((unused > 0).then(|| message!("table.blankColumns", count: unused)));
        Ok(body)
    }
}
