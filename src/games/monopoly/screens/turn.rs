//! The questions and menus of a turn. These open the other screens, and pass what is chosen there to the driver.

mod business;
mod commands;
pub(crate) mod computer;
mod deals;
pub(crate) mod debt;
pub(crate) mod endings;
mod hint;
pub(crate) mod leaving;
mod pause;
pub(crate) mod questions;
mod shortcuts;
