//! What nearest neighbours shows.

use std::f64::consts::TAU;

use super::Knn;
use super::best::Neighbour;
use super::space::Metric;
use crate::core::Plane;
use crate::core::show::{Explanation, Link, Mark, Shape, Stroke, TableRow, Term, View};
use crate::data::Task;
use crate::numeric::{argmax, argsort};
use crate::{Message, Value, message};

/// A multiple of eight, so that the corners of a diamond and of a square are among them.
const BALL_CORNERS: usize = 192;

/// The neighbours from the nearest out, and the scores that they give.
pub(super) fn ranked(model: &Knn, row: &[f64]) -> (Vec<Neighbour>, Vec<f64>) {
    let mut neighbours = model.neighbours(row);
    let mut scores = vec![0.0; model.data.task.outputs()];
    model.tally(&neighbours, &mut scores);
    for field in [|neighbour: &Neighbour| neighbour.row() as f64, Neighbour::key] {
        let order = argsort(&neighbours.iter().map(field).collect::<Vec<_>>());
        neighbours = order.iter().map(|&i| neighbours[i as usize]).collect();
    }
    (neighbours, scores)
}

pub(super) fn explain(model: &Knn, row: &[f64]) -> Explanation {
    let (data, (neighbours, scores)) = (&model.data, ranked(model, row));
    let term = |(neighbour, vote): (&Neighbour, f64)| {
        let (origin, target) = (data.origin[neighbour.row()], data.targets[neighbour.row()]);
        let label = message!("knn.neighbour", row: origin + 1, distance: model.space().distance(neighbour.key()));
        match data.task {
            Task::Regress => Term::new(label, vec![target, vote]).of_row(origin),
            Task::Classify(classes) => Term::vote(label, target as usize, classes.get(), vote).of_row(origin),
        }
    };
    let terms = neighbours.iter().zip(model.votes(&neighbours)).map(term).collect();

    let (k, class) = (neighbours.len(), argmax(&scores));
    let count = neighbours.iter().filter(|neighbour| data.label(neighbour.row()) == class).count();
    let equal_votes = !model.by_distance && model.votes(&neighbours).all(|vote| vote == 1.0);
    let mut sentence = match (data.task, equal_votes) {
        (Task::Regress, _) if k == 1 => message!("knn.sentence.nearestValue"),
        (Task::Regress, true) => message!("knn.sentence.mean"),
        (Task::Regress, false) => message!("knn.sentence.weightedMean"),
        _ if k == 1 => message!("knn.sentence.nearest"),
        _ if scores[class + 1..].contains(&scores[class]) => message!("knn.sentence.tie"),
        (_, true) => message!("knn.sentence.count"),
        (_, false) => message!("knn.sentence.share"),
    };
    sentence.params = crate::record! { k: k, class: class, count: count, score: scores[class] };
    Explanation { sentence, terms, link: if data.task.regresses() { Link::WeightedMean } else { Link::Share } }
}

/// Names a class with so few points that, even when they all vote, another class has more votes.
pub(super) fn outvoted(model: &Knn) -> Option<Message> {
    let data = &model.data;
    if data.task.regresses() || model.by_distance || data.weights.iter().any(|&weight| weight != 1.0) {
        return None;
    }
    let mut counts = vec![0_usize; data.task.classes()];
    (0..data.rows()).filter(|&row| model.members.has(row)).for_each(|row| counts[data.label(row)] += 1);
    // The most neighbours among which a class can win. A tie goes to the earlier class.
    let most = |class: usize| -> usize {
        counts.iter().enumerate().map(|(other, &count)| count.min(counts[class] - usize::from(other < class))).sum()
    };
    let class = (0..counts.len()).find(|&class| counts[class] > 0 && most(class) < model.k)?;
    Some(message!("knn.outvoted", class: class, count: counts[class], k: model.k))
}

pub(super) fn overlay(model: &Knn, plane: &Plane, probe: Option<&[f64]>) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if model.members.count() < model.data.rows() {
        shapes.push(Shape::marks(Mark::Kept, model.kept(), message!("knn.legend.dropped")));
    }
    let Some(probe) = probe else { return shapes };
    let (neighbours, _) = ranked(model, probe);
    let (k, radius) = (neighbours.len(), model.space().distance(neighbours[neighbours.len() - 1].key()));
    let rows = neighbours.iter().map(|neighbour| model.data.origin[neighbour.row()]).collect();
    shapes.push(Shape::marks(Mark::Spoke, rows, message!("knn.legend.neighbours", k: k)));
    if (0..2).all(|axis| plane.column(axis).categories.is_none()) {
        let segments = ball(model, plane, probe, radius);
        if !segments.is_empty() && segments.iter().all(|end| end.is_finite()) {
            let legend = Some(message!("knn.legend.ball", distance: radius));
            shapes.push(Shape::Lines { stroke: Stroke::Dashed, class: None, segments, legend });
        }
    }
    shapes
}

