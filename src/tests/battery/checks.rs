//! What must hold for any fitted model.

use std::fmt::{Debug, Display};

use crate::core::ScoreKind;
use crate::numeric::{argmax, extent};
use crate::regions::{Picture, Predictor, confidence_byte};
use crate::{Dataset, Fitted, Viewport};

use super::words::fills_its_blanks;

/// A window a little wider than the data, on its first two columns.
pub(crate) fn window(data: &Dataset, width: usize, height: usize) -> Viewport {
    let [x_range, y_range] = [0, 1].map(|column| {
        let [low, high] = extent(&[data.known(column), vec![0.0; usize::from(data.known(column).is_empty())]].concat());
        let margin = if high > low { (high - low) * 0.137 } else { low.abs().max(1.0) };
        [low - margin, high + margin * 1.1]
    });
    Viewport { at: data.row(0).to_vec(), ..Viewport::new(x_range, y_range, width, height) }
}

/// The user's row at each pixel.
pub(crate) fn pixels(model: &Fitted, view: &Viewport) -> Vec<Vec<f64>> {
    let mut rows = Vec::new();
    for y in view.ys() {
        for x in view.xs() {
            let mut row = view.at.clone();
            for (&axis, position) in view.axes.iter().zip([x, y]) {
                let levels = model.preparation.source[axis].levels();
                row[axis] = levels.map_or(position, |levels| position.round().clamp(0.0, levels as f64 - 1.0));
            }
            rows.push(row);
        }
    }
    rows
}

/// The picture agrees with the scores at every pixel, and so does the prediction.
pub(crate) fn picture_is_the_model(model: &Fitted, view: &Viewport, context: &dyn Display) {
    let picture = model.regions(view, None).unwrap();
    picture_is_of(&*model.model, &picture, model, view, context);
    for (row, &label) in pixels(model, view).iter().zip(&picture.labels) {
        assert_eq!(model.predict(row), f64::from(label), "{context}: prediction at {row:?}");
    }
}

/// A tree, weak learner or neuron is painted as it scores. A part that the model lacks is refused.
fn picture_is_the_part(model: &Fitted, view: &Viewport, part: usize, context: &dyn Display) {
    let (picture, context) = (model.part_regions(view, part), format!("{context}, part {part}"));
    match model.model.part(part) {
        Some(predictor) => picture_is_of(&*predictor, &picture.expect(&context), model, view, &context),
        None => assert_eq!(picture.err().map(|error| error.0.code), Some("view.part"), "{context}"),
    }
}

/// Every label has the top score; confidence is within 2 of 255, and values within f32 rounding.
fn picture_is_of(predictor: &dyn Predictor, picture: &Picture, model: &Fitted, view: &Viewport, context: &dyn Display) {
    let rows = pixels(model, view);
    let mut scores = vec![vec![0.0; predictor.task().outputs()]; rows.len()];
    rows.iter().zip(&mut scores).for_each(|(row, scores)| predictor.scores(&model.preparation.row(row), scores));
    let size = scores.iter().fold(0.0, |size: f64, scores| size.max(scores[0].abs()));
    for (pixel, (row, scores)) in rows.iter().zip(&scores).enumerate() {
        if predictor.task().regresses() {
            let (got, want) = (f64::from(picture.values[pixel]), f64::from(scores[0] as f32));
            assert!(
                got == want || (got - want).abs() <= 1e-4 * want.abs() + 1e-5 * size,
                "{context}: {got} for {want} at {row:?}"
            );
        } else {
            assert_eq!(
                usize::from(picture.labels[pixel]),
                argmax(scores),
                "{context}: label at {row:?}, scores {scores:?}"
            );
            let want = confidence_byte(predictor.confidence(&model.preparation.row(row), scores));
            assert!(
                picture.confidence[pixel].abs_diff(want) <= 2,
                "{context}: confidence {} for {want} at {row:?}",
                picture.confidence[pixel]
            );
        }
    }
}

/// Scores are finite, of the right width and of the declared kind, and the explanation's terms reproduce them.
pub(crate) fn scores_are_explained(model: &Fitted, row: &[f64], context: &dyn Display) {
    let scores = model.scores(row);
    assert_eq!(scores.len(), model.task().outputs(), "{context}");
    assert!(scores.iter().all(|score| score.is_finite()), "{context}: scores {scores:?} at {row:?}");
    if model.task().classifies() && model.score_kind() == ScoreKind::Shares {
        let are_shares = scores.iter().all(|&score| score >= 0.0) && (scores.iter().sum::<f64>() - 1.0).abs() < 1e-9;
        assert!(are_shares, "{context}: {scores:?} are declared to be shares, at {row:?}");
    }
    let explanation = model.explain(row);
    let explained = explanation.scores();
    let bulk: f64 = explanation
        .terms
        .iter()
        .flat_map(|term| &term.values)
        .filter(|value| value.is_finite())
        .map(|value| value.abs())
        .sum();
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * b.abs().max(1.0) + 1e-14 * bulk;
    assert!(
        explained.len() == scores.len() && explained.iter().zip(&scores).all(close),
        "{context}: {explained:?} explains {scores:?} at {row:?}"
    );
}

/// No number in anything that is shown is NaN.
pub(crate) fn has_no_nan(shown: &dyn Debug, context: &dyn Display) {
    let text = format!("{shown:?}");
    if let Some(at) = text.find("NaN") {
        panic!("{context}: NaN after {}", String::from_utf8_lossy(&text.as_bytes()[at.saturating_sub(300)..at]));
    }
}

/// The summary has the notes, and each of them fills the blanks of its sentence.
fn notes_are_sentences(model: &Fitted, context: &dyn Display) {
    assert_eq!(model.summary().get("notes"), Some(&model.notes().into()), "{context}");
    model.notes().iter().for_each(|note| fills_its_blanks(note, context));
}

/// Everything that the page may ask of a model works.
pub(crate) fn is_sound(model: &Fitted, data: &Dataset, context: &dyn Display) {
    let view = window(data, 19, 13);
    picture_is_the_model(model, &view, context);
    let corner = &pixels(model, &view)[0];
    for row in [data.row(0), data.row(data.rows() - 1), corner, &vec![f64::NAN; data.width()]] {
        scores_are_explained(model, row, context);
        has_no_nan(&model.explain(row), context);
    }
    has_no_nan(&model.summary(), context);
    notes_are_sentences(model, context);
    for (probe, part) in [(None, None), (Some(corner.as_slice()), Some(0)), (None, Some(1 << 30))] {
        has_no_nan(&(model.overlay(&view, probe, part).unwrap(), model.views(probe, part, &[])), context);
        has_no_nan(&model.working(probe, part, &[]), context);
        part.into_iter().for_each(|part| picture_is_the_part(model, &view, part, context));
    }
}
