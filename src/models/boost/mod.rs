//! Boosting: train a weak learner, make the rows that it gets wrong weigh more, and train another.
//! The learners then vote, the better ones more loudly.
//!
//! One round of AdaBoost, with K classes (SAMME) or for values (AdaBoost.R2, which counts as K = 2):
//!
//! 1. Fit a learner to the weighted rows.
//! 2. Give each row a loss L from 0 to 1: whether it was wrong, or its miss over the largest miss.
//! 3. The learner's error ε is the weighted mean of L. Stop if that is no better than chance.
//! 4. Its vote is α = rate · (ln((1 − ε) / ε) + ln(K − 1)).
//! 5. Multiply each row's weight by exp(α · L), and normalise the weights.
//!
//! Classes are decided by the sum of the votes, and values by their weighted median. The formulas are below, and
//! `train` runs them round by round. C5.0 is the same booster on C4.5 trees.

mod show;
mod show_working;
mod tally;
#[cfg(test)]
mod tests;
mod train;

use std::rc::Rc;

use super::ensemble::{self, Member, Voter};
use super::tree::C45Settings;
use crate::core::show::{Explanation, Focus, Risk, Shape, Trace, View, Working};
use crate::core::{
    Algorithm, Axis, Base, Estimator, Literal, Model, Param, Plane, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Sorted, Task};
use crate::numeric::dot;
use crate::regions::{Canvas, Predictor, share_lead};
use crate::{Message, Result, Value, message, record};

/// An error this near to chance is chance: after reweighing, the last learner's is, up to rounding.
const CHANCE_SLACK: f64 = 1e-10;
/// A smaller error earns no larger vote, which keeps the sum of all votes below 2⁵³ steps.
const LEAST_ERROR: f64 = 1e-30;
/// Votes are whole multiples of this, so that their sums are exact in any order and ties stay ties.
const VOTE_STEP: f64 = 1.0 / (1 << 30) as f64;

const CART: (&str, Literal) = ("algorithm", Literal::Word("cart"));

pub(crate) const ADABOOST: Algorithm = Algorithm {
    name: "adaboost",
    family: "ensemble",
    starter: "boost",
    regresses: true,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: AdaBoostSettings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| {
        let AdaBoostSettings { rounds, rate, base } = AdaBoostSettings::read(checked);
        Rc::new(Boosting { base, rounds, rate, perfect: Perfect::Decides })
    },
};

settings! {
    struct AdaBoostSettings {
        rounds: usize = Param::integer("rounds", 50, 1, 1_000).slider(1.0, 300.0).log(),
        rate: f64 = Param::real("learningRate", 1.0, 1e-4, 100.0).slider(0.02, 2.0).log(),
        base: Base = Param::model("base", Literal::Record(&[CART, ("maxDepth", Literal::Number(1.0))]))
            .regression_default(Literal::Record(&[CART, ("maxDepth", Literal::Number(3.0))])),
    }
}

pub(crate) const C50: Algorithm = Algorithm {
    name: "c50",
    family: "tree",
    starter: "boost",
    regresses: false,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: true,
    scores: ScoreKind::Shares,
    params: C50Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| {
        let C50Settings { trials, tree } = C50Settings::read(checked);
        Rc::new(Boosting { base: Rc::new(tree.recipe()), rounds: trials, rate: 1.0, perfect: Perfect::Votes })
    },
};

settings! {
    struct C50Settings {
        trials: usize = Param::integer("trials", 10, 1, 200).slider(1.0, 50.0),
        ..tree: C45Settings,
    }
}

/// What the settings of both come to.
#[derive(Clone)]
struct Boosting {
    base: Base,
    rounds: usize,
    rate: f64,
    perfect: Perfect,
}

impl Estimator for Boosting {
    /// Any base can be given weights, by resampling if not directly.
    fn accepts(&self) -> Accepts {
        Accepts { weights: true, ..self.base.accepts() }
    }

    fn row_limit(&self) -> usize {
        self.base.row_limit()
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        Ok(train::start(self.clone(), data, seed))
    }
}

/// Each row's loss L, given the learner's answers.
fn losses(data: &Dataset, answers: &[f64]) -> Vec<f64> {
    let pairs = answers.iter().zip(&data.targets);
    if data.task.classifies() {
        return pairs.map(|(answer, target)| f64::from(answer != target)).collect();
    }
    // A miss within the rounding of the target is no miss.
    let miss = |(answer, target): (&f64, &f64)| ((answer - target).abs() - 4.0 * f64::EPSILON * target.abs()).max(0.0);
    let mut misses: Vec<f64> = pairs.map(miss).collect();
    let largest = misses.iter().fold(f64::MIN_POSITIVE, |largest, &miss| largest.max(miss));
    misses.iter_mut().for_each(|miss| *miss /= largest);
    misses
}

