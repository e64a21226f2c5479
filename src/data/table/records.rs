//! The records of a text, with their line numbers and without the blank ones.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::{Result, refuse};

/// How many records are looked at to tell the delimiter and the layout.
const SAMPLE_RECORDS: usize = 300;
const SAMPLE_BYTES: usize = 1 << 20;

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The csv crate's own count misses a lone carriage return.
fn count_line_ends(bytes: &[u8]) -> usize {
    let returns = bytes.split(|&byte| byte == b'\r').skip(1).filter(|after| after.first() != Some(&b'\n'));
    bytes.iter().filter(|&&byte| byte == b'\n').count() + returns.count()
}

pub fn line_at(text: &str, byte: usize) -> usize {
    1 + count_line_ends(&text.as_bytes()[..byte])
}

/// Without the spaces and the invisible characters that copying leaves round a cell.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}'))
}

/// The csv crate takes a quote after a space for text, and lets an open quote swallow the rows below
/// it. So such spaces are removed first, and such quotes refused.
pub fn check_quotes(text: &str, delimiter: u8) -> Result<Cow<'_, str>> {
    let ends_cell = |byte: Option<u8>| byte.is_none_or(|byte| byte == delimiter || is_line_end(&byte));
    let is_padding = |letter| matches!(letter, ' ' | '\t') && letter != char::from(delimiter);
    let (mut tidied, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(open) = text[at..].find('"').map(|offset| at + offset) {
        at = open + 1;
        let before = text[..open].trim_end_matches(is_padding);
        if !ends_cell(before.bytes().next_back()) {
            continue;
        }
        loop {
            let Some(offset) = text[at..].find('"') else { refuse!("table.quote", row: line_at(text, open)) };
            at += offset + 1;
            if !text[at..].starts_with('"') {
                break;
            }
            at += 1;
        }
        let closes_cell = ends_cell(text[at..].trim_start_matches(is_padding).bytes().next());
        if !closes_cell && text.as_bytes()[open..at].iter().any(is_line_end) {
            refuse!("table.quote", row: line_at(text, open));
        }
        if before.len() < open {
            tidied.push_str(&text[copied..before.len()]);
            copied = open;
        }
    }
    Ok(if copied == 0 { text.into() } else { (tidied + &text[copied..]).into() })
}

#[derive(Clone, Default)]
pub struct Record {
    fields: StringRecord,
    pub line: usize,
    /// Whether a blank row comes just before it.
    pub after_blank: bool,
}

impl Record {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.fields.iter().map(trim)
    }

    /// Empty beyond the record's end.
    pub fn cell(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", trim)
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// The length without the empty cells at the end.
    pub fn reach(&self) -> usize {
        self.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// The start of the row, to show in a message.
    pub fn excerpt(&self) -> String {
        excerpt(&self.cells().filter(|cell| !cell.is_empty()).take(8).collect::<Vec<_>>().join(", "))
    }

    /// Empty, or the rule under a Markdown table's header.
    fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.is_empty() || (cell.len() >= 3 && cell.bytes().all(|byte| b"-:".contains(&byte))))
    }
}

pub fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub struct Records<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
    spaced: bool,
    /// The latest record's first byte and line.
    latest: (usize, usize),
    pub blank_rows: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader = ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text);
        Self { text, reader, spaced: delimiter == b' ', latest: (0, 1), blank_rows: 0 }
    }

    /// Reads the next record that is not blank. Returns false at the end.
    pub fn read(&mut self, record: &mut Record) -> bool {
        let blank_before = self.blank_rows;
        loop {
            // The reader passes over empty lines without a word, so they are counted from the text.
            let (from, rest) = self.text.split_at(self.reader.position().byte() as usize);
            let gap_start = from.len() - from.iter().rev().take_while(|byte| is_line_end(byte)).count();
            let start = from.len() + rest.iter().take_while(|byte| is_line_end(byte)).count();
            self.blank_rows += count_line_ends(&self.text[gap_start..start]).saturating_sub(usize::from(gap_start > 0));
            // Text in memory that is split at ASCII bytes cannot fail to be read.
            if !self.reader.read_record(&mut record.fields).unwrap_or(false) {
                return false;
            }
            self.latest = (start, self.latest.1 + count_line_ends(&self.text[self.latest.0..start]));
            if self.spaced {
                record.fields = record.fields.iter().filter(|field| !field.is_empty()).collect();
            }
            if !record.is_blank() {
                (record.line, record.after_blank) = (self.latest.1, self.blank_rows > blank_before);
                return true;
            }
            self.blank_rows += 1;
        }
    }

    pub fn sample(mut self) -> Vec<Record> {
        let (mut sample, mut record, mut bytes) = (Vec::new(), Record::default(), 0);
        while sample.len() < SAMPLE_RECORDS && bytes < SAMPLE_BYTES && self.read(&mut record) {
            bytes += record.fields.as_slice().len() + record.len();
            sample.push(std::mem::take(&mut record));
        }
        sample
    }
}
