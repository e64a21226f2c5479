//! Cross-validation: each fold in turn is held out, and scored by a model fitted on the others.

use super::Metrics;
use crate::{Dataset, Result, Spec, fit, refuse};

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
    let score = |fold: &u32| {
        let model = fit(spec, &data.filter(&|row| folds[row] != *fold))?;
        let held_out = data.filter(&|row| folds[row] == *fold);
        Ok(Metrics::new(&held_out.targets, &model.predict_all(&held_out.cells, None), data.task.classes()))
    };
    names.iter().map(score).collect()
}
