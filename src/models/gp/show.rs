//! What a Gaussian process shows: each row's part in the mean, and how unsure it is.

use wide::bytemuck::cast_slice;

use super::paint::Section;
use super::paint_variance::Variances;
use super::search::MOST_ROWS;
use super::{Kernel, Process, Target, moderation};
use crate::core::Plane;
use crate::core::show::{Explanation, Focus, Link, Mark, Series, Shape, Stroke, TableRow, Term, View};
use crate::numeric::{argmax, argsort, sigmoid};
use crate::regions::{Predictor, contour};
use crate::{Message, Value, message};

/// How many rows are listed in an explanation, and joined to the probe.
const LISTED: usize = 60;
const SPOKES: usize = 7;
/// A row whose part is below this share of the largest gets no spoke.
const LEAST_SPOKE: f64 = 0.05;
/// Samples along each side for the contours of σ.
const SAMPLES: usize = 81;
/// The shares of the prior's σ at which they are drawn.
const LEVELS: [(f64, Stroke); 2] = [(0.5, Stroke::Faint), (0.9, Stroke::Dashed)];

fn settings(model: &Process) -> Message {
    let Kernel { length_scale, amplitude, noise } = model.kernel;
    match model.target {
        Target::Values { .. } => message!("gp.withNoise", length: length_scale, amplitude: amplitude, noise: noise),
        Target::Classes(_) => message!("gp.kernel", length: length_scale, amplitude: amplitude),
    }
}

/// One unit of f, in the units that the page shows it in.
fn unit(model: &Process) -> f64 {
    if let Target::Values { deviation, .. } = model.target { deviation } else { 1.0 }
}

pub(super) fn notes(model: &Process) -> Vec<Message> {
    let choice = |rows: usize| match rows < model.data.rows() {
        true => message!("gp.chosenOnSample", settings: settings(model), rows: MOST_ROWS),
        false => message!("gp.chosen", settings: settings(model)),
    };
    model.searched.map(choice).into_iter().collect()
}

pub(super) fn caption(model: &Process) -> Message {
    let width = 2.0 * model.kernel.amplitude * unit(model);
    match (&model.target, &model.evidence[..]) {
        (_, []) if model.searched.is_some() => message!("gp.step.chosen", settings: settings(model)),
        (Target::Values { mean, .. }, []) => message!("gp.step.priorValues", mean: *mean, width: width),
        (Target::Classes(_), []) => message!("gp.step.priorClasses", width: width),
        (Target::Values { mean, deviation }, _) => {
            // Row i's own entry of L holds the variance that the rows before it left there.
            let (latent, row) = (&model.latents[0], model.seen() - 1);
            let (root, diagonal) = (latent.roots[row], latent.factor.diagonal(row));
            let before = (diagonal * diagonal - 1.0).max(0.0).sqrt() / root;
            message!(
                "gp.step.row",
                seen: row + 1,
                rows: model.data.rows(),
                value: model.data.targets[row],
                after: mean + deviation * latent.mean(&model.covariances(model.data.row(row))),
                before: 2.0 * deviation * before,
                width: 2.0 * deviation * before / diagonal,
            )
        }
        (Target::Classes(_), &[.., evidence]) => {
            message!("gp.step.newton", step: model.evidence.len(), evidence: evidence)
        }
    }
}

/// The rows by the size of their part α k in a mean, largest first.
fn by_influence(alphas: &[f64], k: &[f64]) -> Vec<u32> {
    let mut rows = argsort(&alphas.iter().zip(k).map(|(alpha, k)| -(alpha * k).abs()).collect::<Vec<_>>());
    rows.retain(|&row| k[row as usize] > 0.0);
    rows
}

