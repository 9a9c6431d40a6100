//! The hall of fame: the richest people who have won.

use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::Money;
use crate::games::monopoly::session::game::{Game, GameId, Name, check_name};
use crate::machine::DateTime;
use crate::storage::records::{InPlaceVec, SaveFormat};

pub(crate) const FILE: &str = "MONOPLY.HOF";
const MAX_WINNERS: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct HallOfFame {
    pub(crate) winners: InPlaceVec<Winner, MAX_WINNERS>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Winner {
    pub(crate) name: Name,
    pub(crate) worth: Money,
    pub(crate) players: u8,
    pub(crate) rounds: u32,
    pub(crate) date: DateTime,
    pub(crate) game: GameId,
}

impl HallOfFame {
    /// Says whether anything changed. A game that was resumed and ended again counts once, at its latest.
    pub(crate) fn add_winners(&mut self, game: &Game, date: DateTime) -> bool {
        let (position, before) = (game.position(), self.winners.len());
        self.winners.retain(|winner| winner.game != game.id());
        let mut has_changed = self.winners.len() != before;
        for player in game.people().filter(|&player| position.leaders().contains(player)) {
            let worth = position.worth(player).net();
            let place = self.winners.partition_point(|winner| winner.worth >= worth);
            if place < self.winners.capacity() {
                let (name, players) = (game.names()[player.index()].clone(), game.names().len() as u8);
                self.winners.truncate(MAX_WINNERS - 1);
                has_changed |= self
                    .winners
                    .insert(place, Winner { name, worth, players, rounds: position.round(), date, game: game.id() })
                    .is_ok();
            }
        }
        has_changed
    }
}

impl SaveFormat for HallOfFame {
    const SIGNATURE: [u8; 8] = *b"GN-FAME ";
    const VERSION: u16 = 1;

    fn is_legal(&self) -> bool {
        self.winners.iter().all(|winner| check_name(&winner.name, &[]).is_ok())
    }
}
