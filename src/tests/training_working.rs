//! The working of the SVM and the ensembles: the textbook's numbers, and that each step's formulas give the next model.

use serde_json::{Value as Json, json};

use super::{assert_close, clouds, fitted, mixed, points, summary, value};
use crate::core::show::{Equation, TableRow, View};
use crate::{Dataset, Fitted, Spec, Trainer, Value};

fn lines<'a>(views: &'a [View], left: &str) -> Vec<&'a Equation> {
    let all =
        views.iter().flat_map(|view| if let View::Formulas { equations, .. } = view { &equations[..] } else { &[] });
    all.filter(|line| line.left.source.replace('`', "") == left && line.numbers.is_some()).collect()
}

fn result(views: &[View], left: &str) -> f64 {
    lines(views, left)[0].value()
}

fn tables(views: &[View]) -> Vec<&[TableRow]> {
    views.iter().filter_map(|view| if let View::Table { rows, .. } = view { Some(&rows[..]) } else { None }).collect()
}

fn column(rows: &[TableRow], place: usize) -> Vec<f64> {
    let number = |cell: &Value| cell.number().or_else(|| cell.get("params")?.get("value")?.number()).unwrap();
    rows.iter().map(|row| number(&row.cells[place])).collect()
}

fn at_step(spec: &Json, data: &Dataset, step: usize) -> Fitted {
    let mut trainer = Trainer::new(&Spec::check(&value(spec)).unwrap(), data).unwrap();
    trainer.run_to(step, &mut || true).unwrap();
    trainer.model()
}

fn along_a_line(first: usize, targets: &[f64], classes: usize) -> Dataset {
    Dataset::numeric(&(first..first + targets.len()).map(|x| [x as f64]).collect::<Vec<_>>(), targets, classes).unwrap()
}

#[test]
fn li_hang_7_1() {
    let data = points(&[(3.0, 3.0, 1.0), (4.0, 3.0, 1.0), (1.0, 1.0, 0.0)], 2);
    let working = fitted(json!({ "algorithm": "svm", "kernel": "linear", "c": null }), &data).working(None, None, &[]);
    assert_eq!(lines(&working.training, "w")[0].values, [0.5, 0.5]);
    assert_eq!(["b", "P", "D"].map(|left| result(&working.training, left)), [-2.0, 0.25, 0.25]);
    let rows = tables(&working.training)[0];
    assert_eq!([column(rows, 1), column(rows, 2), column(rows, 3)], [[0.25, 0.0, 0.25], [1.0, 1.5, 1.0], [0.0; 3]]);
    assert_eq!([r"\eta", "t"].map(|left| result(&working.update, left)), [8.0, 0.25]);
}

#[test]
fn li_hang_8_1() {
    let data = along_a_line(0, &[1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0], 2);
    let working = fitted(json!({ "algorithm": "adaboost", "rounds": 3 }), &data).working(None, None, &[]);
    let [rounds, weights] = *tables(&working.training) else { panic!() };
    assert_close(&column(rounds, 1), &[0.3, 0.2143, 0.1818], 5e-5);
    assert_close(&column(rounds, 2), &[0.4236, 0.6496, 0.7520], 5e-5);
    let by_run = |[a, b, c]: [f64; 3]| [a, a, a, b, b, b, c, c, c, a];
    let book = [[0.1; 3], [0.07143, 0.07143, 0.16667], [0.04545, 0.16667, 0.10606], [0.125, 0.10185, 0.06481]];
    for (round, runs) in book.into_iter().enumerate() {
        assert_close(&column(weights, 1 + round), &by_run(runs), 1e-5);
    }
}

#[test]
fn li_hang_8_2() {
    let data = along_a_line(1, &[5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05], 0);
    let spec = json!({ "algorithm": "gbdt", "task": "regress", "rounds": 6, "learningRate": 1, "maxDepth": 1 });
    let working = fitted(spec.clone(), &data).working(None, None, &[]);
    let [rounds, residuals] = *tables(&working.training) else { panic!() };
    assert_close(&column(rounds, 1)[1..], &[1.93, 0.80, 0.48, 0.31, 0.23, 0.17], 0.005);
    assert_close(&column(residuals, 2), &[-0.68, -0.54, -0.33, 0.16, 0.56, 0.81, -0.01, -0.21, 0.09, 0.14], 0.005);
    let first = at_step(&spec, &data, 1).working(None, None, &[]).update;
    assert_close(&lines(&first, "f_1(x)").iter().map(|line| line.value()).collect::<Vec<_>>(), &[6.24, 8.91], 0.001);
}

#[test]
fn an_svms_objectives_meet_and_each_step_raises_the_dual_by_its_parabola() {
    for (kernel, classes) in ["linear", "rbf", "poly"].into_iter().flat_map(|kernel| [(kernel, 2), (kernel, 0)]) {
        let mut data = clouds(24, 2, classes, 2);
        data.weights[3] = 3.0;
        let task = if classes == 0 { "regress" } else { "classify" };
        let spec = json!({ "algorithm": "svm", "kernel": kernel, "task": task, "c": 2, "tol": 1e-8 });
        let model = fitted(spec.clone(), &data);
        let training = model.working(None, None, &[]).training;
        assert_close(&[result(&training, "P")], &[result(&training, "D")], 1e-5);
        assert_close(&[result(&training, "b")], &[summary(&model)["intercept"][0].as_f64().unwrap()], 1e-9);
        let is_unsettled =
            |row: &TableRow| row.cells[4].get("code").and_then(Value::text) == Some("svm.place.unsettled");
        assert!(!tables(&training)[0].iter().any(is_unsettled), "{spec}");

        let mut before = 0.0;
        for step in 1..=5 {
            let working = at_step(&spec, &data, step).working(None, None, &[]);
            let (dual, weights) = (result(&working.training, "D"), column(tables(&working.training)[0], 1));
            let rows = tables(&working.training)[0];
            let slack = |margin: f64| if classes == 0 { margin.abs() - 0.1 } else { 1.0 - margin }.max(0.0);
            assert_close(&column(rows, 3), &column(rows, 2).into_iter().map(slack).collect::<Vec<_>>(), 1e-7);
            let gain = result(&working.update, r"\eta") * result(&working.update, "t").powi(2) / 2.0;
            assert!(dual - before >= gain - 1e-9 && result(&working.training, "P") >= dual, "{spec} at step {step}");
            for moved in lines(&working.update, if classes == 0 { r"\beta_{#1}" } else { r"\alpha_{#1}" }) {
                assert!(weights.iter().any(|weight| (weight - moved.value()).abs() < 1e-9), "{spec} at step {step}");
            }
            before = dual;
        }
    }
}

