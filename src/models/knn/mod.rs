//! Nearest neighbours: the K training rows nearest to a row vote on its class.
//!
//! score(class) = Σ vᵢ·[yᵢ = class] / Σ vᵢ   over the K nearest rows i
//!
//! A vote vᵢ is the row's weight, divided by its distance if asked. Regression takes the mean of
//! the neighbours' values with the same votes. At equal distance the earlier row is nearer.

mod index;
mod paint;
mod paint_plane;
mod paint_tile;
mod reduce;
mod select;
mod show;
mod space;

use std::rc::Rc;

use index::{Index, Members, Neighbour};
use space::Space;

use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{Algorithm, Literal, Model, Param, Plane, Spec, Training};
use crate::data::{Accepts, Dataset, MAX_ROWS};
use crate::numeric::normalise;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

/// Scoring the training rows collects rows × K votes. This many rows may all vote on each other.
const ROWS_FOR_ANY_K: usize = 5_000;

pub const KNN: Algorithm = Algorithm {
    name: "knn",
    family: "simple",
    regresses: true,
    ignores_units: false,
    params: &[
        Param::integer("k", 5, 1, MAX_ROWS as u32).slider(1.0, 200.0).log().up_to_rows(),
        Param::choice("metric", &["euclidean", "manhattan", "chebyshev", "cosine", "mahalanobis", "gower"]),
        Param::choice("weights", &["uniform", "distance"]),
        Param::choice("reduce", &["none", "condense", "edit"]).when(&[("task", &["classify"])]).rare(),
    ],
    opens_with: [Literal::Null; 2],
    accepts: |spec| {
        let gower = spec.word("metric") == "gower";
        Accepts { categories: gower, missing: gower, weights: false }
    },
    row_limit: |spec| (ROWS_FOR_ANY_K * ROWS_FOR_ANY_K / spec.count("k")).clamp(ROWS_FOR_ANY_K, MAX_ROWS),
    start,
};

#[derive(Clone)]
struct Knn {
    data: Rc<Dataset>,
    index: Rc<Index>,
    /// The rows that may vote.
    members: Members,
    k: usize,
    by_distance: bool,
}

fn start(spec: &Spec, data: Rc<Dataset>) -> Result<Box<dyn Training>> {
    let model = Knn {
        index: Rc::new(Index::new(Space::learn(spec.word("metric"), data.clone())?)),
        members: Members::new(vec![true; data.rows()]),
        k: spec.count("k"),
        by_distance: spec.word("weights") == "distance",
        data,
    };
    Ok(reduce::start(model, if spec.regresses() { "none" } else { spec.word("reduce") }))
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
        if self.data.classes > 0 {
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
    fn classes(&self) -> usize {
        self.data.classes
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
        if self.k > kept {
            notes.push(message!("knn.fewRows", k: self.k, rows: kept));
        }
        if self.space().collinear {
            notes.push(message!("knn.collinear"));
        }
        notes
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
}
