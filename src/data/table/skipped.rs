//! The rows that are not read as data. Each is listed, so that it can be shown and put back.

use serde::Serialize;

use crate::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SkipReason"))]
pub enum Reason {
    Title,
    Units,
    Questions,
    Total,
    Footer,
    Comment,
    Rule,
    RepeatedHeader,
    Ragged,
    /// The user asked for it to be skipped.
    Chosen,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SkippedRow"))]
pub struct Skipped {
    /// Its line, counted from 1. The option `keepRows` takes it back.
    pub row: usize,
    pub reason: Reason,
    /// Its first cells.
    pub text: String,
}

pub(super) fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn excerpt_of<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    excerpt(&cells.filter(|cell| !cell.is_empty()).take(12).collect::<Vec<_>>().join(", "))
}

/// One note for each reason, which names the first such row. A rule is no more than a blank row.
pub(super) fn notes_on(skipped: &[Skipped]) -> Vec<Message> {
    let note = |(at, first): (usize, &Skipped)| {
        if skipped[..at].iter().rev().any(|earlier| earlier.reason == first.reason) {
            return None;
        }
        let count = skipped.iter().filter(|other| other.reason == first.reason).count();
        let (row, text) = (first.row, first.text.clone());
        Some(match first.reason {
            Reason::Title => message!("table.titles", count: count, text: text),
            Reason::Units => message!("table.units", row: row),
            Reason::Questions => message!("table.questions", count: count, row: row, text: text),
            Reason::Total => message!("table.totals", count: count, row: row, text: text),
            Reason::Footer => message!("table.footer", count: count, row: row, text: text),
            Reason::Comment => message!("table.remarks", count: count, row: row),
            Reason::RepeatedHeader => message!("table.repeatedHeader", count: count, row: row),
            Reason::Ragged => message!("table.raggedSkipped", count: count, row: row),
            Reason::Rule | Reason::Chosen => return None,
        })
    };
    skipped.iter().enumerate().filter_map(note).collect()
}
