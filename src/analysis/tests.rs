//! Forest analysis finds the structure that was planted.

use crate::Dataset;
use crate::analysis::{Analysis, METHODS, analyse};
use crate::data::{Column, Random};
use crate::numeric::{argmax, median};
use crate::tests::{clouds, mixed, points, value};
use serde_json::{Value as Json, json};

fn run(request: Json, data: &Dataset) -> Json {
    serde_json::to_value(analyse(&value(&request), data.clone()).unwrap()).unwrap()
}

fn refusal(request: Json, data: &Dataset) -> &'static str {
    analyse(&value(&request), data.clone()).unwrap_err().0.code
}

fn numbers(list: &Json) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Cells from −1 to 1, which `plant` may change, and which it gives a target.
fn planted(rows: usize, width: usize, classes: usize, plant: impl Fn(usize, &mut [f64]) -> f64) -> Dataset {
    let mut random = Random::new(1, 0);
    let mut cells: Vec<f64> = (0..rows * width).map(|_| random.between(-1.0, 1.0)).collect();
    let targets = cells.chunks_mut(width).enumerate().map(|(row, cells)| plant(row, cells)).collect();
    Dataset::new((0..width).map(|j| Column::new(format!("x{j}"), None, j)).collect(), cells, targets, classes, None)
        .unwrap()
}

/// Row i is in group i mod `count`, and every column tells the groups apart.
fn groups(rows: usize, width: usize, count: usize) -> Dataset {
    planted(rows, width, count, |row, cells| {
        cells.iter_mut().enumerate().for_each(|(j, cell)| *cell += 3.0 * ((row + j) % count) as f64);
        (row % count) as f64
    })
}

#[test]
fn selection_finds_the_informative_columns() {
    for classes in [2, 0] {
        let data = planted(300, 12, classes, |_, x| {
            let sum = x[2] + x[5] + x[9];
            if classes == 0 { sum } else { f64::from(sum > 0.0) }
        });
        let found = run(json!({"analysis": "selection", "minColumns": 2, "forest": {"trees": 60}}), &data);
        let rounds = found["rounds"].as_array().unwrap();
        let sizes: Vec<usize> = rounds.iter().map(|round| numbers(&round["columns"]).len()).collect();
        assert_eq!(sizes, [12, 10, 8, 6, 5, 4, 3, 2]);
        let selected = numbers(&found["selected"]);
        assert!(
            selected.len() <= 5 && [2.0, 5.0, 9.0].iter().all(|column| selected[..3].contains(column)),
            "{selected:?}"
        );
        let error = |round: &Json| round["oobError"].as_f64().unwrap();
        assert!(rounds.iter().all(|round| error(round) >= error(&rounds[found["best"].as_f64().unwrap() as usize])));
    }
}

#[test]
fn interactions_find_an_xor_pair_and_not_an_additive_one() {
    let xor = |x: &[f64]| f64::from(x[1] * x[4] > 0.0);
    for data in [planted(400, 6, 2, |_, x| xor(x)), planted(1500, 6, 0, |_, x| xor(x) + 0.7 * (x[0] + x[2]))] {
        let found = run(json!({"analysis": "interactions", "forest": {"trees": 60}}), &data);
        let (pairs, strength) = (&found["pairs"], |i: usize| found["pairs"][i]["interaction"].as_f64().unwrap());
        let first = numbers(&pairs[0]["columns"]);
        assert!(first.contains(&1.0) && first.contains(&4.0), "{first:?}");
        assert!(strength(0) > 3.0 * strength(1).abs(), "{pairs}");
        assert_eq!(pairs.as_array().unwrap().len(), 15);
    }
}

#[test]
fn the_planted_outlier_ranks_first() {
    let mut mislabelled = groups(150, 4, 3);
    mislabelled.targets[40] = 2.0;
    assert_eq!(argmax(&numbers(&run(json!({"analysis": "proximity"}), &mislabelled)["outlierScores"])), 40);

    // Each cell is ordinary; only their combination is not.
    let mut hybrid = groups(150, 4, 3);
    hybrid.cells[4 * 70..][..4].copy_from_slice(&[0.0, 0.0, 6.0, 3.0]);
    let found = run(json!({"analysis": "proximity", "unlabelled": true}), &hybrid);
    assert_eq!(argmax(&numbers(&found["outlierScores"])), 70);
}

#[test]
fn the_map_puts_rows_that_never_meet_one_apart() {
    let data = planted(40, 1, 2, |row, x| {
        x[0] += 10.0 * (row % 2) as f64;
        (row % 2) as f64
    });
    let found = run(json!({"analysis": "proximity", "nearest": 2}), &data);
    assert_eq!(found["nearest"][0], json!([{"row": 2.0, "proximity": 1.0}, {"row": 4.0, "proximity": 1.0}]));
    assert_eq!(numbers(&found["outlierScores"]), [1.0; 40]);
    let apart = |a: usize, b: usize| {
        let (a, b) = (numbers(&found["map"][a]), numbers(&found["map"][b]));
        (a[0] - b[0]).hypot(a[1] - b[1])
    };
    assert!((apart(0, 1) - 1.0).abs() < 1e-9 && apart(0, 2) < 1e-9);
}

