//! The search as it looks from the plot. Whatever the metric and the number of columns, a pixel
//! has a position (u, v, w), a training row becomes a site, and their key has one of three forms.
//!
//! Mahalanobis shears the pixels. Cosine bends them onto a sphere, and only it uses w.

use std::ops::Range;

use super::Knn;
use super::space::{Metric, TIE_ERROR};
use crate::numeric::dot;
use crate::regions::Grid;

pub(super) type Position = [f64; 3];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Δu² + Δv² + Δw² + rest
    Round,
    /// pull₀·|Δu| + pull₁·|Δv| + rest
    Diamond,
    /// max(|Δu|, |Δv|, rest)
    Square,
}

pub(super) struct Site {
    pub at: Position,
    /// What the columns off the plot add to the key.
    pub rest: f64,
    pub pull: [f64; 2],
    pub row: usize,
}

/// A box of positions.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub centre: Position,
    pub half: Position,
}

/// Over a patch, a key lies between this plane and `bend` above it, apart from a term that all
/// sites share.
pub(super) struct Facet {
    pub height: f64,
    pub slope: Position,
    pub bend: f64,
}

pub(super) struct Layout {
    pub form: Form,
    pub sites: Vec<Site>,
    /// How far rounding can move a position or a site, apart from what is in proportion to a key.
    pub blur: f64,
    /// u for each pixel column; what is added to u, and v, for each pixel row.
    across: Vec<f64>,
    down: Vec<[f64; 2]>,
    /// For cosine: the length of the columns off the plot.
    height: Option<f64>,
}

/// Scales to length 1, unless it is 0, and returns the length.
#[inline(never)]
fn make_unit(vector: &mut [f64]) -> f64 {
    let length = dot(vector, vector).sqrt();
    vector.iter_mut().for_each(|part| *part = if length > 0.0 { *part / length } else { 0.0 });
    length
}

/// Takes out of `vector` its part along `unit`, and returns how much that was.
#[inline(never)]
fn take_along(vector: &mut [f64], unit: &[f64]) -> f64 {
    let along = dot(vector, unit);
    vector.iter_mut().zip(unit).for_each(|(part, unit)| *part -= along * unit);
    along
}

