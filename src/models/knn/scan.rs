//! With many columns a k-d tree can skip almost nothing, so every row is measured.
//!
//! It is first measured roughly, in f32 and a block of rows at a time. The rounding has a bound, and the few rows that might
//! still be among the K nearest are then measured exactly. So the answer is that of ranking every row.
//!
//! A text column has become one column for each category, all 0 but one. Only that one is kept, with its place.

use std::array::from_fn;
use std::ops::Range;

use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

use super::best::Best;
use super::select::nth_smallest;
use super::space::{Metric, Space};
use crate::numeric::{argmax, median};

/// With more, V8 on x86-64 runs out of registers for the sums.
const BLOCK: usize = 24;
/// One number for each row of a block.
type Lanes = [f32x4; BLOCK / 4];

/// The rows are scaled to reach this far from their centre, where f32 has room for the squares of both small and large gaps.
const REACH: f64 = 1e12;
/// A point that is farther out is brought in to here, which only shortens its distances.
const FARTHEST: f64 = 1e15;
/// A column's centre is the median of about so many rows.
const SAMPLE: usize = 32;

/// The coordinates of a point that come from one of the user's columns.
struct Field {
    columns: Range<usize>,
    centre: f64,
    scale: f64,
    /// Where it is in a rough point. A text field has its height there, and next the column which has that height.
    place: usize,
}

pub(super) struct Scan {
    fields: Vec<Field>,
    /// A rough point has this many numbers first, then the text fields, and is so long in all.
    numbers: usize,
    length: usize,
    /// What a distance of 1 has become.
    unit: f64,
    /// The rows' rough points, block by block.
    blocks: Vec<Lanes>,
    /// Their squared lengths.
    squares: Vec<Lanes>,
}

fn least_of(keys: &Lanes) -> f64 {
    let four = keys.iter().fold(keys[0], |least, &key| least.fast_min(key)).to_array();
    four.into_iter().fold(four[0], |least, key| if key < least { key } else { least }).into()
}

impl Field {
    fn is_text(&self) -> bool {
        self.columns.len() > 1
    }

    /// The one column that need not be 0.
    fn column_in(&self, point: &[f64]) -> usize {
        self.columns.start + argmax(&point[self.columns.clone()])
    }

    fn centred(&self, cell: f64) -> f64 {
        (cell - self.centre) * self.scale
    }
}

impl Scan {
    pub(super) fn new(space: &Space) -> Self {
        let (rows, is_gower, runs) = (space.rows(), space.metric == Metric::Gower, space.fields());
        let numbers = runs.iter().filter(|columns| columns.len() == 1).count();
        let (mut fields, mut places) = (Vec::new(), [0, numbers]);
        for columns in runs {
            let (first, is_text) = (columns.start, columns.len() > 1);
            let sample = (0..rows).step_by(rows.div_ceil(SAMPLE)).map(|row| space.point(row)[first]);
            let centre = if is_text { 0.0 } else { median(&sample.filter(|cell| !cell.is_nan()).collect::<Vec<_>>()) };
            let place = &mut places[usize::from(is_text)];
            fields.push(Field {
                columns,
                centre,
                scale: if is_gower { space.scales[first] } else { 1.0 },
                place: *place,
            });
            *place += 1 + usize::from(is_text);
        }
        let mut reach = 1e-200;
        for point in (0..rows).map(|row| space.point(row)) {
            for size in fields.iter().map(|field| field.centred(point[field.column_in(point)]).abs()) {
                reach = if size > reach { size } else { reach };
            }
        }
        let (length, unit) = (places[1], if is_gower { 1.0 } else { REACH / reach });
        let mut scan = Self { fields, numbers, length, unit, blocks: Vec::new(), squares: Vec::new() };
        let mut blocks = vec![Lanes::default(); rows.div_ceil(BLOCK) * length];
        // The last block is filled up with the last row.
        for row in 0..rows.next_multiple_of(BLOCK) {
            let rough = scan.rough_point(space.point(row.min(rows - 1)));
            for (lanes, number) in blocks[row / BLOCK * length..].iter_mut().zip(rough) {
                cast_slice_mut(lanes)[row % BLOCK] = number;
            }
        }
        let origin = vec![0.0; length];
        scan.squares =
            blocks.chunks_exact(length).map(|block| scan.fold(&origin, block, |sum, gap| sum + gap * gap)).collect();
        scan.blocks = blocks;
        scan
    }

    fn rough_point(&self, point: &[f64]) -> Vec<f32> {
        let mut rough = vec![0.0; self.length];
        for field in &self.fields {
            let column = field.column_in(point);
            rough[field.place] = (field.centred(point[column]) * self.unit).clamp(-FARTHEST, FARTHEST) as f32;
            if field.is_text() {
                rough[field.place + 1] = column as f32;
            }
        }
        rough
    }

