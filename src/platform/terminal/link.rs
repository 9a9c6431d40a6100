//! A terminal's links to other machines: TCP connections, browsers, and a serial cable.

mod address;
mod cable;
mod codes;
mod invitation;
mod pipe;
mod server;
mod stream;

pub(crate) use server::{BrowserGame, PublicUrl};

use std::fmt::Display;
use std::net::IpAddr;
use std::thread;
use std::time::{Duration, Instant};

use super::{LINK_POLL_INTERVAL, ticks_since};
use crate::link::Channel;
use crate::machine::{CodeError, Links, Loss, MAX_PEERS, Mail, Peer, Place, Role, Ticks};
use codes::{CodeChecker, random_code};
use invitation::Invitation;
use server::{Arrival, Server};
use stream::{Stream, Target};

/// The longest that closing waits for the last messages to arrive.
const CLOSING_TIME: Duration = Duration::from_millis(300);

/// One connection, or the cable.
struct Line {
    stream: Stream,
    channel: Channel,
    /// Where a guest on the network comes from.
    source: Option<IpAddr>,
    /// It needs no code, or has given the right one. Only the other lines make way for a new one.
    is_trusted: bool,
    opened: Instant,
}

impl Line {
    fn new(stream: Stream, role: Role, source: Option<IpAddr>) -> Self {
        let channel = Channel::new(role, getrandom::u32().unwrap_or_default() as u16);
        Self { stream, channel, source, is_trusted: source.is_none(), opened: Instant::now() }
    }
}

pub(crate) struct Network {
    browser_game: BrowserGame,
    /// It must be set before listening.
    pub(crate) public_url: Option<PublicUrl>,
    listener: Option<(Server, CodeChecker)>,
    lines: [Option<Box<Line>>; MAX_PEERS],
    /// The lines are read in turn, so that a busy one cannot keep the others waiting.
    last_read: usize,
    /// The line of the invitation that is about a cable.
    cable_invitation: String,
    invitation: Invitation,
    host_address: String,
    error: String,
    started: Instant,
}

impl Network {
    pub(crate) fn new(browser_game: BrowserGame) -> Self {
        Self {
            browser_game,
            public_url: None,
            listener: None,
            lines: Default::default(),
            last_read: 0,
            cable_invitation: String::new(),
            invitation: Invitation::default(),
            host_address: String::new(),
            error: String::new(),
            started: Instant::now(),
        }
    }
}

/// Each error is a sentence for the player.
impl Network {
    /// Accepts guests who give a code, which is random unless one is chosen. An empty address is the usual port on every network.
    pub(crate) fn listen(&mut self, address: &str, chosen_code: Option<&str>) -> Result<(), String> {
        let mut checker = CodeChecker::new(&chosen_code.map_or_else(random_code, |code| Ok(code.into()))?);
        checker.is_chosen = chosen_code.is_some();
        let server = Server::start(address::listen(address)?, self.public_url.clone(), self.browser_game.clone());
        self.listener = Some((server.map_err(|error| text!("Hosting cannot start: {error}.").to_string())?, checker));
        self.write_invitation();
        Ok(())
    }

    fn set_code(&mut self, code: &str) {
        if let Some((_, checker)) = &mut self.listener {
            checker.code = code.into();
        }
        self.write_invitation();
    }

    fn write_invitation(&mut self) {
        let on_network = self.listener.as_ref().map(|(server, checker)| {
            let addresses = invitation::own_addresses(if_addrs::get_if_addrs().unwrap_or_default());
            Invitation::new(server.address, &addresses, self.public_url.as_ref(), &checker.code)
        });
        self.invitation = on_network.unwrap_or_default();
        self.invitation.text += &self.cable_invitation;
    }

    /// Connects to a host, and does so again whenever the connection is lost.
    pub(crate) fn connect(&mut self, address: &str) -> Result<(), String> {
        self.host_address = address.into();
        self.add_line(Role::Guest, Target::Host(address::resolve(address)?))
    }

    pub(crate) fn open_cable(&mut self, role: Role, device: &str) -> Result<(), String> {
        self.add_line(role, Target::Cable(device.into()))?;
        self.cable_invitation = format!("{}\n", text!("A machine can join through the cable on {device}."));
        self.write_invitation();
        Ok(())
    }

    fn add_line(&mut self, role: Role, target: Target) -> Result<(), String> {
        self.lines[Peer::FIRST.0] = Some(Box::new(Line::new(Stream::open(target)?, role, None)));
        Ok(())
    }
}

impl Network {
    pub(super) fn is_open(&self) -> bool {
        self.listener.is_some() || self.lines().next().is_some()
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter_map(Option::as_deref)
    }

    fn now(&self) -> Ticks {
        ticks_since(self.started)
    }

