//! Who holds each seat, and whose it is. A seat changes hands only when the host says so.
//!
//! Guests hear of a change at the next [`Host::send_updates`].

use super::{Connection, Host, Progress};
use crate::games::monopoly::link::messages::{self, Refusal, Secret, ToGuest};
use crate::games::monopoly::link::{Notice, Roster};
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId, Seats};
use crate::games::monopoly::session::Level;
use crate::games::monopoly::session::game::{Game, check_name};
use crate::machine::{Links, Peer};

/// Who answers for a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Holder {
    /// A person at the host.
    #[default]
    Here,
    Computer(Level),
    Guest(Peer),
    /// The game waits for a guest.
    Vacant,
}

/// For each seat, the secret of the guest who last held it, or zero if none has.
pub type Owners = [Secret; MAX_PLAYERS];

impl Host {
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn holder(&self, seat: PlayerId) -> Holder {
        self.holders[seat.index()]
    }

    pub fn owners(&self) -> &Owners {
        &self.owners
    }

    pub fn may_add_or_remove(&self) -> bool {
        !self.has_saved_game && self.roster.game.is_none()
    }

    pub fn add_seat(&mut self, name: &str, holder: Holder) -> Result<(), Refusal> {
        if !self.may_add_or_remove() {
            return Err(Refusal::NoSuchSeat);
        }
        let name = check_name(name, &self.roster.names).map_err(|_| Refusal::BadName)?;
        self.roster.names.push(name).map_err(|_| Refusal::Full)?;
        self.set_holder(self.roster.seats().last().expect("a seat was just added"), holder);
        Ok(())
    }

    pub fn remove_seat(&mut self, seat: PlayerId) {
        self.roster.names.remove(seat.index());
        self.holders.copy_within(seat.index() + 1.., seat.index());
        self.owners.copy_within(seat.index() + 1.., seat.index());
        self.owners[MAX_PLAYERS - 1] = 0;
        self.update_roster();
    }

    /// During a game, use [`hand_over`](Self::hand_over).
    pub fn set_holder(&mut self, seat: PlayerId, holder: Holder) {
        self.holders[seat.index()] = holder;
        if let Holder::Guest(peer) = holder
            && let Some(secret) = self.connections[peer.0].secret
        {
            self.owners[seat.index()] = secret;
        }
        self.update_roster();
    }

    /// Returns who would get a seat that the host gives to a guest: one who has asked for it, or else its owner.
    pub fn guest_for(&self, seat: PlayerId) -> Holder {
        self.asker(seat).or(self.peer_with(self.owners[seat.index()])).map_or(Holder::Vacant, Holder::Guest)
    }

    /// Removes a seat's guest for good. Its seats wait for someone else, and the code changes.
    pub fn remove_owner(&mut self, links: &mut dyn Links, seat: PlayerId) {
        let secret = self.owners[seat.index()];
        self.remove_guest(links, secret);
        for owner in self.owners.iter_mut().filter(|owner| **owner == secret) {
            *owner = 0;
        }
    }

    /// Removes every guest who has no seat, for good.
    pub fn remove_watchers(&mut self, links: &mut dyn Links) {
        for peer in Peer::all() {
            if let Some(secret) = self.connections[peer.0].secret
                && !self.owners.contains(&secret)
            {
                self.remove_guest(links, secret);
            }
        }
    }

    fn remove_guest(&mut self, links: &mut dyn Links, secret: Secret) {
        while let Some(peer) = self.peer_with(secret) {
            messages::send(links, peer, &ToGuest::Refused(Refusal::Removed));
            self.forget(peer);
        }
        self.removed.write(secret);
        // Otherwise it could come back with another secret.
        links.change_code();
    }

