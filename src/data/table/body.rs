//! The rows of data, gathered as text column by column.

use std::collections::HashSet;

use super::Options;
use super::layout::{Layout, with_unit};
use super::number::{is_missing_number, is_number};
use super::records::{Record, Records};
use crate::data::MAX_ROWS;
use crate::{Message, Result, message, refuse};

const TOTALS: [&str; 12] =
    ["total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt", "合计", "总计", "平均", "平均值"];
/// The most lines of remarks that are looked for under a table.
const MAX_FOOTER: usize = 20;

/// One string for the whole column, so that a cell costs four bytes more than its text.
pub struct TextColumn {
    pub name: String,
    text: String,
    ends: Vec<u32>,
}

impl TextColumn {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end as usize)..end as usize]))
    }

    /// Unnamed, and a different whole number or word in each row.
    pub fn is_index(&self) -> bool {
        let mut seen = HashSet::new();
        matches!(self.name.as_str(), "" | "Unnamed: 0")
            && self.cells().all(|cell| (cell.parse::<u64>().is_ok() || !is_number(cell)) && seen.insert(cell))
    }

    /// Turns a column of "5.1 cm" into numbers, with the unit in its name. "1st" and "2A" are labels.
    pub fn move_unit_to_name(&mut self) -> Option<String> {
        let known = || self.cells().filter(|cell| !is_missing_number(cell));
        let first = known().next().filter(|cell| !is_number(cell))?;
        let unit = first[first.rfind(|letter: char| letter.is_ascii_digit())? + 1..].trim().to_owned();
        let amounts = || known().filter_map(|cell| cell.strip_suffix(&unit)).filter(|amount| is_number(amount.trim()));
        let is_measured = amounts().any(|amount| amount.contains(['.', ',']) || amount.ends_with(char::is_whitespace));
        if unit.is_empty() || !is_measured || amounts().count() * 4 < known().count() * 3 {
            return None;
        }
        let mut bare = Self { name: with_unit(&self.name, &unit), text: String::new(), ends: Vec::new() };
        for cell in self.cells() {
            bare.push(cell.strip_suffix(&unit).map(str::trim).filter(|amount| is_number(amount)).unwrap_or(cell));
        }
        *self = bare;
        Some(unit)
    }

    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }
}

/// How many rows were skipped for one reason, and the line of the first.
#[derive(Default)]
struct Skipped {
    count: usize,
    first: usize,
}

impl Skipped {
    fn add(&mut self, record: &Record) {
        if self.count == 0 {
            self.first = record.line;
        }
        self.count += 1;
    }
}

pub struct Body {
    pub columns: Vec<TextColumn>,
    /// The line of each row.
    pub lines: Vec<u32>,
}

struct Gatherer<'a> {
    body: Body,
    layout: &'a Layout,
    skips_ragged: bool,
    ragged: Skipped,
}

