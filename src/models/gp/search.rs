//! Choosing the kernel under which the rows are likeliest.
//!
//! The marginal likelihood may have several peaks, so a wide range of length scales is tried first. From the best,
//! a compass search steps each way along each setting, and halves its stride whenever no step is better.

use std::rc::Rc;

use super::Kernel;
use super::kernel::spread;
use super::train::{Inference, infer};
use crate::core::Progress;
use crate::data::{Dataset, Random};

/// Every trial is a whole fit, so a larger table is sampled.
pub(super) const MOST_ROWS: usize = 250;
const MOST_TRIALS: usize = 120;
/// About this many multiplications make a slice of work.
const SLICE: usize = 8_000_000;
const LAST_STRIDE: f64 = 1.0 / 8.0;

/// Powers of two: of the length scale over the rows' spread, of the amplitude, and of the noise.
type Place = [f64; 3];

const BOUNDS: [[f64; 2]; 3] = [[-7.0, 5.0], [-3.0, 5.0], [-7.0, 1.5]];
/// A longer length scale mostly wants a larger amplitude too, so that is a direction of its own.
const DIRECTIONS: [Place; 4] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

pub(super) struct Search {
    data: Rc<Dataset>,
    spread: f64,
    best: (Place, f64),
    stride: f64,
    waiting: Vec<Place>,
    tried: Vec<Place>,
    trial: Option<(Place, Box<dyn Inference>)>,
}

impl Search {
    pub(super) fn new(data: &Dataset, seed: u32) -> Self {
        let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
        Random::new(seed, 0).shuffle(&mut rows);
        rows.truncate(MOST_ROWS);
        let amplitude = if data.task.regresses() { 0.0 } else { 2.0 };
        let at = |length: i32| [length.into(), amplitude, -2.0];
        Self {
            data: Rc::new(data.subset(&rows)),
            spread: spread(data),
            best: (at(-1), f64::NEG_INFINITY),
            stride: 1.0,
            waiting: (-4..=1).map(at).collect(),
            tried: Vec::new(),
            trial: None,
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.data.rows()
    }

    pub(super) fn progress(&self) -> f64 {
        self.tried.len() as f64 / MOST_TRIALS as f64
    }

    pub(super) fn best(&self) -> Kernel {
        self.kernel(self.best.0)
    }

    fn kernel(&self, place: Place) -> Kernel {
        let [length, amplitude, noise] = place.map(|power| (power * std::f64::consts::LN_2).exp());
        Kernel { length_scale: length * self.spread, amplitude, noise }
    }

    /// The next place to try, if any is left.
    fn next(&mut self) -> Option<Place> {
        if let Some(place) = self.waiting.pop() {
            return Some(place);
        }
        while self.stride >= LAST_STRIDE && self.tried.len() < MOST_TRIALS {
            for direction in &DIRECTIONS[..3 + usize::from(self.data.task.regresses())] {
                for stride in [self.stride, -self.stride] {
                    let moved = |i: usize| (self.best.0[i] + stride * direction[i]).clamp(BOUNDS[i][0], BOUNDS[i][1]);
                    let place = [0, 1, 2].map(moved);
                    if !self.tried.contains(&place) {
                        return Some(place);
                    }
                }
            }
            self.stride /= 2.0;
        }
        None
    }

    /// Does a slice of work, and returns whether the search is over.
    pub(super) fn advance(&mut self) -> bool {
        for _ in 0..SLICE / (4 * self.rows().pow(2)).max(4_000) {
            let Some((place, inference)) = &mut self.trial else {
                let Some(place) = self.next() else { return true };
                self.trial = Some((place, infer(&self.data, self.kernel(place))));
                continue;
            };
            if inference.advance() == Progress::Finished {
                let evidence = inference.evidence().last().copied().unwrap_or(0.0);
                // A gain within rounding is no reason to move.
                if evidence > self.best.1 + 1e-6 {
                    self.best = (*place, evidence);
                }
                self.tried.push(*place);
                self.trial = None;
            }
        }
        false
    }
}
