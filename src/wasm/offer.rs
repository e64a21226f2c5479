//! Which algorithms an engine module can train. The bindings reach the models only through the
//! module's [`Offer`], so the linker leaves out the code of any that it does not hold.

use std::rc::Rc;
use std::sync::OnceLock;

use crate::core::{Algorithm, Estimator, Training};
use crate::data::Accepts;
use crate::models::ALGORITHMS;
use crate::{Dataset, Result};

static INSTALLED: OnceLock<[&Algorithm; ALGORITHMS.len()]> = OnceLock::new();

/// Describes every algorithm, since any module lists them all and checks their specs.
pub struct Offer([Algorithm; ALGORITHMS.len()]);

impl Offer {
    pub const ALL: Self = {
        let (mut all, mut i) = ([*ALGORITHMS[0]; ALGORITHMS.len()], 0);
        while i < all.len() {
            all[i] = *ALGORITHMS[i];
            i += 1;
        }
        Self(all)
    };

    /// Trains only the algorithms in a list with commas. Call it at compile time.
    pub const fn only(names: &str) -> Self {
        let (Self(mut all), mut i) = (Self::ALL, 0);
        while i < all.len() {
            if !is_listed(all[i].name.as_bytes(), names.as_bytes()) {
                all[i].estimator = |_| Rc::new(LeftOut);
            }
            i += 1;
        }
        Self(all)
    }

    /// A module does this as it starts.
    pub fn install(&'static self) {
        INSTALLED.get_or_init(|| self.0.each_ref());
    }
}

pub fn algorithms() -> &'static [&'static Algorithm] {
    INSTALLED.get().map_or(&[], |algorithms| algorithms)
}

/// Written out, because `split` and `==` cannot run at compile time.
const fn is_listed(name: &[u8], mut list: &[u8]) -> bool {
    let mut unmatched = Some(name);
    loop {
        (unmatched, list) = match (unmatched, list) {
            (Some([]), [] | [b',', ..]) => return true,
            (_, []) => return false,
            (_, [b',', list @ ..]) => (Some(name), list),
            (Some([wanted, rest @ ..]), [found, list @ ..]) if *wanted == *found => (Some(rest), list),
            (_, [_, list @ ..]) => (None, list),
        };
    }
}

/// The page sends such an algorithm's fits to the whole engine.
struct LeftOut;

impl Estimator for LeftOut {
    fn accepts(&self) -> Accepts {
        unreachable!()
    }

    fn start(&self, _: Rc<Dataset>, _: u32) -> Result<Box<dyn Training>> {
        unreachable!()
    }
}
