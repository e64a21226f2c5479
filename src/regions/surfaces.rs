//! Paints smooth functions from a few exact samples.
//!
//! Each axis is cut into pieces, the functions are sampled at the Chebyshev nodes of each piece,
//! and the pixels between are interpolated: first along x for each row of nodes, then down y. With
//! n nodes on a piece of length h, the error along an axis is at most 2·(h/4)ⁿ·max|f⁽ⁿ⁾| / n!, so
//! a polynomial of degree below n comes out exactly. All is in f64, because the functions may be
//! huge at one side of the picture and decide a boundary at the other.

use wide::bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, f64x2};

use super::shade::doubtful_lead;
use super::{Canvas, Grid};

/// The most samples that are held at once, unless one piece needs more.
const BATCH: usize = 1 << 18;

/// Sixteen pixels of a row.
pub(crate) type Chunk = [f64x2; 8];

/// Adds every function's values at `xs` × `ys` to zeros laid out by function, then y, then x.
type Sampler<'a> = &'a dyn Fn(&[f64], &[f64], &mut [f64]);

pub(crate) struct Surfaces<'a> {
    pub count: usize,
    /// Nodes on each piece, 11 at most.
    pub nodes: usize,
    /// The longest piece along x and along y.
    pub piece: [f64; 2],
    pub sample: Sampler<'a>,
}

/// One pixel row of every function, worked out chunk by chunk as it is asked for.
pub(crate) struct SurfaceRow<'a> {
    /// By function, then chunk, then row of nodes.
    band: &'a [Chunk],
    weights: &'a [f64],
    pub chunks: usize,
}

/// The pieces of one axis. Where they would be too short to save work, each pixel is its own node.
struct Axis {
    pixels_per_piece: usize,
    nodes_per_piece: usize,
    nodes: Vec<f64>,
    /// For each pixel, the Lagrange weight of each node of its piece.
    weights: Vec<f64>,
}

impl Axis {
    #[inline(never)]
    fn new(pixels: &[f64], count: usize, longest: f64) -> Self {
        let (first, last) = (pixels[0], pixels[pixels.len() - 1]);
        let pitch = (last - first) / (pixels.len() - 1) as f64;
        let most = ((longest / pitch.abs()) as usize).clamp(1, pixels.len());
        let span = pixels.len().div_ceil(pixels.len().div_ceil(most));
        let length = pitch * (span - 1) as f64;
        if span <= count || length.abs() <= 1e-12 * first.abs().max(last.abs()) {
            let weights = vec![1.0; pixels.len()];
            return Self { pixels_per_piece: 1, nodes_per_piece: 1, nodes: pixels.to_vec(), weights };
        }
        let (mut nodes, mut weights) = (Vec::new(), Vec::new());
        for piece in pixels.chunks(span) {
            for k in 0..count {
                let angle = std::f64::consts::PI * (k as f64 + 0.5) / count as f64;
                nodes.push(piece[0] + length * (1.0 - angle.cos()) / 2.0);
            }
            let own = &nodes[nodes.len() - count..];
            for &at in piece {
                for k in 0..count {
                    let others = (0..count).filter(|&j| j != k);
                    weights.push(others.map(|j| (at - own[j]) / (own[k] - own[j])).product());
                }
            }
        }
        Self { pixels_per_piece: span, nodes_per_piece: count, nodes, weights }
    }

    /// Interpolates from `samples` at the nodes to the pixels, which lie in every `stride`th chunk.
    fn spread(&self, samples: &[f64], chunks: &mut [Chunk], stride: usize) {
        let (count, cells): (_, &mut [f64]) = (self.nodes_per_piece, cast_slice_mut(chunks));
        let mut pixel = 0;
        for (own, weights) in samples.chunks(count).zip(self.weights.chunks(count * self.pixels_per_piece)) {
            for weights in weights.chunks_exact(count) {
                cells[pixel / 16 * 16 * stride + pixel % 16] = crate::numeric::dot(own, weights);
                pixel += 1;
            }
        }
    }
}

impl SurfaceRow<'_> {
    #[inline(always)]
    pub(crate) fn chunk(&self, surface: usize, chunk: usize) -> Chunk {
        let mut sums = [f64x2::ZERO; 8];
        for (values, &weight) in
            self.band[(surface * self.chunks + chunk) * self.weights.len()..].iter().zip(self.weights)
        {
            for vector in 0..8 {
                sums[vector] += values[vector] * f64x2::splat(weight);
            }
        }
        sums
    }
}

