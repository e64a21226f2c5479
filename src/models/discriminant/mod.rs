//! Discriminant analysis: a Gaussian for each class, and Bayes's rule.
//!
//! ln P(class | x) = ln π − ½ ln |Σ| − ½ (x − μ)ᵀ Σ⁻¹ (x − μ) + a constant
//!
//! π is the class's share of the rows, and μ is their mean. In the linear discriminant (LDA) all classes have one pooled
//! covariance Σ, so the squares of x cancel between them and the boundaries are straight. In the quadratic one (QDA) each has
//! its own. Shrinkage s replaces Σ by (1 − s)·Σ + s·(mean variance)·I, which makes it rounder.

mod covariance;
mod fisher;
mod paint;
mod show;
mod show_plot;
mod show_working;
#[cfg(test)]
mod tests;
mod train;

use std::rc::Rc;

use covariance::Covariance;
use train::Estimating;

use super::variance::Variance;
use crate::choice::Choice;
use crate::core::show::{Explanation, Focus, Risk, Shape, View, Working};
use crate::core::{Algorithm, Estimator, Literal, Model, Param, Plane, ScoreKind, Stored, Training, settings};
use crate::data::{Accepts, Dataset, Task};
use crate::numeric::softmax;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

/// A standardised cell is cut off here, so that its square can be summed.
const FARTHEST: f64 = 1e60;

pub(crate) const LDA: Algorithm = Algorithm {
    name: "lda",
    family: "simple",
    starter: "discriminant",
    regresses: false,
    target_range: None,
    ignores_units: false,
    is_formula: true,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Analysis { settings: Settings::read(checked), is_quadratic: false }),
};

pub(crate) const QDA: Algorithm = Algorithm {
    name: "qda",
    estimator: |checked| Rc::new(Analysis { settings: Settings::read(checked), is_quadratic: true }),
    ..LDA
};

settings! {
    struct Settings {
        shrinkage: f64 = Param::real("shrinkage", 0.0, 0.0, 1.0),
        variance: Variance = Param::choice("variance", Variance::WORDS).rare(),
    }
}

#[derive(Clone)]
struct Analysis {
    settings: Settings,
    is_quadratic: bool,
}

impl Estimator for Analysis {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        Ok(Box::new(Estimating::new(self.clone(), data)?))
    }
}

/// How much has been learnt. Each is a step.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Priors,
    /// Every covariance is still I.
    Means,
    Pooled,
    Separate,
}

#[derive(Clone)]
struct Gaussian {
    class: usize,
    /// π
    prior: f64,
    /// μ
    mean: Vec<f64>,
    /// Σ
    covariance: Rc<Covariance>,
    /// μ in the units in which Σ is I.
    whitened_mean: Vec<f64>,
}

/// Its Gaussians are over standardised columns, which changes no answer and keeps every number near 1.
#[derive(Clone)]
struct Discriminant {
    data: Rc<Dataset>,
    settings: Settings,
    centres: Vec<f64>,
    units: Vec<f64>,
    /// Of the classes that have rows.
    gaussians: Vec<Gaussian>,
    stage: Stage,
}

impl Discriminant {
    /// A column whose unit is 0 never varies, and says nothing about the class.
    #[inline]
    fn standardise(&self, column: usize, cell: f64) -> f64 {
        let unit = self.units[column];
        if unit > 0.0 { ((cell - self.centres[column]) / unit).clamp(-FARTHEST, FARTHEST) } else { 0.0 }
    }

    fn standardised(&self, row: &[f64]) -> Vec<f64> {
        row.iter().enumerate().map(|(column, &cell)| self.standardise(column, cell)).collect()
    }

    /// (x − μ)ᵀ Σ⁻¹ (x − μ) for each Gaussian: the square of Mahalanobis's distance.
    fn squared_distances(&self, row: &[f64]) -> Vec<f64> {
        let (x, mut squares) = (self.standardised(row), Vec::new());
        for sharing in self.gaussians.chunk_by(|a, b| Rc::ptr_eq(&a.covariance, &b.covariance)) {
            let whitened = sharing[0].covariance.whiten(&x);
            for gaussian in sharing {
                let square: f64 =
                    whitened.iter().zip(&gaussian.whitened_mean).map(|(x, mean)| (x - mean).powi(2)).sum();
                squares.push(if self.stage == Stage::Priors { 0.0 } else { square.min(1e300) });
            }
        }
        squares
    }

    /// ln π − ½ ln |Σ| − ½ distance², for each Gaussian.
    fn logits(&self, row: &[f64]) -> Vec<f64> {
        let mut logits = self.squared_distances(row);
        for (logit, Gaussian { prior, covariance, .. }) in logits.iter_mut().zip(&self.gaussians) {
            *logit = prior.ln() - covariance.ln_determinant / 2.0 - *logit / 2.0;
        }
        logits
    }

    /// One number for each Gaussian as one for each class.
    fn by_class(&self, values: impl IntoIterator<Item = f64>, absent: f64) -> Vec<f64> {
        let mut all = vec![absent; self.task().classes()];
        self.gaussians.iter().zip(values).for_each(|(gaussian, value)| all[gaussian.class] = value);
        all
    }

    /// How many different covariances it has.
    fn covariances(&self) -> usize {
        if self.stage == Stage::Separate { self.gaussians.len() } else { 1 }
    }
}

impl Predictor for Discriminant {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        out.copy_from_slice(&self.by_class(self.logits(row), f64::NEG_INFINITY));
        softmax(out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Discriminant {
    fn summary(&self) -> Value {
        record! { priors: self.by_class(self.gaussians.iter().map(|gaussian| gaussian.prior), 0.0), singular: self.gaussians.iter().any(|gaussian| gaussian.covariance.is_singular) }
    }

    fn notes(&self) -> Vec<Message> {
        let singular = self.gaussians.iter().filter(|gaussian| gaussian.covariance.is_singular);
        let classes: Vec<usize> = singular.map(|gaussian| gaussian.class).collect();
        match self.stage {
            _ if classes.is_empty() || self.gaussians.len() == 1 => Vec::new(),
            Stage::Separate => vec![message!("discriminant.singularIn", classes: classes)],
            _ => vec![message!("discriminant.singular")],
        }
    }

    fn risk(&self) -> Risk<'_> {
        Risk::of_probabilities()
    }

    fn bytes(&self) -> usize {
        16 * self.data.width() * (1 + self.gaussians.len() + self.covariances() * self.data.width())
    }

    fn stored(&self) -> Option<Stored> {
        let width = self.data.width();
        Some(Stored::Parameters(self.gaussians.len() * (1 + width) + self.covariances() * width * (width + 1) / 2))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, _focus: Focus) -> Vec<Shape> {
        show_plot::overlay(self, plane)
    }

    fn views(&self, _focus: Focus) -> Vec<View> {
        show::views(self)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