#[test]
fn filling_beats_the_median_and_the_mode() {
    let mut whole = groups(180, 4, 3);
    let mut columns = whole.columns.to_vec();
    columns[3].categories = Some(["0", "1", "2"].map(String::from).to_vec());
    whole.columns = columns.into();
    whole.cells.iter_mut().skip(3).step_by(4).for_each(|cell| *cell = (*cell / 3.0).round().abs());
    let mut gappy = whole.clone();
    gappy.cells.iter_mut().step_by(11).for_each(|cell| *cell = f64::NAN);

    for unlabelled in [false, true] {
        let found = run(json!({"analysis": "fill", "unlabelled": unlabelled, "forest": {"trees": 50}}), &gappy);
        let (cells, mut ours, mut medians) = (found["cells"].as_array().unwrap(), 0.0, 0.0);
        assert_eq!(cells.len(), 66);
        for cell in cells {
            let [row, column] = ["row", "column"].map(|field| cell[field].as_f64().unwrap() as usize);
            let truth = whole.cell(row, column);
            if let Some(category) = cell["value"].as_str() {
                assert_eq!(category, truth.to_string());
            } else {
                ours += (cell["value"].as_f64().unwrap() - truth).powi(2);
                medians += (median(&gappy.known(column)) - truth).powi(2);
            }
        }
        assert!(ours < 0.25 * medians, "{ours} against {medians}");
    }
}

#[test]
fn clustering_recovers_separated_groups_and_their_number() {
    for (count, width) in [(2, 2), (3, 4), (5, 4)] {
        let found =
            run(json!({"analysis": "cluster"}), &Dataset { targets: vec![0.0; 200], ..groups(200, width, count) });
        let clusters = numbers(&found["clusters"]);
        assert_eq!(numbers(&found["sizes"]).len(), count, "{}", found["eigenvalues"]);
        assert!((0..200).all(|row| clusters[row] == clusters[row % count]), "{clusters:?}");
        assert_eq!(found["notes"], json!([]));
    }
}

#[test]
fn clustering_ignores_labels_and_says_when_there_is_nothing_to_find() {
    let noise = planted(200, 3, 2, |_, x| f64::from(x[0] > 0.0));
    let found = run(json!({"analysis": "cluster", "clusters": 4, "forest": {"trees": 50}}), &noise);
    assert_eq!(found["notes"][0]["code"], "analysis.noStructure");
    assert_eq!(numbers(&found["sizes"]).len(), 4);
}

#[test]
fn every_analysis_is_repeatable_finite_and_steady_in_its_progress() {
    let tables = [
        mixed(40, 3, 1),
        mixed(40, 0, 2),
        points(&[(0.0, 0.0, 0.0), (1.0, 1.0, 1.0)], 2),
        points(&[(2.0, f64::NAN, 0.0), (2.0, f64::NAN, 0.0), (f64::NAN, f64::NAN, 2.0)], 3),
    ];
    for (method, data) in METHODS.iter().flat_map(|method| tables.iter().map(move |data| (method, data))) {
        let request = json!({"analysis": method.name, "forest": {"trees": 20, "seed": 3}});
        let (mut analysis, mut progress) = (Analysis::new(&value(&request), data.clone()).unwrap(), 0.0);
        let found = loop {
            assert!((progress..=1.0).contains(&analysis.progress()));
            progress = analysis.progress();
            if let Some(found) = analysis.advance().unwrap() {
                break serde_json::to_value(found).unwrap();
            }
        };
        // With nothing to fill there is no pause at all.
        assert!((progress > 0.7 || found["cells"] == json!([])) && analysis.progress() == 1.0, "{request}");
        assert!(!found.to_string().contains("null"), "{request}: {found}");
        assert_eq!(found, run(request, data));
    }
}

#[test]
fn bad_requests_and_too_many_rows_are_refused() {
    let data = clouds(20, 2, 2, 1);
    assert_eq!(refusal(json!({"analysis": "magic"}), &data), "spec.value");
    assert_eq!(refusal(json!({"analysis": "fill", "round": 2}), &data), "spec.unknown");
    assert_eq!(refusal(json!({"analysis": "fill", "forest": {"trees": 0}}), &data), "spec.value");
    assert_eq!(refusal(json!({"analysis": "selection"}), &clouds(20, 2, 1, 1)), "analysis.noTarget");
    assert_eq!(refusal(json!({"analysis": "interactions"}), &clouds(20, 1, 2, 1)), "analysis.oneColumn");
    assert_eq!(refusal(json!({"analysis": "cluster"}), &clouds(1, 2, 2, 1)), "analysis.fewRows");
    assert_eq!(refusal(json!({"analysis": "proximity"}), &clouds(10_001, 2, 2, 1)), "limit.analysisRows");
}
