//! Gaussian process: before any data, every smooth function f is possible. The rows make some far likelier than others.
//!
//! The prior says that f is about ±amplitude, and that its values at two points go together by the kernel
//!
//! k(x, x′) = amplitude² · exp(−|x − x′|² / 2 lengthScale²)
//!
//! Let K be the kernel between the training rows, k that between them and a new point, and W a diagonal matrix of how
//! precisely each row pins f down. At the new point, the posterior of f is then a Gaussian:
//!
//! mean = k · α      variance = amplitude² − kᵀ (K + W⁻¹)⁻¹ k
//!
//! For values, W = 1 / noise² and α = (K + W⁻¹)⁻¹ y, exactly (`regression`). For classes, f is the log odds, and Newton's
//! method finds W and α (`laplace`). Both factor I + √W K √W = L Lᵀ (`cholesky`), and invert nothing.

mod cholesky;
mod kernel;
mod laplace;
mod paint;
mod paint_variance;
mod regression;
mod search;
mod show;
mod show_curve;
mod show_working;
#[cfg(test)]
mod tests;
mod train;

use std::cell::RefCell;
use std::f64::consts::FRAC_PI_8;
use std::rc::Rc;

use cholesky::Cholesky;
use kernel::Kernel;

use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Risk, Shape, Trace, View, Working};
use crate::core::{
    Algorithm, Axis, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Task};
use crate::numeric::{dot, long_dot, normalise, sigmoid};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, record};

/// Time grows with the cube of the rows, and memory with their square.
const ROW_LIMIT: usize = 2_000;

const SCALED: (&str, Literal) = ("lengthScale", Literal::Word("scale"));
const BY_HAND: (&str, &[&str]) = ("optimize", &["false"]);

pub(crate) const GP: Algorithm = Algorithm {
    name: "gp",
    family: "linear",
    starter: "gp",
    regresses: true,
    target_range: None,
    ignores_units: false,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Record(&[SCALED, ("amplitude", Literal::Number(4.0))]), Literal::Record(&[SCALED])],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    /// Half of the rows' typical distance from their centre.
    enum Length { Scale = "scale" }
}

