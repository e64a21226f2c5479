//! Where the table starts, and whether it has a header, judged from its first records.

use super::number::{is_missing_number, is_number};
use super::records::Record;
use super::write::unguard;
use crate::data::MAX_COLUMNS;
use crate::{Message, Result, message, refuse};

/// Leaves room for the empty columns at each side of a table.
const MAX_STORED: usize = 2 * MAX_COLUMNS;
/// In a table of words, the header is among this many records.
const MAX_TITLES: usize = 20;

pub struct Layout {
    pub header: Option<Record>,
    /// One for each column that is stored; empty where the header has none.
    pub names: Vec<String>,
    /// A row with fewer cells is short. The columns beyond seem to be padding.
    pub least: usize,
    /// How many records come before the data.
    pub start: usize,
}

struct Sample<'a> {
    records: &'a [Record],
    /// The columns that hold mostly numbers.
    numeric: Vec<usize>,
    /// The most cells that a usual row fills.
    full: usize,
    usual_length: usize,
}

impl Layout {
    pub fn find(records: &[Record], wants_header: Option<bool>, notes: &mut Vec<Message>) -> Result<Self> {
        if records.is_empty() {
            refuse!("table.empty");
        }
        let widest = records.iter().map(Record::filled).max().unwrap_or(0);
        if widest > MAX_STORED {
            refuse!("limit.columns", count: widest, limit: MAX_COLUMNS);
        }
        let sample = Sample::new(records);
        let (top, seems_header) = sample.top();
        let has_header = wants_header.unwrap_or(seems_header);
        if top > 0 {
            notes.push(message!("table.titles", count: top, text: records[0].excerpt()));
        }
        let mut start = top + usize::from(has_header);
        let usual = || records[top..].iter().filter(|record| record.len() == sample.usual_length);
        if !has_header {
            notes.push(message!("table.noHeader"));
            let least = usual().map(Record::reach).max().unwrap_or(1);
            return Ok(Self {
                header: None,
                names: vec![String::new(); sample.usual_length.min(MAX_STORED)],
                least,
                start,
            });
        }
        if wants_header.is_none() && sample.numeric.is_empty() {
            notes.push(message!("table.assumedHeader"));
        }

        let header = &records[top];
        let mut names: Vec<_> = header.cells().take(MAX_STORED).map(one_line).collect();
        // NumPy writes its header as a comment.
        if let Some(name) = names[0].strip_prefix("# ").filter(|name| !name.contains(' ')) {
            names[0] = name.to_owned();
        }
        let mut least = header.reach();
        if sample.has_row_names(header, &records[start..]) {
            names.insert(0, String::new());
            least += 1;
        } else if names[0] == "#" && names.len() == sample.usual_length + 1 {
            names.remove(0);
            least -= 1;
        }
        if let Some(units) = records.get(start).filter(|record| sample.is_units(record)) {
            notes.push(message!("table.units", row: units.line));
            for (name, unit) in names.iter_mut().zip(units.cells()).filter(|(_, unit)| !is_missing_number(unit)) {
                *name = with_unit(name, unit.trim_start_matches(['(', '[']).trim_end_matches([')', ']']));
            }
            start += 1;
        }
        Ok(Self { header: Some(header.clone()), names, least, start })
    }
}

pub fn with_unit(name: &str, unit: &str) -> String {
    let has_it = name.ends_with(&format!("({unit})")) || name.ends_with(&format!("[{unit}]"));
    if has_it { name.to_owned() } else { format!("{name} ({unit})") }
}

fn one_line(name: &str) -> String {
    unguard(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_word(cell: &str) -> bool {
    !is_missing_number(cell) && !is_number(cell)
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u32>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)))
}

impl<'a> Sample<'a> {
    fn new(records: &'a [Record]) -> Self {
        let with_length = |length| records.iter().filter(move |record| record.len() == length);
        let lengths = records.iter().rev().map(Record::len);
        let usual_length = lengths.max_by_key(|&length| (length > 1, with_length(length).count())).unwrap_or(1);
        let is_numeric = |&column: &usize| {
            let count = |test: fn(&str) -> bool| with_length(usual_length).filter(|row| test(row.cell(column))).count();
            // One of the words may be the column's name.
            count(is_number) >= count(is_word).max(1)
        };
        let numeric = (0..usual_length.min(MAX_STORED)).filter(is_numeric).collect();
        let full = with_length(usual_length).map(Record::filled).max().unwrap_or(1);
        Self { records, numeric, full, usual_length }
    }

