//! Criteria, splitters and stopping rules.

use crate::Dataset;
use crate::data::Random;
use serde_json::json;

use super::tables::{candidates, counted, errors, table, weather};
use crate::tests::{assert_close, clouds, fitted, has_note, mixed, points, summary};

const NAN: f64 = f64::NAN;

#[test]
fn the_weather_table_gives_quinlans_tree() {
    for algorithm in ["id3", "c45"] {
        let model = fitted(json!({ "algorithm": algorithm }), &weather(false));
        let [gains, ratios] = [0, 1].map(|i| candidates(&model, None).iter().map(|row| row[i]).collect::<Vec<_>>());
        assert_close(&gains, &[0.247, 0.029, 0.152, 0.048], 5e-4);
        assert_close(&ratios, &[0.156, 0.019, 0.152, 0.049], 5e-4);
        assert_eq!(summary(&model), json!({ "leaves": 5.0, "depth": 2.0, "rootFeature": 0.0, "notes": [] }));
        // On sunny days humidity decides alone.
        assert_close(&candidates(&model, Some(1))[2], &[0.971, 1.0], 5e-4);
        assert_eq!(errors(&model, &weather(false)), 0.0);
    }
}

#[test]
fn an_id_column_fools_id3_and_only_min_leaf_saves_c45() {
    let root = |spec| summary(&fitted(spec, &weather(true)))["rootFeature"].clone();
    assert_eq!(root(json!({ "algorithm": "id3" })), 4.0);
    assert_eq!(root(json!({ "algorithm": "c45" })), 0.0);
    let fooled = json!({ "algorithm": "c45", "minLeaf": 1, "prune": false });
    assert_close(&candidates(&fitted(fooled.clone(), &weather(true)), None)[4], &[0.940, 0.247], 5e-4);
    assert_eq!(root(fooled), 4.0);
}

#[test]
fn gain_ratio_prefers_a_strong_real_column_to_an_id() {
    let row =
        |i: usize| [i, (i + usize::from(i.is_multiple_of(25))) % 2, i / 2 % 2, i % 2].map(|cell| cell as f64).to_vec();
    let data = table(&[100, 2, 2], &(0..100).map(row).collect::<Vec<_>>(), 2);
    assert_eq!(summary(&fitted(json!({ "algorithm": "id3" }), &data))["rootFeature"], 0.0);
    assert_eq!(
        summary(&fitted(json!({ "algorithm": "c45", "minLeaf": 1, "prune": false }), &data))["rootFeature"],
        1.0
    );
}

#[test]
fn c45_scales_the_gain_by_the_known_share_and_spreads_the_rest() {
    let known = [(0.0, 0.0, 45), (0.0, 1.0, 5), (1.0, 0.0, 7), (1.0, 1.0, 18)];
    let spec = json!({ "algorithm": "c45", "prune": false });
    let alone = candidates(&fitted(spec.clone(), &counted(2, &known, 2)), None)[0][0];
    assert_close(&[alone], &[0.2915], 1e-4);

    let model = fitted(spec, &counted(2, &[&known[..], &[(NAN, 0.0, 10), (NAN, 1.0, 15)]].concat(), 2));
    // Branches of 50 and 25 and 25 unknown rows hold 1.5 bits.
    assert_close(&candidates(&model, None)[0], &[0.75 * alone, 0.75 * alone / 1.5], 1e-12);
    // Two thirds of each unknown row go left: (45 + 6⅔) / 66⅔ and (7 + 3⅓) / 33⅓.
    assert_close(&model.scores(&[0.0, 1.0]), &[0.775, 0.225, 0.31, 0.69], 1e-12);
    assert_close(&model.scores(&[NAN])[..1], &[2.0 / 3.0 * 0.775 + 0.31 / 3.0], 1e-12);
}

#[test]
fn id3_cuts_numbers_into_equal_bins_and_an_empty_one_answers_as_its_parent() {
    let data = counted(0, &[(0.0, 0.0, 3), (2.0, 0.0, 1), (2.5, 1.0, 2), (8.0, 1.0, 2)], 2);
    let model = fitted(json!({ "algorithm": "id3" }), &data);
    assert_eq!(model.scores(&[2.0, 2.001, 5.0, 6.001]), [1.0, 0.0, 0.0, 1.0, 0.5, 0.5, 0.0, 1.0]);
    // No column is left for the mixed bin.
    let halves = fitted(json!({ "algorithm": "id3", "bins": 2 }), &data);
    assert_eq!((summary(&halves)["depth"].as_f64(), halves.scores(&[2.5])[0]), (Some(1.0), 2.0 / 3.0));
}

#[test]
fn balanced_classes_label_a_leaf_by_its_share_of_each() {
    let data = counted(0, &[(0.0, 0.0, 80), (0.0, 1.0, 200), (1.0, 0.0, 20), (1.0, 1.0, 800)], 2);
    assert_eq!(fitted(json!({ "algorithm": "cart" }), &data).predict(&[0.0]), 1.0);
    let balanced = fitted(json!({ "algorithm": "cart", "classWeight": "balanced" }), &data);
    assert_close(&balanced.scores(&[0.0]), &[0.8, 0.2], 1e-12);
}