/// A term for each row's part in the one function's mean, times `factor`, in the score numbered `output`.
fn row_terms(model: &Process, k: &[f64], factor: f64, output: usize) -> Vec<Term> {
    let (alphas, outputs) = (&model.latents[0].alphas, model.task().outputs());
    let (mut terms, mut rest) = (Vec::new(), model.means(k)[0]);
    for row in by_influence(alphas, k).into_iter().take(LISTED).map(|row| row as usize) {
        let origin = model.data.origin[row];
        let label = message!("gp.term.row", row: origin + 1, alpha: alphas[row], k: k[row]);
        terms.push(Term::vote(label, output, outputs, factor * alphas[row] * k[row]).of_row(origin));
        rest -= alphas[row] * k[row];
    }
    if terms.len() < k.len() || model.means(k)[0] == 0.0 {
        terms.push(Term::vote(message!("gp.term.rest"), output, outputs, factor * rest));
    }
    terms
}

pub(super) fn explain(model: &Process, row: &[f64]) -> Explanation {
    let (k, mut scores) = (model.covariances(row), vec![0.0; model.task().outputs()]);
    model.scores(row, &mut scores);
    let (means, class, outputs) = (model.means(&k), argmax(&scores), scores.len());
    let classes = match &model.target {
        Target::Classes(classes) => classes,
        Target::Values { mean, deviation } => {
            let width = 2.0 * deviation * model.variance(0, &k).sqrt();
            let mut terms = vec![
                Term::new(message!("gp.term.deviation", deviation: *deviation), Vec::new()),
                Term::new(message!("gp.term.mean"), vec![*mean]),
            ];
            terms.extend(row_terms(model, &k, *deviation, 0));
            let prior = 2.0 * deviation * model.kernel.amplitude;
            let sentence = message!("gp.sentence.value", value: scores[0], width: width, prior: prior);
            return Explanation { sentence, terms, link: Link::Sum };
        }
    };
    let is_tie = means.iter().all(|&mean| mean == 0.0);
    let (sentence, terms, link) = match classes[..] {
        [_] => {
            (message!("gp.sentence.alone", class: class), vec![Term::new(message!("gp.term.all"), scores)], Link::Sum)
        }
        [_, second] => {
            let (variance, second) = (model.variance(0, &k), usize::from(second));
            let (sd, factor) = (variance.sqrt(), moderation(variance));
            let mut terms =
                vec![Term::new(message!("gp.term.moderation", class: second, sd: sd, factor: factor), Vec::new())];
            terms.extend(row_terms(model, &k, factor, second));
            if outputs > 2 {
                let absent = |class: u8| if classes.contains(&class) { 0.0 } else { f64::NEG_INFINITY };
                terms.push(Term::new(message!("gp.term.absent"), (0..outputs as u8).map(absent).collect()));
            }
            let mean = if class == second { means[0] } else { -means[0] };
            (message!("gp.sentence.two", class: class, mean: mean, sd: sd, share: scores[class]), terms, Link::Softmax)
        }
        _ => {
            let term = |(latent, &class): (usize, &u8)| {
                let (class, mean, variance) = (usize::from(class), means[latent], model.variance(latent, &k));
                let label = message!("gp.term.class", class: class, mean: mean, sd: variance.sqrt());
                Term::vote(label, class, outputs, sigmoid(mean * moderation(variance)))
            };
            let terms = classes.iter().enumerate().map(term).collect();
            (message!("gp.sentence.many", class: class, share: scores[class]), terms, Link::Share)
        }
    };
    Explanation {
        sentence: if is_tie && classes.len() > 1 { message!("gp.sentence.tie") } else { sentence },
        terms,
        link,
    }
}

/// Where σ, averaged over the functions, is at each of the `LEVELS`.
fn contours(model: &Process, plane: &Plane) -> Vec<Shape> {
    let Some(([xs, ys], grid)) = plane.lattice(SAMPLES).filter(|_| model.seen() > 0) else { return Vec::new() };
    let (section, prior, cache) =
        (Section::new(model, &grid), model.kernel.variance(), &mut model.variances[1].borrow_mut());
    let (mut variances, mut shares) = (Variances::new(&section, &grid, prior / 20.0, cache), Vec::new());
    for row in 0..SAMPLES {
        let all: &[f32] = cast_slice(variances.row(row));
        let sum = |col: usize| all[col..].iter().step_by(4 * grid.vectors()).sum::<f32>();
        let mean = |col: usize| f64::from(sum(col)) / model.latents.len() as f64;
        shares.extend((0..SAMPLES).map(|col| (mean(col).max(0.0) / prior).sqrt()));
    }
    let level = |(share, stroke): (f64, Stroke)| {
        let legend = message!("gp.contour", sd: share * model.kernel.amplitude * unit(model), share: share);
        let segments = contour(&xs, &ys, &shares, share);
        (!segments.is_empty()).then_some(Shape::Lines { stroke, class: None, segments, legend: Some(legend) })
    };
    LEVELS.into_iter().filter_map(level).collect()
}

