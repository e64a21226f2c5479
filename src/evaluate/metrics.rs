//! Predictions against the truth. A figure that is undefined, such as accuracy on no rows, is `None`.

use serde::Serialize;

use crate::data::Task;
use crate::numeric::{mean_and_variance, small_index, squared_error_without_noise};

/// A figure that is undefined, or belongs to the other task, is null or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Metrics {
    pub rows: usize,
    pub accuracy: Option<f64>,
    /// Counts, by true class and then by predicted class.
    pub confusion: Vec<Vec<u32>>,
    pub precision: Vec<Option<f64>>,
    pub recall: Vec<Option<f64>>,
    pub rmse: Option<f64>,
    pub r2: Option<f64>,
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

impl Metrics {
    /// `classes` is 0 for regression.
    pub fn new(truth: &[f64], predicted: &[f64], classes: usize) -> Self {
        let rows = truth.len();
        if Task::with_classes(classes).regresses() {
            let squares: f64 = truth.iter().zip(predicted).map(|(truth, predicted)| (truth - predicted).powi(2)).sum();
            let error = ratio(squares, rows as f64).map(|error| squared_error_without_noise(error, truth));
            let unexplained = error.and_then(|error| ratio(error, mean_and_variance(truth).1));
            return Self {
                rows,
                rmse: error.map(f64::sqrt),
                r2: unexplained.map(|share| 1.0 - share),
                ..Self::default()
            };
        }
        let mut confusion = vec![vec![0; classes]; classes];
        truth
            .iter()
            .zip(predicted)
            .for_each(|(&truth, &predicted)| confusion[small_index(truth)][small_index(predicted)] += 1);
        let hits = |class: usize| f64::from(confusion[class][class]);
        let claimed = |class: usize| confusion.iter().map(|row| f64::from(row[class])).sum();
        let members = |class: usize| f64::from(confusion[class].iter().sum::<u32>());
        Self {
            rows,
            accuracy: ratio((0..classes).map(hits).sum(), rows as f64),
            precision: (0..classes).map(|class| ratio(hits(class), claimed(class))).collect(),
            recall: (0..classes).map(|class| ratio(hits(class), members(class))).collect(),
            confusion,
            ..Self::default()
        }
    }

    /// The share of rows misclassified, or the RMSE.
    pub fn error(&self) -> Option<f64> {
        self.accuracy.map(|accuracy| 1.0 - accuracy).or(self.rmse)
    }
}
