//! The one grower: take the oldest open node, find its best split, deal its rows to the children.
//!
//! An open node has its rows listed once for each column, in that column's order. Dealing keeps
//! the order, so nothing is sorted again. The lists of one level share a buffer.

use std::collections::VecDeque;
use std::rc::Rc;

use super::criterion::Piece;
use super::node::Tree;
use super::rules::{Method, Rules, Sorted};
use super::search::{Candidate, Lineup, Search};
use crate::data::Random;
use crate::numeric::argmax;

/// About this many cells are read in a millisecond or two.
pub const SLICE: usize = 100_000;
/// The most fractions that rows with missing cells are cut into. Past it they follow the largest branch.
pub(super) const MAX_FRACTIONS: usize = 1_000_000;

pub enum Growth {
    Working,
    Split(usize, Candidate),
    Done,
}

#[derive(Clone, Copy)]
struct Open {
    node: usize,
    depth: usize,
    /// Where its lists start in its level's buffer.
    start: usize,
    rows: usize,
}

/// Where a branch's rows are being written.
#[derive(Clone, Copy, Default)]
struct Lane {
    rows: usize,
    cursor: usize,
    /// 0 for a child that will not be split: its rows all land on one spare place.
    stride: usize,
}

pub struct Grower {
    pub tree: Tree,
    /// How many cells have been read. The caller may reset it.
    pub effort: usize,
    pub(super) search: Search,
    sorted: Rc<Sorted>,
    rules: Rules,
    random: Random,
    /// The rows, by index, and then any fractions of them.
    pieces: Vec<Piece>,
    open: VecDeque<Open>,
    /// The lists of the nodes at `depth`, and of their children.
    level: Vec<u32>,
    next_level: Vec<u32>,
    depth: usize,
    /// The order in which columns are tried, and how many have been at the oldest open node.
    columns: Vec<usize>,
    tried: usize,
    /// Each piece's branch. From the number of branches up, it locates the piece's fractions instead.
    goes: Vec<u32>,
    lanes: Vec<Lane>,
    /// The branches that a spread row goes down.
    spread_over: Vec<usize>,
    dealt_ids: Vec<u32>,
    dealt: Vec<Piece>,
}

impl Grower {
    /// Rows of weight 0 are left out.
    pub fn new(sorted: Rc<Sorted>, rules: Rules, weights: &[f64]) -> Self {
        let mut grower = Self {
            tree: Tree::default(),
            effort: 0,
            search: Search::default(),
            sorted,
            rules,
            random: Random::new(0, 0),
            pieces: Vec::new(),
            open: VecDeque::new(),
            level: Vec::new(),
            next_level: Vec::new(),
            depth: 0,
            columns: Vec::new(),
            tried: 0,
            goes: Vec::new(),
            lanes: Vec::new(),
            spread_over: Vec::new(),
            dealt_ids: Vec::new(),
            dealt: Vec::new(),
        };
        grower.restart(weights, Random::new(0, 0));
        grower
    }

    /// Begins another tree in the same buffers. `random` draws the columns, if the rules ask for that.
    pub fn restart(&mut self, weights: &[f64], random: Random) {
        let data = &self.sorted.data;
        self.pieces.clear();
        self.pieces.extend(weights.iter().enumerate().map(|(row, &weight)| Piece::new(data, row, weight)));
        self.dealt.clear();
        self.dealt.extend(self.pieces.iter().filter(|piece| piece.weight > 0.0));
        self.goes.resize(weights.len(), 0);
        self.columns = (0..data.width()).collect();
        self.level.clear();
        self.next_level.clear();
        self.open.clear();
        (self.random, self.depth, self.tried) = (random, 0, 0);
        self.tree.reset(data.classes);
        let root = Open { node: 0, depth: 0, start: 0, rows: self.dealt.len() };
        if self.tree.record(0, 0, &self.dealt, self.rules.criterion) && self.may_split(root) {
            self.open.push_back(root);
        }
    }

