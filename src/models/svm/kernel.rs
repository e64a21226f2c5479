//! A kernel K(a, b) is the dot product of two rows in a space that is never built.
//!
//! linear a·b, polynomial (γ a·b + c)ᵈ, RBF exp(−γ‖a − b‖²), sigmoid tanh(γ a·b + c)

use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::f64x2;

use super::{Gamma, KernelName, Settings};
use crate::core::NumberOr;
use crate::data::Dataset;
use crate::numeric::{LARGEST_POWER, dot, exponentiate, long_dot, mean_and_variance, squared_distance};

/// Powers are cut off here, so that sums of them stay finite.
pub(super) const CEILING: f64 = 1e200;
/// The most kernel values that the cache holds: 64 MB.
const CACHED_VALUES: usize = 8_000_000;
/// A kernel row is computed for this many rows at a time, whose sums fit in the processor's registers.
const BLOCK: usize = 16;
type Block = [f64x2; BLOCK / 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The linear kernel is the first power.
    Power(i32),
    Rbf,
    Sigmoid,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kernel {
    pub form: Form,
    pub gamma: f64,
    pub coef0: f64,
}

/// e to a power, given what [`exponentiate`] made of it. Far from every row, only the tails that it cuts off are left.
#[inline]
fn uncut(power: f64, exponential: f64) -> f64 {
    // Inlined, the slow `exp` would be computed for every power, and then mostly dropped.
    #[cold]
    #[inline(never)]
    fn tail(power: f64) -> f64 {
        power.exp()
    }
    if power > -LARGEST_POWER { exponential } else { tail(power) }
}

impl Kernel {
    pub(super) const LINEAR: Self = Self { form: Form::Power(1), gamma: 1.0, coef0: 0.0 };

    pub(super) fn new(settings: &Settings, data: &Dataset) -> Self {
        let form = match settings.kernel {
            KernelName::Linear => return Self::LINEAR,
            KernelName::Poly => Form::Power(settings.degree as i32),
            KernelName::Sigmoid => Form::Sigmoid,
            KernelName::Rbf => Form::Rbf,
        };
        let to_scale = 1.0 / (data.width() as f64 * mean_and_variance(&data.cells).1);
        let gamma = match settings.gamma {
            NumberOr::Number(gamma) => gamma,
            NumberOr::Word(Gamma::Scale) if to_scale.is_normal() => to_scale,
            NumberOr::Word(Gamma::Scale) => 1.0,
        };
        Self { form, gamma, coef0: settings.coef0 }
    }

    #[inline]
    pub(super) fn between(&self, a: &[f64], b: &[f64]) -> f64 {
        self.of(self.measure(a, b))
    }

    #[inline]
    fn measure(&self, a: &[f64], b: &[f64]) -> f64 {
        if self.form == Form::Rbf { squared_distance(a, b) } else { long_dot(a, b) }
    }

    /// The very same as [`Self::between`], for each of many rows of a table.
    #[inline(never)]
    pub(super) fn between_each(&self, data: &Dataset, rows: &[usize], other: &[f64]) -> Vec<f64> {
        let mut values: Vec<f64> = rows.iter().map(|&row| self.measure(data.row(row), other)).collect();
        if self.form != Form::Rbf {
            values.iter_mut().for_each(|value| *value = self.of(*value));
            return values;
        }
        values.iter_mut().for_each(|value| *value *= -self.gamma);
        let powers = values.clone();
        values.resize(rows.len().next_multiple_of(2), 0.0);
        exponentiate(&mut values);
        values.iter_mut().zip(powers).for_each(|(value, power)| *value = uncut(power, *value));
        values.truncate(rows.len());
        values
    }

    /// From the squared distance for RBF, and from the dot product for the others.
    #[inline]
    pub(super) fn of(&self, measure: f64) -> f64 {
        let inner = self.gamma * measure + self.coef0;
        match self.form {
            Form::Rbf => {
                let mut pair = [-self.gamma * measure; 2];
                exponentiate(&mut pair);
                uncut(-self.gamma * measure, pair[0])
            }
            Form::Sigmoid => inner.tanh(),
            Form::Power(degree) => (1..degree).fold(inner, |power, _| power * inner).clamp(-CEILING, CEILING),
        }
    }
}

/// The Gram matrix: the kernel between all pairs of some rows. A kernel row, K(xᵢ, ·), is computed when first needed,
/// and the one unused for longest makes way when the cache is full.
pub(super) struct Gram {
    kernel: Kernel,
    pub rows: Vec<u32>,
    /// Block by block, and within a block column by column.
    cells: Vec<Block>,
    width: usize,
    pub diagonal: Vec<f64>,
    /// The greatest squared distance from the first row to another, in the kernel's space.
    pub spread: f64,
    /// Empty where not cached.
    cache: Vec<Vec<f64>>,
    /// When each kernel row was last fetched, or `u64::MAX` if it is not cached.
    used: Vec<u64>,
    clock: u64,
    room: usize,
}

impl Gram {
    pub(super) fn new(kernel: Kernel, data: &Dataset, rows: Vec<u32>) -> Self {
        let (count, width) = (rows.len(), data.width());
        let (mut cells, mut diagonal) = (vec![Block::default(); count.div_ceil(BLOCK) * width], Vec::new());
        for (i, row) in rows.iter().map(|&row| data.row(row as usize)).enumerate() {
            let columns = cells[i / BLOCK * width..].iter_mut();
            columns.zip(row).for_each(|(column, &cell)| cast_slice_mut(column)[i % BLOCK] = cell);
            diagonal.push(kernel.of(if kernel.form == Form::Rbf { 0.0 } else { dot(row, row) }));
        }
        let (cache, used) = (vec![Vec::new(); count], vec![u64::MAX; count]);
        let mut gram = Self {
            kernel,
            rows,
            cells,
            width,
            diagonal,
            spread: 0.0,
            cache,
            used,
            clock: 0,
            room: CACHED_VALUES / count,
        };
        gram.fetch(0);
        let distances =
            gram.diagonal.iter().zip(gram.kernel_row(0)).map(|(own, shared)| gram.diagonal[0] + own - 2.0 * shared);
        gram.spread = distances.fold(0.0, f64::max);
        gram
    }

    /// A kernel row that was fetched lately.
    #[inline]
    pub(super) fn kernel_row(&self, i: usize) -> &[f64] {
        &self.cache[i]
    }

    #[inline]
    pub(super) fn fetch(&mut self, i: usize) {
        if self.cache[i].is_empty() {
            self.cache[i] = self.compute(i);
        }
        self.clock += 1;
        self.used[i] = self.clock;
    }

    #[inline(never)]
    fn compute(&mut self, i: usize) -> Vec<f64> {
        if self.room > 0 {
            self.room -= 1;
        } else if let Some(oldest) = (0..self.used.len()).min_by_key(|&row| self.used[row]) {
            (self.cache[oldest], self.used[oldest]) = (Vec::new(), u64::MAX);
        }
        let (kernel, mut kernel_row) = (self.kernel, Vec::with_capacity(self.rows.len() + BLOCK));
        if kernel.form == Form::Rbf {
            self.sum_over_columns(i, |cell, own| (own - cell) * (cell - own) * kernel.gamma, &mut kernel_row);
            exponentiate(&mut kernel_row);
        } else {
            self.sum_over_columns(i, |cell, own| own * cell, &mut kernel_row);
            kernel_row.iter_mut().for_each(|measure| *measure = kernel.of(*measure));
        }
        kernel_row
    }

    /// Lists, for each row, the sum of a `term` of each of its cells and that of row `i`.
    #[inline(always)]
    fn sum_over_columns(&self, i: usize, term: impl Fn(f64x2, f64x2) -> f64x2, out: &mut Vec<f64>) {
        let own_block = &self.cells[i / BLOCK * self.width..][..self.width];
        let own_row: Vec<f64x2> = own_block.iter().map(|column| f64x2::splat(cast_slice(column)[i % BLOCK])).collect();
        for block in self.cells.chunks_exact(self.width) {
            let mut sums = Block::default();
            for (column, &own) in block.iter().zip(&own_row) {
                (0..BLOCK / 2).for_each(|vector| sums[vector] += term(column[vector], own));
            }
            out.extend_from_slice(cast_slice(&sums));
        }
        out.truncate(self.rows.len());
    }
}
