//! Settles doubtful pixels from the nearest Gaussians alone.
//!
//! With balanced classes and RBF Gaussians too narrow to touch, the bias is 0 and the whole plane is in doubt. Each
//! pixel's class then rests on the far tails of a few Gaussians, and summing them all would take minutes.

use std::cell::RefCell;

use super::paint_kernel::Section;
use super::{Strategy, Svm};
use crate::data::Task;
use crate::regions::{Grid, Predictor};

/// A Gaussian is exp(−depth). One this much deeper than another is lost in rounding beside it.
const ROUNDING_DEPTH: f64 = 40.0;
/// And one this much deeper seldom changes a sign.
const SIGN_DEPTH: f64 = 15.0;
/// From this depth a Gaussian is exactly 0.
const VANISHING_DEPTH: f64 = 750.0;
/// The pixels of a row that share one list of near Gaussians.
const RUN_PIXELS: f64 = 32.0;
/// A value that is off by less shades the same.
const HARMLESS_ERROR: f64 = 1e-4;

#[derive(Clone, Copy)]
struct Gaussian {
    row: usize,
    beta: f64,
    centre: [f64; 2],
    /// The squared distance from the plane.
    rest: f64,
}

/// One machine's Gaussians, and those that matter along the latest run of pixels.
#[derive(Default)]
struct Gaussians {
    all: Vec<Gaussian>,
    /// Σ |β|
    weight: f64,
    near: Vec<Gaussian>,
    /// The run's y, and its first and last x.
    run: Option<(f64, [f64; 2])>,
    /// The last point asked for, and its value.
    latest: Option<([f64; 2], f64)>,
}

/// An RBF classifier that answers only for points of one grid, with the labels of the whole model.
pub(super) struct NearGaussians<'a> {
    model: &'a Svm,
    grid: &'a Grid,
    /// Gaussians this much deeper than the nearest are left out.
    negligible: f64,
    machines: RefCell<Vec<Gaussians>>,
}

impl<'a> NearGaussians<'a> {
    pub(super) fn new(model: &'a Svm, grid: &'a Grid, section: &Section) -> Self {
        let mut machines = Vec::new();
        for machine in &model.machines {
            let mut gaussians = Gaussians::default();
            for support in &machine.supports {
                let (centre, rest) = section.places[support.row];
                gaussians.all.push(Gaussian { row: support.row, beta: support.beta, centre, rest });
                gaussians.weight += support.beta.abs();
            }
            machines.push(gaussians);
        }
        let negligible = if model.strategy == Strategy::OneVsRest { ROUNDING_DEPTH } else { SIGN_DEPTH };
        Self { model, grid, negligible, machines: RefCell::new(machines) }
    }

    fn depth(&self, gaussian: &Gaussian, [x, y]: [f64; 2]) -> f64 {
        self.model.kernel.gamma * ((x - gaussian.centre[0]).powi(2) + (y - gaussian.centre[1]).powi(2) + gaussian.rest)
    }

    /// Two depths differ linearly along a run, so a Gaussian that is negligible at both ends is so throughout.
    fn start_run(&self, gaussians: &mut Gaussians, [x, y]: [f64; 2]) {
        let xs = &self.grid.xs;
        let end = x + (xs[xs.len() - 1] - xs[0]) * RUN_PIXELS / xs.len() as f64;
        let depths = |gaussian: &Gaussian| [self.depth(gaussian, [x, y]), self.depth(gaussian, [end, y])];
        let mut least = [f64::INFINITY; 2];
        for own in gaussians.all.iter().map(depths) {
            if own[0] < least[0] {
                least = own;
            }
        }
        // The factor allows for rounding in the depths.
        let limits = least.map(|depth| depth * (1.0 + 1e-9) + self.negligible);
        gaussians.near.clear();
        for gaussian in &gaussians.all {
            let own = depths(gaussian);
            if own[0] <= limits[0] || own[1] <= limits[1] {
                gaussians.near.push(*gaussian);
            }
        }
        gaussians.run = Some((y, [x, end]));
    }

    /// The machine's own value, or one that is as good for the pixel, if the near Gaussians can tell.
    fn estimate(&self, gaussians: &Gaussians, bias: f64, point: [f64; 2], row: &[f64]) -> Option<f64> {
        let least = gaussians.near.iter().fold(f64::INFINITY, |least, gaussian| least.min(self.depth(gaussian, point)));
        // Then the Gaussians left out are all 0, and the few others can be summed just as the model does.
        let is_exact = least >= VANISHING_DEPTH - self.negligible;
        let (mut sum, mut bulk) = (0.0, 0.0);
        for gaussian in &gaussians.near {
            let depth = self.depth(gaussian, point);
            if depth < VANISHING_DEPTH {
                let height = if is_exact {
                    self.model.kernel.between(self.model.data.row(gaussian.row), row)
                } else {
                    (-depth).exp()
                };
                sum += gaussian.beta * height;
                bulk += (gaussian.beta * height).abs() * (1.0 + depth);
            }
        }
        if is_exact {
            return Some(sum + bias);
        }
        let terms = (gaussians.all.len() + row.len() + 10) as f64;
        let rounding = 2.0 * f64::EPSILON * (terms * bulk + (terms + gaussians.weight) * f64::MIN_POSITIVE);
        let error = rounding + 2.0 * gaussians.weight * (-least - self.negligible).exp();
        let (low, high) = (sum - error + bias, sum + error + bias);
        let sign_will_do = self.model.strategy != Strategy::OneVsRest && error < HARMLESS_ERROR;
        (low == high || (sign_will_do && (low > 0.0 || high < 0.0))).then_some(high)
    }

    #[inline(never)]
    fn value(&self, machine: usize, row: &[f64]) -> f64 {
        let gaussians = &mut self.machines.borrow_mut()[machine];
        let point @ [x, y] = self.grid.axes.map(|axis| row[axis]);
        if let Some((_, value)) = gaussians.latest.filter(|(latest, _)| *latest == point) {
            return value;
        }
        if !gaussians.run.is_some_and(|(run_y, [from, to])| run_y == y && from <= x && x <= to) {
            self.start_run(gaussians, point);
        }
        let estimate = self.estimate(gaussians, self.model.machines[machine].bias, point, row);
        let value = estimate.unwrap_or_else(|| self.model.decision_value(machine, row));
        gaussians.latest = Some((point, value));
        value
    }
}

impl Predictor for NearGaussians<'_> {
    fn task(&self) -> Task {
        self.model.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.model.scores_from(&|machine| self.value(machine, row), out);
    }

    fn confidence(&self, row: &[f64], scores: &[f64]) -> f64 {
        self.model.confidence_from(&|machine| self.value(machine, row), scores)
    }
}