    /// The early-stopping rules that need no search.
    fn may_split(&self, open: Open) -> bool {
        let Rules { method, max_depth, min_split, min_leaf, .. } = self.rules;
        open.depth < max_depth
            && open.rows >= min_split
            && (method != Method::Cart || open.rows as f64 >= 2.0 * min_leaf)
    }

    /// The share of the rows that have reached their leaves.
    pub fn progress(&self) -> f64 {
        let waiting: usize = self.open.iter().map(|open| open.rows).sum();
        1.0 - waiting as f64 / self.pieces.len() as f64
    }

    /// Works on the oldest open node, for a slice at most.
    pub fn advance(&mut self) -> Growth {
        let Some(&open) = self.open.front() else { return Growth::Done };
        if !self.search_columns(open) {
            return Growth::Working;
        }
        self.open.pop_front();
        let Some(best) = self.search.choose(self.rules.method).cloned() else { return Growth::Working };
        self.tree.sprout(open.node, self.search.split(&best));
        self.deal(open, best.column);
        Growth::Split(open.node, best)
    }

    /// Takes back the split that was just made.
    pub(super) fn undo(&mut self, node: usize) {
        let children = self.tree.children(node);
        while self.open.back().is_some_and(|open| children.contains(&open.node)) {
            self.open.pop_back();
        }
        self.tree.cut(node);
    }

    /// Finds the root's candidates, and splits nothing.
    pub(super) fn survey(mut self) -> Search {
        while self.open.front().copied().is_some_and(|root| !self.search_columns(root)) {}
        self.search
    }

    /// Returns whether the search is complete.
    fn search_columns(&mut self, open: Open) -> bool {
        let (width, pause) = (self.columns.len(), self.effort + SLICE);
        if self.level.is_empty() {
            if self.sorted.sort_one() {
                self.effort += 8 * open.rows;
                return false;
            }
            for column in 0..width {
                let order = self.sorted.order(column).iter();
                self.level.extend(order.filter(|&&row| self.pieces[row as usize].weight > 0.0));
            }
        }
        if open.depth > self.depth {
            std::mem::swap(&mut self.level, &mut self.next_level);
            self.next_level.clear();
            self.depth = open.depth;
        }
        let lineup = |column: usize| {
            let ids = &self.level[open.start + column * open.rows..][..open.rows];
            Lineup { sorted: &self.sorted, rules: &self.rules, column, pieces: &self.pieces, ids }
        };
        if self.tried == 0 {
            let centre = if self.sorted.data.classes == 0 { self.tree.answer(open.node)[0] } else { 0.0 };
            self.search.begin(lineup(0), centre, self.tree.losses[open.node]);
        }
        // A forest looks past its share of the columns until one of them can split.
        while self.tried < width && (self.tried < self.rules.columns || self.search.candidates.is_empty()) {
            if self.effort >= pause {
                return false;
            }
            if self.rules.columns <= width {
                self.columns.swap(self.tried, self.tried + self.random.below(width - self.tried));
            }
            self.search.try_column(lineup(self.columns[self.tried]));
            self.tried += 1;
            self.effort += open.rows + 16;
        }
        self.tried = 0;
        true
    }

