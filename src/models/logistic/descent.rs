//! The loss as a landscape over two weights, and each solver's way down it.
//!
//! The paths are the real solvers' on the whole problem, seen in two of its weights. The contours are a slice through
//! the loss, with any other weights held where Newton's method ends.

use std::rc::Rc;

use serde::Serialize;

use super::loss::Objective;
use super::show::{RACE_UNKNOWNS, sampled};
use super::solver::{Method, Schedule, Solver, Status};
use super::{LOGISTIC, Setup};
use crate::core::Progress;
use crate::data::{Accepts, Column, Dataset, Preparation, Task};
use crate::models::sums::Terms;
use crate::numeric::{argsort, dot, extent};
use crate::regions::contour;
use crate::{Message, Result, Spec, Trainer, message, refuse};

/// The most steps of the model's own solver, and of the others.
const OWN_STEPS: usize = 1_000;
const STEPS: usize = 200;
/// Samples along each side of the picture, and its number of contours.
const SIDE: usize = 37;
const LEVELS: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DescentPath"))]
pub(crate) struct Path {
    pub name: Message,
    /// The two weights and the loss, at the start and after each step.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub losses: Vec<f64>,
    /// How it ended.
    pub end: Message,
}

/// The outline of the weights whose loss is below `loss`, as far as they are in the picture.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DescentLevel"))]
pub(crate) struct Level {
    pub loss: f64,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Descent {
    pub labels: [Message; 2],
    pub ranges: [[f64; 2]; 2],
    /// From the highest down.
    pub levels: Vec<Level>,
    pub paths: Vec<Path>,
    /// The path whose steps are those of the model's timeline.
    pub own: Option<usize>,
    /// Which problem this is, and what is held fixed.
    pub about: Vec<Message>,
}

/// A problem, and the two of its unknowns that are drawn.
struct Slice {
    objective: Rc<Objective>,
    unknowns: [usize; 2],
}

impl Slice {
    /// The last equation's weights of the plotted columns, or with one column its intercept and its weight.
    fn new(objective: Rc<Objective>, columns: &[usize]) -> Result<Self> {
        let (prepared, count) = (&objective.data.columns, objective.terms.count());
        let term_of = |&source: &usize| prepared.iter().position(|column| column.source == source).map(|at| 1 + at);
        let terms = match *columns.iter().filter_map(term_of).collect::<Vec<_>>() {
            [first, second] if objective.outputs > 0 => [first, second],
            [only] if objective.outputs > 0 => [0, only],
            _ => refuse!("descent.nothing"),
        };
        Ok(Self { unknowns: terms.map(|term| (objective.outputs - 1) * count + term), objective })
    }

    fn term(&self, axis: usize) -> usize {
        self.unknowns[axis] % self.objective.terms.count()
    }

    /// The solver's terms are centred, so its first weight exceeds the intercept by this.
    fn centring(&self, weights: &[f64]) -> f64 {
        if self.term(0) == 0 { dot(&weights[self.unknowns[0]..], &self.objective.means) } else { 0.0 }
    }

    fn place(&self, weights: &[f64]) -> [f64; 2] {
        [weights[self.unknowns[0]] - self.centring(weights), weights[self.unknowns[1]]]
    }

    fn loss_at(&self, [x, y]: [f64; 2], held: &[f64]) -> f64 {
        let mut weights = held.to_vec();
        weights[self.unknowns[1]] = y;
        weights[self.unknowns[0]] = x + self.centring(&weights);
        let mut sums = self.objective.begin(&weights, false);
        self.objective.add_rows(&weights, usize::MAX, &mut sums);
        sums.loss
    }

    fn label(&self, axis: usize) -> Message {
        let Some(column) = self.term(axis).checked_sub(1).map(|at| &self.objective.data.columns[at]) else {
            return message!("descent.axis.intercept");
        };
        match column.is_scaled() {
            true => message!("descent.axis.scaled", column: column.title()),
            false => message!("descent.axis.weight", column: column.title()),
        }
    }

