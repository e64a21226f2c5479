//! The losses that a model may minimise, and how it measures a row against them.

use crate::data::Task;
use crate::{Message, message};

/// A function of the margin m, which is positive where the class is right, or of the residual r = y − f(x).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loss {
    ZeroOne,
    Hinge,
    Logistic,
    Exponential,
    Squared,
    Perceptron,
    SquaredResidual,
    Absolute,
    /// With its ε.
    Insensitive(f64),
}

impl Loss {
    pub(crate) fn at(self, x: f64) -> f64 {
        match self {
            Self::ZeroOne => f64::from(x <= 0.0),
            Self::Hinge => (1.0 - x).max(0.0),
            Self::Logistic => (-x).max(0.0) + (-x.abs()).exp().ln_1p(),
            Self::Exponential => (-x).exp(),
            Self::Squared => (1.0 - x) * (1.0 - x),
            Self::Perceptron => (-x).max(0.0),
            Self::SquaredResidual => x * x,
            Self::Absolute => x.abs(),
            Self::Insensitive(epsilon) => (x.abs() - epsilon).max(0.0),
        }
    }

    /// Its name, and its formula in TeX.
    pub(crate) fn written(self) -> (Message, &'static str) {
        match self {
            Self::ZeroOne => (message!("losses.zeroOne"), r"[m \le 0]"),
            Self::Hinge => (message!("losses.hinge"), r"\max(0, 1 - m)"),
            Self::Logistic => (message!("losses.logistic"), r"\ln(1 + e^{-m})"),
            Self::Exponential => (message!("losses.exponential"), "e^{-m}"),
            Self::Squared => (message!("losses.squared"), "(1 - m)^2"),
            Self::Perceptron => (message!("losses.perceptron"), r"\max(0, -m)"),
            Self::SquaredResidual => (message!("losses.squared"), "r^2"),
            Self::Absolute => (message!("losses.absolute"), r"\lvert r \rvert"),
            Self::Insensitive(_) => (message!("losses.insensitive"), r"\max(0, \lvert r \rvert - \varepsilon)"),
        }
    }
}

/// Gives a prepared row of a class its margin.
type MarginOf<'a> = Box<dyn Fn(&[f64], usize) -> f64 + 'a>;

/// What the margin of a classified row is.
#[derive(Default)]
pub(crate) enum Measure<'a> {
    /// How far its own class's score leads the strongest rival's; half of that for decision values, which makes it y·f(x).
    #[default]
    Lead,
    /// The logarithm of its own class's probability over the strongest rival's.
    LogOdds,
    /// The model's own, and what it is in words.
    Own(Message, MarginOf<'a>),
}

/// What a model declares about the loss on its training rows: its empirical risk.
#[derive(Default)]
pub(crate) struct Risk<'a> {
    pub margin: Measure<'a>,
    pub minimises: Option<Loss>,
    /// What else must be said for that to be true, such as that a penalty is added.
    pub remark: Option<Message>,
}

impl Risk<'_> {
    /// Of a model that gives probabilities, and minimises none of the losses.
    pub(crate) fn of_probabilities() -> Self {
        Self { margin: Measure::LogOdds, ..Self::default() }
    }

    /// Of a model that minimises the cross-entropy of classes, or the squared error of values.
    pub(crate) fn of_likelihood(task: Task, remark: Option<Message>) -> Self {
        let loss = if task.regresses() { Loss::SquaredResidual } else { Loss::Logistic };
        Self { margin: Measure::LogOdds, minimises: Some(loss), remark }
    }

    /// Of a model that fits by least squares, and then bends its answers.
    pub(crate) fn of_bent_squares() -> Self {
        Self { remark: Some(message!("losses.remark.bent")), ..Self::of_probabilities() }
    }

    /// The same for classes, but for values it minimises the squared error.
    pub(crate) fn or_squares(self, task: Task, remark: Message) -> Self {
        if task.regresses() { Self::of_likelihood(task, Some(remark)) } else { self }
    }
}
