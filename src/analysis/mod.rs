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
mod methods;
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
pub(crate) use methods::METHODS;

use crate::core::Checked;
use crate::{Dataset, Result, Value, record, refuse};

/// Proximities take time in proportion to the square of the rows, and memory to rows × trees.
const MAX_COMPARED_ROWS: usize = 10_000;
const MAX_PLACED_ROWS: usize = 10_000_000;

/// Straight-line code that can be left at each [`Job::pause`] and taken up again.
type Work = Pin<Box<dyn Future<Output = Result<Value>>>>;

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
        let analysis = (method.start)(&Checked { values: settings, base: None }, data);
        let job = &analysis.job;

        let (rows, trees) = (job.data.rows(), job.trees()?);
        let limit = MAX_COMPARED_ROWS.min(MAX_PLACED_ROWS / trees);
        if rows < 2 {
            refuse!("analysis.fewRows", count: rows);
        } else if method.compares_rows && rows > limit {
            refuse!("limit.analysisRows", count: rows, limit: limit);
        } else if !method.compares_rows && !job.has_target() {
            refuse!("analysis.noTarget");
        }
        Ok(analysis)
    }

    /// No work is done until it is advanced.
    fn of<W: Future<Output = Result<Value>> + 'static>(job: Job, work: impl FnOnce(Rc<Job>) -> W) -> Self {
        let job = Rc::new(job);
        Self { work: Box::pin(work(job.clone())), job }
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
