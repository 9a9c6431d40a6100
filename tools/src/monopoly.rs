//! Monopoly without its screens: the arena for computer players, linked games, and the referee for scenarios.

pub mod arena;
pub mod linked;
pub mod referee;
pub mod tune;
