//! The working of nearest neighbours: the first distances, and the vote.

use super::Knn;
use super::best::Neighbour;
use super::index::Members;
use super::show::ranked;
use super::space::Metric;
use crate::core::show::{Equation, Expr, Focus, Meaning, Operation, View, Working, leading, num, tex};
use crate::message;
use crate::numeric::dot;

const WRITTEN_DISTANCES: usize = 5;
const WRITTEN_COLUMNS: usize = 4;
const WRITTEN_VOTES: usize = 6;

pub(super) fn working(model: &Knn, focus: Focus) -> Working {
    Working {
        prediction: focus.probe.iter().map(|row| View::formulas(prediction(model, row))).collect(),
        update: model.judged.iter().map(|&row| View::formulas(judgement(model, row))).collect(),
        training: Vec::new(),
    }
}

fn prediction(model: &Knn, probe: &[f64]) -> Vec<Equation> {
    let (neighbours, _) = ranked(model, probe);
    let mut lines: Vec<_> =
        neighbours.iter().take(WRITTEN_DISTANCES).map(|neighbour| distance(model, probe, neighbour.row())).collect();
    lines.iter_mut().skip(1).for_each(|line| line.symbols = tex(""));
    lines[0].about = Some(match neighbours.len() > lines.len() {
        true => message!("knn.working.firstDistances", count: lines.len(), k: neighbours.len()),
        false => message!("knn.working.distances"),
    });
    lines.extend(vote(model, &neighbours));
    lines
}

fn distance(model: &Knn, probe: &[f64], row: usize) -> Equation {
    let (data, space, of_row) = (&model.data, model.space(), Meaning::Row(model.data.origin[row]));
    let gap = |a: f64, b: f64| num(a).is("x_j", Meaning::Probe) - num(b).is("x_{ij}", of_row);
    let gaps = || probe.iter().zip(data.row(row)).map(|(&a, &b)| gap(a, b));
    let sum = |terms: Vec<Expr>| Expr::short_sum(terms, WRITTEN_COLUMNS);
    let (symbols, numbers) = match space.metric {
        Metric::Euclidean => {
            (r"\sqrt{\sum_j (`x_j` - `x_{ij}`)^2}", sum(gaps().map(|gap| gap.pow(2.0)).collect()).then(Operation::Sqrt))
        }
        Metric::Manhattan => (r"\sum_j |`x_j` - `x_{ij}`|", sum(gaps().map(|gap| gap.then(Operation::Abs)).collect())),
        Metric::Chebyshev => {
            (r"\max_j |`x_j` - `x_{ij}`|", Operation::Max.of(gaps().map(|gap| gap.then(Operation::Abs))))
        }
        Metric::Cosine => {
            let length = |cells: &[f64]| num(dot(cells, cells).sqrt());
            let lengths = length(probe).is(r"\|x\|", Meaning::Probe) * length(data.row(row)).is(r"\|x_i\|", of_row);
            let product = |(&a, &b): (&f64, &f64)| num(a).is("x_j", Meaning::Probe) * num(b).is("x_{ij}", of_row);
            let cosine = sum(probe.iter().zip(data.row(row)).map(product).collect()) / lengths;
            // A row of zeros has no direction.
            let given = num(space.distance(space.key(&space.embed(probe), space.point(row))));
            (
                r"1 - \frac{\sum_j `x_j` `x_{ij}`}{`\|x\|`\, `\|x_i\|`}",
                if cosine.value().is_finite() { num(1.0) - cosine } else { given },
            )
        }
        Metric::Mahalanobis => {
            let point = space.embed(probe);
            let squares = point.iter().zip(space.point(row)).map(|(a, b)| num(a - b).is("u_j", of_row).pow(2.0));
            (
                r"\sqrt{(x - x_i)^\top S^{-1} (x - x_i)} = \sqrt{\sum_j `u_j`^2}",
                sum(squares.collect()).then(Operation::Sqrt),
            )
        }
        Metric::Gower => {
            let parts: Vec<_> = (0..probe.len()).filter_map(|j| gower_part(model, j, probe[j], row)).collect();
            let count = num(parts.len() as f64).is("m", Meaning::Plain);
            let mean = if parts.is_empty() { num(1.0) } else { num(1.0) / count * sum(parts) };
            (r"\frac{1}{`m`} \sum_j \frac{|`x_j` - `x_{ij}`|}{`R_j`}", mean)
        }
    };
    Equation::new(tex("d_{#1}").row(data.origin[row]), symbols, numbers)
}

