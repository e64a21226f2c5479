//! Cross-validation: each fold in turn is held out, and scored by a model fitted on the others.

use super::Metrics;
use crate::{Dataset, Fitted, Result, Spec, Trainer, refuse};

/// Held-out rows that are predicted in one slice of work.
const ROWS_AT_ONCE: usize = 32;

/// The metrics of each fold, in ascending order. `folds` gives each row's fold, as
/// [`crate::data::sample::folds`] does. Scaling, filling and sampling are part of the fit, so they
/// are learnt anew for each fold and never see its rows.
pub fn cross_validate(spec: &Spec, data: &Dataset, folds: &[u32]) -> Result<Vec<Metrics>> {
    let folds = folds.iter().copied().map(Some).collect();
    let mut validation = CrossValidation::new(spec.clone(), data.clone(), folds, None)?;
    validation.run(&mut || true)?;
    Ok(validation.scored)
}

/// A cross-validation in progress.
pub(crate) struct CrossValidation {
    spec: Spec,
    data: Dataset,
    /// Each row's fold; `None` for a row that takes no part.
    folds: Vec<Option<u32>>,
    /// The folds that have rows, in ascending order.
    names: Vec<u32>,
    threshold: Option<f64>,
    stage: Stage,
    /// The metrics of the folds that are done.
    pub scored: Vec<Metrics>,
}

enum Stage {
    BetweenFolds,
    Fitting(Trainer),
    Predicting { model: Fitted, held_out: Dataset, predicted: Vec<f64> },
}

impl CrossValidation {
    pub(crate) fn new(spec: Spec, data: Dataset, folds: Vec<Option<u32>>, threshold: Option<f64>) -> Result<Self> {
        let mut names: Vec<u32> = folds.iter().flatten().copied().collect();
        names.sort_unstable();
        names.dedup();
        if folds.len() != data.rows() || names.len() < 2 {
            refuse!("evaluate.folds", rows: data.rows());
        }
        Ok(Self { spec, data, folds, names, threshold, stage: Stage::BetweenFolds, scored: Vec::new() })
    }

    /// Works for as long as `go_on` agrees. Returns whether every fold is scored.
    pub(crate) fn run(&mut self, go_on: &mut dyn FnMut() -> bool) -> Result<bool> {
        while let Some(&fold) = self.names.get(self.scored.len()) {
            match &mut self.stage {
                Stage::BetweenFolds => {
                    let others = self.data.filter(&|row| self.folds[row].is_some_and(|own| own != fold));
                    self.stage = Stage::Fitting(Trainer::taking(&self.spec, others)?);
                }
                Stage::Fitting(trainer) => {
                    if trainer.run_to(usize::MAX, go_on)? {
                        let held_out = self.data.filter(&|row| self.folds[row] == Some(fold));
                        self.stage = Stage::Predicting { model: trainer.model(), held_out, predicted: Vec::new() };
                    }
                }
                Stage::Predicting { model, held_out, predicted } => {
                    let rows = predicted.len()..held_out.rows().min(predicted.len() + ROWS_AT_ONCE);
                    let cells = &held_out.cells[rows.start * held_out.width()..rows.end * held_out.width()];
                    predicted.extend(model.predict_all(cells, self.threshold));
                    if rows.end == held_out.rows() {
                        self.scored.push(Metrics::new(&held_out.targets, predicted, held_out.task.classes()));
                        self.stage = Stage::BetweenFolds;
                    }
                }
            }
            if !go_on() {
                break;
            }
        }
        Ok(self.scored.len() == self.names.len())
    }
}
