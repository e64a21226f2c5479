//! A discriminant's arithmetic, its estimates, and the classes along Fisher's direction.

use super::{Discriminant, Gaussian, Stage, fisher};
use crate::core::show::{Explanation, Link, Series, TableRow, Term, View};
use crate::numeric::{argmax, dot, extent};
use crate::regions::Predictor;
use crate::{Value, message};

/// With more columns, the table leaves out their correlations.
const MAX_CORRELATED_COLUMNS: usize = 5;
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

/// All that it has learnt, in the user's units.
fn estimates(model: &Discriminant) -> View {
    let line = |name: Value, cell: &dyn Fn(&Gaussian) -> Value| {
        TableRow::new([name].into_iter().chain(model.gaussians.iter().map(cell)).collect())
    };
    let (columns, mut rows) =
        (&model.data.columns, vec![line(message!("discriminant.prior").into(), &|own| own.prior.into())]);
    for (j, column) in columns.iter().enumerate().filter(|_| model.stage > Stage::Priors) {
        rows.push(line(column.title(), &|Gaussian { mean, covariance, .. }| {
            let mean = column.show(model.centres[j] + mean[j] * model.units[j]);
            let deviation = covariance.entry(j, j).sqrt() * model.units[j] * column.unit;
            if model.stage == Stage::Means {
                mean
            } else {
                message!("discriminant.bell", mean: mean, deviation: deviation).into()
            }
        }));
    }
    if model.stage > Stage::Means && columns.len() <= MAX_CORRELATED_COLUMNS {
        for (i, j) in (0..columns.len()).flat_map(|i| (i + 1..columns.len()).map(move |j| (i, j))) {
            let name = message!("discriminant.correlation", first: columns[i].title(), second: columns[j].title());
            rows.push(line(name.into(), &|Gaussian { covariance, .. }| {
                (covariance.entry(i, j) / (covariance.entry(i, i) * covariance.entry(j, j)).sqrt()).into()
            }));
        }
    }
    let header =
        line(message!("discriminant.header").into(), &|own| message!("discriminant.class", class: own.class).into());
    View::Table { title: message!("discriminant.view.table"), header: header.cells, rows }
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