pub(super) fn overlay(model: &Process, plane: &Plane, focus: Focus) -> Vec<Shape> {
    let (mut shapes, origin, seen) = (contours(model, plane), &model.data.origin, model.seen());
    if model.task().regresses() && seen < origin.len() {
        shapes.push(Shape::marks(Mark::Kept, origin[..seen].to_vec(), message!("gp.unseen")));
        shapes
            .extend(seen.checked_sub(1).map(|row| Shape::marks(Mark::Ring, vec![origin[row]], message!("gp.newest"))));
    }
    if let Some(probe) = focus.probe.filter(|_| seen > 0 && !plane.is_curve()) {
        let k = model.covariances(probe);
        let alphas = &model.latents[argmax(&model.means(&k))].alphas;
        let (ranked, part) = (by_influence(alphas, &k), |row: u32| (alphas[row as usize] * k[row as usize]).abs());
        let telling = ranked.iter().take(SPOKES).filter(|&&row| part(row) >= LEAST_SPOKE * part(ranked[0]));
        shapes.push(Shape::marks(
            Mark::Spoke,
            telling.map(|&row| origin[row as usize]).collect(),
            message!("gp.spokes"),
        ));
    }
    shapes
}

/// Each class's function at the probe.
fn at_probe(model: &Process, classes: &[u8], probe: &[f64]) -> View {
    let k = model.covariances(probe);
    let line = |(latent, mean): (usize, f64)| {
        let (class, variance) = (classes[latent + classes.len() - model.latents.len()], model.variance(latent, &k));
        let numbers = [mean, variance.sqrt(), sigmoid(mean), sigmoid(mean * moderation(variance))].map(Value::from);
        TableRow::new([message!("gp.class", class: usize::from(class)).into()].into_iter().chain(numbers).collect())
    };
    let header = [
        message!("gp.head.class"),
        message!("gp.head.mean"),
        message!("gp.head.sd"),
        message!("gp.head.sure"),
        message!("gp.head.averaged"),
    ];
    let rows = model.means(&k).into_iter().enumerate().map(line).collect();
    View::Table { title: message!("gp.atProbe"), header: header.map(Value::from).to_vec(), rows }
}

pub(super) fn views(model: &Process, focus: Focus) -> Vec<View> {
    let Kernel { length_scale, amplitude, .. } = model.kernel;
    let mut lines = vec![message!("gp.formula", amplitude: amplitude, length: length_scale)];
    lines.extend(model.evidence.last().map(|&evidence| message!("gp.evidence", evidence: evidence)));
    let mut views = vec![View::Text { title: message!("gp.prior"), lines }];

    let (x, y) = (0..=64).map(|i| f64::from(i) / 16.0).map(|d| (d * length_scale, (-d * d / 2.0).exp())).unzip();
    let bell = vec![Series { name: message!("gp.correlation"), x, y }];
    views.push(View::curve(message!("gp.bell"), message!("gp.distance"), message!("gp.correlation"), bell));
    if let (Target::Classes(classes), false) = (&model.target, model.evidence.is_empty()) {
        let series = vec![Series::by_step(message!("gp.logLikelihood"), 1, &model.evidence)];
        views.push(View::curve(message!("gp.newton"), message!("gp.newtonStep"), message!("gp.logLikelihood"), series));
        views.extend(focus.probe.map(|probe| at_probe(model, classes, probe)));
    }
    views
}
