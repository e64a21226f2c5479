//! Rows and columns, and what is done to them before a model sees them.

mod cells;
mod dataset;
mod prepare;
mod random;
pub mod sample;
mod sorted;
pub mod table;
mod task;

pub use cells::Cells;
pub use dataset::{Column, Dataset};
pub(crate) use dataset::{MAX_CLASSES, MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS};
pub(crate) use prepare::{Accepts, Fill, Preparation, Scale};
pub use random::Random;
pub(crate) use sample::Sample;
pub(crate) use sorted::Sorted;
pub use task::Task;
