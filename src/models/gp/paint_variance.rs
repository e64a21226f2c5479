//! The posterior variances over a grid. Each costs a forward substitution, so they are found at evenly spaced nodes and
//! interpolated from the eight nearest along each axis.
//!
//! The nodes lie at multiples of their spacing, wherever the grid starts, so a picture's strips share them.

use wide::bytemuck::cast_slice_mut;
use wide::f32x4;

use super::cholesky::BATCH;
use super::kernel::bells;
use super::paint::Section;
use crate::numeric::{dot, extent};
use crate::regions::Grid;

const NEAREST: usize = 8;
/// With nodes s length scales apart, a variance is off by at most this × amplitude² × s⁸ for each axis. That is Lagrange's
/// remainder, the kernel's bound of 19,650 on the eighth derivative, and 1.5 for passing through the other axis.
const ROUGHNESS: f64 = 32.0;
/// The share of the allowed error that is spent on leaving out faint entries of √W k.
const FAINT_SHARE: f64 = 0.02;
/// The most lines, and vectors in them, that are kept.
const MOST_LINES: usize = 200;
const MOST_KEPT: usize = 1 << 19;

/// Variances along rows of nodes, by function and then pixel column, and what they were found for.
#[derive(Default)]
pub(super) struct Lines {
    slice: ([usize; 2], Vec<f64>, Vec<f64>),
    by_y: Vec<(f64, Vec<f32x4>)>,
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
    row: Vec<f32x4>,
    /// How far an entry of √W k may be moved.
    negligible: f64,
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
        // Each entry may be moved twice, and a vector u of length up to the amplitude has |u + δ|² ≈ |u|² + 2 u · δ.
        let negligible = FAINT_SHARE * allowed / (4.0 * kernel.amplitude * (section.places.len() as f64).sqrt());
        let rounding = 4.0 * f64::from(f32::EPSILON);
        let error = kernel.variance() * (remainder(&across) + remainder(&down) + rounding) + FAINT_SHARE * allowed;
        let row = vec![f32x4::ZERO; section.model.latents.len() * grid.vectors()];
        Self { section, across, down, lines, row, negligible, error }
    }

    /// A padded pixel row for each function.
    pub(super) fn row(&mut self, row: usize) -> &[f32x4] {
        self.row.fill(f32x4::ZERO);
        let (first, weights) = &self.down.pixels[row];
        for (&y, &weight) in self.down.nodes[*first..].iter().zip(weights) {
            let found = self.lines.by_y.iter().rposition(|line| line.0 == y);
            if found.is_none() {
                let (line, kept) = (self.line(y), &mut self.lines.by_y);
                if kept.len() >= (MOST_KEPT / line.len()).clamp(2 * NEAREST, MOST_LINES) {
                    kept.remove(0);
                }
                kept.push((y, line));
            }
            let (_, line) = &self.lines.by_y[found.unwrap_or(self.lines.by_y.len() - 1)];
            self.row.iter_mut().zip(line).for_each(|(sum, &line)| *sum += line * weight as f32);
        }
        &self.row
    }

    /// Every function's variance at the nodes along one y, spread to the pixel columns.
    fn line(&self, y: f64) -> Vec<f32x4> {
        let (Section { model, places }, count) = (self.section, self.across.nodes.len());
        let (prior, per_length) = (model.kernel.variance(), model.kernel.per_length());
        let square = |from: f64, to: f64| ((from - to) * per_length).powi(2);
        let largest_root = model.latents.iter().map(|latent| extent(&latent.roots)[1]).fold(0.0, f64::max);
        let reach = 2.0 * (prior * largest_root / self.negligible).ln();
        let on_line = places.iter().enumerate().map(|(row, &([x, own_y], rest))| (row, x, rest + square(own_y, y)));
        let on_line: Vec<_> = on_line.filter(|&(_, _, rest)| rest < reach).collect();

        let mut at_nodes = vec![prior; model.latents.len() * count];
        let (mut near, mut heights, mut batch) = (Vec::new(), Vec::new(), Vec::new());
        for (index, xs) in self.across.nodes.chunks(BATCH).enumerate() {
            let xs: [f64; BATCH] = std::array::from_fn(|i| xs[i.min(xs.len() - 1)]);
            near.clear();
            heights.clear();
            for &(row, x, rest) in &on_line {
                let nearest = if x < xs[0] {
                    xs[0]
                } else if x > xs[BATCH - 1] {
                    xs[BATCH - 1]
                } else {
                    x
                };
                if rest + square(x, nearest) < reach {
                    near.push(row);
                    heights.push(xs.map(|node| rest + square(x, node)));
                }
            }
            bells(heights.as_flattened_mut(), prior);
            for (latent, variances) in model.latents.iter().zip(at_nodes.chunks_mut(count)).filter(|_| !near.is_empty())
            {
                batch.clear();
                batch.resize(places.len(), [0.0; BATCH]);
                near.iter().zip(&heights).for_each(|(&row, ks)| batch[row] = ks.map(|k| k * latent.roots[row]));
                latent.factor.solve_batch(&mut batch, self.negligible);
                let explained =
                    batch.iter().fold([0.0; BATCH], |sums, u| std::array::from_fn(|i| sums[i] + u[i] * u[i]));
                variances[index * BATCH..].iter_mut().zip(explained).for_each(|(variance, part)| *variance -= part);
            }
        }
        let mut line = vec![f32x4::ZERO; self.row.len()];
        for (line, variances) in line.chunks_mut(self.row.len() / model.latents.len()).zip(at_nodes.chunks(count)) {
            for (pixel, (first, weights)) in cast_slice_mut::<_, f32>(line).iter_mut().zip(&self.across.pixels) {
                *pixel = dot(weights, &variances[*first..]) as f32;
            }
        }
        line
    }
}
