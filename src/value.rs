//! JSON-shaped data: the form of specs on the way in, and of summaries on the way out.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Json"))]
#[cfg_attr(test, ts(type = "number | string | boolean | null | readonly Json[] | { readonly [key: string]: Json }"))]
pub enum Value {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(Cow<'static, str>),
    List(Vec<Value>),
    Record(Vec<(Cow<'static, str>, Value)>),
}

/// Builds a [`Value::Record`]: `record! { algorithm: "knn", k: 3 }`.
#[macro_export]
macro_rules! record {
    ($($name:ident : $value:expr),* $(,)?) => {
        $crate::Value::record(&[$(stringify!($name)),*], &mut [$($crate::Value::from($value)),*])
    };
}

impl Value {
    /// What `record!` calls. Out of line, because its hundreds of callers add up in the wasm module.
    #[doc(hidden)]
    #[inline(never)]
    pub fn record(names: &[&'static str], values: &mut [Value]) -> Self {
        Self::Record(names.iter().zip(values).map(|(name, value)| ((*name).into(), std::mem::take(value))).collect())
    }

    pub fn fields(&self) -> &[(Cow<'static, str>, Value)] {
        if let Self::Record(fields) = self { fields } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields().iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// Adds a field to a record, or replaces it.
    pub fn set(&mut self, name: &'static str, value: Value) {
        if let Self::Record(fields) = self {
            match fields.iter_mut().find(|(key, _)| key == name) {
                Some(field) => field.1 = value,
                None => fields.push((name.into(), value)),
            }
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn list(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

macro_rules! from_number {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
from_number!(f64, f32, usize, u32, i32);

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&'static str> for Value {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    #[inline(never)]
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value> + Clone> From<&[T]> for Value {
    #[inline(never)]
    fn from(items: &[T]) -> Self {
        items.to_vec().into()
    }
}
