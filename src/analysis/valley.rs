//! Valleys: stretches of a line that hold far fewer values than the stretches on both sides.

use crate::numeric::median;

/// A window moves on by this share of its width.
const STRIDE: f64 = 0.25;
/// This share of a column's values at each end is left out of its range, so that strays do not stretch it.
const STRAYS: f64 = 0.02;
/// A column's range is searched with windows that divide it into so many parts.
const PARTS: [f64; 4] = [3.0, 4.0, 8.0, 16.0];

#[derive(Clone, Copy, Default)]
pub(super) struct Valley {
    pub at: f64,
    /// How many values the emptiest window holds, and the lower of the fullest windows on its two sides.
    pub floor: f64,
    pub rim: f64,
}

impl Valley {
    /// The difference between the two counts, in standard errors.
    pub(super) fn depth(&self) -> f64 {
        (self.rim - self.floor) / (self.rim + self.floor).max(1.0).sqrt()
    }

    /// Slides a window's centre from `low` to `high`. Of equally deep places it takes the middle one.
    pub(super) fn deepest(ascending: &[f64], [low, high]: [f64; 2], width: f64) -> Self {
        let steps = ((high - low) / (STRIDE * width)).round() as usize;
        let centre = |step: usize| low + step as f64 * STRIDE * width;
        let below = |edge: f64| ascending.partition_point(|&value| value < edge) as f64;
        let counts: Vec<f64> =
            (0..=steps).map(|step| below(centre(step) + width / 2.0) - below(centre(step) - width / 2.0)).collect();
        let fullest = |counts: &[f64]| counts.iter().copied().fold(0.0, f64::max);
        let valley = |step: usize| Self {
            at: centre(step),
            floor: counts[step],
            rim: fullest(&counts[..=step]).min(fullest(&counts[step..])),
        };
        let mut valleys: Vec<Self> = (0..=steps).map(valley).collect();
        let depth = valleys.iter().map(Self::depth).fold(0.0, f64::max);
        valleys.retain(|valley| valley.depth() == depth);
        valleys[valleys.len() / 2]
    }

    /// The deepest valley at each width that suits a column, with the number of parts for that width.
    /// A column of a few levels has none, since what lies between its levels is not a gap in the data.
    pub(super) fn across(ascending: &[f64]) -> Vec<(f64, Self)> {
        let steps: Vec<f64> = ascending.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0).collect();
        if steps.is_empty() {
            return Vec::new();
        }
        let strays = (STRAYS * ascending.len() as f64) as usize;
        let ([low, high], step) = ([ascending[strays], ascending[ascending.len() - 1 - strays]], median(&steps));
        let suitable = PARTS.into_iter().filter(|parts| (high - low) / parts > 2.0 * step);
        suitable.map(|parts| (parts, Self::deepest(ascending, [low, high], (high - low) / parts))).collect()
    }
}
