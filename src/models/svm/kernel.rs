//! A kernel K(a, b) is the dot product of two rows in a space that is never built.
//!
//! linear a·b, polynomial (γ a·b + c)ᵈ, RBF exp(−γ‖a − b‖²), sigmoid tanh(γ a·b + c)

use super::{Gamma, KernelName, Settings};
use crate::core::NumberOr;
use crate::data::Dataset;
use crate::numeric::{add_scaled, dot, exponentiate, mean_and_variance};

/// Powers are cut off here, so that sums of them stay finite.
pub(super) const CEILING: f64 = 1e200;
/// The most kernel values that the cache holds: 64 MB.
const CACHED_VALUES: usize = 8_000_000;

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
        self.of(if self.form == Form::Rbf { a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum() } else { dot(a, b) })
    }

    /// From the squared distance for RBF, and from the dot product for the others.
    #[inline]
    pub(super) fn of(&self, measure: f64) -> f64 {
        let inner = self.gamma * measure + self.coef0;
        match self.form {
            Form::Rbf => (-self.gamma * measure).exp(),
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
    /// Column by column, so that a kernel row is computed in long runs.
    cells: Vec<f64>,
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
        let (count, mut cells) = (rows.len(), Vec::with_capacity(rows.len() * data.width()));
        for column in 0..data.width() {
            cells.extend(rows.iter().map(|&row| data.cell(row as usize, column)));
        }
        let diagonal = rows.iter().map(|&row| kernel.between(data.row(row as usize), data.row(row as usize))).collect();
        let (cache, used) = (vec![Vec::new(); count], vec![u64::MAX; count]);
        let mut gram =
            Self { kernel, rows, cells, diagonal, spread: 0.0, cache, used, clock: 0, room: CACHED_VALUES / count };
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
        let (kernel, count) = (self.kernel, self.rows.len());
        let mut kernel_row = vec![0.0; count];
        for column in self.cells.chunks(count) {
            let own = column[i];
            if kernel.form == Form::Rbf {
                kernel_row
                    .iter_mut()
                    .zip(column)
                    .for_each(|(sum, cell)| *sum -= (cell - own) * (cell - own) * kernel.gamma);
            } else {
                add_scaled(&mut kernel_row, own, column);
            }
        }
        if kernel.form == Form::Rbf {
            exponentiate(&mut kernel_row);
        } else {
            kernel_row.iter_mut().for_each(|measure| *measure = kernel.of(*measure));
        }
        kernel_row
    }
}
