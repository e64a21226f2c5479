//! Runs the network on blocks of pixels. A smooth network is run only on every few rows and
//! columns, as many as a bound on its fourth derivative demands, with cubics in between. A pixel
//! whose lead is within the worst case of rounding and interpolation is handed to the model.

use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

use super::paint_bounds::Bounds;
use super::simd_forward::{BLOCK, SimdNetwork, cells};
use super::{Activation, Layer, Network};
use crate::regions::{Canvas, Grid};

/// What interpolation may add to a logit, and to a value as a share of the largest.
const LOGIT_BUDGET: f64 = 4e-3;
const VALUE_BUDGET: f64 = 5e-6;
const STEEP_WEIGHT: f64 = 32.0;
const LONGEST_STRIDE: usize = 32;
/// The window spans ±1, and the outermost samples lie less than this far out.
const REACH: f64 = 2.5;
/// The most by which a cubic through four samples magnifies their errors.
const MAGNIFICATION: f64 = 1.25;

/// The network as a function of x and y alone, each scaled to ±1 so that f32 loses little.
struct Window {
    network: Network,
    pixels: [Vec<f64>; 2],
    /// The model's own rounding in the first layer, which the picture must follow.
    first_error: f64,
}

impl Window {
    fn new(model: &Network, grid: &Grid) -> Self {
        let (mut centre, mut halves, mut pixels) = (grid.at.clone(), [0.0; 2], [grid.xs.clone(), grid.ys.clone()]);
        for (axis, positions) in pixels.iter_mut().enumerate() {
            let (first, last) = (positions[0], positions[positions.len() - 1]);
            let (middle, half) = (f64::midpoint(first, last), (last - first) / 2.0);
            positions.iter_mut().for_each(|at| *at = if half == 0.0 { 0.0 } else { (*at - middle) / half });
            (centre[grid.axes[axis]], halves[axis]) = (middle, half);
        }
        let (mut weights, mut bulk) = (Vec::new(), 0.0_f64);
        for unit in model.layers[0].units() {
            let [x, y] = [0, 1].map(|axis| unit[grid.axes[axis]] * halves[axis]);
            weights.extend([x, y, super::weighted_sum(unit, &centre)]);
            bulk = bulk.max(unit.iter().zip(&centre).map(|(weight, cell)| (weight * cell).abs()).sum());
        }
        let mut network = model.clone();
        network.layers[0] = Layer { inputs: 2, weights };
        Self { network, pixels, first_error: (centre.len() + 2) as f64 * f64::EPSILON * bulk }
    }

    /// At pixels along the diagonal: the largest output, and the most that f32 is out by.
    fn try_f32(&self, simd: &mut SimdNetwork) -> (f64, f64) {
        let along = |i: usize| self.pixels.each_ref().map(|pixels| pixels[i * (pixels.len() - 1) / (BLOCK - 1)]);
        (0..2).for_each(|axis| *cells(&mut simd.values[0][axis]) = std::array::from_fn(|i| along(i)[axis] as f32));
        let (quick, mut size, mut miss) = (cast_slice::<_, f32>(simd.forward()), 0.0_f64, 0.0_f64);
        for i in 0..BLOCK {
            for (output, exact) in self.network.outputs(&along(i)).into_iter().enumerate() {
                (size, miss) = (size.max(exact.abs()), miss.max((exact - f64::from(quick[output * BLOCK + i])).abs()));
            }
        }
        (size, miss)
    }
}

/// Where the network is run along one axis.
struct Samples {
    /// In pixels. Above 1, pixel `i` lies between samples `i / stride + 1` and the next.
    stride: usize,
    at: Vec<f64>,
    /// For each offset within a stride, the weights of the four samples round it.
    cubics: Vec<[f32; 4]>,
    error: f64,
}

impl Samples {
    /// As sparse as `budget` allows.
    fn new(pixels: &[f64], [slope, _, _, fourth]: [f64; 4], budget: f64) -> Self {
        let step = (pixels[pixels.len() - 1] - pixels[0]) / (pixels.len() - 1) as f64;
        let even = |pixel: f64| pixels[0] + pixel * step;
        let jitter = pixels.iter().zip(0..).map(|(at, i)| (at - even(f64::from(i))).abs()).fold(0.0, f64::max);
        let error = |stride: usize| 3.0 / 128.0 * fourth * (stride as f64 * step).powi(4) + slope * jitter;
        let Some(stride) = (2..=LONGEST_STRIDE.min(pixels.len() / 4)).rev().find(|&stride| error(stride) < budget)
        else {
            return Self { stride: 1, at: pixels.to_vec(), cubics: Vec::new(), error: 0.0 };
        };
        let lagrange = |offset: usize| {
            let t = offset as f32 / stride as f32;
            let [a, b, c, d] = [t + 1.0, t, t - 1.0, t - 2.0];
            [-b * c * d / 6.0, a * c * d / 2.0, -a * b * d / 2.0, a * b * c / 6.0]
        };
        let at = (0..(pixels.len() - 1) / stride + 4).map(|i| even((i as f64 - 1.0) * stride as f64)).collect();
        Self { stride, at, cubics: (0..stride).map(lagrange).collect(), error: error(stride) }
    }
}

struct Sampler<'a> {
    network: &'a Network,
    /// `None` where the weights cancel too finely for f32.
    simd: Option<SimdNetwork>,
    /// Whether the first layer is summed in f64, because its units turn within a sliver of the window.
    steep: bool,
    across: Samples,
    /// For each output, its value at each sample of the current row, padded to whole blocks.
    samples: Vec<f32>,
}

