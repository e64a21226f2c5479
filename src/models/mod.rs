//! The algorithms: a folder for each family, and the list of them all.

mod bagging;
pub(crate) mod bayes;
pub(crate) mod boost;
pub(crate) mod discriminant;
mod ensemble;
pub(crate) mod forest;
mod gbdt;
mod gp;
pub(crate) mod knn;
pub(crate) mod linear;
pub(crate) mod logistic;
pub(crate) mod network;
pub(crate) mod perceptron;
mod sums;
pub(crate) mod svm;
pub(crate) mod tree;
mod variance;

use crate::core::{Algorithm, Spec};
use crate::{Result, Value};

/// Every algorithm, in the order of the picker.
#[rustfmt::skip]
pub(crate) const ALGORITHMS: &[&Algorithm] = &[
    // Distances and probabilities
    &knn::KNN,
    &bayes::BAYES,
    &discriminant::LDA,
    &discriminant::QDA,

    // Weighted sums
    &logistic::LOGISTIC,
    &svm::SVM,
    &perceptron::PERCEPTRON,
    &linear::LINEAR,
    &gp::GP,

    // Trees
    &tree::CART,
    &tree::ID3,
    &tree::C45,
    &boost::C50,

    // Ensembles
    &bagging::BAGGING,
    &forest::FOREST,
    &boost::ADABOOST,
    &gbdt::GBDT,

    // Networks
    &network::MLP,
    &network::ELM,
];

impl Spec {
    /// Checks a spec of any algorithm. Refuses unknown fields and values out of range, and fills in the defaults.
    pub fn check(given: &Value) -> Result<Self> {
        Self::check_among(ALGORITHMS, given)
    }
}
