//! Splits text into rows of cells. It is written out because no CSV library takes a run of spaces and
//! tabs for one separator, or can tell a ditto mark or an unclosed quote from the start of a long cell.

use std::borrow::Cow;

/// A spreadsheet may pad its rows with empty cells, up to its own width.
const MAX_CELLS: usize = 16_384;
/// How many rows are looked at to tell the dialect and the layout.
const SAMPLE_ROWS: usize = 300;
const SAMPLE_BYTES: usize = 1 << 20;

/// The marks that may enclose a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quote {
    Double,
    /// Apostrophes, as well as double quotes.
    Single,
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Dialect {
    /// A space stands for any run of spaces and tabs.
    pub separator: char,
    pub quote: Quote,
}

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub cells: Vec<Cow<'a, str>>,
    /// The columns whose cells were in quotes.
    pub quoted: Vec<usize>,
    /// How many more cells it has than any table could. They are not stored.
    pub excess: usize,
    pub has_open_quote: bool,
    /// As it was written.
    pub text: &'a str,
    pub line: usize,
    /// Its row in a spreadsheet, where a cell of several lines takes only one.
    pub place: usize,
    pub after_blank: bool,
}

impl Row<'_> {
    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.cells.iter().map(AsRef::as_ref)
    }

    /// Empty beyond the row's end.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", AsRef::as_ref)
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The length without the empty cells at the end.
    pub(super) fn reach(&self) -> usize {
        self.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    pub(super) fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    pub(super) fn fits(&self, width: usize) -> bool {
        self.len() == width || (self.len() > width && self.reach() <= width)
    }

    /// Whether it starts as comments and code fences do. It may still be data, such as `#fff` or `#N/A`.
    pub(super) fn is_marked(&self) -> bool {
        let first = self.cell(0);
        let is_error = first.ends_with(['!', '?']) && !first.contains(' ');
        (first.starts_with(['#', '%']) && !is_error) || first.starts_with("//") || first.starts_with("```")
    }

    /// Whether a space follows the mark, as it does in nearly all comments.
    pub(super) fn is_set_apart(&self) -> bool {
        self.is_marked() && self.text.trim_start().trim_start_matches(['#', '%', '/']).starts_with([' ', '`'])
    }

    /// A line drawn across the table, as under a Markdown header.
    pub(super) fn is_rule(&self) -> bool {
        let least = if self.line == 2 && self.text.starts_with('|') { 1 } else { 2 };
        let is_stroke = |cell: &str| cell.len() >= least && cell.bytes().all(|byte| b"-:=+".contains(&byte));
        self.cells().all(|cell| cell.is_empty() || (is_stroke(cell) && cell.contains(['-', '='])))
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn count_line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    (0..bytes.len()).filter(ends_line).count()
}

/// Each line with its number, whatever ends it.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(trim))
}

/// Without the spaces and the invisible characters that copying leaves round a cell.
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] | [first @ last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => {
            cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}'))
        }
    }
}

