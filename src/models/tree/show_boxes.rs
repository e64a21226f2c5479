//! A tree on the plot: each leaf's box, and one node's box in bold.

use super::DecisionTree;
use super::node::{Split, Test};
use super::threshold::written;
use crate::core::Plane;
use crate::core::show::{Focus, Mark, Shape, Stroke};
use crate::message;

/// A box narrower than this share of the window both ways is not divided further.
const SPECK: f64 = 0.004;

/// The span of a box along each axis.
type Window = [[f64; 2]; 2];

pub(super) fn overlay(model: &DecisionTree, plane: &Plane, focus: Focus) -> Vec<Shape> {
    let tree = &model.tree;
    let (pointed, passed) = (model.pointed(focus), model.passed(focus));
    let chosen = pointed.or(model.latest().filter(|_| focus.probe.is_none()));
    let is_bold = |node: usize| chosen.map_or(passed[node] && tree.split(node).is_none(), |chosen| chosen == node);

    let whole = [plane.range(0), plane.range(1)];
    let (at, bands) = (plane.row_at([whole[0][0], whole[1][0]]), [0, 1].map(|axis| bands(plane, axis)));
    let (mut faint, mut bold) = (Vec::new(), Vec::new());
    let mut waiting: Vec<(usize, Window)> = vec![(0, whole)];
    while let Some((node, window)) = waiting.pop() {
        let corners = [window[0][0], window[1][0], window[0][1], window[1][1]];
        let is_speck = (0..2).all(|axis| window[axis][1] - window[axis][0] < SPECK * (whole[axis][1] - whole[axis][0]));
        if is_bold(node) {
            bold.extend(corners);
        }
        let Some(split) = tree.split(node).filter(|_| !is_speck || passed[node] || chosen.is_some()) else {
            faint.extend(corners.into_iter().filter(|_| window != whole));
            continue;
        };
        let children = tree.children(node);
        if let Some(axis) = plane.axis_of(split.column) {
            for (branch, span) in divide(split, &bands[axis], window[axis]) {
                let mut part = window;
                part[axis] = span;
                waiting.push((children.start + branch, part));
            }
        } else {
            let taken = split.branch(at[split.column]).map(|branch| children.start + branch);
            waiting.extend(taken.map_or(children, |child| child..child + 1).map(|child| (child, window)));
        }
    }

    let legend = match (pointed, chosen) {
        (Some(_), _) => message!("tree.box.pointed"),
        (_, Some(_)) => message!("tree.box.latest"),
        _ => message!("tree.box.probe"),
    };
    let mut shapes = Vec::new();
    for (stroke, boxes, legend) in [(Stroke::Faint, faint, message!("tree.box.leaves")), (Stroke::Bold, bold, legend)] {
        if !boxes.is_empty() {
            shapes.push(Shape::Boxes { stroke, boxes, legend: Some(legend) });
        }
    }
    if !model.setting.held.is_empty() {
        shapes.push(Shape::marks(Mark::DashedRing, model.setting.held_rows(), message!("tree.heldRows")));
    }
    shapes
}

/// For a categorical axis, where each band in view ends, and the model's cell in it.
fn bands(plane: &Plane, axis: usize) -> Vec<[f64; 2]> {
    let Some(levels) = plane.column(axis).levels() else { return Vec::new() };
    let [first, last] = plane.range(axis).map(|end| (end.round() as usize).min(levels.saturating_sub(1)));
    let column = plane.preparation.position(plane.viewport.axes[axis]);
    let band = |level: usize| {
        let end = if level == last { f64::INFINITY } else { level as f64 + 0.5 };
        [end, plane.row_at([level as f64; 2])[column]]
    };
    (first..last + 1).map(band).collect()
}

/// The parts of a span, each with the branch that it takes.
fn divide(split: Split, bands: &[[f64; 2]], [low, high]: [f64; 2]) -> Vec<(usize, [f64; 2])> {
    let (mut parts, mut start): (Vec<(usize, [f64; 2])>, f64) = (Vec::new(), low);
    let mut reach = |end: f64, branch: Option<usize>| {
        let end = end.min(high);
        match (parts.last_mut(), branch) {
            _ if end <= start => return,
            (Some((last, span)), Some(branch)) if *last == branch && span[1] == start => span[1] = end,
            (_, Some(branch)) => parts.push((branch, [start, end])),
            (_, None) => {}
        }
        start = end;
    };
    if split.test == Test::Cuts {
        split.keys.iter().enumerate().for_each(|(branch, &key)| reach(written(key), Some(branch)));
        reach(high, Some(split.keys.len()));
    } else {
        bands.iter().for_each(|&[end, cell]| reach(end, split.branch(cell)));
    }
    parts
}
