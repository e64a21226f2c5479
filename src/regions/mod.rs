//! The pixel grid, and what the fast painters share.

mod canvas;
mod colour;
mod contour;
mod grid;
mod outline;
mod shade;
mod surfaces;
#[cfg(test)]
mod tests;

pub use canvas::Picture;
pub(crate) use canvas::{Canvas, confidence_byte};
pub(crate) use colour::Inks;
pub(crate) use contour::contour;
pub(crate) use grid::Grid;
pub use grid::Viewport;
pub(crate) use surfaces::{Chunk, SurfaceRow, Surfaces, Winners};

use crate::data::Task;
use crate::numeric::top_two;

/// Anything that can be painted: a model, or one part of a model.
pub(crate) trait Predictor {
    fn task(&self) -> Task;

    /// Writes one score per class, or the one predicted value. The highest score is the prediction.
    fn scores(&self, row: &[f64], out: &mut [f64]);

    /// Writes numbers whose first highest is that of the scores. A model may know a quicker way to them.
    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.scores(row, out);
    }

    /// From 0 on a boundary to 1, given the row's scores.
    fn confidence(&self, _row: &[f64], scores: &[f64]) -> f64 {
        share_lead(scores)
    }

    /// The default asks for every pixel's scores, and is the oracle that fast painters are tested against.
    fn paint(&self, canvas: &mut Canvas) {
        canvas.ask_all();
    }
}

/// (top − next) / (top + next). For softmax shares this is tanh of half the lead in logits.
#[inline]
pub(crate) fn share_lead(shares: &[f64]) -> f64 {
    let (top, next) = top_two(shares);
    let next = next.max(0.0);
    if top > 0.0 { (top - next) / (top + next) } else { 0.0 }
}
