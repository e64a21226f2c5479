//! Boosting: train a weak learner, make the rows that it gets wrong weigh more, and train another.
//! The learners then vote, the better ones more loudly.
//!
//! Classes are decided by the sum of the votes, and values by their weighted median. `rule` has the
//! formulas and `train` the loop. C5.0 is the same booster on C4.5 trees.

mod rule;
mod show;
mod tally;
#[cfg(test)]
mod tests;
mod train;

use std::rc::Rc;

use super::ensemble::{self, Member, Voter};
use super::tree::C45Settings;
use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{Algorithm, Base, Estimator, Literal, Model, Param, Plane, ScoreKind, Training, settings};
use crate::data::{Accepts, Dataset, Sorted, Task};
use crate::regions::{Canvas, Predictor, share_lead};
use crate::{Message, Result, Value, record};

const CART: (&str, Literal) = ("algorithm", Literal::Word("cart"));

pub const ADABOOST: Algorithm = Algorithm {
    name: "adaboost",
    family: "ensemble",
    regresses: true,
    ignores_units: true,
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

pub const C50: Algorithm = Algorithm {
    name: "c50",
    family: "tree",
    regresses: false,
    ignores_units: true,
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

    fn bytes(&self) -> usize {
        self.bytes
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

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.rounds.get(part)?.learner.predictor())
    }
}
