//! The one source of chance. Its draws are the same natively and in wasm, on every release.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    /// Each `stream` of one seed is independent: a tree's number, say.
    pub fn new(seed: u32, stream: u32) -> Self {
        Self(Pcg32::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)))
    }

    /// Uniform on [0, 1).
    pub(crate) fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// Uniform on `0..count`. Drawn as a `u32`, because `usize` differs between targets.
    #[inline]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub(crate) fn seed(&mut self) -> u32 {
        self.0.random()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}
