//! Naive Bayes's working at the probe: each class's product, its share of their sum, and where the factors come from.

use super::Bayes;
use super::likelihood::{Gaussian, LEAST_COUNT, Likelihood};
use super::show::explain;
use super::show_learning::{Counts, OPEN_COLUMNS, WRITTEN_COLUMNS, prior, training, update};
use crate::core::show::{Equation, Expr, Focus, Link, Meaning, Operation, Term, View, Working, leading, num, tex};
use crate::message;
use crate::numeric::top_two;
use crate::regions::Predictor;

pub(super) fn working(model: &Bayes, focus: Focus) -> Working {
    Working {
        prediction: focus.probe.map(|row| prediction(model, row)).unwrap_or_default(),
        update: update(model),
        training: training(model),
    }
}

/// A column that has something to say about the probe, with its likelihood in each class that is written out.
struct Evidence {
    column: usize,
    lines: Vec<Equation>,
}

fn prediction(model: &Bayes, row: &[f64]) -> Vec<View> {
    let mut scores = vec![0.0; model.task().classes()];
    model.scores(row, &mut scores);
    let classes: Vec<usize> = leading(&scores).into_iter().filter(|&class| model.priors[class] > 0.0).collect();
    let tells = |&j: &usize| !row[j].is_nan() && model.likelihoods[j].parameters() > 0;
    let evidence =
        |column: usize| Evidence { column, lines: likelihoods(model, column, row[column], &classes, &scores) };
    let evidence: Vec<Evidence> = (0..model.likelihoods.len()).filter(tells).map(evidence).collect();

    let explanation = explain(model, row);
    // The prior, and then a term for each column.
    let terms = |class: usize| explanation.terms.iter().filter_map(move |term| term.values.get(class).copied());
    let mut lines = match explanation.link {
        Link::Product => products(model, &classes, &evidence, &explanation.terms),
        _ => logarithms(model, row, &classes, &|class| Expr::sum(terms(class).filter(|&log| log != 0.0).map(num))),
    };
    // Each formula is written once, for the first class.
    for (_, line) in lines.iter_mut().enumerate().filter(|(place, _)| place % classes.len() > 0) {
        (line.about, line.symbols) = (None, "".into());
    }
    let mut views = vec![View::formulas(lines)];
    let is_open = evidence.len() <= OPEN_COLUMNS;
    for Evidence { column, lines } in evidence.into_iter().take(WRITTEN_COLUMNS) {
        let (column, cell) = (&model.data.columns[column], row[column]);
        let title = message!("bayes.likelihood", column: column.title(), value: column.show(cell));
        views.push(View::foldable_formulas(title, lines, is_open));
    }
    views
}

fn products(model: &Bayes, classes: &[usize], evidence: &[Evidence], terms: &[Term]) -> Vec<Equation> {
    let (symbols, about) = match model.weights.iter().all(|&weight| weight == 1.0) {
        true => (r"`P(c)` \prod_j `P(x_j \mid c)`", message!("bayes.working.product")),
        false => (r"`P(c)` \prod_j {`P(x_j \mid c)`}^{`w_j`}", message!("bayes.working.weightedProduct")),
    };
    let joint = |(place, &class): (usize, &usize)| {
        let factor = |Evidence { column, lines }: &Evidence| {
            let (line, weight) = (&lines[place], model.weights[*column]);
            let is_density = matches!(model.likelihoods[*column], Likelihood::Gaussian(_));
            if is_density && !line.value().is_normal() {
                // A power below 1 may bring back a density that is too small to hold.
                return num(terms[1 + column].values[class]);
            }
            let chance = if is_density { num(line.value()) } else { as_one_fraction(line) };
            let chance = chance.is(r"P(x_j \mid c)", Meaning::Class(class));
            if weight == 1.0 { chance } else { Operation::Power.of([chance, num(weight).is("w_j", Meaning::Learnt)]) }
        };
        let prior = as_one_fraction(&prior(model, class)).is("P(c)", Meaning::Class(class));
        let factors = [prior].into_iter().chain(evidence.iter().map(factor));
        Equation::new(tex("s(#1)").class(class), symbols, Expr::product(factors)).about(about.clone())
    };
    let joints: Vec<Equation> = classes.iter().enumerate().map(joint).collect();
    let of = |class: usize| match classes.iter().position(|&written| written == class).map(|place| &joints[place]) {
        Some(Equation { fraction: Some([above, below]), .. }) => num((*above).into()) / num((*below).into()),
        Some(joint) => num(joint.value()),
        None => num(terms.iter().filter_map(|term| term.values.get(class)).product()),
    };
    let posterior = |&class: &usize| {
        let all = model.classes_with_rows().into_iter().map(|other| of(other).is("s(k)", Meaning::Class(other)));
        let numbers = of(class).is("s(c)", Meaning::Class(class)) / Expr::sum(all);
        Equation::new(tex(r"P(#1 \mid x)").class(class), r"\frac{`s(c)`}{\sum_k `s(k)`}", numbers)
            .about(message!("bayes.working.posterior"))
            .gives(class)
    };
    let posteriors: Vec<Equation> = classes.iter().map(posterior).collect();
    [joints, posteriors].concat()
}

