//! What bagging says of its members. They are its parts.

use crate::core::Axis;
use crate::core::show::{Explanation, Focus, Trace, View};
use crate::models::ensemble::{Bagged, Poll};
use crate::{Message, message};

pub(super) fn name(number: usize) -> Message {
    message!("bagging.model", model: number)
}

/// Why it stopped early, and what the first member with anything to say about its own fit said.
pub(super) fn notes(bagged: &Bagged) -> Vec<Message> {
    let memory = bagged.is_full.then(|| message!("bagging.memory", models: bagged.size()));
    let noted = bagged.members.iter().enumerate().find_map(|(index, member)| Some((index, member.note()?)));
    let first = noted.map(|(index, note)| message!("bagging.memberNote", model: index + 1, note: note));
    memory.into_iter().chain(first).collect()
}

pub(super) fn caption(bagged: &Bagged) -> Message {
    if bagged.members.is_empty() {
        return message!("bagging.step.none");
    }
    let (seen, rows) = (bagged.rows_seen(), bagged.data.rows());
    let error = bagged.error_in_words();
    message!("bagging.step.model", model: bagged.size(), seen: seen, rows: rows, left: rows - seen, error: error)
}

pub(super) fn explain(bagged: &Bagged, row: &[f64]) -> Explanation {
    let models = bagged.size();
    bagged.explain(row, name, &|poll| match poll {
        None => message!("bagging.step.none"),
        Some(Poll::Values { low, high, mean }) => {
            message!("bagging.sentence.value", models: models, low: low, high: high, value: mean)
        }
        Some(Poll::Classes { class, votes, share }) => {
            message!("bagging.sentence.class", votes: votes, models: models, class: class, share: share)
        }
    })
}

pub(super) fn views(bagged: &Bagged, focus: Focus) -> Vec<View> {
    if bagged.members.is_empty() {
        return Vec::new();
    }
    let title = message!("bagging.gallery", shown: bagged.pictured().len(), models: bagged.size());
    let curve = bagged.error_curve(message!("bagging.oobCurve"), message!("bagging.count"));
    [bagged.gallery(title, focus, name)].into_iter().chain(curve).collect()
}

pub(super) fn traces(bagged: &Bagged, axis: &Axis) -> Vec<Trace> {
    bagged.traces(axis, message!("bagging.trace", shown: bagged.pictured().len()))
}
