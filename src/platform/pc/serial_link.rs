//! A link to one other machine, over a null-modem cable on COM1 or COM2.

use core::fmt::Display;

use crate::dos::clock::Clock;
use crate::dos::far::Text;
use crate::dos::serial::LinkPort;
use crate::link::{BAUD_RATE, Channel, Wire};
use crate::machine::{Links, Mail, Peer, Place, Role};

const NO_UART: Text = text!("This PC has no such serial port. It may be switched off in the BIOS setup.");

impl Wire for LinkPort {
    fn read(&mut self) -> Option<u8> {
        self.receive()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.send(bytes);
    }
}

#[derive(Default)]
pub struct SerialLink {
    line: Option<(LinkPort, Channel)>,
    clock: Clock,
}

impl SerialLink {
    fn channel(&mut self) -> Option<&mut Channel> {
        self.line.as_mut().map(|(_, channel)| channel)
    }
}

impl Links for SerialLink {
    fn open(&mut self, role: Role, place: Place) -> Result<(), &dyn Display> {
        self.line = None;
        let Some(port) = LinkPort::open(usize::from(place == Place::Com2), BAUD_RATE) else { return Err(&NO_UART) };
        self.line = Some((port, Channel::new(role, self.clock.ticks() as u16)));
        Ok(())
    }

    fn close(&mut self) {
        self.hang_up(Peer::FIRST);
        self.line = None;
    }

    #[inline(never)]
    fn exchange(&mut self) {
        if let Some((port, channel)) = &mut self.line {
            channel.exchange(port, self.clock.ticks());
        }
    }

    fn has_mail(&self) -> bool {
        self.line.as_ref().is_some_and(|(_, channel)| channel.has_mail())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)> {
        Some((Peer::FIRST, self.channel()?.receive(buffer)?))
    }

    fn send(&mut self, _: Peer, message: &[u8]) -> bool {
        let now = self.clock.ticks();
        let is_queued = self.channel().is_some_and(|channel| channel.send(message, now));
        // The program may think or save before it next waits.
        self.exchange();
        is_queued
    }

    fn is_all_delivered(&self) -> bool {
        self.line.as_ref().is_none_or(|(_, channel)| channel.is_all_delivered())
    }

    fn hang_up(&mut self, _: Peer) {
        if let Some(channel) = self.channel() {
            channel.hang_up();
        }
        self.exchange();
    }
}
