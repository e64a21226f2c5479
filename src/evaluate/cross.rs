//! Cross-validation: each fold in turn is held out, and scored by a model fitted on the others.

use super::Metrics;
use crate::core::LastPrepared;
use crate::{Dataset, Fitted, Result, Spec, Trainer, refuse};

/// Held-out rows that are predicted in one slice of work.
const ROWS_AT_ONCE: usize = 32;

/// The metrics of each fold, in ascending order. `folds` gives each row's fold, as
/// [`crate::data::sample::folds`] does. Scaling, filling and sampling are part of the fit, so they
/// are learnt anew for each fold and never see its rows.
pub fn cross_validate(spec: &Spec, data: &Dataset, folds: &[u32]) -> Result<Vec<Metrics>> {
    let mut names = folds.to_vec();
    names.sort_unstable();
    names.dedup();
    if folds.len() != data.rows() || names.len() < 2 {
        refuse!("evaluate.folds", rows: data.rows());
    }
    let mut scored = Vec::new();
    for name in names {
        scored.extend(Fold::new(spec, data, folds, name, None)?.run(&mut || true)?);
    }
    Ok(scored)
}

/// One fold's turn, in progress. It depends on no other, so folds can be scored in any order or side by side.
pub(crate) struct Fold {
    held_out: Dataset,
    threshold: Option<f64>,
    stage: Stage,
}

enum Stage {
    Fitting(Trainer),
    /// With its predictions so far.
    Predicting(Fitted, Vec<f64>),
}

impl Fold {
    pub(crate) fn new(spec: &Spec, data: &Dataset, folds: &[u32], name: u32, threshold: Option<f64>) -> Result<Self> {
        let trainer = Trainer::taking(spec, data.filter(&|row| folds[row] != name), &LastPrepared::default())?;
        Ok(Self { held_out: data.filter(&|row| folds[row] == name), threshold, stage: Stage::Fitting(trainer) })
    }

    /// Works for as long as `go_on` agrees. Gives the fold's metrics once it has them.
    pub(crate) fn run(&mut self, go_on: &mut dyn FnMut() -> bool) -> Result<Option<Metrics>> {
        let held_out = &self.held_out;
        loop {
            match &mut self.stage {
                Stage::Fitting(trainer) => {
                    if trainer.run_to(usize::MAX, go_on)? {
                        self.stage = Stage::Predicting(trainer.model(), Vec::new());
                    }
                }
                Stage::Predicting(model, predicted) => {
                    let rows = predicted.len()..held_out.rows().min(predicted.len() + ROWS_AT_ONCE);
                    let cells = &held_out.cells[rows.start * held_out.width()..rows.end * held_out.width()];
                    predicted.extend(model.predict_all(cells, self.threshold));
                    if rows.end == held_out.rows() {
                        return Ok(Some(Metrics::new(&held_out.targets, predicted, held_out.task.classes())));
                    }
                }
            }
            if !go_on() {
                return Ok(None);
            }
        }
    }
}
