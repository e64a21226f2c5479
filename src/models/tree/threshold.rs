//! Where a threshold lies, so that the rule as written is the rule as applied, in any units.
//!
//! Midway between 0.1 and 0.7 is 0.39999999999999997 in binary, which would send 0.4 the wrong way. So a
//! threshold is a short decimal. Its *key*, which cells are compared with, is a few floats above that,
//! so that a cell which is on the threshold but for rounding, such as 0.1 + 0.2 on 0.3, is on it.

use crate::data::Sorted;

/// How many floats a key is above its threshold.
const SLACK: i64 = 16;
/// A threshold has this many more decimal places than the gap that it lies in, and so many digits at most.
const PLACES: i32 = 7;
const DIGITS: i32 = 15;

fn floats_above(value: f64, count: i64) -> f64 {
    f64::from_bits((value + 0.0).to_bits().wrapping_add_signed(if value < 0.0 { -count } else { count }))
}

/// The power of ten of a number's first digit.
#[inline(never)]
pub(super) fn decade(value: f64) -> i32 {
    (value.abs().log2() / std::f64::consts::LOG2_10).floor().max(-280.0) as i32
}

/// The first multiple of 10^`power` from `value` up. A value that is on one but for rounding stays there.
#[inline(never)]
pub(super) fn round_up(value: f64, power: i32) -> f64 {
    let (unit, up) = (10_f64.powi(power.abs()), |count: f64| (count - 1e-5 - 2.0 * f64::EPSILON * count.abs()).ceil());
    if power < 0 { up(value * unit) / unit } else { up(value / unit) * unit }
}

/// The key of a threshold at `place`. Where `next`, the value above, is too near for that, it is `place` itself.
#[inline]
pub(super) fn key(place: f64, next: f64) -> f64 {
    let key = floats_above(place, SLACK);
    if key < next { key } else { place }
}

/// The same, once the threshold has been moved to a short decimal.
#[inline(never)]
pub(super) fn decimal_key(place: f64, next: f64) -> f64 {
    let decimal = round_up(place, (decade(next - place) - PLACES).max(decade(place) + 1 - DIGITS));
    let key = floats_above(decimal, SLACK);
    // The tiniest numbers round to 0, which may be on the far side of the value below.
    if key < next && place - key <= 1e-9 * (next - place) { key } else { place }
}

/// The threshold that a key stands for.
pub(super) fn written(key: f64) -> f64 {
    floats_above(key, -SLACK).min(key)
}

/// The keys between equal-width bins over a column's range. A row on an edge is in the lower bin.
#[inline(never)]
pub(super) fn bin_edges(sorted: &Sorted, column: usize, bins: usize) -> Vec<f64> {
    let [low, high] = sorted.extent(column);
    let (width, mut edge) = ((high - low) / bins as f64, low);
    let next_edge = |bin: usize| {
        let place = low + (high - low) * bin as f64 / bins as f64;
        edge = edge.max(decimal_key(place, place + width));
        // Near 0, a cell's rounding may be that of the far larger numbers that it was computed from.
        let row = sorted.floor(column, place + 1e-9 * width);
        if row > edge {
            edge = key(row, place + width);
        }
        edge
    };
    (1..bins).map(next_edge).collect()
}
