//! Which algorithms an engine module can train. The bindings reach the models only through the
//! module's [`Offer`], so the linker leaves out the code and the settings of any that it does not hold.

use std::sync::OnceLock;

use crate::core::Algorithm;
use crate::models::ALGORITHMS;

static INSTALLED: OnceLock<&[&Algorithm]> = OnceLock::new();

pub struct Offer {
    /// Those on offer come first, and one of them fills the remaining places.
    places: [&'static Algorithm; ALGORITHMS.len()],
    count: usize,
}

impl Offer {
    /// The algorithms in a list with commas, or all if there is no list. Call it at compile time.
    pub const fn of(names: Option<&str>) -> Self {
        let (mut places, mut count, mut i) = ([ALGORITHMS[0]; ALGORITHMS.len()], 0, 0);
        while i < ALGORITHMS.len() {
            let is_offered = match names {
                Some(names) => is_listed(ALGORITHMS[i].name.as_bytes(), names.as_bytes()),
                None => true,
            };
            if is_offered {
                places[count] = ALGORITHMS[i];
                count += 1;
            }
            i += 1;
        }
        while i > count {
            i -= 1;
            places[i] = places[0];
        }
        Self { places, count }
    }

    /// A module does this as it starts.
    pub fn install(&'static self) {
        INSTALLED.get_or_init(|| &self.places[..self.count]);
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
