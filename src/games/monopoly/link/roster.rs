//! Who is in the game, as one machine sees it.

use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{PlayerId, Seats};
use crate::games::monopoly::session::game::{Computers, Names, check_name, is_same_name};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub names: Names,
    pub computers: Computers,
    /// The people at this machine.
    pub here: Seats,
    /// The seats that wait for a guest.
    pub vacant: Seats,
    /// The seats that a guest has asked the host for.
    pub asked_for: Seats,
    /// How many guests have no seat.
    pub watcher_count: u8,
    /// Tells the game in progress from the one before. It is `None` in the lobby.
    pub game: Option<u8>,
}

impl Roster {
    pub fn seats(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        PlayerId::first_seats(self.names.len())
    }

    pub fn name(&self, seat: PlayerId) -> &str {
        self.names.get(seat.index()).map_or("?", |name| name.as_str())
    }

    pub fn seat_named(&self, name: &str) -> Option<PlayerId> {
        self.seats().find(|&seat| is_same_name(self.name(seat), name))
    }

    pub(super) fn is_valid(&self) -> bool {
        self.names.iter().enumerate().all(|(seat, name)| check_name(name, &self.names[..seat]).is_ok())
    }
}