    fn numeric_cells(&self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        self.numeric.iter().map(|&column| record.cell(column))
    }

    fn has_numbers(&self, record: &'a Record) -> bool {
        self.numeric_cells(record).any(is_number)
    }

    /// Whether one of its words comes again further down its column, as a category would.
    fn recurs(&self, at: usize) -> bool {
        let mut words = self.records[at].cells().take(MAX_STORED).enumerate().filter(|(_, cell)| is_word(cell));
        words.any(|(column, word)| self.records[at + 1..].iter().any(|below| below.cell(column) == word))
    }

    /// A title, a comment or a code fence. But pandas heads a single column with an empty cell and a name.
    fn is_title(&self, record: &'a Record) -> bool {
        let is_lone = record.filled() == 1 && self.full > 1 && !(self.full == 2 && record.cell(0).is_empty());
        let is_comment = record.cell(0).starts_with('#') && record.len().abs_diff(self.usual_length) > 1;
        (is_lone || is_comment || record.cell(0).starts_with("```") || record.cell(0).starts_with("sep="))
            && !(record.len() == self.usual_length && self.has_numbers(record))
    }

    /// The first record of the table, and whether it looks like a header.
    fn top(&self) -> (usize, bool) {
        let records = self.records;
        let first = records.iter().position(|record| !self.is_title(record)).unwrap_or(0);
        let is_well_filled = |record: &Record| record.filled() * 2 > self.full;
        if self.numeric.is_empty() {
            let header = (first..records.len()).take(MAX_TITLES).find(|&i| is_well_filled(&records[i]));
            return (header.filter(|&i| !self.recurs(i)).unwrap_or(first), true);
        }
        let is_data = |record: &'a Record| {
            let is_whole = record.len() >= self.usual_length && is_well_filled(record);
            is_whole && self.has_numbers(record) && !self.numeric_cells(record).any(is_word)
        };
        let data = (first..records.len()).find(|&i| is_data(&records[i])).unwrap_or(records.len());
        // Above the data, the fullest row of names is the header. Export details and group names have gaps.
        let rank = |&i: &usize| (records[i].filled().min(self.full), !records[i].cell(0).starts_with('#'));
        match (first..data).rev().filter(|&i| self.is_names(i)).max_by_key(rank) {
            Some(header) => (header, true),
            None => (first, self.is_numbered_header(first)),
        }
    }

    fn is_names(&self, at: usize) -> bool {
        let record = &self.records[at];
        let over_index = self.numeric == [0] && record.cell(0).is_empty() && !self.recurs(at);
        !self.is_title(record) && !self.has_numbers(record) && (over_index || self.numeric_cells(record).any(is_word))
    }

    /// Names like 0, 1, 2 or 2019, 2020, 2021.
    fn is_numbered_header(&self, at: usize) -> bool {
        let record = &self.records[at];
        let numbers = || self.numeric_cells(record).filter(|cell| is_number(cell));
        let is_odd_one_out = record.cell(0).is_empty() || self.numeric_cells(record).any(is_word);
        let starts_as_names = numbers().next().is_some_and(|first| first == "0" || first.len() == 4);
        starts_as_names
            && counts_up(numbers())
            && numbers().count() >= if is_odd_one_out { 2 } else { 3 }
            && !self.recurs(at)
    }

    /// R's `write.table` gives the column of row names no header cell.
    fn has_row_names(&self, header: &Record, rows: &[Record]) -> bool {
        let firsts = || rows.iter().map(|row| row.cell(0));
        let is_new_word = |(i, cell): (usize, &str)| is_word(cell) && !firsts().take(i).any(|earlier| earlier == cell);
        rows.len() > 1
            && rows.iter().all(|row| row.len() == header.len() + 1)
            && rows.iter().any(|row| row.reach() == row.len())
            && (counts_up(firsts()) || firsts().enumerate().all(is_new_word))
    }

    /// Words over the numbers, and nothing over the words.
    fn is_units(&self, record: &'a Record) -> bool {
        let is_unit = |cell: &str| is_word(cell) || cell == "-";
        let mut others = record.cells().enumerate().filter(|(column, _)| !self.numeric.contains(column));
        record.len() == self.usual_length
            && !self.has_numbers(record)
            && self.numeric_cells(record).filter(|cell| is_unit(cell)).count() >= 2
            && others.all(|(_, cell)| matches!(cell, "" | "-") || cell.starts_with(['(', '[']))
    }
}
