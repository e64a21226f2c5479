//! What an ensemble needs of its members, whatever model they are: to train one in slices of work,
//! to ask it, to count the votes and to paint the result. The ensemble itself only decides what
//! each member sees of the table, and what its vote is worth. Where members see bootstrap samples
//! and vote equally, `bagged` decides that too.

mod bagged;
mod bagged_training;
mod boundary;
mod member;
mod paint;
mod show_bagged;
mod show_working;
mod training;

pub(crate) use bagged::Bagged;
pub(super) use bagged_training::{Recipe, bag};
pub(super) use boundary::boundary;
pub(super) use member::Member;
pub(super) use paint::paint;
pub(super) use show_bagged::Poll;
pub(super) use show_working::{largest_rows, listed, stages, without_members, written_scores};
pub(super) use training::MemberTraining;

use crate::data::{Dataset, Task};
use crate::numeric::{argsort, normalise};

/// The most memory that bagged members, or gradient boosting's trees, may take between them.
pub(super) const MAX_BYTES: usize = 128 << 20;

/// The answer of an ensemble that has no member yet: the classes' shares, or the mean value.
pub(super) fn prior(data: &Dataset) -> Vec<f64> {
    if data.task.classifies() {
        let mut shares = data.class_weights();
        normalise(&mut shares);
        return shares;
    }
    // About the first target, so that a constant comes out exactly.
    let offsets = data.targets.iter().zip(&data.weights).map(|(target, weight)| weight * (target - data.targets[0]));
    vec![data.targets[0] + offsets.sum::<f64>() / data.rows() as f64]
}

/// A member, and what its vote is worth.
pub(super) type Voter<'a> = (&'a Member, f64);

/// The scores of at least one voter: each class's share of the votes, or the weighted median of the values.
pub(super) fn poll<'a>(voters: impl Iterator<Item = Voter<'a>>, task: Task, row: &[f64], out: &mut [f64]) {
    let ballots = voters.map(|(member, vote)| (member.predict(row), vote));
    if task.regresses() {
        let (answers, votes): (Vec<f64>, Vec<f64>) = ballots.unzip();
        let ascending = argsort(&answers).into_iter().map(|i| (answers[i as usize], votes[i as usize]));
        out[0] = weighted_median(ascending, votes.iter().sum());
    } else {
        out.fill(0.0);
        ballots.for_each(|(class, vote)| out[class as usize] += vote);
        normalise(out);
    }
}

/// The lowest value with half the total vote at or below it, given `(value, vote)` by rising value.
#[inline]
pub(super) fn weighted_median(ascending: impl Iterator<Item = (f64, f64)>, total: f64) -> f64 {
    let (mut median, mut below) = (0.0, 0.0);
    for (value, vote) in ascending {
        (median, below) = (value, below + vote);
        if below >= total / 2.0 {
            break;
        }
    }
    median
}
