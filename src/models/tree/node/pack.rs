//! A stripped tree as a list of numbers, which one worker can send to another.

use super::{Missing, Node, Test, Tree};
use crate::data::Task;

/// Each in the order of its declaration.
const MISSING: [Missing; 3] = [Missing::First, Missing::Second, Missing::Spread];
const TESTS: [Test; 4] = [Test::Cuts, Test::Subset, Test::Each, Test::EachListed];

impl Node {
    /// Its kind, then its fields.
    fn pack(self, out: &mut Vec<f64>) {
        let number = |choice: u8| f64::from(choice);
        match self {
            Self::Leaf => out.push(0.0),
            Self::Value(value) => out.extend([1.0, value]),
            Self::Shares(start) => out.extend([2.0, start.into()]),
            Self::Threshold { column, missing, first, at } => {
                out.extend([3.0, column.into(), number(missing as u8), first.into(), at]);
            }
            Self::Keyed { column, missing, first, test, keys: [from, to] } => {
                out.extend([4.0, column.into(), number(missing as u8), first.into()]);
                out.extend([number(test as u8), from.into(), to.into()]);
            }
        }
    }

    fn unpack(next: &mut impl FnMut() -> f64) -> Self {
        match next() as u8 {
            0 => Self::Leaf,
            1 => Self::Value(next()),
            2 => Self::Shares(next() as u32),
            3 => Self::Threshold {
                column: next() as u8,
                missing: MISSING[next() as usize],
                first: next() as u32,
                at: next(),
            },
            _ => Self::Keyed {
                column: next() as u8,
                missing: MISSING[next() as usize],
                first: next() as u32,
                test: TESTS[next() as usize],
                keys: [next() as u32, next() as u32],
            },
        }
    }
}

impl Tree {
    /// All that [`Tree::stripped`] keeps.
    pub(crate) fn pack(&self) -> Vec<f64> {
        let mut out = vec![self.bound, self.nodes.len() as f64];
        self.nodes.iter().for_each(|node| node.pack(&mut out));
        for list in [&self.keys, &self.answers] {
            out.push(list.len() as f64);
            out.extend_from_slice(list);
        }
        out
    }

    pub(crate) fn unpack(task: Task, packed: &[f64]) -> Self {
        let mut numbers = packed.iter().copied();
        let mut next = || numbers.next().expect("a packed tree is whole");
        let bound = next();
        let nodes = (0..next() as usize).map(|_| Node::unpack(&mut next)).collect();
        let [keys, answers] = [(); 2].map(|()| (0..next() as usize).map(|_| next()).collect());
        Self { task, nodes, keys, answers, bound, ..Self::default() }
    }
}
