//! The boosting loop. One step of the timeline is a round: fit a learner, ask it about every row,
//! give it a vote, and reweigh the rows.

use std::rc::Rc;

use super::learner::{self, Learner};
use super::tally::Tally;
use super::{Ensemble, Perfect, Round, Stop, rule, show};
use crate::core::{Model, Progress, Spec, Training};
use crate::data::{Dataset, Random};
use crate::models::tree::Sorted;
use crate::numeric::{dot, normalise, top_two};
use crate::{Message, Result};

/// The bytes that the learners may hold between them.
const MEMORY: usize = 100 << 20;
/// Up to this many rows, every round's weights are kept to be shown.
const SHOWN_ROWS: usize = 5_000;
/// How many samples in a row may give a useless learner before boosting by resampling ends.
const DRAWS: usize = 10;

enum Stage {
    Ready,
    Fitting(Box<dyn Training>),
    /// With its answers so far.
    Asking(Learner, Vec<f64>),
}

struct Booster {
    ensemble: Ensemble,
    base: Spec,
    rounds: usize,
    rate: f64,
    random: Random,
    stage: Stage,
    tally: Tally,
    failed_draws: usize,
}

pub(super) fn start(
    base: &Spec,
    data: Rc<Dataset>,
    rounds: usize,
    rate: f64,
    perfect: Perfect,
    seed: u32,
) -> Box<dyn Training> {
    let mut prior = data.class_weights();
    normalise(&mut prior);
    if data.classes == 0 {
        prior.push(dot(&data.targets, &data.weights) / data.rows() as f64);
    }
    let (weights, tally) = (data.weights.as_slice().into(), Tally::new(&data));
    Box::new(Booster {
        ensemble: Ensemble {
            sorted: Sorted::new(data),
            prior,
            rounds: Vec::new(),
            weights,
            perfect,
            stop: None,
            bytes: 0,
        },
        base: base.clone(),
        rounds,
        rate,
        random: Random::new(seed, 0),
        stage: Stage::Ready,
        tally,
        failed_draws: 0,
    })
}

impl Booster {
    fn end_round(&mut self, learner: Learner, answers: &[f64]) -> Progress {
        let ensemble = &mut self.ensemble;
        let (data, weights, earlier) = (ensemble.sorted.data.clone(), ensemble.weights.clone(), ensemble.total_vote());
        let losses = rule::losses(&data, answers);
        let error = rule::error(&weights, &losses);
        let classes = ensemble.prior.iter().filter(|&&share| share > 0.0).count();

        let vote = if error == 0.0 {
            ensemble.stop = Some(Stop::Perfect);
            if ensemble.perfect == Perfect::Decides || ensemble.rounds.is_empty() {
                earlier + 1.0
            } else {
                // One step louder, so that a tie is not left to the classes' names.
                top_two(&ensemble.each(&|round| round.vote)).0 + rule::VOTE_STEP
            }
        } else if let Some(vote) = rule::vote(error, classes, self.rate) {
            ensemble.weights = rule::reweigh(&weights, &losses, vote).into();
            vote
        } else {
            self.failed_draws += 1;
            if learner::resamples(&self.base) && self.failed_draws < DRAWS {
                return Progress::Working;
            }
            ensemble.stop = Some(Stop::TooWeak(error));
            // A regression loss of ½ is not chance: a lone learner is still better than none.
            if data.classes > 0 || !ensemble.rounds.is_empty() {
                return Progress::Stepped;
            }
            1.0
        };

        (self.failed_draws, ensemble.bytes) = (0, ensemble.bytes + learner.bytes(&data));
        ensemble.rounds.push(Rc::new(Round {
            learner,
            error,
            vote,
            mistakes: losses.iter().filter(|&&loss| loss > 0.0).count(),
            joint_error: self.tally.add(&data, answers, vote, earlier + vote),
            weights: (data.rows() <= SHOWN_ROWS).then_some(weights),
        }));
        if ensemble.bytes > MEMORY && ensemble.rounds.len() < self.rounds {
            ensemble.stop.get_or_insert(Stop::Memory);
        }
        Progress::Stepped
    }
}

impl Training for Booster {
    fn advance(&mut self) -> Result<Progress> {
        let Ensemble { sorted, weights, rounds, stop, .. } = &self.ensemble;
        let data = &sorted.data;
        if stop.is_some() || rounds.len() == self.rounds {
            return Ok(Progress::Finished);
        }
        self.stage = match std::mem::replace(&mut self.stage, Stage::Ready) {
            Stage::Ready => Stage::Fitting(learner::start(&self.base, sorted, weights, &mut self.random)?),
            Stage::Fitting(mut training) => match training.advance()? {
                Progress::Finished => Stage::Asking(Learner::new(training.model()), Vec::with_capacity(data.rows())),
                _ => Stage::Fitting(training),
            },
            Stage::Asking(learner, mut answers) => {
                learner.answer_more(data, &mut answers);
                if answers.len() == data.rows() {
                    return Ok(self.end_round(learner, &answers));
                }
                Stage::Asking(learner, answers)
            }
        };
        Ok(Progress::Working)
    }

    fn progress(&self) -> f64 {
        let within = match &self.stage {
            Stage::Ready => 0.0,
            Stage::Fitting(training) => training.progress(),
            Stage::Asking(..) => 1.0,
        };
        (self.ensemble.rounds.len() as f64 + within) / self.rounds as f64
    }

    fn caption(&self) -> Message {
        show::caption(&self.ensemble, learner::resamples(&self.base))
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.ensemble.clone())
    }
}