/// A column that both rows have adds its gap over its range, or 1 for unlike categories.
fn gower_part(model: &Knn, column: usize, cell: f64, row: usize) -> Option<Expr> {
    let (space, other, of_row) = (model.space(), model.data.cell(row, column), Meaning::Row(model.data.origin[row]));
    let gap = Some((cell - other).abs()).filter(|gap| !gap.is_nan())?;
    if model.data.columns[column].categories.is_some() || space.scales[column] == 0.0 {
        return Some(num(space.mismatch(column, gap)));
    }
    let difference = num(cell).is("x_j", Meaning::Probe) - num(other).is("x_{ij}", of_row);
    Some(difference.then(Operation::Abs) / num(1.0 / space.scales[column]).is("R_j", Meaning::Plain))
}

/// The leading classes' shares of the vote, or the mean of the neighbours' values.
fn vote(model: &Knn, neighbours: &[Neighbour]) -> Vec<Equation> {
    let (data, votes) = (&model.data, model.votes(neighbours).collect::<Vec<_>>());
    let is_even = votes.iter().all(|&vote| vote == 1.0);
    let of_row = |i: usize| Meaning::Row(data.origin[neighbours[i].row()]);
    let ballot = |i: usize| num(votes[i]).is("v_i", of_row(i));
    let sum = |terms: Vec<Expr>| Expr::short_sum(terms, WRITTEN_VOTES);
    let total = match is_even {
        true => num(votes.len() as f64).is("K", Meaning::Setting("k")),
        false => num(votes.iter().sum()).is(r"\sum_i v_i", Meaning::Plain),
    };
    let mut lines = Vec::new();
    if data.task.regresses() {
        let value = |i: usize| num(data.targets[neighbours[i].row()]).is("y_i", of_row(i));
        let terms = (0..votes.len()).map(|i| if is_even { value(i) } else { ballot(i) * value(i) });
        let symbols =
            if is_even { r"\frac{1}{`K`} \sum_i `y_i`" } else { r"\frac{1}{`\sum_i v_i`} \sum_i `v_i` `y_i`" };
        lines.push(Equation::new("f(x)", symbols, num(1.0) / total * sum(terms.collect())).gives(0));
    } else {
        let mut scores = vec![0.0; data.task.classes()];
        model.tally(neighbours, &mut scores);
        for class in leading(&scores) {
            let own = (0..votes.len()).filter(|&i| data.label(neighbours[i].row()) == class);
            let (symbols, count) = match is_even {
                true => (r"\frac{`n_k`}{`K`}", num(own.count() as f64).is("n_k", Meaning::Class(class))),
                false => (r"\frac{\sum_{y_i = k} `v_i`}{`\sum_i v_i`}", sum(own.map(ballot).collect())),
            };
            let symbols = if lines.is_empty() { symbols } else { "" };
            lines.push(Equation::new(tex(r"P(#1 \mid x)").class(class), symbols, count / total.clone()).gives(class));
        }
    }
    lines[0].about = Some(match (is_even, model.by_distance) {
        (true, _) => message!("knn.working.even"),
        (false, true) => message!("knn.working.byDistance"),
        (false, false) => message!("knn.working.byWeight"),
    });
    lines
}

/// The vote that got a row added or dropped. Editing lets all the other rows vote.
fn judgement(model: &Knn, row: usize) -> Vec<Equation> {
    let (data, is_added) = (&model.data, model.members.has(row));
    let voters = if is_added { model.members.clone() } else { Members::new(vec![true; data.rows()]) };
    let mut lines = vote(model, &model.index.nearest(model.space().point(row), model.k, &voters, Some(row)));
    let (class, row) = (data.label(row), data.origin[row] + 1);
    lines[0].about = Some(match is_added {
        true => message!("knn.working.added", row: row, class: class),
        false => message!("knn.working.dropped", row: row, class: class),
    });
    lines
}
