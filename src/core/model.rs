//! A fit in progress, and the model that it gives at each step.

use std::any::Any;
use std::rc::Rc;

use serde::Serialize;

use super::linked::{Reports, Shows};
use super::show::{Explanation, Focus, Risk, Shape, Trace, View, Working};
use super::{Axis, Plane};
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

    /// Makes up to `most` steps that nobody will look at, and says how many. For steps too small to be worth a call each.
    fn hurry(&mut self, _most: usize) -> usize {
        0
    }

    /// An estimate from 0 to 1, for the progress bar.
    fn progress(&self) -> f64;

    /// What the last step did, or how things stand before the first.
    fn caption(&self) -> Message;

    /// The model as it stands, at any step including before the first.
    fn model(&self) -> Rc<dyn Model>;

    /// Its steps, if they do not depend on each other, so that several workers can share them.
    #[cfg(feature = "reports")]
    fn apart(&mut self) -> Option<&mut dyn Apart> {
        None
    }
}

/// A training whose steps can be worked out by another of the same settings and rows, and sent over as numbers.
pub(crate) trait Apart {
    fn steps(&self) -> usize;

    /// Does a slice of a step's work for another training, and after the last gives what came of it.
    /// A training that does this is not advanced itself.
    fn work_out(&mut self, step: usize) -> Result<Option<Vec<f64>>>;

    /// Takes what another worked out for the next step, unless that step has been begun here.
    fn adopt(&mut self, worked_out: &[f64]);
}

/// What a model must keep in order to predict, counted in the unit that suits it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "unit", content = "count", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Stored {
    Parameters(usize),
    /// Training rows, such as neighbours or support vectors.
    Rows(usize),
    /// Of all its trees.
    Nodes(usize),
}

impl Stored {
    /// An ensemble's size, from its members', which are all in one unit.
    pub(crate) fn total(members: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        members.flatten().reduce(|sum, (Self::Parameters(more) | Self::Rows(more) | Self::Nodes(more))| match sum {
            Self::Parameters(count) => Self::Parameters(count + more),
            Self::Rows(count) => Self::Rows(count + more),
            Self::Nodes(count) => Self::Nodes(count + more),
        })
    }
}

/// A fitted model. Rows are prepared ones: filled, coded and scaled as its [`crate::data::Accepts`] asks.
pub(crate) trait Model: Predictor + Any + Unpin {
    /// A record of facts about the fit. Row and column indices are the user's.
    fn summary(&self) -> Value
    where
        Self: Reports;

    /// What the user should know about this fit, such as that it did not converge.
    /// The page offers to scale the columns beside a note that has `remedy: "scale"`.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// For each setting that may be a word such as "scale", the number in use.
    fn chosen(&self) -> Value {
        Value::Record(Vec::new())
    }

    /// About how much memory it holds besides its rows. Every model has a bound on this.
    fn bytes(&self) -> usize {
        0
    }

    /// Its size, which Compare shows. A model that declares none is shown without one.
    fn stored(&self) -> Option<Stored> {
        None
    }

    /// The arithmetic that gives this row its scores.
    fn explain(&self, row: &[f64]) -> Explanation
    where
        Self: Shows;

    /// What to draw over the regions. On a curve, where [`Plane::is_curve`], its lines and labels are dropped.
    fn overlay(&self, _plane: &Plane, _focus: Focus) -> Vec<Shape>
    where
        Self: Shows,
    {
        Vec::new()
    }

    /// The model's insides, for the panel.
    fn views(&self, _focus: Focus) -> Vec<View>
    where
        Self: Shows,
    {
        Vec::new()
    }

    /// Its formulas, with the numbers of this fit, its latest step and the probe.
    fn working(&self, _focus: Focus) -> Working
    where
        Self: Reports,
    {
        Working::default()
    }

    /// What to draw about its curve: a band, the latest step's correction, or other functions.
    fn traces(&self, _axis: &Axis) -> Vec<Trace> {
        Vec::new()
    }

    /// What its margin is, and which loss it minimises.
    fn risk(&self) -> Risk<'_>
    where
        Self: Reports,
    {
        Risk::default()
    }

    /// A weak learner, tree or neuron that has a picture of its own.
    fn part(&self, _part: usize) -> Option<Rc<dyn Predictor>> {
        None
    }
}
