//! How naive Bayes follows from the rows: the priors, the counts, the means and deviations, and the columns' weights.

use super::Bayes;
use super::likelihood::{Gaussian, LEAST_COUNT, Likelihood};
use super::show::LISTED_CATEGORIES;
use super::weights::{Merits, Weighting};
use crate::core::show::{Equation, Expr, Meaning, Operation, TableRow, View, leading, num, tex};
use crate::models::variance::Variance;
use crate::{Value, message};

/// Up to so many columns have their lines unfolded, and so many have any.
pub(super) const OPEN_COLUMNS: usize = 8;
pub(super) const WRITTEN_COLUMNS: usize = 40;
/// The most categories whose fractions a step works out.
const WORKED_CATEGORIES: usize = 4;

fn smoothing(model: &Bayes) -> Expr {
    num(model.alpha).is(r"\lambda", Meaning::Setting("alpha"))
}

pub(super) fn prior(model: &Bayes, class: usize) -> Equation {
    let (counts, left) = (model.data.class_weights(), tex("P(#1)").class(class));
    let (own, all) =
        (num(counts[class]).is("N_c", Meaning::Class(class)), num(counts.iter().sum()).is("N", Meaning::Plain));
    if !model.smooths_prior || model.alpha == 0.0 {
        return Equation::new(left, r"\frac{`N_c`}{`N`}", own / all);
    }
    let classes = num(model.classes_with_rows().len() as f64).is("K", Meaning::Plain);
    let numbers = (own + smoothing(model)) / (all + classes * smoothing(model));
    Equation::new(left, r"\frac{`N_c` + `\lambda`}{`N` + `K` `\lambda`}", numbers)
}

/// The weight of each class's rows in each category of one column.
pub(super) struct Counts<'a> {
    model: &'a Bayes,
    column: usize,
    levels: usize,
    counts: Vec<f64>,
    /// By class, of the rows that have the cell.
    pub totals: Vec<f64>,
}

impl<'a> Counts<'a> {
    pub(super) fn of(model: &'a Bayes, column: usize) -> Self {
        let (data, levels) = (&model.data, model.data.columns[column].levels().unwrap_or(1));
        let mut counts = vec![0.0; data.task.classes() * levels];
        for row in (0..data.rows()).filter(|&row| !data.cell(row, column).is_nan()) {
            counts[data.label(row) * levels + data.cell(row, column) as usize] += data.weights[row];
        }
        let totals = (0..data.task.classes()).map(|class| counts[class * levels..][..levels].iter().sum()).collect();
        Self { model, column, levels, totals, counts }
    }

    pub(super) fn chance(&self, class: usize, level: usize) -> Equation {
        let Self { model, column, levels, .. } = *self;
        let left = tex(r"P(#1 \mid #2)").text(model.data.columns[column].show(level as f64)).class(class);
        let own = num(self.counts[class * levels + level]).is("N_{c,x}", Meaning::Class(class));
        let all = num(self.totals[class]).is("N_c", Meaning::Class(class));
        if model.alpha >= LEAST_COUNT {
            let numbers =
                (own + smoothing(model)) / (all + num(levels as f64).is("S", Meaning::Plain) * smoothing(model));
            Equation::new(left, r"\frac{`N_{c,x}` + `\lambda`}{`N_c` + `S` `\lambda`}", numbers)
        } else if self.totals[class] > 0.0 {
            Equation::new(left, r"\frac{`N_{c,x}`}{`N_c`}", own / all)
        } else {
            Equation::new(left, r"\frac{`N_{c,x}`}{`N_c`}", num(1.0) / num(levels as f64))
                .about(message!("bayes.working.noCells", class: class))
        }
    }

    fn lines(&self, classes: &[usize]) -> Vec<TableRow> {
        let column = &self.model.data.columns[self.column];
        let line = |level: usize| {
            let name = message!("data.indicator", column: column.title(), category: column.show(level as f64));
            let count = |&class: &usize| message!("bayes.working.outOf", count: self.counts[class * self.levels + level], total: self.totals[class]);
            TableRow::new([name].into_iter().chain(classes.iter().map(count)).map(Value::from).collect())
        };
        (0..self.levels.min(LISTED_CATEGORIES)).map(line).collect()
    }
}

