//! Weka's ARFF: a line that declares each column, and after `@data` the rows, dense or sparse.

use super::body::Body;
use super::skipped::{Reason, excerpt, notes_on};
use super::split::{Dialect, Quote, Row, Rows, numbered_lines};
use super::text_column::{Role, TextColumn};
use super::{Kind, Options};
use crate::data::MAX_COLUMNS;
use crate::{Result, message, refuse};

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

/// What follows a keyword, which may be in any case.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = line.split_at_checked(keyword.len())?;
    (word.eq_ignore_ascii_case(keyword) && !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == ','))
        .then_some(rest.trim())
}

pub(super) fn is_arff(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| after(line, "@relation").or(after(line, "@attribute")).is_some())
}

/// The first word of a text, which may be in quotes, and the rest.
fn first_word(text: &str) -> (String, &str) {
    if let Some(mark) = text.chars().next().filter(|mark| matches!(mark, '\'' | '"'))
        && let Some((end, _)) = text.match_indices(mark).find(|&(at, _)| at > 0 && !text[..at].ends_with('\\'))
    {
        return (text[1..end].replace(&format!("\\{mark}"), &text[..1]), text[end + 1..].trim_start());
    }
    let end = text.find(|letter: char| letter.is_whitespace() || matches!(letter, '{' | ',')).unwrap_or(text.len());
    (text[..end].to_owned(), text[end..].trim_start())
}

/// The column, and the value that a sparse row means by leaving it out.
fn attribute(line: usize, declaration: &str) -> Result<(TextColumn, String)> {
    let (name, kind) = first_word(declaration);
    let is = |word: &str| kind.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let (kind, role, absent) = if let Some(values) = kind.strip_prefix('{') {
        (Kind::Categorical, Role::Feature, first_value(values))
    } else if is("numeric") || is("real") || is("integer") {
        (Kind::Numeric, Role::Feature, "0".into())
    } else if is("string") || is("date") {
        (Kind::Categorical, Role::Ignored, String::new())
    } else {
        refuse!("table.attribute", row: line, column: name, kind: excerpt(kind));
    };
    Ok((TextColumn::declared(&name, Some(kind), role), absent))
}

fn first_value(values: &str) -> String {
    let mut row = Row::default();
    let listed = values.rsplit_once('}').map_or(values, |(listed, _)| listed);
    Rows::new(listed, Dialect { separator: ',', quote: Quote::Single }).read(&mut row);
    row.cell(0).to_owned()
}

/// `{1 a, 3 2.5}` gives the cells of some columns, counted from 0.
fn sparse_cells(mut pairs: &str, absent: &[String]) -> Option<Vec<String>> {
    let mut cells = absent.to_vec();
    pairs = pairs.rsplit_once('}')?.0.trim();
    while !pairs.is_empty() {
        let (index, rest) = first_word(pairs);
        let (value, rest) = first_word(rest);
        *cells.get_mut(index.parse::<usize>().ok()?)? = value;
        pairs = rest.strip_prefix(',').or(rest.is_empty().then_some(rest))?.trim_start();
    }
    Some(cells)
}

/// Without a comment at its end.
fn uncommented(line: &str) -> &str {
    let after_quotes = line.rfind(['\'', '"']).unwrap_or(0);
    let is_comment = |&(at, _): &(usize, &str)| at > after_quotes && line[..at].ends_with([' ', '\t']);
    line.match_indices('%').find(is_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

fn known(cell: &str) -> &str {
    if cell == "?" { "" } else { cell }
}

pub(super) fn read(text: &str, options: &Options) -> Result<Body> {
    let mut lines = statements(text);
    let (mut columns, mut absent, mut output) = (Vec::new(), Vec::new(), "class");
    for (line, statement) in lines.by_ref().take_while(|(_, line)| after(line, "@data").is_none()) {
        if let Some(declaration) = after(statement, "@attribute") {
            let (column, value) = attribute(line, declaration)?;
            columns.push(column);
            absent.push(value);
        } else if let Some(name) = after(statement, "@outputs").or(after(statement, "@output")) {
            output = name;
        }
    }
    if columns.len() > MAX_COLUMNS {
        refuse!("limit.columns", count: columns.len(), limit: MAX_COLUMNS);
    }
    // Weka takes the last column, unless told otherwise.
    let named = columns.iter().position(|column| column.name.eq_ignore_ascii_case(output));
    let Some(target) = named.or(columns.len().checked_sub(1)) else { refuse!("table.noRows") };
    columns[target].role = Role::Target;

    let width = columns.len();
    let mut body = Body { has_header: true, ..Body::new(columns, text) };
    let mut row = Row::default();
    for (place, (line, written)) in lines.enumerate() {
        let written = uncommented(written);
        if options.skips(line) {
            body.skip(line, Reason::Chosen, [written].into_iter())?;
        } else if let Some(pairs) = written.strip_prefix('{') {
            let Some(cells) = sparse_cells(pairs, &absent) else {
                refuse!("table.sparseRow", row: line, text: excerpt(written))
            };
            body.push(line, place, cells.iter().map(|cell| known(cell)))?;
        } else {
            let separator = if written.contains(',') { ',' } else { ' ' };
            Rows::new(written, Dialect { separator, quote: Quote::Single }).read(&mut row);
            row.line = line;
            row.cells.iter_mut().filter(|cell| *cell == "?").for_each(|cell| *cell = "".into());
            if row.fits(width) {
                body.push(line, place, row.cells())?;
            } else {
                body.push_ragged(&row, place, width, None, options)?;
            }
        }
    }
    body.notes = notes_on(&body.skipped);
    body.notes.push(message!("table.arff"));
    Ok(body)
}
