//! Taking decisions back: one snapshot, and the moves since then to play again.

use heapless::Vec;

use super::game::Game;
use crate::games::monopoly::rules::Move;

#[derive(Default)]
pub struct Undo {
    /// The game before the first of `moves`. It means nothing while there are none.
    snapshot: Game,
    moves: Vec<Move, 12>,
}

impl Undo {
    /// To be told of each move that the rules allow, before it is made.
    pub fn note(&mut self, before: &Game, chosen: &Move) {
        // These reveal something, or took everyone's word.
        if matches!(
            chosen,
            Move::Roll(_)
                | Move::Draw(_)
                | Move::Tax(_)
                | Move::Sold { .. }
                | Move::Unsold
                | Move::WinBuilding { .. }
                | Move::TimeUp
        ) {
            return self.seal();
        }
        if self.moves.is_empty() {
            self.snapshot.copy_from(before);
        } else if self.moves.is_full() {
            self.snapshot.apply(&self.moves.remove(0), &mut |_| {}).expect("it was allowed before");
        }
        self.moves.extend([*chosen]);
    }

    /// Makes all that has been done final.
    pub fn seal(&mut self) {
        self.moves.clear();
    }

    /// Takes the last move back, and gives it with the number of events that it had reported.
    pub fn take_back(&mut self, game: &mut Game) -> Option<(Move, usize)> {
        let (last, time_left) = (self.moves.pop()?, game.time_left);
        game.copy_from(&self.snapshot);
        game.time_left = time_left;
        self.moves.iter().for_each(|made| game.apply(made, &mut |_| {}).expect("it was allowed before"));
        let mut events = 0;
        game.position().clone().apply(&last, &mut |_| events += 1).expect("it was allowed before");
        Some((last, events))
    }
}
