//! From a spec and the user's rows to a fitted model, a step at a time.

use std::rc::Rc;

use super::last_prepared::Treatment;
use super::{Fitted, LastPrepared, Progress, ScoreKind, Shared, Spec, Training};
use crate::data::{Dataset, Preparation, Random, sample};
use crate::{Message, Result, message, refuse};

/// Keeps the choice of rows apart from the model's own draws.
const SAMPLING_STREAM: u32 = u32::MAX;

/// Runs every step.
pub fn fit(spec: &Spec, data: &Dataset) -> Result<Fitted> {
    let mut trainer = Trainer::new(spec, data)?;
    trainer.run_to(usize::MAX, &mut || true)?;
    Ok(trainer.model())
}

pub struct Trainer {
    training: Box<dyn Training>,
    preparation: Rc<Preparation>,
    score_kind: ScoreKind,
    notes: Vec<Message>,
    /// The rows that undersampling and thinning left, if either was asked for.
    sampled: Option<Rc<[u32]>>,
    steps: usize,
    finished: bool,
}

impl Trainer {
    /// Learns the preprocessing from `data`, which must hold training rows only.
    pub fn new(spec: &Spec, data: &Dataset) -> Result<Self> {
        Self::taking(spec, data.clone(), &LastPrepared::default())
    }

    /// The same. Rows that nothing else holds are prepared in place, and `last` belongs to the same rows.
    pub(crate) fn taking(spec: &Spec, mut train: Dataset, last: &LastPrepared) -> Result<Self> {
        if train.weights.iter().fold(false, |any, &weight| any | (weight <= 0.0)) {
            train = train.filter(&|row| train.weights[row] > 0.0);
        }
        if train.rows() == 0 {
            refuse!("data.noRows");
        }
        if spec.regresses() != (train.task.regresses()) {
            refuse!("data.task");
        }

        let Shared { seed, scale, fill, undersample, thin, .. } = spec.shared;
        let undersample = undersample && !spec.regresses();
        let mut notes = Vec::new();
        let mut sampled = None;
        if undersample || thin > 0.0 {
            let rows = train.rows();
            sample::reduce(&mut train, undersample, 1.0 - thin, &mut Random::new(seed, SAMPLING_STREAM));
            notes.push(message!("data.sampled", kept: train.rows(), rows: rows));
            sampled = Some(train.origin.as_slice().into());
        }
        let limit = spec.estimator.row_limit();
        if train.rows() > limit {
            refuse!("limit.modelRows", algorithm: spec.algorithm.name, count: train.rows(), limit: limit);
        }
        if train.present_classes().len() == 1 {
            notes.push(message!("data.oneClass", class: train.label(0)));
        }

        let (ignores_units, accepts) = (spec.ignores_units, spec.estimator.accepts());
        let treatment = Treatment { sampled: sampled.clone(), ignores_units, scale, fill, accepts };
        let (preparation, rows) = last.prepare(train, treatment)?;
        let (training, score_kind) = (spec.estimator.start(rows, seed)?, spec.algorithm.scores);
        Ok(Self { training, preparation, score_kind, notes, sampled, steps: 0, finished: false })
    }

    /// Advances until `step` steps are made or none is left, for as long as `go_on` agrees.
    /// Returns whether it got there.
    pub fn run_to(&mut self, step: usize, go_on: &mut dyn FnMut() -> bool) -> Result<bool> {
        while !self.finished && self.steps < step {
            self.steps += self.training.hurry(step - self.steps - 1);
            match self.training.advance()? {
                Progress::Working => {}
                Progress::Stepped => self.steps += 1,
                Progress::Finished => self.finished = true,
            }
            if !go_on() {
                break;
            }
        }
        Ok(self.finished || self.steps >= step)
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn finished(&self) -> bool {
        self.finished
    }

    pub fn progress(&self) -> f64 {
        if self.finished { 1.0 } else { self.training.progress() }
    }

    pub fn caption(&self) -> Message {
        self.training.caption()
    }

    #[cfg(feature = "reports")]
    pub(crate) fn apart(&mut self) -> Option<&mut dyn super::Apart> {
        self.training.apart()
    }

    /// The model after the steps made so far.
    pub fn model(&self) -> Fitted {
        Fitted {
            model: self.training.model(),
            preparation: self.preparation.clone(),
            score_kind: self.score_kind,
            notes: self.notes.clone(),
            sampled: self.sampled.clone(),
            test: Rc::default(),
        }
    }
}
