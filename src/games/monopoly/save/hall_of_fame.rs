//! The hall of fame: the richest people who have won.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{MAX_PLAYERS, Money};
use crate::games::monopoly::session::game::{Game, GameId, Name, check_name};
use crate::machine::{DateTime, Machine};
use crate::storage::records::{self, Ancestors, SaveError, SaveFile, SaveFormat};

pub(crate) const FILE: &str = "MONOPLY.HOF";
pub(crate) const WINNERS_SHOWN: usize = 10;
/// Those whom a game's winners push off the list come back if that game is played on.
const MAX_WINNERS: usize = WINNERS_SHOWN + MAX_PLAYERS;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct HallOfFame {
    /// The richest is first.
    pub(crate) winners: Vec<Winner, MAX_WINNERS>,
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

/// Brings the file up to date with a game: its winners are in it only while it is over.
///
/// The file is read and written with no wait between, so several windows can share it.
#[inline(never)] // Holds the list.
pub(crate) fn update(machine: &mut dyn Machine, game: &Game, is_over: bool) -> Result<(), SaveError> {
    let mut hall = HallOfFame::default();
    let mut file = SaveFile::load(machine.files(), FILE, &mut hall)?;
    if hall.set_winners(game, is_over, machine.now()) {
        let encode = |body: &mut [u8]| records::append(body, &mut 0, &hall);
        file.store::<HallOfFame>(machine.files(), FILE, 1, Ancestors::default(), encode)?;
    }
    Ok(())
}

impl HallOfFame {
    /// Replaces a game's entries with the people who won it, if they are rich enough. Returns whether that is a change.
    fn set_winners(&mut self, game: &Game, is_over: bool, date: DateTime) -> bool {
        let position = game.position();
        let old_count = self.winners.len();
        self.winners.retain(|winner| winner.game != game.id());
        let mut has_changed = self.winners.len() < old_count;
        let leaders = position.leaders();
        for player in game.people().filter(|&player| is_over && leaders.contains(player)) {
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
