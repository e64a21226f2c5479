//! Nearest neighbours: the K training rows nearest to a row vote on its class.
//!
//! score(class) = Σ vᵢ·[yᵢ = class] / Σ vᵢ   over the K nearest rows i
//!
//! A vote vᵢ is the row's weight, divided by its distance if asked. Regression takes the mean of
//! the neighbours' values with the same votes. At equal distance the earlier row is nearer.

mod best;
mod index;
mod paint;
mod paint_plane;
mod paint_tile;
mod reduce;
mod scan;
mod select;
mod show;
mod show_working;
mod space;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use best::Neighbour;
use index::{Index, Members};
use reduce::Reduction;
use space::{Metric, Space};

use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Shape, View, Working};
use crate::core::{Algorithm, Estimator, Literal, Model, Param, Plane, ScoreKind, Stored, Training, settings};
use crate::data::{Accepts, Dataset, MAX_ROWS, Task};
use crate::numeric::normalise;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

/// Scoring the training rows collects rows × K votes. This many rows may all vote on each other.
const ROWS_FOR_ANY_K: usize = 5_000;

pub(crate) const KNN: Algorithm = Algorithm {
    name: "knn",
    family: "simple",
    starter: "knn",
    regresses: true,
    target_range: None,
    ignores_units: false,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    enum Weights { Uniform = "uniform", Distance = "distance" }
}

settings! {
    struct Settings {
        k: usize = Param::integer("k", 5, 1, MAX_ROWS as u32).slider(1.0, 200.0).log().up_to_rows(),
        metric: Metric = Param::choice("metric", Metric::WORDS),
        weights: Weights = Param::choice("weights", Weights::WORDS),
        reduce: Reduction = Param::choice("reduce", Reduction::WORDS).when(&[("task", &["classify"])]).rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        let gower = self.metric == Metric::Gower;
        Accepts { categories: gower, missing: gower, weights: false }
    }

    fn row_limit(&self) -> usize {
        (ROWS_FOR_ANY_K * ROWS_FOR_ANY_K / self.k).clamp(ROWS_FOR_ANY_K, MAX_ROWS)
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        let reduction = if data.task.regresses() { Reduction::None } else { self.reduce };
        let model = Knn {
            index: Rc::new(Index::new(Space::learn(self.metric, data.clone())?)),
            members: Members::new(vec![true; data.rows()]),
            k: self.k,
            by_distance: self.weights == Weights::Distance,
            judged: None,
            data,
        };
        Ok(reduce::start(model, reduction))
    }
}

#[derive(Clone)]
struct Knn {
    data: Rc<Dataset>,
    index: Rc<Index>,
    /// The rows that may vote.
    members: Members,
    k: usize,
    by_distance: bool,
    /// The row that the latest step added or dropped.
    judged: Option<usize>,
}

impl Knn {
    fn space(&self) -> &Space {
        &self.index.space
    }

    /// The K nearest members, in no particular order.
    fn neighbours(&self, row: &[f64]) -> Vec<Neighbour> {
        self.index.nearest(&self.space().embed(row), self.k, &self.members, None)
    }

    /// Each neighbour's vote. By distance, rows at distance 0 leave none for the others.
    fn votes<'a>(&'a self, neighbours: &'a [Neighbour]) -> impl Iterator<Item = f64> + 'a {
        let exact_match = self.by_distance && neighbours.iter().any(|neighbour| neighbour.key() == 0.0);
        neighbours.iter().map(move |neighbour| {
            let weight = self.data.weights[neighbour.row()];
            match (self.by_distance, exact_match) {
                (false, _) => weight,
                (true, false) => weight / self.space().distance(neighbour.key()).max(1e-150),
                (true, true) => weight * f64::from(neighbour.key() == 0.0),
            }
        })
    }

    fn tally(&self, neighbours: &[Neighbour], out: &mut [f64]) {
        out.fill(0.0);
        let ballots = neighbours.iter().map(Neighbour::row).zip(self.votes(neighbours));
        if self.data.task.classifies() {
            ballots.for_each(|(row, vote)| out[self.data.label(row)] += vote);
            normalise(out);
        } else {
            let add = |(sum, total), (row, vote): (usize, f64)| (sum + vote * self.data.targets[row], total + vote);
            let (sum, total): (f64, f64) = ballots.fold((0.0, 0.0), add);
            out[0] = sum / total.max(f64::MIN_POSITIVE);
        }
    }

    /// The members, as the user numbers them.
    fn kept(&self) -> Vec<u32> {
        (0..self.data.rows()).filter(|&row| self.members.has(row)).map(|row| self.data.origin[row]).collect()
    }
}

impl Predictor for Knn {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.tally(&self.neighbours(row), out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Knn {
    fn summary(&self) -> Value {
        record! { kept: self.kept() }
    }

    fn notes(&self) -> Vec<Message> {
        let (kept, mut notes) = (self.members.count(), Vec::new());
        if kept < self.data.rows() {
            notes.push(message!("knn.reduced", kept: kept, rows: self.data.rows()));
        }
        if self.k > kept || (self.k == kept && kept > 1 && !self.by_distance) {
            notes.push(message!("knn.fewRows", k: self.k, rows: kept));
        } else {
            notes.extend(show::outvoted(self));
        }
        if self.space().collinear {
            notes.push(message!("knn.collinear"));
        }
        notes
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Rows(self.members.count()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane, focus.probe)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus.probe)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
