//! Where the pixels are: in the user's units, and in the model's.

use std::ops::Range;

use wide::f32x4;

use crate::data::MAX_MAGNITUDE;
use crate::{Result, refuse};

const MAX_SIDE: usize = 8_192;
const MAX_PIXELS: usize = 1 << 24;

/// A window on two of the user's columns. Category `i` is the band from `i − ½` to `i + ½`.
#[derive(Clone, Debug)]
pub struct Viewport {
    pub x_range: [f64; 2],
    pub y_range: [f64; 2],
    pub width: usize,
    pub height: usize,
    pub axes: [usize; 2],
    /// A whole row, which gives the values of the other columns.
    pub at: Vec<f64>,
    /// The pixel rows to paint, so that a picture can be made in strips.
    pub rows: Range<usize>,
}

impl Viewport {
    /// A whole picture of two-column data.
    pub fn new(x_range: [f64; 2], y_range: [f64; 2], width: usize, height: usize) -> Self {
        Self { x_range, y_range, width, height, axes: [0, 1], at: vec![0.0; 2], rows: 0..height }
    }

    /// For a picture, which needs two columns.
    pub(crate) fn check(&self, columns: usize) -> Result<()> {
        self.check_window(columns)?;
        if self.axes[0] == self.axes[1] {
            refuse!("view.axes", columns: columns);
        }
        Ok(())
    }

    /// For a picture, or for a curve, whose axes both name its column.
    pub(crate) fn check_window(&self, columns: usize) -> Result<()> {
        for (name, [low, high]) in [("xRange", self.x_range), ("yRange", self.y_range)] {
            if !(low < high && low.abs().max(high.abs()) <= 10.0 * MAX_MAGNITUDE) {
                refuse!("view.range", name: name);
            }
        }
        let fits = |side: usize| (1..=MAX_SIDE).contains(&side);
        if !fits(self.width) || !fits(self.height) || self.width * self.height > MAX_PIXELS {
            refuse!("view.size", side: MAX_SIDE, pixels: MAX_PIXELS);
        }
        if self.rows.is_empty() || self.rows.end > self.height {
            refuse!("view.rows");
        }
        if self.axes.iter().any(|&axis| axis >= columns) {
            refuse!("view.axes", columns: columns);
        }
        if self.at.len() != columns {
            refuse!("view.at", columns: columns);
        }
        Ok(())
    }

    pub(crate) fn xs(&self) -> Vec<f64> {
        let [low, high] = self.x_range;
        (0..self.width).map(|col| low + (col as f64 + 0.5) / self.width as f64 * (high - low)).collect()
    }

    pub(crate) fn ys(&self) -> Vec<f64> {
        let [low, high] = self.y_range;
        self.rows.clone().map(|row| high - (row as f64 + 0.5) / self.height as f64 * (high - low)).collect()
    }
}

/// What a painter is given: two distinct numeric columns of the model's, evenly spaced up to rounding.
pub(crate) struct Grid {
    /// The value of column `axes[0]` in each pixel column; never falling.
    pub xs: Vec<f64>,
    /// The value of column `axes[1]` in each pixel row; never rising.
    pub ys: Vec<f64>,
    pub axes: [usize; 2],
    /// The other columns. They may be categorical or missing if the model accepts that.
    pub at: Vec<f64>,
}

impl Grid {
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.xs.len()
    }

    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.ys.len()
    }

    /// Vectors in one pixel row, padded to a multiple of four (16 pixels).
    #[inline]
    pub(crate) fn vectors(&self) -> usize {
        self.width().div_ceil(16) * 4
    }

    /// `term(x)` along a pixel row. The padding repeats the last pixel.
    pub(crate) fn along_x(&self, term: &dyn Fn(f64) -> f64) -> Vec<f32x4> {
        let at = |col: usize| term(self.xs[col.min(self.width() - 1)]) as f32;
        (0..self.vectors()).map(|vector| f32x4::from_array(std::array::from_fn(|i| at(4 * vector + i)))).collect()
    }

    /// The largest magnitude that each of the model's columns has on the grid.
    pub(crate) fn farthest(&self) -> Vec<f64> {
        let mut farthest: Vec<f64> = self.at.iter().map(|cell| cell.abs()).collect();
        for (&axis, values) in self.axes.iter().zip([&self.xs, &self.ys]) {
            farthest[axis] = values[0].abs().max(values[values.len() - 1].abs());
        }
        farthest
    }

    /// The model's row at one pixel.
    pub(crate) fn point(&self, col: usize, row: usize) -> Vec<f64> {
        let mut point = self.at.clone();
        point[self.axes[0]] = self.xs[col];
        point[self.axes[1]] = self.ys[row];
        point
    }
}
