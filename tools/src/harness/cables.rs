//! Links between machines in memory, over cables that can be made to drop, damage and delay what they carry.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use game_night::link::{Channel, Wire};
use game_night::machine::{CodeError, Links, Loss, Mail, Peer, Place, Role, Ticks};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

/// The time for every cable and channel of a test. It moves only when it is told to.
#[derive(Clone, Default)]
pub struct Clock(Arc<AtomicU32>);

impl Clock {
    pub fn now(&self) -> Ticks {
        self.0.load(Ordering::SeqCst)
    }

    pub fn tick(&self) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

/// What goes wrong on a cable.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// Of every hundred frames.
    pub dropped: u32,
    /// Of every hundred frames. Each has one byte changed, added or taken out.
    pub damaged: u32,
    pub max_delay: Ticks,
    pub is_unplugged: bool,
}

struct CableState {
    faults: Faults,
    random: Xoshiro128StarStar,
    /// For each end, the bytes that are on their way to it, and when they arrive.
    in_transit: [VecDeque<(Ticks, u8)>; 2],
    /// For each end, every byte that it has sent.
    sent: [Vec<u8>; 2],
    /// For each end, whether it has yet to learn that its connection was cut.
    is_cut: [bool; 2],
}

/// One end of a cable.
#[derive(Clone)]
pub struct Plug {
    cable: Arc<Mutex<CableState>>,
    end: usize,
    clock: Clock,
}

/// Returns both ends of a new cable. The seed decides where its faults strike.
pub fn cable(clock: &Clock, seed: u64) -> [Plug; 2] {
    let random = Xoshiro128StarStar::seed_from_u64(seed);
    let state = CableState {
        faults: Faults::default(),
        random,
        in_transit: Default::default(),
        sent: Default::default(),
        is_cut: [false; 2],
    };
    let cable = Arc::new(Mutex::new(state));
    [0, 1].map(|end| Plug { cable: Arc::clone(&cable), end, clock: clock.clone() })
}

impl Plug {
    fn cable(&self) -> MutexGuard<'_, CableState> {
        self.cable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_faults(&self, faults: Faults) {
        self.cable().faults = faults;
    }

    /// Loses what is on its way, and tells both ends at once, as a broken TCP connection does.
    pub fn cut(&self) {
        let mut cable = self.cable();
        cable.in_transit = Default::default();
        cable.is_cut = [true; 2];
    }

    /// Returns every byte that has been sent to this end, including any that were lost.
    pub fn traffic(&self) -> Vec<u8> {
        self.cable().sent[1 - self.end].clone()
    }
}

impl Wire for Plug {
    fn read(&mut self) -> Option<u8> {
        let now = self.clock.now();
        self.cable().in_transit[self.end].pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, byte)| byte)
    }

    fn write(&mut self, bytes: &[u8]) {
        let CableState { faults, random, in_transit, sent, .. } = &mut *self.cable();
        sent[self.end].extend(bytes);
        if faults.is_unplugged || random.next_u32() % 100 < faults.dropped {
            return;
        }
        let mut bytes = bytes.to_vec();
        if random.next_u32() % 100 < faults.damaged {
            damage(&mut bytes, random);
        }
        let arrival = self.clock.now() + random.next_u32() % (faults.max_delay + 1);
        in_transit[1 - self.end].extend(bytes.into_iter().map(|byte| (arrival, byte)));
    }
}

/// Changes, adds or takes out one byte.
pub fn damage(bytes: &mut Vec<u8>, random: &mut impl Rng) {
    let place = random.next_u32() as usize % bytes.len().max(1);
    let byte = random.next_u32() as u8;
    match random.next_u32() % 6 {
        _ if bytes.is_empty() => bytes.push(byte),
        0 => bytes.insert(place, byte),
        1 => {
            bytes.remove(place);
        }
        2 => bytes[place] = byte,
        3 => bytes[place] = byte % 10,
        _ => bytes[place] ^= 1 << (byte % 8),
    }
}

/// The links of a machine with any number of cables in COM1, and nothing in COM2.
#[derive(Default)]
pub struct CableLinks {
    plugs: Vec<Plug>,
    /// One for each plug, while the links are open.
    channels: Vec<Channel>,
    /// What a host asks its guests for, unless it is empty.
    pub code: String,
    /// What a host invites its guests with. Unless it is empty, the cables stand for a network, at any address.
    pub link: String,
}

impl CableLinks {
    pub fn new(plugs: impl IntoIterator<Item = Plug>) -> Self {
        Self { plugs: plugs.into_iter().collect(), ..Self::default() }
    }
}

impl Links for CableLinks {
    fn has_network(&self) -> bool {
        !self.link.is_empty()
    }

    fn invitation(&self) -> &str {
        &self.link
    }

    fn invitation_link(&self) -> &str {
        &self.link
    }

    fn open(&mut self, role: Role, place: Place) -> Result<(), &dyn Display> {
        if self.plugs.is_empty() || place == Place::Com2 {
            return Err(&"This machine has no such serial port.");
        }
        self.channels = self.plugs.iter().map(|plug| Channel::new(role, plug.clock.now() as u16)).collect();
        Ok(())
    }

    fn close(&mut self) {
        self.exchange();
        self.channels.iter_mut().for_each(Channel::hang_up);
        self.exchange();
        self.channels.clear();
    }

    fn exchange(&mut self) {
        for (plug, channel) in self.plugs.iter_mut().zip(&mut self.channels) {
            let now = plug.clock.now();
            if std::mem::take(&mut plug.cable().is_cut[plug.end]) {
                channel.end(Loss::Closed);
            }
            channel.exchange(plug, now);
        }
    }

    fn has_mail(&self) -> bool {
        self.channels.iter().any(Channel::has_mail)
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)> {
        Peer::all().zip(&mut self.channels).find_map(|(peer, channel)| Some((peer, channel.receive(buffer)?)))
    }

    fn send(&mut self, peer: Peer, message: &[u8]) -> bool {
        self.channels[peer.0].send(message, self.plugs[peer.0].clock.now())
    }

    fn is_all_delivered(&self) -> bool {
        self.channels.iter().all(Channel::is_all_delivered)
    }

    fn hang_up(&mut self, peer: Peer) {
        self.channels[peer.0].hang_up();
    }

    fn code(&self) -> &str {
        &self.code
    }

    fn resume_code(&mut self, code: &str) {
        self.code = code.into();
    }

    fn change_code(&mut self) {
        if !self.code.is_empty() {
            self.code.push('2');
        }
    }

    fn secret_seed(&mut self) -> Option<u64> {
        Some(self.plugs.first()?.cable().random.next_u64())
    }

    fn check_code(&mut self, _: Peer, code: &str) -> Result<(), CodeError> {
        match code {
            _ if self.code.is_empty() || code == self.code => Ok(()),
            "" => Err(CodeError::Missing),
            _ => Err(CodeError::Wrong),
        }
    }
}