/// A class's mean and standard deviation in one column, in the user's units.
fn bell(model: &Bayes, j: usize, class: usize, gaussian: Gaussian) -> [Equation; 2] {
    let (data, column) = (&model.data, &model.data.columns[j]);
    let (mean, deviation) = (column.unscale(gaussian.mean), gaussian.deviation * column.unit);
    let [mu, sigma] = [r"\mu_{#1}", r"\sigma_{#1}"].map(|source| tex(source).class(class));
    let rows: Vec<usize> =
        (0..data.rows()).filter(|&row| data.label(row) == class && !data.cell(row, j).is_nan()).collect();
    if rows.is_empty() {
        let mean = Equation::new(mu, "", num(mean)).about(message!("bayes.working.wholeColumn", class: class));
        return [mean, Equation::new(sigma, "", num(deviation))];
    }
    let cell = |row: usize| column.unscale(data.cell(row, j));
    let sum = |value: &dyn Fn(usize) -> f64| rows.iter().map(|&row| data.weights[row] * value(row)).sum::<f64>();
    let written = |term: &dyn Fn(Expr) -> Expr, total: f64| {
        let weighted =
            |&row: &usize| term(num(cell(row)).is("x_i", Meaning::Row(data.origin[row]))).weighted(data.weights[row]);
        Expr::opening(rows.iter().map(weighted), total)
    };
    let (total, squared_weights) = (sum(&|_| 1.0), sum(&|row| data.weights[row]));
    let count = || num(total).is("N_c", Meaning::Class(class));
    let mean_line = Equation::new(mu, r"\frac{1}{`N_c`} \sum_i `x_i`", written(&|x| x, sum(&cell)) / count());

    let square = |x: Expr| (x - num(mean).is(r"\mu", Meaning::Class(class))).pow(2.0);
    let squares = written(&square, sum(&|row| (cell(row) - mean).powi(2)));
    let divisor = match model.variance {
        Variance::Biased => count(),
        Variance::Unbiased if total == squared_weights && total >= 2.0 => count() - num(1.0),
        Variance::Unbiased => num(model.variance.divisor(total, squared_weights)),
    };
    let (added, mut variance) = (model.added_variance * column.unit.powi(2), squares / divisor);
    if added > 0.0 {
        variance = variance + num(added).is(r"\varepsilon", Meaning::Setting("varSmoothing"));
    }
    let symbols = match (model.variance, added > 0.0) {
        (Variance::Biased, false) => r"\sqrt{\frac{\sum_i (`x_i` - `\mu`)^2}{`N_c`}}",
        (Variance::Biased, true) => r"\sqrt{\frac{\sum_i (`x_i` - `\mu`)^2}{`N_c`} + `\varepsilon`}",
        (Variance::Unbiased, false) => r"\sqrt{\frac{\sum_i (`x_i` - `\mu`)^2}{`N_c` - 1}}",
        (Variance::Unbiased, true) => r"\sqrt{\frac{\sum_i (`x_i` - `\mu`)^2}{`N_c` - 1} + `\varepsilon`}",
    };
    let is_floored = variance.value() < 0.999 * deviation.powi(2);
    let variance = if is_floored { Operation::Max.of([variance, num(deviation.powi(2))]) } else { variance };
    let about = match model.variance == Variance::Unbiased && total != squared_weights {
        _ if is_floored => Some(message!("bayes.working.leastVariance")),
        is_weighted => is_weighted.then(|| message!("bayes.working.weightedDivisor")),
    };
    [mean_line, Equation { about, ..Equation::new(sigma, symbols, variance.then(Operation::Sqrt)) }]
}

/// The largest classes, which have lines of their own.
fn written_classes(model: &Bayes) -> Vec<usize> {
    leading(&model.priors).into_iter().filter(|&class| model.priors[class] > 0.0).collect()
}

fn priors(model: &Bayes) -> Vec<Equation> {
    let mut lines: Vec<Equation> = model.classes_with_rows().into_iter().map(|class| prior(model, class)).collect();
    lines.iter_mut().skip(1).for_each(|line| line.symbols = "".into());
    lines[0].about = Some(match model.data.weights.iter().all(|&weight| weight == 1.0) {
        true => message!("bayes.working.counted"),
        false => message!("bayes.working.weighed"),
    });
    lines
}

