//! The n-th smallest of many values, without sorting them.

use wide::f32x4;

/// Moves the values that `goes_first` accepts to the front, with no branch to mispredict.
#[inline(always)]
fn partition(values: &mut [f64], goes_first: impl Fn(f64) -> bool) -> usize {
    let mut front = 0;
    for i in 0..values.len() {
        let value = values[i];
        values.swap(front, i);
        front += usize::from(goes_first(value));
    }
    front
}

/// Quickselect, counting from 0. It reorders `values`, which must hold no NaN.
#[inline(never)]
pub(super) fn nth_smallest(mut values: &mut [f64], mut n: usize) -> f64 {
    while values.len() > 1 {
        let [a, b, c] = [1, 2, 3].map(|quarter| values[values.len() * quarter / 4]);
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let capped = if c < high { c } else { high };
        let pivot = if capped > low { capped } else { low };
        let mut split = partition(values, |value| value < pivot);
        if split == 0 {
            split = partition(values, |value| value <= pivot);
            if n < split {
                return pivot;
            }
        }
        (values, n) = if n < split { (&mut values[..split], n) } else { (&mut values[split..], n - split) };
    }
    values[0]
}

/// In each lane, how many keys are at most `limit`.
#[inline]
pub(super) fn count_up_to(keys: &[f32x4], limit: f32x4) -> f32x4 {
    let count = keys
        .iter()
        .fold(wide::i32x4::ZERO, |count, key| count - wide::bytemuck::cast::<f32x4, wide::i32x4>(key.simd_le(limit)));
    count.round_float()
}

/// In each lane, the four smallest keys above `floor`, in order.
#[inline]
fn next_four(keys: &[f32x4], floor: f32x4) -> [f32x4; 4] {
    let far = f32x4::splat(f32::MAX);
    let mut best = [far; 4];
    for key in keys {
        let mut carried = key.simd_gt(floor).select(*key, far);
        for slot in &mut best {
            (*slot, carried) = (slot.fast_min(carried), slot.fast_max(carried));
        }
    }
    best
}

/// In each lane, the `rank`-th smallest key, counting from 1. Keys are finite and not negative.
///
/// A floor is raised, by interpolating on counts, until the answer is among the next four keys.
pub(super) fn ranked_in_lanes(keys: &[f32x4], rank: usize) -> f32x4 {
    let splat = f32x4::splat;
    let wanted = splat(rank as f32);
    let (mut floor, mut below) = (splat(-1.0), f32x4::ZERO);
    if rank > 4 {
        let widen = |(low, high): (f32x4, f32x4), key: &f32x4| (low.fast_min(*key), high.fast_max(*key));
        let (mut low, mut high) = keys.iter().fold((keys[0], keys[0]), widen);
        let mut above = splat(keys.len() as f32);
        for _ in 0..keys.len().ilog2() {
            let guess = low + (high - low) * (wanted - splat(2.0) - below).fast_max(splat(0.5)) / (above - below);
            let count = count_up_to(keys, guess);
            let short = count.simd_lt(wanted);
            (floor, low, below) = (short.select(guess, floor), short.select(guess, low), short.select(count, below));
            (high, above) = (short.select(high, guess), short.select(above, count));
            if (wanted - below).simd_le(splat(4.0)).all() {
                break;
            }
        }
    }
    loop {
        let (best, left) = (next_four(keys, floor), wanted - below);
        let pick = |i: usize, otherwise| left.simd_eq(splat(i as f32 + 1.0)).select(best[i], otherwise);
        let answer = pick(0, pick(1, pick(2, best[3])));
        if left.simd_le(splat(4.0)).all() {
            return answer;
        }
        let count = count_up_to(keys, answer);
        let short = count.simd_lt(wanted) & answer.simd_lt(splat(f32::MAX));
        if !short.any() {
            return answer;
        }
        (floor, below) = (short.select(answer, floor), short.select(count, below));
    }
}
