//! Sums of many rectangles over a picture, at a cost that does not multiply rectangles by pixels.
//!
//! Each adds its amount at two of its corners and takes it away at the other two. Running sums down and across then
//! give every pixel's total. The sums are integers, so they cancel exactly and a tie stays a tie.

use std::ops::Range;

use super::paint::spans;
use crate::regions::Canvas;

/// The picture is summed in bands of about this many corners, which stay in the cache.
const BAND: usize = 1 << 17;
/// But a band has at least this many pixel rows, as each one walks the top of every tree again.
const BAND_ROWS: usize = 64;

/// What to paint where the totals are the same.
pub(super) enum Cell {
    Value(f64),
    Class {
        label: u8,
        confidence: u8,
    },
    /// Left to the model.
    Doubtful,
}

/// A total for each pixel in each of some planes, such as one for each class.
pub(super) struct Sums {
    planes: usize,
    stride: usize,
    /// The pixel rows in hand.
    pub band: Range<usize>,
    /// What an amount of 1 counts as. It is a power of two, so that whole votes are not rounded.
    pub unit: f64,
    /// Whether any amount was rounded, each by less than 1.
    pub rounded: bool,
    /// By pixel row, pixel column and plane, with one more row and column than the band.
    corners: Vec<i64>,
    /// Where any rectangle starts. Between them the totals are constant.
    col_edges: Vec<bool>,
    row_edges: Vec<bool>,
}

impl Sums {
    /// Paints a canvas band by band: `add` enters the rectangles that cover a band, and `read` judges each set of totals.
    /// No total may be further from 0 than `bound`.
    #[inline(always)]
    pub(super) fn paint(
        canvas: &mut Canvas,
        planes: usize,
        bound: f64,
        add: impl Fn(&mut Self),
        mut read: impl FnMut(&Self, &[i64]) -> Cell,
    ) {
        let (width, height) = (canvas.grid.width(), canvas.grid.height());
        let (band_rows, stride) = ((BAND / (width * planes)).max(BAND_ROWS).min(height), (width + 1) * planes);
        let mut sums = Self {
            planes,
            stride,
            band: 0..0,
            // Totals stay exact as floats too.
            unit: f64::from_bits(((1023.0 + 51.0 - bound.max(1e-280).log2().ceil()) as u64) << 52),
            rounded: false,
            corners: vec![0; stride * (band_rows + 1)],
            col_edges: Vec::new(),
            row_edges: Vec::new(),
        };
        for top in (0..height).step_by(band_rows) {
            (sums.band, sums.rounded) = (top..height.min(top + band_rows), false);
            (sums.col_edges, sums.row_edges) = (vec![false; width + 1], vec![false; band_rows + 1]);
            sums.row_edges[0] = true;
            add(&mut sums);
            sums.paint_band(canvas, &mut read);
        }
    }

    /// Adds an amount to one plane, over a rectangle of the band.
    #[inline(always)]
    pub(super) fn add(&mut self, cols: &Range<usize>, rows: &Range<usize>, plane: usize, amount: f64) {
        let (top, bottom) = (rows.start - self.band.start, rows.end - self.band.start);
        (self.col_edges[cols.start], self.row_edges[top]) = (true, true);
        let (left, right) = (cols.start * self.planes + plane, cols.end * self.planes + plane);
        let whole = (amount * self.unit) as i64;
        self.rounded |= whole as f64 != amount * self.unit;
        self.corners[top * self.stride + left] += whole;
        self.corners[top * self.stride + right] -= whole;
        if rows.end < self.band.end {
            self.corners[bottom * self.stride + left] -= whole;
            self.corners[bottom * self.stride + right] += whole;
        }
    }

    /// Leaves the corners at zero for the next band.
    #[inline(always)]
    fn paint_band(&mut self, canvas: &mut Canvas, read: &mut impl FnMut(&Self, &[i64]) -> Cell) {
        let (width, planes, stride) = (canvas.grid.width(), self.planes, self.stride);
        let col_spans = spans(0..width, &self.col_edges);
        let (mut down, mut totals) = (vec![0; stride], vec![0; planes]);
        for row in self.band.clone() {
            let start = row * width;
            if !self.row_edges[row - self.band.start] {
                canvas.picture.copy(start - width..start, start);
                continue;
            }
            let corners = &mut self.corners[(row - self.band.start) * stride..][..stride];
            down.iter_mut().zip(corners).for_each(|(sum, corner)| *sum += std::mem::take(corner));
            totals.fill(0);
            for cols in &col_spans {
                totals.iter_mut().zip(&down[cols.start * planes..]).for_each(|(total, step)| *total += step);
                let (pixel, end) = (start + cols.start, start + cols.end);
                match read(self, &totals) {
                    Cell::Value(value) => {
                        canvas.picture.values[pixel..end].fill(value as f32);
                        continue;
                    }
                    Cell::Class { label, confidence } => {
                        (canvas.picture.labels[pixel], canvas.picture.confidence[pixel]) = (label, confidence);
                    }
                    Cell::Doubtful => canvas.ask(cols.start, row),
                }
                if pixel + 1 < end {
                    for plane in [&mut canvas.picture.labels, &mut canvas.picture.confidence] {
                        let byte = plane[pixel];
                        plane[pixel + 1..end].fill(byte);
                    }
                }
            }
        }
    }
}
