//! What boosting shows. Its parts are its rounds.

use super::tally::FOLLOWED_ROWS;
use super::{Ensemble, Perfect, Stop};
use crate::core::Plane;
use crate::core::show::{
    Explanation, Focus, Link, Loss, Mark, Measure, Risk, Series, Shape, Stroke, Term, Thumbnail, View,
};
use crate::data::Task;
use crate::models::ensemble::boundary;
use crate::models::tree::question;
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Message, message};

/// The most learners in the gallery. The latest is always one of them.
const THUMBNAILS: usize = 60;
/// Points stay visible, and do not hide their neighbours, between these areas.
const SIZES: [f64; 2] = [0.12, 16.0];

/// A stump is known by its test.
pub(super) fn name(model: &Ensemble, round: usize) -> Message {
    let stump =
        model.rounds[round].learner.tree().filter(|tree| tree.children(0).all(|node| tree.split(node).is_none()));
    match stump.and_then(|tree| tree.split(0)) {
        Some(split) => message!("boost.stump", round: round + 1, test: question(&model.sorted, split)),
        None => message!("boost.learner", round: round + 1),
    }
}

fn stop_note(model: &Ensemble) -> Option<Message> {
    let rounds = model.rounds.len();
    Some(match model.stop? {
        Stop::Perfect => message!("boost.perfect", round: rounds),
        Stop::TooWeak(error) if model.task().regresses() => message!("boost.halfLoss", rounds: rounds, loss: error),
        Stop::TooWeak(error) if rounds == 0 => message!("boost.noneBeatsChance", error: error),
        Stop::TooWeak(error) => message!("boost.chance", rounds: rounds, error: error),
        Stop::Memory => message!("boost.memory", rounds: rounds),
    })
}

/// Why it stopped early, and what the first learner with anything to say about its own fit said.
pub(super) fn notes(model: &Ensemble) -> Vec<Message> {
    let mut notes: Vec<Message> = stop_note(model).into_iter().collect();
    for (index, round) in model.rounds.iter().enumerate() {
        if let Some(note) = round.learner.note() {
            notes.push(message!("boost.learnerNote", round: index + 1, note: note));
            break;
        }
    }
    notes
}

pub(super) fn caption(model: &Ensemble, resamples: bool) -> Message {
    let Some(round) = model.rounds.last().filter(|_| model.stop.is_none()) else {
        let start = if resamples { message!("boost.step.startResampling") } else { message!("boost.step.start") };
        return stop_note(model).unwrap_or(start);
    };
    let (learner, growth) = (name(model, model.rounds.len() - 1), round.vote.exp());
    match model.task() {
        Task::Regress => {
            message!("boost.step.values", learner: learner, loss: round.error, vote: round.vote, growth: growth)
        }
        Task::Classify(_) => message!(
            "boost.step.classes",
            learner: learner,
            mistakes: round.mistakes,
            error: round.error,
            vote: round.vote,
            growth: growth,
            joint: round.joint_error,
        ),
    }
}

pub(super) fn explain(model: &Ensemble, row: &[f64]) -> Explanation {
    let (task, count) = (model.task(), model.rounds.len());
    if count == 0 {
        let terms = vec![Term::new(message!("boost.prior"), model.prior.clone())];
        return Explanation { sentence: message!("boost.sentence.empty"), terms, link: Link::Sum };
    }
    let answers = model.each(&|round| round.learner.predict(row));
    let term = |round: usize| {
        let (answer, vote, label) = (answers[round], model.rounds[round].vote, name(model, round));
        match task {
            Task::Regress => Term::new(label, vec![answer, vote]),
            Task::Classify(classes) => Term::vote(label, answer as usize, classes.get(), vote),
        }
        .of_part(round)
    };
    let loudest = crate::numeric::argsort(&model.each(&|round| -round.vote));
    let mut explanation = Explanation {
        sentence: message!("boost.sentence.empty"),
        terms: loudest.iter().map(|&round| term(round as usize)).collect(),
        link: if task.regresses() { Link::WeightedMedian } else { Link::Share },
    };
    let scores = explanation.scores();
    let winner = argmax(&scores);
    let backers = answers.iter().filter(|&&answer| answer == winner as f64).count();
    explanation.sentence = match task {
        Task::Regress => message!("boost.sentence.median", count: count, value: scores[0]),
        _ if count > 1 && model.stop == Some(Stop::Perfect) && model.perfect == Perfect::Decides => {
            message!("boost.sentence.alone", round: count, class: winner)
        }
        _ => message!("boost.sentence.vote", backers: backers, count: count, class: winner, share: scores[winner]),
    };
    explanation
}