    /// A solver's path, and the weights at its end.
    fn walk(&self, schedule: Schedule) -> (Path, Vec<f64>) {
        let mut solver = Solver::new(self.objective.clone(), schedule);
        let mut places = vec![self.place(&solver.weights)];
        loop {
            match solver.advance() {
                Progress::Working => {}
                Progress::Stepped => places.push(self.place(&solver.weights)),
                Progress::Finished => break,
            }
        }
        let steps = places.len() - 1;
        let end = match solver.status {
            Status::Converged => message!("descent.end.converged", steps: steps),
            Status::Diverged => message!("descent.end.diverged", steps: steps),
            Status::Separable => message!("descent.end.separable", steps: steps),
            Status::Running | Status::OutOfSteps => message!("descent.end.stopped", steps: steps),
        };
        let [x, y] = [0, 1].map(|axis| places.iter().map(|place| place[axis]).collect());
        let name = match schedule.method {
            Method::Newton | Method::QuasiNewton => message!("descent.newton"),
            Method::Descent => message!("descent.gradient"),
            Method::Stochastic => message!("descent.stochastic"),
        };
        (Path { name, x, y, losses: solver.losses, end }, solver.weights)
    }

    /// Holds the start and the bottom, and the paths unless they run away. Weights on a like scale get like axes, so
    /// that steepest descent is seen to cross the contours squarely.
    fn ranges(&self, bottom: [f64; 2], paths: &[Path]) -> [[f64; 2]; 2] {
        let spreads = self.unknowns.map(|unknown| self.objective.own_curvature(unknown).sqrt().max(1e-100));
        let are_alike = (0.2..5.0).contains(&(spreads[0] / spreads[1]));
        let spreads = if are_alike { [spreads[0].max(spreads[1]); 2] } else { spreads };
        let size = |x: f64, y: f64| (x * spreads[0]).abs().max((y * spreads[1]).abs());
        let least = 0.1 * paths[0].losses.first().map_or(1.0, |loss| loss.sqrt().max(1e-100));
        let (centre, reach) = (bottom.map(|weight| 0.7 * weight), size(bottom[0], bottom[1]).max(least));
        let places = paths.iter().flat_map(|path| path.x.iter().zip(&path.y));
        let farthest = places.map(|(x, y)| size(x - centre[0], y - centre[1])).fold(0.0, f64::max);
        let half = (1.1 * farthest).clamp(0.85 * reach, 3.0 * reach);
        [0, 1].map(|axis| [centre[axis] - half / spreads[axis], centre[axis] + half / spreads[axis]])
    }

    /// Their heights rise as squares, which spaces a bowl's contours evenly.
    fn levels(&self, ranges: [[f64; 2]; 2], held: &[f64]) -> Vec<Level> {
        let [xs, ys] = ranges.map(|[low, high]| {
            (0..SIDE).map(|i| low + (high - low) * i as f64 / (SIDE - 1) as f64).collect::<Vec<_>>()
        });
        let grid: Vec<[f64; 2]> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| [x, y])).collect();
        let losses: Vec<f64> = grid.iter().map(|&place| self.loss_at(place, held)).collect();
        let [low, high] = extent(&losses);
        let low = low.min(self.loss_at(self.place(held), held));
        // The square root of a bowl is a cone, which straight lines between samples follow closely.
        let heights: Vec<f64> = losses.iter().map(|loss| (loss - low).sqrt()).collect();
        let level = |rank: usize| {
            let height = (high - low).sqrt() * (rank as f64 - 0.5) / LEVELS as f64;
            let mut outline = contour(&xs, &ys, &heights, height).as_chunks::<2>().0.to_vec();
            let corners = [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1];
            outline.extend(corners.into_iter().filter(|&at| heights[at] < height).map(|at| grid[at]));
            let [x, y] = in_turn(&outline);
            Level { loss: low + height * height, x, y }
        };
        (1..=LEVELS).rev().map(level).filter(|level| level.x.len() > 2).collect()
    }
}

/// The loss is convex, so a level's points are put in order by their angle about their mean.
fn in_turn(points: &[[f64; 2]]) -> [Vec<f64>; 2] {
    let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let angles: Vec<f64> = points.iter().map(|[x, y]| (y - mean[1]).atan2(x - mean[0])).collect();
    let order = argsort(&angles);
    [0, 1].map(|axis| order.iter().map(|&i| points[i as usize][axis]).collect())
}

/// The problem of a logistic regression that is small enough to draw.
fn own_problem(spec: &Spec, data: &Dataset) -> Result<Option<Rc<Setup>>> {
    if spec.algorithm.name != LOGISTIC.name {
        return Ok(None);
    }
    let model: Rc<dyn std::any::Any> = Trainer::new(spec, data)?.model().model;
    let setup = model.downcast_ref::<super::Logistic>().map(|model| model.setup.clone());
    Ok(setup.filter(|setup| setup.objective.unknowns() <= RACE_UNKNOWNS))
}