impl Body {
    pub fn read(mut records: Records, layout: &Layout, options: &Options, notes: &mut Vec<Message>) -> Result<Self> {
        let column = |name: &String| TextColumn { name: name.clone(), text: String::new(), ends: Vec::new() };
        let body = Self { columns: layout.names.iter().map(column).collect(), lines: Vec::new() };
        let mut gatherer = Gatherer { body, layout, skips_ragged: options.skip_ragged, ragged: Skipped::default() };
        let (mut remarks, mut headers) = (Skipped::default(), Skipped::default());
        // Rows that are not data if nothing but their like follows.
        let mut footer: Vec<Record> = Vec::new();
        let mut record = Record::default();
        for _ in 0..layout.start {
            records.read(&mut record);
        }
        while records.read(&mut record) {
            let is_lone = record.reach() == 1 && layout.least > 1 && !is_number(record.cell(0));
            if record.cell(0).starts_with("```") || (is_lone && record.cell(0).starts_with('#')) {
                remarks.add(&record);
            } else if layout.header.as_ref().is_some_and(|header| repeats(header, &record)) {
                headers.add(&record);
            } else if footer.len() < MAX_FOOTER
                && (is_total(&record) || (is_lone && (record.after_blank || !footer.is_empty())))
            {
                footer.push(record.clone());
            } else {
                footer.drain(..).try_for_each(|held| gatherer.add(&held))?;
                gatherer.add(&record)?;
            }
        }
        for held in &footer {
            // "Average" may be a category.
            if gatherer.body.columns[0].cells().any(|cell| !cell.is_empty() && cell == held.cell(0)) {
                gatherer.add(held)?;
            } else {
                notes.push(message!("table.footer", row: held.line, text: held.excerpt()));
            }
        }

        let Gatherer { mut body, ragged, .. } = gatherer;
        let stored = body.columns.len();
        body.columns.retain(|column| !(column.name.is_empty() && column.text.is_empty()));
        if body.lines.is_empty() || body.columns.is_empty() {
            refuse!("table.noRows");
        }
        let unused = stored - body.columns.len();
        let skipped = [
            (records.blank_rows, message!("table.blankRows", count: records.blank_rows)),
            (unused, message!("table.blankColumns", count: unused)),
            (remarks.count, message!("table.remarks", count: remarks.count, row: remarks.first)),
            (headers.count, message!("table.repeatedHeader", count: headers.count, row: headers.first)),
            (ragged.count, message!("table.raggedSkipped", count: ragged.count, row: ragged.first)),
        ];
        notes.extend(skipped.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note));
        Ok(body)
    }
}

/// As where files were joined. A header of numbers, or of one word, could as well be a row.
fn repeats(header: &Record, record: &Record) -> bool {
    header.cells().eq(record.cells()) && header.cells().filter(|cell| !cell.is_empty() && !is_number(cell)).count() > 1
}

fn is_total(record: &Record) -> bool {
    let label = record.cell(0).trim_end_matches([':', '：']);
    TOTALS.iter().any(|total| label.eq_ignore_ascii_case(total))
        && record.cells().skip(1).all(|cell| cell.is_empty() || is_number(cell))
}

impl Gatherer<'_> {
    fn add(&mut self, record: &Record) -> Result<()> {
        let (least, width) = (self.layout.least, self.body.columns.len());
        if record.len() < least || record.reach() > width {
            if self.skips_ragged {
                self.ragged.add(record);
                return Ok(());
            }
            let (row, count) = (record.line, record.len());
            if count < least {
                let name = self.layout.names.get(count).filter(|name| !name.is_empty());
                let column = name.cloned().unwrap_or_else(|| generated_name(count));
                refuse!("table.shortRow", row: row, count: count, width: least, column: column);
            }
            refuse!("table.longRow", row: row, count: record.reach(), width: width, column: width + 1);
        }
        if self.body.lines.len() == MAX_ROWS {
            refuse!("limit.tableRows", limit: MAX_ROWS);
        }
        self.body.lines.push(record.line as u32);
        self.body.columns.iter_mut().enumerate().for_each(|(j, column)| column.push(record.cell(j)));
        Ok(())
    }
}

fn generated_name(index: usize) -> String {
    format!("x{}", index + 1)
}

/// Gives every column a name of its own.
pub fn name_columns(columns: &mut [TextColumn], notes: &mut Vec<Message>) {
    for index in 0..columns.len() {
        let given = std::mem::take(&mut columns[index].name);
        let stem = if given.is_empty() { generated_name(index) } else { given.clone() };
        let mut name = stem.clone();
        for copy in 2.. {
            let rivals = if name == given { &columns[..index] } else { &*columns };
            if rivals.iter().all(|column| column.name != name) {
                break;
            }
            name = format!("{stem} ({copy})");
        }
        if name != stem && !given.is_empty() {
            notes.push(message!("table.renamed", column: stem, name: name.clone()));
        }
        columns[index].name = name;
    }
}
