//! A fit in progress, and the model that it gives at each step.

use std::any::Any;
use std::rc::Rc;

use super::Plane;
use super::show::{Explanation, Focus, Shape, View};
use crate::regions::Predictor;
use crate::{Message, Result, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// Part of a long step was done. The model is as it was.
    Working,
    /// One step of the timeline was made.
    Stepped,
    /// No step was left to make.
    Finished,
}

/// A fit in progress. It is deterministic, so the timeline goes back by starting again.
pub(crate) trait Training {
    /// Does a few milliseconds of work at most. Not called again after [`Progress::Finished`].
    fn advance(&mut self) -> Result<Progress>;

    /// An estimate from 0 to 1, for the progress bar.
    fn progress(&self) -> f64;

    /// What the last step did, or how things stand before the first.
    fn caption(&self) -> Message;

    /// The model as it stands, at any step including before the first.
    fn model(&self) -> Rc<dyn Model>;
}

/// A fitted model. Rows are prepared ones: filled, coded and scaled as its [`crate::data::Accepts`] asks.
pub(crate) trait Model: Predictor + Any {
    /// A record of facts about the fit. Row and column indices are the user's.
    #[cfg(any(feature = "engine", not(feature = "starter")))]
    fn summary(&self) -> Value;

    /// What the user should know about this fit, such as that it did not converge.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// About how much memory it holds besides its rows. Every model has a bound on this.
    fn bytes(&self) -> usize {
        0
    }

    /// The arithmetic that gives this row its scores.
    fn explain(&self, row: &[f64]) -> Explanation;

    /// What to draw over the regions.
    fn overlay(&self, _plane: &Plane, _focus: Focus) -> Vec<Shape> {
        Vec::new()
    }

    /// The model's insides, for the panel.
    #[cfg(any(feature = "engine", not(feature = "starter")))]
    fn views(&self, _focus: Focus) -> Vec<View> {
        Vec::new()
    }

    /// A weak learner, tree or neuron that has a picture of its own.
    fn part(&self, _part: usize) -> Option<Rc<dyn Predictor>> {
        None
    }

    // A starter serves no panel. `Self: Sized` keeps these two out of a model's vtable, so they are not linked.
    #[cfg(all(feature = "starter", not(feature = "engine")))]
    fn summary(&self) -> Value
    where
        Self: Sized;
    #[cfg(all(feature = "starter", not(feature = "engine")))]
    fn views(&self, _focus: Focus) -> Vec<View>
    where
        Self: Sized,
    {
        Vec::new()
    }
}
