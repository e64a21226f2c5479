//! What every model is made of: its description, its settings, its training and what it can show.
//! Nothing here knows any one algorithm.

mod algorithm;
mod fitted;
mod model;
mod param;
mod picture;
mod plane;
mod settings;
pub mod show;
mod spec;
mod trainer;

pub use algorithm::{Algorithm, Base, Estimator, ScoreKind};
pub use fitted::Fitted;
pub use model::{Model, Progress, Training};
pub use param::{Kind, Literal, Param};
pub use plane::Plane;
pub(crate) use settings::settings;
pub use settings::{Checked, Field, NumberOr};
pub use spec::{Shared, Spec};
pub use trainer::{Trainer, fit};
