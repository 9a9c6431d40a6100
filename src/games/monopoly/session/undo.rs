//! Takes moves back, by restoring one snapshot and replaying all but the last of the moves since.

use super::game::Game;
use crate::dos::far::{FarCell, FarDeque, Slots};
use crate::games::monopoly::rules::Move;

/// How many moves in a row can be taken back.
pub const MAX_UNDOS: usize = 12;

pub(super) struct Undo {
    /// The game before the first of `moves`. It is out of date while there are none.
    snapshot: FarCell<Game>,
    moves: FarDeque<Move, MAX_UNDOS>,
}

pub(super) struct UndoneMove {
    pub(super) chosen: Move,
    /// How many events the move had added to the log.
    pub(super) event_count: usize,
}

impl Undo {
    /// The snapshot takes the far memory that a link has in a linked game.
    pub(super) fn new() -> Self {
        Self { snapshot: FarCell::new(Slots::shared()), moves: far_deque![Move; MAX_UNDOS] }
    }

    /// Records a legal move that is about to be applied to `game`.
    pub(super) fn record(&mut self, game: &mut Game, chosen: &Move) {
        if self.moves.is_empty() {
            self.snapshot.with(|snapshot| snapshot.copy_from(game));
        }
        if let Some(oldest) = self.moves.push_back_overwriting(*chosen) {
            // The stack has no room to make a move while it holds a copy of the snapshot.
            self.swap_snapshot(game);
            replay(game, &oldest);
            self.swap_snapshot(game);
        }
    }

    fn swap_snapshot(&mut self, game: &mut Game) {
        self.snapshot.with(|snapshot| core::mem::swap(snapshot, game));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.moves.truncate(0);
    }

    pub(super) fn take_back(&mut self, game: &mut Game) -> Option<UndoneMove> {
        let chosen = self.moves.pop_back()?;
        // The clock does not run backward, and what was said about offers stays said.
        let time_left = game.time_left;
        let manners = *game.manners();
        let has_quick_turns = game.has_quick_turns;
        self.snapshot.with(|snapshot| game.copy_from(snapshot));
        game.time_left = time_left;
        game.has_quick_turns = has_quick_turns;
        for earlier in self.moves.iter() {
            replay(game, &earlier);
        }
        *game.manners_mut() = manners;
        let mut event_count = 0;
        let mut position = game.position().clone();
        position.apply(&chosen, &mut |_| event_count += 1).expect("the move was legal before");
        Some(UndoneMove { chosen, event_count })
    }
}

fn replay(game: &mut Game, chosen: &Move) {
    game.apply(chosen, &mut |_| {}).expect("the move was legal before");
}