settings! {
    struct Settings {
        length_scale: NumberOr<Length> =
            Param::positive("lengthScale", 1.0, 0.05, 20.0).or_words(Length::WORDS).when(&[BY_HAND]),
        amplitude: f64 = Param::real("amplitude", 1.0, 0.01, 100.0).slider(0.1, 30.0).log().when(&[BY_HAND]),
        noise: f64 =
            Param::real("noise", 0.3, 0.0, 100.0).slider(0.01, 3.0).log().when(&[("task", &["regress"]), BY_HAND]),
        /// Whether the marginal likelihood chooses the other three.
        optimize: bool = Param::flag("optimize", false),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn row_limit(&self) -> usize {
        ROW_LIMIT
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        train::start(self, data, seed)
    }
}

/// The posterior of one function f, given the first so many rows. With no rows it is the prior.
#[derive(Clone, Default)]
struct Latent {
    alphas: Vec<f64>,
    /// √W
    roots: Vec<f64>,
    /// L
    factor: Cholesky,
}

impl Latent {
    fn mean(&self, k: &[f64]) -> f64 {
        long_dot(&k[..self.alphas.len()], &self.alphas)
    }

    /// The prior's variance, less what the rows explain: |L⁻¹ √W k|².
    fn variance(&self, k: &[f64], prior: f64) -> f64 {
        let mut explained: Vec<f64> = self.roots.iter().zip(k).map(|(root, k)| root * k).collect();
        self.factor.solve_lower(&mut explained);
        (prior - dot(&explained, &explained)).max(0.0)
    }
}

/// The sigmoid averaged over a Gaussian is nearly the sigmoid of its mean times this (MacKay, 1992).
#[inline]
fn moderation(variance: f64) -> f64 {
    1.0 / (1.0 + FRAC_PI_8 * variance).sqrt()
}

/// What the functions stand for.
#[derive(Clone)]
enum Target {
    /// One function: the target less its mean, over its standard deviation.
    Values { mean: f64, deviation: f64 },
    /// The classes that have rows. Two share one function, the second's log odds. More have one each, against the rest.
    Classes(Vec<u8>),
}

struct Process {
    data: Rc<Dataset>,
    kernel: Kernel,
    target: Target,
    latents: Vec<Rc<Latent>>,
    /// The logarithm of the marginal likelihood after each step, averaged over the functions.
    evidence: Vec<f64>,
    /// The most that any mean could be: amplitude² Σ |α|. Rounding is a share of this.
    bulk: f64,
    /// How many rows the marginal likelihood chose the kernel on, if it did.
    searched: Option<usize>,
    /// Variances that the picture and the overlay have already needed.
    variances: [RefCell<paint_variance::Lines>; 2],
}

impl Process {
    /// How many rows it has learnt from.
    fn seen(&self) -> usize {
        self.latents.first().map_or(0, |latent| latent.alphas.len())
    }

    /// k
    fn covariances(&self, row: &[f64]) -> Vec<f64> {
        self.kernel.between(row, &self.data, self.seen())
    }

    /// Far from every row, the means fade into their own rounding. Up to this size, they are a tie between the classes.
    fn faintest(&self) -> f64 {
        (1e-11 * self.bulk).max(1e-12)
    }

    fn means(&self, k: &[f64]) -> Vec<f64> {
        let mut means: Vec<f64> = self.latents.iter().map(|latent| latent.mean(k)).collect();
        if self.task().classifies() && means.iter().all(|mean| mean.abs() <= self.faintest()) {
            means.fill(0.0);
        }
        means
    }

    fn variance(&self, latent: usize, k: &[f64]) -> f64 {
        self.latents[latent].variance(k, self.kernel.variance())
    }
}

impl Predictor for Process {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        let k = self.covariances(row);
        let means = self.means(&k);
        let log_odds = |latent: usize| means[latent] * moderation(self.variance(latent, &k));
        out.fill(0.0);
        match &self.target {
            Target::Values { mean, deviation } => out[0] = mean + deviation * means[0],
            Target::Classes(classes) => match classes[..] {
                [only] => out[usize::from(only)] = 1.0,
                [first, second] => {
                    let odds = log_odds(0);
                    (out[usize::from(first)], out[usize::from(second)]) = (sigmoid(-odds), sigmoid(odds));
                }
                _ => {
                    classes.iter().enumerate().for_each(|(i, &class)| out[usize::from(class)] = sigmoid(log_odds(i)));
                    normalise(out);
                }
            },
        }
    }

    /// A variance is slow to find, and changes no sign. Mostly the signs of the means settle the class.
    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        let Target::Classes(classes) = &self.target else { return self.scores(row, out) };
        let winner = match self.means(&self.covariances(row))[..] {
            [mean] => Some(usize::from(mean > 0.0)),
            ref means => {
                let mut hopeful = (0..means.len()).filter(|&i| means[i] > -self.faintest());
                hopeful.next().filter(|&i| means[i] > 0.0 && hopeful.next().is_none())
            }
        };
        let Some(winner) = winner else { return self.scores(row, out) };
        out.fill(0.0);
        out[usize::from(classes[winner])] = 1.0;
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Process {
    fn summary(&self) -> Value {
        let Kernel { length_scale, amplitude, noise } = self.kernel;
        record! {
            logMarginalLikelihood: self.evidence.last().copied().unwrap_or(0.0),
            lengthScale: length_scale,
            amplitude: amplitude,
            noise: self.task().regresses().then_some(noise),
        }
    }

    fn chosen(&self) -> Value {
        record! { lengthScale: self.kernel.length_scale }
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(self)
    }

    fn risk(&self) -> Risk<'_> {
        Risk::of_probabilities().or_squares(self.task(), crate::message!("losses.remark.prior"))
    }

    fn bytes(&self) -> usize {
        self.latents.len() * self.seen() * (self.seen() + 16) / 2 * size_of::<f64>()
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Rows(self.seen()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }

    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        show_curve::traces(self, axis)
    }
}
