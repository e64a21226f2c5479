//! The working that a model shows, against its scores.

use std::fmt::Display;

use super::checks::has_no_nan;
use super::settings;
use super::words::fills_its_blanks;
use crate::core::show::{Expr, Meaning, Tex, View};
use crate::numeric::argmax;
use crate::tests::{clouds, equations};
use crate::{Fitted, Trainer};

fn marked(expr: &Expr, found: &mut Vec<(&'static str, Meaning)>) {
    match expr {
        Expr::Symbol { symbol, meaning, is } => {
            found.push((symbol, *meaning));
            marked(is, found);
        }
        Expr::Apply { to, .. } => to.iter().for_each(|operand| marked(operand, found)),
        _ => {}
    }
}

/// Its sentences and names are whole, and each marked number has its symbol in a formula.
fn is_readable(views: &[View], context: &dyn Display) {
    let texs: Vec<&Tex> = equations(views).flat_map(|equation| [&equation.left, &equation.symbols]).collect();
    for Tex { source, names } in &texs {
        assert!(source.matches('`').count().is_multiple_of(2), "{context}: an open backtick in {source}");
        let has_name = |blank: &str| blank[..1].parse().is_ok_and(|place: usize| (1..=names.len()).contains(&place));
        assert!(source.split('#').skip(1).all(has_name), "{context}: {source} has only {names:?}");
    }
    let mut found = Vec::new();
    for equation in equations(views) {
        equation.about.iter().for_each(|sentence| fills_its_blanks(sentence, context));
        equation.numbers.iter().for_each(|numbers| marked(numbers, &mut found));
    }
    for (symbol, _) in found {
        let has_it = |tex: &&Tex| tex.source.split('`').skip(1).step_by(2).any(|written| written == symbol);
        assert!(texs.iter().any(has_it), "{context}: no formula has the symbol {symbol}");
    }
}

fn gives_the_scores(model: &Fitted, row: &[f64], context: &dyn Display) {
    let (working, scores) = (model.working(Some(row), None, &[]), model.scores(row));
    has_no_nan(&working, context);
    [&working.prediction, &working.update, &working.training].iter().for_each(|views| is_readable(views, context));
    let given: Vec<_> = equations(&working.prediction).filter_map(|line| Some((line.score?, line.value()))).collect();
    let size = scores.iter().fold(1.0, |size: f64, score| size.max(score.abs()));
    for &(score, value) in &given {
        assert!((value - scores[score]).abs() <= 1e-6 * size, "{context}: {given:?} are not {scores:?} at {row:?}");
    }
    // A decision value between two classes is written once, for the second.
    let is_shown = |&(score, _): &(usize, f64)| score == argmax(&scores) || scores.len() == 2;
    assert!(given.iter().any(is_shown), "{context}: the working does not reach the prediction at {row:?}");
}

#[test]
fn the_working_gives_the_scores_at_every_step() {
    for setting in settings::all() {
        for classes in [2, 4] {
            let data = clouds(40, 2, setting.classes(classes), 6);
            let mut trainer = Trainer::new(&setting.spec, &data).unwrap();
            for step in [0, 1, 2, usize::MAX] {
                trainer.run_to(step, &mut || true).unwrap();
                let (model, context) = (trainer.model(), format!("{setting} with {classes} classes at step {step}"));
                [data.row(0), data.row(1), &[0.3, -0.7]].iter().for_each(|row| gives_the_scores(&model, row, &context));
                let working = model.working(None, Some(1 << 30), &[]);
                assert!(working.prediction.is_empty(), "{context}: a prediction without a probe");
                assert!(step != 1 || trainer.steps() == 0 || !working.update.is_empty(), "{context}: no update");
            }
        }
    }
}
