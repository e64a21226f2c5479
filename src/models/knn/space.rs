//! How far apart two rows a and b are.
//!
//! - Euclidean √Σ(aⱼ − bⱼ)², Manhattan Σ|aⱼ − bⱼ|, Chebyshev max|aⱼ − bⱼ|.
//! - Cosine 1 − cos θ: half the squared Euclidean distance, once both rows have length 1.
//! - Mahalanobis √((a − b)ᵀS⁻¹(a − b)): Euclidean, once the covariance S = LLᵀ is undone by L⁻¹.
//! - Gower: the mean, over the columns that both have, of a mismatch or of |aⱼ − bⱼ| / rangeⱼ.
//!
//! So rows are first embedded as points, and points are ranked by a key that rises with distance.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use crate::choice::choice;
use crate::data::Dataset;
use crate::numeric::{cholesky, dot, extent, mean_and_variance};
use crate::{Result, refuse};

/// Keys lose this many low bits, so that distances which differ only by rounding are a tie.
const TIE_BITS: u32 = 12;
/// How far that can move a key, as a share of it.
pub(super) const TIE_ERROR: f64 = f64::EPSILON * (1 << TIE_BITS) as f64;
/// Added to the diagonal of a correlation matrix that has no usable inverse.
const RIDGE: f64 = 1e-6;
/// The most rows × columns² that a covariance is computed for.
const MAX_COVARIANCE_WORK: f64 = 1e9;

choice! {
    pub(super) enum Metric {
        Euclidean = "euclidean",
        Manhattan = "manhattan",
        Chebyshev = "chebyshev",
        Cosine = "cosine",
        Mahalanobis = "mahalanobis",
        Gower = "gower",
    }
}

pub(super) struct Space {
    pub metric: Metric,
    /// Coordinates in a point.
    pub width: usize,
    /// Whether the covariance needed a ridge.
    pub collinear: bool,
    /// By column: 1 / range for Gower, 1 / deviation for Mahalanobis, 0 if the column is constant.
    pub scales: Vec<f64>,
    /// The most that a column can add to Gower's sum: 1 for categories.
    caps: Vec<f64>,
    /// For Mahalanobis: the column means, and the Cholesky factor of the correlations.
    pub means: Vec<f64>,
    factor: Vec<f64>,
    data: Rc<Dataset>,
    /// Empty where the rows are their own points.
    embedded: Vec<f64>,
}

fn inverse_or_zero(spread: f64) -> f64 {
    if spread > f64::MIN_POSITIVE { 1.0 / spread } else { 0.0 }
}

impl Space {
    pub(super) fn learn(metric: Metric, data: Rc<Dataset>) -> Result<Self> {
        let mut space = Self {
            metric,
            width: data.width() + usize::from(metric == Metric::Cosine),
            collinear: false,
            scales: vec![1.0; data.width()],
            caps: vec![1.0; data.width()],
            means: Vec::new(),
            factor: Vec::new(),
            data: data.clone(),
            embedded: Vec::new(),
        };
        match metric {
            Metric::Gower => space.learn_ranges(&data),
            Metric::Mahalanobis => space.learn_covariance(&data)?,
            _ => {}
        }
        if matches!(metric, Metric::Cosine | Metric::Mahalanobis) {
            let mut embedded = Vec::with_capacity(data.rows() * space.width);
            (0..data.rows()).for_each(|row| embedded.extend_from_slice(&space.embed(data.row(row))));
            space.embedded = embedded;
        }
        Ok(space)
    }

    fn learn_ranges(&mut self, data: &Dataset) {
        for j in (0..data.width()).filter(|&j| data.columns[j].categories.is_none()) {
            let [low, high] = extent(&data.column(j));
            (self.scales[j], self.caps[j]) = (inverse_or_zero(high - low), f64::INFINITY);
        }
    }