/// With the books' α, which is half the vote, the margin is y·Σ α G(x), and each round lowers its exponential loss.
pub(super) fn risk(model: &Ensemble) -> Risk<'_> {
    if model.task().regresses() {
        return Risk::default();
    }
    let half_lead = move |row: &[f64], class: usize| {
        let mut votes = vec![0.0; model.task().classes()];
        model.voters().for_each(|(learner, vote)| votes[learner.predict(row) as usize] += vote);
        (votes.swap_remove(class) - votes.into_iter().fold(0.0, f64::max)) / 2.0
    };
    Risk {
        margin: Measure::Own(message!("losses.measure.votes"), Box::new(half_lead)),
        minimises: Some(Loss::Exponential),
        remark: Some(message!("losses.remark.rounds")),
    }
}

fn sized(model: &Ensemble, weights: &[f64], legend: Message) -> Shape {
    let sizes = weights.iter().map(|weight| weight.clamp(SIZES[0], SIZES[1])).collect();
    Shape::Marks { mark: Mark::Sized, rows: model.sorted.data.origin.clone(), sizes, legend: Some(legend) }
}

/// The latest learner with the weights that it left, or the one pointed at with the weights that it met.
pub(super) fn overlay(model: &Ensemble, plane: &Plane, focus: Focus) -> Vec<Shape> {
    let (pointed, mut shapes) = (focus.part.filter(|&part| part < model.rounds.len()), Vec::new());
    if let Some(part) = pointed {
        shapes.push(Shape::Part {
            part,
            own_scale: false,
            legend: message!("boost.alone", learner: name(model, part)),
        });
        if let Some(weights) = &model.rounds[part].weights {
            shapes.push(sized(model, weights, message!("boost.weightsMet", round: part + 1)));
        }
    } else {
        shapes.push(sized(model, &model.weights, message!("boost.weights")));
        if let Some(round) = model.rounds.last() {
            let (segments, legend) = (boundary(&round.learner, plane), name(model, model.rounds.len() - 1));
            if !segments.is_empty() {
                shapes.push(Shape::Lines { stroke: Stroke::Dashed, class: None, segments, legend: Some(legend) });
            }
        }
    }
    shapes
}

fn gallery(model: &Ensemble) -> View {
    let count = model.rounds.len();
    let thumbnail = |part: usize| {
        let round = &model.rounds[part];
        let caption = match model.task() {
            Task::Regress => message!("boost.thumbnail.loss", round: part + 1, loss: round.error, vote: round.vote),
            Task::Classify(_) => message!("boost.thumbnail", round: part + 1, error: round.error, vote: round.vote),
        };
        Thumbnail { part: Some(part), caption: caption.into() }
    };
    let title = if count > THUMBNAILS {
        message!("boost.someLearners", first: THUMBNAILS - 1)
    } else {
        message!("boost.learners")
    };
    let shown = (0..count).filter(|&part| part + 1 < THUMBNAILS || part + 1 == count);
    View::Gallery { title, layers: vec![shown.map(thumbnail).collect()], weights: Vec::new(), own_scale: false }
}

pub(super) fn views(model: &Ensemble) -> Vec<View> {
    if model.rounds.is_empty() {
        return Vec::new();
    }
    let joint = Series::by_step(message!("boost.together"), 1, &model.each(&|round| round.joint_error));
    let own = Series::by_step(message!("boost.eachLearner"), 1, &model.each(&|round| round.error));
    let curve = |title, y_label, series| View::curve(title, message!("boost.round"), y_label, series);
    let mut views = vec![gallery(model)];
    if model.task().classifies() {
        views.push(curve(message!("boost.errorByRound"), message!("boost.error"), vec![joint, own]));
    } else {
        let rmse = match model.sorted.data.rows() > FOLLOWED_ROWS {
            true => message!("boost.sampledRmse", rows: FOLLOWED_ROWS),
            false => message!("boost.rmse"),
        };
        views.push(curve(message!("boost.errorByRound"), rmse, vec![joint]));
        views.push(curve(message!("boost.lossByRound"), message!("boost.loss"), vec![own]));
    }
    views
}
