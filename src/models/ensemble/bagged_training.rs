//! Training a bagged ensemble, one member to a step, and keeping its out-of-bag error.

use std::rc::Rc;

use super::{Bagged, MAX_BYTES, Member};
use crate::core::{Apart, Model, Progress, Training};
use crate::data::{Dataset, Random};
use crate::models::tree::{Tree, error};
use crate::{Message, Result};

/// What one kind of bagged ensemble brings: how a member is trained, and the model that they all make.
pub(crate) trait Recipe {
    /// Begins the next member, on rows that were each drawn so many times.
    fn begin(&mut self, bag: &[u32], random: Random) -> Result<()>;

    /// Does a slice of its training, and after the last gives the member.
    fn advance(&mut self) -> Result<Option<Member>>;

    fn caption(&self, bagged: &Bagged) -> Message;

    fn model(&self, bagged: Bagged) -> Rc<dyn Model>;

    /// Whether every member is a stripped tree, which can be packed.
    fn strips_trees(&self) -> bool {
        false
    }
}

/// For each row: the summed ballots of the members that did not see it, how many they are, and its error.
struct OutOfBag {
    sums: Vec<f64>,
    voters: Vec<f64>,
    errors: Vec<f64>,
}

impl OutOfBag {
    fn vote(&mut self, member: &Member, data: &Dataset, row: usize) {
        let sums = &mut self.sums[row * data.task.outputs()..][..data.task.outputs()];
        member.cast(data.row(row), sums);
        self.voters[row] += 1.0;
        let mean = [sums[0] / self.voters[row]];
        self.errors[row] = error(data, row, if data.task.regresses() { &mean } else { sums });
    }

    /// Over the rows that have been out of a bag.
    fn error(&self, data: &Dataset) -> f64 {
        let (mut total, mut weight) = (0.0, 0.0);
        for row in (0..data.rows()).filter(|&row| self.voters[row] > 0.0) {
            total += data.weights[row] * self.errors[row];
            weight += data.weights[row];
        }
        total / weight
    }
}

struct Bagger {
    bagged: Bagged,
    wanted: usize,
    recipe: Box<dyn Recipe>,
    /// The bag of the member in hand; empty between members.
    bag: Vec<u32>,
    /// That member once it is trained, and how many rows it has been past.
    testing: Option<(Member, usize)>,
    out_of_bag: OutOfBag,
}

/// Trains so many members. `prior` is the answer before the first.
pub(crate) fn bag(
    data: Rc<Dataset>,
    prior: Vec<f64>,
    wanted: usize,
    seed: u32,
    recipe: Box<dyn Recipe>,
) -> Box<dyn Training> {
    let rows = data.rows();
    let out_of_bag = OutOfBag { sums: vec![0.0; rows * prior.len()], voters: vec![0.0; rows], errors: vec![0.0; rows] };
    let bagged = Bagged { data, members: Vec::new(), prior, seed, errors: Vec::new(), bytes: 0, is_full: false };
    Box::new(Bagger { bagged, wanted, recipe, bag: Vec::new(), testing: None, out_of_bag })
}

impl Bagger {
    /// Draws a member's bag and begins its training, unless one is in hand.
    fn begin(&mut self, index: usize) -> Result<()> {
        if self.bag.is_empty() {
            let (bag, random) = self.bagged.bootstrap(index);
            self.recipe.begin(&bag, random)?;
            self.bag = bag;
        }
        Ok(())
    }
}

impl Training for Bagger {
    fn advance(&mut self) -> Result<Progress> {
        if self.bagged.size() == self.wanted || self.bagged.is_full {
            return Ok(Progress::Finished);
        }
        self.begin(self.bagged.size())?;
        let bagged = &mut self.bagged;
        let (member, from) = match self.testing.take() {
            Some(testing) => testing,
            None => match self.recipe.advance()? {
                Some(member) => (member, 0),
                None => return Ok(Progress::Working),
            },
        };
        let (data, bytes) = (&bagged.data, bagged.bytes + member.bytes(&bagged.data));
        if bytes > MAX_BYTES && bagged.size() > 0 {
            bagged.is_full = true;
            return Ok(Progress::Finished);
        }

        let end = data.rows().min(from + member.rows_in_a_slice());
        (from..end).filter(|&row| self.bag[row] == 0).for_each(|row| self.out_of_bag.vote(&member, data, row));
        if end < data.rows() {
            self.testing = Some((member, end));
            return Ok(Progress::Working);
        }
        bagged.errors.push(self.out_of_bag.error(data));
        bagged.members.push(member);
        bagged.bytes = bytes;
        self.bag.clear();
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        self.bagged.size() as f64 / self.wanted as f64
    }

    fn caption(&self) -> Message {
        self.recipe.caption(&self.bagged)
    }

    fn model(&self) -> Rc<dyn Model> {
        self.recipe.model(self.bagged.clone())
    }

    #[cfg(feature = "reports")]
    fn apart(&mut self) -> Option<&mut dyn Apart> {
        self.recipe.strips_trees().then_some(self)
    }
}

/// A member depends only on the seed and its place. Its out-of-bag votes are counted where it is adopted, in order.
impl Apart for Bagger {
    fn steps(&self) -> usize {
        self.wanted
    }

    fn work_out(&mut self, step: usize) -> Result<Option<Vec<f64>>> {
        self.begin(step)?;
        let Some(member) = self.recipe.advance()? else { return Ok(None) };
        self.bag.clear();
        Ok(member.tree().map(Tree::pack))
    }

    fn adopt(&mut self, worked_out: &[f64]) {
        if self.bag.is_empty() {
            self.bag = self.bagged.bootstrap(self.bagged.size()).0;
            self.testing = Some((Member::Tree(Rc::new(Tree::unpack(self.bagged.data.task, worked_out))), 0));
        }
    }
}
