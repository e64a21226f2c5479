//! Small numeric tools that every layer shares.

use wide::bytemuck::cast;
use wide::{f64x2, f64x4, u64x2};

/// The index of the largest value. A tie goes to the first.
#[inline]
pub(crate) fn argmax(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, i| if values[i] > values[best] { i } else { best })
}

/// A whole number from 0 to 2³² − 1 as an index. `as` checks the range, which is slow in wasm.
#[inline(always)]
pub(crate) fn small_index(whole: f64) -> usize {
    (whole + (1_u64 << 52) as f64).to_bits() as u32 as usize
}

/// The largest value and the next; the next is −∞ when there is only one.
#[inline]
pub(crate) fn top_two(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::NEG_INFINITY, f64::NEG_INFINITY), |(top, next), &value| {
        if value > top { (value, top) } else { (top, if value > next { value } else { next }) }
    })
}

/// Scales to a sum of 1. All zeros become equal shares.
#[inline]
pub(crate) fn normalise(values: &mut [f64]) {
    let (total, even) = (values.iter().sum::<f64>(), 1.0 / values.len() as f64);
    values.iter_mut().for_each(|value| *value = if total > 0.0 { *value / total } else { even });
}

/// Turns logarithms into shares that sum to 1. An overflowed (NaN) entry gets none.
pub(crate) fn softmax(values: &mut [f64]) {
    let (top, _) = top_two(values);
    for value in values.iter_mut() {
        *value = if *value == top { 1.0 } else { (*value - top).exp().max(0.0) };
    }
    normalise(values);
}

pub(crate) fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The same for two long vectors of one length, in four partial sums that do not wait for each other.
#[inline]
pub(crate) fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums = a_fours.iter().zip(b_fours).fold(f64x4::ZERO, |sums, (&a, &b)| sums + f64x4::from(a) * f64x4::from(b));
    sums.reduce_add() + dot(a_rest, b_rest)
}

/// ‖a − b‖², likewise.
#[inline]
pub(crate) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let gaps = a_fours.iter().zip(b_fours).map(|(&a, &b)| f64x4::from(a) - f64x4::from(b));
    let sum = gaps.fold(f64x4::ZERO, |sums, gap| sums + gap * gap).reduce_add();
    a_rest.iter().zip(b_rest).fold(sum, |sum, (a, b)| sum + (a - b) * (a - b))
}

/// Adds `factor` times `values` to `sums`.
#[inline(never)]
pub(crate) fn add_scaled(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

pub(crate) const LARGEST_POWER: f64 = 200.0;

/// Raises e to each power. Powers are cut off at ±200, so that later products neither overflow nor
/// become subnormal, which is slow.
#[inline(never)]
pub(crate) fn exponentiate(powers: &mut [f64]) {
    let (pairs, odd) = powers.as_chunks_mut();
    pairs.iter_mut().for_each(|pair| *pair = exp(f64x2::from(*pair)).to_array());
    odd.iter_mut().for_each(|power| *power = power.clamp(-LARGEST_POWER, LARGEST_POWER).exp());
}

/// eˣ = 2ⁿ·eʳ with n whole and |r| ≤ ½ ln 2, where Taylor's series to r¹³ is exact to rounding.
#[inline(always)]
fn exp(x: f64x2) -> f64x2 {
    // Adding this leaves a number, rounded and biased as an exponent is, in the low bits of the float.
    const ROUNDER: f64 = (3_u64 << 51) as f64 + 1023.0;
    // ln 2, as a part that n multiplies exactly, and the rest.
    const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut k) = ([1.0; 14], 1);
        while k < 14 {
            terms[k] = terms[k - 1] / k as f64;
            k += 1;
        }
        terms
    };
    let x = x.fast_min(f64x2::splat(LARGEST_POWER)).fast_max(f64x2::splat(-LARGEST_POWER));
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = (x - n * LN_2[0]) - n * LN_2[1];
    let (square, two) = (r * r, |k: usize| r * TAYLOR[k + 1] + TAYLOR[k]);
    let (fourth, four) = (square * square, |k: usize| two(k) + square * two(k + 2));
    let series = r + square * (four(2) + fourth * (four(6) + fourth * four(10))) + 1.0;
    series * cast::<_, f64x2>(cast::<_, u64x2>(rounded) << 52)
}

/// Entropy in bits of counts or weights.
pub(crate) fn entropy(counts: &[f64]) -> f64 {
    let total: f64 = counts.iter().sum();
    counts.iter().filter(|&&count| count > 0.0).map(|count| -count / total * (count / total).log2()).sum()
}

