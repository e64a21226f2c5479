//! Lets the fits of one table share its prepared rows, where they prepare them in the same way.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::Result;
use crate::data::{Accepts, Dataset, Fill, Preparation, Scale};

/// All that the prepared rows depend on, besides the table.
#[derive(PartialEq)]
pub(super) struct Treatment {
    /// The rows that undersampling and thinning left, if either was asked for.
    pub sampled: Option<Rc<[u32]>>,
    pub ignores_units: bool,
    pub scale: Scale,
    pub fill: Fill,
    pub accepts: Accepts,
}

impl Treatment {
    fn apply(&self, mut train: Dataset) -> Result<Prepared> {
        train.normalise_weights();
        // A tree that has nothing else to go by still tells neighbouring floats apart.
        if !self.ignores_units || (0..train.width()).any(|column| train.constant(column).is_none()) {
            train.level_constants();
        }
        // Scaling could change nothing but the rounding of a model that ignores units.
        let scale = if self.ignores_units { Scale::None } else { self.scale };
        let preparation = Preparation::learn(&train, scale, self.fill, self.accepts)?;
        let rows = Rc::new(preparation.apply(train));
        Ok((Rc::new(preparation), rows))
    }
}

type Prepared = (Rc<Preparation>, Rc<Dataset>);

struct Remembered {
    treatment: Treatment,
    preparation: Weak<Preparation>,
    rows: Weak<Dataset>,
}

/// What was last made of one table. It keeps nothing alive: the rows go with the last model that holds them.
#[derive(Clone, Default)]
pub(crate) struct LastPrepared(Rc<RefCell<Option<Remembered>>>);

impl LastPrepared {
    pub(super) fn prepare(&self, train: Dataset, treatment: Treatment) -> Result<Prepared> {
        let alike = self.0.take().filter(|last| last.treatment == treatment);
        let (preparation, rows) = match alike.and_then(|last| last.preparation.upgrade().zip(last.rows.upgrade())) {
            Some(prepared) => prepared,
            None => treatment.apply(train)?,
        };
        self.0.replace(Some(Remembered {
            treatment,
            preparation: Rc::downgrade(&preparation),
            rows: Rc::downgrade(&rows),
        }));
        Ok((preparation, rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{clouds, mixed};

    fn treatment(scale: Scale, accepts: Accepts) -> Treatment {
        Treatment { sampled: None, ignores_units: false, scale, fill: Fill::Auto, accepts }
    }

    #[test]
    fn rows_that_need_no_change_are_not_copied() {
        for (data, accepts) in [(clouds(60, 3, 2, 1), Accepts::NUMBERS), (mixed(60, 2, 1), Accepts::ANYTHING)] {
            let (_, rows) = LastPrepared::default().prepare(data.clone(), treatment(Scale::None, accepts)).unwrap();
            assert_eq!(rows.cells.as_ptr(), data.cells.as_ptr());
        }
    }

    #[test]
    fn only_fits_that_scale_alike_share_scaled_rows() {
        let (data, last) = (clouds(60, 3, 2, 1), LastPrepared::default());
        let scaled = |scale| last.prepare(data.clone(), treatment(scale, Accepts::NUMBERS)).unwrap();
        let [first, second, other] = [Scale::Standard, Scale::Standard, Scale::MinMax].map(scaled);
        assert!(Rc::ptr_eq(&first.1, &second.1));
        assert_ne!(other.1.cells, first.1.cells);
        assert_eq!(data.cells, clouds(60, 3, 2, 1).cells);
    }
}
