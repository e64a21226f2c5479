//! From any values to a finite range with round ticks.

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
    /// Ticks are written as percentages.
    pub percent: bool,
    /// Ticks are whole numbers.
    pub integer: bool,
    /// Values to cover besides the data's.
    pub include: Vec<f64>,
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
        if axis.names.is_empty() {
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

    /// Round values within the range, about `most` of them at most.
    pub(crate) fn ticks(&self, most: usize) -> Vec<f64> {
        let (most, [low, high]) = (most.max(2), self.ends());
        let names = self.axis.names.len();
        if names > 0 {
            return (0..names).step_by(names.div_ceil(most)).map(|i| i as f64).collect();
        }
        if self.axis.log && high > 5.0 * low {
            return self.log_ticks(most);
        }
        let least = (high - low) / most.max(3) as f64;
        let power = 10f64.powf(least.log10().floor());
        let quarter = if self.axis.percent { 2.5 } else { 2.0 };
        let step = [1.0, 2.0, quarter, 5.0].map(|lead| lead * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power).max(if self.axis.integer { 1.0 } else { 0.0 });
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|count| count as f64 * step).collect()
    }

    /// 1, 2 and 5 in each decade if there is room; else 1 and 3; else every so many powers of ten.
    fn log_ticks(&self, most: usize) -> Vec<f64> {
        let [low, high] = self.ends();
        let decades = low.log10().floor() as i32..=high.log10().floor() as i32;
        let ticks = |leads: &[f64], stride: i32| -> Vec<f64> {
            let powers = decades.clone().filter(|decade| decade % stride == 0).map(|decade| 10f64.powf(decade.into()));
            let all = powers.flat_map(|power| leads.iter().map(move |lead| lead * power));
            all.filter(|&tick| tick >= low && tick <= high && (tick >= 1.0 || !self.axis.integer)).collect()
        };
        let dense = [ticks(&[1.0, 2.0, 5.0], 1), ticks(&[1.0, 3.0], 1)].into_iter();
        dense.chain((1..).map(|stride| ticks(&[1.0], stride))).find(|ticks| ticks.len() <= most).unwrap_or_default()
    }

    pub(crate) fn label(&self, tick: f64) -> String {
        if let Some(name) = self.axis.names.get(tick as usize) {
            return name.clone();
        }
        let (value, unit) = if self.axis.percent { (tick * 100.0, "%") } else { (tick, "") };
        // Thirteen digits drop the rounding in `count × step`, and keep what tells ticks apart.
        let value: f64 = format!("{value:.12e}").parse().unwrap_or(value);
        let plain = value == 0.0 || (1e-4..1e6).contains(&value.abs());
        if plain { format!("{value}{unit}") } else { format!("{value:e}{unit}") }.replace('-', "−")
    }
}
