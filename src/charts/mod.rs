//! Charts: layers of lines, points, bars and cells on two scales.
//!
//! Ticks, titles, legends and text equivalents come from `www/views/charts`. Drawing needs the `charts` feature.

#[cfg(feature = "charts")]
mod draw;
mod layer;
#[cfg(feature = "charts")]
mod paint;
mod scale;
#[cfg(test)]
mod tests;

#[cfg(feature = "charts")]
pub(crate) use draw::draw;
pub(crate) use layer::{Chart, Colour, Frame, Layer, Theme};
pub(crate) use scale::{Axis, Scale};
