//! A single tree's training: growth split by split, then pruning cut by cut.

use std::cell::OnceCell;
use std::rc::Rc;

use super::DecisionTree;
use super::criterion::{Instance, error};
use super::node::Tree;
use super::partition::partition;
use super::pessimistic::PessimisticPruning;
use super::prune::{Path, needless, node_errors, training_errors};
use super::rules::Method;
use super::setting::{Pruning, Recipe, Setting};
use super::step::{Action, Step};
use super::{Grower, Growth};
use crate::core::{Estimator, Model, Progress, Training};
use crate::data::{Accepts, Dataset, Random, Sample, Sorted};
use crate::{Message, Result};

/// C4.5 drops a subtree that saves no more training errors than this.
const COLLAPSE_SLACK: f64 = 1e-3;

enum Stage {
    Growing,
    /// Grown, and not yet pruned.
    Grown,
    /// Growing a fold's tree. The path has the errors of the folds before.
    Validating {
        grower: Box<Grower>,
        fold: usize,
        folds: usize,
        path: Path,
    },
    Estimating(PessimisticPruning),
    Done,
}

struct TreeTraining {
    setting: Rc<Setting>,
    grower: Grower,
    stage: Stage,
    /// Cuts that are decided but not yet made, the next one last.
    planned: Vec<Step>,
    last: Step,
    finished: bool,
    /// For early stopping: the hold-out rows at each leaf, and how many instances they have been cut into.
    held_at: Vec<Vec<Instance>>,
    held_instances: usize,
    unpruned: Option<Rc<Tree>>,
    validated: Option<Rc<Path>>,
}

impl Estimator for Recipe {
    fn accepts(&self) -> Accepts {
        Accepts::ANYTHING
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        Ok(start_weighted(self, &Sorted::new(data.clone()), &data.weights, seed))
    }

    /// The members share one sorting of the columns, and no rows are copied.
    fn start_member(&self, table: &Rc<Sorted>, sample: Sample, seed: u32) -> Result<Box<dyn Training>> {
        Ok(start_weighted(self, table, &sample.weights(&table.data), seed))
    }
}

/// The weights stand in for the table's own. They have mean 1, and may be 0.
fn start_weighted(recipe: &Recipe, sorted: &Rc<Sorted>, weights: &[f64], seed: u32) -> Box<dyn Training> {
    let setting = Rc::new(Setting::new(recipe, sorted, weights, seed));
    let grower = Grower::new(sorted.clone(), setting.rules, &setting.weights);
    Box::new(TreeTraining {
        held_at: vec![Instance::all(&sorted.data, &setting.held)],
        held_instances: setting.held.len(),
        last: Step::at(&grower.tree, Action::Started, 0, [0.0; 2]),
        setting,
        grower,
        stage: Stage::Growing,
        planned: Vec::new(),
        finished: false,
        unpruned: None,
        validated: None,
    })
}

impl TreeTraining {
    fn grow(&mut self) -> Option<Step> {
        match self.grower.advance() {
            Growth::Working => None,
            Growth::Split(node, best) => {
                let split = Step::at(&self.grower.tree, Action::Split, node, [best.gain, best.ratio]);
                self.refuse(node).or(Some(split))
            }
            Growth::Done => {
                self.stage = Stage::Grown;
                self.grower.release();
                let tree = &self.grower.tree;
                if self.setting.rules.method == Method::C45 {
                    self.plan(Action::Collapsed, &needless(tree, &training_errors(tree), COLLAPSE_SLACK));
                }
                None
            }
        }
    }

    /// Early stopping: takes back a split that raises the hold-out error.
    fn refuse(&mut self, node: usize) -> Option<Step> {
        if self.setting.pruning != Pruning::EarlyStop {
            return None;
        }
        let (tree, data) = (&self.grower.tree, &self.setting.sorted.data);
        let errors = |node: usize, rows: &[Instance]| -> f64 {
            rows.iter().map(|row| row.weight * error(data, row.row as usize, tree.answer(node))).sum()
        };
        let rows = std::mem::take(&mut self.held_at[node]);
        let parts = partition(tree.split(node), data, &rows, self.held_instances);
        self.held_instances += parts.iter().map(Vec::len).sum::<usize>() - rows.len();
        self.held_at.extend(parts);
        let before = errors(node, &rows);
        let after: f64 = tree.children(node).map(|child| errors(child, &self.held_at[child])).sum();
        let step = Step::at(tree, Action::Refused, node, [before, after]);
        (after > before * (1.0 + 1e-12)).then(|| {
            self.grower.undo(node);
            step
        })
    }

