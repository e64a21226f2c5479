//! Thresholds on a numeric column: one pass over the rows in order, moving each to the lower side.

use std::ops::RangeInclusive;

use super::criterion::{Criterion, Instance};
use super::node::{Missing, Test};
use super::search::{Candidate, LEAST_GAIN, Search, SortedRows, WEIGHT_SLACK};
use super::threshold::{decimal_key, key};

/// The best place to cut.
#[derive(Clone, Copy)]
struct Cut {
    /// How many known rows lie below it; 0 if no cut is possible.
    place: usize,
    purity: f64,
    lower_weight: f64,
    /// How many places were possible. Only C4.5 asks, so they are counted only with entropy.
    choices: usize,
}

/// Midway, unless the two are neighbouring floats and that would round up.
fn between(low: f64, high: f64) -> f64 {
    let middle = f64::midpoint(low, high);
    if middle < high { middle } else { low }
}

/// Whether the purity Σ squares / weight, over two sides, may be as high as `floor`. This needs no division.
#[inline(always)]
fn may_reach(floor: f64, squares: [f64; 2], weights: [f64; 2], rounding: f64) -> bool {
    let falls_short = squares[0] * weights[1] + squares[1] * weights[0] + rounding < floor * weights[0] * weights[1];
    !falls_short || weights[1] <= 0.0
}

/// The floor once a cut of this purity is known. It is a little lower, to allow for rounding.
#[inline(always)]
fn raised(floor: f64, purity: f64) -> f64 {
    let lowered = purity * (1.0 - 1e-9);
    if lowered > floor { lowered } else { floor }
}

/// [`Search::scan`] for Gini with many classes, where purity is Σ cₖ² / weight on each side.
///
/// A row changes one term of each sum of squares, so running sums tell which few places could be the best so far.
/// Only there are the cells read and the purity worked out afresh.
#[inline(always)]
fn scan_gini(
    rows: SortedRows,
    [first, last]: [usize; 2],
    part: &mut [f64],
    whole: &[f64],
    [mut floor, tie]: [f64; 2],
    mut best: Cut,
) -> Cut {
    let (mut weight, mut lower, mut upper) = (part[0], 0.0, 0.0);
    for (part, all) in part.iter().zip(whole).skip(1) {
        (lower, upper) = (lower + part * part, upper + (all - part) * (all - part));
    }
    // More than the rounding that millions of additions can gather.
    let (total, rounding) = (whole[0], 1e-8 * whole[0].powi(3) + f64::MIN_POSITIVE);
    for (place, &id) in (first..).zip(&rows.ids[first - 1..last]) {
        let Instance { slot, weight: moved, .. } = rows.instances[id as usize];
        let (before, all) = (part[slot as usize], whole[slot as usize]);
        let growth = moved * (before + before + moved);
        part[slot as usize] = before + moved;
        (weight, lower, upper) = (weight + moved, lower + growth, upper + (growth - moved * (all + all)));
        let rest = total - weight;
        if may_reach(floor, [lower, upper], [weight, rest], rounding) && rows.cell(place - 1) < rows.cell(place) {
            part[0] = weight;
            let purity = Criterion::Gini.purity_apart(part, whole);
            if purity > best.purity + tie {
                (best, floor) = (Cut { place, purity, lower_weight: weight, ..best }, raised(floor, purity));
            }
        }
    }
    best
}

impl Search {
    /// Tries each of `places`, with `self.part` as the lower side so far and the rest of `whole` above.
    #[inline(never)]
    fn scan(&mut self, rows: SortedRows, places: RangeInclusive<usize>, with_unknown: bool) -> Cut {
        let mut best = Cut { place: 0, purity: f64::NEG_INFINITY, lower_weight: 0.0, choices: 0 };
        let (first, last) = (*places.start(), *places.end());
        if first > last {
            return best;
        }
        let (part, whole) = (&mut self.part[..], if with_unknown { &self.whole[..] } else { &self.known[..] });
        (0..first - 1).for_each(|place| rows.instance(place).add_to(part, self.centre));
        if whole.len() <= 3 && rows.rules.criterion != Criterion::Entropy {
            let three = |tally: &[f64]| [tally[0], tally[1], tally.get(2).copied().unwrap_or(0.0)];
            let tallies = [three(part), three(whole)];
            return self.scan_two_sums(rows, [first, last], tallies, best);
        }
        if rows.rules.criterion == Criterion::Gini {
            return scan_gini(rows, [first, last], part, whole, [self.floor, self.tie], best);
        }
        let (mut below, mut above, mut after_gap) = (rows.cell(first - 1), rows.cell(first), false);
        // The latest rows of one target, as one instance that is not yet in the tally.
        let mut run = *rows.instance(first - 1);
        for place in first..last + 1 {
            let upper = rows.instance(place);
            let next = if place < last { rows.cell(place + 1) } else { above };
            let (is_gap, goes_on) = (below < above, run.slot == upper.slot && run.target == upper.target);
            best.choices += usize::from(is_gap);
            // Purity is convex along a run, so the best cut is never inside one.
            if goes_on && (!is_gap || (after_gap && above < next)) {
                run.weight += upper.weight;
            } else {
                std::mem::replace(&mut run, *upper).add_to(part, self.centre);
                if is_gap {
                    let purity = rows.rules.criterion.purity_apart(part, whole);
                    if purity > best.purity + self.tie {
                        best = Cut { place, purity, lower_weight: part[0], ..best };
                    }
                }
            }
            (after_gap, below, above) = (is_gap, above, next);
        }
        best
    }

