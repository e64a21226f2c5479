//! Paints a small tile four pixels at a time, in f32, measured from its centre in units of its
//! reach. Rows too near the K-th key to rank are ranked by the model's own keys, and a vote too
//! close to call is handed to the model.

use std::ops::Range;

use wide::f32x4;

use super::Knn;
use super::paint::Votes;
use super::paint_plane::{Form, Layout, Patch, larger};
use super::select::{count_up_to, nth_smallest, ranked_in_lanes};
use super::space::Metric;
use crate::data::MAX_CLASSES;
use crate::regions::Canvas;

/// Twice the most that f32 rounding moves a key of at most 1, and some to spare.
const KEY_ERROR: f32 = 1.5e-6;
/// The share by which a vote may be off before its pixel is handed to the model: for a value, and for a shade.
const VOTE_TOLERANCE: [f32; 2] = [1e-4, 1e-3];

pub(super) struct Tile<'a> {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
    pub patch: Patch,
    pub sure: &'a [u32],
    pub undecided: &'a [u32],
    /// How many of the undecided are in.
    pub places: usize,
    pub votes: &'a Votes,
}

/// A site, as seen from the tile.
struct Voter {
    gap: [f32; 3],
    rest: f32,
    pull: [f32; 2],
    weight: f32,
    value: f32,
    class: usize,
    row: usize,
}

pub(super) struct Brush<'a> {
    model: &'a Knn,
    layout: &'a Layout,
    /// Whether every vote is exactly 1.
    pub whole_votes: bool,
    /// The undecided; then the sure, if their votes depend on the pixel.
    voters: Vec<Voter>,
    keys: Vec<f32x4>,
    pixels: Vec<[usize; 2]>,
    /// For [`Self::break_tie`]: the pixel's row of cells, and the tied voters with the model's keys.
    cells: Vec<f64>,
    tied: Vec<(usize, f64)>,
    scratch: Vec<f64>,
}

