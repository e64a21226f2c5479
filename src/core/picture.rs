//! A fitted model's picture: from the user's window to the painter's grid, and back.

use super::Fitted;
use super::fitted::{is_above, leaning};
use super::plane::cell_on_axis;
use crate::numeric::argmax;
use crate::regions::{Canvas, Grid, Picture, Predictor, Viewport, confidence_byte};
use crate::{Result, refuse};

/// A painter's confidence is within 2 of 255, so its leaning is well within this.
const LEANING_ERROR: f64 = 1.5 / 255.0;

impl Fitted {
    /// The model's prediction at every pixel.
    pub fn regions(&self, viewport: &Viewport, threshold: Option<f64>) -> Result<Picture> {
        let mut picture = self.paint(self.model.as_ref(), viewport)?;
        if let Some(threshold) = self.moved(threshold) {
            self.move_boundary(&mut picture, viewport, threshold);
        }
        Ok(picture)
    }

    /// The picture of one weak learner, tree or neuron.
    pub(crate) fn part_regions(&self, viewport: &Viewport, part: usize) -> Result<Picture> {
        let Some(predictor) = self.model.part(part) else { refuse!("view.part", part: part) };
        self.paint(predictor.as_ref(), viewport)
    }

    fn paint(&self, predictor: &dyn Predictor, viewport: &Viewport) -> Result<Picture> {
        let preparation = &self.preparation;
        viewport.check(preparation.source.len())?;
        if viewport.axes.iter().any(|&axis| preparation.source[axis].categories.is_some()) {
            return Ok(self.paint_bands(predictor, viewport));
        }
        let scaled = |axis: usize, values: Vec<f64>| {
            values.iter().map(|&value| preparation.scale(viewport.axes[axis], value)).collect()
        };
        let grid = Grid {
            xs: scaled(0, viewport.xs()),
            ys: scaled(1, viewport.ys()),
            axes: viewport.axes.map(|axis| preparation.position(axis)),
            at: preparation.row(&viewport.at),
        };
        let mut canvas = Canvas::new(&grid, predictor);
        predictor.paint(&mut canvas);
        Ok(canvas.picture)
    }

    /// The cells along each axis, a categorical one being constant across each band.
    fn cells(&self, viewport: &Viewport) -> [Vec<f64>; 2] {
        let mut cells = [viewport.xs(), viewport.ys()];
        for (values, &axis) in cells.iter_mut().zip(&viewport.axes) {
            values.iter_mut().for_each(|value| *value = cell_on_axis(&self.preparation.source[axis], *value));
        }
        cells
    }

    /// Asks the model once for each run of equal cells.
    fn paint_bands(&self, predictor: &dyn Predictor, viewport: &Viewport) -> Picture {
        let ([xs, ys], width) = (self.cells(viewport), viewport.width);
        let mut picture = Picture::blank(width * ys.len(), predictor.task());
        let (mut point, mut scores) = (viewport.at.clone(), vec![0.0; predictor.task().outputs()]);
        for (row, &y) in ys.iter().enumerate() {
            let mut pixel = row * width;
            if row > 0 && y == ys[row - 1] {
                picture.copy(pixel - width..pixel, pixel);
                continue;
            }
            for run in xs.chunk_by(|a, b| a == b) {
                (point[viewport.axes[0]], point[viewport.axes[1]]) = (run[0], y);
                let prepared = self.preparation.row(&point);
                predictor.scores(&prepared, &mut scores);
                picture.set(pixel..pixel + run.len(), &scores, predictor.confidence(&prepared, &scores));
                pixel += run.len();
            }
        }
        picture
    }

    /// Relabels a two-class picture. Pixels too near the threshold to tell are asked again.
    fn move_boundary(&self, picture: &mut Picture, viewport: &Viewport, threshold: f64) {
        let [xs, ys] = self.cells(viewport);
        let (mut point, mut prepared, mut scores) = (viewport.at.clone(), self.preparation.row(&viewport.at), [0.0; 2]);
        for (pixel, (label, confidence)) in picture.labels.iter_mut().zip(&mut picture.confidence).enumerate() {
            let mut lean = leaning(usize::from(*label), f64::from(*confidence) / 255.0);
            if (lean - threshold).abs() <= LEANING_ERROR {
                (point[viewport.axes[0]], point[viewport.axes[1]]) = (xs[pixel % xs.len()], ys[pixel / xs.len()]);
                self.preparation.write(&point, &mut prepared);
                self.model.scores(&prepared, &mut scores);
                lean = leaning(argmax(&scores), self.model.confidence(&prepared, &scores));
            }
            *label = u8::from(is_above(lean, threshold));
            *confidence = confidence_byte((lean - threshold) / (f64::from(*label) - threshold));
        }
    }
}