#[test]
fn cart_sends_missing_cells_to_the_better_side() {
    for class in [0.0, 1.0] {
        let data = counted(0, &[(1.0, 0.0, 3), (2.0, 1.0, 5), (NAN, class, 2)], 2);
        let model = fitted(json!({ "algorithm": "cart", "maxDepth": 1 }), &data);
        assert_eq!(model.scores(&[NAN]), [1.0 - class, class]);
    }
    let unseen = fitted(json!({ "algorithm": "cart" }), &counted(0, &[(1.0, 0.0, 3), (2.0, 1.0, 5)], 2));
    assert_eq!(unseen.predict(&[NAN]), 1.0, "the heavier side");
    for levels in [0, 2] {
        let telling = fitted(json!({ "algorithm": "cart" }), &counted(levels, &[(1.0, 0.0, 3), (NAN, 1.0, 2)], 2));
        assert_eq!(telling.predict_all(&[1.0, NAN], None), [0.0, 1.0]);
    }
}

#[test]
fn cart_finds_the_best_of_all_subsets() {
    let mut random = Random::new(1, 0);
    for (levels, classes) in [(4, 3), (7, 4), (11, 2), (11, 0)] {
        let mut row = |i: usize| vec![(i % levels) as f64, random.below(if classes > 0 { classes } else { 9 }) as f64];
        let rows: Vec<_> = (0..90).map(&mut row).collect();
        let decrease = |data: &Dataset| {
            let spec = json!({ "algorithm": "cart", "task": if classes > 0 { "classify" } else { "regress" } });
            candidates(&fitted(spec, data), None)[0][1]
        };
        let of_subset = |subset: usize| {
            let sides: Vec<_> = rows.iter().map(|row| vec![(subset >> row[0] as usize & 1) as f64, row[1]]).collect();
            decrease(&table(&[0], &sides, classes))
        };
        let best = (1..1 << (levels - 1)).map(of_subset).fold(0.0, f64::max);
        assert_close(&[decrease(&table(&[levels], &rows, classes))], &[best], 1e-12);
    }
}

#[test]
fn cart_finds_the_best_of_all_thresholds() {
    for seed in 0..20 {
        let mut data = mixed(40, 3, seed);
        data.cells.iter_mut().for_each(|cell| *cell = (*cell * 4.0).round() / 4.0);
        let cells = data.column(0);
        let spec = json!({ "algorithm": "cart", "minLeaf": 1 + seed % 6, "criterion": "entropy" });
        let gain = |cell: &dyn Fn(f64) -> f64| {
            let rows: Vec<_> = cells.iter().zip(&data.targets).map(|(&at, &target)| vec![cell(at), target]).collect();
            candidates(&fitted(spec.clone(), &table(&[0], &rows, 3)), None)[0][1]
        };
        let either_side = |&at: &f64| [gain(&|cell| f64::from(cell <= at)), gain(&|cell| f64::from(cell > at))];
        assert_close(&[gain(&|cell| cell)], &[cells.iter().flat_map(either_side).fold(0.0, f64::max)], 1e-12);
    }
}

#[test]
fn regression_leaves_give_their_mean_or_median() {
    let data =
        counted(0, &[(0.0, 1.0, 1), (0.0, 2.0, 1), (0.0, 9.0, 1), (1.0, 50.0, 2), (1.0, 52.0, 1), (1.0, 60.0, 1)], 0);
    let leaves =
        |leaf| fitted(json!({ "algorithm": "cart", "task": "regress", "leaf": leaf }), &data).scores(&[0.0, 1.0]);
    assert_eq!((leaves("mean"), leaves("median")), (vec![4.0, 53.0], vec![2.0, 51.0]));
}

#[test]
fn coincident_points_are_one_leaf_and_cart_fits_xor() {
    let same = points(&[(2.0, 2.0, 0.0), (2.0, 2.0, 0.0), (2.0, 2.0, 1.0)], 2);
    for algorithm in ["cart", "id3", "c45"] {
        let model = fitted(json!({ "algorithm": algorithm }), &same);
        assert_eq!((model.scores(&[0.0, 0.0])[0], summary(&model)["leaves"].as_f64()), (2.0 / 3.0, Some(1.0)));
        assert!(has_note(&model, "tree.noSplit"));
    }
    let xor = points(&[(0.0, 0.0, 0.0), (1.0, 1.0, 0.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0)], 2);
    assert_eq!(errors(&fitted(json!({ "algorithm": "cart" }), &xor), &xor), 0.0);
}

#[test]
fn the_closest_values_are_told_apart() {
    for (low, high) in [(1e-9, 3e-9), (1.0, 1.0_f64.next_up()), (1.0_f64.next_down(), 1.0), (0.0, 5e-324)] {
        for algorithm in ["cart", "c45"] {
            let model = fitted(json!({ "algorithm": algorithm }), &counted(0, &[(low, 0.0, 4), (high, 1.0, 4)], 2));
            assert_eq!(model.predict_all(&[low, high], None), [0.0, 1.0], "{algorithm} at {low}");
        }
    }
}

