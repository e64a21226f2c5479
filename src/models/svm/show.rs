//! What a support vector machine says about itself and about one row.

use super::kernel::Kernel;
use super::smo::Status;
use super::{Machine, Sides, Strategy, Support, Svm};
use crate::core::show::{Explanation, Focus, Link, TableRow, Term, Thumbnail, View};
use crate::numeric::{add_scaled, argmax, dot};
use crate::regions::Predictor;
use crate::{Message, Value, message, record};

/// How many support vectors of the closest contest the probe lists.
const LISTED: usize = 3;
/// The most support vectors that an explanation lists, among all machines. One machine never has more.
const MAX_TERMS: usize = 20_000;
/// The decision value on a margin. One within `ON_MARGIN` of it is written as 1, or as good as.
const MARGIN: f64 = 1.0;
const ON_MARGIN: f64 = 0.005;
/// More machines than eight classes make are not drawn as thumbnails.
const MAX_THUMBNAILS: usize = 28;

impl Svm {
    /// One of several machines as a model of its own.
    pub(super) fn alone(&self, part: usize) -> Option<Self> {
        let machine = self.machines.get(part).filter(|_| self.machines.len() > 1)?.clone();
        let present = match machine.sides {
            Sides::Pair(first, second) => vec![first as u8, second as u8],
            _ => vec![self.present[part]],
        };
        Some(Self { machines: vec![machine], present, last_pair: None, ..self.clone() }.with_supports_listed())
    }

    /// The w of f(x) = w·x + b, if the model is one machine with the linear kernel.
    pub(super) fn normal(&self) -> Option<Vec<f64>> {
        let ([machine], Kernel::LINEAR) = (self.machines.as_slice(), self.kernel) else { return None };
        Some(self.normal_of(machine)).filter(|normal| dot(normal, normal) > 0.0)
    }

    /// Σ βᵢ xᵢ
    pub(super) fn normal_of(&self, machine: &Machine) -> Vec<f64> {
        let mut normal = vec![0.0; self.data.width()];
        machine.supports.iter().for_each(|support| add_scaled(&mut normal, support.beta, self.data.row(support.row)));
        normal
    }

    /// 2/‖w‖.
    pub(super) fn margin_width(&self) -> Option<f64> {
        self.normal().filter(|_| self.task().classifies()).map(|normal| 2.0 / dot(&normal, &normal).sqrt())
    }

    /// Each row that supports any machine, with its largest α as `beta` and its largest slack.
    pub(super) fn supports(&self) -> Vec<Support> {
        let mut all: Vec<_> = (0..self.data.rows()).map(|row| Support { row, beta: 0.0, slack: f64::MIN }).collect();
        for support in self.machines.iter().flat_map(|machine| &machine.supports) {
            let Support { beta, slack, .. } = &mut all[support.row];
            (*beta, *slack) = (beta.max(support.beta.abs()), slack.max(support.slack));
        }
        all.retain(|support| support.beta > 0.0);
        all
    }

    pub(super) fn has(&self, status: Status) -> bool {
        self.machines.iter().any(|machine| machine.status == status)
    }

    fn all_scores(&self, row: &[f64]) -> Vec<f64> {
        let mut scores = vec![0.0; self.task().outputs()];
        self.scores(row, &mut scores);
        scores
    }

    /// The machine that has most to do with a row's prediction.
    pub(super) fn decisive(&self, row: &[f64]) -> &Machine {
        let winner = argmax(&self.all_scores(row));
        &self.machines[match self.strategy {
            Strategy::Regression | Strategy::TwoClasses => 0,
            Strategy::OneVsRest => self.present.partition_point(|&class| usize::from(class) < winner),
            _ => self.closest_contest(winner, &|machine| self.decision_value(machine, row)).0,
        }]
    }

