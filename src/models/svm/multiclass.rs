//! A machine parts two classes. For more, several are trained, and their decision values are combined.

use super::Svm;
use crate::numeric::{argmax, top_two};

/// How the machines' values become scores.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    Regression,
    /// One machine, and the scores −f and f.
    TwoClasses,
    /// One machine for each class against the rest.
    OneVsRest,
    /// One machine for each pair of classes, which votes for its winner.
    OneVsOne,
    /// The same machines, as a directed acyclic graph. The first class left meets the last, and the loser is out.
    Dag,
}

/// The machine for two different places in the list of classes that have rows.
pub(super) fn machine_between(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

impl Svm {
    pub(super) fn holds_contests(&self) -> bool {
        matches!(self.strategy, Strategy::OneVsOne | Strategy::Dag)
    }

    /// Plays the contests. `play(machine, classes)` is told who gains a point if the first side
    /// wins and who if the second does, and returns whether the second did.
    #[inline(always)]
    pub(super) fn contests(&self, mut play: impl FnMut(usize, [&[u8]; 2]) -> bool) {
        let (present, mut first, mut last) = (&self.present, 0, self.present.len() - 1);
        if self.strategy == Strategy::OneVsOne {
            for b in 1..=last {
                for a in 0..b {
                    play(machine_between(a, b), [&present[a..=a], &present[b..=b]]);
                }
            }
            return;
        }
        while first < last {
            if play(machine_between(first, last), [&present[first..last], &present[first + 1..=last]]) {
                first += 1;
            } else {
                last -= 1;
            }
        }
    }

    /// Each class's points, given each machine's value.
    #[inline(always)]
    pub(super) fn tally(&self, mut value: impl FnMut(usize) -> f64, points: &mut [f64]) {
        points.fill(0.0);
        self.contests(|machine, gainers| {
            let second_wins = value(machine) > 0.0;
            gainers[usize::from(second_wins)].iter().for_each(|&class| points[usize::from(class)] += 1.0);
            second_wins
        });
    }

    /// The machine against which a class does worst, and its value from that class's side.
    pub(super) fn closest_contest(&self, class: usize, value: &dyn Fn(usize) -> f64) -> (usize, f64) {
        let own = self.present.partition_point(|&other| usize::from(other) < class);
        let mut closest = (0, f64::INFINITY);
        for other in (0..self.present.len()).filter(|&other| other != own) {
            let machine = machine_between(own, other);
            let margin = if own > other { value(machine) } else { -value(machine) };
            if margin < closest.1 {
                closest = (machine, margin);
            }
        }
        closest
    }

    #[inline(never)]
    pub(super) fn scores_from(&self, value: &dyn Fn(usize) -> f64, out: &mut [f64]) {
        match self.strategy {
            Strategy::Regression => out[0] = value(0),
            Strategy::TwoClasses => {
                out[1] = value(0);
                out[0] = -out[1];
            }
            Strategy::OneVsRest => {
                out.fill(f64::NAN);
                for (machine, &class) in self.present.iter().enumerate() {
                    out[usize::from(class)] = value(machine);
                }
                // A class without rows stays below all the others.
                let below = 2.0 * out.iter().fold(0.0, |lowest: f64, &score| lowest.min(score)) - 1.0;
                out.iter_mut().filter(|score| score.is_nan()).for_each(|score| *score = below);
            }
            Strategy::OneVsOne | Strategy::Dag => self.tally(value, out),
        }
    }

    /// tanh |f|. Among contests, f is the winner's narrowest win, and 0 if it lost any.
    #[inline(never)]
    pub(super) fn confidence_from(&self, value: &dyn Fn(usize) -> f64, scores: &[f64]) -> f64 {
        if self.holds_contests() {
            return self.closest_contest(argmax(scores), value).1.max(0.0).tanh();
        }
        let (top, next) = top_two(scores);
        if self.present.len() == 1 { 1.0 } else { ((top - next) / 2.0).tanh() }
    }
}
