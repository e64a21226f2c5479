//! The text of libsvm and SVMlight: a label, then `index:value` for each value that is not zero.

use super::body::Body;
use super::skipped::{Reason, excerpt};
use super::split::numbered_lines;
use super::text_column::{Role, TextColumn};
use super::{Kind, Options};
use crate::data::MAX_COLUMNS;
use crate::{Result, message, refuse};

const LOOKED_AT: usize = 20;

struct Example<'a> {
    label: &'a str,
    values: Vec<(usize, &'a str)>,
}

fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let uncommented = numbered_lines(text).map(|(number, line)| (number, line.split('#').next().unwrap_or_default()));
    uncommented.filter(|(_, line)| !line.is_empty())
}

fn example(line: &str) -> Option<Example<'_>> {
    let is_number = |text: &&str| text.parse::<f64>().is_ok();
    let mut words = line.split_ascii_whitespace().filter(|word| !word.starts_with("qid:"));
    let label = words.next().filter(is_number)?;
    let mut values: Vec<(usize, &str)> = Vec::new();
    for word in words {
        let (index, value) = word.split_once(':').filter(|(_, value)| is_number(value))?;
        let index = index.parse::<u32>().ok()? as usize;
        if values.last().is_some_and(|(last, _)| *last >= index) {
            return None;
        }
        values.push((index, value));
    }
    Some(Example { label, values })
}

/// The first row is an example, and so are most. One pair in each row is as likely a time of day.
pub(super) fn is_libsvm(text: &str) -> bool {
    let examples: Vec<_> = uncommented_lines(text).take(LOOKED_AT).map(|(_, line)| example(line)).collect();
    examples.first().is_some_and(Option::is_some)
        && examples.iter().flatten().count() * 2 > examples.len()
        && examples.iter().flatten().any(|example| match example.values[..] {
            [] => false,
            [(_, value)] => value.len() != 2,
            _ => true,
        })
}

pub(super) fn read(text: &str, options: &Options) -> Result<Body> {
    // Indices start at 1, except where scikit-learn wrote them.
    let (mut first, mut end) = (1, 0);
    for (line, written) in uncommented_lines(text).filter(|(line, _)| !options.skips(*line)) {
        let Some(Example { values, .. }) = example(written) else {
            refuse!("table.sparseRow", row: line, text: excerpt(written))
        };
        first = values.first().map_or(first, |(index, _)| first.min(*index));
        end = values.last().map_or(end, |(index, _)| end.max(index.saturating_add(1)));
    }
    let width = end.saturating_sub(first);
    if width >= MAX_COLUMNS {
        refuse!("limit.columns", count: width.saturating_add(1), limit: MAX_COLUMNS);
    }
    let feature = |index| TextColumn::declared(&format!("x{index}"), Some(Kind::Numeric), Role::Feature);
    let label = TextColumn::declared("label", Some(Kind::Numeric), Role::Target);
    let mut body = Body::new((first..end).map(feature).chain([label]).collect(), text);
    for (place, (line, written)) in uncommented_lines(text).enumerate() {
        let Some(Example { label, values }) = example(written).filter(|_| !options.skips(line)) else {
            body.skip(line, Reason::Chosen, [written].into_iter())?;
            continue;
        };
        let mut cells = vec!["0"; width];
        values.into_iter().for_each(|(index, value)| cells[index - first] = value);
        body.push(line, place, cells.into_iter().chain([label]))?;
    }
    body.notes.push(message!("table.libsvm"));
    Ok(body)
}
