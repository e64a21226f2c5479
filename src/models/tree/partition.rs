//! A stable partition of a node's rows among its branches: each branch's rows keep their order.

use super::criterion::Instance;
use super::node::{Split, Test};
use crate::data::Dataset;
use crate::numeric::{argmax, normalise};

/// The most fractions that rows with missing cells are cut into. Past it they follow the largest branch.
const MAX_FRACTIONS: usize = 1_000_000;

/// Where a branch's rows are being written.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub rows: usize,
    cursor: usize,
}

/// The grower's partition, which works on indices of instances and keeps its buffers.
#[derive(Default)]
pub(super) struct Partition {
    pub branches: Vec<Branch>,
    /// The node's rows, branch after branch.
    pub ids: Vec<u32>,
    /// Each instance's branch. From the number of branches up, it locates the instance's fractions instead.
    branch_of: Vec<u32>,
    /// The branches that a row without the cell goes down.
    spread_over: Vec<usize>,
}

impl Partition {
    /// Finds each row's branch. `ids` are in the order of the split's column. Fractions are added to `instances`.
    pub(super) fn assign(&mut self, split: Split, data: &Dataset, instances: &mut Vec<Instance>, ids: &[u32]) {
        let cell = |id: u32| data.cell(instances[id as usize].row as usize, split.column);
        self.branch_of.resize(instances.len(), 0);
        self.branches.clear();
        self.branches.resize(split.branches(), Branch::default());
        self.spread_over.clear();
        let mut rest = ids;
        while let Some(lowest) = rest.first().map(|&id| cell(id))
            && let Some(branch) = split.branch(lowest)
        {
            let is_interval = split.test == Test::Cuts;
            let limit = if is_interval { split.keys.get(branch).copied().unwrap_or(f64::INFINITY) } else { lowest };
            let count = if lowest.is_nan() { rest.len() } else { rest.partition_point(|&id| cell(id) <= limit) };
            rest[..count].iter().for_each(|&id| self.branch_of[id as usize] = branch as u32);
            self.branches[branch].rows += count;
            rest = &rest[count..];
        }
        self.ids.clear();
        if split.test != Test::Subset && !cell(ids[ids.len() - 1]).is_nan() {
            return self.ids.extend_from_slice(ids);
        }
        if !rest.is_empty() {
            let room = data.rows() + MAX_FRACTIONS * 8 / data.width().max(8);
            self.share_out(ids.split_at(ids.len() - rest.len()), room.saturating_sub(instances.len()), instances);
        }
        self.ids.resize(self.branches.iter().map(|branch| branch.rows).sum(), 0);
        self.scatter(ids);
    }

    #[cold]
    fn share_out(&mut self, (known, unknown): (&[u32], &[u32]), room: usize, instances: &mut Vec<Instance>) {
        let mut shares = vec![0.0; self.branches.len()];
        known.iter().for_each(|&id| shares[self.branch_of[id as usize] as usize] += instances[id as usize].weight);
        self.spread_over = spread(&mut shares, unknown.len(), room);
        for &id in unknown {
            let instance = instances[id as usize];
            if let [only] = self.spread_over[..] {
                self.branch_of[id as usize] = only as u32;
            } else {
                self.branch_of[id as usize] = (shares.len() + instances.len()) as u32;
                instances.extend(self.spread_over.iter().map(|&branch| instance.times(shares[branch])));
            }
        }
        self.spread_over.iter().for_each(|&branch| self.branches[branch].rows += unknown.len());
    }

    /// Writes the node's rows to `self.ids`, each branch's in the order given.
    #[inline(never)]
    pub(super) fn scatter(&mut self, ids: &[u32]) {
        let (branches, branch_of, out) = (self.branches.len() as u32, &self.branch_of[..], &mut self.ids[..]);
        if let ([first, _], []) = (&self.branches[..], &self.spread_over[..]) {
            // The common case, with no jump for the processor to guess.
            let (mut low, mut high) = (0, first.rows);
            for &id in ids {
                let branch = branch_of[id as usize] as usize;
                out[low ^ ((low ^ high) & branch.wrapping_neg())] = id;
                low += 1 - branch;
                high += branch;
            }
            return;
        }
        let mut total = 0;
        for branch in &mut self.branches {
            branch.cursor = total;
            total += branch.rows;
        }
        let mut write = |branch: usize, id: u32| {
            let cursor = &mut self.branches[branch].cursor;
            out[*cursor] = id;
            *cursor += 1;
        };
        for &id in ids {
            match branch_of[id as usize] {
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
/// is room beside the instances that the caller is already `holding`.
#[inline(never)]
pub(super) fn partition(split: Option<Split>, data: &Dataset, rows: &[Instance], holding: usize) -> Vec<Vec<Instance>> {
    let Some(split) = split else { return Vec::new() };
    let (mut parts, mut unknown) = (vec![Vec::new(); split.branches()], Vec::new());
    for &row in rows {
        let branch = split.branch(data.cell(row.row as usize, split.column));
        branch.map_or(&mut unknown, |branch| &mut parts[branch]).push(row);
    }
    if !unknown.is_empty() {
        let mut shares: Vec<f64> = parts.iter().map(|rows| rows.iter().map(|row| row.weight).sum()).collect();
        let room = (4 * MAX_FRACTIONS).saturating_sub(holding).min(MAX_FRACTIONS);
        for branch in spread(&mut shares, unknown.len(), room) {
            parts[branch].extend(unknown.iter().map(|row| row.times(shares[branch])));
        }
    }
    parts
}

/// Nodes that are yet to be visited, each with its rows. The last to come is the first to go.
#[derive(Default)]
pub(super) struct Pending {
    nodes: Vec<(usize, Vec<Instance>)>,
    instances: usize,
}

impl Pending {
    #[inline(never)]
    pub(super) fn of(node: usize, rows: Vec<Instance>) -> Self {
        let mut pending = Self::default();
        pending.push(node, rows);
        pending
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline(never)]
    pub(super) fn push(&mut self, node: usize, rows: Vec<Instance>) {
        self.instances += rows.len();
        self.nodes.push((node, rows));
    }

    #[inline(never)]
    pub(super) fn pop(&mut self) -> Option<(usize, Vec<Instance>)> {
        self.nodes.pop().inspect(|(_, rows)| self.instances -= rows.len())
    }

    /// A node's rows, branch by branch.
    pub(super) fn partition(&self, split: Option<Split>, data: &Dataset, rows: &[Instance]) -> Vec<Vec<Instance>> {
        partition(split, data, rows, self.instances)
    }
}
