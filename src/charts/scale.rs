//! From any values to a finite range.

use serde::Deserialize;

use crate::numeric::extent;

/// The span of larger values would overflow.
const LARGEST: f64 = 1e300;
/// Values that agree to this many parts are one flat line, not a trend in the rounding.
const FLAT: f64 = 1e-10;
const PADDING: f64 = 0.04;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Axis {
    pub label: String,
    pub log: bool,
    /// Values are whole numbers.
    pub integer: bool,
    /// Values to cover besides the data's.
    pub include: Vec<f64>,
    /// Exactly what a linear axis covers, whatever the data. Lines are cut at its ends, and points beyond them left out.
    pub range: Option<[f64; 2]>,
    /// If there are any, the axis is a row of bands, the one at `i` reaching from `i − ½` to `i + ½`.
    pub names: Vec<String>,
}

/// An axis fitted to its values. The range is finite, and never empty.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub axis: Axis,
    /// The ends, as exponents of ten on a log axis.
    pub range: [f64; 2],
}

impl Scale {
    pub(crate) fn new(axis: &Axis, values: &[f64]) -> Self {
        let mut scale = Self { axis: axis.clone(), range: [-0.5, axis.names.len() as f64 - 0.5] };
        if let Some(range) = axis.range {
            scale.range = range;
        } else if axis.names.is_empty() {
            let shown = values.iter().chain(&axis.include).filter(|&&value| scale.shows(value));
            let [low, high] = extent(&shown.map(|&value| scale.straighten(value)).collect::<Vec<_>>());
            let size = low.abs().max(high.abs());
            scale.range = if low > high || (size < 1.0 / LARGEST && !axis.log) {
                [-PADDING, 1.0 + PADDING]
            } else if high - low <= size * FLAT {
                let room = if axis.log || axis.integer { 1f64.max(size * 1e-6) } else { size / 2.0 };
                [low - room, high + room]
            } else {
                [low - (high - low) * PADDING, high + (high - low) * PADDING]
            };
        }
        scale
    }

    pub(crate) fn shows(&self, value: f64) -> bool {
        value.abs() <= LARGEST && (!self.axis.log || value > 0.0)
    }

    /// The shares of the way from one value to another at which it enters the axis's fixed range, and leaves it.
    pub(crate) fn crossing(&self, from: f64, to: f64) -> [f64; 2] {
        match self.axis.range {
            None => [0.0, 1.0],
            Some([low, high]) if from == to => [f64::from(from < low || from > high) * 2.0, 1.0],
            Some(ends) => {
                let [a, b] = ends.map(|end| (end - from) / (to - from));
                [a.min(b).max(0.0), a.max(b).min(1.0)]
            }
        }
    }

    fn straighten(&self, value: f64) -> f64 {
        if self.axis.log { value.log10() } else { value }
    }

    /// From 0 at the low end to 1 at the high end.
    pub(crate) fn position(&self, value: f64) -> f64 {
        (self.straighten(value) - self.range[0]) / (self.range[1] - self.range[0])
    }

    pub(crate) fn ends(&self) -> [f64; 2] {
        self.range.map(|end| if self.axis.log { 10f64.powf(end.clamp(-307.0, 307.0)) } else { end })
    }
}
