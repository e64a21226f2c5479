//! A model together with its preprocessing, so that it speaks in the user's rows and units.

use std::rc::Rc;

use super::show::{Explanation, Focus, Mark, Shape, TestRow, View, Working};
use super::{Model, Plane, ScoreKind};
use crate::data::{Preparation, Task};
use crate::numeric::argmax;
use crate::regions::Viewport;
use crate::{Message, Result, Value};

#[derive(Clone)]
pub struct Fitted {
    pub(crate) model: Rc<dyn Model>,
    pub(crate) preparation: Rc<Preparation>,
    pub(super) score_kind: ScoreKind,
    pub(super) notes: Vec<Message>,
    pub(super) sampled: Option<Rc<[u32]>>,
    pub(super) test: Rc<[TestRow]>,
}

/// Where a two-class row lies from 0 (surely the first class) to 1 (surely the second). This is
/// the second class's score where scores are shares, and what a decision threshold is set on.
pub(super) fn leaning(label: usize, confidence: f64) -> f64 {
    0.5 + if label == 1 { confidence } else { -confidence } / 2.0
}

/// A leaning that is on the threshold but for rounding, such as 3 votes in 10 on 0.3, is not above it.
pub(super) fn is_above(leaning: f64, threshold: f64) -> bool {
    leaning > threshold + 1e-12
}

impl Fitted {
    pub fn task(&self) -> Task {
        self.model.task()
    }

    /// What its scores for the classes mean.
    pub fn score_kind(&self) -> ScoreKind {
        self.score_kind
    }

    /// Calls `visit(prepared row, scores)` for each row of a flat table.
    fn each(&self, cells: &[f64], visit: &mut dyn FnMut(&[f64], &[f64])) {
        let (mut prepared, mut scores) = (vec![0.0; self.preparation.columns.len()], vec![0.0; self.task().outputs()]);
        for row in cells.chunks_exact(self.preparation.source.len()) {
            self.preparation.write(row, &mut prepared);
            self.model.scores(&prepared, &mut scores);
            visit(&prepared, &scores);
        }
    }

    /// The scores of one row, or of several laid end to end.
    pub fn scores(&self, cells: &[f64]) -> Vec<f64> {
        let mut all = Vec::new();
        self.each(cells, &mut |_, scores| all.extend_from_slice(scores));
        all
    }

    /// A class index, or the value for regression.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.predict_all(row, None)[0]
    }

    /// Predictions for rows laid end to end. With two classes and a `threshold`, the second is
    /// predicted where its [leaning](Self::leanings) is above it.
    pub fn predict_all(&self, cells: &[f64], threshold: Option<f64>) -> Vec<f64> {
        if let Some(threshold) = self.moved(threshold) {
            return self.leanings(cells).iter().map(|&leaning| f64::from(is_above(leaning, threshold))).collect();
        }
        let (mut prepared, mut ranks) = (vec![0.0; self.preparation.columns.len()], vec![0.0; self.task().outputs()]);
        let regresses = self.task().regresses();
        let predict = |row: &[f64]| {
            self.preparation.write(row, &mut prepared);
            self.model.ranks(&prepared, &mut ranks);
            if regresses { ranks[0] } else { argmax(&ranks) as f64 }
        };
        cells.chunks_exact(self.preparation.source.len()).map(predict).collect()
    }

    /// For two classes: how far each row leans to the second, from 0 to 1, with the boundary at ½.
    pub fn leanings(&self, cells: &[f64]) -> Vec<f64> {
        let mut all = Vec::new();
        self.each(cells, &mut |row, scores| all.push(leaning(argmax(scores), self.model.confidence(row, scores))));
        all
    }

    /// The threshold, if it applies to this model and changes anything.
    pub(super) fn moved(&self, threshold: Option<f64>) -> Option<f64> {
        threshold.filter(|&threshold| self.task().classes() == 2 && threshold != 0.5)
    }

    pub fn notes(&self) -> Vec<Message> {
        [self.notes.clone(), self.model.notes()].concat()
    }

    #[cfg(feature = "reports")]
    pub fn summary(&self) -> Value {
        let mut summary = self.model.summary();
        summary.set("notes", self.notes().into());
        if let Some(rows) = &self.sampled {
            summary.set("sampled", rows.as_ref().into());
        }
        summary
    }

    #[cfg(feature = "shows")]
    pub(crate) fn explain(&self, row: &[f64]) -> Explanation {
        self.model.explain(&self.preparation.row(row))
    }

    /// The views, with the branches below the `opened` nodes of a large tree.
    #[cfg(feature = "shows")]
    pub(crate) fn views(&self, probe: Option<&[f64]>, part: Option<usize>, opened: &[u32]) -> Vec<View> {
        let probe = probe.map(|row| self.preparation.row(row));
        self.model.views(Focus { probe: probe.as_deref(), part, opened, test: &self.test })
    }

    #[cfg(feature = "reports")]
    pub(crate) fn working(&self, probe: Option<&[f64]>, part: Option<usize>, opened: &[u32]) -> Working {
        let probe = probe.map(|row| self.preparation.row(row));
        self.model.working(Focus { probe: probe.as_deref(), part, opened, ..Focus::default() })
    }

    /// The same model, whose views may score it on these rows, laid end to end.
    pub(crate) fn tested_on(&self, cells: &[f64], targets: &[f64]) -> Self {
        let rows = cells.chunks_exact(self.preparation.source.len()).zip(targets);
        let test = rows.map(|(row, &target)| TestRow { cells: self.preparation.row(row), target }).collect();
        Self { test, ..self.clone() }
    }

    #[cfg(feature = "shows")]
    pub(crate) fn overlay(
        &self,
        viewport: &Viewport,
        probe: Option<&[f64]>,
        part: Option<usize>,
    ) -> Result<Vec<Shape>> {
        viewport.check_window(self.preparation.source.len())?;
        let probe = probe.map(|row| self.preparation.row(row));
        let plane = Plane::new(viewport, &self.preparation);
        let mut shapes = self.model.overlay(&plane, Focus { probe: probe.as_deref(), part, ..Focus::default() });
        shapes.retain(|shape| !(plane.is_curve() && shape.needs_two_columns()));
        if let Some(rows) = &self.sampled {
            shapes.push(Shape::marks(Mark::Kept, rows.to_vec(), crate::message!("data.keptRows")));
        }
        Ok(shapes)
    }
}