    /// A machine's support vectors, each with its kernel value at `row`, the largest part of f first.
    pub(super) fn parts(&self, machine: &Machine, row: &[f64]) -> Vec<(Support, f64)> {
        let likeness = |support: &Support| self.kernel.between(self.data.row(support.row), row);
        let sizes: Vec<f64> =
            machine.supports.iter().map(|support| -(support.beta * likeness(support)).abs()).collect();
        let order = crate::numeric::argsort(&sizes);
        order.iter().map(|&i| (machine.supports[i as usize], likeness(&machine.supports[i as usize]))).collect()
    }
}

pub(super) fn summary(model: &Svm) -> Value {
    let rows: Vec<u32> = model.supports().iter().map(|support| model.data.origin[support.row]).collect();
    record! {
        supportVectors: rows,
        converged: model.machines.iter().all(|machine| machine.status == Status::Converged),
        gamma: (model.kernel != Kernel::LINEAR).then_some(model.kernel.gamma),
        intercept: model.machines.iter().map(|machine| machine.bias).collect::<Vec<_>>(),
        marginWidth: model.margin_width(),
    }
}

pub(super) fn notes(model: &Svm) -> Vec<Message> {
    if !model.has(Status::Inseparable) && !model.has(Status::GaveUp) {
        return Vec::new();
    }
    vec![match (model.c.is_finite(), model.strategy) {
        (true, _) => message!("svm.notConverged"),
        (false, Strategy::Regression) => message!("svm.noTube", epsilon: model.epsilon),
        (false, _) => message!("svm.inseparable"),
    }]
}

pub(super) fn explain(model: &Svm, row: &[f64]) -> Explanation {
    let scores = model.all_scores(row);
    if model.holds_contests() {
        return explain_contests(model, row, &scores);
    }
    let (winner, data, mut terms) = (argmax(&scores), &model.data, Vec::new());
    for machine in &model.machines {
        let term = |label: Message, amount: f64| match machine.sides {
            Sides::Values => Term::new(label, vec![amount]),
            Sides::Pair(..) => Term::new(label, vec![-amount, amount]),
            Sides::Rest(class) => Term::vote(label, class, scores.len(), amount),
        };
        terms.push(term(message!("svm.term.bias"), machine.bias));
        let parts = model.parts(machine, row);
        let (listed, rest) = parts.split_at(parts.len().min(MAX_TERMS / model.machines.len()));
        if !rest.is_empty() {
            let amount = rest.iter().map(|(support, kernel)| support.beta * kernel).sum();
            terms.push(term(message!("svm.term.others", count: rest.len()), amount));
        }
        for &(support, kernel) in listed {
            let origin = data.origin[support.row];
            // Between two classes, the sign of β says only whose support vector it is.
            let weight = if matches!(machine.sides, Sides::Pair(..)) { support.beta.abs() } else { support.beta };
            let label = message!("svm.term.support", row: origin + 1, weight: weight, kernel: kernel);
            terms.push(term(label, support.beta * kernel).of_row(origin));
        }
    }
    for class in (0..model.task().classes()).filter(|&class| !model.present.contains(&(class as u8))) {
        terms.push(Term::vote(message!("svm.term.absent", class: class), class, scores.len(), scores[class]));
    }
    let (value, count) = (scores[winner], model.machines[0].supports.len());
    let sentence = match model.strategy {
        Strategy::Regression => message!("svm.sentence.value", value: value, count: count),
        Strategy::OneVsRest => message!("svm.sentence.response", class: winner, value: value),
        _ if (value - MARGIN).abs() <= model.tolerance.clamp(ON_MARGIN, 10.0 * ON_MARGIN) => {
            message!("svm.sentence.on", class: winner, value: value, margin: MARGIN)
        }
        _ if value < MARGIN => message!("svm.sentence.inside", class: winner, value: value, margin: MARGIN),
        _ => message!("svm.sentence.beyond", class: winner, value: value, margin: MARGIN),
    };
    Explanation { sentence, terms, link: Link::Sum }.largest_first()
}

