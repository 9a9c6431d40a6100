//! One end of a connection: sequence numbers, acknowledgments, resending and timeouts.
//!
//! Messages are joined into a stream, each after its length. The sender keeps every byte until it is acknowledged. If
//! no acknowledgment comes, it goes back and sends them again.

use super::Wire;
use super::frame::{self, Decoder, Header, Kind, MAX_DATA_SIZE, MAX_FRAME_SIZE};
use crate::dos::far::{FarDeque, Slots};
use crate::machine::{Loss, Mail, Role, TICKS_PER_SECOND, Ticks};

/// Only what goes to a guest needs a large queue.
const LARGE_SIZE: usize = 3584;
const SMALL_SIZE: usize = 320;
const LENGTH_SIZE: usize = size_of::<u16>();
/// The longest message to a guest, which just fits in an empty queue. The queue toward a host is smaller.
pub const MAX_MESSAGE_SIZE: usize = LARGE_SIZE - LENGTH_SIZE;
/// The most data that is on its way at once. Three frames fit in the buffer of a PC that is busy drawing.
const WINDOW: usize = 3 * MAX_DATA_SIZE;
/// The most bytes that are read in one exchange, so that a flood cannot keep the program from its other work.
const MAX_BYTES_READ: usize = 2048;

const RESEND_TIME: Ticks = TICKS_PER_SECOND / 2;
/// A frame is sent at least this often, to show that the connection is alive.
const HEARTBEAT_TIME: Ticks = TICKS_PER_SECOND;
/// It is longer than a save to a floppy, during which a PC sends nothing.
pub const SILENCE_LIMIT: Ticks = 10 * TICKS_PER_SECOND;
const OPENING_LIMIT: Ticks = 4 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    /// A guest has had no answer yet.
    Opening,
    Open,
    /// No new connection starts until the loss has been reported.
    Ended(Loss),
}

/// Its two queues are all the memory that a peer can make it use.
pub struct Channel {
    role: Role,
    state: State,
    /// The number of the latest connection. A host that has had none has `None`.
    connection: Option<u16>,
    decoder: Decoder,
    /// The time of the latest exchange.
    now: Ticks,

    /// The bytes that have not been acknowledged. The first `in_flight` of them have been sent.
    outbox: FarDeque<u8, LARGE_SIZE>,
    in_flight: usize,
    /// The offset of the outbox's first byte.
    delivered: u16,
    /// After a timeout, only one frame is sent until the peer answers.
    is_resending: bool,
    has_refused_message: bool,
    /// When the oldest byte in flight was sent, or the last acknowledgment came.
    last_progress: Ticks,
    last_sent: Ticks,

    inbox: FarDeque<u8, LARGE_SIZE>,
    received: u16,
    /// The peer should get a frame soon, even one with no data.
    owes_frame: bool,
    last_heard: Ticks,
    /// What to report if no more frames come.
    likely_loss: Loss,
}

impl Channel {
    /// A guest numbers its connections from `first_connection`, which should differ from one run to the next.
    #[inline(never)] // The PC has far memory for one channel only.
    pub fn new(role: Role, first_connection: u16) -> Self {
        // This is the far memory that Monopoly's undo has in a game that is not linked.
        let large = FarDeque::new(Slots::shared());
        let small = far_deque![u8; SMALL_SIZE].widen();
        let (outbox, inbox) = if role == Role::Host { (large, small) } else { (small, large) };
        Self {
            role,
            state: State::Idle,
            connection: (role == Role::Guest).then_some(first_connection),
            decoder: Decoder::default(),
            now: 0,
            outbox,
            in_flight: 0,
            delivered: 0,
            is_resending: false,
            has_refused_message: false,
            last_progress: 0,
            last_sent: 0,
            inbox,
            received: 0,
            owes_frame: false,
            last_heard: 0,
            likely_loss: Loss::Silence,
        }
    }

