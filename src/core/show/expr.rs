//! Arithmetic that keeps its numbers, so that the page can write it out. It is built with `+ - * /`, as the book has it.

use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::Serialize;

use crate::numeric::{ROUNDING, argsort, sigmoid};

/// What a symbol stands for. This gives it its colour, and says what lights up with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "which", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Meaning {
    Probe,
    Class(usize),
    /// One of the user's rows.
    Row(u32),
    Part(usize),
    /// By its name in the parameter table.
    Setting(&'static str),
    /// A weight, or anything else that training found.
    Learnt,
    /// A count, or the result of another line.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Operation {
    Sum,
    Product,
    Ratio,
    Power,
    Negative,
    /// The other operations act on each of its entries.
    Vector,
    Max,
    Min,
    Exp,
    Ln,
    Log2,
    Sqrt,
    Abs,
    Tanh,
    Sigmoid,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Expr {
    Number {
        value: f64,
    },
    Pi,
    /// The terms or factors that a long sum or product leaves out, as one.
    Rest {
        count: usize,
        value: f64,
    },
    Apply {
        operation: Operation,
        to: Vec<Expr>,
    },
    /// The numbers that were put in for a symbol.
    Symbol {
        symbol: &'static str,
        meaning: Meaning,
        is: Box<Expr>,
    },
}

/// A longer sum or product is cut short.
const WRITTEN_TERMS: usize = 10;
const OPENING_TERMS: usize = 3;

pub(crate) fn num(value: f64) -> Expr {
    Expr::Number { value }
}

impl Operation {
    pub(crate) fn of(self, operands: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::Apply { operation: self, to: operands.into_iter().collect() }
    }

    fn on(self, values: &[f64]) -> f64 {
        let all = values.iter().copied();
        match self {
            Self::Sum => {
                let (sum, size): (f64, f64) = (all.clone().sum(), all.map(f64::abs).sum());
                if sum.abs() < ROUNDING * size { 0.0 } else { sum }
            }
            // As in an entropy, 0 log 0 is 0.
            Self::Product if values.contains(&0.0) => 0.0,
            Self::Product => all.product(),
            Self::Ratio => values[0] / values[1],
            Self::Power => values[0].powf(values[1]),
            Self::Negative => 0.0 - values[0],
            Self::Vector => values[0],
            Self::Max => all.fold(f64::NEG_INFINITY, f64::max),
            Self::Min => all.fold(f64::INFINITY, f64::min),
            Self::Exp => values[0].exp(),
            Self::Ln => values[0].ln(),
            Self::Log2 => values[0].log2(),
            Self::Sqrt => values[0].sqrt(),
            Self::Abs => values[0].abs(),
            Self::Tanh => values[0].tanh(),
            Self::Sigmoid => sigmoid(values[0]),
        }
    }
}

impl Expr {
    /// Says which symbol this was put in for. `symbol` is the TeX that the formula has between backticks.
    pub(crate) fn is(self, symbol: &'static str, meaning: Meaning) -> Self {
        Self::Symbol { symbol, meaning, is: Box::new(self) }
    }

    pub(crate) fn vector(values: &[f64]) -> Self {
        Operation::Vector.of(values.iter().copied().map(num))
    }

    pub(crate) fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::short_sum(terms, WRITTEN_TERMS)
    }

    /// A long sum is written as its `most` largest terms, in their order, and then the rest as one.
    pub(crate) fn short_sum(terms: impl IntoIterator<Item = Self>, most: usize) -> Self {
        let terms: Vec<Self> = terms.into_iter().collect();
        Self::sum_over(terms.len(), most, &mut |i| terms[i].clone())
    }

    /// The same over `count` terms, such as a table's rows, without keeping those that are left out.
    pub(crate) fn sum_over(count: usize, most: usize, term: &mut dyn FnMut(usize) -> Self) -> Self {
        Self::folded(Operation::Sum, count, most, term)
    }

    /// A sum over rows whose `total` is known. Of a long one only the first terms are made, and the rest follow as one.
    pub(crate) fn opening(terms: impl ExactSizeIterator<Item = Self>, total: f64) -> Self {
        if terms.len() <= WRITTEN_TERMS {
            return Self::sum(terms);
        }
        let count = terms.len() - OPENING_TERMS;
        let first = Self::sum(terms.take(OPENING_TERMS));
        let value = total - first.value();
        first + Self::Rest { count, value }
    }

    pub(crate) fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let factors: Vec<Self> = factors.into_iter().collect();
        Self::folded(Operation::Product, factors.len(), WRITTEN_TERMS, &mut |i| factors[i].clone())
    }

    /// A row's term times its weight, which is left unwritten where it is 1.
    pub(crate) fn weighted(self, weight: f64) -> Self {
        if weight == 1.0 { self } else { num(weight) * self }
    }

    pub(crate) fn pow(self, exponent: f64) -> Self {
        Operation::Power.of([self, num(exponent)])
    }

    /// Such as `z.then(Operation::Exp)`.
    pub(crate) fn then(self, function: Operation) -> Self {
        function.of([self])
    }

    /// Of a vector, the first entry.
    pub(crate) fn value(&self) -> f64 {
        self.values(&|number| number)[0]
    }

    /// One value, or a vector's entries, with each number read as `read` gives it.
    pub(super) fn values(&self, read: &dyn Fn(f64) -> f64) -> Vec<f64> {
        match self {
            Self::Number { value } | Self::Rest { value, .. } => vec![read(*value)],
            Self::Pi => vec![std::f64::consts::PI],
            Self::Symbol { is, .. } => is.values(read),
            Self::Apply { operation, to } => {
                let operands: Vec<Vec<f64>> = to.iter().map(|operand| operand.values(read)).collect();
                if *operation == Operation::Vector {
                    return operands.concat();
                }
                let entry =
                    |i: usize| operands.iter().map(|values| values[i.min(values.len() - 1)]).collect::<Vec<_>>();
                (0..operands.iter().map(Vec::len).max().unwrap_or(1)).map(|i| operation.on(&entry(i))).collect()
            }
        }
    }

    /// Its value in lowest terms, if it only adds, multiplies and divides whole numbers.
    pub(super) fn fraction(&self) -> Option<[i64; 2]> {
        let (operation, to) = match self {
            Self::Number { value } if value.fract() == 0.0 && value.abs() < 1e9 => return Some([*value as i64, 1]),
            Self::Symbol { is, .. } => return is.fraction(),
            Self::Apply { operation, to } => (*operation, to),
            _ => return None,
        };
        let ([mut a, mut b], rest) = (to.first()?.fraction()?, &to[1..]);
        match operation {
            Operation::Negative => a = -a,
            Operation::Sum | Operation::Product | Operation::Ratio => {}
            _ => return None,
        }
        for operand in rest {
            let [c, d] = operand.fraction()?;
            [a, b] = lowest_terms(match operation {
                Operation::Sum => [a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?],
                Operation::Product => [a.checked_mul(c)?, b.checked_mul(d)?],
                _ => [a.checked_mul(d)?, b.checked_mul(c)?],
            })?;
        }
        Some([a, b])
    }

    fn folded(operation: Operation, count: usize, most: usize, operand: &mut dyn FnMut(usize) -> Self) -> Self {
        let (mut kept, mut rest): (Vec<usize>, _) = ((0..count).collect(), None);
        if count > most + 1 {
            let values: Vec<f64> = (0..count).map(|i| operand(i).value()).collect();
            let size = |value: &f64| if operation == Operation::Sum { value.abs() } else { value.abs().ln().abs() };
            let order = argsort(&values.iter().map(|value| -size(value)).collect::<Vec<_>>());
            let value = operation.on(&order[most..].iter().map(|&i| values[i as usize]).collect::<Vec<_>>());
            kept.retain(|&i| order[..most].contains(&(i as u32)));
            rest = Some(Self::Rest { count: count - most, value });
        }
        let mut operands: Vec<Self> = kept.into_iter().map(operand).chain(rest).collect();
        match operands.len() {
            0 => num(operation.on(&[])),
            1 => operands.remove(0),
            _ => operation.of(operands),
        }
    }

    /// a + b + c is one sum of three terms.
    fn joined(self, joining: Operation, other: Self) -> Self {
        let operands = |expr| match expr {
            Self::Apply { operation, to } if operation == joining => to,
            other => vec![other],
        };
        joining.of([operands(self), operands(other)].concat())
    }
}

fn lowest_terms([numerator, denominator]: [i64; 2]) -> Option<[i64; 2]> {
    let (mut divisor, mut rest) = (denominator.checked_abs()?, numerator.checked_abs()?);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let divisor = divisor * denominator.signum();
    Some([numerator.checked_div(divisor)?, denominator.checked_div(divisor)?])
}

impl Add for Expr {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.joined(Operation::Sum, other)
    }
}

impl Sub for Expr {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.joined(Operation::Sum, other.then(Operation::Negative))
    }
}

impl Mul for Expr {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        self.joined(Operation::Product, other)
    }
}

impl Div for Expr {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Operation::Ratio.of([self, other])
    }
}

impl Neg for Expr {
    type Output = Self;
    fn neg(self) -> Self {
        self.then(Operation::Negative)
    }
}
