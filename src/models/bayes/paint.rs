//! Each class's log-posterior is a term in x plus a term in y.

use super::Bayes;
use crate::regions::Canvas;

pub(super) fn paint(model: &Bayes, canvas: &mut Canvas) {
    let grid = canvas.grid;
    let classes = 0..model.priors.len();
    let off_plot = |class: usize| {
        let others = (0..grid.at.len()).filter(|column| !grid.axes.contains(column));
        model.ln_priors[class] + others.map(|column| model.evidence(column, class, grid.at[column])).sum::<f64>()
    };
    let constants: Vec<f64> = classes.clone().map(off_plot).collect();
    let present: Vec<u8> = classes.filter(|&class| model.priors[class] > 0.0).map(|class| class as u8).collect();
    canvas.shade_separable(&present, &|class, axis, at| {
        model.evidence(grid.axes[axis], class, at) + if axis == 1 { constants[class] } else { 0.0 }
    });
}