#[test]
fn units_and_the_scale_of_weights_change_nothing() {
    let mut random = Random::new(2, 0);
    let data = Dataset { weights: (0..150).map(|_| 1.0 + random.below(3) as f64).collect(), ..clouds(150, 2, 3, 2) };
    let queries = clouds(300, 2, 3, 3).cells;
    for algorithm in ["cart", "id3", "c45", "forest"] {
        let scores = |factor: f64, shift: f64, weight: f64| {
            let moved = |cells: &[f64]| cells.iter().map(|cell| cell * factor + shift).collect::<Vec<_>>();
            let weights = data.weights.iter().map(|each| each * weight).collect();
            let data = Dataset { cells: moved(&data.cells).into(), weights, ..data.clone() };
            fitted(json!({ "algorithm": algorithm }), &data).scores(&moved(&queries))
        };
        for (factor, shift, weight) in [(1e-8, 0.0, 1.0), (1e8, 0.0, 1.0), (1.0, 1e9, 1.0), (1.0, 0.0, 0.03)] {
            assert_close(&scores(factor, shift, weight), &scores(1.0, 0.0, 1.0), 1e-9);
        }
    }
}

#[test]
fn depth_and_node_size_stop_every_tree() {
    let data = clouds(300, 4, 3, 4);
    for algorithm in ["cart", "id3", "c45"] {
        let depth = |name: &str, limit: u32| {
            summary(&fitted(json!({ "algorithm": algorithm, name: limit }), &data))["depth"].clone()
        };
        assert_eq!(
            [depth("maxDepth", 2), depth("minSplit", 300), depth("minSplit", 301)],
            [2.0, 1.0, 0.0],
            "{algorithm}"
        );
    }
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    let work = || {
        let data = points(&(0..3_000).map(|i| (f64::from(i), 0.0, f64::from(i % 2))).collect::<Vec<_>>(), 2);
        let model = fitted(json!({ "algorithm": "cart" }), &data);
        assert_eq!((summary(&model)["depth"].as_f64(), errors(&model, &data)), (Some(2_999.0), 0.0));
        let view = crate::Viewport::new([-0.5, 2_999.5], [0.0, 1.0], 3_000, 1);
        assert_eq!(model.regions(&view, None).unwrap().labels, [0, 1].repeat(1_500));
        assert_eq!(model.explain(&[2_999.0, 0.0]).scores(), [0.0, 1.0]);
        assert_eq!(model.overlay(&view, Some(&[2_999.0, 0.0]), None).unwrap().len(), 2);
        assert_eq!(model.views(None, Some(5_000), &[]).len(), 4);
    };
    small_stack.spawn(work).unwrap().join().unwrap();
}

#[test]
fn two_columns_of_many_categories_do_not_multiply_the_leaves() {
    let row = |i: usize| [i % 500, i * 7 % 499, (i % 500 + i / 1_500) % 2].map(|cell| cell as f64).to_vec();
    let data = table(&[500, 499], &(0..2_000).map(row).collect::<Vec<_>>(), 2);
    let model = fitted(json!({ "algorithm": "id3" }), &data);
    // Four rows and one branch for the absent categories under each of 500 nodes.
    assert_eq!((summary(&model)["leaves"].as_f64(), errors(&model, &data)), (Some(2_500.0), 0.0));
    assert_eq!(model.scores(&[0.0, 1.0]), [0.75, 0.25]);
}

#[test]
fn a_stump_has_the_least_gini_of_any_threshold() {
    for seed in 0..24 {
        let (classes, mut data) =
            ([2, 3, 9][seed as usize % 3], crate::tests::clouds(70, 6, [2, 3, 9][seed as usize % 3], seed));
        data.cells.iter_mut().step_by(2).for_each(|cell| *cell = cell.round());
        // As uneven as boosting makes them.
        data.weights = (0..70).map(|row| 0.1_f64.powi(row * 5 % (1 + seed as i32 / 2))).collect();
        let loss_of = |side: &dyn Fn(usize) -> bool| {
            let counts = data.filter(side).class_weights();
            let total: f64 = counts.iter().sum();
            counts.iter().map(|count| count * (1.0 - count / total.max(1e-300))).sum::<f64>()
        };
        let apart = |cell: usize| {
            let is_low = |row: usize| data.cell(row, cell % 6) <= data.cells[cell];
            loss_of(&is_low) + loss_of(&|row| !is_low(row))
        };
        let least = (0..data.cells.len()).map(apart).fold(f64::INFINITY, f64::min);
        let scores = fitted(json!({ "algorithm": "cart", "maxDepth": 1 }), &data).scores(&data.cells);
        let loss = (0..70).map(|row| data.weights[row] * (1.0 - scores[row * classes + data.label(row)])).sum();
        assert_close(&[loss], &[least], 1e-10);
    }
}
