//! A discriminant's arithmetic, its estimates, and the classes along Fisher's direction.

use super::{Discriminant, Gaussian, Stage, fisher};
use crate::core::show::{Explanation, Link, Series, TableRow, Term, View};
use crate::numeric::{argmax, dot, extent};
use crate::regions::Predictor;
use crate::{Value, message};

const BINS: usize = 24;

pub(super) fn explain(model: &Discriminant, row: &[f64]) -> Explanation {
    let (gaussians, mut scores) = (&model.gaussians, vec![0.0; model.task().classes()]);
    model.scores(row, &mut scores);
    let (winner, squares) = (argmax(&scores), model.squared_distances(row));

    let priors = model.by_class(gaussians.iter().map(|gaussian| gaussian.prior.ln()), f64::NEG_INFINITY);
    let mut terms = vec![Term::new(message!("discriminant.term.prior"), priors)];
    if model.stage > Stage::Priors {
        let halves = model.by_class(squares.iter().map(|square| 0.0 - square / 2.0), 0.0);
        terms.insert(0, Term::new(message!("discriminant.term.distance"), halves));
    }
    // A shared covariance would add the same to every class.
    if model.stage == Stage::Separate {
        let units = model.units.iter().zip(&*model.data.columns).filter(|(unit, _)| **unit > 0.0);
        let ln_units: f64 = units.map(|(unit, column)| unit.ln() + column.unit.ln()).sum();
        let sizes = gaussians.iter().map(|gaussian| -gaussian.covariance.ln_determinant / 2.0 - ln_units);
        terms.push(Term::new(message!("discriminant.term.size"), model.by_class(sizes, 0.0)));
    }

    let closeness = model.by_class(squares.iter().map(|square| -square.sqrt()), f64::NEG_INFINITY);
    let (nearest, share) = (argmax(&closeness), scores[winner]);
    let sentence = match model.stage {
        Stage::Priors => message!("discriminant.sentence.priors", class: winner, share: share),
        _ if closeness[winner] == closeness[nearest] => {
            message!("discriminant.sentence.nearest", class: winner, distance: -closeness[winner], share: share)
        }
        Stage::Separate => message!("discriminant.sentence.denser", nearest: nearest, class: winner, share: share),
        _ => message!("discriminant.sentence.commoner", nearest: nearest, class: winner, share: share),
    };
    Explanation { sentence, terms, link: Link::Softmax }
}

/// What it has learnt, in the user's units. What the classes share has a column of its own.
fn estimates(model: &Discriminant) -> View {
    let (columns, stage, first) = (&model.data.columns, model.stage, &model.gaussians[0]);
    let line = |name: Value, cell: &dyn Fn(&Gaussian) -> Value, shared: Value| {
        let cells = [name].into_iter().chain(model.gaussians.iter().map(cell));
        TableRow::new(cells.chain((stage == Stage::Pooled).then_some(shared)).collect())
    };
    let mut rows = vec![line(message!("discriminant.prior").into(), &|own| own.prior.into(), "".into())];
    for (j, column) in columns.iter().enumerate().filter(|_| stage > Stage::Priors) {
        let deviation = |own: &Gaussian| own.covariance.entry(j, j).sqrt() * model.units[j] * column.unit;
        let cell = |own: &Gaussian| match column.show(model.centres[j] + own.mean[j] * model.units[j]) {
            mean if stage == Stage::Separate => {
                message!("discriminant.bell", mean: mean, deviation: deviation(own)).into()
            }
            mean => mean,
        };
        rows.push(line(column.title(), &cell, message!("discriminant.spread", deviation: deviation(first)).into()));
    }
    if stage > Stage::Means && columns.len() == 2 {
        let correlation = |Gaussian { covariance, .. }: &Gaussian| {
            Value::from(covariance.entry(0, 1) / (covariance.entry(0, 0) * covariance.entry(1, 1)).sqrt())
        };
        let cell = |own: &Gaussian| if stage == Stage::Separate { correlation(own) } else { "".into() };
        rows.push(line(message!("discriminant.correlation").into(), &cell, correlation(first)));
    }
    let class = |own: &Gaussian| message!("discriminant.class", class: own.class).into();
    let header = line(message!("discriminant.header").into(), &class, message!("discriminant.pooled").into()).cells;
    View::Table { title: message!("discriminant.view.table"), header, rows }
}

/// A histogram of each class along the direction, and what each column has to do with it.
fn along_fisher(model: &Discriminant) -> Option<[View; 2]> {
    let (data, covariance) = (&model.data, &model.gaussians[0].covariance);
    let direction = fisher::direction(&model.gaussians, &(0..data.width()).collect::<Vec<_>>(), covariance)?;
    let places: Vec<f64> = (0..data.rows()).map(|row| dot(&direction, &model.standardised(data.row(row)))).collect();
    let [low, high] = extent(&places);
    let width = Some((high - low) / BINS as f64).filter(|&width| width > 0.0)?;
    let histogram = |gaussian: &Gaussian| {
        // An empty bin at each end closes the outline.
        let mut y = vec![0.0; BINS + 3];
        for row in (0..data.rows()).filter(|&row| data.label(row) == gaussian.class) {
            y[1 + (((places[row] - low) / width) as usize).min(BINS - 1)] += 1.0;
        }
        let x = (0..y.len()).map(|edge| low + (edge as f64 - 1.0) * width).collect();
        Series { name: message!("discriminant.class", class: gaussian.class), x, y }
    };
    let mut projected = View::curve(
        message!("discriminant.view.projected"),
        message!("discriminant.axis.place"),
        message!("discriminant.axis.rows"),
        model.gaussians.iter().map(histogram).collect(),
    );
    if let View::Curve { stepped, .. } = &mut projected {
        *stepped = true;
    }
    let labels = data.columns.iter().map(|column| column.title()).collect();
    let values = direction.iter().enumerate().map(|(j, weight)| weight * covariance.entry(j, j).sqrt()).collect();
    Some([projected, View::Bars { title: message!("discriminant.view.direction"), labels, values }])
}

pub(super) fn views(model: &Discriminant) -> Vec<View> {
    let fisher = (model.stage == Stage::Pooled).then(|| along_fisher(model)).flatten();
    [estimates(model)].into_iter().chain(fisher.into_iter().flatten()).collect()
}
