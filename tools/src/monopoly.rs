//! Monopoly without its screens: the arena for computer players, and the referee for scenarios.

pub mod arena;
pub mod referee;
pub mod tune;
