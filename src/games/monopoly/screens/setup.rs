//! Everything before the first turn: the title page, the options, saved games and a new game.

pub(crate) mod backdrop;
pub(crate) mod boards;
pub(crate) mod new_game;
pub(crate) mod options;
pub(crate) mod slots;
pub(crate) mod title;
