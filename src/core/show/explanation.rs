//! Why one row got its scores: terms, and the rule that combines them.

use serde::Serialize;

use crate::Message;
use crate::numeric::{argsort, normalise, sigmoid, softmax};

/// How the terms' values become scores, class by class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Link {
    /// Add them.
    Sum,
    /// Add them, and divide by the total over classes.
    Share,
    /// Multiply them, and divide by the total over classes.
    Product,
    /// Add them, and take the softmax.
    Softmax,
    /// Regression: add them, and take the sigmoid.
    Sigmoid,
    /// Regression: each term is `[value, weight]`. The weighted mean.
    WeightedMean,
    /// Regression: each term is `[value, weight]`. The lowest value with half the weight at or below it.
    WeightedMedian,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Term {
    /// What it is, with the numbers that it came from.
    pub label: Message,
    /// One per score. Empty for a line that adds nothing, such as a test on a tree's path.
    pub values: Vec<f64>,
    pub row: Option<u32>,
    pub part: Option<usize>,
}

impl Term {
    pub(crate) fn new(label: Message, values: Vec<f64>) -> Self {
        Self { label, values, row: None, part: None }
    }

    /// A term that gives `amount` to one class of `classes`.
    pub(crate) fn vote(label: Message, class: usize, classes: usize, amount: f64) -> Self {
        let mut values = vec![0.0; classes];
        values[class] = amount;
        Self::new(label, values)
    }

    pub(crate) fn of_row(self, row: u32) -> Self {
        Self { row: Some(row), ..self }
    }

    pub(crate) fn of_part(self, part: usize) -> Self {
        Self { part: Some(part), ..self }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Reasoning"))]
pub(crate) struct Explanation {
    /// One plain sentence.
    pub sentence: Message,
    /// All of them, the most telling first. The page folds a long list.
    pub terms: Vec<Term>,
    pub link: Link,
}

impl Explanation {
    /// Puts the terms with the largest values first.
    pub(crate) fn largest_first(mut self) -> Self {
        let sizes: Vec<f64> =
            self.terms.iter().map(|term| -term.values.iter().map(|value| value.abs()).sum::<f64>()).collect();
        self.terms = argsort(&sizes).iter().map(|&i| self.terms[i as usize].clone()).collect();
        self
    }

    /// The scores that the terms add up to, which must be the model's.
    pub(crate) fn scores(&self) -> Vec<f64> {
        let terms: Vec<&[f64]> =
            self.terms.iter().map(|term| term.values.as_slice()).filter(|values| !values.is_empty()).collect();
        let column = |i: usize| terms.iter().map(move |values| values[i]);
        let width = terms.first().map_or(0, |values| values.len());
        let mut totals: Vec<f64> = (0..width)
            .map(|i| if self.link == Link::Product { column(i).product() } else { column(i).sum() })
            .collect();
        match self.link {
            Link::Sum => {}
            Link::Share | Link::Product => normalise(&mut totals),
            Link::Softmax => softmax(&mut totals),
            Link::Sigmoid => totals[0] = sigmoid(totals[0]),
            Link::WeightedMean => return vec![terms.iter().map(|term| term[0] * term[1]).sum::<f64>() / totals[1]],
            Link::WeightedMedian => {
                let mut below = 0.0;
                let ascending = argsort(&column(0).collect::<Vec<_>>()).into_iter().map(|i| terms[i as usize]);
                let mut reached = ascending.filter(|term| {
                    below += term[1];
                    below >= totals[1] / 2.0
                });
                return reached.next().map(|term| term[0]).into_iter().collect();
            }
        }
        totals
    }
}
