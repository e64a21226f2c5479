//! Naive Bayes: treat the columns as independent within each class.
//!
//! P(class | row) ∝ P(class) · Πⱼ P(cellⱼ | class)^wⱼ
//!
//! A numeric column is a Gaussian per class and a categorical one a Laplace-smoothed table. The
//! product is summed in logarithms, and a missing cell is left out of it. The
//! weights wⱼ are 1, unless a weighted form is chosen.

mod likelihood;
mod moments;
mod paint;
mod show;
mod show_learning;
mod show_working;
#[cfg(test)]
mod tests;
mod weights;

use std::rc::Rc;

use likelihood::Likelihood;
use moments::Moments;
use weights::{Merits, Weighing, Weighting};

use super::variance::Variance;
use crate::choice::Choice;
use crate::core::show::{Explanation, Focus, Risk, Shape, View, Working};
use crate::core::{
    Algorithm, Estimator, Literal, Model, Param, Plane, Progress, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Task};
use crate::numeric::{normalise, softmax, top_two};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

/// The most memory that the tables of categories may take.
const MAX_BYTES: usize = 64 << 20;

pub(crate) const BAYES: Algorithm = Algorithm {
    name: "bayes",
    family: "simple",
    starter: "bayes",
    regresses: false,
    target_range: None,
    ignores_units: false,
    is_formula: true,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

settings! {
    struct Settings {
        /// The share of the widest column's variance that is added to every variance.
        var_smoothing: f64 = Param::real("varSmoothing", 1e-9, 0.0, 1e6).slider(1e-9, 10.0).log(),
        weighting: Weighting = Param::choice("weighting", Weighting::WORDS),
        bins: usize = Param::integer("bins", 5, 2, 100)
            .slider(2.0, 20.0)
            .when(&[("weighting", &["gainRatio", "correlation", "roughSet"])])
            .rare(),
        /// Laplace's count, added to every category.
        alpha: f64 = Param::real("alpha", 1.0, 0.0, 1e6).slider(0.01, 100.0).log().rare(),
        /// Whether it is added to each class's count too.
        smooth_prior: bool = Param::flag("smoothPrior", false).rare(),
        variance: Variance = Param::choice("variance", Variance::WORDS).rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::ANYTHING
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        let mut priors = data.class_weights();
        if self.smooth_prior {
            priors.iter_mut().filter(|count| **count > 0.0).for_each(|count| *count += self.alpha);
        }
        normalise(&mut priors);
        let by_class = Moments::of(&data, &data.weights);
        // A whole column's variance takes no account of the rows' weights, as in scikit-learn.
        let is_weighted = data.weights.iter().any(|&weight| weight != 1.0);
        let unweighted = is_weighted.then(|| Moments::of(&data, &vec![1.0; data.rows()]));
        let moments: Vec<_> =
            unweighted.as_ref().unwrap_or(&by_class).iter().map(|own| Moments::together(own)).collect();
        let numeric = (0..data.width()).filter(|&j| data.columns[j].categories.is_none());
        let widest = numeric.map(|j| moments[j].1).fold(0.0, f64::max);
        let ln_priors = priors.iter().map(|prior| prior.ln()).collect();
        let added_variance = self.var_smoothing * widest;
        let notes = swamped(&data, &moments, widest, added_variance).into_iter().collect();
        let model = Bayes {
            priors,
            ln_priors,
            likelihoods: Vec::new(),
            weights: vec![1.0; data.width()],
            merits: None,
            alpha: self.alpha,
            smooths_prior: self.smooth_prior,
            variance: self.variance,
            added_variance,
            bytes: 0,
            notes,
            data,
        };
        Ok(Box::new(Counting {
            model,
            moments,
            by_class,
            weighing: (self.weighting != Weighting::None).then(|| Weighing::new(self.weighting, self.bins)),
        }))
    }
}

#[derive(Clone)]
struct Bayes {
    data: Rc<Dataset>,
    priors: Vec<f64>,
    ln_priors: Vec<f64>,
    /// Of the columns learnt so far.
    likelihoods: Vec<Likelihood>,
    weights: Vec<f64>,
    /// What the weights came from, once the columns have been weighed.
    merits: Option<Rc<Merits>>,
    alpha: f64,
    smooths_prior: bool,
    variance: Variance,
    added_variance: f64,
    bytes: usize,
    notes: Vec<Message>,
}

/// Starts from the priors, and learns one column in each step, and weighs the columns in a last one.
struct Counting {
    model: Bayes,
    /// Each column's mean and variance.
    moments: Vec<(f64, f64)>,
    by_class: Vec<Vec<Moments>>,
    weighing: Option<Weighing>,
}

/// The smoothing is a share of the widest column's variance, as in scikit-learn. Names the columns in
/// far smaller units, whose Gaussians it flattens.
fn swamped(data: &Dataset, moments: &[(f64, f64)], widest: f64, added_variance: f64) -> Option<Message> {
    let mut names = Vec::new();
    for (column, &(_, variance)) in data.columns.iter().zip(moments) {
        let is_unscaled = column.categories.is_none() && !column.is_scaled();
        if is_unscaled && variance > 0.0 && variance < (10.0 * added_variance).min(widest / 100.0) {
            names.push(column.title());
        }
    }
    (!names.is_empty()).then(|| message!("bayes.swamped", columns: Value::List(names), remedy: "scale"))
}

impl Training for Counting {
    fn advance(&mut self) -> Result<Progress> {
        let Bayes { data, likelihoods, weights, merits, alpha, variance, added_variance, bytes, notes, .. } =
            &mut self.model;
        let column = likelihoods.len();
        if column == data.width() {
            let Some(weighing) = self.weighing.as_mut().filter(|_| merits.is_none()) else {
                return Ok(Progress::Finished);
            };
            let Some(found) = weighing.advance(data) else { return Ok(Progress::Working) };
            notes.extend(weighing.note(data, &found));
            (*weights, *merits) = (found, Some(Rc::new(weighing.merits.clone())));
            return Ok(Progress::Stepped);
        }
        let levels = data.columns[column].levels();
        let needed = 8 * data.task.classes() * levels.unwrap_or(0);
        if *bytes + needed > MAX_BYTES {
            notes.push(message!("bayes.memory", column: data.columns[column].title()));
            likelihoods.push(Likelihood::LeftOut);
            return Ok(Progress::Stepped);
        }
        *bytes += needed;
        likelihoods.push(match levels {
            Some(levels) => Likelihood::table(data, column, levels, *alpha),
            None => Likelihood::gaussian(&self.by_class[column], self.moments[column], *variance, *added_variance),
        });
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        let width = self.model.data.width();
        let learnt = self.model.likelihoods.len() as f64 / width as f64;
        self.weighing.as_ref().map_or(learnt, |weighing| f64::midpoint(learnt, weighing.progress(width)))
    }

    fn caption(&self) -> Message {
        match self.model.likelihoods.len() {
            _ if self.model.merits.is_some() => show::weighing_caption(&self.model),
            0 => message!("bayes.step.priors"),
            learnt => message!("bayes.step.column", column: self.model.data.columns[learnt - 1].title()),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.model.clone())
    }
}

impl Bayes {
    fn classes_with_rows(&self) -> Vec<usize> {
        (0..self.priors.len()).filter(|&class| self.priors[class] > 0.0).collect()
    }

    /// wⱼ · ln P(cell | class); nothing for a missing cell or a column not yet learnt.
    fn evidence(&self, column: usize, class: usize, cell: f64) -> f64 {
        match self.likelihoods.get(column) {
            Some(likelihood) if !cell.is_nan() => self.weights[column] * likelihood.ln(class, cell),
            _ => 0.0,
        }
    }

    /// ln P(class) plus all the evidence, for each class.
    fn ln_joints(&self, row: &[f64], out: &mut [f64]) {
        out.fill(0.0);
        for ((likelihood, &weight), &cell) in self.likelihoods.iter().zip(&self.weights).zip(row) {
            if !cell.is_nan() {
                likelihood.add_to(out, weight, cell);
            }
        }
        out.iter_mut().zip(&self.ln_priors).for_each(|(joint, ln_prior)| *joint += ln_prior);
    }
}

impl Predictor for Bayes {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.ln_joints(row, out);
        softmax(out);
    }

    /// The softmax keeps the order, unless its rounding makes a tie or a sum has overflowed.
    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.ln_joints(row, out);
        let (top, next) = top_two(out);
        if !(top - next > 1e-9 && out.iter().all(|joint| !joint.is_nan())) {
            softmax(out);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Bayes {
    fn summary(&self) -> Value {
        record! { priors: self.priors.clone(), featureWeights: self.weights.clone() }
    }

    fn notes(&self) -> Vec<Message> {
        self.notes.clone()
    }

    fn risk(&self) -> Risk<'_> {
        Risk::of_probabilities()
    }

    fn bytes(&self) -> usize {
        self.bytes + self.likelihoods.len() * self.task().classes() * size_of::<likelihood::Gaussian>()
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Parameters(self.priors.len() + self.likelihoods.iter().map(Likelihood::parameters).sum::<usize>()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, _focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane)
    }

    fn views(&self, _focus: Focus) -> Vec<View> {
        show::views(self)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
