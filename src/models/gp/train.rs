//! Training: choose the kernel if that was asked for, and then find the posterior.

use std::rc::Rc;

use super::kernel::spread;
use super::laplace::Laplace;
use super::regression::Regression;
use super::search::Search;
use super::{GP, Kernel, Latent, Length, Process, Settings, Target, show};
use crate::core::{Model, NumberOr, Progress, Training};
use crate::data::Dataset;
use crate::{Message, Result, refuse};

/// The most numbers in all the classes' triangular factors. A Newton step holds the old ones and the new.
const MOST_ENTRIES: usize = 16_000_000;

/// A way to the posterior under one kernel, a slice of work at a time.
pub(super) trait Inference {
    fn advance(&mut self) -> Progress;
    fn progress(&self) -> f64;
    fn target(&self) -> Target;
    fn latents(&self) -> Vec<Rc<Latent>>;
    /// The logarithm of the marginal likelihood after each step.
    fn evidence(&self) -> &[f64];
}

pub(super) fn infer(data: &Rc<Dataset>, kernel: Kernel) -> Box<dyn Inference> {
    if data.task.regresses() {
        Box::new(Regression::new(data.clone(), kernel))
    } else {
        Box::new(Laplace::new(data.clone(), kernel))
    }
}

struct Fitting {
    data: Rc<Dataset>,
    kernel: Kernel,
    search: Option<Search>,
    searched: Option<usize>,
    inference: Box<dyn Inference>,
}

pub(super) fn start(settings: &Settings, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
    let limit = (2 * MOST_ENTRIES / data.present_classes().len().max(1)).isqrt();
    if data.rows() > limit {
        refuse!("limit.modelRows", algorithm: GP.name, count: data.rows(), limit: limit);
    }
    let length_scale = match settings.length_scale {
        NumberOr::Number(length) => length,
        NumberOr::Word(Length::Scale) => spread(&data) / 2.0,
    };
    let search = settings.optimize.then(|| Search::new(&data, seed));
    let given = Kernel { length_scale, amplitude: settings.amplitude, noise: settings.noise };
    let kernel = search.as_ref().map_or(given, Search::best);
    Ok(Box::new(Fitting { inference: infer(&data, kernel), data, kernel, search, searched: None }))
}

impl Fitting {
    fn process(&self) -> Process {
        let latents = self.inference.latents();
        let size = |latent: &Rc<Latent>| latent.alphas.iter().map(|alpha| alpha.abs()).sum::<f64>();
        Process {
            data: self.data.clone(),
            kernel: self.kernel,
            target: self.inference.target(),
            bulk: self.kernel.variance() * latents.iter().map(size).fold(0.0, f64::max),
            latents,
            evidence: self.inference.evidence().to_vec(),
            searched: self.searched,
            variances: Default::default(),
        }
    }
}

impl Training for Fitting {
    fn advance(&mut self) -> Result<Progress> {
        let Some(search) = &mut self.search else { return Ok(self.inference.advance()) };
        if !search.advance() {
            return Ok(Progress::Working);
        }
        (self.kernel, self.searched) = (search.best(), Some(search.rows()));
        (self.search, self.inference) = (None, infer(&self.data, self.kernel));
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        match (&self.search, self.searched) {
            (Some(search), _) => search.progress() / 2.0,
            (None, Some(_)) => f64::midpoint(1.0, self.inference.progress()),
            (None, None) => self.inference.progress(),
        }
    }

    fn caption(&self) -> Message {
        show::caption(&self.process())
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.process())
    }
}
