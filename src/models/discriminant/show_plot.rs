//! What a discriminant draws: each class's ellipses, and Fisher's direction with the classes projected on it.
//! With more columns than the plot has, these are of the plotted columns alone.

use super::{Discriminant, Gaussian, Stage, fisher};
use crate::core::Plane;
use crate::core::show::{Shape, Stroke};
use crate::message;
use crate::numeric::{dot, top_two};

const DENSITY_SAMPLES: usize = 200;
const BELL_SAMPLES: usize = 48;
/// The most rows that are marked along Fisher's direction.
const MAX_TICKS: usize = 400;
/// As shares of the plot's side: how far from its middle the direction may be drawn, and the heights of a tick and a bell.
const ASIDES: [f64; 8] = [0.3, -0.3, 0.22, -0.22, 0.15, -0.15, 0.08, -0.08];
const TICK: f64 = 0.015;
const BELL: f64 = 0.08;

/// A standardised cell in the user's units.
fn position(model: &Discriminant, column: usize, cell: f64) -> f64 {
    model.data.columns[column].unscale(model.centres[column] + cell * model.units[column])
}

/// Each class's prior times its density along a curve's one column. Where they cross is the boundary.
fn densities(model: &Discriminant, plane: &Plane, column: usize) -> Vec<Shape> {
    let cells: Vec<f64> = plane
        .steps(0, DENSITY_SAMPLES)
        .iter()
        .map(|&x| model.standardise(column, plane.row_at([x; 2])[column]))
        .collect();
    let mut logs = Vec::new();
    for Gaussian { prior, mean, covariance, .. } in &model.gaussians {
        let variance = covariance.entry(column, column);
        logs.extend(
            cells.iter().map(|cell| prior.ln() - (variance.ln() + (cell - mean[column]).powi(2) / variance) / 2.0),
        );
    }
    let (highest, _) = top_two(&logs);
    let density = |(gaussian, logs): (&Gaussian, &[f64])| Shape::Density {
        axis: 0,
        class: gaussian.class,
        heights: logs.iter().map(|log| (log - highest).exp()).collect(),
    };
    model.gaussians.iter().zip(logs.chunks(DENSITY_SAMPLES)).map(density).collect()
}

fn ellipses(model: &Discriminant, [i, j]: [usize; 2]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (deviations, stroke) in [(1.0, Stroke::Solid), (2.0, Stroke::Dashed)] {
        for (place, Gaussian { class, mean, covariance, .. }) in model.gaussians.iter().enumerate() {
            // The Cholesky factor takes the unit circle to the ellipse.
            let across = covariance.entry(i, i).sqrt();
            let tilt = covariance.entry(i, j) / across;
            let up = (covariance.entry(j, j) - tilt * tilt).max(0.0).sqrt();
            let segments = Shape::loop_through(&|[cos, sin]| {
                let [x, y] = [across * cos, tilt * cos + up * sin].map(|offset| deviations * offset);
                [position(model, i, mean[i] + x), position(model, j, mean[j] + y)]
            });
            let legend = (place == 0).then(|| message!("discriminant.legend.ellipse", deviations: deviations));
            shapes.push(Shape::Lines { stroke, class: Some(*class), segments, legend });
        }
    }
    shapes
}

/// An axis beside the points, onto which they fall square on the screen, with a tick for each and a bell for each class.
fn projection(model: &Discriminant, plane: &Plane, columns: [usize; 2]) -> Option<Vec<Shape>> {
    let (data, covariance) = (&model.data, model.gaussians[0].covariance.marginal(columns));
    let direction = fisher::direction(&model.gaussians, &columns, &covariance)?;
    let along = plane.uphill([0, 1].map(|axis| direction[axis] / model.units[columns[axis]]))?;
    let outward = if along[0] > 0.0 { [along[1], -along[0]] } else { [-along[1], along[0]] };
    let user = |cells: [f64; 2]| [0, 1].map(|axis| position(model, columns[axis], cells[axis]));
    let place_of = |cells: [f64; 2]| dot(&plane.share_of(user(cells)).map(|share| share - 0.5), &along);
    let share = |place: f64, aside: f64| [0, 1].map(|axis| 0.5 + place * along[axis] + aside * outward[axis]);
    // As far out of the points' way as leaves every bell's top on the plot.
    let shows_bells = |aside: &f64| {
        let top = |own: &Gaussian| share(place_of(columns.map(|j| own.mean[j])), aside + BELL.copysign(*aside));
        model.gaussians.iter().flat_map(top).all(|share| (0.0..1.0).contains(&share))
    };
    let aside = ASIDES.into_iter().find(shows_bells).unwrap_or(ASIDES[0]);
    let at = |place: f64, height: f64| plane.at_share(share(place, aside + height * aside.signum()));
    // A move of Σw raises w·x by 1, which is one standard deviation.
    let deviation = place_of([0, 1].map(|axis| dot(&[0, 1].map(|other| covariance.entry(axis, other)), &direction)))
        - place_of([0.0; 2]);

    let legend = if data.width() > 2 {
        message!("discriminant.legend.fisherOfTwo")
    } else {
        message!("discriminant.legend.fisher")
    };
    let segments = [at(-0.75, 0.0), at(0.75, 0.0)].concat();
    let mut shapes = vec![Shape::Lines { stroke: Stroke::Solid, class: None, segments, legend: Some(legend) }];
    let (commonest, _) = top_two(&model.gaussians.iter().map(|gaussian| gaussian.prior).collect::<Vec<_>>());
    for Gaussian { class, prior, mean, .. } in &model.gaussians {
        let (centre, mut segments) = (place_of(columns.map(|j| mean[j])), Vec::new());
        for end in 1..=2 * BELL_SAMPLES {
            let offset = 6.0 * (end / 2) as f64 / BELL_SAMPLES as f64 - 3.0;
            segments.extend(at(centre + offset * deviation, BELL * prior / commonest * (-offset * offset / 2.0).exp()));
        }
        let rows = (0..data.rows()).filter(|&row| data.label(row) == *class).step_by(data.rows().div_ceil(MAX_TICKS));
        let to_mean = [user(columns.map(|j| mean[j])), at(centre, 0.0)].concat();
        for place in rows.map(|row| place_of(columns.map(|j| model.standardise(j, data.cell(row, j))))) {
            segments.extend([at(place, -TICK), at(place, 0.0)].concat());
        }
        for (stroke, segments) in [(Stroke::Faint, to_mean), (Stroke::Solid, segments)] {
            shapes.push(Shape::Lines { stroke, class: Some(*class), segments, legend: None });
        }
    }
    let is_finite =
        |shape: &Shape| matches!(shape, Shape::Lines { segments, .. } if segments.iter().all(|at| at.is_finite()));
    shapes.iter().all(is_finite).then_some(shapes)
}

pub(super) fn overlay(model: &Discriminant, plane: &Plane) -> Vec<Shape> {
    if model.stage == Stage::Priors || (0..2).any(|axis| plane.column(axis).categories.is_some()) {
        return Vec::new();
    }
    let columns = plane.viewport.axes.map(|axis| plane.preparation.position(axis));
    if plane.is_curve() {
        return densities(model, plane, columns[0]);
    }
    let projection = (model.stage == Stage::Pooled).then(|| projection(model, plane, columns)).flatten();
    [ellipses(model, columns), projection.unwrap_or_default()].concat()
}