#[inline(always)]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Layout {
    pub(super) fn new(model: &Knn, grid: &Grid) -> Self {
        let (space, axes) = (model.space(), grid.axes);
        let (metric, width) = (space.metric, space.width);
        let step = |column: usize| space.step_along(column);
        let mut middle = grid.point(grid.width() / 2, grid.height() / 2);
        let (mut basis, mut height, mut bulk) = ([step(axes[0]), step(axes[1]), vec![0.0; width]], None, 0.0);
        if metric == Metric::Cosine {
            basis[2][..width - 1].copy_from_slice(&middle);
            axes.iter().for_each(|&column| basis[2][column] = 0.0);
            (height, middle, bulk) = (Some(make_unit(&mut basis[2])), vec![0.0; width], 1.0);
        }
        for (j, mean) in space.means.iter().enumerate() {
            bulk += (middle[j] - mean).abs() * make_unit(&mut step(j));
        }
        let origin = if metric == Metric::Cosine { middle.clone() } else { space.embed(&middle).to_vec() };

        // Gram-Schmidt, done twice because collinear data makes the two steps all but parallel.
        let [first, second, _] = &mut basis;
        let mut units = [make_unit(first), 0.0];
        let shear = take_along(second, first) + take_along(second, first);
        units[1] = make_unit(second);
        if metric == Metric::Gower {
            units = axes.map(|column| space.scales[column]);
        }
        let across: Vec<f64> = grid.xs.iter().map(|x| (x - middle[axes[0]]) * units[0]).collect();
        let down: Vec<[f64; 2]> =
            grid.ys.iter().map(|y| y - middle[axes[1]]).map(|dy| [dy * shear, dy * units[1]]).collect();
        if height.is_none() {
            let rise = grid.ys[0] - grid.ys[grid.height() - 1];
            bulk += across[grid.width() - 1] - across[0] + rise * (shear.abs() + units[1]);
        }

        let form = match metric {
            Metric::Manhattan | Metric::Gower => Form::Diamond,
            Metric::Chebyshev => Form::Square,
            _ => Form::Round,
        };
        let (mut gaps, mut copies) = (vec![0.0; width], vec![0; space.rows()]);
        let mut sites = Vec::with_capacity(space.rows());
        for (row, &original) in model.index.originals().iter().enumerate() {
            // Of many copies of one point, only the first K can ever vote.
            copies[original as usize] += usize::from(model.members.has(row));
            if !model.members.has(row) || copies[original as usize] > model.k {
                continue;
            }
            gaps.iter_mut().zip(space.point(row).iter().zip(&origin)).for_each(|(gap, (a, b))| *gap = a - b);
            let mut site = Site { at: [0.0; 3], rest: 0.0, pull: [1.0; 2], row };
            if form == Form::Round {
                site.at.iter_mut().zip(&basis).for_each(|(at, unit)| *at = take_along(&mut gaps, unit));
                site.rest = dot(&gaps, &gaps);
            } else {
                let shared = gaps.iter().filter(|gap| !gap.is_nan()).count() as f64;
                for (axis, &column) in axes.iter().enumerate() {
                    if gaps[column].is_nan() {
                        site.pull[axis] = 0.0;
                    } else {
                        site.at[axis] = std::mem::take(&mut gaps[column]) * units[axis];
                        site.pull[axis] = if metric == Metric::Gower { 1.0 / shared } else { 1.0 };
                    }
                }
                site.rest = space.key(&gaps, &basis[2]);
            }
            sites.push(site);
        }
        Self { form, sites, blur: 16.0 * (width + 2) as f64 * f64::EPSILON * bulk, across, down, height }
    }

    /// Whether squares of all positions stay well within the range of an f64.
    pub(super) fn is_tame(&self) -> bool {
        let sites = self.sites.iter().flat_map(|site| [site.at[0], site.at[1], site.rest.sqrt()]);
        let pixels = self.across.iter().chain(self.down.as_flattened()).copied();
        sites.chain(pixels).chain(self.height).all(|part| part.abs() < 1e140)
    }

    /// For cosine, the pixels so near the origin that they have no direction.
    pub(super) fn directionless(&self) -> Vec<[usize; 2]> {
        let vanishes = |part: f64| part * part < f64::MIN_POSITIVE;
        let mut pixels = Vec::new();
        for row in (0..self.down.len()).filter(|&row| self.height.is_some_and(vanishes) && vanishes(self.down[row][1]))
        {
            pixels.extend((0..self.across.len()).filter(|&col| vanishes(self.across[col])).map(|col| [col, row]));
        }
        pixels
    }

    #[inline(always)]
    fn bent(&self, u: f64, v: f64) -> Position {
        let Some(w) = self.height else { return [u, v, 0.0] };
        let shrink = 1.0 / larger((u * u + v * v + w * w).sqrt(), f64::MIN_POSITIVE);
        [u * shrink, v * shrink, w * shrink]
    }

    #[inline(always)]
    pub(super) fn position(&self, col: usize, row: usize) -> Position {
        self.bent(self.across[col] + self.down[row][0], self.down[row][1])
    }

    /// The box round a tile's positions, and the tile's width and height before any bending.
    pub(super) fn patch(&self, cols: &Range<usize>, rows: &Range<usize>) -> (Patch, [f64; 2]) {
        let ([left, right], [top, bottom]) =
            ([self.across[cols.start], self.across[cols.end - 1]], [self.down[rows.start], self.down[rows.end - 1]]);
        let slant = (top[0] - bottom[0]).abs();
        let sides = [right - left, slant + top[1] - bottom[1]];
        if self.height.is_none() {
            let centre = [(left + right + top[0] + bottom[0]) / 2.0, (top[1] + bottom[1]) / 2.0, 0.0];
            return (Patch { centre, half: [(sides[0] + slant) / 2.0, (top[1] - bottom[1]) / 2.0, 0.0] }, sides);
        }
        // On the sphere, each coordinate is extreme at a corner or where the tile meets an axis.
        let (mut low, mut high) = ([1.0; 3], [-1.0; 3]);
        for u in [left, right, larger(left, 0.0).min(right)] {
            for v in [bottom[1], top[1], larger(bottom[1], 0.0).min(top[1])] {
                for (i, part) in self.bent(u, v).into_iter().enumerate() {
                    (low[i], high[i]) = (-larger(-low[i], -part), larger(high[i], part));
                }
            }
        }
        let each = |sign: f64| std::array::from_fn(|i| (high[i] + sign * low[i]) / 2.0);
        (Patch { centre: each(1.0), half: each(-1.0) }, sides)
    }

    #[inline(always)]
    pub(super) fn facet(&self, site: &Site, Patch { centre, half }: &Patch) -> Facet {
        let [du, dv, dw] = [centre[0] - site.at[0], centre[1] - site.at[1], centre[2] - site.at[2]];
        let [across, up] = [du.abs(), dv.abs()];
        match self.form {
            Form::Round => Facet {
                height: du * du + dv * dv + dw * dw + site.rest,
                slope: [2.0 * du, 2.0 * dv, 2.0 * dw],
                bend: 0.0,
            },
            Form::Diamond => {
                let [a, b] = site.pull;
                let bend = 2.0 * (a * larger(half[0] - across, 0.0) + b * larger(half[1] - up, 0.0));
                Facet { height: a * across + b * up + site.rest, slope: [a.copysign(du), b.copysign(dv), 0.0], bend }
            }
            Form::Square => {
                let height = larger(larger(across, up), site.rest);
                let (slope, sag, rivals) = if height == across {
                    ([1f64.copysign(du), 0.0, 0.0], half[0], larger(up + half[1], half[0] - across))
                } else if height == up {
                    ([0.0, 1f64.copysign(dv), 0.0], half[1], larger(across + half[0], half[1] - up))
                } else {
                    ([0.0; 3], 0.0, larger(across + half[0], up + half[1]))
                };
                Facet { height, slope, bend: larger(larger(rivals, site.rest) - (height - sag), 0.0) }
            }
        }
    }

    /// A length that no site is farther than from any position in the patch, given the highest facet.
    #[inline(never)]
    pub(super) fn reach(&self, height: f64, patch: &Patch) -> f64 {
        let [u, v, w] = patch.half;
        if self.form == Form::Round { height.sqrt() + (u * u + v * v + w * w).sqrt() } else { height + u + v }
    }

    /// Two keys within `reach` that differ by more than this are ranked alike by the model.
    pub(super) fn slack(&self, reach: f64) -> f64 {
        let error = 4.0 * (self.blur + TIE_ERROR * reach);
        1e-300 + if self.form == Form::Round { error * (2.0 * reach + error) } else { error }
    }
}