    /// Offers `best` every row that could be among the nearest to `point`.
    pub(super) fn search(&self, space: &Space, point: &[f64], best: &mut Best) {
        let rough = self.rough_point(point);
        let square = self.fields.iter().map(|field| rough[field.place] * rough[field.place]).sum();
        let keys: Vec<Lanes> =
            (0..self.squares.len()).map(|block| self.rough_keys(space.metric, &rough, square, block)).collect();
        let least: Vec<f64> = keys.iter().map(least_of).collect();
        // K blocks have a row this near. Such rows go first, and leave the others little hope.
        let likely = nth_smallest(&mut least.clone(), best.k.min(least.len()) - 1);
        let size: f64 =
            self.fields.iter().map(|field| rough[field.place].abs()).filter(|size| !size.is_nan()).map(f64::from).sum();
        for (floor, ceiling) in [(-1.0, likely), (likely, f64::INFINITY)] {
            let mut limit = self.limit(space.metric, best.worst.key(), size).min(ceiling);
            for (block, keys) in keys.iter().enumerate() {
                if least[block] > limit {
                    continue;
                }
                for (row, &key) in (block * BLOCK..space.rows()).zip(cast_slice::<_, f32>(keys)) {
                    if f64::from(key) <= limit && f64::from(key) > floor && best.may_hold(row) {
                        best.offer(self.exact_key(space, point, &rough, row), row);
                        limit = self.limit(space.metric, best.worst.key(), size).min(ceiling);
                    }
                }
            }
        }
    }

    /// The most that the rough key can be where the exact one is at most `key`.
    ///
    /// Rounding moves a point by a share of its distance from the centre, which is at most `size` for the one asked
    /// about, and for a row that and the distance between them. Then each addition errs by a share of the sum.
    fn limit(&self, metric: Metric, key: f64, size: f64) -> f64 {
        let is_squared = !matches!(metric, Metric::Manhattan | Metric::Chebyshev | Metric::Gower);
        let (rounding, underflow) = (f64::from(f32::EPSILON), 1e-300);
        let distance = if is_squared { (key + underflow).sqrt() } else { key + underflow };
        let rough =
            (distance * self.unit + 2.0 * rounding * size + 1e-18) * (1.0 + rounding * (self.length + 4) as f64);
        if is_squared { rough * rough } else { rough }
    }

    /// As [`Space::key`] has them, but for rounding. Where that is not a number, 0. `square` is the point's squared length.
    #[inline]
    fn rough_keys(&self, metric: Metric, rough: &[f32], square: f32, block: usize) -> Lanes {
        let (squares, block) = (&self.squares[block], &self.blocks[block * self.length..][..self.length]);
        let is_known = |value: f32x4| value.simd_ge(f32x4::ZERO);
        let keys = match metric {
            Metric::Manhattan => self.fold(rough, block, |sum, gap| sum + gap.abs()),
            Metric::Chebyshev => self.fold(rough, block, |top, gap| top.fast_max(gap.abs())),
            Metric::Gower => {
                let sums =
                    self.fold(rough, block, |sum, gap| sum + (is_known(gap.abs()) & gap.abs().fast_min(f32x4::ONE)));
                let counts = self.fold(rough, block, |count, gap| count + (is_known(gap.abs()) & f32x4::ONE));
                from_fn(|vector| sums[vector] / counts[vector])
            }
            _ => {
                // ‖a‖² + ‖b‖² − 2 a·b takes less work. It errs by a share of the squares, so that much is taken off.
                let (products, kept) = (self.products(rough, block), 1.0 - f32::EPSILON * (self.length + 4) as f32);
                from_fn(|vector| (squares[vector] + square) * kept - products[vector] * 2.0)
            }
        };
        from_fn(|vector| is_known(keys[vector]) & keys[vector])
    }

