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
    /// The richest is first.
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
    /// Adds the people who won a game, if they are rich enough, and returns whether the list changed.
    ///
    /// If a game is resumed and ended again, its new winners replace its old ones.
    pub(crate) fn add_winners(&mut self, game: &Game, date: DateTime) -> bool {
        let old_count = self.winners.len();
        self.winners.retain(|winner| winner.game != game.id());
        let mut has_changed = self.winners.len() != old_count;

        let position = game.position();
        for player in game.people().filter(|&player| position.leaders().contains(player)) {
            let winner = Winner {
                name: game.names()[player.index()].clone(),
                worth: position.worth(player).net(),
                players: game.names().len() as u8,
                rounds: position.round(),
                date,
                game: game.id(),
            };
            let rank = self.winners.partition_point(|other| other.worth >= winner.worth);
            if rank < MAX_WINNERS {
                self.winners.truncate(MAX_WINNERS - 1);
                self.winners.insert(rank, winner).ok().expect("room was just made");
                has_changed = true;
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
