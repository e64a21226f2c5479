//! A fitted model along one column, the others held still.

use serde::Serialize;

use super::plane::spread;
use super::show::Trace;
use super::{Fitted, Plane, ScoreKind};
use crate::regions::{Predictor, Viewport};
use crate::{Result, refuse};

/// The horizontal axis of a curve, as a model sees it.
pub(crate) struct Axis<'a>(Plane<'a>);

impl Axis<'_> {
    /// How many places the curve itself is drawn through.
    pub(crate) fn places(&self) -> usize {
        self.0.viewport.width
    }

    /// The model's rows at `count` places from the left edge to the right. A slow trace may ask for few.
    pub(crate) fn rows(&self, count: usize) -> Vec<Vec<f64>> {
        self.0.steps(0, count).into_iter().map(|x| self.0.row_at([x; 2])).collect()
    }

    /// `height(model's row)` at each of the curve's own places.
    pub(crate) fn heights(&self, height: &dyn Fn(&[f64]) -> f64) -> Vec<f64> {
        self.rows(self.places()).iter().map(|row| height(row)).collect()
    }
}

/// A model's answers at evenly spread places, from the window's left edge to its right.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Curve {
    /// A list for each class, or the one list of values.
    pub scores: Vec<Vec<f64>>,
    /// The class that is predicted at each place. Empty for values.
    pub labels: Vec<usize>,
    /// Whether the scores are probabilities or shares of a vote.
    pub are_shares: bool,
    pub traces: Vec<Trace>,
}

impl Fitted {
    /// The curve of the model or of one part, at `viewport.width` places. Both of its axes name the column.
    pub(crate) fn curve(&self, viewport: &Viewport, threshold: Option<f64>, part: Option<usize>) -> Result<Curve> {
        viewport.check_window(self.preparation.source.len())?;
        if viewport.width < 2 {
            refuse!("view.places");
        }
        let axis = Axis(Plane::new(viewport, &self.preparation));
        if let Some(part) = part {
            let Some(predictor) = self.model.part(part) else { refuse!("view.part", part: part) };
            return Ok(scores_along(predictor.as_ref(), &axis));
        }
        let mut curve = scores_along(self.model.as_ref(), &axis);
        if self.moved(threshold).is_some() {
            let cells = spread(viewport.x_range, viewport.width).into_iter().flat_map(|x| axis.0.cells_at([x; 2]));
            let predicted = self.predict_all(&cells.collect::<Vec<_>>(), threshold);
            curve.labels = predicted.into_iter().map(|class| class as usize).collect();
        }
        curve.are_shares &= self.score_kind == ScoreKind::Shares;
        Ok(Curve { traces: self.model.traces(&axis), ..curve })
    }
}

fn scores_along(predictor: &dyn Predictor, axis: &Axis) -> Curve {
    let (task, mut out) = (predictor.task(), vec![0.0; predictor.task().outputs()]);
    let scores = vec![Vec::new(); out.len()];
    let mut curve = Curve { scores, labels: Vec::new(), are_shares: task.classifies(), traces: Vec::new() };
    for row in axis.rows(axis.places()) {
        predictor.scores(&row, &mut out);
        curve.scores.iter_mut().zip(&out).for_each(|(list, &score)| list.push(score));
        curve.labels.extend(task.classifies().then(|| crate::numeric::argmax(&out)));
        // A part does not declare the kind of its scores.
        curve.are_shares &= out.iter().all(|&score| score >= 0.0) && (out.iter().sum::<f64>() - 1.0).abs() < 1e-6;
    }
    curve
}
