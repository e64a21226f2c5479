//! The sums behind a step that cuts a tree back.

use super::DecisionTree;
use super::pessimistic::{Estimate, TOLERANCE};
use super::prune::training_error;
use super::setting::Pruning;
use super::show_impurity::whole_if_near;
use super::step::Action;
use crate::core::show::{Equation, Expr, Meaning, Operation, num};
use crate::{Message, message};

/// The most trees of a pruning path whose errors are listed.
const LISTED_TREES: usize = 7;

pub(super) fn pruning(model: &DecisionTree) -> Vec<Equation> {
    let [before, after] = model.last.numbers;
    let rise = |about: Message| {
        let numbers =
            num(after).is(r"E_\text{after}", Meaning::Plain) - num(before).is(r"E_\text{before}", Meaning::Plain);
        Equation::new(r"\Delta E", r"`E_\text{after}` - `E_\text{before}`", numbers).about(about)
    };
    match (model.last.action, model.setting.pruning) {
        (Action::WeakestLink, _) => weakest_link(model),
        (Action::Chosen, _) => chosen(model),
        (Action::Estimated | Action::Raised, Pruning::Pessimistic(confidence)) => {
            let rise = rise(message!("tree.working.tolerance", tolerance: TOLERANCE));
            [estimated(model, confidence), vec![rise]].concat()
        }
        (Action::Collapsed, _) => vec![rise(message!("tree.working.collapsed"))],
        (Action::Refused, _) => vec![rise(message!("tree.working.refused"))],
        _ => vec![rise(message!("tree.working.reduced"))],
    }
}

fn leaves_below(model: &DecisionTree, tops: std::ops::Range<usize>) -> Vec<usize> {
    let nodes = tops.flat_map(|top| model.tree.outline(top)).map(|visit| visit.node);
    nodes.filter(|&node| model.tree.split(node).is_none()).collect()
}

fn weakest_link(model: &DecisionTree) -> Vec<Equation> {
    let (tree, leaves) = (&model.tree, leaves_below(model, model.last.children()));
    let cost = |node: usize| {
        let share = num(tree.weights[node]).is("|D_t|", Meaning::Learnt) / num(tree.weights[0]);
        share * num(tree.losses[node] / tree.weights[node]).is("I(D_t)", Meaning::Plain)
    };
    let own = Equation::new("`R(t)`", r"\frac{`|D_t|`}{|D|} `I(D_t)`", cost(model.last.node));
    let below = Equation::new("`R(T_t)`", r"\sum_{\ell \in T_t} R(\ell)", Expr::sum(leaves.iter().copied().map(cost)));
    let rise = num(own.value()).is("R(t)", Meaning::Plain) - num(below.value()).is("R(T_t)", Meaning::Plain);
    let saved = num(leaves.len() as f64).is("|T_t|", Meaning::Plain) - num(1.0);
    let alpha = Equation::new(r"\alpha", r"\frac{`R(t)` - `R(T_t)`}{`|T_t|` - 1}", rise / saved);
    vec![own.about(message!("tree.working.cost")), below, alpha.about(message!("tree.working.weakest"))]
}

fn chosen(model: &DecisionTree) -> Vec<Equation> {
    let Some(path) = &model.validated else { return Vec::new() };
    let near = path.errors.iter().skip(path.best().saturating_sub(LISTED_TREES / 2)).take(LISTED_TREES);
    let least = Equation::new("E", r"\min_\alpha E(T_\alpha)", Operation::Min.of(near.copied().map(num)));
    let alpha = Equation::new(r"\alpha", "", num(path.alphas[path.best()]));
    vec![least.about(message!("tree.working.validated", count: path.errors.len())), alpha]
}

/// C4.5's estimates of the errors, before and after.
fn estimated(model: &DecisionTree, confidence: f64) -> Vec<Equation> {
    let (tree, node, estimate) = (&model.tree, model.last.node, Estimate::new(confidence));
    let charged = |leaf: usize| {
        let rate = estimate.errors(tree.weights[leaf], training_error(tree, leaf)) / tree.weights[leaf];
        num(tree.weights[leaf]).is("N", Meaning::Learnt) * num(rate).is("U", Meaning::Plain)
    };
    let sum = |left: &'static str, tops| {
        let leaves = leaves_below(model, tops).into_iter().filter(|&leaf| tree.weights[leaf] > 0.0);
        Equation::new(left, r"\sum_\ell `N` `U`", Expr::sum(leaves.map(charged)))
    };
    let (after, about) = (r"`E_\text{after}`", message!("tree.working.pessimistic", confidence: confidence));
    if model.last.action == Action::Raised {
        return vec![sum(after, node..node + 1).about(about)];
    }
    let mut lines = vec![sum(r"`E_\text{before}`", model.last.children()).about(about)];
    let (rows, errors) = (tree.weights[node], whole_if_near(training_error(tree, node)));
    if errors >= 1.0 && errors + 0.5 < rows {
        lines.extend(upper_limit(rows, errors, estimate.z));
    }
    lines.push(Equation::new(after, "`N` `U`", charged(node)));
    lines
}

/// Wilson's limit of a leaf's error rate.
fn upper_limit(rows: f64, errors: f64, z: f64) -> [Equation; 2] {
    let n = || num(rows).is("N", Meaning::Learnt);
    let rate = Equation::new("`f`", r"\frac{`e` + 0.5}{`N`}", (num(errors).is("e", Meaning::Plain) + num(0.5)) / n());
    let (f, z) = (|| num(rate.value()).is("f", Meaning::Plain), || num(z).is("z", Meaning::Setting("confidence")));
    let spread = f() * (num(1.0) - f()) / n() + z().pow(2.0) / (num(4.0) * n().pow(2.0));
    let above = f() + z().pow(2.0) / (num(2.0) * n()) + z() * spread.then(Operation::Sqrt);
    let symbols = r"\frac{`f` + \frac{{`z`}^2}{2`N`} + `z` \sqrt{\frac{`f`(1 - `f`)}{`N`} + \frac{{`z`}^2}{4{`N`}^2}}}{1 + \frac{{`z`}^2}{`N`}}";
    let limit = Equation::new("`U`", symbols, above / (num(1.0) + z().pow(2.0) / n()));
    [rate.about(message!("tree.working.asLeaf", errors: errors)), limit]
}
