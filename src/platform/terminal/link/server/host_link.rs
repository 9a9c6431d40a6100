//! The [`Links`] of a browser's guest: one pipe to the host, and no way to open anything else.

use std::fmt::Display;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::link::{Channel, Wire};
use crate::machine::{Links, Loss, Mail, Peer, Place, Role};
use crate::platform::terminal::link::pipe::Pipe;
use crate::platform::terminal::ticks_since;

/// Phones lock their screens between turns. Only after this long is the host left to find the guest not connected.
const ABSENCE_LIMIT: Duration = Duration::from_secs(60);

/// When the browser was last heard from.
pub(super) struct Presence {
    started: Instant,
    seconds_from_start: AtomicU64,
}

impl Presence {
    pub(super) fn new() -> Self {
        Self { started: Instant::now(), seconds_from_start: AtomicU64::new(0) }
    }

    pub(super) fn note(&self) {
        self.seconds_from_start.store(self.started.elapsed().as_secs(), Ordering::Relaxed);
    }

    fn is_away(&self) -> bool {
        self.started.elapsed() > Duration::from_secs(self.seconds_from_start.load(Ordering::Relaxed)) + ABSENCE_LIMIT
    }
}

/// It carries nothing while the browser is away, like an unplugged cable.
struct PipeWire {
    pipe: Pipe,
    presence: Arc<Presence>,
    is_closed: bool,
}

impl Wire for PipeWire {
    fn read(&mut self) -> Option<u8> {
        let mut byte = [0];
        while self.pipe.read(&mut byte).ok()? > 0 {
            if !self.presence.is_away() {
                return Some(byte[0]);
            }
        }
        self.is_closed = true;
        None
    }

    fn write(&mut self, bytes: &[u8]) {
        if !self.presence.is_away() {
            self.pipe.write_all(bytes).expect("a pipe takes every write");
        }
    }
}

pub(super) struct HostLink {
    wire: PipeWire,
    channel: Box<Channel>,
    error: String,
    started: Instant,
}

impl HostLink {
    pub(super) fn new(pipe: Pipe, presence: Arc<Presence>) -> Self {
        let wire = PipeWire { pipe, presence, is_closed: false };
        Self { wire, channel: Box::new(Channel::new(Role::Guest, 0)), error: String::new(), started: Instant::now() }
    }

    /// Returns whether the host has dropped its end for good.
    pub(super) fn is_closed(&self) -> bool {
        self.wire.is_closed
    }
}

impl Links for HostLink {
    fn has_network(&self) -> bool {
        true
    }

    fn open(&mut self, _: Role, _: Place) -> Result<(), &dyn Display> {
        self.error = text!("This page can only join the host that it came from.").to_string();
        Err(&self.error)
    }

    fn close(&mut self) {
        self.hang_up(Peer::FIRST);
    }

    fn exchange(&mut self) {
        let was_closed = self.is_closed();
        self.channel.exchange(&mut self.wire, ticks_since(self.started));
        if self.is_closed() && !was_closed {
            self.channel.end(Loss::Closed);
        }
    }

    fn has_mail(&self) -> bool {
        self.channel.has_mail()
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)> {
        Some((Peer::FIRST, self.channel.receive(buffer)?))
    }

    fn send(&mut self, _: Peer, message: &[u8]) -> bool {
        let is_queued = self.channel.send(message, ticks_since(self.started));
        self.exchange();
        is_queued
    }

    fn is_all_delivered(&self) -> bool {
        self.channel.is_all_delivered()
    }

    fn hang_up(&mut self, _: Peer) {
        self.channel.hang_up();
        self.exchange();
    }
}
