//! What the user can say about a table, where the text leaves it open.

use super::dialect::DELIMITERS;
use super::{Decimal, Quote};
use crate::{Error, Result, Value, message, refuse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Numeric,
    Categorical,
}

/// Says that a text is not in the format that it looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Delimited,
}

/// `None` leaves a choice to the reader.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub header: Option<bool>,
    pub format: Option<Format>,
    /// A space stands for any run of spaces and tabs.
    pub delimiter: Option<char>,
    pub quote: Option<Quote>,
    pub decimal: Option<Decimal>,
    /// By column: whether the mark in a number like 1.234, which could be read either way, is for thousands.
    pub thousands: Vec<Option<bool>>,
    /// By column. Words in a column that is said to be numeric become missing cells.
    pub kinds: Vec<Option<Kind>>,
    /// The columns in which spellings that differ only in case become the commonest one.
    pub merge: Vec<usize>,
    /// Read a stray word among numbers as a missing cell, instead of refusing it.
    pub blank_strays: bool,
    /// Skip short and long rows, instead of refusing them.
    pub skip_ragged: bool,
    /// Keep short and long rows, with missing cells where the table and they differ.
    pub keep_ragged: bool,
    /// Lines to read as data, whatever they look like.
    pub keep_rows: Vec<usize>,
    /// Lines to skip.
    pub skip_rows: Vec<usize>,
    /// Keep `NA`, `?` and the like as categories in text columns.
    pub keep_marks: bool,
    /// Accept the replacement character, which mostly means a wrong encoding.
    pub keep_garbled: bool,
}

const NAMES: &[&str] = &[
    "header",
    "format",
    "delimiter",
    "quote",
    "decimal",
    "thousands",
    "kinds",
    "merge",
    "blankStrays",
    "skipRagged",
    "keepRagged",
    "keepRows",
    "skipRows",
    "keepMarks",
    "keepGarbled",
];

const QUOTES: [(&str, Quote); 3] = [("double", Quote::Double), ("single", Quote::Single), ("none", Quote::None)];

fn wrong(name: &str, value: &Value, allowed: Value) -> Error {
    Error(message!("spec.value", name: name.to_owned(), value: value.clone(), allowed: allowed))
}

fn flag(name: &str, value: &Value) -> Result<bool> {
    match value {
        Value::Flag(flag) => Ok(*flag),
        _ => Err(wrong(name, value, vec!["true", "false"].into())),
    }
}

fn choice<T: Copy>(name: &str, value: &Value, choices: &[(&'static str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(word, _)| value.text() == Some(word));
    let allowed = || choices.iter().map(|(word, _)| format!("\"{}\"", word.replace('\t', "\\t"))).collect::<Vec<_>>();
    chosen.map(|(_, choice)| *choice).ok_or_else(|| wrong(name, value, allowed().into()))
}

fn list<T>(name: &str, value: &Value, item: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let Value::List(items) = value else { refuse!("data.list", name: name.to_owned()) };
    items.iter().map(item).collect()
}

impl Options {
    pub(crate) fn kind(&self, column: usize) -> Option<Kind> {
        self.kinds.get(column).copied().flatten()
    }

    /// The lists of lines are sorted before reading begins.
    pub(super) fn keeps(&self, line: usize) -> bool {
        self.keep_rows.binary_search(&line).is_ok()
    }

    pub(super) fn skips(&self, line: usize) -> bool {
        self.skip_rows.binary_search(&line).is_ok()
    }

    /// From a record with the fields' names in camel case. Refuses unknown fields and values.
    pub fn check(given: &Value) -> Result<Self> {
        let mut options = Self::default();
        for (name, value) in given.fields().iter().filter(|(_, value)| *value != Value::Null) {
            let kind = |kind: &Value| match kind {
                Value::Null => Ok(None),
                _ => choice(name, kind, &[("numeric", Some(Kind::Numeric)), ("categorical", Some(Kind::Categorical))]),
            };
            let index = |index: &Value| match index.number() {
                Some(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as usize),
                _ => Err(wrong(name, index, message!("table.columnIndex").into())),
            };
            let line = |line: &Value| index(line).map_err(|_| wrong(name, line, message!("table.rowNumbers").into()));
            let flag_or_null = |given: &Value| (*given != Value::Null).then(|| flag(name, given)).transpose();
            match name.as_ref() {
                "format" => options.format = Some(choice(name, value, &[("delimited", Format::Delimited)])?),
                "quote" => options.quote = Some(choice(name, value, &QUOTES)?),
                "thousands" => options.thousands = list(name, value, flag_or_null)?,
                "keepRagged" => options.keep_ragged = flag(name, value)?,
                "keepRows" => options.keep_rows = list(name, value, line)?,
                "skipRows" => options.skip_rows = list(name, value, line)?,
                "header" => options.header = Some(flag(name, value)?),
                "delimiter" => options.delimiter = Some(choice(name, value, &DELIMITERS)?),
                "decimal" => {
                    options.decimal = Some(choice(name, value, &[(".", Decimal::Point), (",", Decimal::Comma)])?);
                }
                "kinds" => options.kinds = list(name, value, kind)?,
                "merge" => options.merge = list(name, value, index)?,
                "blankStrays" => options.blank_strays = flag(name, value)?,
                "skipRagged" => options.skip_ragged = flag(name, value)?,
                "keepMarks" => options.keep_marks = flag(name, value)?,
                "keepGarbled" => options.keep_garbled = flag(name, value)?,
                _ => refuse!("spec.unknown", name: name.to_string(), algorithm: "readTable", known: NAMES),
            }
        }
        Ok(options)
    }
}
