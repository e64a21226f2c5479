//! What every analysis has to hand: its rows and settings, a way to grow forests, and a way to pause.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::Poll;

use crate::core::{Spec, Trainer};
use crate::data::Random;
use crate::models::forest::{FOREST, Forest};
use crate::{Dataset, Fitted, Message, Result, Value};

const DEFAULT_TREES: usize = 200;
/// Keeps an analysis's own draws apart from the trees'.
const STREAM: u32 = u32::MAX - 2;

pub(super) struct Job {
    pub data: Dataset,
    pub notes: RefCell<Vec<Message>>,
    pub progress: Cell<f64>,
    /// The part of a forest's spec that the request gives.
    forest: Value,
    /// Whether rows are to be compared without the target.
    unlabelled: bool,
    /// The stretch of the progress bar that the work in hand covers.
    stage: Cell<[f64; 2]>,
}

impl Job {
    pub(super) fn new(data: Dataset, forest: Value, unlabelled: bool) -> Self {
        Self {
            data,
            forest,
            unlabelled,
            notes: RefCell::default(),
            progress: Cell::new(0.0),
            stage: Cell::new([0.0; 2]),
        }
    }

    pub(super) fn has_target(&self) -> bool {
        self.data.targets.iter().any(|&target| target != self.data.targets[0])
    }

    /// Whether rows are compared with the target in view.
    pub(super) fn uses_target(&self) -> bool {
        self.has_target() && !self.unlabelled
    }

    /// A note that is already there is not repeated.
    pub(super) fn note(&self, note: Message) {
        if !self.notes.borrow().contains(&note) {
            self.notes.borrow_mut().push(note);
        }
    }

    /// Begins a stage that takes this share of the whole time.
    pub(super) fn stage(&self, share: f64) {
        let [_, end] = self.stage.get();
        self.stage.set([end, (end + share).min(1.0)]);
    }

    /// Hands control back, `done` of the way through the stage.
    pub(super) fn pause(&self, done: f64) -> impl Future<Output = ()> + use<> {
        let ([start, end], mut paused) = (self.stage.get(), false);
        self.progress.set(self.progress.get().max(start + done * (end - start)));
        poll_fn(move |_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending })
    }

    /// The request's forest, for the task that `data` sets. `min_leaf` holds unless the request has its own.
    fn forest_spec(&self, data: &Dataset, trees: Option<usize>, min_leaf: usize) -> Result<Spec> {
        let mut spec = self.forest.clone();
        for (name, default) in
            [("algorithm", Value::from("forest")), ("trees", DEFAULT_TREES.into()), ("minLeaf", min_leaf.into())]
        {
            spec.set(name, spec.get(name).cloned().unwrap_or(default));
        }
        Spec::check_among(&[&FOREST], &spec)?;
        spec.set("task", if data.task.regresses() { "regress" } else { "classify" }.into());
        if let Some(trees) = trees {
            spec.set("trees", trees.into());
        }
        Spec::check_among(&[&FOREST], &spec)
    }

    /// How many trees the request asks for.
    pub(super) fn trees(&self) -> Result<usize> {
        Ok(Forest::size_for(&self.forest_spec(&self.data, None, 1)?))
    }

    /// The same draws each time, from the forest's seed.
    pub(super) fn random(&self) -> Random {
        Random::new(self.forest_spec(&self.data, None, 1).map_or(0, |spec| spec.shared.seed), STREAM)
    }

    /// Fits a forest, as a stage of its own. One that reaches its memory bound stops there, with a note.
    pub(super) async fn grow(&self, data: Dataset, min_leaf: usize, share: f64) -> Result<Grown> {
        self.grow_some(data, self.trees()?, min_leaf, share).await
    }

    /// The same with another number of trees.
    pub(super) async fn grow_some(&self, data: Dataset, trees: usize, min_leaf: usize, share: f64) -> Result<Grown> {
        self.stage(share);
        let mut trainer = Trainer::new(&self.forest_spec(&data, Some(trees), min_leaf)?, &data)?;
        while !trainer.run_to(usize::MAX, &mut || false)? {
            self.pause(trainer.progress()).await;
        }
        let fitted = trainer.model();
        fitted.model.notes().into_iter().for_each(|note| self.note(note));
        Ok(Grown(fitted))
    }
}

pub(super) struct Grown(Fitted);

impl Grown {
    pub(super) fn forest(&self) -> &Forest {
        Forest::of(self.0.model.as_ref()).expect("only forests are grown")
    }

    /// Rows as the trees take them.
    pub(super) fn prepare(&self, data: &Dataset) -> Dataset {
        self.0.preparation.apply(data.clone())
    }
}
