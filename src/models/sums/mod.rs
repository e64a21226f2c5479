//! What the models that are weighted sums share: polynomial terms, their pictures, and their equations in words.

mod paint;
mod responses;
pub(crate) mod show;
pub(crate) mod show_working;
mod terms;

pub(crate) use paint::{Polynomials, rounding};
pub(crate) use responses::Responses;
pub(crate) use terms::{CEILING, Terms};