    /// Gives each child its answer, and those that may be split their lists.
    fn deal(&mut self, parent: Open, column: usize) {
        let list = |column: usize| parent.start + column * parent.rows..parent.start + (column + 1) * parent.rows;
        self.assign(parent.node, column, list(column));
        let mut total = 0;
        for lane in &mut self.lanes {
            (lane.cursor, lane.stride) = (total, 1);
            total += lane.rows;
        }
        self.dealt_ids.resize(total, 0);
        scatter(&self.level[list(column)], &self.goes, &self.spread_over, &mut self.lanes, &mut self.dealt_ids);
        self.dealt.clear();
        self.dealt.extend(self.dealt_ids.iter().map(|&id| self.pieces[id as usize]));

        let (width, spare) = (self.columns.len(), self.next_level.len());
        let mut end = spare + 1;
        for (branch, node) in self.tree.children(parent.node).enumerate() {
            let Lane { rows, cursor, .. } = self.lanes[branch];
            let child = Open { node, depth: parent.depth + 1, start: end, rows };
            let mixed = self.tree.record(node, parent.node, &self.dealt[cursor - rows..cursor], self.rules.criterion);
            self.lanes[branch] = Lane { rows, cursor: spare, stride: 0 };
            if mixed && self.may_split(child) {
                self.lanes[branch] = Lane { rows, cursor: end, stride: 1 };
                self.open.push_back(child);
                end += rows * width;
            }
        }
        if end > spare + 1 {
            self.next_level.resize(end, 0);
            for column in 0..width {
                let ids = &self.level[list(column)];
                scatter(ids, &self.goes, &self.spread_over, &mut self.lanes, &mut self.next_level);
            }
        }
        self.effort += total * (4 + width) / 4;
    }

    /// Notes each row's branch, and counts the rows of each.
    fn assign(&mut self, node: usize, column: usize, list: std::ops::Range<usize>) {
        let (Some(split), data, ids) = (self.tree.split(node), &self.sorted.data, &self.level[list]) else { return };
        self.lanes.clear();
        self.lanes.resize(split.branches(), Lane::default());
        let mut placed = 0;
        for &id in ids {
            let Some(branch) = split.branch(data.cell(self.pieces[id as usize].row as usize, column)) else { break };
            self.goes[id as usize] = branch as u32;
            self.lanes[branch].rows += 1;
            placed += 1;
        }
        let (known, unknown) = ids.split_at(placed);
        if unknown.is_empty() {
            return;
        }

        let mut shares = vec![0.0; split.branches()];
        known.iter().for_each(|&id| shares[self.goes[id as usize] as usize] += self.pieces[id as usize].weight);
        let room = data.rows() + MAX_FRACTIONS * 8 / data.width().max(8);
        self.spread_over = spread(&mut shares, unknown.len(), room.saturating_sub(self.pieces.len()));
        for &id in unknown {
            let piece = self.pieces[id as usize];
            if let [only] = self.spread_over[..] {
                self.goes[id as usize] = only as u32;
            } else {
                self.goes[id as usize] = (shares.len() + self.pieces.len()) as u32;
                self.pieces.extend(self.spread_over.iter().map(|&branch| piece.times(shares[branch])));
            }
        }
        self.spread_over.iter().for_each(|&branch| self.lanes[branch].rows += unknown.len());
        self.goes.resize(self.pieces.len(), 0);
    }
}

/// Turns the branches' known weights into shares, and lists the branches that `unknown` rows go
/// down: all that have a share, if there is `room` for so many fractions.
#[inline(never)]
pub(super) fn spread(shares: &mut [f64], unknown: usize, room: usize) -> Vec<usize> {
    crate::numeric::normalise(shares);
    let taken: Vec<usize> = (0..shares.len()).filter(|&branch| shares[branch] > 0.0).collect();
    if taken.len().saturating_mul(unknown) <= room {
        return taken;
    }
    let largest = argmax(shares);
    shares[largest] = 1.0;
    vec![largest]
}

/// Writes each of `ids` to its branch's lane, in order.
#[inline(never)]
fn scatter(ids: &[u32], goes: &[u32], spread_over: &[usize], lanes: &mut [Lane], out: &mut [u32]) {
    let branches = lanes.len() as u32;
    let mut write = |branch: usize, id: u32| {
        let lane = &mut lanes[branch];
        out[lane.cursor] = id;
        lane.cursor += lane.stride;
    };
    for &id in ids {
        match goes[id as usize] {
            branch if branch < branches => write(branch as usize, id),
            fractions => spread_over.iter().zip(fractions - branches..).for_each(|(&branch, id)| write(branch, id)),
        }
    }
}
