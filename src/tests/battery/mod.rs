//! One battery of checks, run on every model in the list with every choice in its parameter table.
//! `MODEL=knn,svm cargo test battery` narrows it.

mod chance;
pub(crate) mod checks;
mod curves;
mod draws;
mod edges;
mod pictures;
mod properties;
mod regressions;
mod settings;
mod steps;
mod words;
mod working;