/// The outline of all that lies within `radius` of the probe.
fn ball(model: &Knn, plane: &Plane, probe: &[f64], radius: f64) -> Vec<f64> {
    let (space, axes) = (model.space(), plane.viewport.axes.map(|axis| plane.preparation.position(axis)));
    let centre = space.embed(probe);
    let distance_to = |row: &[f64]| space.distance(space.key(&centre, &space.embed(row)));
    let shown = |at: [f64; 2]| [0, 1].map(|axis| model.data.columns[axes[axis]].unscale(at[axis]));
    let [x, y] = axes.map(|column| probe[column]);
    let spans = [0, 1].map(|axis| (plane.range(axis)[1] - plane.range(axis)[0]) / model.data.columns[axes[axis]].unit);

    if space.metric == Metric::Cosine {
        if probe.len() > 2 {
            return plane.contours(&[radius.sqrt()], &|row| distance_to(row).sqrt()).concat();
        }
        // A wedge from the origin: the probe's direction, turned either way.
        let (cos, length) = (1.0 - radius, 1.0 + 2.0 * (spans[0] + spans[1]) / (x * x + y * y).sqrt());
        let edge = |sin: f64| [shown([0.0; 2]), shown([length * (x * cos - y * sin), length * (x * sin + y * cos)])];
        let sin = (1.0 - cos * cos).max(0.0).sqrt();
        return [edge(sin), edge(-sin)].as_flattened().as_flattened().to_vec();
    }

    // These distances grow in proportion along any ray, so one measurement finds the outline on it.
    let reach = |[dx, dy]: [f64; 2]| {
        let mut row = probe.to_vec();
        (row[axes[0]], row[axes[1]]) = (x + dx, y + dy);
        (radius / distance_to(&row)).min(1e3)
    };
    let [across, up] = [spans[0] * reach([spans[0], 0.0]), spans[1] * reach([0.0, spans[1]])];
    let corner = |i: usize| {
        let angle = TAU * i as f64 / BALL_CORNERS as f64;
        let [dx, dy] = [across * angle.cos(), up * angle.sin()];
        let stretch = reach([dx, dy]);
        shown([x + dx * stretch, y + dy * stretch])
    };
    let corners: Vec<[f64; 2]> = (0..=BALL_CORNERS).map(corner).collect();
    corners.windows(2).flat_map(<[_]>::as_flattened).copied().collect()
}

/// The tally at the probe, and what reduction kept of each class.
pub(super) fn views(model: &Knn, probe: Option<&[f64]>) -> Vec<View> {
    let (data, mut views) = (&model.data, Vec::new());
    let table = |title, [first, second]: [Value; 2], strong: Option<usize>, cells: &dyn Fn(usize) -> [Value; 2]| {
        let row = |class: usize| {
            let [first, second] = cells(class);
            let cells = vec![message!("knn.class", class: class).into(), first, second];
            TableRow { strong: strong == Some(class), ..TableRow::new(cells) }
        };
        let header = vec![message!("knn.header.class").into(), first, second];
        View::Table { title, header, rows: (0..data.task.classes()).map(row).collect() }
    };
    if let Some(probe) = probe.filter(|_| data.task.classifies()) {
        let (neighbours, scores) = ranked(model, probe);
        let header = [message!("knn.header.neighbours").into(), message!("knn.header.share").into()];
        views.push(table(message!("knn.view.tally"), header, Some(argmax(&scores)), &|class| {
            let count = neighbours.iter().filter(|neighbour| data.label(neighbour.row()) == class).count();
            [count.into(), message!("knn.share", share: scores[class]).into()]
        }));
    }
    if model.members.count() < data.rows() {
        let mut counts = vec![[0usize; 2]; data.task.classes()];
        (0..data.rows()).for_each(|row| counts[data.label(row)][usize::from(!model.members.has(row))] += 1);
        let header = [message!("knn.header.kept").into(), message!("knn.header.dropped").into()];
        views.push(table(message!("knn.view.kept"), header, None, &|class| counts[class].map(Value::from)));
    }
    views
}
