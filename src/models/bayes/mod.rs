//! Naive Bayes: treat the columns as independent within each class.
//!
//! P(class | row) ∝ P(class) · Πⱼ P(cellⱼ | class)^wⱼ
//!
//! A numeric column is a Gaussian per class and a categorical one a Laplace-smoothed table. The
//! product is summed in logarithms, and a missing cell is left out of it.

mod likelihood;
mod paint;
mod show;

use std::rc::Rc;

use likelihood::Likelihood;

use super::show::Explanation;
use super::{Algorithm, Literal, Model, Param, Progress, Spec, Training};
use crate::data::{Accepts, Dataset, MAX_ROWS};
use crate::numeric::{mean_and_variance, normalise, softmax};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

pub const BAYES: Algorithm = Algorithm {
    name: "bayes",
    family: "simple",
    regresses: false,
    params: &[
        Param::real("varSmoothing", 1e-9, 0.0, 1e6).slider(1e-9, 10.0).log(),
        Param::real("alpha", 1.0, 0.0, 1e6).slider(0.01, 100.0).log().rare(),
    ],
    opens_with: [Literal::Null; 2],
    accepts: |_| Accepts::ANYTHING,
    row_limit: |_| MAX_ROWS,
    start,
};

#[derive(Clone)]
struct Bayes {
    data: Rc<Dataset>,
    priors: Vec<f64>,
    /// Of the columns learnt so far.
    likelihoods: Vec<Likelihood>,
    weights: Vec<f64>,
}

/// Starts from the priors, and learns one column in each step.
struct Counting {
    model: Bayes,
    added_variance: f64,
    alpha: f64,
}

fn start(spec: &Spec, data: Rc<Dataset>) -> Result<Box<dyn Training>> {
    let mut priors = data.class_weights();
    normalise(&mut priors);
    let numeric = (0..data.width()).filter(|&j| data.columns[j].categories.is_none());
    let widest = numeric.map(|j| mean_and_variance(&data.known(j)).1).fold(0.0, f64::max);
    let model = Bayes { priors, likelihoods: Vec::new(), weights: vec![1.0; data.width()], data };
    Ok(Box::new(Counting { model, added_variance: spec.number("varSmoothing") * widest, alpha: spec.number("alpha") }))
}

impl Training for Counting {
    fn advance(&mut self) -> Result<Progress> {
        let Bayes { data, likelihoods, .. } = &mut self.model;
        let column = likelihoods.len();
        if column == data.width() {
            return Ok(Progress::Finished);
        }
        likelihoods.push(match data.columns[column].levels() {
            Some(levels) => Likelihood::table(data, column, levels, self.alpha),
            None => Likelihood::gaussian(data, column, self.added_variance),
        });
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        self.model.likelihoods.len() as f64 / self.model.data.width() as f64
    }

    fn caption(&self) -> Message {
        match self.model.likelihoods.len() {
            0 => message!("bayes.step.priors"),
            learnt => message!("bayes.step.column", column: self.model.data.columns[learnt - 1].title()),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.model.clone())
    }
}

impl Bayes {
    /// wⱼ · ln P(cell | class); nothing for a missing cell or a column not yet learnt.
    fn evidence(&self, column: usize, class: usize, cell: f64) -> f64 {
        match self.likelihoods.get(column) {
            Some(likelihood) if !cell.is_nan() => self.weights[column] * likelihood.ln(class, cell),
            _ => 0.0,
        }
    }
}

impl Predictor for Bayes {
    fn classes(&self) -> usize {
        self.priors.len()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        for (class, score) in out.iter_mut().enumerate() {
            let evidence: f64 = row.iter().enumerate().map(|(column, &cell)| self.evidence(column, class, cell)).sum();
            *score = self.priors[class].ln() + evidence;
        }
        softmax(out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Bayes {
    fn summary(&self) -> Value {
        record! { priors: self.priors.clone(), featureWeights: self.weights.clone() }
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }
}
