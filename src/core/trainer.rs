//! From a spec and the user's rows to a fitted model, a step at a time.

use std::rc::Rc;

use super::{Fitted, Progress, ScoreKind, Shared, Spec, Training};
use crate::data::{Dataset, Preparation, Random, Scale, sample};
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
        Self::taking(spec, data.clone())
    }

    /// The same, without a copy of the rows.
    pub(crate) fn taking(spec: &Spec, mut train: Dataset) -> Result<Self> {
        if train.weights.iter().fold(false, |any, &weight| any | (weight <= 0.0)) {
            let weights = train.weights.clone();
            train.retain(&|row| weights[row] > 0.0);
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
        train.normalise_weights();

        // A tree that has nothing else to go by still tells neighbouring floats apart.
        if !spec.ignores_units || (0..train.width()).any(|column| train.constant(column).is_none()) {
            train.level_constants();
        }
        // Scaling could change nothing but the rounding of a model that ignores units.
        let scale = if spec.ignores_units { Scale::None } else { scale };
        let preparation = Preparation::learn(&train, scale, fill, spec.estimator.accepts())?;
        let training = spec.estimator.start(Rc::new(preparation.apply(train)), seed)?;
        let (preparation, score_kind) = (Rc::new(preparation), spec.algorithm.scores);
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
