use serde_json::json;

use crate::core::show::View;
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary};
use crate::{Dataset, Fitted};

fn curve(xs: &[f64], f: impl Fn(f64) -> f64) -> Dataset {
    let (rows, targets): (Vec<_>, Vec<_>) = xs.iter().map(|&x| ([x], f(x))).unzip();
    Dataset::numeric(&rows, &targets, 0).unwrap()
}

fn spread(low: f64, high: f64, count: usize) -> Vec<f64> {
    (0..count).map(|i| low + (high - low) * i as f64 / (count - 1) as f64).collect()
}

fn regressed(mut spec: serde_json::Value, data: &Dataset) -> Fitted {
    (spec["algorithm"], spec["task"]) = (json!("linear"), json!("regress"));
    fitted(spec, data)
}

fn slopes(model: &Fitted) -> Vec<f64> {
    serde_json::from_value(summary(model)["coef"][0].take()).unwrap()
}

#[test]
fn degree_fifteen_is_accurate_wherever_the_column_lies() {
    for (low, high) in [(-1.0, 1.0), (0.0, 1.0), (1.0, 3.0), (1990.0, 2020.0), (0.0, 1e-6), (1e9, 1e9 + 500.0)] {
        // Chebyshev's polynomial needs every digit of its highest power.
        let chebyshev = |x: f64| (15.0 * ((x - low) / (high - low) * 2.0 - 1.0).clamp(-1.0, 1.0).acos()).cos();
        let model = regressed(json!({ "degree": 15 }), &curve(&spread(low, high, 60), chebyshev));
        let between = curve(&spread(low, high, 47), chebyshev);
        assert_close(&model.scores(&between.cells), &between.targets, 1e-8);
        assert_eq!(model.notes(), []);
    }
}

#[test]
fn ten_points_take_degree_nine_and_no_more() {
    let data = curve(&spread(0.0, 1.0, 10), |x| (6.3 * x).sin() + 0.2 * (91.0 * x).cos());
    let mean = data.targets.iter().sum::<f64>() / 10.0;
    assert_close(&regressed(json!({ "degree": 0 }), &data).scores(&[0.3]), &[mean], 1e-14);
    for degree in [9, 10, 15] {
        let model = regressed(json!({ "degree": degree }), &data);
        assert_close(&model.scores(&data.cells), &data.targets, 1e-7);
        assert_eq!(has_note(&model, "linear.fewRows"), degree > 9);
    }
}

#[test]
fn twin_columns_share_their_coefficient() {
    let model = regressed(json!({}), &points(&[(0.0, 0.0, 1.0), (1.0, 1.0, 2.0), (2.0, 2.0, 6.0), (3.0, 3.0, 7.0)], 0));
    assert_close(&slopes(&model), &[1.1, 1.1], 1e-12);
    assert!(has_note(&model, "linear.collinear"));
}

#[test]
fn on_orthogonal_columns_ridge_divides_and_the_lasso_subtracts() {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| (x, y, 7.0 + 3.0 * x + 0.5 * y));
    let fit =
        |penalty: &str, alpha: f64| regressed(json!({ "penalty": penalty, "alpha": alpha }), &points(&corners, 0));
    assert_close(&slopes(&fit("ridge", 4.0)), &[1.5, 0.25], 1e-12);
    assert_close(&slopes(&fit("lasso", 1.0)), &[2.0, 0.0], 1e-12);
    assert!(has_note(&fit("lasso", 3.5), "linear.flat") && !has_note(&fit("lasso", 1.0), "linear.flat"));
}

#[test]
fn the_lasso_reaches_its_optimum_among_powers() {
    let data = curve(&spread(0.0, 1.0, 30), |x| (6.3 * x).sin() + 0.2 * (91.0 * x).cos());
    for alpha in [1e-2, 1e-4, 1e-7] {
        let model = regressed(json!({ "degree": 12, "penalty": "lasso", "alpha": alpha }), &data);
        let residuals: Vec<f64> = data.targets.iter().zip(model.scores(&data.cells)).map(|(y, f)| y - f).collect();
        for (slope, power) in slopes(&model).into_iter().zip(1..) {
            let pull =
                residuals.iter().zip(data.cells.iter()).map(|(r, x)| r * x.powi(power)).sum::<f64>() / 30.0 / alpha;
            let is_optimal = if slope == 0.0 { pull.abs() < 1.01 } else { (pull - slope.signum()).abs() < 0.01 };
            assert!(is_optimal, "α = {alpha}: x^{power} has {slope} and is pulled by {pull} α");
        }
    }
}

#[test]
fn a_path_passes_through_the_fit_at_each_of_its_stops() {
    let data = clouds(40, 2, 0, 1);
    for penalty in ["ridge", "lasso"] {
        let at = |alpha: f64| regressed(json!({ "degree": 2, "penalty": penalty, "alpha": alpha }), &data);
        let View::Curve { series, .. } = &at(0.01).views(None, None, &[])[1] else { panic!("no paths") };
        assert!(series[0].x.len() > 20 && series[0].x.is_sorted());
        for (stop, &alpha) in series[0].x.iter().enumerate() {
            assert_close(&series.iter().map(|path| path.y[stop]).collect::<Vec<_>>(), &slopes(&at(alpha)), 1e-6);
        }
        assert_eq!(series.iter().all(|path| path.y.last() == Some(&0.0)), penalty == "lasso");
    }
}
