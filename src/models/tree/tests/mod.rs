//! ID3, C4.5 and CART, against values worked by hand.

mod growing;
mod pruning;
mod showing;
pub(crate) mod tables;
mod working;
