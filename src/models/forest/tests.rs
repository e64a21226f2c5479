//! Bags, out-of-bag error and importance, recomputed from the single trees.

use crate::core::show::{Mark, Shape};
use crate::data::Random;
use crate::models::forest::Forest;
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Dataset, Fitted, Viewport};
use serde_json::json;

use crate::models::tree::tests::tables::{numbers, table};
use crate::tests::{assert_close, clouds, fitted, mixed, points, summary};

fn forest(model: &Fitted) -> &Forest {
    Forest::of(model.model.as_ref()).unwrap()
}

#[test]
fn a_tree_is_cart_on_its_bag() {
    let data = clouds(200, 2, 3, 1);
    let model = fitted(json!({ "algorithm": "forest", "trees": 3, "maxFeatures": "all", "maxDepth": 2 }), &data);
    for index in 0..3 {
        let bag = forest(&model).trees.bootstrap(index).0;
        assert_eq!(bag.iter().sum::<u32>(), 200);
        assert!((110..145).contains(&bag.iter().filter(|&&count| count > 0).count()));
        let weighted = Dataset { weights: bag.iter().map(|&count| count.into()).collect(), ..data.clone() };
        let (cart, mut scores) = (fitted(json!({ "algorithm": "cart", "maxDepth": 2 }), &weighted), [0.0; 3]);
        for row in (0..200).map(|row| data.row(row)) {
            forest(&model).tree(index).scores(row, &mut scores);
            assert_close(&scores, &cart.scores(row), 1e-12);
        }
        let shapes = model.overlay(&Viewport::new([0.0, 1.0], [0.0, 1.0], 2, 2), None, Some(index)).unwrap();
        let Shape::Marks { mark: Mark::Sized, rows, sizes, .. } = &shapes[2] else { panic!("no bag") };
        assert!(rows.iter().zip(sizes).all(|(&row, &size)| f64::from(bag[row as usize]) == size));
    }
}

#[test]
fn out_of_bag_error_asks_only_the_trees_that_did_not_see_a_row() {
    for (task, classes) in [("classify", 3), ("regress", 0)] {
        let data = mixed(80, classes, 2);
        let model = fitted(json!({ "algorithm": "forest", "task": task, "trees": 5 }), &data);
        let (forest, mut errors) = (forest(&model), Vec::new());
        for row in 0..80 {
            let unseen =
                (0..5).filter(|&index| forest.trees.bootstrap(index).0[row] == 0).map(|index| forest.tree(index));
            let answers: Vec<&[f64]> = unseen.map(|tree| tree.answer(tree.leaf(data.row(row)))).collect();
            let mean = |i: usize| answers.iter().map(|answer| answer[i]).sum::<f64>() / answers.len() as f64;
            errors.extend((!answers.is_empty()).then(|| match classes {
                0 => (mean(0) - data.targets[row]).powi(2),
                _ => f64::from(argmax(&[0, 1, 2].map(mean)) != data.label(row)),
            }));
        }
        assert!(errors.len() < 80);
        assert_close(&[forest.trees.oob_error().unwrap()], &[errors.iter().sum::<f64>() / errors.len() as f64], 1e-12);
    }
    let lone = fitted(json!({ "algorithm": "forest" }), &points(&[(0.0, 0.0, 1.0)], 2));
    assert_eq!((&summary(&lone)["oobError"], &summary(&lone)["importances"]), (&json!(null), &json!([0.0, 0.0])));
}

#[test]
fn shuffling_either_of_an_xor_pair_costs_as_much_as_both() {
    let mut random = Random::new(3, 0);
    let mut row = |_| {
        let [a, b] = [random.below(2), random.below(2)];
        vec![a as f64, b as f64, 7.0, (a ^ b) as f64]
    };
    let model =
        fitted(json!({ "algorithm": "forest" }), &table(&[0; 3], &(0..400).map(&mut row).collect::<Vec<_>>(), 2));
    assert_close(&numbers(&summary(&model)["importances"]), &[0.5, 0.5, 0.0], 0.02);
    let forest = forest(&model);
    let rises: Vec<_> = (0..forest.size()).map(|tree| forest.rises(tree, &[&[0, 1], &[0, 2]])).collect();
    let mean = |set: usize| rises.iter().map(|rises| rises[set]).sum::<f64>() / rises.len() as f64;
    assert_close(&[mean(0)], &[0.5], 0.02);
    assert_eq!(mean(1), forest.importances()[0]);
}

