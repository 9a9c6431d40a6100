//! The questions and menus of a turn. These open the other screens, and pass what is chosen there to the driver.

pub(crate) mod business;
mod commands;
pub(crate) mod computer;
pub(crate) mod deals;
pub(crate) mod debt;
pub(crate) mod endings;
mod hint;
pub(crate) mod interruptions;
pub(crate) mod leaving;
mod pause;
pub(crate) mod questions;
mod shortcuts;
pub(crate) mod waiting;