    /// Returns a free place for a line. If there is none, the oldest line that has given no code is closed.
    fn make_room(&mut self) -> Option<usize> {
        if let Some(free) = self.lines.iter().position(Option::is_none) {
            return Some(free);
        }
        let lines = self.lines.iter().enumerate().filter_map(|(place, line)| Some((place, line.as_ref()?)));
        let strangers = lines.filter(|(_, line)| !line.is_trusted);
        strangers.min_by_key(|(_, line)| line.opened).map(|(place, _)| place)
    }

    /// Takes one new connection at most, so that each has some time to give its code before it can be replaced.
    fn accept(&mut self) {
        if let Some((server, _)) = &self.listener
            && let Some(Arrival { stream, source }) = server.accept()
            && let Some(place) = self.make_room()
        {
            self.lines[place] = Some(Box::new(Line::new(stream, Role::Host, Some(source))));
        }
    }

    fn exchange_with(&mut self, peer: Peer) {
        let now = self.now();
        let Some(line) = &mut self.lines[peer.0] else { return };
        line.channel.exchange(&mut line.stream, now);
        if line.stream.take_failure() {
            line.channel.end(Loss::Closed);
        }
        if line.stream.is_gone() && line.channel.is_idle() {
            self.lines[peer.0] = None;
        }
    }
}

impl Links for Network {
    fn has_network(&self) -> bool {
        true
    }

    fn open(&mut self, role: Role, place: Place) -> Result<(), &dyn Display> {
        let result = match (role, place) {
            (Role::Host, Place::Address(address)) => self.listen(address, None),
            (Role::Guest, Place::Address(address)) => self.connect(address),
            (_, Place::Com1) => self.open_cable(role, "COM1"),
            (_, Place::Com2) => self.open_cable(role, "COM2"),
        };
        result.map_err(|error| -> &dyn Display {
            self.error = error;
            &self.error
        })
    }

    fn close(&mut self) {
        let started = Instant::now();
        while !self.is_all_delivered() && started.elapsed() < CLOSING_TIME {
            thread::sleep(LINK_POLL_INTERVAL);
            self.exchange();
        }
        for peer in Peer::all() {
            self.hang_up(peer);
        }
        self.lines = Default::default();
        self.listener = None;
        self.cable_invitation.clear();
        self.invitation = Invitation::default();
        self.host_address.clear();
    }

    fn exchange(&mut self) {
        self.accept();
        for peer in Peer::all() {
            self.exchange_with(peer);
        }
    }

    fn has_mail(&self) -> bool {
        self.lines().any(|line| line.channel.has_mail())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)> {
        for _ in 0..MAX_PEERS {
            self.last_read = (self.last_read + 1) % MAX_PEERS;
            let Some(line) = &mut self.lines[self.last_read] else { continue };
            let Some(mail) = line.channel.receive(buffer) else { continue };
            if let Mail::Lost(loss) = mail {
                line.is_trusted = line.source.is_none();
                if loss == Loss::Silence {
                    line.stream.reconnect();
                }
            }
            return Some((Peer(self.last_read), mail));
        }
        None
    }

    fn send(&mut self, peer: Peer, message: &[u8]) -> bool {
        let now = self.now();
        let is_queued = self.lines[peer.0].as_mut().is_some_and(|line| line.channel.send(message, now));
        self.exchange_with(peer);
        is_queued
    }

    fn is_all_delivered(&self) -> bool {
        self.lines().all(|line| line.channel.is_all_delivered())
    }

    fn hang_up(&mut self, peer: Peer) {
        if let Some(line) = &mut self.lines[peer.0] {
            line.channel.hang_up();
        }
        self.exchange_with(peer);
    }

    fn check_code(&mut self, peer: Peer, code: &str) -> Result<(), CodeError> {
        let line = self.lines[peer.0].as_mut().ok_or(CodeError::Missing)?;
        if let Some((source, (_, checker))) = line.source.zip(self.listener.as_mut()) {
            checker.check(source, code, Instant::now())?;
        }
        line.is_trusted = true;
        Ok(())
    }

    fn admit(&mut self, peer: Peer) {
        if let Some(line) = &mut self.lines[peer.0] {
            line.is_trusted = true;
        }
    }

    fn code(&self) -> &str {
        self.listener.as_ref().map_or("", |(_, checker)| &checker.code)
    }

    fn resume_code(&mut self, code: &str) {
        if self.listener.as_ref().is_some_and(|(_, checker)| !checker.is_chosen) {
            self.set_code(code);
        }
    }

    fn change_code(&mut self) {
        // An empty code lets nobody in.
        self.set_code(&random_code().unwrap_or_default());
    }

    fn host_address(&self) -> &str {
        &self.host_address
    }

    fn invitation(&self) -> &str {
        &self.invitation.text
    }

    fn invitation_link(&self) -> &str {
        &self.invitation.link
    }

    fn secret_seed(&mut self) -> Option<u64> {
        getrandom::u64().ok()
    }
}

impl Drop for Network {
    /// Tells the other ends, which on a cable could not otherwise know.
    fn drop(&mut self) {
        self.close();
    }
}
