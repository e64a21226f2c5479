//! One battery of checks, run on every model in the list with every choice in its parameter table.
//! `MODEL=knn,svm cargo test --test battery` narrows it.

#[path = "../common/mod.rs"]
mod common;

mod chance;
mod checks;
mod draws;
mod edges;
mod pictures;
mod properties;
mod regressions;
mod settings;
mod steps;
