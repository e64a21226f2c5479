//! A table with the order of each column, which is what trees grow from.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Dataset;
use crate::numeric::argsort;

/// A table whose columns are each sorted once, however many trees are grown from it.
pub(crate) struct Sorted {
    pub data: Rc<Dataset>,
    orders: Vec<OnceCell<Vec<u32>>>,
}

impl Sorted {
    pub(crate) fn new(data: Rc<Dataset>) -> Rc<Self> {
        Rc::new(Self { orders: vec![OnceCell::new(); data.width()], data })
    }

    /// Sorts one more column, if any is left.
    pub(crate) fn sort_one(&self) -> bool {
        self.orders.iter().position(|order| order.get().is_none()).map(|column| self.order(column)).is_some()
    }

    /// The rows by rising value, missing cells last.
    #[inline(never)]
    pub(crate) fn order(&self, column: usize) -> &[u32] {
        self.orders[column].get_or_init(|| argsort(&self.data.column(column)))
    }

    /// How many of a column's cells `below` accepts, given that it accepts the lowest ones.
    #[inline(never)]
    pub(crate) fn rank(&self, column: usize, below: &dyn Fn(f64) -> bool) -> usize {
        self.order(column).partition_point(|&row| below(self.data.cell(row as usize, column)))
    }

    /// The largest cell up to `limit`, or failing that the smallest.
    #[inline(never)]
    pub(crate) fn floor(&self, column: usize, limit: f64) -> f64 {
        self.nth(column, self.rank(column, &|cell| cell <= limit).saturating_sub(1))
    }

    /// The cell that has so many before it.
    #[inline(never)]
    pub(crate) fn nth(&self, column: usize, rank: usize) -> f64 {
        self.data.cell(self.order(column)[rank] as usize, column)
    }

    pub(crate) fn extent(&self, column: usize) -> [f64; 2] {
        [f64::NEG_INFINITY, f64::INFINITY].map(|limit| self.floor(column, limit))
    }
}
