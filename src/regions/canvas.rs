//! A picture being painted, and the pixel-by-pixel way to paint it.

use std::mem::take;
use std::ops::Range;

use super::{Grid, Predictor};
use crate::data::Task;
use crate::numeric::argmax;

/// Row by row from the top left: `labels` and `confidence`, or `values` for regression.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub labels: Vec<u8>,
    pub confidence: Vec<u8>,
    pub values: Vec<f32>,
}

#[inline]
pub(crate) fn confidence_byte(confidence: f64) -> u8 {
    (confidence * 255.0 + 0.5) as u8
}

impl Picture {
    pub(crate) fn blank(pixels: usize, task: Task) -> Self {
        match task {
            Task::Regress => Self { values: vec![0.0; pixels], ..Self::default() },
            Task::Classify(_) => Self { labels: vec![0; pixels], confidence: vec![0; pixels], values: Vec::new() },
        }
    }

    /// Sets a run of pixels. For regression, `scores` is the one value.
    #[inline]
    pub(crate) fn set(&mut self, pixels: Range<usize>, scores: &[f64], confidence: f64) {
        if self.values.is_empty() {
            self.labels[pixels.clone()].fill(argmax(scores) as u8);
            self.confidence[pixels].fill(confidence_byte(confidence));
        } else {
            self.values[pixels].fill(scores[0] as f32);
        }
    }

    /// Adds a strip below, having made room for `pixels` in all.
    pub(crate) fn append(&mut self, strip: &Picture, pixels: usize) {
        fn extend<T: Copy>(plane: &mut Vec<T>, strip: &[T], pixels: usize) {
            if plane.is_empty() && !strip.is_empty() {
                plane.reserve_exact(pixels);
            }
            plane.extend_from_slice(strip);
        }
        extend(&mut self.labels, &strip.labels, pixels);
        extend(&mut self.confidence, &strip.confidence, pixels);
        extend(&mut self.values, &strip.values, pixels);
    }

    /// Repeats a run of pixels at `to`.
    #[inline]
    pub(crate) fn copy(&mut self, pixels: Range<usize>, to: usize) {
        if self.values.is_empty() {
            self.labels.copy_within(pixels.clone(), to);
            self.confidence.copy_within(pixels, to);
        } else {
            self.values.copy_within(pixels, to);
        }
    }
}

/// A painter must give every pixel the model's label, its confidence to within 2 of 255, or its
/// value to within f32 rounding of the terms. Where it cannot be sure, it calls [`Canvas::ask`].
pub(crate) struct Canvas<'a> {
    pub grid: &'a Grid,
    pub picture: Picture,
    /// Whether the painter may leave the confidence wrong, as for a learner that only votes.
    pub labels_only: bool,
    model: &'a dyn Predictor,
    point: Vec<f64>,
    scores: Vec<f64>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(grid: &'a Grid, model: &'a dyn Predictor) -> Self {
        let picture = Picture::blank(grid.width() * grid.height(), model.task());
        Self {
            grid,
            picture,
            labels_only: false,
            model,
            point: grid.at.clone(),
            scores: vec![0.0; model.task().outputs()],
        }
    }

    /// Paints with `stand_in` answering for the model, which it must match on this grid.
    pub(crate) fn asking(&mut self, stand_in: &dyn Predictor, paint: &mut dyn FnMut(&mut Canvas)) {
        let (picture, point, scores) = (take(&mut self.picture), self.point.clone(), self.scores.clone());
        let mut canvas = Canvas { picture, model: stand_in, point, scores, ..*self };
        paint(&mut canvas);
        self.picture = canvas.picture;
    }

    /// Paints one pixel from the model's own scores.
    pub(crate) fn ask(&mut self, col: usize, row: usize) {
        self.point[self.grid.axes[0]] = self.grid.xs[col];
        self.point[self.grid.axes[1]] = self.grid.ys[row];
        self.model.scores(&self.point, &mut self.scores);
        let confidence =
            if self.model.task().classifies() { self.model.confidence(&self.point, &self.scores) } else { 0.0 };
        let pixel = row * self.grid.width() + col;
        self.picture.set(pixel..pixel + 1, &self.scores, confidence);
    }

    pub(crate) fn ask_all(&mut self) {
        for row in 0..self.grid.height() {
            (0..self.grid.width()).for_each(|col| self.ask(col, row));
        }
    }

    /// Paints a model whose scores are the same everywhere.
    pub(crate) fn fill_from_corner(&mut self) {
        self.ask(0, 0);
        let Picture { labels, confidence, values } = &mut self.picture;
        fn spread<T: Copy>(plane: &mut [T]) {
            plane.first().copied().into_iter().for_each(|first| plane.fill(first));
        }
        spread(labels);
        spread(confidence);
        spread(values);
    }

    /// Paints a rectangle in which the scores do not change.
    pub(crate) fn fill(&mut self, cols: Range<usize>, rows: Range<usize>, scores: &[f64], confidence: f64) {
        let width = self.grid.width();
        if self.picture.values.is_empty() {
            let (label, confidence) = (argmax(scores) as u8, confidence_byte(confidence));
            for row in rows {
                self.picture.labels[row * width..][cols.clone()].fill(label);
                self.picture.confidence[row * width..][cols.clone()].fill(confidence);
            }
        } else {
            rows.for_each(|row| self.picture.values[row * width..][cols.clone()].fill(scores[0] as f32));
        }
    }
}