    fn learn_covariance(&mut self, data: &Dataset) -> Result<()> {
        let (rows, width) = (data.rows() as f64, data.width());
        let limit = (MAX_COVARIANCE_WORK / (width * width) as f64).floor();
        if rows > limit {
            refuse!("limit.modelRows", algorithm: "knn", count: rows, limit: limit);
        }
        let freedom = (rows - 1.0).max(1.0);
        for j in 0..width {
            let (mean, variance) = mean_and_variance(&data.column(j));
            self.means.push(mean);
            self.scales[j] = inverse_or_zero((variance * rows / freedom).sqrt());
        }
        let (mut correlations, mut z) = (vec![0.0; width * width], vec![0.0; width]);
        for row in 0..data.rows() {
            for i in 0..width {
                z[i] = (data.cell(row, i) - self.means[i]) * self.scales[i];
                let share = z[i] / freedom;
                correlations[i * width..].iter_mut().zip(&z[..i]).for_each(|(sum, other)| *sum += share * other);
            }
        }
        for ridge in [0.0, RIDGE] {
            self.factor.clone_from(&correlations);
            self.factor.iter_mut().step_by(width + 1).for_each(|diagonal| *diagonal = 1.0 + ridge);
            self.collinear = ridge > 0.0;
            if cholesky(&mut self.factor, width) && self.factor.iter().step_by(width + 1).all(|&pivot| pivot > RIDGE) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn rows(&self) -> usize {
        self.data.rows()
    }

    /// A point's coordinates in runs: those that code one text column, of which only one is not 0, and each other alone.
    pub(super) fn fields(&self) -> Vec<Range<usize>> {
        let coded = |j: usize| self.data.columns.get(j).filter(|column| column.indicates.is_some()).map(|c| c.source);
        let mut fields: Vec<Range<usize>> = Vec::new();
        for j in 0..self.width {
            let goes_on =
                |last: usize| self.metric != Metric::Mahalanobis && coded(j).is_some() && coded(j) == coded(last);
            match fields.last_mut() {
                Some(field) if goes_on(field.start) => field.end += 1,
                _ => fields.push(j..j + 1),
            }
        }
        fields
    }

    /// A training row's point.
    #[inline]
    pub(super) fn point(&self, row: usize) -> &[f64] {
        let points: &[f64] = if self.embedded.is_empty() { &self.data.cells } else { &self.embedded };
        &points[row * self.width..][..self.width]
    }

    /// Any row's point.
    pub(super) fn embed<'a>(&self, row: &'a [f64]) -> Cow<'a, [f64]> {
        match self.metric {
            Metric::Mahalanobis => self.whiten(row.iter().zip(&self.means).map(|(a, b)| a - b).collect()).into(),
            // A row of zeros has no direction. One more coordinate puts it at right angles to all others.
            Metric::Cosine => {
                let shrink = inverse_or_zero(dot(row, row).sqrt());
                row.iter().map(|cell| cell * shrink).chain([f64::from(shrink == 0.0)]).collect()
            }
            _ => row.into(),
        }
    }

    /// How a point moves as one cell grows by 1, cosine's shrinking aside.
    #[inline(never)]
    pub(super) fn step_along(&self, column: usize) -> Vec<f64> {
        let mut step = vec![0.0; self.width];
        step[column] = 1.0;
        if self.metric == Metric::Mahalanobis { self.whiten(step) } else { step }
    }

    /// Undoes the covariance in a difference between rows.
    fn whiten(&self, mut step: Vec<f64>) -> Vec<f64> {
        for (i, factor) in self.factor.chunks_exact(self.width).enumerate() {
            step[i] = (step[i] * self.scales[i] - dot(&factor[..i], &step[..i])) / factor[i];
        }
        step
    }

    /// One column's part in Gower's sum.
    #[inline]
    pub(super) fn mismatch(&self, column: usize, gap: f64) -> f64 {
        (gap * self.scales[column]).min(self.caps[column])
    }

    /// The key of the gaps between two points, column by column. It never falls as a gap grows.
    #[inline]
    pub(super) fn key_of_gaps(&self, gaps: impl Iterator<Item = f64>) -> f64 {
        let key = match self.metric {
            Metric::Manhattan => gaps.fold(0.0, |sum, gap| sum + gap),
            Metric::Chebyshev => gaps.fold(0.0, |top, gap| if gap > top { gap } else { top }),
            Metric::Gower => {
                let shared = gaps.enumerate().filter(|(_, gap)| !gap.is_nan());
                let (sum, count) = shared.fold((0.0, 0.0), |(sum, n), (j, gap)| (sum + self.mismatch(j, gap), n + 1.0));
                if count > 0.0 { sum / count } else { 1.0 }
            }
            _ => gaps.fold(0.0, |sum, gap| sum + gap * gap),
        };
        let finite: f64 = if key < 1e300 { key } else { 1e300 };
        f64::from_bits((finite.to_bits() + (1 << (TIE_BITS - 1))) >> TIE_BITS << TIE_BITS)
    }

    pub(super) fn key(&self, a: &[f64], b: &[f64]) -> f64 {
        self.key_of_gaps(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
    }

    pub(super) fn distance(&self, key: f64) -> f64 {
        match self.metric {
            Metric::Euclidean | Metric::Mahalanobis => key.sqrt(),
            Metric::Cosine => key / 2.0,
            _ => key,
        }
    }
}
