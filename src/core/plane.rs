//! The plot as an overlay sees it. Shapes are in the user's units; a model's rows are not.

use crate::data::{Column, Preparation};
use crate::regions::{Grid, Viewport, contour};

/// Samples along each side for a contour.
const SAMPLES: usize = 97;

/// The cell at a position along an axis: the number itself, or the category whose band is nearest.
pub(super) fn cell_on_axis(column: &Column, position: f64) -> f64 {
    column.levels().map_or(position, |levels| position.round().min(levels as f64 - 1.0).max(0.0))
}

pub(crate) struct Plane<'a> {
    pub viewport: &'a Viewport,
    pub preparation: &'a Preparation,
}

impl<'a> Plane<'a> {
    pub(crate) fn new(viewport: &'a Viewport, preparation: &'a Preparation) -> Self {
        Self { viewport, preparation }
    }

    /// The window along axis 0 (x) or 1 (y).
    pub(crate) fn range(&self, axis: usize) -> [f64; 2] {
        [self.viewport.x_range, self.viewport.y_range][axis]
    }

    /// The user's column on an axis.
    pub(crate) fn column(&self, axis: usize) -> &Column {
        &self.preparation.source[self.viewport.axes[axis]]
    }

    /// The axis that one of the model's columns lies along, if any.
    pub(crate) fn axis_of(&self, column: usize) -> Option<usize> {
        self.viewport.axes.iter().position(|&axis| axis == self.preparation.columns[column].source)
    }

    /// Whether the plot is one column against the target. Both axes then name that column, and only x moves it.
    pub(crate) fn is_curve(&self) -> bool {
        self.viewport.axes[0] == self.viewport.axes[1]
    }

    /// The user's row at a position on the plot.
    pub(super) fn cells_at(&self, position: [f64; 2]) -> Vec<f64> {
        let mut row = self.viewport.at.clone();
        (0..2).rev().for_each(|axis| row[self.viewport.axes[axis]] = cell_on_axis(self.column(axis), position[axis]));
        row
    }

    /// The model's row at a position on the plot.
    pub(crate) fn row_at(&self, position: [f64; 2]) -> Vec<f64> {
        self.preparation.row(&self.cells_at(position))
    }

    /// A position as shares of the plot's width and height. Angles among these are as they look on the square plot.
    pub(crate) fn share_of(&self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (position[axis] - self.range(axis)[0]) / self.span(axis))
    }

    pub(crate) fn at_share(&self, share: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.range(axis)[0] + share[axis] * self.span(axis))
    }

    fn span(&self, axis: usize) -> f64 {
        self.range(axis)[1] - self.range(axis)[0]
    }

    /// The way, in shares and of length 1, in which a sum with these slopes along the model's two numeric columns rises fastest.
    pub(crate) fn uphill(&self, slopes: [f64; 2]) -> Option<[f64; 2]> {
        let unit = |axis: usize| self.preparation.columns[self.preparation.position(self.viewport.axes[axis])].unit;
        let [across, up] = [0, 1].map(|axis| slopes[axis] * (self.span(axis) / unit(axis)));
        let length = across.hypot(up);
        length.is_normal().then(|| [across / length, up / length])
    }

    /// `count` positions from one end of an axis to the other.
    pub(crate) fn steps(&self, axis: usize, count: usize) -> Vec<f64> {
        spread(self.range(axis), count)
    }

    /// `count` steps along each axis, and the same in the model's units, with y rising. `None` if
    /// an axis is categorical, or on a curve.
    pub(crate) fn lattice(&self, count: usize) -> Option<([Vec<f64>; 2], Grid)> {
        if self.is_curve() || (0..2).any(|axis| self.column(axis).categories.is_some()) {
            return None;
        }
        let (steps, columns) = ([0, 1].map(|axis| self.steps(axis, count)), self.viewport.axes);
        let scaled = |axis: usize| steps[axis].iter().map(|&at| self.preparation.scale(columns[axis], at)).collect();
        let axes = columns.map(|column| self.preparation.position(column));
        let grid = Grid { xs: scaled(0), ys: scaled(1), axes, at: self.row_at([0.0; 2]) };
        Some((steps, grid))
    }

    /// For each of `levels`, the segments along which `height(model's row)` has that value.
    pub(crate) fn contours(&self, levels: &[f64], height: &dyn Fn(&[f64]) -> f64) -> Vec<Vec<f64>> {
        self.contours_within([self.range(0), self.range(1)], SAMPLES, levels, height)
    }

    /// The same in a window of one's own: finer for a small shape, coarser for a straight one.
    pub(crate) fn contours_within(
        &self,
        window: [[f64; 2]; 2],
        samples: usize,
        levels: &[f64],
        height: &dyn Fn(&[f64]) -> f64,
    ) -> Vec<Vec<f64>> {
        let [xs, ys] = window.map(|range| spread(range, samples));
        let mut heights = Vec::with_capacity(samples * samples);
        for &y in &ys {
            heights.extend(xs.iter().map(|&x| height(&self.row_at([x, y]))));
        }
        levels.iter().map(|&level| contour(&xs, &ys, &heights, level)).collect()
    }
}

pub(super) fn spread([low, high]: [f64; 2], count: usize) -> Vec<f64> {
    (0..count).map(|i| low + (high - low) * i as f64 / (count - 1) as f64).collect()
}
