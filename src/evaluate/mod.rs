//! How good a model is.

mod cross;
mod importance;
#[cfg(feature = "reports")]
mod losses;
mod metrics;
mod ranking;

pub(crate) use cross::Fold;
pub use cross::cross_validate;
pub use importance::permutation_importance;
#[cfg(test)]
pub(crate) use losses::LossCurve;
#[cfg(feature = "reports")]
pub(crate) use losses::{Losses, margins};
pub use metrics::Metrics;
pub use ranking::{Ranking, evidence};

pub use crate::core::ScoreKind;
