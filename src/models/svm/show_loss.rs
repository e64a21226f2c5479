//! A support vector machine's margins, and the loss that its slacks are.

use super::{Sides, Strategy, Svm};
use crate::core::show::{Loss, Measure, Risk};
use crate::message;

impl Sides {
    /// The y of a row of this class: +1 or −1, or `None` if the machine does not learn from it.
    pub(super) fn sign(self, class: usize) -> Option<f64> {
        match self {
            Self::Pair(_, own) | Self::Rest(own) if own == class => Some(1.0),
            Self::Pair(first, _) if first != class => None,
            _ => Some(-1.0),
        }
    }
}

pub(super) fn risk(model: &Svm) -> Risk<'_> {
    let remark =
        Some(if model.c.is_finite() { message!("losses.remark.slack") } else { message!("losses.remark.hard") });
    let least_margin = move |row: &[f64], class: usize| {
        let signs =
            model.machines.iter().enumerate().filter_map(|(at, machine)| Some((at, machine.sides.sign(class)?)));
        signs.map(|(machine, y)| y * model.decision_value(machine, row)).fold(f64::INFINITY, f64::min)
    };
    let (loss, margin) = match model.strategy {
        Strategy::Regression => (Loss::Insensitive(model.epsilon), Measure::Lead),
        Strategy::TwoClasses => (Loss::Hinge, Measure::Lead),
        _ => (Loss::Hinge, Measure::Own(message!("losses.measure.machines"), Box::new(least_margin))),
    };
    Risk { margin, minimises: Some(loss), remark }
}