impl Sampler<'_> {
    /// Writes one padded pixel row for each output.
    fn row(&mut self, y: f64, out: &mut [f32x4]) {
        let (Samples { stride, at, cubics, .. }, outputs) = (&self.across, self.network.head.outputs());
        let padded = self.samples.len() / outputs;
        for (start, xs) in (0..).step_by(BLOCK).zip(at.chunks(BLOCK)) {
            if let Some(simd) = &mut self.simd {
                cells(&mut simd.values[0][0]).iter_mut().zip(xs).for_each(|(cell, &x)| *cell = x as f32);
                cells(&mut simd.values[0][1]).fill(y as f32);
                if self.steep {
                    for (block, unit) in simd.values[1].iter_mut().zip(self.network.layers[0].units()) {
                        let rest = unit[1] * y + unit[2];
                        cells(block).iter_mut().zip(xs).for_each(|(cell, x)| *cell = (unit[0] * x + rest) as f32);
                    }
                    simd.activation.apply_quickly(simd.values[1].as_flattened_mut());
                }
                for (output, block) in simd.forward_from(self.steep.into()).iter().enumerate() {
                    self.samples[output * padded + start..][..BLOCK].copy_from_slice(cast_slice(block));
                }
            } else {
                for (i, &x) in xs.iter().enumerate() {
                    for (output, value) in self.network.outputs(&[x, y]).into_iter().enumerate() {
                        self.samples[output * padded + start + i] = value as f32;
                    }
                }
            }
        }
        let width = 4 * out.len() / outputs;
        for (pixels, samples) in cast_slice_mut::<_, f32>(out).chunks_mut(width).zip(self.samples.chunks(padded)) {
            if *stride == 1 {
                pixels.copy_from_slice(&samples[..width]);
                continue;
            }
            for (run, near) in pixels.chunks_mut(*stride).zip(samples.windows(4)) {
                for (pixel, [a, b, c, d]) in run.iter_mut().zip(cubics) {
                    *pixel = (a * near[0] + b * near[1]) + (c * near[2] + d * near[3]);
                }
            }
        }
    }
}

pub(super) fn paint(model: &Network, canvas: &mut Canvas) {
    let (grid, head) = (canvas.grid, &model.head);
    let window = Window::new(model, grid);
    let mut simd = SimdNetwork::new(&window.network);
    let (size, miss) = window.try_f32(&mut simd);
    let budget = if head.task.regresses() { VALUE_BUDGET * size } else { LOGIT_BUDGET };
    let quick = miss <= budget / 2.0;
    let Some(bounds) = Bounds::of(&window.network, REACH, window.first_error, quick) else { return canvas.ask_all() };

    let axis_budget = if model.activation == Activation::Relu { 0.0 } else { budget / (1.0 + MAGNIFICATION) };
    let samples = |axis: usize| Samples::new(&window.pixels[axis], bounds.derivatives[axis], axis_budget);
    let (across, down) = (samples(0), samples(1));
    let rounding = bounds.error + 16.0 * f64::from(f32::EPSILON) * bounds.size;
    let error = down.error + MAGNIFICATION * (across.error + MAGNIFICATION * rounding);
    // A lead between two outputs has the errors of both. The model's own softmax rounds too.
    let doubt = (error * head.outputs().min(2) as f64 + 1e-12) as f32;

    let samples = vec![0.0; head.outputs() * across.at.len().next_multiple_of(BLOCK)];
    let is_steep = |layer: &Layer| layer.weights.iter().any(|weight| weight.abs() > STEEP_WEIGHT);
    let steep = head.task.regresses() && window.network.hidden().first().is_some_and(is_steep);
    let mut sampler = Sampler { network: &window.network, simd: quick.then_some(simd), steep, across, samples };
    let mut outputs = vec![f32x4::ZERO; head.outputs() * grid.vectors()];
    let (mut near, mut sampled) = (vec![outputs.clone(); 4], 0);
    for row in 0..grid.height() {
        if down.stride == 1 {
            sampler.row(down.at[row], &mut outputs);
        } else {
            let first = row / down.stride;
            while sampled < first + 4 {
                sampler.row(down.at[sampled], &mut near[sampled % 4]);
                sampled += 1;
            }
            let [a, b, c, d] = down.cubics[row % down.stride].map(f32x4::splat);
            let [p, q, r, s] = [0, 1, 2, 3].map(|i| &near[(first + i) % 4][..outputs.len()]);
            for (i, output) in outputs.iter_mut().enumerate() {
                *output = (a * p[i] + b * q[i]) + (c * r[i] + d * s[i]);
            }
        }
        match head.present[..] {
            [] => canvas.shade_values(row, &outputs, 0.0),
            _ => shade(canvas, row, &head.present, &mut outputs, doubt),
        }
    }
}

/// The worst case is far above the real error, so it decides which labels to check, but is not
/// held against the confidence: a pixel in doubt is made an exact tie, which the canvas asks about.
fn shade(canvas: &mut Canvas, row: usize, classes: &[u8], logits: &mut [f32x4], doubt: f32) {
    if let [first, second] = *classes {
        return canvas.shade_margins(row, [first, second], logits, 0.0, doubt);
    }
    let (vectors, doubt) = (canvas.grid.vectors(), f32x4::splat(doubt));
    let planes = || (0..classes.len()).map(|plane| plane * vectors);
    for vector in 0..vectors {
        let top = planes().fold(f32x4::splat(f32::MIN), |top, plane| top.fast_max(logits[plane + vector]));
        for plane in planes() {
            let behind = logits[plane + vector] - top;
            logits[plane + vector] = behind & behind.simd_lt(-doubt);
        }
    }
    canvas.shade_logits(row, classes, logits, &[0.0; crate::data::MAX_CLASSES], 0.0);
}
