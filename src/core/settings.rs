//! Typed settings. A struct declared with [`settings!`] gives its own parameter table, and is read
//! from values that were checked against that table. A field whose type does not suit its row of
//! the table does not compile.

use super::{Base, Kind, Param};
use crate::Value;
use crate::choice::Choice;

/// Declares a settings struct, with `PARAMS` and `read`. Each field is `name: Type = Param`.
/// A last `..name: Type` takes in the table of another settings struct.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[$doc:meta])* $field:ident: $type:ty = $param:expr,)*
            $(..$rest:ident: $rest_type:ty,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone)]
        $vis struct $name {
            $($(#[$doc])* $vis $field: $type,)*
            $($vis $rest: $rest_type,)?
        }

        impl $name {
            $vis const PARAMS: &[$crate::core::Param] = &{
                const PARTS: &[&[$crate::core::Param]] = &[&[$($param.held_in::<$type>()),*], $(<$rest_type>::PARAMS)?];
                $crate::core::Param::joined::<{ PARTS[0].len() $(+ <$rest_type>::PARAMS.len())? }>(PARTS)
            };

            $vis fn read(checked: &$crate::core::Checked) -> Self {
                Self {
                    $($field: $crate::core::Field::read(checked, const { $param.name }),)*
                    $($rest: <$rest_type>::read(checked),)?
                }
            }
        }
    };
}
pub(crate) use settings;

/// A valid value for every parameter of a table.
#[derive(Clone)]
pub(crate) struct Checked {
    pub values: Value,
    /// What the parameter that names another model came to, if there is one.
    pub base: Option<Base>,
}

impl Checked {
    #[inline(never)]
    fn value(&self, name: &str) -> &Value {
        self.values.get(name).unwrap_or(&Value::Null)
    }

    /// The place of a parameter's word among `words`.
    #[inline(never)]
    fn place(&self, name: &str, words: &[&str]) -> usize {
        words.iter().position(|&word| self.value(name).text() == Some(word)).expect("a checked word")
    }
}

/// A type that a setting can have, and what it can hold.
pub(crate) trait Field {
    const KINDS: &[Kind];
    const WORDS: &[&str] = &[];
    const NULLABLE: bool = false;

    fn read(checked: &Checked, name: &str) -> Self;
}

impl Field for f64 {
    const KINDS: &[Kind] = &[Kind::Integer, Kind::Real, Kind::Positive];

    #[inline(never)]
    fn read(checked: &Checked, name: &str) -> Self {
        checked.value(name).number().expect("a checked number")
    }
}

impl Field for usize {
    const KINDS: &[Kind] = &[Kind::Integer];

    #[inline(never)]
    fn read(checked: &Checked, name: &str) -> Self {
        f64::read(checked, name) as Self
    }
}

impl Field for u32 {
    const KINDS: &[Kind] = &[Kind::Integer];

    fn read(checked: &Checked, name: &str) -> Self {
        usize::read(checked, name) as Self
    }
}

impl Field for bool {
    const KINDS: &[Kind] = &[Kind::Flag];

    fn read(checked: &Checked, name: &str) -> Self {
        matches!(checked.value(name), Value::Flag(true))
    }
}

impl Field for Vec<usize> {
    const KINDS: &[Kind] = &[Kind::Layers];

    fn read(checked: &Checked, name: &str) -> Self {
        checked.value(name).list().iter().filter_map(Value::number).map(|size| size as usize).collect()
    }
}

impl Field for Base {
    const KINDS: &[Kind] = &[Kind::Model];

    fn read(checked: &Checked, _name: &str) -> Self {
        checked.base.clone().expect("a checked base model")
    }
}

/// A spec as it was given, for a caller that completes it before it is checked.
impl Field for Value {
    const KINDS: &[Kind] = &[Kind::Model];

    fn read(checked: &Checked, name: &str) -> Self {
        checked.value(name).clone()
    }
}

impl<T: Choice> Field for T {
    const KINDS: &[Kind] = &[Kind::Choice];
    const WORDS: &[&str] = <T as Choice>::WORDS;

    fn read(checked: &Checked, name: &str) -> Self {
        T::VARIANTS[checked.place(name, <T as Choice>::WORDS)]
    }
}

/// `None` is `null`, which means no limit.
impl<T: Field> Field for Option<T> {
    const KINDS: &[Kind] = T::KINDS;
    const WORDS: &[&str] = T::WORDS;
    const NULLABLE: bool = true;

    fn read(checked: &Checked, name: &str) -> Self {
        (!matches!(checked.value(name), Value::Null)).then(|| T::read(checked, name))
    }
}

/// A number, or a word for a rule that finds one, such as "sqrt".
#[derive(Clone, Copy)]
pub(crate) enum NumberOr<Word> {
    Number(f64),
    Word(Word),
}

impl<Word: Choice> Field for NumberOr<Word> {
    const KINDS: &[Kind] = f64::KINDS;
    const WORDS: &[&str] = <Word as Choice>::WORDS;

    fn read(checked: &Checked, name: &str) -> Self {
        checked.value(name).number().map_or_else(|| Self::Word(Word::read(checked, name)), Self::Number)
    }
}

/// These run while compiling, where there are no iterators.
impl Param {
    /// Fails unless a `T` can hold every value that this parameter accepts.
    pub(crate) const fn held_in<T: Field>(self) -> Self {
        let (mut kind, mut word) = (0, 0);
        while T::KINDS[kind] as u8 != self.kind as u8 {
            kind += 1;
            assert!(kind < T::KINDS.len(), "the field's type does not suit its parameter");
        }
        while word < self.words.len() {
            assert!(is_among(self.words[word], T::WORDS), "the field's type lacks one of its parameter's words");
            word += 1;
        }
        assert!(self.nullable == T::NULLABLE, "a field is an Option if, and only if, its parameter takes null");
        self
    }

    /// Tables laid end to end.
    pub(crate) const fn joined<const COUNT: usize>(mut tables: &[&[Self]]) -> [Self; COUNT] {
        let (mut all, mut end) = ([tables[0][0]; COUNT], 0);
        while let [table, rest @ ..] = tables {
            all.split_at_mut(end).1.split_at_mut(table.len()).0.copy_from_slice(table);
            (tables, end) = (rest, end + table.len());
        }
        all
    }
}

const fn is_among(word: &str, words: &[&str]) -> bool {
    const fn is_same(a: &[u8], b: &[u8]) -> bool {
        match (a, b) {
            ([a, rest_a @ ..], [b, rest_b @ ..]) => *a == *b && is_same(rest_a, rest_b),
            _ => a.is_empty() && b.is_empty(),
        }
    }
    matches!(words, [first, rest @ ..] if is_same(word.as_bytes(), first.as_bytes()) || is_among(word, rest))
}