/// The rows of a text that are not blank.
pub(super) struct Rows<'a> {
    text: &'a str,
    dialect: Dialect,
    at: usize,
    line: usize,
    place: usize,
    pub blank: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, dialect, at: 0, line: 1, place: 0, blank: 0 }
    }

    /// Reuses the row's memory. Returns false at the end.
    pub(super) fn read(&mut self, row: &mut Row<'a>) -> bool {
        let blank_before = self.blank;
        while self.at < self.text.len() {
            self.split_line(row);
            if row.excess > 0 || row.cells().any(|cell| !cell.is_empty()) {
                row.after_blank = self.blank > blank_before;
                return true;
            }
            self.blank += 1;
        }
        false
    }

    /// The first rows, without rules. Comments are among them, but do not use up the sample.
    pub(super) fn sample(mut self) -> Vec<Row<'a>> {
        let (mut sample, mut row, mut bytes, mut count) = (Vec::new(), Row::default(), 0, 0);
        while count < SAMPLE_ROWS && sample.len() < 4 * SAMPLE_ROWS && bytes < SAMPLE_BYTES && self.read(&mut row) {
            bytes += row.text.len();
            count += usize::from(!row.is_marked());
            if !row.is_rule() {
                sample.push(std::mem::take(&mut row));
            }
        }
        sample
    }

    fn split_line(&mut self, row: &mut Row<'a>) {
        let start = self.at;
        row.cells.clear();
        row.quoted.clear();
        (row.excess, row.has_open_quote, row.line, row.place) = (0, false, self.line, self.place);
        loop {
            self.at = self.after_padding(self.at);
            if self.dialect.separator == ' ' && self.ends_line(self.at) {
                break;
            }
            let cell = self.quoted_cell(row).unwrap_or_else(|| self.plain_cell());
            if row.len() < MAX_CELLS {
                row.cells.push(cell);
            } else {
                row.excess += 1;
            }
            if self.ends_line(self.at) {
                break;
            }
            self.at += self.dialect.separator.len_utf8();
        }
        row.text = &self.text[start..self.at];
        self.at += if self.text[self.at..].starts_with("\r\n") { 2 } else { 1 };
        (self.line, self.place) = (self.line + 1, self.place + 1);
    }

    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    fn ends_line(&self, at: usize) -> bool {
        self.byte(at).is_none_or(is_line_end)
    }

    #[inline(always)]
    fn ends_cell(&self, at: usize) -> bool {
        match (self.byte(at), self.dialect.separator) {
            (None | Some(b'\n' | b'\r'), _) | (Some(b'\t'), ' ') => true,
            (Some(byte), separator) if separator.is_ascii() => byte == separator as u8,
            (_, separator) => self.text.get(at..).is_some_and(|rest| rest.starts_with(separator)),
        }
    }

    fn after_padding(&self, mut at: usize) -> usize {
        while self.byte(at) == Some(b' ') || (self.byte(at) == Some(b'\t') && self.dialect.separator != '\t') {
            at += 1;
        }
        at
    }

    fn plain_cell(&mut self) -> Cow<'a, str> {
        let (start, mut end) = (self.at, self.at);
        while !self.ends_cell(end) {
            end += 1;
        }
        self.at = end;
        trim(&self.text[start..end]).into()
    }

    /// `None` unless quotes enclose the whole cell. Inside, a quote is doubled, or else follows a backslash.
    #[inline]
    fn quoted_cell(&mut self, row: &mut Row) -> Option<Cow<'a, str>> {
        let mark = match (self.byte(self.at)?, self.dialect.quote) {
            (b'"', Quote::Double | Quote::Single) => "\"",
            (b'\'', Quote::Single) => "'",
            _ => return None,
        };
        let start = self.at + 1;
        let closing = |escape: &'static str| Some((self.closing_quote(start, mark, escape)?, escape));
        let ends_well =
            |&(end, _): &(usize, &str)| self.ends_cell(end + 1) || self.ends_cell(self.after_padding(end + 1));
        let Some((end, escape)) = closing(mark).filter(ends_well).or_else(|| closing("\\").filter(ends_well)) else {
            let closes_in_line = closing(mark).is_some_and(|(end, _)| !self.text[start..end].contains(['\n', '\r']));
            row.has_open_quote |= mark == "\"" && !closes_in_line && !self.ends_cell(start);
            return None;
        };
        let line_ends = count_line_ends(&self.text[start..end]);
        if (mark == "'" && line_ends > 0) || self.is_ditto(start, end, line_ends) {
            return None;
        }
        self.line += line_ends;
        self.at = if self.ends_cell(end + 1) { end + 1 } else { self.after_padding(end + 1) };
        row.quoted.push(row.len());
        let inside = trim(&self.text[start..end]);
        Some(if inside.contains(mark) { inside.replace(&[escape, mark].concat(), mark).into() } else { inside.into() })
    }

    fn closing_quote(&self, mut at: usize, mark: &str, escape: &str) -> Option<usize> {
        let (mark, escape) = (mark.as_bytes()[0], escape.as_bytes()[0]);
        loop {
            match self.byte(at)? {
                byte if byte == escape && self.byte(at + 1) == Some(mark) => at += 2,
                byte if byte == mark => return Some(at),
                _ => at += 1,
            }
        }
    }

    /// A quote that is alone in its cell says "as above", and must not swallow the cells up to the next one.
    fn is_ditto(&self, start: usize, end: usize, line_ends: usize) -> bool {
        let separator = self.dialect.separator;
        let is_next_alone = || self.text[start..end].ends_with([separator, '\n', '\r']);
        self.ends_cell(start)
            && self.text[start..end].contains(separator)
            && (separator == '\t' || (line_ends > 0 && is_next_alone()))
    }
}