/// (2 + 1) / (6 + 3 × 1) as 3 / 9, which is how the books carry it on.
fn as_one_fraction(line: &Equation) -> Expr {
    match &line.numbers {
        Some(Expr::Apply { operation: Operation::Ratio, to }) => num(to[0].value()) / num(to[1].value()),
        _ => num(line.value()),
    }
}

/// Where the products would be too small or too large to hold.
fn logarithms(model: &Bayes, row: &[f64], classes: &[usize], sum: &dyn Fn(usize) -> Expr) -> Vec<Equation> {
    let mut joints = vec![0.0; model.task().classes()];
    model.ln_joints(row, &mut joints);
    let (top, _) = top_two(&joints);
    let joint = |&class: &usize| {
        Equation::new(tex(r"\ell(#1)").class(class), r"\ln P(c) + \sum_j w_j \ln P(x_j \mid c)", sum(class))
            .about(message!("bayes.working.logarithms"))
    };
    let power = |class: usize, symbol| num(joints[class] - top).is(symbol, Meaning::Class(class)).then(Operation::Exp);
    let posterior = |&class: &usize| {
        let all = model.classes_with_rows().into_iter().map(|other| power(other, r"\ell(k) - \max \ell"));
        let symbols = r"\frac{\exp(`\ell(c) - \max \ell`)}{\sum_k \exp(`\ell(k) - \max \ell`)}";
        let numbers = power(class, r"\ell(c) - \max \ell") / Expr::sum(all);
        Equation::new(tex(r"P(#1 \mid x)").class(class), symbols, numbers).gives(class)
    };
    classes.iter().map(joint).chain(classes.iter().map(posterior)).collect()
}

/// P(cell | class) for each of the classes. A density is per unit of the user's column.
fn likelihoods(model: &Bayes, j: usize, cell: f64, classes: &[usize], scores: &[f64]) -> Vec<Equation> {
    let (column, likelihood) = (&model.data.columns[j], &model.likelihoods[j]);
    let mut lines: Vec<Equation> = if let Likelihood::Gaussian(gaussians) = likelihood {
        let density = |&class: &usize| {
            let Gaussian { mean, deviation, .. } = gaussians[class];
            let sigma = || num(deviation * column.unit).is(r"\sigma_c", Meaning::Class(class));
            let offset = num(column.unscale(cell)).is("x", Meaning::Probe)
                - num(column.unscale(mean)).is(r"\mu_c", Meaning::Class(class));
            let peak = num(1.0) / ((num(2.0) * Expr::Pi).then(Operation::Sqrt) * sigma());
            let bell = (-(offset.pow(2.0) / (num(2.0) * sigma().pow(2.0)))).then(Operation::Exp);
            let symbols =
                r"\frac{1}{\sqrt{2\pi}\,`\sigma_c`} \exp\left(-\frac{(`x` - `\mu_c`)^2}{2{`\sigma_c`}^2}\right)";
            Equation::new(tex(r"p(#1 \mid #2)").text(column.show(cell)).class(class), symbols, peak * bell)
        };
        classes.iter().map(density).collect()
    } else {
        let counts = Counts::of(model, j);
        let chance = |&class: &usize| {
            let line = counts.chance(class, cell as usize);
            // A class that is ruled out keeps a share only where the others are too.
            if !likelihood.rules_out(class, cell) || scores[class] < 1e-12 {
                return line;
            }
            Equation::new(line.left, line.symbols, num(LEAST_COUNT) / num(counts.totals[class]))
                .about(message!("bayes.working.floored", count: LEAST_COUNT))
        };
        classes.iter().map(chance).collect()
    };
    lines.iter_mut().skip(1).for_each(|line| line.symbols = "".into());
    lines
}