#[test]
fn fewer_columns_per_split_make_the_trees_differ() {
    let data = table(
        &[0; 4],
        &(0..60).map(|i| [i, i * 7 % 11, i * 5 % 13, i % 7, i / 30].map(f64::from).to_vec()).collect::<Vec<_>>(),
        2,
    );
    let on_first = |columns: serde_json::Value| {
        let model = fitted(json!({ "algorithm": "forest", "trees": 400, "maxFeatures": columns }), &data);
        (0..400).filter(|&index| forest(&model).tree(index).split(0).unwrap().column == 0).count() as f64 / 400.0
    };
    assert_close(&[json!(1), json!("sqrt"), json!("all"), json!(9)].map(on_first), &[0.25, 0.5, 1.0, 1.0], 0.07);
}

#[test]
fn a_picture_in_several_bands_is_exact_with_ties_and_mixed_leaves() {
    let (data, view) = (clouds(150, 2, 5, 4), Viewport::new([-3.0, 3.0], [-3.0, 3.0], 420, 150));
    let pixels: Vec<f64> = view.ys().iter().flat_map(|&y| view.xs().into_iter().flat_map(move |x| [x, y])).collect();
    for least in [1, 3] {
        let model = fitted(json!({ "algorithm": "forest", "trees": 4, "minLeaf": least }), &data);
        let painted: Vec<f64> = model.regions(&view, None).unwrap().labels.into_iter().map(f64::from).collect();
        assert!(painted == model.predict_all(&pixels, None));
    }
}

#[test]
fn a_prediction_that_stops_early_is_the_winner_of_the_whole_vote() {
    for (classes, trees, least) in [(2, 8, 1), (2, 41, 1), (3, 12, 1), (5, 30, 4)] {
        let spec = json!({ "algorithm": "forest", "trees": trees, "minLeaf": least });
        let (model, rows) = (fitted(spec, &clouds(150, 2, classes, 4)), clouds(3_000, 2, classes, 5).cells);
        let winners: Vec<f64> = model.scores(&rows).chunks(classes).map(|scores| argmax(scores) as f64).collect();
        assert!(winners == model.predict_all(&rows, None), "{classes} classes, {trees} trees");
    }
}

#[test]
fn a_forest_too_large_for_memory_stops_with_a_note() {
    let model = fitted(json!({ "algorithm": "forest", "task": "regress", "trees": 2_000 }), &clouds(5_000, 2, 0, 5));
    let note = &model.notes()[0];
    assert_eq!(note.code, "forest.memory");
    assert!((1_200.0..1_400.0).contains(&note.params.get("trees").unwrap().number().unwrap()));
    assert!(model.model.bytes() <= 128 << 20);
}

#[test]
fn trees_grown_by_another_training_make_the_same_forest() {
    for (classes, task) in [(3, "classify"), (0, "regress")] {
        let data = mixed(120, classes, 3);
        let spec = crate::Spec::check(&crate::record! { algorithm: "forest", trees: 9, task: task }).unwrap();
        let [mut own, mut helper] = [(); 2].map(|()| crate::Trainer::new(&spec, &data).unwrap());
        let helper = helper.apart().unwrap();
        let mut work_out = |step| std::iter::repeat_with(|| helper.work_out(step).unwrap()).flatten().next().unwrap();
        let mut packed: Vec<Vec<f64>> = (4..9).rev().map(&mut work_out).collect();
        own.run_to(4, &mut || true).unwrap();
        while let Some(tree) = packed.pop() {
            own.apart().unwrap().adopt(&tree);
            own.run_to(own.steps() + 1, &mut || true).unwrap();
        }
        let (shared, alone) = (own.model(), crate::fit(&spec, &data).unwrap());
        assert_eq!(shared.scores(&data.cells), alone.scores(&data.cells));
        assert_eq!(shared.summary(), alone.summary());
        assert_eq!(shared.model.bytes(), alone.model.bytes());
    }
}
