//! Bindings: conversions, and no logic. Each Cargo feature exports one module's worth.

mod convert;
#[cfg(feature = "engine")]
mod engine;
