//! A column of text. Spellings that look alike stay apart unless the user merges them: `AA`, `Aa`
//! and `aa` are three genotypes.

use std::borrow::Cow;
use std::collections::HashMap;

use super::number::{is_missing_mark, narrow};
use super::skipped::excerpt;
use super::text_column::TextColumn;
use super::write::unguard;
use super::{Options, TableColumn};
use crate::{Message, message};

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
/// How many spellings a note quotes.
const QUOTED: usize = 4;

pub(super) fn read(index: usize, column: &TextColumn, options: &Options, notes: &mut Vec<Message>) -> TableColumn {
    let name = || column.name.clone();
    let mut codes: HashMap<Cow<str>, usize> = HashMap::new();
    let (mut categories, mut counts, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let (mut marks, mut first_mark) = (0, "");
    for cell in column.cells() {
        let is_mark = !options.keep_marks && is_missing_mark(cell);
        if is_mark {
            first_mark = if marks == 0 { cell } else { first_mark };
            marks += 1;
        }
        if is_mark || cell.is_empty() {
            cells.push(f64::NAN);
            continue;
        }
        let is_plain = cell.is_ascii() || !cell.contains(NO_BREAK_SPACES);
        let text = if is_plain { unguard(cell) } else { unguard(cell).replace(NO_BREAK_SPACES, " ").into() };
        let code = *codes.entry(text).or_insert_with_key(|text| {
            categories.push(text.to_string());
            counts.push(0);
            counts.len() - 1
        });
        counts[code] += 1;
        cells.push(code as f64);
    }
    if marks > 0 {
        notes.push(message!("table.marks", column: name(), count: marks, value: first_mark.to_owned()));
    }

    let leaders = commonest_spellings(&categories, &counts);
    if let Some(variant) = (0..leaders.len()).find(|&code| leaders[code] != code) {
        let alike = (0..leaders.len()).filter(|&code| leaders[code] == leaders[variant]);
        let quoted = |code: usize| message!("table.quoted", text: excerpt(&categories[code]));
        let spellings: Vec<_> = alike.take(QUOTED).map(quoted).collect();
        if options.merge.contains(&index) {
            notes.push(message!("table.merged", column: name(), index: index, spellings: spellings));
            categories = merge(categories, &leaders, &mut cells);
        } else {
            notes.push(message!("table.variants", column: name(), index: index, spellings: spellings));
        }
    }
    TableColumn { name: name(), categories: Some(categories), cells }
}

/// Without case, full-width forms, doubled spaces and a full stop.
fn essence(category: &str) -> String {
    let mut essence = String::with_capacity(category.len());
    for letter in category.trim_end_matches(['.', '。']).chars().map(narrow) {
        if letter != ' ' || !essence.ends_with(' ') {
            essence.extend(letter.to_lowercase());
        }
    }
    essence
}

/// For each category, the commonest of those that look like it.
fn commonest_spellings(categories: &[String], counts: &[usize]) -> Vec<usize> {
    let mut groups: HashMap<Cow<str>, usize> = HashMap::new();
    let mut leaders: Vec<usize> = (0..categories.len()).collect();
    let mut firsts = Vec::new();
    for (code, category) in categories.iter().enumerate() {
        let first = *groups.entry(essence(category).into()).or_insert(code);
        if counts[code] > counts[leaders[first]] {
            leaders[first] = code;
        }
        firsts.push(first);
    }
    firsts.into_iter().map(|first| leaders[first]).collect()
}

/// Recodes the cells, and returns the categories that are left.
fn merge(categories: Vec<String>, leaders: &[usize], cells: &mut [f64]) -> Vec<String> {
    let (mut kept, mut codes) = (Vec::new(), vec![0; leaders.len()]);
    for (code, category) in categories.into_iter().enumerate().filter(|(code, _)| leaders[*code] == *code) {
        codes[code] = kept.len();
        kept.push(category);
    }
    cells.iter_mut().filter(|cell| !cell.is_nan()).for_each(|cell| *cell = codes[leaders[*cell as usize]] as f64);
    kept
}
