//! Training one member, and then asking it about every row of the table.

use std::rc::Rc;

use super::Member;
use crate::Result;
use crate::core::{Base, Progress, Training};
use crate::data::{Dataset, Sample, Sorted};

pub(crate) enum MemberTraining {
    Fitting(Box<dyn Training>),
    /// With its answers so far.
    Asking(Member, Vec<f64>),
}

impl MemberTraining {
    pub(crate) fn start(base: &Base, table: &Rc<Sorted>, sample: Sample, seed: u32) -> Result<Self> {
        Ok(Self::Fitting(base.start_member(table, sample, seed)?))
    }

    /// Does a slice of work. After the last, it gives the member and its answer for each row.
    pub(crate) fn advance(&mut self, data: &Dataset) -> Result<Option<(Member, Vec<f64>)>> {
        match self {
            Self::Fitting(training) => {
                if training.advance()? == Progress::Finished {
                    *self = Self::Asking(Member::new(training.model()), Vec::with_capacity(data.rows()));
                }
                Ok(None)
            }
            Self::Asking(member, answers) => {
                member.answer_more(data, answers);
                Ok((answers.len() == data.rows()).then(|| (member.clone(), std::mem::take(answers))))
            }
        }
    }

    pub(crate) fn progress(&self) -> f64 {
        match self {
            Self::Fitting(training) => training.progress(),
            Self::Asking(..) => 1.0,
        }
    }
}