/// The smallest and largest value, NaN aside. With no values, `[∞, −∞]`.
pub(crate) fn extent(values: &[f64]) -> [f64; 2] {
    values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &v| [low.min(v), high.max(v)])
}

/// Values that differ by no more than this share of their size differ only by rounding.
pub(crate) const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// 0 for what is only the rounding of numbers of this size.
pub(crate) fn without_noise(value: f64, size: f64) -> f64 {
    if value > 1e-12 * size { value } else { 0.0 }
}

/// 0 for a mean squared error on these values that is only the rounding of an exact fit.
pub(crate) fn squared_error_without_noise(error: f64, values: &[f64]) -> f64 {
    let (mean, variance) = mean_and_variance(values);
    if error <= 1e-18 * variance + (4.0 * ROUNDING * mean).powi(2) { 0.0 } else { error }
}

/// The mean, and the variance divided by n. Constant values give exactly that constant, and values that
/// are constant within rounding a variance of 0.
pub(crate) fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let Some(&first) = values.first() else { return (0.0, 0.0) };
    let count = values.len() as f64;
    let mean = first + offset_sums(values, first)[0] / count;
    let variance = offset_sums(values, mean)[1] / count;
    (mean, if variance.sqrt() > ROUNDING / 4.0 * mean.abs() { variance } else { 0.0 })
}

/// The sum of the values' offsets from `centre`, and of their squares.
#[inline(never)]
fn offset_sums(values: &[f64], centre: f64) -> [f64; 2] {
    let ((fours, rest), mut last) = (values.as_chunks::<4>(), [centre; 4]);
    last[..rest.len()].copy_from_slice(rest);
    let add = |[sum, squares]: [f64x4; 2], four: &[f64; 4]| {
        let offsets = f64x4::from(*four) - centre;
        [sum + offsets, squares + offsets * offsets]
    };
    add(fours.iter().fold([f64x4::ZERO; 2], add), &last).map(f64x4::reduce_add)
}

/// Indices in ascending order of their values: ties by index, NaN last.
///
/// This is the crate's one sort. Each further instance of `sort_by` costs the module kilobytes.
#[inline(never)]
pub(crate) fn argsort(values: &[f64]) -> Vec<u32> {
    let rank = |value: f64| {
        let bits = (value + 0.0).to_bits();
        match (value.is_nan(), bits >> 63) {
            (true, _) => u64::MAX,
            (_, 0) => bits | 1 << 63,
            _ => !bits,
        }
    };
    let mut keyed: Vec<(u64, u32)> = values.iter().zip(0..).map(|(&value, i)| (rank(value), i)).collect();
    keyed.sort_unstable();
    keyed.iter().map(|&(_, i)| i).collect()
}

pub(crate) fn sorted(values: &[f64]) -> Vec<f64> {
    argsort(values).iter().map(|&i| values[i as usize]).collect()
}

/// The middle value, or the mean of the middle two; 0 with no values.
pub(crate) fn median(values: &[f64]) -> f64 {
    let sorted = sorted(values);
    if sorted.is_empty() { 0.0 } else { f64::midpoint(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]) }
}

/// Factors a symmetric `size` × `size` matrix in place into L·Lᵀ, reading and writing its lower
/// triangle. False if it is not positive definite to working precision.
pub(crate) fn cholesky(matrix: &mut [f64], size: usize) -> bool {
    for i in 0..size {
        for j in 0..=i {
            let entry = matrix[i * size + j];
            let rest = entry - long_dot(&matrix[i * size..][..j], &matrix[j * size..][..j]);
            if i == j && !(rest.is_finite() && rest > entry.abs() * 1e-14) {
                return false;
            }
            matrix[i * size + j] = if i == j { rest.sqrt() } else { rest / matrix[j * size + j] };
        }
    }
    true
}

/// Solves L·Lᵀ·x = b in place, with the factor from [`cholesky`].
pub(crate) fn cholesky_solve(factor: &[f64], b: &mut [f64]) {
    let size = b.len();
    for i in 0..size {
        b[i] = (b[i] - dot(&factor[i * size..][..i], &b[..i])) / factor[i * size + i];
    }
    for i in (0..size).rev() {
        b[i] /= factor[i * size + i];
        for j in 0..i {
            b[j] -= factor[i * size + j] * b[i];
        }
    }
}

#[test]
fn exponentials_are_exact_to_rounding() {
    for power in (-200_000..=200_000).map(|i| f64::from(i) * 1e-3) {
        let mut pair = [power, 0.0];
        exponentiate(&mut pair);
        assert!((pair[0] / power.exp() - 1.0).abs() <= 2.0 * f64::EPSILON && pair[1] == 1.0, "{power}");
    }
}
