//! A k-d tree: halve the points again and again along their widest column, and keep each part's
//! bounding box. A search skips every box that is farther away than its K-th best row so far.
//! Where too few are skipped, `scan` finds the same rows sooner.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::best::{Best, Neighbour};
use super::scan::Scan;
use super::select::nth_smallest;
use super::space::{Metric, Space};
use crate::numeric::{argmax, argsort};

const LEAF_ROWS: usize = 12;
const NO_ROW: u32 = u32::MAX;
/// With up to this many columns the tree is always used, and with more than the second it is not even tried.
const NARROW: usize = 3;
const WIDEST_TREE: usize = 24;
/// A scan measures about this many rows in the time that the tree measures one row or box.
const SCAN_SPEED: i64 = 10;
/// The tree is given up once it has lost the time of this many scans, and of this many rows more.
const PATIENCE: [i64; 2] = [8, 100_000];

/// The root is node 1, and node i has the children 2i and 2i + 1, each with half of its rows.
struct Tree {
    order: Vec<u32>,
    /// `[low, high]` for each node and column. Unbounded where a cell is missing.
    boxes: Vec<[f64; 2]>,
    leaf_of: Vec<u32>,
}

/// Painting needs no tree and predicting needs no copies, so each is found on first use.
pub(super) struct Index {
    pub space: Space,
    tree: OnceCell<Tree>,
    scan: OnceCell<Scan>,
    /// How much longer the tree's searches have taken than scans would have, in rows scanned.
    lost: Cell<i64>,
    originals: OnceCell<Vec<u32>>,
}

/// The rows that a search may find.
#[derive(Clone)]
pub(super) struct Members {
    rows: Vec<bool>,
    /// The earliest member under each node. It settles ties, and shows which nodes are empty.
    earliest: OnceCell<Vec<u32>>,
}

fn halves(rows: &Range<usize>) -> [Range<usize>; 2] {
    let middle = rows.start + rows.len() / 2;
    [rows.start..middle, middle..rows.end]
}

impl Tree {
    fn grow(&mut self, space: &Space, node: usize, rows: Range<usize>) {
        let bounds = &mut self.boxes[node * space.width..][..space.width];
        let order = &mut self.order[rows.clone()];
        let mut spreads = Vec::with_capacity(space.width);
        for (j, bound) in bounds.iter_mut().enumerate() {
            let (mut low, mut high, mut missing) = (f64::INFINITY, f64::NEG_INFINITY, false);
            for cell in order.iter().map(|&row| space.point(row as usize)[j]) {
                (low, high) = (if cell < low { cell } else { low }, if cell > high { cell } else { high });
                missing |= cell.is_nan();
            }
            *bound = if missing { [f64::NEG_INFINITY, f64::INFINITY] } else { [low, high] };
            spreads.push(if space.metric == Metric::Gower { space.mismatch(j, high - low) } else { high - low });
        }
        if order.len() <= LEAF_ROWS {
            order.iter().for_each(|&row| self.leaf_of[row as usize] = node as u32);
            return;
        }
        let widest = argmax(&spreads);
        let cell = |row: u32| space.point(row as usize)[widest].min(f64::INFINITY);
        let median = nth_smallest(&mut order.iter().map(|&row| cell(row)).collect::<Vec<_>>(), order.len() / 2);
        // Equal cells keep their order, so that the earliest of many copies share a few leaves.
        let mut sides = [Vec::new(), Vec::new(), Vec::new()];
        order
            .iter()
            .for_each(|&row| sides[usize::from(cell(row) >= median) + usize::from(cell(row) > median)].push(row));
        order.copy_from_slice(&sides.concat());
        for (side, half) in halves(&rows).into_iter().enumerate() {
            self.grow(space, 2 * node + side, half);
        }
    }

    fn mark(&self, earliest: &mut [u32], row: usize) {
        let mut node = self.leaf_of[row] as usize;
        while node > 0 && earliest[node] > row as u32 {
            earliest[node] = row as u32;
            node /= 2;
        }
    }
}

impl Members {
    pub(super) fn new(rows: Vec<bool>) -> Self {
        Self { rows, earliest: OnceCell::new() }
    }

    pub(super) fn has(&self, row: usize) -> bool {
        self.rows[row]
    }

    pub(super) fn count(&self) -> usize {
        self.rows.iter().filter(|&&member| member).count()
    }

    pub(super) fn add(&mut self, row: usize, index: &Index) {
        self.rows[row] = true;
        if let Some(earliest) = self.earliest.get_mut() {
            index.tree().mark(earliest, row);
        }
    }

