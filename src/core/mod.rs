//! What every model is made of: its description, its settings, its training and what it can show.
//! Nothing here knows any one algorithm.

mod algorithm;
mod curve;
mod fitted;
mod last_prepared;
mod linked;
mod model;
mod param;
mod picture;
mod plane;
mod prepared;
mod settings;
pub(crate) mod show;
mod spec;
mod trainer;

pub use algorithm::ScoreKind;
pub(crate) use algorithm::{Algorithm, Base, Estimator};
pub(crate) use curve::Axis;
#[cfg(test)]
pub(crate) use curve::Curve;
pub use fitted::Fitted;
pub(crate) use last_prepared::LastPrepared;
pub(crate) use model::{Apart, Model, Progress, Stored, Training};
pub(crate) use param::{Kind, Literal, Param};
pub(crate) use plane::Plane;
pub(crate) use settings::settings;
pub(crate) use settings::{Checked, Field, NumberOr};
pub(crate) use spec::Shared;
pub use spec::Spec;
pub use trainer::{Trainer, fit};
