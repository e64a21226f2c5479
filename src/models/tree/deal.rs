//! Dealing a node's rows to its branches, without changing their order.

use super::criterion::Piece;
use super::node::{Split, Test};
use crate::data::Dataset;
use crate::numeric::{argmax, normalise};

/// The most fractions that rows with missing cells are cut into. Past it they follow the largest branch.
const MAX_FRACTIONS: usize = 1_000_000;

/// Where a branch's rows are being written.
#[derive(Clone, Copy, Default)]
pub struct Lane {
    pub rows: usize,
    cursor: usize,
}

/// The grower's dealer, which works on indices of pieces and keeps its buffers.
#[derive(Default)]
pub struct Dealer {
    pub lanes: Vec<Lane>,
    /// The node's rows, branch after branch.
    pub dealt: Vec<u32>,
    /// Each piece's branch. From the number of branches up, it locates the piece's fractions instead.
    goes: Vec<u32>,
    /// The branches that a row without the cell goes down.
    spread_over: Vec<usize>,
}

impl Dealer {
    /// Finds each row's branch. `ids` are in the order of the split's column. Fractions are added to `pieces`.
    pub fn assign(&mut self, split: Split, data: &Dataset, pieces: &mut Vec<Piece>, ids: &[u32]) {
        let cell = |id: u32| data.cell(pieces[id as usize].row as usize, split.column);
        self.goes.resize(pieces.len(), 0);
        self.lanes.clear();
        self.lanes.resize(split.branches(), Lane::default());
        self.spread_over.clear();
        let mut rest = ids;
        while let Some(lowest) = rest.first().map(|&id| cell(id))
            && let Some(branch) = split.branch(lowest)
        {
            let is_interval = split.test == Test::Cuts;
            let limit = if is_interval { split.keys.get(branch).copied().unwrap_or(f64::INFINITY) } else { lowest };
            let count = if lowest.is_nan() { rest.len() } else { rest.partition_point(|&id| cell(id) <= limit) };
            rest[..count].iter().for_each(|&id| self.goes[id as usize] = branch as u32);
            self.lanes[branch].rows += count;
            rest = &rest[count..];
        }
        self.dealt.clear();
        if split.test != Test::Subset && !cell(ids[ids.len() - 1]).is_nan() {
            return self.dealt.extend_from_slice(ids);
        }
        if !rest.is_empty() {
            let room = data.rows() + MAX_FRACTIONS * 8 / data.width().max(8);
            self.share_out(ids.split_at(ids.len() - rest.len()), room.saturating_sub(pieces.len()), pieces);
        }
        self.dealt.resize(self.lanes.iter().map(|lane| lane.rows).sum(), 0);
        self.scatter(ids);
    }

    #[cold]
    fn share_out(&mut self, (known, unknown): (&[u32], &[u32]), room: usize, pieces: &mut Vec<Piece>) {
        let mut shares = vec![0.0; self.lanes.len()];
        known.iter().for_each(|&id| shares[self.goes[id as usize] as usize] += pieces[id as usize].weight);
        self.spread_over = spread(&mut shares, unknown.len(), room);
        for &id in unknown {
            let piece = pieces[id as usize];
            if let [only] = self.spread_over[..] {
                self.goes[id as usize] = only as u32;
            } else {
                self.goes[id as usize] = (shares.len() + pieces.len()) as u32;
                pieces.extend(self.spread_over.iter().map(|&branch| piece.times(shares[branch])));
            }
        }
        self.spread_over.iter().for_each(|&branch| self.lanes[branch].rows += unknown.len());
    }

    /// Writes the node's rows to `dealt`, each branch's in the order of `ids`.
    #[inline(never)]
    pub fn scatter(&mut self, ids: &[u32]) {
        let (branches, goes, out) = (self.lanes.len() as u32, &self.goes[..], &mut self.dealt[..]);
        if let ([first, _], []) = (&self.lanes[..], &self.spread_over[..]) {
            // The common case, with no jump for the processor to guess.
            let (mut low, mut high) = (0, first.rows);
            for &id in ids {
                let branch = goes[id as usize] as usize;
                out[low ^ ((low ^ high) & branch.wrapping_neg())] = id;
                low += 1 - branch;
                high += branch;
            }
            return;
        }
        let mut total = 0;
        for lane in &mut self.lanes {
            lane.cursor = total;
            total += lane.rows;
        }
        let mut write = |branch: usize, id: u32| {
            let lane = &mut self.lanes[branch];
            out[lane.cursor] = id;
            lane.cursor += 1;
        };
        for &id in ids {
            match goes[id as usize] {
                branch if branch < branches => write(branch as usize, id),
                first => self.spread_over.iter().zip(first - branches..).for_each(|(&branch, id)| write(branch, id)),
            }
        }
    }
}

/// Turns the branches' known weights into shares, and lists the branches that `unknown` rows go
/// down: all that have a share, if there is `room` for so many fractions.
#[inline(never)]
fn spread(shares: &mut [f64], unknown: usize, room: usize) -> Vec<usize> {
    normalise(shares);
    let taken: Vec<usize> = (0..shares.len()).filter(|&branch| shares[branch] > 0.0).collect();
    if taken.len().saturating_mul(unknown) <= room {
        return taken;
    }
    let largest = argmax(shares);
    shares[largest] = 1.0;
    vec![largest]
}

/// The rows of each branch, for the pruners. One without the cell is shared out as the others are, if there
/// is room beside the pieces that the caller is already `holding`.
#[inline(never)]
pub fn deal(split: Option<Split>, data: &Dataset, rows: &[Piece], holding: usize) -> Vec<Vec<Piece>> {
    let Some(split) = split else { return Vec::new() };
    let (mut dealt, mut unknown) = (vec![Vec::new(); split.branches()], Vec::new());
    for &row in rows {
        let branch = split.branch(data.cell(row.row as usize, split.column));
        branch.map_or(&mut unknown, |branch| &mut dealt[branch]).push(row);
    }
    if !unknown.is_empty() {
        let mut shares: Vec<f64> = dealt.iter().map(|rows| rows.iter().map(|row| row.weight).sum()).collect();
        let room = (4 * MAX_FRACTIONS).saturating_sub(holding).min(MAX_FRACTIONS);
        for branch in spread(&mut shares, unknown.len(), room) {
            dealt[branch].extend(unknown.iter().map(|row| row.times(shares[branch])));
        }
    }
    dealt
}

/// Nodes that are yet to be visited, each with its rows. The last to come is the first to go.
#[derive(Default)]
pub struct Pending {
    nodes: Vec<(usize, Vec<Piece>)>,
    pieces: usize,
}

impl Pending {
    #[inline(never)]
    pub fn of(node: usize, rows: Vec<Piece>) -> Self {
        let mut pending = Self::default();
        pending.push(node, rows);
        pending
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline(never)]
    pub fn push(&mut self, node: usize, rows: Vec<Piece>) {
        self.pieces += rows.len();
        self.nodes.push((node, rows));
    }

    #[inline(never)]
    pub fn pop(&mut self) -> Option<(usize, Vec<Piece>)> {
        self.nodes.pop().inspect(|(_, rows)| self.pieces -= rows.len())
    }

    /// A node's rows, branch by branch.
    pub fn deal(&self, split: Option<Split>, data: &Dataset, rows: &[Piece]) -> Vec<Vec<Piece>> {
        deal(split, data, rows, self.pieces)
    }
}
