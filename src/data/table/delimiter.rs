//! Which character separates the cells.

use super::number::is_number;
use super::records::{Record, Records};

/// Earlier ones win a tie: commas turn up inside numbers and text far more often than tabs do.
pub const DELIMITERS: [(&str, char); 6] = [("\t", '\t'), (";", ';'), ("|", '|'), (",", ','), ("，", '，'), (" ", ' ')];
const LOOKED_AT: usize = 200_000;

/// The one that splits the most rows and uncovers the most numbers.
pub fn detect(text: &str) -> char {
    let text = &text[..text.char_indices().nth(LOOKED_AT).map_or(text.len(), |(end, _)| end)];
    // Excel's way of saying it.
    let first_line = text.split(['\n', '\r']).next().unwrap_or_default();
    let stated = first_line.trim_matches('"').strip_prefix("sep=");
    if let Some((_, mark)) = DELIMITERS.into_iter().find(|(written, _)| stated == Some(written)) {
        return mark;
    }

    let mut best = (0, ',');
    for (_, mark) in DELIMITERS.into_iter().filter(|(_, mark)| text.contains(*mark)) {
        let sample = match u8::try_from(mark) {
            Ok(byte) => Records::new(text, byte).sample(),
            Err(_) => Records::new(&text.replace(mark, "\u{1f}"), 0x1f).sample(),
        };
        let split = || sample.iter().filter(|record| record.len() > 1);
        let numbers = split().flat_map(Record::cells).filter(|cell| is_number(cell)).count();
        // Spaces are in any prose, so they count only when nothing else splits the rows.
        let is_plausible = mark != ' ' || (best.0 * 2 < sample.len() && split().count() * 2 > sample.len());
        if is_plausible && split().count() + numbers > best.0 {
            best = (split().count() + numbers, mark);
        }
    }
    best.1
}
