//! Bindings: conversions, and no logic. Each Cargo feature exports one module's worth.

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "charts")]
mod charts;
#[cfg(any(feature = "starter", feature = "tables", feature = "analysis"))]
mod convert;
#[cfg(any(feature = "starter", feature = "analysis"))]
mod data;
#[cfg(feature = "starter")]
mod engine;
#[cfg(feature = "engine")]
mod evaluate;
#[cfg(feature = "engine")]
mod losses;
#[cfg(feature = "starter")]
pub mod offer;
#[cfg(feature = "engine")]
mod panels;
#[cfg(feature = "starter")]
mod sheet;
#[cfg(all(feature = "starter", feature = "shows"))]
mod show;
#[cfg(feature = "tables")]
mod tables;
