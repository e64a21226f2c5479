//! Splits the picture into tiles. In each, bounds on the keys sort the rows into those that are
//! surely among the K nearest, those that surely are not, and the undecided, which its quarters
//! inherit. A tile is filled once the undecided cannot change its scores; otherwise it ends up
//! small, and `paint_tile` ranks the few that are left at each of its pixels.

use std::ops::Range;

use super::Knn;
use super::paint_plane::{Facet, Layout, Patch, larger};
use super::paint_tile::{Brush, Tile};
use super::select::nth_smallest;
use crate::data::MAX_CLASSES;
use crate::numeric::{argmax, normalise, top_two};
use crate::regions::{Canvas, share_lead};

/// A tile is split no further at this many pixels, or at this many pixels × undecided rows.
const SMALL_TILE: usize = 16;
const CHEAP_TILE: usize = 1_600;
/// Larger tiles are always split, which keeps f32 offsets within them precise.
const LARGE_TILE: usize = 256;

/// The votes of the rows that are surely in, were they not weighted by distance.
#[derive(Clone, Copy)]
pub(super) struct Votes {
    /// By class. For regression: the sum of weight × value, then of weights.
    pub totals: [f64; MAX_CLASSES],
    /// A bit for each class that has any.
    pub classes: u32,
}

struct Painter<'a> {
    model: &'a Knn,
    layout: &'a Layout,
    brush: Brush<'a>,
    /// Stacks of sites, which each tile adds to and cuts back.
    sure: Vec<u32>,
    undecided: Vec<u32>,
    facets: Vec<Facet>,
    spans: Vec<[f64; 2]>,
    scratch: Vec<f64>,
}

pub(super) fn paint(model: &Knn, canvas: &mut Canvas) {
    let layout = &Layout::new(model, canvas.grid);
    if !layout.is_tame() {
        return canvas.ask_all();
    }
    let count = layout.sites.len();
    let mut painter = Painter {
        model,
        layout,
        brush: Brush::new(model, layout),
        sure: Vec::new(),
        undecided: (0..count as u32).collect(),
        facets: Vec::new(),
        spans: Vec::new(),
        scratch: Vec::new(),
    };
    let whole = [0..canvas.grid.width(), 0..canvas.grid.height()];
    painter.cover(canvas, whole, 0, Votes { totals: [0.0; MAX_CLASSES], classes: 0 });
    layout.directionless().into_iter().for_each(|[col, row]| canvas.ask(col, row));
}

