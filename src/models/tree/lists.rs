//! The open nodes' rows, listed once for each column in that column's order.
//!
//! A node has the same span of every list. Its branches take that span over, so growing needs no more
//! memory than the root did. Only when fractions of rows make them longer do they move to the lists' end.

use std::collections::VecDeque;

use super::criterion::Instance;
use super::partition::Partition;
use crate::data::Sorted;

/// A node that may yet be split.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub node: usize,
    pub depth: usize,
    /// Where its span starts.
    pub start: usize,
    pub rows: usize,
}

#[derive(Default)]
pub(super) struct Lists {
    columns: Vec<Vec<u32>>,
    /// How much of each list is in use; 0 until they are filled.
    pub length: usize,
    /// The length that they can reach without moving.
    room: usize,
}

impl Lists {
    /// Lists the root's rows, which are those that have weight.
    pub(super) fn fill(&mut self, sorted: &Sorted, instances: &[Instance], rows: usize) {
        self.columns.resize(sorted.data.width(), Vec::new());
        for (column, list) in self.columns.iter_mut().enumerate() {
            list.clear();
            if rows == instances.len() {
                list.extend_from_slice(sorted.order(column));
            } else {
                keep_weighted(sorted.order(column), instances, list);
            }
        }
        (self.length, self.room) = (rows, instances.len());
    }

    #[inline]
    pub(super) fn of(&self, open: Open, column: usize) -> &[u32] {
        &self.columns[column][open.start..][..open.rows]
    }

    /// Where the branches of `parent` start, if they have so many rows in all.
    pub(super) fn start_for(&self, parent: Open, rows: usize) -> usize {
        if rows == parent.rows { parent.start } else { self.length }
    }

    /// Lists the branches that `partition` has assigned. `open` has those that need it, among the other open nodes.
    pub(super) fn partition(
        &mut self,
        parent: Open,
        split_column: usize,
        partition: &mut Partition,
        open: &mut VecDeque<Open>,
    ) {
        let rows = partition.ids.len();
        if rows != parent.rows {
            return self.partition_to_end(parent, partition, open);
        }
        let span = parent.start..parent.start + rows;
        self.columns[split_column][span.clone()].copy_from_slice(&partition.ids);
        for (_, list) in self.columns.iter_mut().enumerate().filter(|(column, _)| *column != split_column) {
            partition.scatter(&list[span.clone()]);
            list[span.clone()].copy_from_slice(&partition.ids);
        }
    }

    /// Lists that are full are packed one by one, without the spans that are done with.
    #[cold]
    fn partition_to_end(&mut self, parent: Open, partition: &mut Partition, open: &mut VecDeque<Open>) {
        let end = self.length;
        self.length += partition.ids.len();
        let is_full = self.length > self.room;
        if is_full {
            self.length = open.iter().map(|open| open.rows).sum();
            self.room = self.length + self.length / 8;
        }
        for list in &mut self.columns {
            partition.scatter(&list[parent.start..][..parent.rows]);
            if !is_full {
                list.extend_from_slice(&partition.ids);
                continue;
            }
            let mut packed = Vec::with_capacity(self.room);
            for &Open { start, rows, .. } in open.iter() {
                packed.extend_from_slice(
                    &if start < end { &list[start..] } else { &partition.ids[start - end..] }[..rows],
                );
            }
            *list = packed;
        }
        if is_full {
            let mut start = 0;
            for open in open {
                open.start = start;
                start += open.rows;
            }
        }
    }
}

/// Appends the rows that have weight. Which those are is random in a bag, so this does not branch on it.
#[inline(never)]
pub(super) fn keep_weighted(rows: &[u32], instances: &[Instance], out: &mut Vec<u32>) {
    let mut end = out.len();
    out.resize(end + rows.len(), 0);
    for &row in rows {
        out[end] = row;
        end += usize::from(instances[row as usize].weight > 0.0);
    }
    out.truncate(end);
}