#[test]
fn a_boosting_rounds_formulas_give_its_error_its_vote_and_the_next_weights() {
    for (classes, rate) in [(2, 1.0), (2, 0.5), (3, 1.0), (3, 0.5), (0, 0.5)] {
        let task = if classes == 0 { "regress" } else { "classify" };
        let spec = json!({ "algorithm": "adaboost", "task": task, "learningRate": rate });
        let model = at_step(&spec, &clouds(20, 2, classes, 5), 2);
        let (working, facts) = (model.working(None, None, &[]), summary(&model));
        let alpha = facts["weights"][1].as_f64().unwrap() / if classes == 2 { 2.0 } else { 1.0 };
        let shown = [r"\varepsilon", r"\alpha"].map(|left| result(&working.update, left));
        assert_close(&shown, &[facts["errors"][1].as_f64().unwrap(), alpha], 1e-8);
        let (next, moved) = (column(tables(&working.training)[1], 3), lines(&working.update, "w_{#1}"));
        assert_eq!(moved.len(), 2);
        assert!(moved.iter().all(|line| next.iter().any(|weight| (weight - line.value()).abs() < 1e-8)), "{spec}");
    }
}

#[test]
fn a_trees_leaves_and_the_loss_are_gradient_boostings_own() {
    for (classes, scale) in [(0, 30.0), (2, 1.0), (3, 1.0)] {
        let (task, data) = (if classes == 0 { "regress" } else { "classify" }, clouds(30, 2, classes, 5));
        let model = at_step(&json!({ "algorithm": "gbdt", "task": task, "maxDepth": 2 }), &data, 3);
        let update = model.working(None, None, &[]).update;
        assert_close(&[result(&update, "L")], &[scale * summary(&model)["loss"][2].as_f64().unwrap()], 1e-9);
        let (tree, leaves) =
            (model.model.part(2 * if classes == 3 { 3 } else { 1 }).unwrap(), lines(&update, "T_{#1}(x)"));
        for row in 0..data.rows() {
            let mut added = [0.0];
            tree.scores(data.row(row), &mut added);
            assert!(leaves.iter().any(|leaf| (leaf.value() - added[0]).abs() < 1e-12));
        }
    }
}

#[test]
fn the_rows_out_of_bag_add_up_to_the_error_and_the_newest_member_to_the_score() {
    for (algorithm, classes) in [("forest", 3), ("forest", 0), ("bagging", 2), ("bagging", 0)] {
        let (task, mut data) = (if classes == 0 { "regress" } else { "classify" }, clouds(50, 2, classes, 8));
        data.weights[7] = 4.0;
        let model = at_step(&json!({ "algorithm": algorithm, "task": task }), &data, 6);
        let working = model.working(Some(&[0.2, 0.1]), None, &[]);
        let error = result(&working.training, r"E_{\mathrm{oob}}");
        assert_close(&[error], &[summary(&model)["oobError"].as_f64().unwrap()], 1e-12);
        assert_eq!(tables(&working.training)[0].len(), 20);
        let best = model.scores(&[0.2, 0.1]).into_iter().fold(f64::MIN, f64::max);
        assert_close(&[result(&working.update, if classes == 0 { "f(x)" } else { "p_{#1}" })], &[best], 1e-12);
    }
}

#[test]
fn odd_and_large_tables_have_a_bounded_working() {
    let absent_class = points(&[(0.0, 0.0, 0.0), (0.0, 0.0, 2.0), (1.0, 0.0, 2.0)], 3);
    let odd = [clouds(1, 2, 2, 1), clouds(1, 2, 0, 1), absent_class, mixed(60, 3, 1), clouds(70, 2, 32, 1)];
    let cases = ["svm", "adaboost", "gbdt", "forest", "bagging"]
        .into_iter()
        .flat_map(|name| odd.iter().map(move |data| (name, data)));
    let large = clouds(5_100, 2, 2, 1);
    for (algorithm, data) in cases.chain([("adaboost", &large), ("gbdt", &large)]) {
        let task = if data.task.regresses() { "regress" } else { "classify" };
        for (step, part) in [(0, None), (25, None), (25, Some(1))] {
            let model = at_step(&json!({ "algorithm": algorithm, "task": task }), data, step);
            let working = model.working(Some(data.row(0)), part, &[]);
            let views = [working.prediction, working.update, working.training].concat();
            assert!(tables(&views).iter().all(|rows| rows.len() <= 31), "{algorithm}");
            for view in &views {
                let View::Formulas { equations, .. } = view else { continue };
                assert!(
                    equations.iter().flat_map(|line| &line.values).all(|value| value.is_finite()),
                    "{algorithm}: {view:?}"
                );
            }
        }
    }
}
