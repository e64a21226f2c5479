//! On the plane of a picture, one class's lead over another is quadratic in x and y, or linear if they share a covariance.

use super::{Discriminant, Gaussian, Stage};
use crate::regions::{Canvas, Grid, Surfaces};

/// A bound on the squared distance from any mean anywhere on the grid, with no sign allowed to cancel another.
fn bulk(model: &Discriminant, grid: &Grid) -> f64 {
    let [first, last] =
        [grid.point(0, 0), grid.point(grid.width() - 1, grid.height() - 1)].map(|row| model.standardised(&row));
    let of = |Gaussian { mean, covariance, prior, .. }: &Gaussian| {
        let size = |row: &[f64]| -> f64 {
            row.iter()
                .enumerate()
                .map(|(j, entry)| entry.abs() * (first[j].abs().max(last[j].abs()) + mean[j].abs()))
                .sum()
        };
        covariance.whitener().map(|row| size(row).powi(2)).sum::<f64>() + covariance.ln_determinant.abs() - prior.ln()
    };
    model.gaussians.iter().map(of).fold(0.0, f64::max)
}

pub(super) fn paint(model: &Discriminant, canvas: &mut Canvas) {
    let (grid, count) = (canvas.grid, model.gaussians.len() - 1);
    if count == 0 || model.stage == Stage::Priors || model.units.iter().all(|&unit| unit == 0.0) {
        return canvas.fill_from_corner();
    }
    let rounding = f64::EPSILON * (2 * grid.at.len() + 10) as f64 * bulk(model, grid);
    if rounding > 1e10 {
        return canvas.ask_all();
    }
    let sample = |xs: &[f64], ys: &[f64], out: &mut [f64]| {
        let (mut row, area) = (grid.at.clone(), xs.len() * ys.len());
        for node in 0..area {
            (row[grid.axes[0]], row[grid.axes[1]]) = (xs[node % xs.len()], ys[node / xs.len()]);
            let logits = model.logits(&row);
            (0..count).for_each(|place| out[place * area + node] = logits[place + 1] - logits[0]);
        }
    };
    let classes: Vec<u8> = model.gaussians.iter().map(|gaussian| gaussian.class as u8).collect();
    if model.stage == Stage::Separate {
        let surfaces = Surfaces { count, nodes: 3, piece: [f64::INFINITY; 2], sample: &sample };
        return surfaces.paint_logits(canvas, &classes, 4.0 * Surfaces::GAIN * rounding + 1e-14);
    }
    // A linear lead is known from its values at the corners.
    let (ends, mut corners) =
        ([&grid.xs, &grid.ys].map(|all| [all[0], all[all.len() - 1]]), vec![0.0; 4 * (count + 1)]);
    sample(&ends[0], &ends[1], &mut corners[4..]);
    // An amount added to every logit changes no lead, but it is how `shade_separable` learns the size of our rounding.
    let common = 3e14 * rounding;
    canvas.shade_separable(&classes, &|class, axis, at| {
        let (own, [first, last]) =
            (&corners[4 * classes.partition_point(|&other| usize::from(other) < class)..], ends[axis]);
        let along = if at == first { 0.0 } else { (at - first) / (last - first) };
        common + along * (own[1 + axis] - own[0]) + if axis == 1 { own[0] } else { 0.0 }
    });
}
