//! What naive Bayes shows.

use super::Bayes;
use crate::message;
use crate::models::show::{Explanation, Link, Term};
use crate::numeric::argmax;
use crate::regions::Predictor;

/// Products of numbers beyond e to this power could leave the range of an f64.
const SAFE_LOGARITHM: f64 = 600.0;

/// Prior × likelihoods, or the sum of their logarithms where the product would underflow.
pub fn explain(model: &Bayes, row: &[f64]) -> Explanation {
    let mut scores = vec![0.0; model.classes()];
    model.scores(row, &mut scores);
    let winner = argmax(&scores);

    let mut terms = vec![Term::new(message!("bayes.prior"), model.priors.iter().map(|prior| prior.ln()).collect())];
    for (j, (column, &cell)) in model.data.columns.iter().zip(row).enumerate().take(model.likelihoods.len()) {
        terms.push(if cell.is_nan() {
            Term::new(message!("bayes.skipped", column: column.title()), Vec::new())
        } else {
            let logs = (0..model.classes()).map(|class| model.evidence(j, class, cell)).collect();
            Term::new(message!("bayes.likelihood", column: column.title(), value: column.show(cell)), logs)
        });
    }
    let logs = || terms.iter().flat_map(|term| &term.values).filter(|log| log.is_finite());
    let size: f64 = terms.iter().filter_map(|term| term.values.get(winner)).map(|log| log.abs()).sum();
    let link =
        if size + logs().map(|log| log.max(0.0)).sum::<f64>() < SAFE_LOGARITHM { Link::Product } else { Link::Softmax };
    if link == Link::Product {
        terms.iter_mut().flat_map(|term| &mut term.values).for_each(|log| *log = log.exp());
    }
    Explanation { sentence: message!("bayes.sentence", class: winner, share: scores[winner]), terms, link }
}
