//! The boosting loop. One step of the timeline is a round: fit a learner, ask it about every row,
//! give it a vote, and reweigh the rows.

use std::rc::Rc;

use super::tally::Tally;
use super::{Boosting, Ensemble, Perfect, Round, Stop, VOTE_STEP, losses, reweigh, show, vote, weighted_error};
use crate::core::{Model, Progress, Training};
use crate::data::sample::resample;
use crate::data::{Dataset, Random, Sample, Sorted};
use crate::models::ensemble::{Member, MemberTraining, prior};
use crate::numeric::top_two;
use crate::{Message, Result};

/// The bytes that the learners may hold between them.
const MEMORY: usize = 100 << 20;
/// Up to this many rows, every round's weights are kept to be shown.
const SHOWN_ROWS: usize = 5_000;
/// How many samples in a row may give a useless learner before boosting by resampling ends.
const DRAWS: usize = 10;

struct Booster {
    boosting: Boosting,
    ensemble: Ensemble,
    random: Random,
    /// The learner of the round in hand; `None` between rounds.
    learner: Option<MemberTraining>,
    tally: Tally,
    failed_draws: usize,
}

pub(super) fn start(boosting: Boosting, data: Rc<Dataset>, seed: u32) -> Box<dyn Training> {
    let prior = prior(&data);
    let (weights, tally) = (data.weights.as_slice().into(), Tally::new(&data));
    Box::new(Booster {
        ensemble: Ensemble {
            sorted: Sorted::new(data),
            prior,
            rounds: Vec::new(),
            weights,
            rate: boosting.rate,
            perfect: boosting.perfect,
            stop: None,
            bytes: 0,
        },
        boosting,
        random: Random::new(seed, 0),
        learner: None,
        tally,
        failed_draws: 0,
    })
}

impl Booster {
    /// Whether a learner gets rows drawn by weight, and not the weights themselves. AdaBoost.R2 always
    /// does, as in Drucker's paper: on exact weights it soon repeats itself and stops.
    fn resamples(&self) -> bool {
        self.ensemble.sorted.data.task.regresses() || !self.boosting.base.accepts().weights
    }

    fn begin_round(&mut self) -> Result<MemberTraining> {
        let (Ensemble { sorted, weights, .. }, seed) = (&self.ensemble, self.random.seed());
        let drawn = self.resamples().then(|| resample(weights, &mut self.random));
        let sample = drawn.as_deref().map_or(Sample::Weighted(weights), Sample::Drawn);
        MemberTraining::start(&self.boosting.base, sorted, sample, seed)
    }

    fn end_round(&mut self, learner: Member, answers: &[f64]) -> Progress {
        let (resamples, ensemble) = (self.resamples(), &mut self.ensemble);
        let (data, weights, earlier) = (ensemble.sorted.data.clone(), ensemble.weights.clone(), ensemble.total_vote());
        let losses = losses(&data, answers);
        let error = weighted_error(&weights, &losses);
        let classes = ensemble.prior.iter().filter(|&&share| share > 0.0).count();

        let vote = if error == 0.0 {
            ensemble.stop = Some(Stop::Perfect);
            if ensemble.perfect == Perfect::Decides || ensemble.rounds.is_empty() {
                earlier + 1.0
            } else {
                // One step louder, so that a tie is not left to the classes' names.
                top_two(&ensemble.each(&|round| round.vote)).0 + VOTE_STEP
            }
        } else if let Some(vote) = vote(error, classes, self.boosting.rate) {
            ensemble.weights = reweigh(&weights, &losses, vote).into();
            vote
        } else {
            self.failed_draws += 1;
            if resamples && self.failed_draws < DRAWS {
                return Progress::Working;
            }
            ensemble.stop = Some(Stop::TooWeak(error));
            // A regression loss of ½ is not chance: a lone learner is still better than none.
            if data.task.classifies() || !ensemble.rounds.is_empty() {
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
        if ensemble.bytes > MEMORY && ensemble.rounds.len() < self.boosting.rounds {
            ensemble.stop.get_or_insert(Stop::Memory);
        }
        Progress::Stepped
    }
}

impl Training for Booster {
    fn advance(&mut self) -> Result<Progress> {
        if self.ensemble.stop.is_some() || self.ensemble.rounds.len() == self.boosting.rounds {
            return Ok(Progress::Finished);
        }
        let Some(training) = &mut self.learner else {
            self.learner = Some(self.begin_round()?);
            return Ok(Progress::Working);
        };
        let Some((learner, answers)) = training.advance(&self.ensemble.sorted.data)? else {
            return Ok(Progress::Working);
        };
        self.learner = None;
        Ok(self.end_round(learner, &answers))
    }

    fn progress(&self) -> f64 {
        let within = self.learner.as_ref().map_or(0.0, MemberTraining::progress);
        (self.ensemble.rounds.len() as f64 + within) / self.boosting.rounds as f64
    }

    fn caption(&self) -> Message {
        show::caption(&self.ensemble, self.resamples())
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.ensemble.clone())
    }
}