    /// The same for variance, or Gini with two classes. The tally fits in registers, and trying
    /// every place is then cheaper than telling where the runs end.
    #[inline(always)]
    fn scan_two_sums(
        &self,
        rows: SortedRows,
        [first, last]: [usize; 2],
        [part, whole]: [[f64; 3]; 2],
        mut best: Cut,
    ) -> Cut {
        let ([mut weight, mut a, mut b], mut floor) = (part, self.floor);
        let side = |weight: f64, squares: f64| if weight > 0.0 { squares / weight } else { 0.0 };
        for (place, &id) in (first..).zip(&rows.ids[first - 1..last]) {
            let lower = &rows.instances[id as usize];
            let amount = lower.weight * (lower.target - self.centre);
            let second = f64::from_bits(amount.to_bits() & u64::from(lower.slot - 1).wrapping_neg());
            (weight, a, b) = (weight + lower.weight, a + (amount - second), b + second);
            let (rest, rest_a, rest_b) = (whole[0] - weight, whole[1] - a, whole[2] - b);
            let squares = [a * a + b * b, rest_a * rest_a + rest_b * rest_b];
            if may_reach(floor, squares, [weight, rest], f64::MIN_POSITIVE) && rows.cell(place - 1) < rows.cell(place) {
                let purity = side(weight, squares[0]) + side(rest, squares[1]);
                if purity > best.purity + self.tie {
                    (best, floor) = (Cut { place, purity, lower_weight: weight, ..best }, raised(floor, purity));
                }
            }
        }
        best
    }

    /// Missing cells are tried on each side, and on a side of their own.
    pub(super) fn cart_threshold(&mut self, rows: SortedRows, known: usize) -> Option<Candidate> {
        let (least, unknown) = (rows.rules.min_leaf as usize, rows.ids.len() - known);
        let least_with_unknown = least.saturating_sub(unknown).max(1);
        self.part.fill(0.0);
        let mut best = self.scan(rows, least..=known.saturating_sub(least_with_unknown), true);
        let mut missing = Missing::Second;
        if unknown > 0 {
            self.part.copy_from_slice(&self.unknown);
            let other = self.scan(rows, least_with_unknown..=known.saturating_sub(least), true);
            if other.purity > best.purity + self.tie {
                (best, missing) = (other, Missing::First);
            }
            let purity = rows.rules.criterion.purity_apart(&self.unknown, &self.whole);
            if known.min(unknown) >= least && purity > best.purity + self.tie {
                (best, missing) = (Cut { place: known, purity, ..best }, Missing::Second);
            }
        } else if 2.0 * best.lower_weight >= self.whole[0] {
            missing = Missing::First;
        }
        if !self.lists_all && rows.rules.criterion != Criterion::Entropy {
            self.floor = raised(self.floor, best.purity);
        }
        self.keys.push(match best.place {
            0 => return None,
            place if place == known => f64::INFINITY,
            place => {
                let (middle, high) = (between(rows.cell(place - 1), rows.cell(place)), rows.cell(place));
                // Nobody reads a forest's thresholds, and there are millions.
                if rows.rules.columns == usize::MAX { decimal_key(middle, high) } else { key(middle, high) }
            }
        });
        Some(self.binary(rows, Test::Cuts, self.keys.len() - 1, best.purity, missing))
    }

    /// Each side needs a tenth of an average class. The gain pays log₂(choices) bits for having
    /// had so many thresholds to choose from, and the threshold is a value from the data.
    pub(super) fn c45_threshold(&mut self, rows: SortedRows, known: usize) -> Option<Candidate> {
        let tenth = 0.1 * self.known[0] / rows.sorted.data.task.classes() as f64;
        let least = tenth.min(25.0).max(rows.rules.min_leaf) - WEIGHT_SLACK;
        let rows_needed = |place: &dyn Fn(usize) -> usize| {
            let mut weight = 0.0;
            (1..known).find(|&count| {
                weight += rows.instance(place(count)).weight;
                weight >= least
            })
        };
        let places = rows_needed(&|count| count - 1)?..=known - rows_needed(&|count| known - count)?;
        self.part.fill(0.0);
        let best = self.scan(rows, places, false);
        let charge = (best.choices as f64).log2();
        let bits = best.purity - rows.rules.criterion.purity(&self.known) - charge;
        if best.place == 0 || bits <= LEAST_GAIN * self.whole[0] {
            return None;
        }
        // A value that is midway in decimals may be a hair above it in binary.
        let (low, high) = (rows.cell(best.place - 1), rows.cell(best.place));
        let middle = key(between(low, high) + (high - low) * 1e-9, high);
        let rank = rows.sorted.rank(rows.column, &|cell| cell <= middle);
        let (value, next) = (rows.sorted.nth(rows.column, rank - 1), rows.sorted.nth(rows.column, rank));
        self.keys.push(decimal_key(value, next).max(key(value, next)));
        let sizes = vec![best.lower_weight, self.known[0] - best.lower_weight];
        let candidate = self.spreading(rows, Test::Cuts, self.keys.len() - 1, bits / self.whole[0], sizes);
        Some(Candidate { charge: charge / self.whole[0], ..candidate })
    }
}
