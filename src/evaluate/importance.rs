//! Permutation importance: a column matters if shuffling it makes the model worse.

use super::Metrics;
use crate::data::Random;
use crate::{Dataset, Fitted};

/// How much the error on `data` rises after one shuffle of `column`. Average a few.
pub fn permutation_importance(model: &Fitted, data: &Dataset, column: usize, random: &mut Random) -> f64 {
    let error = |cells: &[f64]| {
        Metrics::new(&data.targets, &model.predict_all(cells, None), data.task.classes()).error().unwrap_or_default()
    };
    let (mut values, mut cells) = (data.column(column), data.cells.clone());
    random.shuffle(&mut values);
    values.iter().enumerate().for_each(|(row, &value)| cells[row * data.width() + column] = value);
    error(&cells) - error(&data.cells)
}
