//! The separator and the quotes: each pair is tried, and the one that gives the most uniform table wins.

use super::Options;
use super::number::is_number;
use super::split::{Dialect, Quote, Row, Rows};

/// Earlier ones win a tie: commas turn up inside numbers and text far more often than tabs do.
pub(super) const DELIMITERS: [(&str, char); 6] =
    [("\t", '\t'), (";", ';'), ("|", '|'), (",", ','), ("，", '，'), (" ", ' ')];
const LOOKED_AT: usize = 100_000;
/// A reading that scores this share of the best one's score is plausible too.
const PLAUSIBLE: f64 = 0.7;

pub(super) struct Reading<'a> {
    pub dialect: Dialect,
    rows: Vec<Row<'a>>,
    /// The share of the rows that have the usual number of cells.
    evenness: f64,
    score: f64,
}

/// The best reading, and the best with another separator if that is plausible too.
pub(super) fn choose<'a>(text: &'a str, options: &Options) -> (Reading<'a>, Option<Reading<'a>>) {
    let text = text.trim_start_matches(['\n', '\r']);
    let text = &text[..text.char_indices().nth(LOOKED_AT).map_or(text.len(), |(end, _)| end)];
    let separators: Vec<char> = match options.delimiter.or_else(|| stated_for_excel(text)) {
        Some(stated) => vec![stated],
        None => DELIMITERS.iter().map(|(_, mark)| *mark).filter(|mark| *mark == ' ' || text.contains(*mark)).collect(),
    };
    let quotes = match options.quote {
        Some(stated) => vec![stated],
        None if text.contains('\'') => vec![Quote::Double, Quote::Single],
        None => vec![Quote::Double],
    };
    let dialects =
        separators.iter().flat_map(|&separator| quotes.iter().map(move |&quote| Dialect { separator, quote }));
    let mut readings: Vec<_> = dialects.map(|dialect| Reading::of(text, dialect)).collect();
    let mut best = take_best(&mut readings).expect("there is always a dialect to try");
    if best.score == 0.0 && options.delimiter.is_none() {
        best.dialect.separator = ',';
    }
    readings.retain(|other| other.dialect.separator != best.dialect.separator && other.score > PLAUSIBLE * best.score);
    (best, take_best(&mut readings))
}

fn take_best<'a>(readings: &mut Vec<Reading<'a>>) -> Option<Reading<'a>> {
    let best = (0..readings.len()).rev().max_by(|&a, &b| readings[a].score.total_cmp(&readings[b].score))?;
    Some(readings.remove(best))
}

fn stated_for_excel(text: &str) -> Option<char> {
    let stated = text.split(['\n', '\r']).next()?.trim_matches('"').strip_prefix("sep=")?;
    DELIMITERS.into_iter().find(|(written, _)| stated == *written).map(|(_, mark)| mark)
}

/// The commonest number of cells among the rows that are split at all, and that are not comments.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let count = |width| rows.iter().filter(|row| row.len() == width && !row.is_marked()).count();
    let mut widths: Vec<usize> = rows.iter().map(Row::len).collect();
    widths.dedup();
    let is_split =
        |width| width > 1 && (count(width) > 0 || rows.iter().filter(|row| row.is_marked()).count() * 2 > rows.len());
    widths.into_iter().max_by_key(|&width| (is_split(width), count(width), width)).unwrap_or(1)
}

/// Whether it looks like one value, and not like several that should have been split or unquoted.
fn is_whole(cell: &str) -> bool {
    let is_separator = |(at, mark): (usize, &str)| mark == "\t" || !cell[at + mark.len()..].starts_with(' ');
    let is_spaced = || cell.contains("  ") || cell.split(' ').filter(|part| is_number(part)).count() > 1;
    let is_several = || cell.match_indices(['\t', ';', '|', ',', '，']).any(is_separator) || is_spaced();
    is_number(cell) || !(is_several() || cell.starts_with('\'') || cell.ends_with('\''))
}

fn whole_cells(row: &Row) -> usize {
    row.cells().enumerate().filter(|(column, cell)| row.quoted.binary_search(column).is_ok() || is_whole(cell)).count()
}

impl<'a> Reading<'a> {
    fn of(text: &'a str, dialect: Dialect) -> Self {
        let mut rows = Rows::new(text, dialect).sample();
        if rows.iter().any(|row| !row.is_marked() && row.len() > 1) {
            rows.retain(|row| !row.is_marked());
        }
        let width = usual_width(&rows);
        // A header may lack a cell, for the row names or for a separator at the end of each row.
        let is_short_header = |at: usize| width > 2 && rows[at].len() + 1 == width;
        let fitting: Vec<usize> = (0..rows.len()).filter(|&at| width > 1 && rows[at].fits(width)).collect();
        let (Some(&first), Some(&last)) = (fitting.first(), fitting.last()) else {
            return Self { dialect, rows, evenness: 0.0, score: 0.0 };
        };
        let above = first.checked_sub(1).filter(|&at| !is_short_header(at));

        // Titles and remarks are usual, so they count for half as much as a ragged row.
        let misfits = (0..rows.len()).filter(|&at| !(rows[at].fits(width) || (at + 1 == first && above.is_none())));
        let cost: f64 =
            misfits.map(|at| if (first..last).contains(&at) && rows[at].len() > 1 { 1.0 } else { 0.5 }).sum();
        let evenness = fitting.len() as f64 / (fitting.len() as f64 + cost);

        let cells: usize = fitting.iter().map(|&at| rows[at].len()).sum();
        let wholeness =
            (0.1 + fitting.iter().map(|&at| whole_cells(&rows[at])).sum::<usize>() as f64) / (0.1 + cells as f64);

        // The row just above may be a header that this separator fails to split.
        let headedness = match above.map(|at| &rows[at]) {
            Some(row) if whole_cells(row) < row.len() => 0.3,
            Some(_) if rows[first].cells().any(is_number) => 0.8,
            _ => 1.0,
        };
        // Spaces are in any prose.
        let likelihood = match dialect.separator {
            ' ' if fitting.len() * 2 <= rows.len() => 0.0,
            ' ' => 0.95,
            _ => 1.0,
        };
        Self { dialect, rows, evenness, score: evenness * wholeness * headedness * likelihood }
    }

    /// Whether a user should hear of this reading beside the best: it gives other cells, and is no mere prose.
    pub(super) fn rivals(&self, best: &Self) -> bool {
        let is_same = self.rows.iter().map(|row| &row.cells).eq(best.rows.iter().map(|row| &row.cells));
        !is_same && (self.dialect.separator != ' ' || self.evenness >= best.evenness)
    }

    pub(super) fn uses_apostrophes(&self) -> bool {
        self.dialect.quote == Quote::Single
    }
}
