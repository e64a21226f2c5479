use serde_json::{Value as Json, json};

use super::Descent;
use crate::tests::{assert_close, clouds, mixed, summary, value};
use crate::{Dataset, Spec, Trainer};

fn spec(json: Json) -> Spec {
    Spec::check(&value(&json)).unwrap()
}

#[test]
fn the_models_own_path_is_its_timeline() {
    let data = clouds(50, 2, 2, 4);
    for (solver, own) in [("newton", 0), ("gd", 1), ("sgd", 2)] {
        let spec = spec(json!({ "algorithm": "logistic", "solver": solver, "maxIter": 30, "scale": "standard" }));
        let descent = Descent::new(&spec, &data, [0, 1]).unwrap();
        assert_eq!(descent.own, Some(own));
        let (path, mut trainer) = (&descent.paths[own], Trainer::new(&spec, &data).unwrap());
        for step in 0..path.x.len() {
            trainer.run_to(step, &mut || true).unwrap();
            let weights: Vec<f64> = serde_json::from_value(summary(&trainer.model())["coef"][0].clone()).unwrap();
            assert_close(&[path.x[step], path.y[step]], &weights, 1e-12);
        }
        trainer.run_to(usize::MAX, &mut || true).unwrap();
        assert_eq!((trainer.steps() + 1, path.losses.len()), (path.x.len(), path.x.len()));
    }
}

#[test]
fn with_one_column_the_contours_and_the_paths_are_of_one_loss() {
    let xs = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5];
    let (classes, values) = ([0.0, 0.0, 1.0, 0.0, 1.0, 1.0], [1.0, 1.5, 3.5, 4.0, 4.5, 7.0]);
    let cross_entropy = |b: f64, w: f64| {
        let rows = xs.iter().zip(classes).map(|(x, y)| (b + w * x).exp().ln_1p() - y * (b + w * x));
        (rows.sum::<f64>() + w * w / 2.0) / 6.0
    };
    let squares = |b: f64, w: f64| xs.iter().zip(values).map(|(x, y)| (b + w * x - y).powi(2)).sum::<f64>() / 12.0;
    let cases: [(_, _, _, &dyn Fn(f64, f64) -> f64); 2] =
        [("classify", classes, 2, &cross_entropy), ("regress", values, 0, &squares)];
    for (task, targets, count, loss) in cases {
        let data = Dataset::numeric(&xs.map(|x| [x]), &targets, count).unwrap();
        let descent = Descent::new(&spec(json!({ "algorithm": "knn", "task": task })), &data, [0, 0]).unwrap();
        assert_eq!((descent.own, descent.about[1].code), (None, "descent.held.none"));
        for path in &descent.paths {
            let along: Vec<f64> = path.x.iter().zip(&path.y).map(|(&b, &w)| loss(b, w)).collect();
            assert_close(&path.losses, &along, 1e-9);
        }
        let is_inside = |axis: usize, at: f64| at > descent.ranges[axis][0] && at < descent.ranges[axis][1] - 1e-9;
        assert!(descent.levels.len() >= 8);
        for level in &descent.levels {
            for (&b, &w) in level.x.iter().zip(&level.y).filter(|&(&b, &w)| is_inside(0, b) && is_inside(1, w)) {
                assert_close(&[loss(b, w) / level.loss], &[1.0], 0.03);
            }
        }
    }
}

#[test]
fn any_table_gets_a_finite_picture_or_a_reason() {
    let wild = json!({ "algorithm": "logistic", "solver": "gd", "learningRate": 100, "c": 0.001, "degree": 3 });
    for spec in [wild, json!({ "algorithm": "logistic", "c": null }), json!({ "algorithm": "cart" })].map(spec) {
        for (data, axes) in [(mixed(40, 3, 1), [2, 0]), (clouds(2, 2, 2, 1), [0, 1]), (clouds(1_100, 2, 2, 1), [1, 0])]
        {
            let descent = Descent::new(&spec, &data, axes).unwrap();
            assert!(descent.ranges.iter().all(|[low, high]| low < high && (high - low).is_finite()));
            assert!(!descent.levels.is_empty());
        }
        assert_eq!(Descent::new(&spec, &clouds(1, 2, 2, 1), [0, 1]).unwrap_err().0.code, "descent.nothing");
    }
}