impl Surfaces<'_> {
    /// Interpolation enlarges an error in the samples by less than this: the square of the Lebesgue constant.
    pub(crate) const GAIN: f64 = 7.0;

    /// Calls `visit` with each pixel row, from the top.
    pub(crate) fn each_row(&self, grid: &Grid, visit: &mut dyn FnMut(usize, &SurfaceRow)) {
        let (across, down) =
            (Axis::new(&grid.xs, self.nodes, self.piece[0]), Axis::new(&grid.ys, self.nodes, self.piece[1]));
        let (chunks, depth, width) = (grid.vectors() / 4, down.nodes_per_piece, across.nodes.len());
        let mut band = vec![[f64x2::ZERO; 8]; self.count * chunks * depth];
        let mut rows = down.weights.chunks(depth).enumerate();
        for ys in down.nodes.chunks(depth * (BATCH / (self.count * width * depth)).max(1)) {
            let mut samples = vec![0.0; self.count * ys.len() * width];
            (self.sample)(&across.nodes, ys, &mut samples);
            for top in (0..ys.len()).step_by(depth) {
                for surface in 0..self.count {
                    for k in 0..depth {
                        let line = &samples[(surface * ys.len() + top + k) * width..][..width];
                        across.spread(line, &mut band[surface * chunks * depth + k..], depth);
                    }
                }
                for (row, weights) in rows.by_ref().take(down.pixels_per_piece) {
                    visit(row, &SurfaceRow { band: &band, weights, chunks });
                }
            }
        }
    }

    /// Regression: paints the one function, as changed by `link`.
    pub(crate) fn paint_values(&self, canvas: &mut Canvas, link: &dyn Fn(&mut [f64; 16])) {
        let width = canvas.grid.width();
        self.each_row(canvas.grid, &mut |row, surfaces| {
            for (chunk, pixels) in canvas.picture.values[row * width..][..width].chunks_mut(16).enumerate() {
                let mut values = cast(surfaces.chunk(0, chunk));
                link(&mut values);
                pixels.iter_mut().zip(&values).for_each(|(pixel, &value)| *pixel = value as f32);
            }
        });
    }

    /// The functions are the logits of `classes`. If there is one class more, the first has logit 0.
    /// `error` bounds how far a lead may be from the model's own.
    pub(crate) fn paint_logits(&self, canvas: &mut Canvas, classes: &[u8], error: f64) {
        if let (&[first, second], 1) = (classes, self.count) {
            let mut margins = vec![f32x4::ZERO; canvas.grid.vectors()];
            return self.each_row(canvas.grid, &mut |row, surfaces| {
                for (chunk, margins) in margins.as_chunks_mut().0.iter_mut().enumerate() {
                    *margins = cast::<_, [[f64; 4]; 4]>(surfaces.chunk(0, chunk)).map(narrow);
                }
                canvas.shade_margins(row, [first, second], &margins, 0.0, doubtful_lead(error as f32));
            });
        }
        let mut winners = Winners::new(canvas.grid);
        let unsampled = classes.len() - self.count;
        self.each_row(canvas.grid, &mut |row, surfaces| {
            for chunk in 0..surfaces.chunks {
                let mut labels = [f64x2::splat(classes[0].into()); 8];
                let mut top = if unsampled == 1 { [f64x2::ZERO; 8] } else { surfaces.chunk(0, chunk) };
                let mut next = [f64x2::splat(f64::MIN); 8];
                for (index, &class) in classes.iter().enumerate().skip(1) {
                    let logits = surfaces.chunk(index - unsampled, chunk);
                    for vector in 0..8 {
                        labels[vector] =
                            logits[vector].simd_gt(top[vector]).select(f64x2::splat(class.into()), labels[vector]);
                        next[vector] = next[vector].fast_max(logits[vector].fast_min(top[vector]));
                        top[vector] = top[vector].fast_max(logits[vector]);
                    }
                }
                winners.labels[chunk] = labels;
                winners.leads[chunk] = std::array::from_fn(|vector| top[vector] - next[vector]);
            }
            winners.shade(canvas, row, error);
        });
    }
}

#[inline(always)]
fn narrow([a, b, c, d]: [f64; 4]) -> f32x4 {
    f32x4::from_array([a as f32, b as f32, c as f32, d as f32])
}

/// The winning class and its lead along one pixel row.
pub(crate) struct Winners {
    pub labels: Vec<Chunk>,
    pub leads: Vec<Chunk>,
}

impl Winners {
    pub(crate) fn new(grid: &Grid) -> Self {
        let blank = vec![[f64x2::ZERO; 8]; grid.vectors() / 4];
        Self { labels: blank.clone(), leads: blank }
    }

    #[inline(never)]
    pub(crate) fn shade(&self, canvas: &mut Canvas, row: usize, error: f64) {
        let (labels, leads): (&[[f64; 4]], &[[f64; 4]]) = (cast_slice(&self.labels), cast_slice(&self.leads));
        canvas.shade(row, error as f32, |vector| (narrow(labels[vector]), narrow(leads[vector])));
    }
}
