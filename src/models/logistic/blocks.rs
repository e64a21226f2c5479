//! Arithmetic on one value for each of many rows, which is where the loss spends its time.

use std::array::from_fn;

use wide::bytemuck::cast_slice_mut;
use wide::f64x2;

/// Rows are taken this many at a time.
pub(super) const BLOCK: usize = 128;
pub(super) type Block = [f64x2; BLOCK / 2];

/// Every `stride`th cell. A short block repeats its last.
#[inline(never)]
pub(super) fn gather(cells: &[f64], stride: usize, block: &mut Block) {
    let block: &mut [f64] = cast_slice_mut(block);
    let count = cells.len().div_ceil(stride).min(BLOCK);
    if stride == 1 {
        block[..count].copy_from_slice(&cells[..count]);
    } else {
        block[..count].iter_mut().enumerate().for_each(|(i, own)| *own = cells[i * stride]);
    }
    block[count..].fill(cells[(count - 1) * stride]);
}

#[inline(never)]
pub(super) fn multiply(products: &mut Block, a: &Block, b: &Block) {
    (0..BLOCK / 2).for_each(|vector| products[vector] = a[vector] * b[vector]);
}

#[inline(never)]
pub(super) fn sum_of_products(a: &Block, b: &Block) -> f64 {
    let mut sums = [f64x2::ZERO; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        (0..4).for_each(|vector| sums[vector] += a[vector] * b[vector]);
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_add()
}

/// Adds the sum of products of each of `factors` with each of `terms`, to `totals` factor by factor.
/// Terms go four at a time, which then stay in the processor's cache and share each reading of a factor.
#[inline(never)]
pub(super) fn add_sums_of_products(factors: &[Block], terms: &[Block], totals: &mut [f64]) {
    let ((fours, rest), count) = (terms.as_chunks::<4>(), terms.len());
    for (first, four) in (0..).step_by(4).zip(fours) {
        for (factor, totals) in factors.iter().zip(totals.chunks_exact_mut(count)) {
            let mut sums = [f64x2::ZERO; 4];
            for (pair, &[a, b]) in factor.as_chunks().0.iter().enumerate() {
                (0..4).for_each(|term| sums[term] += a * four[term][2 * pair] + b * four[term][2 * pair + 1]);
            }
            totals[first..].iter_mut().zip(sums).for_each(|(total, sum)| *total += sum.reduce_add());
        }
    }
    for (term, values) in (count - rest.len()..).zip(rest) {
        (0..factors.len()).for_each(|i| totals[i * count + term] += sum_of_products(&factors[i], values));
    }
}

/// Each of `sums` is a weighted sum of the terms, of which the first is the constant 1. Its `weights` follow those of
/// the one before. Terms go four at a time here too.
#[inline(never)]
pub(super) fn weigh(terms: &[Block], weights: &[f64], sums: &mut [Block]) {
    let ((fours, rest), count) = (terms[1..].as_chunks::<4>(), terms.len());
    sums.iter_mut().enumerate().for_each(|(i, sums)| sums.fill(f64x2::splat(weights[i * count])));
    for (first, [a, b, c, d]) in (1..).step_by(4).zip(fours) {
        for (i, sums) in sums.iter_mut().enumerate() {
            let [of_a, of_b, of_c, of_d] = from_fn(|term| f64x2::splat(weights[i * count + first + term]));
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum += (a[vector] * of_a + b[vector] * of_b) + (c[vector] * of_c + d[vector] * of_d);
            }
        }
    }
    for (term, values) in (count - rest.len()..).zip(rest) {
        for (i, sums) in sums.iter_mut().enumerate() {
            let weight = weights[i * count + term];
            (0..BLOCK / 2).for_each(|vector| sums[vector] += values[vector] * weight);
        }
    }
}