    /// The dot product of a point with each row of a block.
    #[inline(never)]
    fn products(&self, rough: &[f32], block: &[Lanes]) -> Lanes {
        let mut sums = Lanes::default();
        let ((own_numbers, own_texts), (numbers, texts)) = (rough.split_at(self.numbers), block.split_at(self.numbers));
        for (&own, cells) in own_numbers.iter().zip(numbers) {
            (0..BLOCK / 4).for_each(|vector| sums[vector] += cells[vector] * own);
        }
        for (&[own, own_column], [heights, columns]) in own_texts.as_chunks().0.iter().zip(texts.as_chunks().0) {
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum += columns[vector].simd_eq(f32x4::splat(own_column)) & (heights[vector] * own);
            }
        }
        sums
    }

    /// Takes in the gaps between a point and each row of a block.
    #[inline(never)]
    fn fold(&self, rough: &[f32], block: &[Lanes], add: impl Fn(f32x4, f32x4) -> f32x4) -> Lanes {
        let mut keys = Lanes::default();
        let ((own_numbers, own_texts), (numbers, texts)) = (rough.split_at(self.numbers), block.split_at(self.numbers));
        for (&own, cells) in own_numbers.iter().zip(numbers) {
            (0..BLOCK / 4).for_each(|vector| keys[vector] = add(keys[vector], cells[vector] - own));
        }
        for (&[own, own_column], [heights, columns]) in own_texts.as_chunks().0.iter().zip(texts.as_chunks().0) {
            for (vector, key) in keys.iter_mut().enumerate() {
                let shared = columns[vector].simd_eq(f32x4::splat(own_column)) & heights[vector];
                *key = add(add(*key, shared - own), heights[vector] - shared);
            }
        }
        keys
    }

    /// [`Space::key`], without the columns in which both points are 0.
    fn exact_key(&self, space: &Space, point: &[f64], rough: &[f32], row: usize) -> f64 {
        let other = space.point(row);
        if self.numbers == self.length {
            return space.key(point, other);
        }
        let (block, gap) = (&self.blocks[row / BLOCK * self.length..], |j: usize| (point[j] - other[j]).abs());
        space.key_of_gaps(self.fields.iter().flat_map(|field| {
            if !field.is_text() {
                return [gap(field.columns.start), 0.0];
            }
            let a = rough[field.place + 1] as usize;
            let b = cast_slice::<_, f32>(&block[field.place + 1])[row % BLOCK] as usize;
            [gap(a.min(b)), if a == b { 0.0 } else { gap(a.max(b)) }]
        }))
    }
}

#[test]
fn a_scan_finds_what_ranking_every_row_finds() {
    use super::best::Neighbour;
    use crate::data::{Accepts, Dataset, Fill, Preparation, Scale};
    use crate::tests::{clouds, mixed};

    let changed = |width: usize, change: &dyn Fn(usize, f64) -> f64| {
        let data = clouds(330, width, 3, 1);
        Dataset { cells: data.cells.iter().enumerate().map(|(i, &cell)| change(i, cell)).collect(), ..data }
    };
    let tables = [
        clouds(330, 40, 3, 2),
        mixed(330, 2, 3),
        changed(9, &|_, cell| (cell * 0.7).round() * 0.1),
        changed(9, &|_, cell| cell.round() * 0.1 + cell * 1e-9),
        changed(9, &|i, cell| if i % 2 == 0 { 1e9 + cell } else { cell }),
        changed(9, &|i, cell| if i % 9 == 0 { 1e7 * cell.round() + cell } else { cell }),
        changed(9, &|i, cell| if i % 400 == 0 { 1e90 } else { cell }),
        changed(9, &|_, cell| cell * 1e-162),
        changed(9, &|_, _| 3.0),
    ];
    let members: Vec<bool> = (0..300).map(|row| row % 7 != 3).collect();
    for (table, all) in tables.iter().enumerate() {
        for metric in [
            Metric::Euclidean,
            Metric::Manhattan,
            Metric::Chebyshev,
            Metric::Cosine,
            Metric::Mahalanobis,
            Metric::Gower,
        ] {
            let accepts = if metric == Metric::Gower { Accepts::ANYTHING } else { Accepts::NUMBERS };
            let train = all.filter(&|row| row < 300);
            let preparation = Preparation::learn(&train, Scale::None, Fill::Auto, accepts).unwrap();
            let space = Space::learn(metric, preparation.apply(train).into()).unwrap();
            let scan = Scan::new(&space);
            for (asked, k) in (280..330).zip([1, 5, 40, 400].into_iter().cycle()) {
                let mut row = preparation.row(all.row(asked));
                row[0] *= if asked % 5 == 0 { 1e6 } else { 1.0 };
                let (point, mut best) = (space.embed(&row), Best::new(k, &members, Some(asked)));
                scan.search(&space, &point, &mut best);
                let voters = (0..300).filter(|&row| members[row] && row != asked);
                let mut ranked: Vec<_> =
                    voters.map(|row| Neighbour::new(space.key(&point, space.point(row)), row as u32)).collect();
                let found = best.into_heap().into_sorted_vec();
                ranked.sort();
                assert!(found == ranked[..k.min(ranked.len())], "table {table}, metric {}, row {asked}", metric as u8);
            }
        }
    }
}
