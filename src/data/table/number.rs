//! Numbers, and the marks for missing ones, as they are written round the world.

use crate::data::MAX_MAGNITUDE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Number {
    pub value: f64,
    /// A per cent or currency sign. The value is as written: 12% is 12.
    pub symbol: Option<char>,
}

const SYMBOLS: [char; 7] = ['%', '$', '€', '£', '¥', '￥', '₹'];
/// Longer than any number that is written with separators or signs.
const MAX_SPELT_BYTES: usize = 100;

/// Missing in a column of any kind.
pub(super) fn is_missing_mark(cell: &str) -> bool {
    matches!(cell, "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NaN" | "nan" | "?" | "null" | "NULL")
}

/// Missing among numbers. Among words, "none" and "-" are categories like any other.
pub(super) fn is_missing_number(cell: &str) -> bool {
    is_missing_mark(cell)
        || matches!(cell, "" | "-" | "--" | "–" | "—" | "." | "？" | "\\N")
        || ["na", "n/a", "n.a.", "nan", "null", "none"].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// With either decimal mark.
pub(super) fn value_of(cell: &str) -> Option<f64> {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma)).map(|number| number.value)
}

pub(super) fn is_number(cell: &str) -> bool {
    value_of(cell).is_some()
}

/// Neither a number nor a missing one.
pub(super) fn is_word(cell: &str) -> bool {
    !is_missing_number(cell) && !is_number(cell)
}

/// The ASCII form of a full-width character, as Chinese and Japanese keyboards type them.
pub(super) fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        '−' | '–' => '-',
        '’' => '\'',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

fn plain(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.abs() <= MAX_MAGNITUDE)
}

pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<Number> {
    let (mark, group) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if (decimal == Decimal::Point || !cell.contains('.'))
        && let Some(value) = plain(cell)
    {
        return Some(Number { value, symbol: None });
    }
    if cell.is_empty() || cell.len() > MAX_SPELT_BYTES || cell.starts_with(|letter: char| letter.is_ascii_alphabetic())
    {
        return None;
    }

    let narrowed: String;
    let cell = if cell.is_ascii() {
        cell
    } else {
        narrowed = cell.chars().map(narrow).collect();
        &narrowed
    };
    // The sign may come before or after a currency symbol.
    let (sign, rest) = split_sign(cell);
    let bare = rest.strip_prefix(SYMBOLS).or_else(|| rest.strip_suffix(SYMBOLS));
    let symbol = bare.and_then(|_| rest.chars().find(|letter| SYMBOLS.contains(letter)));
    let (sign, digits) = match bare {
        Some(bare) if sign.is_empty() => split_sign(bare.trim()),
        _ => (sign, bare.map_or(rest, str::trim)),
    };

    let (whole, fraction) = digits.split_once(mark).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let separator = whole.chars().find(|&letter| letter == group || letter == ' ' || letter == '\'');
    if separator.is_some_and(|separator| !is_grouped(whole, separator)) {
        return None;
    }
    let mut spelt = String::with_capacity(cell.len());
    spelt.push_str(sign);
    spelt.extend(whole.chars().filter(|&letter| Some(letter) != separator));
    spelt.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
    plain(&spelt).map(|value| Number { value, symbol })
}

fn split_sign(text: &str) -> (&str, &str) {
    text.split_at(usize::from(text.starts_with(['-', '+'])))
}

/// Whether it is digits in threes, like 12,345,678.
fn is_grouped(whole: &str, separator: char) -> bool {
    !whole.starts_with('0')
        && whole.split(separator).enumerate().all(|(i, group)| {
            (group.len() == 3 || (i == 0 && matches!(group.len(), 1 | 2)))
                && group.bytes().all(|byte| byte.is_ascii_digit())
        })
}
