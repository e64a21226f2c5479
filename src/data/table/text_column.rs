//! A column whose cells are still text.

use std::collections::HashSet;

use super::Kind;
use super::number::{is_missing_number, is_number};
use super::write::unguard;
use crate::{Message, message};

/// What a file says that a column is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Feature,
    Target,
    Ignored,
}

/// One string for the whole column, so that a cell costs four bytes more than its text.
#[derive(Clone, Default)]
pub(super) struct TextColumn {
    pub name: String,
    /// As the file declares it.
    pub kind: Option<Kind>,
    pub role: Role,
    text: String,
    ends: Vec<u32>,
}

pub(super) fn with_unit(name: &str, unit: &str) -> String {
    let has_it = name.ends_with(&format!("({unit})")) || name.ends_with(&format!("[{unit}]"));
    if has_it { name.to_owned() } else { format!("{name} ({unit})") }
}

pub(super) fn generated_name(index: usize) -> String {
    format!("x{}", index + 1)
}

impl TextColumn {
    pub(super) fn named(name: &str) -> Self {
        Self::declared(name, None, Role::Feature)
    }

    pub(super) fn declared(name: &str, kind: Option<Kind>, role: Role) -> Self {
        Self { name: unguard(name).split_whitespace().collect::<Vec<_>>().join(" "), kind, role, ..Self::default() }
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        self.ends.reserve_exact(rows);
    }

    pub(super) fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub(super) fn cell(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above] as usize)..self.ends[row] as usize]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end as usize)..end as usize]))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Replaces each cell, or drops it for `None`.
    pub(super) fn rewrite(&mut self, change: impl Fn(usize, &str) -> Option<&str>) {
        let mut changed = Self::default();
        self.cells().enumerate().filter_map(|(row, cell)| change(row, cell)).for_each(|cell| changed.push(cell));
        (self.text, self.ends) = (changed.text, changed.ends);
    }

    /// Unnamed, and a different whole number or word in each row.
    pub(super) fn is_index(&self) -> bool {
        let mut seen = HashSet::new();
        matches!(self.name.as_str(), "" | "Unnamed: 0")
            && self.cells().all(|cell| (cell.parse::<u64>().is_ok() || !is_number(cell)) && seen.insert(cell))
    }

    /// Turns a column of "5.1 cm" into numbers, with the unit in its name. "1st", "2A" and "01.02." are labels.
    pub(super) fn move_unit_to_name(&mut self) -> Option<String> {
        let known = || self.cells().filter(|cell| !is_missing_number(cell));
        let first = known().next().filter(|cell| !is_number(cell))?;
        let unit = first[first.rfind(|letter: char| letter.is_ascii_digit())? + 1..].trim().to_owned();
        let amounts = || known().filter_map(|cell| cell.strip_suffix(&unit)).filter(|amount| is_number(amount.trim()));
        let is_unit = unit.starts_with(|letter: char| !letter.is_ascii_punctuation() || "/\"".contains(letter));
        let is_measured =
            || amounts().any(|amount| amount.contains(['.', ',']) || amount.ends_with(char::is_whitespace));
        if !is_unit || !is_measured() || amounts().count() * 4 < known().count() * 3 {
            return None;
        }
        self.name = with_unit(&self.name, &unit);
        self.rewrite(|_, cell| {
            cell.strip_suffix(&unit).map(str::trim).filter(|amount| is_number(amount)).or(Some(cell))
        });
        Some(unit)
    }
}

/// Gives every column a name of its own.
pub(super) fn name_columns(columns: &mut [TextColumn], notes: &mut Vec<Message>) {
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