/// For any other model: least squares, or logistic regression with C = 1, on the plotted columns alone.
fn stand_in(spec: &Spec, data: &Dataset, columns: &[usize]) -> Result<(Objective, Message)> {
    let data = data.filter(&|row| data.weights[row] > 0.0);
    let (present, rows) = (data.present_classes(), data.rows());
    let (targets, about) = match (data.task, present.as_slice()) {
        (Task::Regress, _) if rows > 0 => (data.targets.clone(), message!("descent.problem.squares")),
        (_, &[_, .., last]) => {
            let class = usize::from(last);
            let about = match present.len() {
                2 => message!("descent.problem.two"),
                _ => message!("descent.problem.rest", class: class),
            };
            ((0..rows).map(|row| f64::from(data.label(row) == class)).collect(), about)
        }
        _ => refuse!("descent.nothing"),
    };
    let cells = (0..rows).flat_map(|row| columns.iter().map(move |&column| (row, column)));
    let cells = cells.map(|(row, column)| data.cell(row, column)).collect();
    let kept: Vec<Column> = columns.iter().map(|&column| data.columns[column].clone()).collect();
    let mut data = Dataset { columns: kept.into(), cells, ..data };
    data.normalise_weights();
    data.level_constants();
    let data = Preparation::learn(&data, spec.shared.scale, spec.shared.fill, Accepts::NUMBERS)?.apply(data);
    if data.width() >= RACE_UNKNOWNS {
        refuse!("descent.tooWide", count: data.width(), limit: RACE_UNKNOWNS);
    }
    let (logits, lambda) = if data.task.regresses() { (1, 0.0) } else { (2, 1.0 / rows as f64) };
    let terms = Rc::new(Terms::new(&data, 1)?);
    Ok((Objective::new(Rc::new(data), terms, targets, logits, lambda), about))
}

impl Descent {
    /// `axes` are the plot's columns among those of the training rows `data`, and the same one twice for a curve.
    pub(crate) fn new(spec: &Spec, data: &Dataset, axes: [usize; 2]) -> Result<Self> {
        let columns = &axes[..if axes[0] == axes[1] { 1 } else { 2 }];
        if data.rows() == 0 || columns.iter().any(|&column| column >= data.width()) {
            refuse!("descent.nothing");
        }
        let (own, seed) = (own_problem(spec, data)?, spec.shared.seed);
        let (objective, columns, problem) = match &own {
            Some(setup) => {
                let problem = match *setup.present {
                    [_, _, .., last] => message!("descent.problem.ownMany", class: usize::from(last)),
                    _ => message!("descent.problem.own"),
                };
                (setup.objective.clone(), columns, problem)
            }
            None => {
                let (objective, problem) = stand_in(spec, data, columns)?;
                (Rc::new(objective), &[0, 1][..columns.len()], problem)
            }
        };
        let slice = Slice::new(sampled(&objective, seed), columns)?;

        let own = own.map(|setup| {
            // A sample of the rows needs no estimate of Newton's step.
            let method =
                if setup.schedule.method == Method::QuasiNewton { Method::Newton } else { setup.schedule.method };
            Schedule { method, max_steps: setup.schedule.max_steps.min(OWN_STEPS), ..setup.schedule }
        });
        let methods = [Method::Newton, Method::Descent, Method::Stochastic];
        let usual = |method| Schedule { method, rate: None, max_steps: STEPS, seed };
        let schedule = |method| own.filter(|own| own.method == method).unwrap_or(usual(method));
        let paths: Vec<Path> = methods.into_iter().map(|method| slice.walk(schedule(method)).0).collect();
        // The model's own Newton may be told to stop short of the bottom.
        let (_, held) = slice.walk(usual(Method::Newton));
        let ranges = slice.ranges(slice.place(&held), &paths);

        let mut about = vec![problem];
        about.push(match held.len() - 2 {
            0 => message!("descent.held.none"),
            1 if slice.term(0) != 0 => message!("descent.held.intercept", value: held[0]),
            count => message!("descent.held.many", count: count),
        });
        let rows = slice.objective.data.rows();
        about.extend((rows < objective.data.rows()).then(|| message!("descent.sampled", rows: rows)));
        Ok(Self {
            labels: [0, 1].map(|axis| slice.label(axis)),
            levels: slice.levels(ranges, &held),
            own: own.and_then(|own| methods.iter().position(|&method| method == own.method)),
            ranges,
            paths,
            about,
        })
    }
}
