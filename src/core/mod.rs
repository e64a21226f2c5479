//! What every model is made of: its description, its settings, its training and what it can show.
//! Nothing here knows any one algorithm.

mod algorithm;
mod fitted;
mod model;
mod param;
mod picture;
mod plane;
pub mod show;
mod spec;
mod trainer;

pub use algorithm::Algorithm;
pub use fitted::Fitted;
pub use model::{Model, Progress, Training};
pub use param::{Kind, Literal, Param};
pub use plane::Plane;
pub use spec::{SHARED_PARAMS, Spec};
pub use trainer::{Trainer, fit};
