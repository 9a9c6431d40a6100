//! A terminal that hosts Monopoly for phones, with every seat played by reading its screen.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use super::emulator::{Emulator, Link, Phone, PtyProgram};
use super::screen::Screen;
use super::screen_player;

/// The host's name, and then the guests'.
pub const NAMES: [&str; 8] = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

/// Starts `game-night host` on the loopback interface.
pub fn start_host(program: &Path, data: &Path, port: &str) -> Result<PtyProgram> {
    fs::write(data.join("GAMES.CFG"), "SEED=1\r\nANIMATION=OFF\r\n")?;
    let arguments = ["host", "--listen", &format!("127.0.0.1:{port}"), "--name", NAMES[0]];
    PtyProgram::start(&[program.as_os_str()], data, &arguments)
}

pub struct PhoneTable {
    pub phones: Vec<Phone>,
    pub host: PtyProgram,
    pub link: Link,
    pub data: TempDir,
}

/// What [`PhoneTable::play_one_key`] did.
pub enum Played {
    /// The first roll of a phone's turn, with the time until every screen had changed.
    Roll(Duration),
    OtherKey,
    GameOver,
}

impl PhoneTable {
    /// Returns once every phone is in the lobby.
    pub fn gather(program: &Path, phone_count: usize) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let mut host = start_host(program, data.path(), "0")?;
        let link = Link::shown_by(&mut host.terminal)?;
        let phones =
            (1..=phone_count).map(|seat| Phone::join(&link, seat as u64, NAMES[seat])).collect::<Result<_>>()?;
        Ok(Self { phones, host, link, data })
    }

    /// Returns each seat's screen, once one of them asks and all the others wait for it, or the game is over.
    pub fn settled_screens(&mut self) -> Result<Vec<Screen>> {
        let mut screens = Vec::new();
        let waited = self.host.terminal.wait_on("a question on one screen", |host| {
            let guests = self.phones.iter_mut().map(Phone::screen);
            screens = [host.screen()].into_iter().chain(guests).collect::<Result<_>>()?;
            let Some(asked) = screens.iter().position(|screen| screen_player::next_key(screen).is_some()) else {
                return Ok(screens.iter().all(screen_player::is_over));
            };
            let waiting = format!("Waiting for {} to", NAMES[asked]);
            let is_settled = |screen: &Screen| screen.says(&waiting) || screen.says("Press any key to go on");
            Ok(screens.iter().enumerate().all(|(seat, screen)| seat == asked || is_settled(screen)))
        });
        waited.map_err(|error| error.context(format!("the screens are: {screens:?}")))?;
        Ok(screens)
    }

    /// Answers the next question, at whichever seat has it.
    pub fn play_one_key(&mut self) -> Result<Played> {
        let screens = self.settled_screens()?;
        let keys = screens.iter().map(screen_player::next_key);
        let Some((seat, key)) = keys.enumerate().find_map(|(seat, key)| Some((seat, key?))) else {
            return Ok(Played::GameOver);
        };
        let is_timed = seat > 0 && screens[seat].says("press Enter to roll");
        let started = Instant::now();
        match seat {
            0 => self.host.terminal.type_keys(key)?,
            _ => self.phones[seat - 1].type_keys(key)?,
        }
        for (other, old) in screens.iter().enumerate().filter(|&(other, _)| is_timed || other == seat) {
            match other {
                0 => self.host.terminal.wait_until("the key's effect", |screen| screen != old)?,
                _ => self.phones[other - 1].wait_until("the key's effect", |screen| screen != old)?,
            };
        }
        Ok(if is_timed { Played::Roll(started.elapsed()) } else { Played::OtherKey })
    }
}