    /// Returns whether it has no connection, and nothing to report about the last one.
    pub fn is_idle(&self) -> bool {
        self.state == State::Idle
    }

    fn is_connected(&self) -> bool {
        matches!(self.state, State::Opening | State::Open)
    }

    /// Queues a message for the next exchange, or returns `false` if there is no room for it.
    pub fn send(&mut self, message: &[u8], now: Ticks) -> bool {
        if self.state == State::Idle && self.role == Role::Guest {
            self.now = now;
            self.begin(State::Opening, self.connection.unwrap_or_default().wrapping_add(1));
        }
        if !self.is_connected() {
            return false;
        }
        if LENGTH_SIZE + message.len() > self.outbox.capacity() - self.outbox.len() {
            self.has_refused_message = true;
            return false;
        }
        for &byte in (message.len() as u16).to_le_bytes().iter().chain(message) {
            self.outbox.push_back_overwriting(byte);
        }
        true
    }

    pub fn is_all_delivered(&self) -> bool {
        self.outbox.is_empty()
    }

    pub fn has_mail(&self) -> bool {
        self.next_mail().is_some()
    }

    fn max_incoming(&self) -> usize {
        self.inbox.capacity() - LENGTH_SIZE
    }

    /// Messages that arrived before a loss are reported before it.
    fn next_mail(&self) -> Option<Mail> {
        if let Some((low, high)) = self.inbox.get(0).zip(self.inbox.get(1)) {
            let length = usize::from(u16::from_le_bytes([low, high]));
            if length > self.max_incoming() || self.inbox.len() >= LENGTH_SIZE + length {
                return Some(Mail::Message(length));
            }
        }
        match self.state {
            State::Ended(loss) => Some(Mail::Lost(loss)),
            _ => (self.has_refused_message && self.outbox.is_empty()).then_some(Mail::Room),
        }
    }

    /// Takes the next mail. A message that is too long for the buffer ends the connection.
    pub fn receive(&mut self, buffer: &mut [u8]) -> Option<Mail> {
        if matches!(self.next_mail()?, Mail::Message(length) if length > buffer.len().min(self.max_incoming())) {
            self.hang_up();
        }
        let mail = self.next_mail()?;
        match mail {
            Mail::Message(length) => {
                for _ in 0..LENGTH_SIZE {
                    self.inbox.pop_front();
                }
                buffer[..length].fill_with(|| self.inbox.pop_front().unwrap_or_default());
            }
            Mail::Room => self.has_refused_message = false,
            Mail::Lost(_) => {
                self.inbox.truncate(0);
                self.state = State::Idle;
            }
        }
        Some(mail)
    }

    /// Ends the connection, and drops its unread messages. The next exchange tells the peer.
    pub fn hang_up(&mut self) {
        self.inbox.truncate(0);
        self.owes_frame = self.is_connected();
        self.end(Loss::Closed);
    }

    /// Ends the connection, because the wire is known to be gone.
    pub fn end(&mut self, loss: Loss) {
        if self.is_connected() {
            self.state = State::Ended(loss);
            self.outbox.truncate(0);
            self.has_refused_message = false;
        }
    }

    fn begin(&mut self, state: State, connection: u16) {
        self.state = state;
        self.connection = Some(connection);
        self.in_flight = 0;
        self.delivered = 0;
        self.is_resending = false;
        self.received = 0;
        self.last_heard = self.now;
        self.likely_loss = Loss::Silence;
    }

