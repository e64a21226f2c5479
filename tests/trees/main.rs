//! ID3, C4.5, CART and the forest, against values worked by hand.

#[path = "../common/mod.rs"]
mod common;

mod forest;
mod growing;
mod pruning;
mod showing;
mod tables;