    pub(super) fn remove(&mut self, row: usize) {
        self.rows[row] = false;
        self.earliest.take();
    }
}

impl Index {
    pub(super) fn new(space: Space) -> Self {
        Self { space, tree: OnceCell::new(), scan: OnceCell::new(), lost: Cell::new(0), originals: OnceCell::new() }
    }

    fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let rows = self.space.rows();
            let nodes = 2 * rows.div_ceil(LEAF_ROWS).next_power_of_two();
            let boxes = vec![[0.0; 2]; nodes * self.space.width];
            let mut tree = Tree { order: (0..rows as u32).collect(), boxes, leaf_of: vec![0; rows] };
            tree.grow(&self.space, 1, 0..rows);
            tree
        })
    }

    /// For each row, itself or an earlier row with the very same point.
    pub(super) fn originals(&self) -> &[u32] {
        self.originals.get_or_init(|| {
            let bits = |row: u32| self.space.point(row as usize).iter().map(|cell| cell.to_bits());
            let mix = |hash: u64, cell: u64| (hash ^ cell).rotate_left(29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mut originals: Vec<u32> = (0..self.space.rows() as u32).collect();
            let hashes: Vec<f64> = originals.iter().map(|&row| bits(row).fold(0, mix) as f64).collect();
            for pair in argsort(&hashes).windows(2).filter(|pair| bits(pair[0]).eq(bits(pair[1]))) {
                originals[pair[1] as usize] = originals[pair[0] as usize];
            }
            originals
        })
    }

    /// The `k` members nearest to a point, other than `skip`, in no particular order.
    pub(super) fn nearest(&self, point: &[f64], k: usize, members: &Members, skip: Option<usize>) -> Vec<Neighbour> {
        let (space, mut best) = (&self.space, Best::new(k, &members.rows, skip));
        if self.is_scanned() {
            self.scan.get_or_init(|| Scan::new(space)).search(space, point, &mut best);
            return best.into_heap().into_sorted_vec();
        }
        let tree = self.tree();
        let earliest = members.earliest.get_or_init(|| {
            let mut earliest = vec![NO_ROW; tree.boxes.len() / space.width];
            (0..space.rows()).filter(|&row| members.has(row)).for_each(|row| tree.mark(&mut earliest, row));
            earliest
        });
        let mut search = Search { space, tree, earliest, point, best, measured: 0 };
        search.visit(1, 0..space.rows());
        self.lost.set(self.lost.get() + SCAN_SPEED * search.measured - space.rows() as i64);
        // Votes are summed in this order, so it must not depend on which search was made.
        let found = search.best.into_heap();
        if space.width > NARROW { found.into_sorted_vec() } else { found.into_vec() }
    }

    /// A starter has no scan, since it leaves wide tables to the whole engine.
    pub(super) fn is_scanned(&self) -> bool {
        let (width, rows) = (self.space.width, self.space.rows() as i64);
        let tree_is_slow =
            width > WIDEST_TREE || (width > NARROW && self.lost.get() > PATIENCE[0] * rows + PATIENCE[1]);
        cfg!(feature = "reports") && tree_is_slow
    }
}

struct Search<'a> {
    space: &'a Space,
    tree: &'a Tree,
    earliest: &'a [u32],
    point: &'a [f64],
    best: Best<'a>,
    /// How many rows and boxes have been.
    measured: i64,
}

impl Search<'_> {
    fn visit(&mut self, node: usize, rows: Range<usize>) {
        if rows.len() <= LEAF_ROWS {
            self.measured += rows.len() as i64;
            for row in self.tree.order[rows].iter().map(|&row| row as usize) {
                self.best.offer(self.space.key(self.point, self.space.point(row)), row);
            }
            return;
        }
        self.measured += 2;
        let (halves, hopes) = (halves(&rows), [self.best_hope(2 * node), self.best_hope(2 * node + 1)]);
        let nearer = usize::from(hopes[1] < hopes[0]);
        for side in [nearer, 1 - nearer] {
            if hopes[side].row() != NO_ROW as usize && hopes[side] < self.best.worst {
                self.visit(2 * node + side, halves[side].clone());
            }
        }
    }

    /// No member under this node ranks before this.
    fn best_hope(&self, node: usize) -> Neighbour {
        let bounds = &self.tree.boxes[node * self.space.width..];
        let gap = |(&cell, &[low, high]): (&f64, &[f64; 2])| {
            let raised = if cell < low { low } else { cell };
            (cell - if raised > high { high } else { raised }).abs()
        };
        Neighbour::new(self.space.key_of_gaps(self.point.iter().zip(bounds).map(gap)), self.earliest[node])
    }
}