    /// Takes in what has arrived, and sends what is due. It should be called every few ticks, or sooner.
    pub fn exchange(&mut self, wire: &mut impl Wire, now: Ticks) {
        // Time in which this end was not listening says nothing about the other end.
        let time_away = now.saturating_sub(self.now).saturating_sub(HEARTBEAT_TIME);
        self.last_heard = now.min(self.last_heard + time_away);
        self.now = now;

        let mut buffer = [0; MAX_FRAME_SIZE];
        for byte in core::iter::from_fn(|| wire.read()).take(MAX_BYTES_READ) {
            if let Some((header, data)) = self.decoder.push(byte, &mut buffer) {
                self.take_frame(&header, data);
            } else if self.likely_loss == Loss::Silence && self.state == State::Opening {
                self.likely_loss = Loss::Noise;
            }
        }
        let limit = if self.state == State::Opening { OPENING_LIMIT } else { SILENCE_LIMIT };
        if now - self.last_heard > limit {
            self.end(self.likely_loss);
        }
        while let Some(frame) = self.next_frame(&mut buffer) {
            wire.write(frame);
        }
    }

    fn take_frame(&mut self, header: &Header, data: &[u8]) {
        if header.sender == self.role {
            self.likely_loss = Loss::NoHost;
            return;
        }
        self.likely_loss = Loss::Silence;
        if self.connection != Some(header.connection) {
            if self.role == Role::Guest || header.kind != Kind::Opening {
                return;
            }
            // The guest has started again. It keeps calling until the old connection's end has been reported.
            self.end(Loss::Closed);
            if !self.is_idle() {
                return;
            }
            self.begin(State::Open, header.connection);
        }
        if header.kind == Kind::Closing {
            self.end(Loss::Closed);
        } else if self.is_connected() {
            self.state = State::Open;
            self.last_heard = self.now;
            self.take_acknowledgment(header.acknowledged);
            self.take_data(header.offset, data);
        } else {
            self.owes_frame = true;
        }
    }

    fn take_acknowledgment(&mut self, acknowledged: u16) {
        let count = usize::from(acknowledged.wrapping_sub(self.delivered));
        if count == 0 || count > self.outbox.len().min(WINDOW) {
            return;
        }
        for _ in 0..count {
            self.outbox.pop_front();
        }
        self.delivered = acknowledged;
        self.in_flight = self.in_flight.saturating_sub(count);
        self.is_resending = false;
        self.last_progress = self.now;
    }

    /// Keeps the part of the data that comes next in the stream, as far as there is room. The rest will be sent again.
    fn take_data(&mut self, offset: u16, data: &[u8]) {
        self.owes_frame |= !data.is_empty();
        let already_received = usize::from(self.received.wrapping_sub(offset));
        for &byte in data.iter().skip(already_received).take(self.inbox.capacity() - self.inbox.len()) {
            self.inbox.push_back_overwriting(byte);
            self.received = self.received.wrapping_add(1);
        }
    }

    fn next_frame<'a>(&mut self, buffer: &'a mut [u8; MAX_FRAME_SIZE]) -> Option<&'a [u8]> {
        if self.in_flight > 0 && self.now - self.last_progress >= RESEND_TIME {
            self.in_flight = 0;
            self.is_resending = true;
        }
        if self.in_flight == 0 {
            self.last_progress = self.now;
        }
        let window = if self.is_resending { MAX_DATA_SIZE } else { WINDOW };
        let length = self.outbox.len().min(window).saturating_sub(self.in_flight).min(MAX_DATA_SIZE);
        let is_heartbeat_due = self.is_connected() && self.now - self.last_sent >= HEARTBEAT_TIME;
        if length == 0 && !self.owes_frame && !is_heartbeat_due {
            return None;
        }
        let header = Header {
            sender: self.role,
            kind: match self.state {
                State::Opening => Kind::Opening,
                State::Open => Kind::Ordinary,
                State::Idle | State::Ended(_) => Kind::Closing,
            },
            connection: self.connection?,
            offset: self.delivered.wrapping_add(self.in_flight as u16),
            acknowledged: self.received,
        };
        let mut data = [0; MAX_DATA_SIZE];
        for byte in &mut data[..length] {
            *byte = self.outbox.get(self.in_flight)?;
            self.in_flight += 1;
        }
        self.owes_frame = false;
        self.last_sent = self.now;
        Some(frame::encode(&header, &data[..length], buffer))
    }
}
