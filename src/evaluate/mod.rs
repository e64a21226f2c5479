//! How good a model is.

mod metrics;

pub use metrics::Metrics;
