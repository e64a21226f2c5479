//! A tree's picture: every leaf is a rectangle of pixels.

use std::ops::Range;

use super::node::{Test, Tree};
use crate::regions::{Canvas, Grid, Predictor, share_lead};

/// Is given pixel columns, pixel rows, and the tree's scores there.
pub(super) type Tiler<'a> = dyn FnMut(Range<usize>, Range<usize>, &[f64]) + 'a;

pub(super) fn paint(tree: &Tree, canvas: &mut Canvas) {
    let grid = canvas.grid;
    tree.tiles(grid, 0..grid.height(), &mut |cols, rows, scores| canvas.fill(cols, rows, scores, share_lead(scores)));
}

impl Tree {
    /// Covers some pixel rows, once, with rectangles in each of which the scores do not change.
    #[inline(never)]
    pub(crate) fn tiles(&self, grid: &Grid, rows: Range<usize>, tile: &mut Tiler) {
        let mut waiting = vec![(0, 0..grid.width(), rows)];
        while let Some((node, cols, rows)) = waiting.pop() {
            let Some(split) = self.split(node) else {
                tile(cols, rows, self.answer(node));
                continue;
            };
            let first = self.children(node).start;
            if split.column == grid.axes[0] {
                let mut start = cols.start;
                for branch in 0..=split.keys.len() {
                    let limit = split.keys.get(branch).copied().unwrap_or(f64::INFINITY);
                    let end = start + grid.xs[start..cols.end].partition_point(|&x| x <= limit);
                    if end > start {
                        waiting.push((first + branch, start..end, rows.clone()));
                    }
                    start = end;
                }
            } else if split.column == grid.axes[1] {
                let mut end = rows.end;
                for branch in 0..=split.keys.len() {
                    let limit = split.keys.get(branch).copied().unwrap_or(f64::INFINITY);
                    let start = rows.start + grid.ys[rows.start..end].partition_point(|&y| y > limit);
                    if end > start {
                        waiting.push((first + branch, cols.clone(), start..end));
                    }
                    end = start;
                }
            } else if let Some(branch) = split.branch(grid.at[split.column]) {
                waiting.push((first + branch, cols, rows));
            } else {
                self.blended_tiles(node, grid, [cols, rows], tile);
            }
        }
    }

    /// Where the slice lacks a cell, several subtrees overlap. Asks once between each two of their thresholds.
    #[cold]
    fn blended_tiles(&self, top: usize, grid: &Grid, [cols, rows]: [Range<usize>; 2], tile: &mut Tiler) {
        let mut edges = [vec![false; grid.width() + 1], vec![false; grid.height() + 1]];
        for split in self.outline(top).iter().filter_map(|visit| self.split(visit.node)) {
            for &key in if split.test == Test::Cuts { split.keys } else { &[] } {
                if split.column == grid.axes[0] {
                    edges[0][grid.xs.partition_point(|&x| x <= key)] = true;
                } else if split.column == grid.axes[1] {
                    edges[1][grid.ys.partition_point(|&y| y > key)] = true;
                }
            }
        }
        let (col_spans, mut scores) = (spans(cols, &edges[0]), vec![0.0; self.task().outputs()]);
        for rows in spans(rows, &edges[1]) {
            for cols in &col_spans {
                self.scores(&grid.point(cols.start, rows.start), &mut scores);
                tile(cols.clone(), rows.clone(), &scores);
            }
        }
    }
}

/// Cuts a range before each place that is an edge.
#[inline(never)]
pub(super) fn spans(range: Range<usize>, edges: &[bool]) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for place in range {
        match spans.last_mut() {
            Some(span) if !edges[place] => span.end += 1,
            _ => spans.push(place..place + 1),
        }
    }
    spans
}
