//! On the plane of a picture, each logit is a polynomial in x and y.

use super::Logistic;
use crate::models::sums::{Polynomials, rounding};
use crate::numeric::exponentiate;
use crate::regions::{Canvas, Predictor};

pub(super) fn paint(model: &Logistic, canvas: &mut Canvas) {
    let Some(rounding) = rounding(model.terms(), &model.coefficients, canvas.grid) else { return canvas.ask_all() };
    let polynomials = Polynomials::new(model.terms(), &model.coefficients, canvas.grid);
    if model.task().classifies() {
        polynomials.paint_logits(canvas, &model.setup.present, model.setup.objective.outputs, rounding);
    } else if rounding < 1e-4 {
        polynomials.paint_values(canvas, true, &|values| {
            exponentiate(values);
            values.iter_mut().for_each(|odds| *odds /= 1.0 + *odds);
        });
    } else {
        canvas.ask_all();
    }
}