/// What was learnt of one column.
fn learnt(model: &Bayes, j: usize) -> Vec<Equation> {
    let classes = written_classes(model);
    let (mut lines, formulas): (Vec<Equation>, _) = match &model.likelihoods[j] {
        Likelihood::Gaussian(all) => (classes.iter().flat_map(|&class| bell(model, j, class, all[class])).collect(), 2),
        Likelihood::Table(_) => {
            let counts = &Counts::of(model, j);
            let levels = 0..counts.levels.min(WORKED_CATEGORIES);
            (levels.flat_map(|level| classes.iter().map(move |&class| counts.chance(class, level))).collect(), 1)
        }
        _ => (vec![Equation::new(r"P(x_j \mid c)", "", num(1.0)).about(message!("bayes.working.silent"))], 1),
    };
    // A class with no cells has no formula to stand for the others'.
    let first = lines.iter().position(|line| !line.symbols.source.is_empty()).unwrap_or(0);
    lines.iter_mut().skip(first + formulas).for_each(|line| line.symbols = "".into());
    lines
}

fn weights(model: &Bayes, merits: &Merits) -> Vec<Equation> {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let (merit, redundancy) = (mean(&merits.own), mean(&merits.redundancies));
    let over = |value: Expr, mean: f64, none: f64| if mean > 0.0 { value / num(mean) } else { num(none) };
    let (symbols, about) = match merits.form {
        Weighting::Correlation => {
            (r"\sigma\left(\frac{`I_j`}{\bar I} - \frac{`R_j`}{\bar R}\right)", message!("bayes.working.correlation"))
        }
        Weighting::RoughSet => (r"\frac{`d_j`}{\bar d}", message!("bayes.working.roughSet")),
        _ => (r"\frac{`I_j` / `H_j`}{\bar r}", message!("bayes.working.gainRatio")),
    };
    let line = |j: usize| {
        let (own, entropy) = (merits.own[j], merits.entropies[j]);
        let numbers = match merits.form {
            Weighting::Correlation => {
                let shared = over(num(merits.redundancies[j]).is("R_j", Meaning::Plain), redundancy, 0.0);
                (over(num(own).is("I_j", Meaning::Learnt), merit, 0.0) - shared).then(Operation::Sigmoid)
            }
            Weighting::RoughSet => over(num(own).is("d_j", Meaning::Learnt), merit, 1.0),
            _ if entropy == 0.0 => over(num(0.0), merit, 1.0),
            _ => {
                over(num(own * entropy).is("I_j", Meaning::Learnt) / num(entropy).is("H_j", Meaning::Plain), merit, 1.0)
            }
        };
        Equation::new(tex("w_{#1}").text(model.data.columns[j].title()), if j == 0 { symbols } else { "" }, numbers)
    };
    let mut lines: Vec<Equation> = (0..model.data.width().min(WRITTEN_COLUMNS)).map(line).collect();
    lines[0].about = Some(match model.data.columns.iter().any(|column| column.levels().is_none()) {
        true => message!("bayes.working.binned", about: about, bins: merits.bins),
        false => about,
    });
    lines
}

pub(super) fn update(model: &Bayes) -> Vec<View> {
    vec![match (&model.merits, model.likelihoods.len()) {
        (Some(merits), _) => View::titled_formulas(message!("bayes.view.weights"), weights(model, merits)),
        (_, 0) => View::titled_formulas(message!("bayes.working.priors"), priors(model)),
        (_, count) => {
            let title = message!("bayes.working.column", column: model.data.columns[count - 1].title());
            View::titled_formulas(title, learnt(model, count - 1))
        }
    }]
}

pub(super) fn training(model: &Bayes) -> Vec<View> {
    let (classes, mut rows) = (model.classes_with_rows(), Vec::new());
    let mut views = vec![View::titled_formulas(message!("bayes.working.priors"), priors(model))];
    for (j, likelihood) in model.likelihoods.iter().enumerate().take(WRITTEN_COLUMNS) {
        match likelihood {
            Likelihood::Table(_) => rows.extend(Counts::of(model, j).lines(&classes)),
            _ => {
                let title = message!("bayes.working.column", column: model.data.columns[j].title());
                views.push(View::foldable_formulas(title, learnt(model, j), model.data.width() <= OPEN_COLUMNS));
            }
        }
    }
    if !rows.is_empty() {
        let names = classes.iter().map(|&class| message!("bayes.class", class: class));
        let header = [message!("bayes.header")].into_iter().chain(names).map(Value::from).collect();
        views.insert(1, View::Table { title: message!("bayes.working.counts"), header, rows });
    }
    views.extend(
        model.merits.iter().map(|merits| View::titled_formulas(message!("bayes.view.weights"), weights(model, merits))),
    );
    if model.data.width() > WRITTEN_COLUMNS {
        let lines = vec![message!("bayes.working.unwritten.why", count: WRITTEN_COLUMNS)];
        views.push(View::Text { title: message!("bayes.working.unwritten"), lines });
    }
    views
}
