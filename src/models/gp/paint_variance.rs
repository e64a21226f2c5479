//! The posterior variances over a grid. Each costs a forward substitution, so they are found at evenly spaced nodes and
//! interpolated from the eight nearest along each axis.
//!
//! The nodes lie at multiples of their spacing, wherever the grid starts, so a picture's strips share them.

use std::rc::Rc;

use super::cholesky::BATCH;
use super::kernel::bells;
use super::paint::Section;
use crate::numeric::{add_scaled, dot, extent};
use crate::regions::Grid;

const NEAREST: usize = 8;
/// With nodes s length scales apart, a variance is off by at most this × amplitude² × s⁸ for each axis. That is Lagrange's
/// remainder, the kernel's bound of 19,650 on the eighth derivative, and 1.5 for passing through the other axis.
const ROUGHNESS: f64 = 32.0;
/// The share of the amplitude by which an entry of √W k may be off.
const NEGLIGIBLE: f64 = 1e-8;
/// The most lines, and numbers in them, that are kept.
const MOST_LINES: usize = 200;
const MOST_KEPT: usize = 1 << 20;

/// Variances along rows of nodes, by function and then pixel column, and what they were found for.
#[derive(Default)]
pub(super) struct Lines {
    slice: ([usize; 2], Vec<f64>, Vec<f64>),
    by_y: Vec<(f64, Rc<[f64]>)>,
}

/// How the pixels along one axis are made from nodes.
struct Stencils {
    nodes: Vec<f64>,
    /// For each pixel, its first node and the Lagrange weights from there on.
    pixels: Vec<(usize, Vec<f64>)>,
    spacing: f64,
}

impl Stencils {
    /// Nodes are at most `longest` apart, and closer where a side of `side` pixels would have few.
    fn new(pixels: &[f64], longest: f64, side: usize) -> Self {
        let [low, high] = extent(pixels);
        let pitch = (high - low) / (pixels.len() - 1) as f64;
        let power_of_two = f64::from_bits((pitch * side as f64 / 12.0).to_bits() & 0x7ff << 52);
        let spacing = longest.min(power_of_two);
        if !(spacing > 1.2 * pitch && spacing > 1e-12 * low.abs().max(high.abs()).max(1e-280)) {
            let own = (0..pixels.len()).map(|pixel| (pixel, vec![1.0])).collect();
            return Self { nodes: pixels.to_vec(), pixels: own, spacing: 0.0 };
        }
        let cell = |at: f64| (at / spacing).floor();
        let count = (cell(high) - cell(low)) as usize + NEAREST;
        let nodes: Vec<f64> =
            (0..count).map(|i| (cell(low) + i as f64 + 1.0 - (NEAREST / 2) as f64) * spacing).collect();
        let stencil = |&at: &f64| {
            let first = (cell(at) - cell(low)) as usize;
            let own = &nodes[first..first + NEAREST];
            let weight = |k| (0..NEAREST).filter(|&j| j != k).map(|j| (at - own[j]) / (own[k] - own[j])).product();
            (first, (0..NEAREST).map(weight).collect())
        };
        Self { pixels: pixels.iter().map(stencil).collect(), nodes, spacing }
    }
}

pub(super) struct Variances<'a> {
    section: &'a Section<'a>,
    across: Stencils,
    down: Stencils,
    lines: &'a mut Lines,
    row: Vec<f64>,
    /// How far any of them may be from the model's own.
    pub error: f64,
}

impl<'a> Variances<'a> {
    /// `lines` is for one `allowed` error.
    pub(super) fn new(section: &'a Section, grid: &Grid, allowed: f64, lines: &'a mut Lines) -> Self {
        let (kernel, mut others) = (section.model.kernel, grid.at.clone());
        grid.axes.iter().for_each(|&axis| others[axis] = 0.0);
        let slice = (grid.axes, others, grid.xs.clone());
        if lines.slice != slice {
            *lines = Lines { slice, by_y: Vec::new() };
        }
        let longest = (allowed / (2.0 * ROUGHNESS * kernel.variance())).min(1e-3).sqrt().sqrt().sqrt();
        let [across, down] =
            [&grid.xs, &grid.ys].map(|pixels| Stencils::new(pixels, longest * kernel.length_scale, grid.width()));
        let remainder = |axis: &Stencils| ROUGHNESS * (axis.spacing / kernel.length_scale).powi(NEAREST as i32);
        let dropped = 5.0 * NEGLIGIBLE * (section.places.len() as f64).sqrt();
        let error = kernel.variance() * (remainder(&across) + remainder(&down) + dropped);
        Self { section, across, down, lines, row: vec![0.0; section.model.latents.len() * grid.width()], error }
    }

    /// By function, and then pixel column.
    pub(super) fn row(&mut self, row: usize) -> &[f64] {
        self.row.fill(0.0);
        let (first, weights) = &self.down.pixels[row];
        for (&y, &weight) in self.down.nodes[*first..].iter().zip(weights) {
            let kept = &mut self.lines.by_y;
            let place = kept.iter().rposition(|line| line.0 == y).unwrap_or_else(|| {
                if kept.len() >= (MOST_KEPT / self.row.len()).clamp(2 * NEAREST, MOST_LINES) {
                    kept.remove(0);
                }
                kept.push((y, line(self.section, &self.across, y)));
                kept.len() - 1
            });
            add_scaled(&mut self.row, weight, &kept[place].1);
        }
        &self.row
    }
}

/// Every function's variance at the nodes along one y, spread to the pixel columns.
fn line(section: &Section, across: &Stencils, y: f64) -> Rc<[f64]> {
    let (model, count) = (section.model, across.nodes.len());
    let (prior, per_length) = (model.kernel.variance(), model.kernel.per_length());
    let square = |from: f64, to: f64| ((from - to) * per_length).powi(2);
    let mut at_nodes = vec![prior; model.latents.len() * count];
    let (mut near, mut heights, mut batch) = (Vec::new(), Vec::new(), Vec::new());
    for (index, xs) in across.nodes.chunks(BATCH).enumerate() {
        near.clear();
        heights.clear();
        for (row, &([own_x, own_y], rest)) in section.places.iter().enumerate() {
            let rest = rest + square(own_y, y);
            if rest + square(own_x, own_x.max(xs[0]).min(xs[xs.len() - 1])) < 100.0 {
                near.push(row);
                heights.push(std::array::from_fn::<_, BATCH, _>(|i| rest + square(own_x, xs[i.min(xs.len() - 1)])));
            }
        }
        bells(heights.as_flattened_mut(), prior);
        for (latent, variances) in model.latents.iter().zip(at_nodes.chunks_mut(count)).filter(|_| !near.is_empty()) {
            batch.clear();
            batch.resize(section.places.len(), [0.0; BATCH]);
            near.iter().zip(&heights).for_each(|(&row, ks)| batch[row] = ks.map(|k| k * latent.roots[row]));
            latent.factor.solve_batch(&mut batch, NEGLIGIBLE * model.kernel.amplitude);
            let explained = batch.iter().fold([0.0; BATCH], |sums, u| std::array::from_fn(|i| sums[i] + u[i] * u[i]));
            variances[index * BATCH..].iter_mut().zip(explained).for_each(|(variance, part)| *variance -= part);
        }
    }
    let mut line = Vec::new();
    for variances in at_nodes.chunks(count) {
        line.extend(across.pixels.iter().map(|(first, weights)| dot(weights, &variances[*first..]).max(0.0)));
    }
    line.into()
}
