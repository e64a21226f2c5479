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
//!
//! The API is [`fit`] and what it takes and gives, [`evaluate`], [`analysis`] and [`data::table`].

// Much of the crate serves only the bindings, so code is known to be unused only when all of them are built.
#![cfg_attr(not(all(feature = "engine", feature = "tables", feature = "analysis", feature = "charts")), allow(unused))]

pub mod analysis;
mod charts;
mod choice;
mod core;
pub mod data;
pub mod evaluate;
mod message;
mod models;
mod numeric;
mod regions;
#[cfg(test)]
mod tests;
mod value;
#[cfg(feature = "bindings")]
#[allow(unreachable_pub, reason = "what is public here is exported to JavaScript")]
mod wasm;

pub use self::core::{Fitted, Spec, Trainer, fit};
pub use data::{Dataset, Task};
pub use message::{Error, Message, Result};
pub use regions::{Picture, Viewport};
pub use value::Value;
#[cfg(feature = "starter")]
pub use wasm::offer::Offer;