/// ε, for weights of mean 1.
fn weighted_error(weights: &[f64], losses: &[f64]) -> f64 {
    dot(weights, losses) / weights.len() as f64
}

/// α, or `None` for a learner no better than chance.
fn vote(error: f64, classes: usize, rate: f64) -> Option<f64> {
    let others = (classes.max(2) - 1) as f64;
    let vote = rate * (others * (1.0 - error) / error.max(LEAST_ERROR)).ln();
    (error < others / (others + 1.0) - CHANCE_SLACK).then(|| (vote / VOTE_STEP).round().max(1.0) * VOTE_STEP)
}

/// The next round's weights, with mean 1. None reaches 0, so no row is lost for good.
fn reweigh(weights: &[f64], losses: &[f64], vote: f64) -> Vec<f64> {
    // Shrinking the right rows comes to the same as growing the wrong ones, and cannot overflow.
    let ends = [(-vote).exp(), 1.0];
    let is_end = |loss: f64| loss == loss * loss;
    let factor = |loss: f64| if is_end(loss) { ends[usize::from(loss > 0.0)] } else { (vote * (loss - 1.0)).exp() };
    let (mut weights, mut total) = (weights.to_vec(), f64::MIN_POSITIVE);
    for (weight, &loss) in weights.iter_mut().zip(losses) {
        *weight *= factor(loss);
        total += *weight;
    }
    let mean = total / weights.len() as f64;
    for weight in &mut weights {
        let scaled = *weight / mean;
        *weight = if scaled < f64::EPSILON { f64::EPSILON } else { scaled };
    }
    weights
}

struct Round {
    learner: Member,
    /// The share of the weight that it got wrong; for regression, its weighted mean loss.
    error: f64,
    vote: f64,
    /// How many rows it got wrong.
    mistakes: usize,
    /// The training error of all the learners up to this one.
    joint_error: f64,
    /// The row weights that it was trained on. Not kept for large tables.
    weights: Option<Rc<[f64]>>,
}

/// Why boosting ended early.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Perfect,
    /// With the error of the learner that was no better than chance.
    TooWeak(f64),
    Memory,
}

/// What becomes of a learner that gets every row right, whose vote by the formula is infinite.
#[derive(Clone, Copy, PartialEq)]
enum Perfect {
    /// AdaBoost: it outvotes all the others together.
    Decides,
    /// C5.0: it is one voter among them, as loud as the loudest.
    Votes,
}

#[derive(Clone)]
struct Ensemble {
    sorted: Rc<Sorted>,
    /// The answer while there is no learner: class shares, or the mean value.
    prior: Vec<f64>,
    rounds: Vec<Rc<Round>>,
    /// For the next round, with mean 1.
    weights: Rc<[f64]>,
    rate: f64,
    perfect: Perfect,
    stop: Option<Stop>,
    /// The memory that the learners hold.
    bytes: usize,
}

impl Ensemble {
    #[inline(never)]
    fn each(&self, number: &dyn Fn(&Round) -> f64) -> Vec<f64> {
        self.rounds.iter().map(|round| number(round)).collect()
    }

    fn voters(&self) -> impl Iterator<Item = Voter<'_>> {
        self.rounds.iter().map(|round| (&round.learner, round.vote))
    }

    fn total_vote(&self) -> f64 {
        self.rounds.iter().map(|round| round.vote).sum()
    }
}

impl Predictor for Ensemble {
    fn task(&self) -> Task {
        self.sorted.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        if self.rounds.is_empty() {
            return out.copy_from_slice(&self.prior);
        }
        ensemble::poll(self.voters(), self.task(), row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        if self.rounds.is_empty() {
            return canvas.fill(0..canvas.grid.width(), 0..canvas.grid.height(), &self.prior, share_lead(&self.prior));
        }
        ensemble::paint(&self.voters().collect::<Vec<_>>(), self.task(), canvas);
    }
}

impl Model for Ensemble {
    fn summary(&self) -> Value {
        record! {
            weights: self.each(&|round| round.vote),
            errors: self.each(&|round| round.error),
            trainingErrors: self.each(&|round| round.joint_error),
        }
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(self)
    }

    fn risk(&self) -> Risk<'_> {
        show::risk(self)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn stored(&self) -> Option<Stored> {
        Stored::total(self.rounds.iter().map(|round| round.learner.stored()))
    }

    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        let (count, task) = (self.rounds.len(), self.task());
        if count < 2 || task.classes() > 2 {
            return Vec::new();
        }
        let before = axis.heights(&|row| {
            let mut scores = vec![0.0; task.outputs()];
            ensemble::poll(self.voters().take(count - 1), task, row, &mut scores);
            scores[task.outputs() - 1]
        });
        vec![Trace::Correction { before, legend: message!("boost.trace.round", round: count) }]
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane, focus)
    }

    fn views(&self, _focus: Focus) -> Vec<View> {
        show::views(self)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.rounds.get(part)?.learner.predictor())
    }
}
