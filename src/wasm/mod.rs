//! Bindings: conversions, and no logic. Each Cargo feature exports one module's worth.

#[cfg(feature = "charts")]
mod charts;
#[cfg(any(feature = "engine", feature = "tables"))]
mod convert;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "engine")]
mod evaluate;
#[cfg(feature = "tables")]
mod tables;
