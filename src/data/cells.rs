//! A table's cells, which its copies share until one of them writes.

use std::iter::repeat_n;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// Reads and writes as a slice. Cloning is free, and writing to cells that are shared copies them first.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells(Rc<[f64]>);

impl Cells {
    #[inline(never)]
    pub(crate) fn zeros(count: usize) -> Self {
        Self(repeat_n(0.0, count).collect())
    }
}

impl Deref for Cells {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl DerefMut for Cells {
    #[inline(never)]
    fn deref_mut(&mut self) -> &mut [f64] {
        Rc::make_mut(&mut self.0)
    }
}

impl From<Vec<f64>> for Cells {
    fn from(cells: Vec<f64>) -> Self {
        Self(cells.into())
    }
}

impl FromIterator<f64> for Cells {
    fn from_iter<Iter: IntoIterator<Item = f64>>(cells: Iter) -> Self {
        Self(cells.into_iter().collect())
    }
}
