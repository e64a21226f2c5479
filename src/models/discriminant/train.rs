//! The estimates as the steps of a timeline: priors, means, the pooled covariance, and then each class's own.

use std::rc::Rc;

use super::covariance::Covariance;
use super::{Analysis, Discriminant, Gaussian, Stage};
use crate::core::{Model, Progress, Training};
use crate::data::{Dataset, MAX_CLASSES};
use crate::numeric::{add_scaled, mean_and_variance, top_two};
use crate::{Message, Result, message, refuse};

/// The most numbers in all the covariances together.
const MAX_ENTRIES: usize = 2_000_000;
/// The multiplications in one slice of work.
const SLICE: usize = 1 << 21;

pub(super) struct Estimating {
    analysis: Analysis,
    model: Discriminant,
    /// The place of each class's Gaussian.
    places: [usize; MAX_CLASSES],
    /// What each class's scatter is to be divided by.
    divisors: Vec<f64>,
    /// Σ (x − μ)(x − μ)ᵀ over the rows so far: for each class, or for all together.
    scatters: Vec<Vec<f64>>,
    rows_done: usize,
    /// The classes' own covariances so far.
    separate: Vec<Rc<Covariance>>,
}

impl Estimating {
    pub(super) fn new(analysis: Analysis, data: Rc<Dataset>) -> Result<Self> {
        let (width, present) = (data.width(), data.present_classes());
        let matrices = if analysis.is_quadratic { present.len() } else { 1 };
        if matrices * width * width > MAX_ENTRIES {
            refuse!("discriminant.tooWide", columns: width, limit: (MAX_ENTRIES / matrices).isqrt());
        }
        let (centres, variances): (_, Vec<f64>) = (0..width).map(|j| mean_and_variance(&data.column(j))).unzip();
        // Shrinkage is towards a sphere in the columns' own units, so they must all be divided alike.
        let (widest, _) = top_two(&variances);
        let units =
            variances.iter().map(|&own| if analysis.settings.shrinkage > 0.0 { widest } else { own }.sqrt()).collect();
        let mut model = Discriminant {
            data: data.clone(),
            settings: analysis.settings.clone(),
            centres,
            units,
            gaussians: Vec::new(),
            stage: Stage::Priors,
        };

        let mut places = [0; MAX_CLASSES];
        present.iter().enumerate().for_each(|(place, &class)| places[usize::from(class)] = place);
        let (mut sums, mut squares) = (vec![vec![0.0; width]; present.len()], vec![0.0; present.len()]);
        for row in 0..data.rows() {
            let (place, weight) = (places[data.label(row)], data.weights[row]);
            squares[place] += weight * weight;
            (sums[place].iter_mut().zip(data.row(row)).enumerate())
                .for_each(|(j, (sum, &cell))| *sum += weight * model.standardise(j, cell));
        }
        let (totals, round, mut divisors) = (data.class_weights(), Rc::new(Covariance::identity(width)), Vec::new());
        for ((class, sums), squares) in present.into_iter().map(usize::from).zip(sums).zip(squares) {
            let (prior, mean): (_, Vec<f64>) =
                (totals[class] / data.rows() as f64, sums.iter().map(|sum| sum / totals[class]).collect());
            model.gaussians.push(Gaussian {
                class,
                prior,
                whitened_mean: mean.clone(),
                mean,
                covariance: round.clone(),
            });
            divisors.push(analysis.settings.variance.divisor(totals[class], squares));
        }
        let scatters = vec![vec![0.0; width * width]; matrices];
        Ok(Self { analysis, model, places, divisors, scatters, rows_done: 0, separate: Vec::new() })
    }

    fn scatter_more(&mut self) {
        let (first, Self { model, places, scatters, .. }) = (self.rows_done, &mut *self);
        let (data, width) = (&model.data, model.data.width());
        let (end, mut offsets) = (data.rows().min(first + 1 + SLICE / (width * width)), vec![0.0; width]);
        for row in first..end {
            let place = places[data.label(row)];
            for (j, (&cell, mean)) in data.row(row).iter().zip(&model.gaussians[place].mean).enumerate() {
                offsets[j] = model.standardise(j, cell) - mean;
            }
            let scatter = place.min(scatters.len() - 1);
            for (i, line) in scatters[scatter].chunks_mut(width).enumerate() {
                add_scaled(&mut line[..=i], data.weights[row] * offsets[i], &offsets);
            }
        }
        self.rows_done = end;
    }

    fn covariance(&self, scatters: &[Vec<f64>], divisor: f64) -> Rc<Covariance> {
        let mut matrix = vec![0.0; scatters[0].len()];
        scatters.iter().for_each(|scatter| add_scaled(&mut matrix, 1.0 / divisor, scatter));
        Rc::new(Covariance::new(matrix, self.model.data.width(), self.analysis.settings.shrinkage))
    }

    fn reach(&mut self, stage: Stage, covariances: &[Rc<Covariance>]) -> Progress {
        for (gaussian, covariance) in self.model.gaussians.iter_mut().zip(covariances.iter().cycle()) {
            (gaussian.whitened_mean, gaussian.covariance) = (covariance.whiten(&gaussian.mean), covariance.clone());
        }
        self.model.stage = stage;
        Progress::Stepped
    }
}

impl Training for Estimating {
    fn advance(&mut self) -> Result<Progress> {
        Ok(match self.model.stage {
            Stage::Priors => self.reach(Stage::Means, &[]),
            Stage::Means if self.rows_done < self.model.data.rows() => {
                self.scatter_more();
                Progress::Working
            }
            Stage::Means => self.reach(Stage::Pooled, &[self.covariance(&self.scatters, self.divisors.iter().sum())]),
            Stage::Pooled if !self.analysis.is_quadratic => Progress::Finished,
            Stage::Pooled if self.separate.len() < self.scatters.len() => {
                let place = self.separate.len();
                self.separate.push(self.covariance(&self.scatters[place..=place], self.divisors[place]));
                Progress::Working
            }
            Stage::Pooled => self.reach(Stage::Separate, &self.separate.clone()),
            Stage::Separate => Progress::Finished,
        })
    }

    fn progress(&self) -> f64 {
        let factored = self.separate.len() as f64 / self.scatters.len() as f64;
        factored.midpoint(self.rows_done as f64 / self.model.data.rows() as f64)
    }

    fn caption(&self) -> Message {
        match self.model.stage {
            Stage::Priors => message!("discriminant.step.priors"),
            Stage::Means => message!("discriminant.step.means"),
            Stage::Pooled => message!("discriminant.step.pooled"),
            Stage::Separate => message!("discriminant.step.separate"),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.model.clone())
    }
}
