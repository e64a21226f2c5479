//! Boosting: train a weak learner, make the rows that it gets wrong weigh more, and train another.
//! The learners then vote, the better ones more loudly.
//!
//! Classes are decided by the sum of the votes, and values by their weighted median. `rule` has the
//! formulas and `train` the loop. C5.0 is the same booster on C4.5 trees.

mod learner;
mod paint;
mod rule;
mod show;
mod show_boundary;
mod tally;
mod train;

use std::rc::Rc;

use learner::Learner;

use super::tree::{C45, Sorted};
use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{Algorithm, Literal, Model, Param, Plane, Spec};
use crate::data::{Accepts, MAX_ROWS};
use crate::numeric::{argsort, normalise};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Value, record};

const CART: (&str, Literal) = ("algorithm", Literal::Word("cart"));

pub const ADABOOST: Algorithm = Algorithm {
    name: "adaboost",
    family: "ensemble",
    regresses: true,
    ignores_units: true,
    params: &[
        Param::integer("rounds", 50, 1, 1_000).slider(1.0, 300.0).log(),
        Param::real("learningRate", 1.0, 1e-4, 100.0).slider(0.02, 2.0).log(),
        Param::model("base", Literal::Record(&[CART, ("maxDepth", Literal::Number(1.0))]))
            .regression_default(Literal::Record(&[CART, ("maxDepth", Literal::Number(3.0))])),
    ],
    opens_with: [Literal::Null; 2],
    // Any base can be given weights, by resampling if not directly.
    accepts: |spec| Accepts { weights: true, ..(base(spec).algorithm.accepts)(base(spec)) },
    row_limit: |spec| (base(spec).algorithm.row_limit)(base(spec)),
    start: |spec, data| {
        Ok(train::start(
            base(spec),
            data,
            spec.count("rounds"),
            spec.number("learningRate"),
            Perfect::Decides,
            spec.seed(),
        ))
    },
};

pub const C50: Algorithm = Algorithm {
    name: "c50",
    family: "tree",
    regresses: false,
    ignores_units: true,
    params: &{
        let mut params = [Param::integer("trials", 10, 1, 200).slider(1.0, 50.0); C45.params.len() + 1];
        params.split_at_mut(1).1.copy_from_slice(C45.params);
        params
    },
    opens_with: [Literal::Null; 2],
    accepts: |_| Accepts::ANYTHING,
    row_limit: |_| MAX_ROWS,
    start: |spec, data| {
        let mut tree = record! { algorithm: C45.name };
        C45.params.iter().for_each(|param| tree.set(param.name, spec.value(param.name).clone()));
        Ok(train::start(&Spec::check(&tree)?, data, spec.count("trials"), 1.0, Perfect::Votes, spec.seed()))
    },
};

fn base(spec: &Spec) -> &Spec {
    spec.base().expect("a checked AdaBoost spec has a base")
}

struct Round {
    learner: Learner,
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

/// The lowest value with half the total vote at or below it, given `(value, vote)` by rising value.
#[inline]
fn weighted_median(ascending: impl Iterator<Item = (f64, f64)>, total: f64) -> f64 {
    let (mut median, mut below) = (0.0, 0.0);
    for (value, vote) in ascending {
        (median, below) = (value, below + vote);
        if below >= total / 2.0 {
            break;
        }
    }
    median
}

impl Ensemble {
    #[inline(never)]
    fn each(&self, number: &dyn Fn(&Round) -> f64) -> Vec<f64> {
        self.rounds.iter().map(|round| number(round)).collect()
    }

    fn total_vote(&self) -> f64 {
        self.rounds.iter().map(|round| round.vote).sum()
    }
}

impl Predictor for Ensemble {
    fn classes(&self) -> usize {
        self.sorted.data.classes
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        if self.rounds.is_empty() {
            return out.copy_from_slice(&self.prior);
        }
        let answers = self.each(&|round| round.learner.predict(row));
        if self.classes() == 0 {
            let ascending = argsort(&answers).into_iter().map(|i| (answers[i as usize], self.rounds[i as usize].vote));
            out[0] = weighted_median(ascending, self.total_vote());
        } else {
            out.fill(0.0);
            answers.iter().zip(&self.rounds).for_each(|(&class, round)| out[class as usize] += round.vote);
            normalise(out);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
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
