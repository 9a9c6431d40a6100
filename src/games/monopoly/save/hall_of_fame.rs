//! The hall of fame: the richest people who have won.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::Money;
use crate::games::monopoly::session::game::{Game, GameId, Name, check_name};
use crate::machine::DateTime;
use crate::storage::records::{Body, SaveFormat};

pub(crate) const FILE: &str = "MONOPLY.HOF";

#[derive(Default, Serialize)]
pub(crate) struct HallOfFame(pub(crate) Vec<Winner, 10>);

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
    pub(crate) fn admit(&mut self, game: &Game, date: DateTime) -> bool {
        let (position, before) = (game.position(), self.0.len());
        self.0.retain(|winner| winner.game != game.id());
        let mut has_changed = self.0.len() != before;
        for player in game.people().filter(|&player| position.leaders().contains(player)) {
            let worth = position.worth(player).net();
            let place = self.0.partition_point(|winner| winner.worth >= worth);
            if place < self.0.capacity() {
                let (name, players) = (game.names()[player.index()].clone(), game.names().len() as u8);
                self.0.truncate(self.0.capacity() - 1);
                has_changed |= self
                    .0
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

    fn read(&mut self, body: &mut Body) -> Option<()> {
        body.list(&mut self.0)
    }

    fn is_legal(&self) -> bool {
        self.0.iter().all(|winner| check_name(&winner.name, &[]).is_ok())
    }
}
