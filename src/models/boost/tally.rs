//! The ensemble's error on its training rows, kept up to date round by round.

use super::VOTE_STEP;
use crate::data::{Dataset, Task};
use crate::models::ensemble::weighted_median;
use crate::numeric::small_index;

/// A median needs every learner's answer, so regression follows no more rows than this.
pub(super) const FOLLOWED_ROWS: usize = 1_000;

pub(super) enum Tally {
    /// Whole steps of vote by row and class, and each row's leader: its votes, then a byte with its
    /// class inverted, so that a tie goes to the first.
    Votes(Vec<u64>, Vec<u64>),
    /// For evenly spread rows, `(answer, vote)` by rising answer.
    Answers(Vec<Vec<(f64, f64)>>),
}

impl Tally {
    pub(super) fn new(data: &Dataset) -> Self {
        match data.task {
            Task::Regress => Self::Answers(vec![Vec::new(); data.rows().min(FOLLOWED_ROWS)]),
            Task::Classify(classes) => Self::Votes(vec![0; data.rows() * classes.get()], vec![0; data.rows()]),
        }
    }

    /// Counts one more learner, which brings the votes to `total`. Returns the share of rows now
    /// wrong, or the RMSE.
    #[inline(never)]
    pub(super) fn add(&mut self, data: &Dataset, answers: &[f64], vote: f64, total: f64) -> f64 {
        match self {
            Self::Votes(table, leaders) => {
                let (steps, mut wrong) = ((vote / VOTE_STEP) as u64, 0);
                let rows =
                    table.chunks_exact_mut(data.task.classes()).zip(leaders).zip(answers.iter().zip(&data.targets));
                for ((votes, leader), (&answer, &target)) in rows {
                    let class = small_index(answer);
                    let votes = &mut votes[class];
                    *votes += steps;
                    *leader = (*votes << 8 | u64::from(!(class as u8))).max(*leader);
                    wrong += usize::from(usize::from(!(*leader as u8)) != small_index(target));
                }
                wrong as f64 / data.rows() as f64
            }
            Self::Answers(lists) => {
                let (count, mut squares) = (lists.len(), 0.0);
                for (i, list) in lists.iter_mut().enumerate() {
                    let row = i * data.rows() / count;
                    list.insert(list.partition_point(|&(answer, _)| answer <= answers[row]), (answers[row], vote));
                    squares += (weighted_median(list.iter().copied(), total) - data.targets[row]).powi(2);
                }
                (squares / count as f64).sqrt()
            }
        }
    }
}
