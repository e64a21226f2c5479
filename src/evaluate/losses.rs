//! Each row's margin or residual, and the losses as curves against it.

use serde::Serialize;

use crate::core::ScoreKind;
use crate::core::show::{Loss, Measure, Risk};
use crate::numeric::{extent, median, sorted};
use crate::{Fitted, Message, message};

/// The margins that are always drawn, and how far out a few stray rows may stretch the axis.
const CORE: [f64; 2] = [-2.0, 3.0];
const REACH: f64 = 8.0;
const SAMPLES: usize = 100;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LossCurve {
    pub name: Message,
    pub tex: &'static str,
    /// At each of [`Losses::x`].
    pub y: Vec<f64>,
    /// At each row, and the mean of those.
    pub rows: Vec<f64>,
    pub mean: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Losses {
    /// Each row's margin, or its residual.
    pub margins: Vec<f64>,
    /// Where the curves are sampled, in ascending order. Rows may lie beyond the ends.
    pub x: Vec<f64>,
    pub curves: Vec<LossCurve>,
    /// The curve that the model minimises.
    pub own: Option<usize>,
    /// What the margin is, and what the model does about the losses.
    pub measure: Message,
    pub aim: Vec<Message>,
}

/// The margin of each row of a flat table, or its residual.
pub(crate) fn margins(model: &Fitted, cells: &[f64], targets: &[f64]) -> Vec<f64> {
    let measure = model.model.risk().margin;
    let margin = |(row, &target): (&[f64], &f64)| {
        let class = target as usize;
        let own_and_rival = |floor: f64| {
            let mut scores = model.scores(row);
            (scores.swap_remove(class), scores.into_iter().fold(floor, f64::max))
        };
        match (&measure, model.score_kind()) {
            _ if model.task().regresses() => target - model.predict(row),
            (Measure::Own(_, margin), _) => margin(&model.preparation.row(row), class),
            (Measure::LogOdds, _) => {
                let (own, rival) = own_and_rival(0.0);
                own.ln() - rival.ln()
            }
            (Measure::Lead, kind) => {
                let is_shares = kind == ScoreKind::Shares;
                let (own, rival) = own_and_rival(if is_shares { 0.0 } else { f64::NEG_INFINITY });
                (own - rival) / if is_shares { 1.0 } else { 2.0 }
            }
        }
    };
    cells.chunks_exact(model.preparation.source.len()).zip(targets).map(margin).collect()
}

/// Evenly across the margins and again about 0, with every corner, and both sides of the step at 0.
fn places(margins: &[f64], regresses: bool, own: Option<Loss>) -> Vec<f64> {
    let finite: Vec<f64> = margins.iter().copied().filter(|margin| margin.is_finite()).chain([0.0]).collect();
    let [low, high] = extent(&finite);
    let across = |[low, high]: [f64; 2]| (0..=SAMPLES).map(move |i| low + (high - low) * i as f64 / SAMPLES as f64);
    let mut places: Vec<f64> = if regresses {
        let epsilon = if let Some(Loss::Insensitive(epsilon)) = own { epsilon } else { 0.0 };
        let reach = Some(1.08 * high.max(-low).max(1.5 * epsilon)).filter(|&reach| reach > 1e-12).unwrap_or(1.0);
        across([-reach, reach]).chain([-epsilon, 0.0, epsilon]).collect()
    } else {
        let reach = REACH.max(2.0 * median(&finite.iter().map(|margin| margin.abs()).collect::<Vec<_>>()));
        let ends = [(1.05 * low).floor().clamp(-reach, CORE[0]), (1.05 * high).ceil().clamp(CORE[1], reach)];
        across(ends).chain(across(CORE)).chain([0.0, f64::MIN_POSITIVE, 1.0]).collect()
    };
    places = sorted(&places);
    places.dedup();
    places
}

impl Losses {
    pub(crate) fn new(model: &Fitted, margins: Vec<f64>) -> Self {
        let (Risk { margin, minimises, remark }, task) = (model.model.risk(), model.task());
        let mut losses = match task.regresses() {
            true => vec![Loss::SquaredResidual, Loss::Absolute],
            false => vec![Loss::ZeroOne, Loss::Hinge, Loss::Logistic, Loss::Exponential, Loss::Squared],
        };
        losses.extend(minimises.filter(|loss| !losses.contains(loss)));
        let x = places(&margins, task.regresses(), minimises);
        let curve = |loss: &Loss| {
            let ((name, tex), at) = (loss.written(), |places: &[f64]| places.iter().map(|&x| loss.at(x)).collect());
            let rows: Vec<f64> = at(&margins);
            LossCurve { name, tex, y: at(&x), mean: rows.iter().sum::<f64>() / rows.len() as f64, rows }
        };

        let is_many = task.classes() > 2;
        let measure = match (margin, model.score_kind()) {
            _ if task.regresses() => message!("losses.measure.residual"),
            (Measure::Own(words, _), _) => words,
            (Measure::LogOdds, _) if is_many => message!("losses.measure.logRatio"),
            (Measure::LogOdds, _) => message!("losses.measure.logOdds"),
            (Measure::Lead, ScoreKind::Shares) => message!("losses.measure.shares"),
            (Measure::Lead, _) if is_many => message!("losses.measure.lead"),
            (Measure::Lead, _) => message!("losses.measure.value"),
        };
        let aim = match minimises.map(|loss| loss.written().0) {
            Some(loss) if is_many => Some(message!("losses.aim.many", loss: loss)),
            Some(loss) => Some(message!("losses.aim.own", loss: loss)),
            None => remark.is_none().then(|| message!("losses.aim.none")),
        };
        Self {
            curves: losses.iter().map(curve).collect(),
            own: losses.iter().position(|&loss| Some(loss) == minimises),
            aim: aim.into_iter().chain(remark).collect(),
            measure,
            margins,
            x,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Dataset;
    use crate::models::ALGORITHMS;
    use crate::tests::{assert_close, clouds, fitted, points, summary};

    fn losses(model: &Fitted, data: &Dataset) -> Losses {
        Losses::new(model, margins(model, &data.cells, &data.targets))
    }

    fn own_mean(model: &Fitted, data: &Dataset) -> f64 {
        let losses = losses(model, data);
        losses.curves[losses.own.unwrap()].mean
    }

    #[test]
    fn a_positive_margin_is_a_right_answer_for_every_model() {
        for (algorithm, classes) in ALGORITHMS.iter().flat_map(|algorithm| [(algorithm.name, 2), (algorithm.name, 3)]) {
            let data = clouds(45, 2, classes, 3);
            let model = fitted(json!({ "algorithm": algorithm }), &data);
            let Losses { margins, x, curves, .. } = losses(&model, &data);
            for (row, margin) in margins.into_iter().enumerate().filter(|(_, margin)| *margin != 0.0) {
                let is_right = model.predict(data.row(row)) == data.targets[row];
                // A point may lose one of several contests, and still win the vote.
                let may_differ = algorithm == "svm" && classes > 2 && margin < 0.0;
                assert!(is_right == (margin > 0.0) || may_differ, "{algorithm}, row {row}: {margin}");
            }
            assert!(x.is_sorted() && curves.iter().all(|curve| curve.y.len() == x.len()));
        }
    }

    #[test]
    fn the_mean_of_a_models_own_loss_is_what_its_training_reports() {
        let last = |model: &Fitted| summary(model)["loss"].as_array().unwrap().last().unwrap().as_f64().unwrap();
        let (classes, values) = (clouds(60, 2, 2, 1), clouds(60, 2, 0, 1));
        for (spec, data) in [
            (json!({ "algorithm": "logistic", "c": null }), &classes),
            (json!({ "algorithm": "gbdt", "rounds": 9 }), &classes),
            (json!({ "algorithm": "gbdt", "rounds": 9, "task": "regress" }), &values),
        ] {
            let model = fitted(spec, data);
            assert_close(&[own_mean(&model, data)], &[last(&model)], 1e-9);
        }
        // AdaBoost's exponential loss is the product of its rounds' 2√(ε(1 − ε)).
        let model = fitted(json!({ "algorithm": "adaboost", "rounds": 7 }), &classes);
        let errors: Vec<f64> = serde_json::from_value(summary(&model)["errors"].clone()).unwrap();
        let product = errors.iter().map(|error| 2.0 * (error * (1.0 - error)).sqrt()).product();
        assert_close(&[own_mean(&model, &classes)], &[product], 1e-7);
    }

    #[test]
    fn support_vectors_have_a_margin_of_one() {
        let data = points(&[(3.0, 3.0, 1.0), (4.0, 3.0, 1.0), (1.0, 1.0, 0.0)], 2);
        let losses = losses(&fitted(json!({ "algorithm": "svm", "kernel": "linear", "c": null }), &data), &data);
        assert_close(&losses.margins, &[1.0, 1.5, 1.0], 1e-9);
        let at_second: Vec<f64> = losses.curves.iter().map(|curve| curve.rows[1]).collect();
        assert_close(&at_second, &[0.0, 0.0, 0.201413, 0.223130, 0.25], 1e-6);
        assert_eq!(losses.own, Some(1));
    }
}
