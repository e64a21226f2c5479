//! Classical classifiers that train step by step, explain themselves and paint exact decision regions.
//!
//! ```
//! use boundary_lab::{Dataset, Spec, fit, record};
//!
//! let data = Dataset::numeric(&[[0.0, 0.0], [0.2, 0.1], [2.0, 2.0], [2.1, 1.8]], &[0.0, 0.0, 1.0, 1.0], 2)?;
//! let model = fit(&Spec::check(&record! { algorithm: "bayes" })?, &data)?;
//! assert_eq!(model.predict(&[1.9, 2.1]), 1.0);
//! # Ok::<(), boundary_lab::Error>(())
//! ```

pub mod analysis;
pub mod charts;
mod choice;
pub mod core;
pub mod data;
pub mod evaluate;
pub mod message;
pub mod models;
pub mod numeric;
pub mod regions;
pub mod value;

#[cfg(test)]
mod tests;
#[cfg(feature = "bindings")]
mod wasm;

pub use self::core::{Fitted, Spec, Trainer, fit};
pub use data::{Dataset, Task};
pub use message::{Error, Message, Result};
pub use regions::Viewport;
pub use value::Value;