    /// Takes the seats of a saved game, with their owners and the host's own seats if those are known.
    /// Any other seat goes to whoever in the lobby has its name.
    pub fn seat_saved_game(&mut self, game: &Game, owners: &Owners, here: Seats) {
        let mut holders = [Holder::Vacant; MAX_PLAYERS];
        for seat in game.position().seats() {
            let in_lobby = self.roster.seat_named(game.name(seat)).map(|old_seat| self.holder(old_seat));
            holders[seat.index()] = match (owners[seat.index()], in_lobby, game.computer(seat)) {
                _ if here.contains(seat) => Holder::Here,
                (0, Some(person @ (Holder::Here | Holder::Guest(_))), _) => person,
                (_, _, Some(level)) => Holder::Computer(level),
                (owner, ..) => self.peer_with(owner).map_or(Holder::Vacant, Holder::Guest),
            };
        }
        self.roster.names.clone_from(game.names());
        self.owners = *owners;
        self.has_saved_game = true;
        for seat in game.position().seats() {
            self.set_holder(seat, holders[seat.index()]);
        }
    }

    /// Starts a game that has the roster's names.
    pub fn start_game(&mut self, game: &mut Game) {
        game.computers = self.roster.computers;
        self.games_started = self.games_started.wrapping_add(1);
        self.roster.game = Some(self.games_started);
        self.update_roster();
    }

    pub fn return_to_lobby(&mut self) {
        self.roster.game = None;
        self.has_saved_game = false;
        for connection in &mut self.connections {
            connection.progress = Progress::NotAsked;
        }
        self.update_roster();
    }

    /// Gives a guest its seats back, even from a connection that has not yet been found to be lost.
    pub(super) fn return_seats(&mut self, peer: Peer, secret: Secret) {
        for seat in self.roster.seats() {
            if self.owners[seat.index()] == secret && matches!(self.holder(seat), Holder::Guest(_) | Holder::Vacant) {
                self.holders[seat.index()] = Holder::Guest(peer);
            }
        }
        self.update_roster();
    }

    pub(super) fn seat_guest(&mut self, links: &mut dyn Links, peer: Peer, name: &str) -> Result<Notice, Refusal> {
        self.connections[peer.0].name = check_name(name, &[]).map_err(|_| Refusal::BadName)?;
        self.update_roster();
        let Some(seat) = self.roster.seat_named(name) else {
            self.add_seat(name, Holder::Guest(peer))?;
            return Ok(Notice::Nothing);
        };
        // In the lobby, the host sees who has taken a seat that was nobody's, and agrees by starting.
        if self.holder(seat) == Holder::Vacant && self.owners[seat.index()] == 0 && self.roster.game.is_none() {
            self.set_holder(seat, Holder::Guest(peer));
        }
        if self.holder(seat) == Holder::Guest(peer) {
            return Ok(Notice::Nothing);
        }
        messages::send(links, peer, &ToGuest::Refused(Refusal::SeatTaken));
        Ok(Notice::AskedForSeat(seat))
    }

    pub(super) fn forget(&mut self, peer: Peer) {
        self.connections[peer.0] = Connection::default();
        for seat in self.seats_of(Holder::Guest(peer)).iter() {
            self.holders[seat.index()] = Holder::Vacant;
        }
        self.update_roster();
    }

    pub(super) fn seats_of(&self, holder: Holder) -> Seats {
        self.roster.seats().filter(|&seat| self.holder(seat) == holder).collect()
    }

    fn peer_with(&self, secret: Secret) -> Option<Peer> {
        Peer::all().find(|peer| self.connections[peer.0].secret == Some(secret))
    }

    /// Returns a guest who has given a seat's name, and does not hold it.
    fn asker(&self, seat: PlayerId) -> Option<Peer> {
        Peer::all().find(|&peer| {
            self.roster.seat_named(&self.connections[peer.0].name) == Some(seat)
                && self.holder(seat) != Holder::Guest(peer)
        })
    }

    fn update_roster(&mut self) {
        self.roster.computers = Default::default();
        for seat in self.roster.seats() {
            if let Holder::Computer(level) = self.holder(seat) {
                self.roster.computers[seat.index()] = Some(level);
            }
        }
        self.roster.here = self.seats_of(Holder::Here);
        self.roster.vacant = self.seats_of(Holder::Vacant);
        self.roster.asked_for = self.roster.seats().filter(|&seat| self.asker(seat).is_some()).collect();
        self.roster.watcher_count = 0;
        for connection in &mut self.connections {
            connection.needs_roster = connection.is_admitted();
            self.roster.watcher_count +=
                u8::from(connection.secret.is_some_and(|secret| !self.owners.contains(&secret)));
        }
    }
}
