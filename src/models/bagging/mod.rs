//! Bagging: train copies of one model, each on its own bootstrap sample, and average their answers.
//!
//! A model that changes much with its sample, such as a deep tree, is steadied by this. One that changes little gains
//! little. Trees average their leaves' shares, any other classifier casts one vote, and values take their mean.
//!
//! Drawing the samples, averaging and the out-of-bag error are in `ensemble::bagged`, which the forest shares.

mod show;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::ensemble::{self, Bagged, Member, Recipe};
use crate::core::show::{Explanation, Focus, Shape, Trace, View, Working};
use crate::core::{
    Algorithm, Axis, Base, Estimator, Literal, Model, Param, Plane, Progress, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Random, Sample, Sorted, Task};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, record};

pub(crate) const BAGGING: Algorithm = Algorithm {
    name: "bagging",
    family: "ensemble",
    starter: "bagging",
    regresses: true,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

settings! {
    struct Settings {
        models: usize = Param::integer("models", 25, 1, 1_000).slider(1.0, 200.0).log(),
        base: Base = Param::model("base", Literal::Record(&[("algorithm", Literal::Word("cart"))])),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        self.base.accepts()
    }

    fn row_limit(&self) -> usize {
        self.base.row_limit()
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        let copies = Copies { base: self.base.clone(), table: Sorted::new(data.clone()), training: None };
        Ok(ensemble::bag(data.clone(), ensemble::prior(&data), self.models, seed, Box::new(copies)))
    }
}

/// Every member is the base model, fitted to its bag.
struct Copies {
    base: Base,
    table: Rc<Sorted>,
    training: Option<Box<dyn Training>>,
}

impl Recipe for Copies {
    fn begin(&mut self, bag: &[u32], mut random: Random) -> Result<()> {
        self.training = Some(self.base.start_member(&self.table, Sample::Bag(bag), random.seed())?);
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Member>> {
        let Some(training) = &mut self.training else { return Ok(None) };
        Ok((training.advance()? == Progress::Finished).then(|| Member::new(training.model())))
    }

    fn caption(&self, bagged: &Bagged) -> Message {
        show::caption(bagged)
    }

    fn model(&self, bagged: Bagged) -> Rc<dyn Model> {
        Rc::new(Bagging(bagged))
    }
}

struct Bagging(Bagged);

impl Predictor for Bagging {
    fn task(&self) -> Task {
        self.0.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.0.scores(row, out);
    }

    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.0.ranks(row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.0.paint(canvas);
    }
}

impl Model for Bagging {
    fn summary(&self) -> Value {
        record! { models: self.0.size(), oobError: self.0.oob_error() }
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(&self.0)
    }

    fn bytes(&self) -> usize {
        self.0.bytes
    }

    fn stored(&self) -> Option<Stored> {
        self.0.stored()
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(&self.0, row)
    }

    fn overlay(&self, _plane: &Plane, focus: Focus) -> Vec<Shape> {
        self.0.overlay(focus, show::name)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(&self.0, focus)
    }

    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        show::traces(&self.0, axis)
    }

    fn working(&self, focus: Focus) -> Working {
        self.0.working(focus, crate::message!("bag.working.copies"))
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.0.members.get(part)?.predictor())
    }
}
