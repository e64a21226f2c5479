//! What a model draws about its curve, when the plot is one column against the target.

use serde::Serialize;

use crate::Message;

/// Each list holds heights at evenly spread places, from the window's left edge to its right, and may
/// be of any length above one. A height is a value of the target or, for two classes, the second one's score.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Trace {
    /// A tube, a margin or an uncertainty.
    Band { low: Vec<f64>, high: Vec<f64>, legend: Message },
    /// The prediction before the latest step. The gap from it to the curve is that step's correction.
    Correction { before: Vec<f64>, legend: Message },
    /// Faint functions, such as samples or an ensemble's members. They are drawn with the model's marks.
    Functions { functions: Vec<Vec<f64>>, legend: Message },
}
