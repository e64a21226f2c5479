//! What any bagged ensemble shows: its members, their bags, and the out-of-bag error.

use super::Bagged;
use crate::core::Axis;
use crate::core::show::{Explanation, Focus, Link, Mark, Series, Shape, Term, Thumbnail, Trace, View};
use crate::models::tree::error_name;
use crate::numeric::{argmax, extent, squared_error_without_noise};
use crate::regions::Predictor;
use crate::{Message, message};

/// How many of the newest members are pictured.
const PICTURED: usize = 12;

/// Names a member, given its number from 1.
pub(crate) type Name = fn(usize) -> Message;

/// How the members answered for one row.
pub(crate) enum Poll {
    Values { low: f64, high: f64, mean: f64 },
    Classes { class: usize, votes: usize, share: f64 },
}

impl Bagged {
    /// How many different rows the newest member drew.
    pub(crate) fn rows_seen(&self) -> usize {
        self.bootstrap(self.size() - 1).0.iter().filter(|&&count| count > 0).count()
    }

    pub(crate) fn error_in_words(&self) -> Message {
        match self.oob_error() {
            None => message!("bag.untested"),
            Some(error) if self.task().regresses() => {
                message!("bag.squaredError", error: squared_error_without_noise(error, &self.data.targets))
            }
            Some(error) => message!("bag.errorRate", error: error),
        }
    }

    fn ballot_in_words(&self, member: Message, ballot: &[f64]) -> Message {
        match self.task().regresses() {
            true => message!("bag.value", member: member, value: ballot[0]),
            false => message!("bag.class", member: member, class: argmax(ballot)),
        }
    }

    /// A term for each member: its ballot over the number of members.
    pub(crate) fn explain(&self, row: &[f64], name: Name, sentence: &dyn Fn(Option<Poll>) -> Message) -> Explanation {
        let mut scores = self.prior.clone();
        if self.members.is_empty() {
            let terms = vec![Term::new(message!("bag.allRows"), scores)];
            return Explanation { sentence: sentence(None), terms, link: Link::Sum };
        }
        self.scores(row, &mut scores);
        let ballots: Vec<Vec<f64>> = (0..self.size()).map(|index| self.ballot(index, row)).collect();
        let term = |(index, ballot): (usize, &Vec<f64>)| {
            let values = ballot.iter().map(|score| score / self.size() as f64).collect();
            Term::new(self.ballot_in_words(name(index + 1), ballot), values).of_part(index)
        };
        let poll = if self.task().regresses() {
            let [low, high] = extent(&ballots.concat());
            Poll::Values { low, high, mean: scores[0] }
        } else {
            let class = argmax(&scores);
            let votes = ballots.iter().filter(|ballot| argmax(ballot) == class).count();
            Poll::Classes { class, votes, share: scores[class] }
        };
        Explanation {
            sentence: sentence(Some(poll)),
            terms: ballots.iter().enumerate().map(term).collect(),
            link: Link::Sum,
        }
    }

    /// The picture of the member that is pointed at, with the rows sized by how often it drew them.
    pub(crate) fn overlay(&self, focus: Focus, name: Name) -> Vec<Shape> {
        let Some(part) = focus.part.filter(|&part| part < self.size()) else { return Vec::new() };
        let drawn = self.data.origin.iter().zip(self.bootstrap(part).0).filter(|(_, count)| *count > 0);
        let (rows, sizes): (Vec<u32>, Vec<f64>) = drawn.map(|(&row, count)| (row, f64::from(count))).unzip();
        vec![
            Shape::Part { part, own_scale: false, legend: message!("bag.alone", member: name(part + 1)) },
            Shape::marks(Mark::Kept, rows.clone(), message!("bag.outOfBag")),
            Shape::Marks { mark: Mark::Sized, rows, sizes, legend: Some(message!("bag.drawn")) },
        ]
    }

    pub(crate) fn pictured(&self) -> std::ops::Range<usize> {
        self.size().saturating_sub(PICTURED)..self.size()
    }

    pub(crate) fn gallery(&self, title: Message, focus: Focus, name: Name) -> View {
        let thumbnail = |index: usize| {
            let caption = match focus.probe {
                Some(row) => self.ballot_in_words(name(index + 1), &self.ballot(index, row)),
                None => name(index + 1),
            };
            Thumbnail { part: Some(index), caption: caption.into() }
        };
        let layers = vec![self.pictured().map(thumbnail).collect()];
        View::Gallery { title, layers, weights: Vec::new(), own_scale: false }
    }

    /// The out-of-bag error as members are added, once there is one.
    pub(crate) fn error_curve(&self, title: Message, x_label: Message) -> Option<View> {
        let first = self.errors.iter().position(|error| !error.is_nan())?;
        let series = vec![Series::by_step(message!("bag.oobError"), first + 1, &self.errors[first..])];
        Some(View::curve(title, x_label, error_name(self.task()), series))
    }

    /// The newest members' own curves, for values.
    pub(crate) fn traces(&self, axis: &Axis, legend: Message) -> Vec<Trace> {
        if self.members.is_empty() || self.task().classifies() {
            return Vec::new();
        }
        let curve = |index: usize| axis.heights(&|row| self.members[index].predict(row));
        vec![Trace::Functions { functions: self.pictured().map(curve).collect(), legend }]
    }
}
