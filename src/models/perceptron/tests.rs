use serde_json::json;

use crate::core::show::{Shape, Stroke, View};
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary, value};
use crate::{Dataset, Fitted, Spec, Trainer, Viewport};

/// Li Hang, Statistical Learning Methods, example 2.1.
fn three_points() -> Dataset {
    points(&[(3.0, 3.0, 1.0), (4.0, 3.0, 1.0), (1.0, 1.0, 0.0)], 2)
}

fn wrong(model: &Fitted, data: &Dataset) -> usize {
    (0..data.rows()).filter(|&row| model.predict(data.row(row)) != data.targets[row]).count()
}

#[test]
fn the_books_seven_updates() {
    let spec = Spec::check(&value(&json!({ "algorithm": "perceptron" }))).unwrap();
    let mut trainer = Trainer::new(&spec, &three_points()).unwrap();
    for (step, (w, b)) in [(3.0, 1.0), (2.0, 0.0), (1.0, -1.0), (0.0, -2.0), (3.0, -1.0), (2.0, -2.0), (1.0, -3.0)]
        .into_iter()
        .enumerate()
    {
        trainer.run_to(step + 1, &mut || true).unwrap();
        let facts = summary(&trainer.model());
        assert_eq!((&facts["coef"], &facts["intercept"]), (&json!([[w, w]]), &json!([b])));
    }
    trainer.run_to(usize::MAX, &mut || true).unwrap();
    assert_eq!((trainer.steps(), &summary(&trainer.model())["converged"]), (7, &json!(true)));
    assert!(matches!(trainer.model().views(None, None, &[]).last(), Some(View::Table { rows, .. }) if rows.len() == 7));
}

#[test]
fn the_arrow_starts_on_the_line_and_points_along_w() {
    let model = fitted(json!({ "algorithm": "perceptron" }), &three_points());
    let shapes = model.overlay(&Viewport::new([0.0, 5.0], [0.0, 5.0], 9, 9), None, None).unwrap();
    let Shape::Lines { stroke: Stroke::Bold, segments, .. } = &shapes[0] else { panic!("no arrow") };
    let tip = 1.5 + 0.8 / 2.0_f64.sqrt();
    assert_close(&segments[..4], &[1.5, 1.5, tip, tip], 1e-12);
}

#[test]
fn xor_never_settles() {
    let corners = points(&[(0.0, 0.0, 0.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0), (1.0, 1.0, 0.0)], 2);
    let model = fitted(json!({ "algorithm": "perceptron" }), &corners);
    assert!(has_note(&model, "perceptron.notConverged") && summary(&model)["converged"] == false);
}

#[test]
fn the_pocket_has_the_best_weights_seen() {
    let data = clouds(60, 2, 2, 3);
    let spec = Spec::check(&value(&json!({ "algorithm": "perceptron", "epochs": 20 }))).unwrap();
    let (mut trainer, mut seen) = (Trainer::new(&spec, &data).unwrap(), Vec::new());
    while !trainer.finished() {
        trainer.run_to(trainer.steps() + 1, &mut || true).unwrap();
        seen.push(wrong(&trainer.model(), &data));
    }
    let pocketed = wrong(&fitted(json!({ "algorithm": "perceptron", "epochs": 20, "pocket": true }), &data), &data);
    assert_eq!(Some(&pocketed), seen.iter().min());
    assert!(Some(&pocketed) < seen.last());
}

#[test]
fn the_rate_does_not_change_the_picture() {
    let (data, view) = (clouds(60, 2, 3, 3), Viewport::new([-3.0, 3.0], [-3.0, 3.0], 20, 20));
    let picture =
        |rate: f64| fitted(json!({ "algorithm": "perceptron", "learningRate": rate }), &data).regions(&view, None);
    assert_eq!(picture(1.0), picture(0.03125));
}

#[test]
fn hurrying_makes_the_same_steps() {
    let spec = Spec::check(&value(&json!({ "algorithm": "perceptron", "epochs": 6 }))).unwrap();
    for (width, classes) in [(2, 2), (2, 3), (3, 2)] {
        let data = clouds(80, width, classes, 3);
        let mut stepping = Trainer::new(&spec, &data).unwrap();
        while !stepping.finished() {
            let (step, mut hurrying) = (stepping.steps() + 1, Trainer::new(&spec, &data).unwrap());
            let [slow, fast] = [&mut stepping, &mut hurrying].map(|trainer| {
                trainer.run_to(step, &mut || true).unwrap();
                (trainer.steps(), trainer.caption(), summary(&trainer.model()))
            });
            assert_eq!(slow, fast);
        }
        assert!(stepping.steps() > super::LISTED_UPDATES + 10);
    }
}
