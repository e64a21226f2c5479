//! Growing a forest, one tree to a step, and keeping its out-of-bag error.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Forest, Member, Settings};
use crate::core::{Model, Progress, Training};
use crate::data::{Dataset, Sorted};
use crate::models::tree::{Grower, Growth, SLICE, class_weighted, error};
use crate::{Message, Result};

/// The most memory that the trees may take.
const MAX_BYTES: usize = 128 << 20;

struct Bagging {
    forest: Forest,
    trees: usize,
    weights: Vec<f64>,
    grower: Grower,
    /// The bag of the tree being grown; empty between trees.
    bag: Vec<u32>,
    out_of_bag: OutOfBag,
}

/// For each row: the summed answers of the trees that did not see it, how many they are, and its error.
struct OutOfBag {
    sums: Vec<f64>,
    voters: Vec<f64>,
    errors: Vec<f64>,
}

pub(super) fn start(settings: &Settings, data: Rc<Dataset>, seed: u32) -> Box<dyn Training> {
    let Settings { trees, class_weight, .. } = *settings;
    let (rows, weights) = (data.rows(), class_weighted(class_weight, &data, &data.weights));
    let rules = settings.tree_rules(&data);
    let (grower, columns) = (Grower::new(Sorted::new(data.clone()), rules, &weights), rules.columns);
    let out_of_bag =
        OutOfBag { sums: vec![0.0; rows * data.task.outputs()], voters: vec![0.0; rows], errors: vec![0.0; rows] };
    let root = Rc::new(grower.tree.stripped());
    let forest =
        Forest { data, members: Vec::new(), root, seed, columns, errors: Vec::new(), bytes: 0, is_full: false };
    Box::new(Bagging { forest, trees, weights, grower, bag: Vec::new(), out_of_bag })
}

impl Bagging {
    /// Lets the newest tree vote on the rows that it did not see, and returns the out-of-bag error.
    fn test_newest(&mut self) -> f64 {
        let (data, tree) = (&self.forest.data, self.forest.tree(self.forest.size() - 1));
        let OutOfBag { sums, voters, errors } = &mut self.out_of_bag;
        let (mut total, mut weight) = (0.0, 0.0);
        for (row, sums) in sums.chunks_exact_mut(data.task.outputs()).enumerate() {
            if self.bag[row] == 0 {
                sums.iter_mut().zip(tree.answer(tree.leaf(data.row(row)))).for_each(|(sum, answer)| *sum += answer);
                voters[row] += 1.0;
                let mean = [sums[0] / voters[row]];
                errors[row] = error(data, row, if data.task.regresses() { &mean } else { sums });
            }
            if voters[row] > 0.0 {
                total += data.weights[row] * errors[row];
                weight += data.weights[row];
            }
        }
        total / weight
    }
}

impl Training for Bagging {
    fn advance(&mut self) -> Result<Progress> {
        if self.forest.size() == self.trees || self.forest.is_full {
            return Ok(Progress::Finished);
        }
        if self.bag.is_empty() {
            let (bag, random) = self.forest.bootstrap(self.forest.size());
            let drawn: Vec<f64> = bag.iter().zip(&self.weights).map(|(&count, w)| f64::from(count) * w).collect();
            self.grower.restart(&drawn, random);
            self.bag = bag;
        }
        self.grower.effort = 0;
        while !matches!(self.grower.advance(), Growth::Done) {
            if self.grower.effort > SLICE {
                return Ok(Progress::Working);
            }
        }

        let tree = Rc::new(self.grower.tree.stripped());
        if self.forest.bytes + tree.bytes() > MAX_BYTES {
            self.forest.is_full = true;
            return Ok(Progress::Finished);
        }
        self.forest.bytes += tree.bytes();
        self.forest.members.push(Rc::new(Member { tree, rises: OnceCell::new() }));
        let error = self.test_newest();
        self.forest.errors.push(error);
        self.bag.clear();
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        self.forest.size() as f64 / self.trees as f64
    }

    fn caption(&self) -> Message {
        super::show::caption(&self.forest)
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.forest.clone())
    }
}
