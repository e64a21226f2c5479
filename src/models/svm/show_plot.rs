//! What a support vector machine draws: its margins and its support vectors.

use super::paint_kernel::Section;
use super::smo::Status;
use super::{Sides, Strategy, Support, Svm};
use crate::core::Plane;
use crate::core::show::{Focus, Mark, Shape, Stroke};
use crate::numeric::dot;
use crate::regions::{Grid, contour};
use crate::{Message, message};

/// Samples along each side for the margins of a few machines.
const SAMPLES: usize = 129;
/// How many support vectors the probe is joined to.
const SPOKES: usize = 8;

pub(super) fn overlay(model: &Svm, plane: &Plane, focus: Focus) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let alone = focus.part.and_then(|part| model.alone(part));
    if let (Some(part), Some(alone)) = (focus.part, alone.as_ref().filter(|alone| alone.holds_contests())) {
        shapes.push(Shape::Part { part, own_scale: false, legend: alone.machines[0].sides.name() });
    }
    let model = alone.as_ref().unwrap_or(model);
    // A margin has no place on an axis of categories.
    if let Some((steps, grid)) = plane.lattice(if model.machines.len() > 6 { SAMPLES / 2 } else { SAMPLES }) {
        let axes = grid.axes;
        if model.strategy != Strategy::Regression {
            margins(model, &steps, &grid, &mut shapes);
        }
        width(model, plane, axes, &mut shapes);
        if let Some(pair) = model.last_pair.filter(|_| model.has(Status::Running)) {
            let ends = pair.map(|row| position(model, model.data.row(row), axes));
            shapes.push(lines(Stroke::Bold, None, ends.concat(), Some(message!("svm.legend.pair"))));
        }
    }
    support_vectors(model, &mut shapes);
    if let Some(probe) = focus.probe {
        let mut parts = model.parts(model.decisive(probe), probe);
        parts.truncate(SPOKES);
        let mut sizes: Vec<f64> = parts.iter().map(|(support, kernel)| (support.beta * kernel).abs()).collect();
        let largest = sizes.first().copied().unwrap_or(0.0);
        sizes.retain(|&size| size > 0.01 * largest);
        sizes.iter_mut().for_each(|size| *size *= 2.0 / largest);
        let rows = parts[..sizes.len()].iter().map(|(support, _)| model.data.origin[support.row]).collect();
        shapes.push(Shape::Marks { mark: Mark::Spoke, rows, sizes, legend: Some(message!("svm.legend.spokes")) });
    }
    shapes
}

fn lines(stroke: Stroke, class: Option<usize>, segments: Vec<f64>, legend: Option<Message>) -> Shape {
    Shape::Lines { stroke, class, segments, legend }
}

fn position(model: &Svm, row: &[f64], axes: [usize; 2]) -> [f64; 2] {
    axes.map(|axis| model.data.columns[axis].unscale(row[axis]))
}

/// Each class's margin: where its response is 1, or its narrowest win is.
fn margins(model: &Svm, steps: &[Vec<f64>; 2], grid: &Grid, shapes: &mut Vec<Shape>) {
    let area = grid.width() * grid.height();
    let mut values = vec![0.0; model.machines.len() * area];
    Section::new(model, grid).sample(&grid.xs, &grid.ys, &mut values);

    let mut legend = Some(message!("svm.legend.margin"));
    for class in model.present.iter().map(|&class| usize::from(class)) {
        let mut heights = vec![f64::INFINITY; area];
        for (machine, values) in model.machines.iter().zip(values.chunks(area)) {
            let side = match machine.sides {
                Sides::Pair(_, own) | Sides::Rest(own) if own == class => 1.0,
                Sides::Pair(own, _) if own == class => -1.0,
                _ => continue,
            };
            heights.iter_mut().zip(values).for_each(|(height, value)| *height = height.min(side * value));
        }
        let level = |level: f64| contour(&steps[0], &steps[1], &heights, level);
        shapes.push(lines(Stroke::Dashed, Some(class), level(1.0), legend.take()));
        if let (Strategy::OneVsRest, [machine]) = (model.strategy, model.machines.as_slice()) {
            shapes.push(lines(Stroke::Bold, Some(class), level(0.0), Some(machine.sides.name())));
            shapes.push(lines(Stroke::Dashed, None, level(-1.0), None));
        }
    }
}

/// A ruler across a straight margin, as near the middle of the plot as can be.
fn width(model: &Svm, plane: &Plane, axes: [usize; 2], shapes: &mut Vec<Shape>) {
    let (Some(normal), Some(width), 2) = (model.normal(), model.margin_width(), model.data.width()) else { return };
    let middle = plane.row_at([0, 1].map(|axis| f64::midpoint(plane.range(axis)[0], plane.range(axis)[1])));
    let [from, at, to] = [-1.0, 0.0, 1.0].map(|level| {
        let along = (level - model.decision_value(0, &middle)) / dot(&normal, &normal);
        position(model, &[middle[0] + along * normal[0], middle[1] + along * normal[1]], axes)
    });
    shapes.push(lines(Stroke::Solid, None, [from, to].concat(), None));
    shapes.push(Shape::Label { at, text: message!("svm.label.width", width: width) });
}

impl Svm {
    /// The support vectors, told apart by their slack. Each kind that there is has a mark and a name.
    pub(super) fn supports_by_place(&self) -> Vec<(Mark, Message, Vec<Support>)> {
        let (edge, regresses) = (self.tolerance, self.strategy == Strategy::Regression);
        let [on, past] = if regresses {
            [message!("svm.place.onTube"), message!("svm.place.outsideTube")]
        } else {
            [message!("svm.place.on"), message!("svm.place.inside")]
        };
        let wrong = if regresses { f64::INFINITY } else { 1.0 };
        let kinds = [
            (Mark::Ring, -edge..edge, on),
            (Mark::DashedRing, edge..wrong, past),
            (Mark::Square, wrong..f64::INFINITY, message!("svm.place.wrong")),
            (Mark::Ring, f64::NEG_INFINITY..-edge, message!("svm.place.unsettled")),
        ];
        let (supports, mut places) = (self.supports(), Vec::new());
        for (mark, slacks, name) in kinds {
            let here: Vec<_> = supports.iter().filter(|support| slacks.contains(&support.slack)).copied().collect();
            if !here.is_empty() {
                places.push((mark, name, here));
            }
        }
        places
    }
}

/// Sized by α. The legend's first entry says what they all are.
fn support_vectors(model: &Svm, shapes: &mut Vec<Shape>) {
    let places = model.supports_by_place();
    let largest = places.iter().flat_map(|(_, _, supports)| supports).fold(0.0, |top, support| support.beta.max(top));
    for (i, (mark, place, supports)) in places.into_iter().enumerate() {
        let rows = supports.iter().map(|support| model.data.origin[support.row]).collect();
        let sizes = supports.iter().map(|support| 0.6 + support.beta / largest).collect();
        let legend = if i == 0 { message!("svm.legend.supports", place: place) } else { place };
        shapes.push(Shape::Marks { mark, rows, sizes, legend: Some(legend) });
    }
}
