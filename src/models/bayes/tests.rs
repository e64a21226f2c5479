//! Naive Bayes and its weighted forms, against values worked by hand.

use crate::core::show::{Shape, View};
use crate::data::Column;
use crate::numeric::{extent, sigmoid};
use crate::tests::{assert_close, clouds, equations, fitted, mixed, points, summary, weighted};
use crate::{Dataset, Fitted, Task, Viewport};
use serde_json::json;

/// A table of categories written as digits, a row to a word, the class last.
fn digits(table: &str) -> Dataset {
    let rows: Vec<Vec<f64>> =
        table.split(' ').map(|row| row.bytes().map(|digit| f64::from(digit - b'0')).collect()).collect();
    let width = rows[0].len() - 1;
    let columns = (0..width).map(|j| Column::new(format!("c{j}"), Some(["0", "1", "2"].map(String::from).to_vec()), j));
    let cells = rows.iter().flat_map(|row| row[..width].to_vec()).collect();
    Dataset::new(columns.collect(), cells, rows.iter().map(|row| row[width]).collect(), 2, None).unwrap()
}

/// Quinlan's 14 days: outlook, temperature, humidity, wind, and whether to play.
const WEATHER: &str = "00000 00010 10001 21001 22101 22110 12111 01000 02101 21101 01111 11011 10101 21010";

fn weights(weighting: &str, data: &Dataset) -> Vec<f64> {
    let model = fitted(json!({"algorithm": "bayes", "weighting": weighting}), data);
    serde_json::from_value(summary(&model)["featureWeights"].clone()).unwrap()
}

#[test]
fn the_textbook_day_and_the_same_without_its_outlook() {
    let model = fitted(json!({"algorithm": "bayes", "alpha": 0}), &digits(WEATHER));
    let [no, yes] = [5.0 / 14.0 * 0.2 * 0.8 * 0.6, 9.0 / 14.0 / 27.0];
    assert_close(&model.scores(&[f64::NAN, 2.0, 0.0, 1.0])[..1], &[no / (no + yes)], 1e-9);
    assert_close(&model.scores(&[0.0, 2.0, 0.0, 1.0]), &[0.7954, 0.2046], 1e-4);
}

#[test]
fn gain_ratio_weights_are_over_their_mean() {
    let want = [0.15643, 0.01877, 0.15184, 0.04885].map(|ratio| ratio / 0.09397);
    assert_close(&weights("gainRatio", &digits(WEATHER)), &want, 1e-3);
}

#[test]
fn correlation_discounts_a_repeated_column() {
    // Two copies of one half of the class, and the other half. Each is as relevant as the mean column.
    let data = digits("0000 0011 1101 1110");
    let data = Dataset { targets: vec![0.0, 1.0, 2.0, 3.0], task: Task::with_classes(4), ..data };
    assert_close(&weights("correlation", &data), &[sigmoid(-0.5), sigmoid(-0.5), sigmoid(1.0)], 1e-12);
    assert_close(&weights("correlation", &digits(WEATHER)), &[0.78, 0.16, 0.53, 0.57], 5e-3);
}

#[test]
fn rough_sets_weigh_by_the_rows_that_become_ambiguous() {
    // Without outlook 8 days are ambiguous, and without wind 4.
    assert_close(&weights("roughSet", &digits(WEATHER)), &[8.0 / 3.0, 0.0, 0.0, 4.0 / 3.0], 1e-12);
    assert_eq!(weights("roughSet", &digits("000 111")), [1.0, 1.0]);
}

#[test]
fn a_weight_is_a_power() {
    let model = fitted(json!({"algorithm": "bayes", "alpha": 0, "weighting": "roughSet"}), &digits(WEATHER));
    let product = |prior: f64, outlook: f64, wind: f64| prior * outlook.powf(8.0 / 3.0) * wind.powf(4.0 / 3.0);
    let [no, yes] = [product(5.0, 0.6, 0.6), product(9.0, 2.0 / 9.0, 1.0 / 3.0)];
    assert_close(&model.scores(&[0.0, 2.0, 0.0, 1.0])[..1], &[no / (no + yes)], 1e-9);
}

#[test]
fn numbers_are_binned_by_rank() {
    // Each pair of rows is a bin of x and has one class, however far the outlier; y pairs the classes off.
    let row = |i: i32| (10f64.powi(i), f64::from(i % 2), f64::from(i / 2 % 2));
    assert_close(&weights("gainRatio", &points(&(0..10).map(row).collect::<Vec<_>>(), 2)), &[2.0, 0.0], 1e-12);
}

