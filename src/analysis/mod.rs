//! What a random forest can tell about a table: which columns matter, which act together, which
//! rows are alike, what belongs in its empty cells, and what groups it falls into.
//!
//! ```
//! use boundary_lab::{Dataset, analysis::analyse, record};
//!
//! let rows: Vec<[f64; 2]> = (0..40).map(|i| [f64::from(i % 7), f64::from(i)]).collect();
//! let classes: Vec<f64> = (0..40).map(|i| f64::from(i >= 20)).collect();
//! let found = analyse(&record! { analysis: "selection" }, Dataset::numeric(&rows, &classes, 2)?)?;
//! assert_eq!(found.get("selected").unwrap().list()[0].number(), Some(1.0));
//! # Ok::<(), boundary_lab::Error>(())
//! ```

mod additive;
mod cluster;
mod columns;
mod fill;
mod gaps;
mod isolation;
mod job;
mod outliers;
mod proximity;
mod separation;
mod spectrum;
#[cfg(test)]
mod tests;
mod valley;

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use job::Job;
use serde::Serialize;

use crate::core::{Literal, Param};
use crate::data::MAX_COLUMNS;
use crate::{Dataset, Result, Value, record, refuse};

/// Proximities take time in proportion to the square of the rows, and memory to rows × trees.
const MAX_COMPARED_ROWS: usize = 10_000;
const MAX_PLACED_ROWS: usize = 10_000_000;

const FOREST_SPEC: Param = Param::model("forest", Literal::Record(&[])).rare();

/// Straight-line code that can be left at each [`Job::pause`] and taken up again.
type Work = Pin<Box<dyn Future<Output = Result<Value>>>>;

/// An analysis's description of itself.
#[derive(Serialize)]
pub struct Method {
    pub name: &'static str,
    pub params: &'static [Param],
    /// Whether it compares rows, which limits their number, rather than columns, which needs a target.
    #[serde(skip)]
    compares_rows: bool,
    #[serde(skip)]
    start: fn(Rc<Job>) -> Work,
}

pub const METHODS: &[Method] = &[
    Method {
        name: "selection",
        params: &[
            Param::real("drop", 0.2, 0.0, 0.9),
            Param::integer("minColumns", 1, 1, MAX_COLUMNS as u32).slider(1.0, 20.0),
            FOREST_SPEC,
        ],
        compares_rows: false,
        start: |job| Box::pin(columns::select(job)),
    },
    Method {
        name: "interactions",
        params: &[Param::integer("columns", 10, 2, 30), FOREST_SPEC],
        compares_rows: false,
        start: |job| Box::pin(columns::interactions(job)),
    },
    Method {
        name: "proximity",
        params: &[Param::flag("unlabelled", false), Param::integer("nearest", 5, 0, 50).rare(), FOREST_SPEC],
        compares_rows: true,
        start: |job| Box::pin(outliers::survey(job)),
    },
    Method {
        name: "fill",
        params: &[Param::integer("rounds", 5, 1, 20), Param::flag("unlabelled", true), FOREST_SPEC],
        compares_rows: true,
        start: |job| Box::pin(fill::fill(job)),
    },
    Method {
        name: "cluster",
        params: &[
            Param::integer("clusters", 2, 2, cluster::MAX_CLUSTERS as u32).default(Literal::Null).or_null(),
            FOREST_SPEC,
        ],
        compares_rows: true,
        start: |job| Box::pin(cluster::cluster(job)),
    },
];

/// Runs an analysis to its end. `docs/forest-analysis.md` describes requests and results.
pub fn analyse(request: &Value, data: Dataset) -> Result<Value> {
    let mut analysis = Analysis::new(request, data)?;
    loop {
        if let Some(found) = analysis.advance()? {
            return Ok(found);
        }
    }
}

/// An analysis in progress.
pub struct Analysis {
    job: Rc<Job>,
    work: Work,
}

impl Analysis {
    /// Refuses a bad request or too many rows at once.
    pub fn new(request: &Value, data: Dataset) -> Result<Self> {
        let name = request.get("analysis").unwrap_or(&Value::Null);
        let Some(method) = METHODS.iter().find(|method| name.text() == Some(method.name)) else {
            let allowed: Vec<_> = METHODS.iter().map(|method| method.name).collect();
            refuse!("spec.value", name: "analysis", value: name.clone(), allowed: allowed);
        };
        let known: Vec<_> = method.params.iter().map(|param| param.name).collect();
        if let Some((field, _)) =
            request.fields().iter().find(|(field, _)| field != "analysis" && !known.contains(&&**field))
        {
            refuse!("spec.unknown", name: field.to_string(), algorithm: method.name, known: known);
        }
        let mut settings = record! {};
        for param in method.params {
            let value = request.get(param.name).cloned().unwrap_or_else(|| param.defaults[0].into());
            param.check(&value)?;
            settings.set(param.name, value);
        }
        let job = Rc::new(Job::new(settings, data));

        let (rows, trees) = (job.data.rows(), job.trees()?);
        let limit = MAX_COMPARED_ROWS.min(MAX_PLACED_ROWS / trees);
        if rows < 2 {
            refuse!("analysis.fewRows", count: rows);
        } else if method.compares_rows && rows > limit {
            refuse!("limit.analysisRows", count: rows, limit: limit);
        } else if !method.compares_rows && !job.has_target() {
            refuse!("analysis.noTarget");
        }
        Ok(Self { work: (method.start)(job.clone()), job })
    }

    /// Does a few milliseconds of work. Not to be called again after a result or an error.
    pub fn advance(&mut self) -> Result<Option<Value>> {
        let Poll::Ready(found) = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return Ok(None);
        };
        let mut found = found?;
        self.job.progress.set(1.0);
        found.set("notes", self.job.notes.take().into());
        Ok(Some(found))
    }

    /// An estimate from 0 to 1 that never falls.
    pub fn progress(&self) -> f64 {
        self.job.progress.get()
    }
}
