//! Bindings: conversions, and no logic. Each Cargo feature exports one module's worth.

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "charts")]
mod charts;
#[cfg(any(feature = "engine", feature = "tables", feature = "analysis"))]
mod convert;
#[cfg(any(feature = "engine", feature = "analysis"))]
mod data;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "engine")]
mod evaluate;
#[cfg(feature = "engine")]
mod sheet;
#[cfg(feature = "tables")]
mod tables;
