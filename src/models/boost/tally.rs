//! The ensemble's error on its training rows, kept up to date round by round.

use super::weighted_median;
use crate::data::Dataset;
use crate::numeric::argmax;

/// A median needs every learner's answer, so regression follows no more rows than this.
pub const FOLLOWED_ROWS: usize = 1_000;

pub enum Tally {
    /// By row and class.
    Votes(Vec<f64>),
    /// For evenly spread rows, `(answer, vote)` by rising answer.
    Answers(Vec<Vec<(f64, f64)>>),
}

impl Tally {
    pub fn new(data: &Dataset) -> Self {
        match data.classes {
            0 => Self::Answers(vec![Vec::new(); data.rows().min(FOLLOWED_ROWS)]),
            classes => Self::Votes(vec![0.0; data.rows() * classes]),
        }
    }

    /// Counts one more learner, which brings the votes to `total`. Returns the share of rows now
    /// wrong, or the RMSE.
    pub fn add(&mut self, data: &Dataset, answers: &[f64], vote: f64, total: f64) -> f64 {
        match self {
            Self::Votes(table) => {
                let mut wrong = 0;
                for ((votes, &answer), &target) in table.chunks_exact_mut(data.classes).zip(answers).zip(&data.targets)
                {
                    votes[answer as usize] += vote;
                    wrong += usize::from(argmax(votes) as f64 != target);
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
