//! The K nearest rows so far, which is all that a search keeps.

use std::collections::BinaryHeap;

/// Ordered by key, then by row. The bits of a float that is not negative sort as it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Neighbour(u64, u32);

impl Neighbour {
    pub(super) fn new(key: f64, row: u32) -> Self {
        Self(key.to_bits(), row)
    }

    pub(super) fn key(&self) -> f64 {
        f64::from_bits(self.0)
    }

    pub(super) fn row(&self) -> usize {
        self.1 as usize
    }
}

pub(super) struct Best<'a> {
    pub k: usize,
    /// What a row must beat: the K-th best, once there are K.
    pub worst: Neighbour,
    found: BinaryHeap<Neighbour>,
    /// Which rows may be found, and one that may not.
    members: &'a [bool],
    skip: Option<usize>,
}

impl<'a> Best<'a> {
    pub(super) fn new(k: usize, members: &'a [bool], skip: Option<usize>) -> Self {
        let found = BinaryHeap::with_capacity(k.min(members.len()));
        Self { k, worst: Neighbour::new(f64::INFINITY, 0), found, members, skip }
    }

    #[inline]
    pub(super) fn may_hold(&self, row: usize) -> bool {
        self.members[row] && self.skip != Some(row)
    }

    #[inline]
    pub(super) fn offer(&mut self, key: f64, row: usize) {
        let candidate = Neighbour::new(key, row as u32);
        if candidate >= self.worst || !self.may_hold(row) {
            return;
        }
        if self.found.len() < self.k {
            self.found.push(candidate);
        } else if let Some(mut worst) = self.found.peek_mut() {
            *worst = candidate;
        }
        if let Some(&worst) = self.found.peek().filter(|_| self.found.len() == self.k) {
            self.worst = worst;
        }
    }

    pub(super) fn into_heap(self) -> BinaryHeap<Neighbour> {
        self.found
    }
}
