//! Training is remembering the rows, or choosing which of them to remember.
//!
//! - Hart's condensing starts from the first row and adds each row that the rows kept so far get
//!   wrong, until a whole pass adds none. What is left traces the boundary.
//! - Wilson's editing drops each row that its K nearest other rows outvote. That removes noise.

use std::rc::Rc;

use super::Knn;
use super::index::Members;
use crate::choice::choice;
use crate::core::{Model, Progress, Training};
use crate::numeric::argmax;
use crate::{Message, Result, message};

/// Rows that are judged before control is handed back.
const ROWS_AT_ONCE: usize = 4;
/// Shares of the vote that are this close differ only by rounding.
const TIE: f64 = 1e-12;

choice! {
    pub(super) enum Reduction { None = "none", Condense = "condense", Edit = "edit" }
}

struct Reducing {
    model: Knn,
    /// Editing judges every row by all the others, dropped or not. `None` when condensing.
    voters: Option<Members>,
    next: usize,
    /// Rows to be judged before the end, unless condensing adds one.
    left: usize,
    dropped: usize,
    /// The row that the last step added or dropped, and the class that it was taken for.
    last: Option<(usize, usize)>,
}

pub(super) fn start(mut model: Knn, method: Reduction) -> Box<dyn Training> {
    let rows = model.data.rows();
    if method == Reduction::Condense {
        model.members = Members::new((0..rows).map(|row| row == 0).collect());
    }
    let voters = (method == Reduction::Edit).then(|| model.members.clone());
    let left = if method == Reduction::None { 0 } else { rows };
    Box::new(Reducing { model, voters, next: 0, left, dropped: 0, last: None })
}

impl Reducing {
    /// The wrong class that the voters give a row, if they do. A tie keeps the row, whatever the classes
    /// are called: editing does not drop it, and condensing adds it.
    fn mistake(&self, row: usize) -> Option<usize> {
        let Knn { data, index, k, members, .. } = &self.model;
        let neighbours = index.nearest(index.space.point(row), *k, self.voters.as_ref().unwrap_or(members), Some(row));
        let mut scores = vec![0.0; data.task.classes()];
        self.model.tally(&neighbours, &mut scores);
        let own = std::mem::replace(&mut scores[data.label(row)], f64::NEG_INFINITY);
        let margin = if self.voters.is_some() { TIE } else { -TIE };
        Some(argmax(&scores)).filter(|&rival| scores[rival] > own + margin)
    }
}

impl Training for Reducing {
    fn advance(&mut self) -> Result<Progress> {
        let (rows, editing) = (self.model.data.rows(), self.voters.is_some());
        for _ in 0..ROWS_AT_ONCE {
            // Editing leaves one row, so that there is always an answer.
            if self.left == 0 || self.dropped + 1 == rows {
                return Ok(Progress::Finished);
            }
            let row = self.next;
            (self.next, self.left) = ((row + 1) % rows, self.left - 1);
            if !editing && self.model.members.has(row) {
                continue;
            }
            let Some(class) = self.mistake(row) else { continue };
            if editing {
                self.model.members.remove(row);
                self.dropped += 1;
            } else {
                self.model.members.add(row, &self.model.index);
                self.left = rows;
            }
            self.last = Some((row, class));
            return Ok(Progress::Stepped);
        }
        Ok(Progress::Working)
    }

    fn progress(&self) -> f64 {
        self.next as f64 / self.model.data.rows() as f64
    }

    fn caption(&self) -> Message {
        let (data, kept) = (&self.model.data, self.model.members.count());
        let Some((row, class)) = self.last else {
            return if kept < data.rows() {
                message!("knn.step.first", row: data.origin[0] + 1)
            } else {
                message!("knn.step.all", rows: kept)
            };
        };
        let (truth, row) = (data.label(row), data.origin[row] + 1);
        let caption = message!("knn.step.add", row: row, truth: truth, class: class, kept: kept);
        if self.voters.is_some() { Message { params: caption.params, ..message!("knn.step.drop") } } else { caption }
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(Knn { judged: self.last.map(|(row, _)| row), ..self.model.clone() })
    }
}
