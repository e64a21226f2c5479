//! One member's boundary, as segments on the plot.

use super::Member;
use crate::core::Plane;
use crate::models::tree::Tree;
use crate::numeric::sorted;
use crate::regions::{Predictor, contour};

/// Along each side, for a member that is not a tree. It may be slow to ask.
const SAMPLES: usize = 49;
/// A tree whose thresholds make more cells than this is sampled too.
const MOST_CELLS: usize = 40_000;

pub(crate) fn boundary(member: &Member, plane: &Plane) -> Vec<f64> {
    match member.tree().map(|tree| [0, 1].map(|axis| thresholds(tree, plane, axis))) {
        Some(edges) if edges[0].len().saturating_mul(edges[1].len()) <= MOST_CELLS => walls(member, plane, &edges),
        _ => contours(member.predictor().as_ref(), plane),
    }
}

/// The ends of the window, and every place between them where the tree may change its answer.
fn thresholds(tree: &Tree, plane: &Plane, axis: usize) -> Vec<f64> {
    let ([low, high], mut places) = (plane.range(axis), Vec::new());
    if let Some(levels) = plane.column(axis).levels() {
        places.extend((1..levels).map(|level| level as f64 - 0.5));
    } else {
        for visit in tree.outline(0) {
            if let Some(split) = tree.split(visit.node).filter(|split| plane.axis_of(split.column) == Some(axis)) {
                places.extend_from_slice(split.keys);
            }
        }
    }
    places.retain(|&place| low < place && place < high);
    places.extend([low, high]);
    places = sorted(&places);
    places.dedup();
    places
}

/// The walls between cells whose answers differ, joined where they run on.
fn walls(member: &Member, plane: &Plane, edges: &[Vec<f64>; 2]) -> Vec<f64> {
    let (mut answers, mut segments) = (Vec::new(), Vec::new());
    for y in edges[1].windows(2) {
        for x in edges[0].windows(2) {
            answers.push(member.predict(&plane.row_at([x[0].midpoint(x[1]), y[0].midpoint(y[1])])));
        }
    }
    let strides = [1, edges[0].len() - 1];
    for (axis, other) in [(0, 1), (1, 0)] {
        for (i, &at) in edges[axis][..edges[axis].len() - 1].iter().enumerate().skip(1) {
            let mut running = false;
            for (j, span) in edges[other].windows(2).enumerate() {
                let cell = i * strides[axis] + j * strides[other];
                let differs = answers[cell] != answers[cell - strides[axis]];
                let point = |along: f64| if axis == 0 { [at, along] } else { [along, at] };
                if differs && running {
                    segments.truncate(segments.len() - 2);
                } else if differs {
                    segments.extend(point(span[0]));
                }
                if differs {
                    segments.extend(point(span[1]));
                }
                running = differs;
            }
        }
    }
    segments
}

/// Where each class's lead over the best of the others is zero. Values have no boundary.
fn contours(predictor: &dyn Predictor, plane: &Plane) -> Vec<f64> {
    let (classes, mut segments) = (predictor.task().classes(), Vec::new());
    if classes < 2 {
        return segments;
    }
    let [xs, ys] = [0, 1].map(|axis| plane.steps(axis, SAMPLES));
    let mut table = vec![0.0; SAMPLES * SAMPLES * classes];
    for (i, scores) in table.chunks_exact_mut(classes).enumerate() {
        predictor.scores(&plane.row_at([xs[i % SAMPLES], ys[i / SAMPLES]]), scores);
    }
    // The first class's border is also the others'.
    for class in 1..classes {
        let lead = |scores: &[f64]| {
            scores[class]
                - (0..classes).filter(|&other| other != class).fold(f64::MIN, |top, other| top.max(scores[other]))
        };
        segments.extend(contour(&xs, &ys, &table.chunks_exact(classes).map(lead).collect::<Vec<_>>(), 0.0));
    }
    segments
}