impl<'a> Brush<'a> {
    pub(super) fn new(model: &'a Knn, layout: &'a Layout) -> Self {
        Self {
            model,
            layout,
            whole_votes: !model.by_distance && model.data.weights.iter().all(|&weight| weight == 1.0),
            voters: Vec::new(),
            keys: Vec::new(),
            pixels: Vec::new(),
            cells: Vec::new(),
            tied: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Lists the voters, and returns the unit of length.
    fn gather(&mut self, tile: &Tile) -> f64 {
        let (layout, data) = (self.layout, &self.model.data);
        let sure = if self.model.by_distance { tile.sure } else { &[] };
        let sites = || tile.undecided.iter().chain(sure).map(|&site| &layout.sites[site as usize]);
        let highest = sites().fold(0.0, |top, site| larger(top, layout.facet(site, &tile.patch).height));
        let reach = larger(layout.reach(highest, &tile.patch), 1e-150);
        let shrink = 1.0 / reach;
        self.voters.clear();
        self.voters.extend(sites().map(|site| {
            let gap = |i: usize, pull: f64| ((tile.patch.centre[i] - site.at[i]) * pull * shrink) as f32;
            Voter {
                gap: [gap(0, site.pull[0]), gap(1, site.pull[1]), gap(2, 1.0)],
                rest: (site.rest * shrink * if layout.form == Form::Round { shrink } else { 1.0 }) as f32,
                pull: site.pull.map(|pull| pull as f32),
                weight: data.weights[site.row] as f32,
                value: data.targets[site.row] as f32,
                class: data.label(site.row) % MAX_CLASSES,
                row: site.row,
            }
        }));
        reach
    }

    pub(super) fn paint(&mut self, canvas: &mut Canvas, tile: &Tile) {
        let (model, layout, splat) = (self.model, self.layout, f32x4::splat);
        let reach = self.gather(tile);
        let key_unit = if layout.form == Form::Round { reach * reach } else { reach };
        let margin = KEY_ERROR + (layout.slack(reach) / key_unit) as f32;
        // Divided by the least distance, this bounds the share by which any vote is off.
        let haze = ((5e-7 * layout.reach(0.0, &tile.patch) + 4.0 * layout.blur) / reach + 1e-15) as f32;
        let sum_error = if self.whole_votes { -1.0 } else { f32::EPSILON * (self.voters.len() + 8) as f32 };
        let regresses = model.data.task.regresses();
        let classes = self.voters.iter().fold(tile.votes.classes, |classes, voter| classes | 1 << voter.class);
        let classes = if regresses { 0b11 } else { classes };

        let mut pixels = std::mem::take(&mut self.pixels);
        pixels.clear();
        tile.rows.clone().for_each(|row| pixels.extend(tile.cols.clone().map(|col| [col, row])));
        pixels.resize(pixels.len().next_multiple_of(4), pixels[0]);
        let (mut totals, shrink, width) = ([f32x4::ZERO; MAX_CLASSES], 1.0 / reach, canvas.grid.width());
        for four in pixels.as_chunks::<4>().0 {
            let mut offset = [[0.0; 4]; 3];
            for (lane, &[col, row]) in four.iter().enumerate() {
                let position = layout.position(col, row);
                (0..3).for_each(|i| offset[i][lane] = ((position[i] - tile.patch.centre[i]) * shrink) as f32);
            }
            self.measure(offset.map(f32x4::from_array));

            let (open, mut limit) = (tile.undecided.len(), f32x4::ZERO);
            if open > 0 {
                let last = ranked_in_lanes(&self.keys[..open], tile.places);
                limit = last + splat(margin);
                let crowded = count_up_to(&self.keys[..open], limit).simd_gt(splat(tile.places as f32));
                for lane in bits(crowded.to_bitmask()) {
                    let band = [last.as_array()[lane] - margin, limit.as_array()[lane]];
                    self.break_tie(canvas, four[lane], lane, band, tile);
                }
            }

            let start = |class: usize| if model.by_distance { 0.0 } else { tile.votes.totals[class] as f32 };
            bits(classes).for_each(|class| totals[class] = splat(start(class)));
            let error = splat(haze) / self.tally(open, limit, &mut totals);
            let mut trusted = error.simd_lt(splat(VOTE_TOLERANCE[usize::from(!regresses)]));
            if regresses {
                let values = totals[0] / totals[1];
                trusted &= values.abs().simd_lt(splat(f32::MAX));
                for (&[col, row], value) in four.iter().zip(values.to_array()) {
                    canvas.picture.values[row * width + col] = value;
                }
            } else {
                let (mut label, mut top, mut next) = (f32x4::ZERO, f32x4::ZERO, f32x4::ZERO);
                for class in bits(classes) {
                    label = totals[class].simd_gt(top).select(splat(class as f32), label);
                    (top, next) = (top.fast_max(totals[class]), next.fast_max(totals[class].fast_min(top)));
                }
                let lead = (top - next) / (top + next);
                trusted &= lead.simd_gt(error + splat(sum_error));
                let [labels, shades] = [label, lead * splat(255.0)].map(|vector| vector.fast_round_int().to_array());
                for (lane, &[col, row]) in four.iter().enumerate() {
                    canvas.picture.labels[row * width + col] = labels[lane] as u8;
                    canvas.picture.confidence[row * width + col] = shades[lane] as u8;
                }
            }
            bits(!trusted.to_bitmask() & 0b1111).for_each(|lane| canvas.ask(four[lane][0], four[lane][1]));
        }
        self.pixels = pixels;
    }

    /// Every voter's key at four pixels.
    #[inline]
    fn measure(&mut self, [u, v, w]: [f32x4; 3]) {
        let splat = f32x4::splat;
        self.keys.resize(self.voters.len(), f32x4::ZERO);
        let pairs = self.keys.iter_mut().zip(&self.voters);
        match self.layout.form {
            Form::Round => pairs.for_each(|(key, Voter { gap, rest, .. })| {
                let (du, dv, dw) = (u + splat(gap[0]), v + splat(gap[1]), w + splat(gap[2]));
                *key = du * du + dv * dv + (dw * dw + splat(*rest));
            }),
            Form::Diamond => pairs.for_each(|(key, Voter { gap, rest, pull, .. })| {
                let (du, dv) = (u * splat(pull[0]) + splat(gap[0]), v * splat(pull[1]) + splat(gap[1]));
                *key = du.abs() + dv.abs() + splat(*rest);
            }),
            Form::Square => pairs.for_each(|(key, Voter { gap, rest, .. })| {
                *key = (u + splat(gap[0])).abs().fast_max((v + splat(gap[1])).abs()).fast_max(splat(*rest));
            }),
        }
    }

    /// Adds the votes of the sure, and of the undecided whose keys are within `limit`. Returns the
    /// least distance if votes depend on it, and otherwise infinity.
    #[inline]
    fn tally(&self, open: usize, limit: f32x4, totals: &mut [f32x4; MAX_CLASSES]) -> f32x4 {
        let (model, splat) = (self.model, f32x4::splat);
        let squared = self.layout.form == Form::Round;
        let needs_root = squared && model.space().metric != Metric::Cosine;
        let (regresses, by_distance) = (model.data.task.regresses(), model.by_distance);
        let (mut least, mut sum, mut total) = (splat(f32::INFINITY), f32x4::ZERO, f32x4::ZERO);
        for (i, (&key, voter)) in self.keys.iter().zip(&self.voters).enumerate() {
            let mut vote = splat(voter.weight);
            if by_distance {
                least = least.fast_min(key);
                vote /= if needs_root { key.sqrt() } else { key };
            }
            if i < open {
                vote &= key.simd_le(limit);
            }
            if regresses {
                (sum, total) = (sum + vote * splat(voter.value), total + vote);
            } else {
                totals[voter.class % MAX_CLASSES] += vote;
            }
        }
        (totals[0], totals[1]) = (totals[0] + sum, totals[1] + total);
        if squared && by_distance { least.sqrt() } else { least }
    }

    /// Ranks the keys within `band` as the model does, and sends those that miss a place far away.
    #[inline(never)]
    fn break_tie(&mut self, canvas: &Canvas, [col, row]: [usize; 2], lane: usize, band: [f32; 2], tile: &Tile) {
        let (space, grid, mut places) = (self.model.space(), canvas.grid, tile.places);
        self.tied.clear();
        for (i, keys) in self.keys[..tile.undecided.len()].iter().enumerate() {
            let key = keys.as_array()[lane];
            places -= usize::from(key < band[0]);
            if (key >= band[0]) & (key <= band[1]) {
                self.tied.push((i, 0.0));
            }
        }
        // Copies of one point, which a resampled table is full of, need no measuring.
        let original = |&(i, _): &(usize, f64)| self.model.index.originals()[self.voters[i].row];
        if self.tied.windows(2).all(|pair| original(&pair[0]) == original(&pair[1])) {
            return self.tied[places..].iter().for_each(|&(i, _)| self.keys[i].as_mut_array()[lane] = f32::INFINITY);
        }
        self.cells.clone_from(&grid.at);
        (self.cells[grid.axes[0]], self.cells[grid.axes[1]]) = (grid.xs[col], grid.ys[row]);
        let point = space.embed(&self.cells);
        self.tied.iter_mut().for_each(|(i, key)| *key = space.key(&point, space.point(self.voters[*i].row)));
        self.scratch.clear();
        self.scratch.extend(self.tied.iter().map(|&(_, key)| key));
        let last = nth_smallest(&mut self.scratch, places - 1);
        places -= self.tied.iter().filter(|&&(_, key)| key < last).count();
        // The undecided are in row order, so the earlier rows take the places that are left.
        for &(i, key) in self.tied.iter().filter(|&&(_, key)| key >= last) {
            if key == last && places > 0 {
                places -= 1;
            } else {
                self.keys[i].as_mut_array()[lane] = f32::INFINITY;
            }
        }
    }
}

/// The positions of the set bits, rising.
#[inline]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
