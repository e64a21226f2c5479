//! The boosting loop. One step of the timeline is a round.

use std::rc::Rc;

use super::{
    Boosted, Correction, LeafSums, Settings, Stop, best_constant, predict_with_loss, residual_and_curvature, show,
};
use crate::core::{Model, Progress, Training};
use crate::data::{Dataset, Sorted, Task};
use crate::models::ensemble::MAX_BYTES;
use crate::models::tree::{Grower, Leaf, Method, Rules};
use crate::{Message, Result};

/// A round is taken back, and boosting ends, if it leaves the loss so many times what it was at the start.
const DIVERGED: f64 = 1e6;

struct Booster {
    model: Boosted,
    /// Each training row's F.
    f: Vec<f64>,
    grower: Grower,
    is_growing: bool,
    /// The trees of the round in hand.
    grown: Vec<Rc<Correction>>,
}

pub(super) fn start(Settings { rounds, rate, max_depth, min_leaf }: Settings, data: Rc<Dataset>) -> Box<dyn Training> {
    let ((start, boosted), task) = (best_constant(&data), data.task);
    let table = Sorted::new(Rc::new(Dataset { task: Task::Regress, ..Rc::unwrap_or_clone(data) }));
    let rules = Rules { min_leaf, ..Rules::new(Method::Cart, max_depth) }.for_table(&table.data, Leaf::Mean);
    let (grower, f) = (Grower::new(table.clone(), rules, &table.data.weights), start.repeat(table.data.rows()));
    let (predicted, loss) = predict_all(task, &table.data, &f);
    let (corrections, losses) = (Vec::new(), vec![loss]);
    let model = Boosted {
        task,
        table,
        rate,
        wanted: rounds,
        start,
        boosted,
        corrections,
        losses,
        predicted,
        stop: None,
        bytes: 0,
    };
    Box::new(Booster { model, f, grower, is_growing: false, grown: Vec::new() })
}

/// Every row's prediction, and their mean loss.
fn predict_all(task: Task, data: &Dataset, f: &[f64]) -> (Rc<[f64]>, f64) {
    let (mut predicted, mut loss) = (f.to_vec(), 0.0);
    for (row, f) in predicted.chunks_exact_mut(task.outputs()).enumerate() {
        loss += data.weights[row] * predict_with_loss(task, f, data.targets[row]);
    }
    (predicted.into(), loss / data.rows() as f64)
}

impl Booster {
    fn residuals_and_curvatures(&self, output: usize) -> impl Iterator<Item = [f64; 2]> {
        let Boosted { task, table, predicted, .. } = &self.model;
        let rows = predicted.chunks_exact(task.outputs()).zip(&table.data.targets);
        rows.map(move |(predicted, &target)| residual_and_curvature(*task, output, predicted[output], target))
    }

    /// Gives the leaves of the tree that was just grown their steps, and adds them to F.
    fn add_tree(&mut self, output: usize) {
        let (Boosted { table, rate, boosted, task, .. }, grown) = (&self.model, &self.grower.tree);
        let (data, mut sums) = (&table.data, vec![LeafSums::default(); grown.size()]);
        let leaves: Vec<usize> = (0..data.rows()).map(|row| grown.leaf(data.row(row))).collect();
        for (([residual, curvature], &leaf), weight) in
            self.residuals_and_curvatures(output).zip(&leaves).zip(&data.weights)
        {
            let sums = &mut sums[leaf];
            sums.residual += weight * residual;
            sums.curvature += weight * curvature;
        }
        let tree = grown.with_values(&|leaf| rate * sums[leaf].step(boosted.len()));
        self.f.chunks_exact_mut(task.outputs()).zip(leaves).for_each(|(f, leaf)| f[output] += tree.answer(leaf)[0]);
        self.grown.push(Rc::new(Correction { tree: Rc::new(tree), output, sums }));
    }

    fn end_round(&mut self) {
        let model = &mut self.model;
        let (predicted, loss) = predict_all(model.task, &model.table.data, &self.f);
        let bytes: usize = self.grown.iter().map(|each| each.tree.bytes() + size_of_val(&each.sums[..])).sum();
        if loss.is_nan() || loss > DIVERGED * model.losses[0].max(f64::MIN_POSITIVE) {
            model.stop = Some(Stop::Diverged);
        } else if model.bytes + bytes > MAX_BYTES {
            model.stop = Some(Stop::Memory);
        } else {
            model.corrections.append(&mut self.grown);
            model.losses.push(loss);
            (model.predicted, model.bytes) = (predicted, model.bytes + bytes);
        }
    }
}

impl Training for Booster {
    fn advance(&mut self) -> Result<Progress> {
        let is_over = self.model.stop.is_some() || self.model.rounds() == self.model.wanted;
        let Some(&output) = self.model.boosted.get(self.grown.len()).filter(|_| !is_over) else {
            return Ok(Progress::Finished);
        };
        if !self.is_growing {
            let residuals: Vec<f64> = self.residuals_and_curvatures(output).map(|[residual, _]| residual).collect();
            self.grower.restart_on(&residuals, &self.model.table.data.weights);
        }
        self.is_growing = !self.grower.grow_for_a_slice();
        if !self.is_growing {
            self.add_tree(output);
        }
        if self.grown.len() < self.model.boosted.len() {
            return Ok(Progress::Working);
        }
        self.end_round();
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        self.model.rounds() as f64 / self.model.wanted as f64
    }

    fn caption(&self) -> Message {
        show::caption(&self.model)
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.model.clone())
    }
}