fn explain_contests(model: &Svm, row: &[f64], scores: &[f64]) -> Explanation {
    let (winner, mut terms) = (argmax(scores), Vec::new());
    model.contests(|machine, gainers| {
        let (value, mut points) = (model.decision_value(machine, row), vec![0.0; scores.len()]);
        gainers[usize::from(value > 0.0)].iter().for_each(|&class| points[usize::from(class)] = 1.0);
        if let Sides::Pair(first, second) = model.machines[machine].sides {
            let (winner, loser) = if value > 0.0 { (second, first) } else { (first, second) };
            let label = match value == 0.0 {
                true => message!("svm.term.level", winner: winner, loser: loser),
                false => message!("svm.term.contest", winner: winner, loser: loser, value: value.abs()),
            };
            terms.push(Term::new(label, points).of_part(machine));
        }
        value > 0.0
    });
    let closest = model.decisive(row);
    if !closest.supports.is_empty() {
        terms.push(Term::new(message!("svm.term.closest", machine: closest.sides.name()), Vec::new()));
    }
    for (support, kernel) in model.parts(closest, row).into_iter().take(LISTED) {
        let (origin, class) = (model.data.origin[support.row], model.data.label(support.row));
        let amount = support.beta.abs() * kernel;
        let label = message!("svm.term.pull", row: origin + 1, class: class, amount: amount);
        terms.push(Term::new(label, Vec::new()).of_row(origin));
    }
    let sentence = match model.strategy {
        Strategy::OneVsOne => {
            message!("svm.sentence.votes", class: winner, wins: scores[winner], count: model.present.len() - 1)
        }
        _ => message!("svm.sentence.survivor", class: winner),
    };
    Explanation { sentence, terms, link: Link::Sum }
}

pub(super) fn views(model: &Svm, focus: Focus) -> Vec<View> {
    let mut lines = vec![message!("svm.fact.supports", count: model.supports().len(), rows: model.data.rows())];
    if let Some(normal) = model.normal() {
        lines.push(message!("svm.fact.normal", normal: normal, bias: model.machines[0].bias));
    }
    lines.extend(model.margin_width().map(|width| message!("svm.fact.width", width: width)));
    if model.normal().is_some() && model.data.columns.iter().any(|column| column.unit != 1.0) {
        lines.push(message!("svm.fact.scaled"));
    }
    let mut views = vec![View::Text { title: message!("svm.view.facts"), lines }];
    let (labels, values) =
        model.supports_by_place().into_iter().map(|(_, place, supports)| (place.into(), supports.len() as f64)).unzip();
    if model.machines.iter().any(|machine| !machine.supports.is_empty()) {
        views.push(View::Bars { title: message!("svm.view.places"), labels, values });
    }
    if model.machines.len() == 1 {
        return views;
    }

    let mut header: Vec<Value> = vec![message!("svm.header.machine").into(), message!("svm.header.supports").into()];
    header.extend(focus.probe.map(|_| message!("svm.header.probe").into()));
    let (mut rows, mut thumbnails) = (Vec::new(), Vec::new());
    for (part, machine) in model.machines.iter().enumerate() {
        let mut cells: Vec<Value> = vec![machine.sides.name().into(), machine.supports.len().into()];
        cells.extend(focus.probe.map(|probe| model.decision_value(part, probe)).map(|value| match machine.sides {
            Sides::Pair(first, second) if value != 0.0 => {
                message!("svm.cell.winner", class: if value > 0.0 { second } else { first }, value: value.abs()).into()
            }
            _ => value.into(),
        }));
        rows.push(TableRow { strong: focus.part == Some(part), part: Some(part), ..TableRow::new(cells) });
        thumbnails.push(Thumbnail { part: Some(part), caption: machine.sides.name().into() });
    }
    views.push(View::Table { title: message!("svm.view.machines"), header, rows });
    if model.holds_contests() && thumbnails.len() <= MAX_THUMBNAILS {
        views.push(View::Gallery {
            own_scale: false,
            title: message!("svm.view.contests"),
            layers: vec![thumbnails],
            weights: Vec::new(),
        });
    }
    views
}
