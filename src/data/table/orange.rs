//! Orange's `.tab`: under the names, a row of kinds and a row of roles. Or both are letters before each name.

use super::Kind;
use super::layout::Layout;
use super::split::Row;
use super::text_column::{Role, TextColumn};

fn kind_named(word: &str) -> Option<Kind> {
    match word {
        "c" | "continuous" => Some(Kind::Numeric),
        "d" | "discrete" | "s" | "string" | "text" | "t" | "time" => Some(Kind::Categorical),
        _ => None,
    }
}

/// `None` unless the cell is a list of Orange's flags.
fn role_in(cell: &str) -> Option<Role> {
    cell.split_whitespace().try_fold(Role::Feature, |role, flag| match flag {
        "c" | "class" => Some(Role::Target),
        "i" | "ignore" | "m" | "meta" | "w" | "weight" => Some(Role::Ignored),
        _ => flag.contains('=').then_some(role),
    })
}

/// `None` unless the first rows are Orange's header.
pub(super) fn layout<'a>(rows: &[Row<'a>]) -> Option<Layout<'a>> {
    let [names, kinds, third, ..] = rows else { return None };
    // A row of roles that names none is blank.
    let roles = (third.place == kinds.place + 1).then_some(third);
    let width = names.reach();
    if kinds.place != names.place + 1 || kinds.reach() > width || roles.is_some_and(|roles| roles.reach() > width) {
        return None;
    }
    let column = |index: usize| {
        let kind = match kinds.cell(index) {
            "" => None,
            // The values of a discrete column may be listed.
            listed if listed.contains(' ') => Some(Kind::Categorical),
            word => Some(kind_named(word)?),
        };
        let role = role_in(roles.map_or("", |roles| roles.cell(index)))?;
        let is_prose = matches!(kinds.cell(index), "s" | "string" | "text") && role == Role::Feature;
        Some(TextColumn::declared(names.cell(index), kind, if is_prose { Role::Ignored } else { role }))
    };
    let columns: Vec<_> = (0..width).map(column).collect::<Option<_>>()?;

    // Single letters might be data, but then they would fill both rows.
    let names_kinds = kinds.cells().any(|cell| kind_named(cell).is_some());
    let is_plain = match roles {
        Some(roles) => roles.cells().any(|cell| cell == "class") || (names_kinds && roles.filled() < width),
        None => kinds.reach() == width && kinds.cells().filter(|cell| kind_named(cell).is_some()).count() * 2 > width,
    };
    let head = [names, kinds].into_iter().chain(roles).map(|row| (row.clone(), None)).collect();
    // Orange leaves out the missing cells at the end of a row.
    is_plain.then_some(Layout { has_header: true, head, columns, least: 1, ..Layout::default() })
}

/// The column that a name like `cD#kind` declares.
fn prefixed(name: &str) -> Option<TextColumn> {
    let (letters, name) = name
        .split_once('#')
        .filter(|(letters, name)| !letters.is_empty() && name.starts_with(|letter| letter != ' '))?;
    let (mut kind, mut role) = (None, Role::Feature);
    for letter in letters.chars() {
        match letter {
            'C' if kind.is_none() => kind = Some(Kind::Numeric),
            'D' | 'S' | 'T' if kind.is_none() => kind = Some(Kind::Categorical),
            'c' if role == Role::Feature => role = Role::Target,
            'i' | 'm' | 'w' if role == Role::Feature => role = Role::Ignored,
            _ => return None,
        }
    }
    Some(TextColumn::declared(name, kind, role))
}

/// Returns whether the names had such letters.
pub(super) fn take_prefixes(columns: &mut [TextColumn]) -> bool {
    let declared: Vec<_> = columns.iter().map(|column| prefixed(&column.name)).collect();
    let is_orange =
        declared.iter().flatten().count() > 1 || declared.iter().flatten().any(|column| column.role == Role::Target);
    for (column, declared) in columns.iter_mut().zip(declared).filter(|_| is_orange) {
        if let Some(declared) = declared {
            *column = declared;
        }
    }
    is_orange
}
