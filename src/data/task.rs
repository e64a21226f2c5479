//! What is to be predicted.

use std::num::NonZeroUsize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    /// One of so many classes. A class may have no rows.
    Classify(NonZeroUsize),
    /// A number.
    #[default]
    Regress,
}

impl Task {
    /// From the number of classes as callers give it, where 0 asks for regression.
    pub fn with_classes(classes: usize) -> Self {
        NonZeroUsize::new(classes).map_or(Self::Regress, Self::Classify)
    }

    #[inline]
    pub fn classifies(self) -> bool {
        !self.regresses()
    }

    #[inline]
    pub fn regresses(self) -> bool {
        matches!(self, Self::Regress)
    }

    /// How many classes there are to go through. Regression has none.
    #[inline]
    pub fn classes(self) -> usize {
        match self {
            Self::Classify(classes) => classes.get(),
            Self::Regress => 0,
        }
    }

    /// How many scores a model gives a row: one for each class, or the one value.
    #[inline]
    pub fn outputs(self) -> usize {
        self.classes().max(1)
    }
}