#[test]
fn no_variance_at_all_gives_the_priors() {
    for weighting in ["none", "gainRatio", "correlation", "roughSet"] {
        let data = points(&[(2.0, 2.0, 0.0), (2.0, 2.0, 0.0), (2.0, 2.0, 1.0)], 2);
        let model = fitted(json!({"algorithm": "bayes", "weighting": weighting}), &data);
        assert_close(&model.scores(&[5.0, -1.0]), &[2.0 / 3.0, 1.0 / 3.0], 1e-12);
    }
}

#[test]
fn units_change_nothing() {
    let data = clouds(80, 2, 3, 1);
    let spec = json!({"algorithm": "bayes", "weighting": "gainRatio"});
    for (factor, shift) in [(1e-8, 0.0), (1e8, 0.0), (1.0, 1e9)] {
        let moved = Dataset { cells: data.cells.iter().map(|cell| cell * factor + shift).collect(), ..data.clone() };
        let want = fitted(spec.clone(), &data).scores(&data.cells);
        assert_close(&fitted(spec.clone(), &moved).scores(&moved.cells), &want, 1e-5);
    }
}

#[test]
fn ellipses_and_densities_are_in_the_users_units() {
    // The first class has the means 2 and 30, and the deviations 1 and 10.
    let data = points(&[(1.0, 20.0, 0.0), (3.0, 40.0, 0.0), (5.0, 0.0, 1.0), (9.0, 10.0, 1.0)], 2);
    let model = fitted(json!({"algorithm": "bayes", "scale": "standard"}), &data);
    let shapes = model.overlay(&Viewport::new([0.0, 19.9], [0.0, 50.0], 1, 1), None, None).unwrap();
    let (Shape::Density { heights, .. }, Shape::Lines { segments, .. }) = (&shapes[0], &shapes[4]) else { panic!() };
    assert_close(&[heights[20], heights[30]], &[1.0, (-0.5f64).exp()], 1e-6);
    let along = |axis: usize| extent(&segments.iter().skip(axis).step_by(2).copied().collect::<Vec<_>>());
    assert_close(&[along(0), along(1)].concat(), &[1.0, 3.0, 20.0, 40.0], 1e-6);
}

/// Li Hang, Statistical Learning Methods, example 4.2.
#[test]
fn a_smoothed_prior_gives_the_books_products() {
    let rows =
        ["1S-", "1M-", "1M+", "1S+", "1S-", "2S-", "2M-", "2M+", "2L+", "2L+", "3L+", "3M+", "3M+", "3L+", "3L-"];
    let place = |row: &str, at: usize, among: &str| among.find(&row[at..=at]).unwrap() as f64;
    let column = |j: usize, levels: &str| {
        crate::data::Column::new(format!("x{j}"), Some(levels.chars().map(String::from).collect()), j)
    };
    let cells = rows.iter().flat_map(|row| [place(row, 0, "123"), place(row, 1, "SML")]).collect();
    let targets = rows.iter().map(|row| place(row, 2, "-+")).collect();
    let data = crate::Dataset::new(vec![column(0, "123"), column(1, "SML")], cells, targets, 2, None).unwrap();
    let terms = fitted(json!({ "algorithm": "bayes", "smoothPrior": true }), &data).explain(&[1.0, 0.0]).terms;
    let products = [0, 1].map(|class| terms.iter().map(|term| term.values[class]).product::<f64>());
    assert_close(&products, &[28.0 / 459.0, 5.0 / 153.0], 1e-12);
}

/// Zhou Zhihua, Machine Learning, section 7.3: the densities of the watermelons.
#[test]
fn an_unbiased_variance_gives_the_books_densities() {
    let good = [0.697, 0.774, 0.634, 0.608, 0.556, 0.403, 0.481, 0.437];
    let bad = [0.666, 0.243, 0.245, 0.343, 0.639, 0.657, 0.360, 0.593, 0.719];
    let rows: Vec<[f64; 1]> = good.iter().chain(&bad).map(|&cell| [cell]).collect();
    let data = crate::Dataset::numeric(&rows, &[&[0.0; 8][..], &[1.0; 9]].concat(), 2).unwrap();
    let terms = fitted(json!({ "algorithm": "bayes", "variance": "unbiased" }), &data).explain(&[0.697]).terms;
    assert_close(&terms[1].values, &[1.959, 1.203], 5e-4);
}

