//! The lines on training and on its steps are worked afresh, so each is checked against what training itself found.

use serde_json::json;

use super::{assert_close, clouds, summary, value};
use crate::core::show::{Equation, View};
use crate::{Dataset, Fitted, Spec, Trainer};

fn at_step(spec: &serde_json::Value, data: &Dataset, step: usize) -> Fitted {
    let mut trainer = Trainer::new(&Spec::check(&value(spec)).unwrap(), data).unwrap();
    trainer.run_to(step, &mut || true).unwrap();
    trainer.model()
}

fn lines(views: Vec<View>) -> Vec<Equation> {
    let equations = |view| if let View::Formulas { equations, .. } = view { equations } else { Vec::new() };
    views.into_iter().flat_map(equations).collect()
}

fn last(views: Vec<View>) -> Vec<f64> {
    lines(views).pop().unwrap().values
}

fn numbers(list: &serde_json::Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn logistic_regression_reaches_its_own_loss_and_weights() {
    for solver in ["newton", "gd", "sgd"] {
        for (task, classes) in [("classify", 2), ("classify", 3), ("regress", 0)] {
            let spec = json!({"algorithm": "logistic", "task": task, "solver": solver, "c": 0.3});
            let model = at_step(&spec, &clouds(60, 2, classes, 4), 2);
            let (working, facts) = (model.working(None, None, &[]), summary(&model));
            assert_close(&last(working.training), &[numbers(&facts["loss"]).pop().unwrap()], 1e-6);
            assert_close(&last(working.update)[1..3], &numbers(&facts["coef"][0]), 1e-9);
        }
    }
}

#[test]
fn a_straight_line_has_the_textbook_slope_and_intercept() {
    let rows = [[1.0], [2.0], [4.0], [7.0]];
    let data = Dataset::numeric(&rows, &[1.0, 3.0, 2.0, 6.0], 0).unwrap();
    let model = at_step(&json!({"algorithm": "linear", "task": "regress"}), &data, usize::MAX);
    let working = model.working(None, None, &[]);
    assert_close(&last(working.training), &[5.0 / 7.0], 1e-12);
    assert_close(&last(working.update), &[0.5], 1e-12);
}

#[test]
fn a_gaussian_process_reaches_its_own_marginal_likelihood() {
    let model = at_step(&json!({"algorithm": "gp", "task": "regress"}), &clouds(20, 2, 0, 1), 9);
    let evidence = summary(&model)["logMarginalLikelihood"].as_f64().unwrap();
    assert_close(&last(model.working(None, None, &[]).update), &[evidence], 1e-9);
}

#[test]
fn a_network_s_backward_passes_add_up_to_its_next_update() {
    let first_weight = |model: &Fitted| match &model.views(None, None, &[])[0] {
        View::Gallery { weights, .. } => weights[0][0],
        _ => unreachable!(),
    };
    for (activation, classes) in [("tanh", 2), ("sigmoid", 3), ("relu", 2)] {
        let data = clouds(12, 2, classes, 2);
        let spec = |optimiser: &str| json!({"algorithm": "mlp", "hidden": [3, 2], "activation": activation, "optimizer": optimiser, "learningRate": 0.5, "l2": 0});
        let [before, after] = [1, 2].map(|step| at_step(&spec("sgd"), &data, step));
        // The first layer's three units come last, with two lines each.
        let slope =
            |row| lines(before.working(Some(data.row(row)), None, &[]).training).iter().nth_back(4).unwrap().value();
        let gradient = (0..12).map(slope).sum::<f64>() / 12.0;
        assert_close(&[first_weight(&before) - 0.5 * gradient], &[first_weight(&after)], 1e-5);
        for model in [after, at_step(&spec("adam"), &data, 3)] {
            assert_close(&last(model.working(None, None, &[]).update), &[first_weight(&model)], 1e-9);
        }
    }
}