impl Painter<'_> {
    /// Paints a tile whose parent left the sites from `inherited` on undecided.
    fn cover(&mut self, canvas: &mut Canvas, [cols, rows]: [Range<usize>; 2], inherited: usize, mut votes: Votes) {
        let (first, sure_before) = (self.undecided.len(), self.sure.len());
        let (patch, sides) = self.layout.patch(&cols, &rows);
        self.sort_out(inherited, &patch);
        self.sure[sure_before..].iter().for_each(|&site| self.cast(site, 1.0, &mut votes));

        let (area, open) = (cols.len() * rows.len(), self.undecided.len() - first);
        let places = self.places();
        let winner = if canvas.labels_only { self.decided(&self.undecided[first..], &votes) } else { None };
        if let Some(mut totals) = winner.or_else(|| self.settled(&self.undecided[first..], votes)) {
            let scores = &mut totals[..self.model.data.task.outputs()];
            canvas.fill(cols, rows, scores, share_lead(scores));
        } else if area <= SMALL_TILE || (area <= LARGE_TILE && area * open <= CHEAP_TILE) {
            let (sure, undecided) = (&self.sure[..], &self.undecided[first..]);
            self.brush.paint(canvas, &Tile { cols, rows, patch, sure, undecided, places, votes: &votes });
        } else {
            // A side that is much the shorter, as the metric sees it, is left whole.
            let split_cols = cols.len() > 1 && (rows.len() == 1 || 2.0 * sides[0] >= sides[1]);
            let split_rows = rows.len() > 1 && (!split_cols || 2.0 * sides[1] >= sides[0]);
            for rows in halves(&rows, split_rows) {
                for cols in halves(&cols, split_cols).into_iter().filter(|cols| !cols.is_empty() && !rows.is_empty()) {
                    self.cover(canvas, [cols, rows.clone()], first, votes);
                }
            }
        }
        self.undecided.truncate(first);
        self.sure.truncate(sure_before);
    }

    /// How many of the K places are still open.
    fn places(&self) -> usize {
        self.model.k.min(self.layout.sites.len()) - self.sure.len()
    }

    /// Pushes each inherited site onto the sure stack or the undecided one, or drops it.
    fn sort_out(&mut self, inherited: usize, patch: &Patch) {
        let (layout, places, end) = (self.layout, self.places(), self.undecided.len());
        let sites = &self.undecided[inherited..];
        if places == 0 || places == sites.len() {
            return self.sure.extend(&sites[..places]);
        }
        self.facets.clear();
        self.facets.extend(sites.iter().map(|&site| layout.facet(&layout.sites[site as usize], patch)));
        // Tilting all the keys alike changes no rank, and taking out their mean slope tightens the bounds.
        let (mut tilt, mut highest) = ([0.0; 3], 0.0);
        for facet in &self.facets {
            (0..3).for_each(|i| tilt[i] += facet.slope[i]);
            highest = larger(highest, facet.height);
        }
        let tilt = tilt.map(|sum| sum / sites.len() as f64);
        self.spans.clear();
        self.spans.extend(self.facets.iter().map(|facet| {
            let swing = |i: usize| (facet.slope[i] - tilt[i]).abs() * patch.half[i];
            let swing = swing(0) + swing(1) + swing(2);
            [facet.height - swing, facet.height + swing + facet.bend]
        }));

        let mut nth = |end: usize, n: usize| {
            self.scratch.clear();
            self.scratch.extend(self.spans.iter().map(|span| span[end]));
            nth_smallest(&mut self.scratch, n)
        };
        let slack = layout.slack(layout.reach(highest, patch));
        let (in_below, out_above) = (nth(0, places) - slack, nth(1, places - 1) + slack);
        let (mut sure, mut open) = (self.sure.len(), end);
        self.sure.resize(sure + places + 1, 0);
        self.undecided.resize(2 * end - inherited, 0);
        for (i, &[low, high]) in (inherited..end).zip(&self.spans) {
            let site = self.undecided[i];
            (self.sure[sure], self.undecided[open]) = (site, site);
            sure += usize::from(high < in_below);
            open += usize::from((high >= in_below) & (low <= out_above));
        }
        self.sure.truncate(sure);
        self.undecided.truncate(if self.places() == 0 { end } else { open });
    }

    #[inline(never)]
    fn cast(&self, site: u32, times: f64, votes: &mut Votes) {
        let (data, row) = (&self.model.data, self.layout.sites[site as usize].row);
        let weight = times * data.weights[row];
        if data.task.regresses() {
            votes.totals[0] += weight * data.targets[row];
            votes.totals[1] += weight;
        } else {
            votes.totals[data.label(row)] += weight;
            votes.classes |= 1 << data.label(row);
        }
    }

    /// Scores with the right winner, if it wins whichever of the undecided are in.
    #[inline(never)]
    fn decided(&self, undecided: &[u32], votes: &Votes) -> Option<[f64; MAX_CLASSES]> {
        let data = &self.model.data;
        if !self.brush.whole_votes || data.task.regresses() {
            return None;
        }
        let (places, mut open, mut least) = (self.places(), [0; MAX_CLASSES], votes.totals);
        undecided.iter().for_each(|&site| open[data.label(self.layout.sites[site as usize].row)] += 1);
        (0..data.task.classes())
            .for_each(|class| least[class] += (places + open[class]).saturating_sub(undecided.len()) as f64);
        let winner = argmax(&least[..data.task.classes()]);
        let loses = |class: usize| votes.totals[class] + (open[class].min(places) as f64) < least[winner];
        (0..data.task.classes()).all(|class| class == winner || loses(class)).then_some(least)
    }

    /// The tile's scores, if they are the same at every pixel.
    fn settled(&self, undecided: &[u32], mut votes: Votes) -> Option<[f64; MAX_CLASSES]> {
        let data = &self.model.data;
        if let Some(&first) = undecided.first() {
            let ballot = |site: u32| {
                let row = self.layout.sites[site as usize].row;
                (data.targets[row], data.weights[row])
            };
            if undecided.iter().any(|&site| ballot(site) != ballot(first)) {
                return None;
            }
            self.cast(first, self.places() as f64, &mut votes);
        }
        if self.model.by_distance && !votes.classes.is_power_of_two() {
            return None;
        }
        if data.task.regresses() {
            votes.totals[0] /= votes.totals[1];
            return Some(votes.totals);
        }
        let shares = &mut votes.totals[..data.task.classes()];
        normalise(shares);
        // Whole votes tie exactly. Others might tie, or not, by the order in which they are added.
        let (top, next) = top_two(shares);
        (self.brush.whole_votes || top - next > 1e-9).then_some(votes.totals)
    }
}

/// Two halves, or the whole and nothing. Cuts fall on multiples of four, to fill the SIMD lanes.
fn halves(range: &Range<usize>, split: bool) -> [Range<usize>; 2] {
    let half = range.len().div_ceil(2);
    let cut = range.start + if range.len() > 4 { half.next_multiple_of(4) } else { half };
    let cut = if split { cut } else { range.end };
    [range.start..cut, cut..range.end]
}