#[test]
fn the_working_keeps_its_fractions() {
    let model = fitted(json!({"algorithm": "bayes", "alpha": 0}), &digits(WEATHER));
    let lines: Vec<_> = equations(&model.working(Some(&[0.0, 2.0, 0.0, 1.0]), None, &[]).prediction).cloned().collect();
    assert_eq!([lines[0].fraction, lines[1].fraction], [Some([18, 875]), Some([1, 189])]);
}

#[test]
fn the_working_gives_the_scores_with_weights_gaps_and_far_probes() {
    let specs = [
        json!({"alpha": 0, "varSmoothing": 0}),
        json!({"alpha": 0.5, "smoothPrior": true, "variance": "unbiased", "scale": "standard"}),
        json!({"weighting": "gainRatio", "alpha": 0}),
        json!({"weighting": "correlation"}),
        json!({"weighting": "roughSet"}),
    ];
    for mut spec in specs {
        spec["algorithm"] = "bayes".into();
        for data in [mixed(60, 3, 1), weighted(mixed(60, 3, 2)), mixed(5, 3, 3)] {
            let model = fitted(spec.clone(), &data);
            let far = [[30.0, -30.0, 1.0, 0.0], [1e6, 0.0, 0.0, f64::NAN], [f64::NAN; 4]];
            for row in (0..data.rows()).map(|row| data.row(row)).chain(far.iter().map(|row| &row[..])) {
                let lines: Vec<_> = equations(&model.working(Some(row), None, &[]).prediction).cloned().collect();
                let posteriors: Vec<f64> = lines.iter().filter_map(|line| line.score.map(|_| line.value())).collect();
                assert_close(&posteriors, &model.scores(row), 1e-6);
            }
        }
    }
}

#[test]
fn the_worked_means_deviations_and_weights_are_the_models() {
    let values = |model: &Fitted, left: &str| -> Vec<f64> {
        let lines: Vec<_> = equations(&model.working(None, None, &[]).training).cloned().collect();
        lines.iter().filter(|line| line.left.source.starts_with(left)).map(|line| line.value()).collect()
    };
    for data in [mixed(60, 3, 1), weighted(mixed(60, 3, 2)), mixed(5, 3, 3)] {
        for (variance, weighting) in [("biased", "gainRatio"), ("unbiased", "correlation"), ("unbiased", "roughSet")] {
            let spec = json!({"algorithm": "bayes", "variance": variance, "weighting": weighting, "scale": "minmax",
                "varSmoothing": 0.01, "smoothPrior": true});
            let model = fitted(spec, &data);
            let View::Table { rows, .. } = &model.views(None, None, &[])[0] else { panic!("no table") };
            let cells = || rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.get("params"));
            let learnt = |name: &str| cells().filter_map(|bell| bell.get(name)?.number()).collect::<Vec<_>>();
            let listed = |name: &str| serde_json::from_value::<Vec<f64>>(summary(&model)[name].clone()).unwrap();
            assert_eq!(learnt("mean").len(), 9);
            assert_close(&values(&model, r"\mu"), &learnt("mean"), 1e-9);
            assert_close(&values(&model, r"\sigma"), &learnt("deviation"), 1e-9);
            assert_close(&values(&model, "w_"), &listed("featureWeights"), 1e-9);
            assert_close(&values(&model, "P(#1)"), &listed("priors"), 1e-12);
        }
    }
}

#[test]
fn columns_that_are_read_in_pairs_keep_their_own_moments() {
    let mut data = crate::tests::clouds(60, 37, 3, 1);
    data.cells.iter_mut().step_by(11).for_each(|cell| *cell = f64::NAN);
    for (column, classes) in super::Moments::of(&data, &data.weights).iter().enumerate() {
        let (found, plain) =
            (super::Moments::together(classes), crate::numeric::mean_and_variance(&data.known(column)));
        assert_close(&[found.0, found.1], &[plain.0, plain.1], 1e-14);
    }
    let (model, row) = (fitted(json!({ "algorithm": "bayes", "varSmoothing": 0 }), &data), [0.1; 37]);
    let mut joints = [0, 1, 2].map(|class| {
        let own = data.filter(&|row| data.label(row) == class);
        let moments = (0..37).map(|column| crate::numeric::mean_and_variance(&own.known(column)));
        moments.map(|(mean, variance)| -(variance.ln() + (0.1 - mean).powi(2) / variance) / 2.0).sum()
    });
    crate::numeric::softmax(&mut joints);
    assert_close(&model.scores(&row).iter().map(|share| share.ln()).collect::<Vec<_>>(), &joints.map(f64::ln), 1e-10);
}