    #[inline(never)]
    fn plan(&mut self, action: Action, cuts: &[(usize, [f64; 2])]) {
        self.planned =
            cuts.iter().rev().map(|&(node, numbers)| Step::at(&self.grower.tree, action, node, numbers)).collect();
    }

    fn plan_up_to(&mut self, path: &Path, limit: f64) {
        let cuts = path.cuts.iter().filter(|(_, alpha)| *alpha <= limit);
        self.plan(Action::WeakestLink, &cuts.map(|&(node, alpha)| (node, [alpha; 2])).collect::<Vec<_>>());
        self.unpruned = Some(Rc::new(self.grower.tree.clone()));
    }

    /// Picks the best tree on a path whose errors are summed over rows of these weights.
    fn choose(&mut self, mut path: Path, weights: &[f64]) -> Option<Step> {
        let total: f64 = weights.iter().sum();
        path.errors.iter_mut().for_each(|error| *error /= total);
        let numbers = [path.alphas[path.best()], path.errors[path.best()]];
        self.plan_up_to(&path, numbers[0]);
        self.validated = Some(Rc::new(path));
        Some(Step::at(&self.grower.tree, Action::Chosen, 0, numbers))
    }

    fn begin_pruning(&mut self) -> Option<Step> {
        let (setting, tree) = (self.setting.clone(), &self.grower.tree);
        let data = &setting.sorted.data;
        self.stage = Stage::Done;
        match setting.pruning {
            Pruning::Manual(alpha) if alpha > 0.0 => self.plan_up_to(&setting.path(tree, &[]), alpha),
            Pruning::HoldOut => return self.choose(setting.path(tree, &setting.held), &setting.held),
            Pruning::CrossValidation(folds) => {
                let grower = Box::new(Grower::new(setting.sorted.clone(), setting.rules, &setting.fold(0, folds)[0]));
                self.stage = Stage::Validating { grower, fold: 0, folds, path: setting.path(tree, &[]) };
            }
            Pruning::ReducedError => {
                self.plan(Action::Reduced, &needless(tree, &node_errors(tree, data, &setting.held), 0.0));
            }
            Pruning::Pessimistic(confidence) => {
                self.stage = Stage::Estimating(PessimisticPruning::new(tree, data, &setting.weights, confidence));
            }
            Pruning::Manual(_) | Pruning::EarlyStop | Pruning::None => {}
        }
        None
    }

    fn validate(&mut self) -> Option<Step> {
        let (Stage::Validating { grower, fold, folds, path }, setting) = (&mut self.stage, self.setting.clone()) else {
            return None;
        };
        if !grower.grow_for_a_slice() {
            return None;
        }
        path.add_errors(&setting.path(&grower.tree, &setting.fold(*fold, *folds)[1]));
        *fold += 1;
        if fold < folds {
            grower.restart(&setting.fold(*fold, *folds)[0], Random::new(0, 0));
            return None;
        }
        let path = std::mem::take(path);
        self.stage = Stage::Done;
        self.choose(path, &setting.weights)
    }
}

impl Training for TreeTraining {
    fn advance(&mut self) -> Result<Progress> {
        self.grower.effort = 0;
        let step = match (self.planned.pop(), &mut self.stage) {
            (Some(cut), _) => {
                self.grower.tree.cut(cut.node);
                Some(cut)
            }
            (_, Stage::Growing) => self.grow(),
            (_, Stage::Grown) => self.begin_pruning(),
            (_, Stage::Validating { .. }) => self.validate(),
            (_, Stage::Estimating(pruning)) if !pruning.is_done() => {
                pruning.advance(&mut self.grower.tree, &self.setting.sorted.data)
            }
            _ => {
                self.finished = true;
                return Ok(Progress::Finished);
            }
        };
        self.last = step.unwrap_or(self.last);
        Ok(if step.is_some() { Progress::Stepped } else { Progress::Working })
    }

    fn progress(&self) -> f64 {
        let trees = if let Pruning::CrossValidation(folds) = self.setting.pruning { folds + 1 } else { 1 } as f64;
        match &self.stage {
            Stage::Growing | Stage::Grown => self.grower.progress() / trees,
            Stage::Validating { grower, fold, .. } => ((fold + 1) as f64 + grower.progress()) / trees,
            _ => 1.0,
        }
    }

    fn caption(&self) -> Message {
        self.last.caption(&self.grower.tree, &self.setting)
    }

    fn model(&self) -> Rc<dyn Model> {
        let tree = Rc::new(self.grower.tree.clone());
        Rc::new(DecisionTree {
            unpruned: self.unpruned.clone().unwrap_or_else(|| tree.clone()),
            tree,
            setting: self.setting.clone(),
            last: self.last,
            finished: self.finished,
            validated: self.validated.clone(),
            path: OnceCell::new(),
        })
    }
}
