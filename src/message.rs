//! Everything the engine says is a code with parameters. The words are in `www/locales`.

use std::fmt;

use serde::Serialize;

use crate::{Value, record};

/// Something to say, in no particular language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub code: &'static str,
    #[cfg_attr(test, ts(type = "{ readonly [name: string]: Json }"))]
    pub params: Value,
}

/// Builds a [`Message`]: `message!("knn.fewRows", k: 7, rows: 3)`.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident : $value:expr)* $(,)?) => {
        $crate::Message { code: $code, params: $crate::record! { $($name: $value),* } }
    };
}

/// Returns early with an [`Error`], written like `message!`.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error($crate::message!($($message)*)))
    };
}

impl From<Message> for Value {
    #[inline(never)]
    fn from(message: Message) -> Self {
        record! { code: message.code, params: message.params }
    }
}

/// Input that was refused, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub Message);

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.code)?;
        self.0.params.fields().iter().try_for_each(|(name, value)| write!(out, ", {name}: {value:?}"))
    }
}

impl std::error::Error for Error {}
