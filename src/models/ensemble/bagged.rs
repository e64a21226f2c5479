//! Bootstrap aggregating, which bagging and the random forest share.
//!
//! Each member learns from a bootstrap sample, its *bag*: n rows drawn from the n training rows, with replacement.
//! The members' answers are averaged. About 1/e of the rows are out of any one bag, so the members that never saw
//! a row can test on it. That is the out-of-bag error.

use std::rc::Rc;

use super::Member;
use crate::core::Stored;
use crate::data::{Dataset, Random, Task};
use crate::models::tree::Tree;
use crate::numeric::top_two;
use crate::regions::{Canvas, Predictor};

/// Members that are all of one kind, and vote equally.
#[derive(Clone)]
pub(crate) struct Bagged {
    /// The prepared training rows.
    pub data: Rc<Dataset>,
    pub members: Vec<Member>,
    /// The answer while there is no member.
    pub(super) prior: Vec<f64>,
    pub(super) seed: u32,
    /// The out-of-bag error after each member; NaN while every row has been in every bag.
    pub(super) errors: Vec<f64>,
    /// The memory that the members take, and whether that kept more from being trained.
    pub bytes: usize,
    pub is_full: bool,
}

impl Bagged {
    pub(crate) fn size(&self) -> usize {
        self.members.len()
    }

    /// How often each training row is in a member's bag, and the source of chance for the rest of its training.
    /// It is drawn again whenever it is needed, to save keeping it.
    #[inline(never)]
    pub(crate) fn bootstrap(&self, index: usize) -> (Vec<u32>, Random) {
        let (rows, mut random) = (self.data.rows(), Random::new(self.seed, index as u32));
        let mut counts = vec![0; rows];
        (0..rows).for_each(|_| counts[random.below(rows)] += 1);
        (counts, random)
    }

    /// The share of rows misclassified, or the mean squared error, by the members that did not see them.
    pub(crate) fn oob_error(&self) -> Option<f64> {
        self.errors.last().copied().filter(|error| !error.is_nan())
    }

    pub(crate) fn stored(&self) -> Option<Stored> {
        Stored::total(self.members.iter().map(Member::stored))
    }

    /// Averages the members' ballots. With `winner_only`, it stops once those left could not close the lead.
    fn average(&self, row: &[f64], out: &mut [f64], winner_only: bool) {
        if self.members.is_empty() {
            return out.copy_from_slice(&self.prior);
        }
        out.fill(0.0);
        let mut left = self.size();
        for four in self.members.chunks(4) {
            if let [Member::Tree(a), Member::Tree(b), Member::Tree(c), Member::Tree(d)] = four {
                let trees: [&Tree; 4] = [a, b, c, d];
                trees.iter().zip(Tree::leaves(trees, row)).for_each(|(tree, end)| tree.add_scores(end, row, out));
            } else {
                four.iter().for_each(|member| member.cast(row, out));
            }
            left -= four.len();
            if winner_only && 2 * left < self.size() {
                let (top, next) = top_two(out);
                // Half a vote to spare for rounding.
                if top - next > left as f64 + 0.5 {
                    return;
                }
            }
        }
        out.iter_mut().for_each(|score| *score /= self.size() as f64);
    }

    /// One member's part in the average, before dividing.
    pub(crate) fn ballot(&self, index: usize, row: &[f64]) -> Vec<f64> {
        let mut ballot = vec![0.0; self.prior.len()];
        self.members[index].cast(row, &mut ballot);
        ballot
    }
}

impl Predictor for Bagged {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.average(row, out, false);
    }

    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.average(row, out, self.task().classifies());
    }

    fn paint(&self, canvas: &mut Canvas) {
        super::paint::paint_average(&self.members, &self.prior, canvas);
    }
}
