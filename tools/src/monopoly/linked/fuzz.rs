//! Feeds damaged frames and messages to each end of a link. None may cause a panic or an impossible game.
//!
//! Each starts as a real one from a game in progress, so that it gets past the first checks.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Add;

use anyhow::{Context, Result, ensure};
use game_night::games::monopoly::link::messages::{self, ToGuest};
use game_night::games::monopoly::link::{Guest, Holder, Host, Notice, Status};
use game_night::games::monopoly::session::game::{Game, Name};
use game_night::games::monopoly::session::{Answer, Options, Session};
use game_night::link::frame::{self, Decoder, Header, Kind, MAX_DATA_SIZE, MAX_FRAME_SIZE};
use game_night::link::{Channel, MAX_MESSAGE_SIZE, Wire};
use game_night::machine::{Links, Mail, Peer, Place, Role};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use super::{NAMES, answer, below, random_game};
use crate::harness::cables::{self, Clock, damage};

const ROUNDS: u16 = 40;
const MAX_STEPS: usize = 2000;
const SECRET: u64 = 77;
const FRAMES: usize = 500;
/// How far a game is played on from a damaged snapshot that passed the checks.
const STEPS_AFTER_SNAPSHOT: usize = 10;

/// How many damaged inputs were tried, and how many of them were taken as valid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub tried: u64,
    pub taken: u64,
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { tried: self.tried + other.tried, taken: self.taken + other.taken }
    }
}

/// Links with no frames, whose messages can be changed on their way.
#[derive(Default)]
pub struct Mailbox {
    pub incoming: VecDeque<(Peer, Vec<u8>)>,
    pub outgoing: VecDeque<(Peer, Vec<u8>)>,
    pub hung_up_on: Vec<Peer>,
}

impl Links for Mailbox {
    fn open(&mut self, _: Role, _: Place) -> Result<(), &dyn Display> {
        Ok(())
    }

    fn close(&mut self) {}

    fn exchange(&mut self) {}

    fn has_mail(&self) -> bool {
        !self.incoming.is_empty()
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)> {
        let (peer, message) = self.incoming.pop_front()?;
        buffer.get_mut(..message.len())?.copy_from_slice(&message);
        Some((peer, Mail::Message(message.len())))
    }

    fn send(&mut self, peer: Peer, message: &[u8]) -> bool {
        self.outgoing.push_back((peer, message.to_vec()));
        true
    }

    fn is_all_delivered(&self) -> bool {
        self.outgoing.is_empty()
    }

    fn hang_up(&mut self, peer: Peer) {
        self.hung_up_on.push(peer);
    }
}

pub fn run(seed: u64) -> Result<Totals> {
    let random = &mut Xoshiro128StarStar::seed_from_u64(seed);
    let frames = fuzz_frames(random);
    let messages = fuzz_messages(random);
    frames.and_then(|frames| Ok(frames + messages?)).with_context(|| format!("fuzzing with seed {seed}"))
}

fn damage_some(bytes: &mut Vec<u8>, random: &mut impl Rng) {
    for _ in 0..=below(random, 3) {
        damage(bytes, random);
    }
}

/// A damaged frame must be dropped whole. A valid one with any header and data must do no harm.
fn fuzz_frames(random: &mut impl Rng) -> Result<Totals> {
    let clock = Clock::default();
    let [mut near, mut far] = cables::cable(&clock, 0);
    let mut channel = Channel::new(Role::Host, 0);
    let mut decoder = Decoder::default();
    let mut totals = Totals::default();
    for _ in 0..FRAMES {
        let header = Header {
            sender: Role::Guest,
            kind: [Kind::Opening, Kind::Ordinary, Kind::Ordinary, Kind::Closing][below(random, 4)],
            connection: below(random, 2) as u16,
            offset: (below(random, 100) as u16).wrapping_sub(50),
            acknowledged: (below(random, 400) as u16).wrapping_sub(50),
        };
        let data: Vec<u8> =
            (0..below(random, MAX_DATA_SIZE + 1)).map(|_| (random.next_u32() as u8) >> below(random, 8)).collect();
        let mut bytes = frame::encode(&header, &data, &mut [0; MAX_FRAME_SIZE]).to_vec();
        far.write(&bytes);
        damage_some(&mut bytes, random);
        far.write(&bytes);
        totals.tried += 1;
        for byte in bytes.into_iter().chain([0]) {
            if let Some(decoded) = decoder.push(byte, &mut [0; MAX_FRAME_SIZE]) {
                ensure!(decoded == (header, &data), "a damaged frame was misread");
                totals.taken += 1;
            }
        }
        clock.tick();
        channel.send(&data, clock.now());
        channel.exchange(&mut near, clock.now());
        while channel.receive(&mut [0; MAX_MESSAGE_SIZE]).is_some() {}
    }
    Ok(totals)
}

fn fuzz_messages(random: &mut impl Rng) -> Result<Totals> {
    let [mut host_links, mut guest_links] = [Mailbox::default(), Mailbox::default()];
    let mut host = Host::default();
    let mut guest = Guest::default();
    ensure!(host.add_seat(NAMES[0], Holder::Here).is_ok() && host.add_seat(NAMES[1], Holder::Here).is_ok());
    ensure!(host.add_seat(NAMES[2], Holder::Vacant).is_ok());
    let mut game = random_game(random, host.roster().names.clone(), ROUNDS);
    host.seat_saved_game(&game, &[0, 0, SECRET, 0, 0, 0, 0, 0], host.roster().here);
    host.start_game(&mut game);
    let mut session = Session::new(&mut game, Options::default());
    let mut copy = Game::default();
    let mut copy = Session::new(&mut copy, Options::default());
    guest.sit(&mut guest_links, Name::try_from(NAMES[2])?);
    guest.greet(&mut guest_links, "", SECRET);

    let mut totals = Totals::default();
    for now in 0..MAX_STEPS as u32 {
        let Some(&question) = session.question() else { break };
        let answer = answer(&session, &question, random);
        match guest.status() {
            Status::Admitted if !guest.is_up_to_date() || below(random, 4) == 0 => guest.follow_game(&mut guest_links),
            Status::Admitted if host.holder(question.seat) != Holder::Here => {
                guest.answer(&mut guest_links, &session, &answer)
            }
            Status::Admitted => {
                guest.say(&mut guest_links, "Hurry up!");
                let _ = host.play(&mut host_links, &mut session, &answer);
            }
            _ => {}
        }

        // The host gets a damaged copy of some messages first.
        for (peer, message) in guest_links.outgoing.drain(..) {
            if guest.is_up_to_date() && below(random, 2) == 0 {
                let mut damaged = message.clone();
                damage_some(&mut damaged, random);
                host_links.incoming.push_back((peer, damaged));
                let notice = host.receive(&mut host_links, Some(&mut session), now);
                totals.tried += 1;
                totals.taken += u64::from(notice != Some(Notice::Nothing));
                session.game().check().map_err(anyhow::Error::msg)?;
                if let Some(Notice::Answered(answer)) = notice {
                    ensure!(host.holder(answer.seat) == Holder::Guest(peer), "a guest answered for another seat");
                }
            }
            host_links.incoming.push_back((peer, message));
            host.receive(&mut host_links, Some(&mut session), now);
        }

        for (peer, message) in host_links.outgoing.drain(..) {
            totals = totals + fuzz_new_guest(&message, random)?;
            guest_links.incoming.push_back((peer, message));
            guest.receive(&mut guest_links, Some(&mut copy));
            ensure!(guest.status() == Status::Admitted, "a guest refused a true message");
        }
        totals = totals + fuzz_step(&mut guest, &mut copy, &session, &answer, random)?;
    }
    Ok(totals)
}

/// Gives a damaged message to a guest that is then thrown away. If it is a snapshot that passes, play must go on from it.
fn fuzz_new_guest(message: &[u8], random: &mut impl Rng) -> Result<Totals> {
    // A snapshot ends with its auction or offer, which is the part that no save has.
    let (start, end) = message.split_at(if below(random, 2) == 0 { 0 } else { message.len().saturating_sub(40) });
    let mut end = end.to_vec();
    damage_some(&mut end, random);
    let mut links = Mailbox { incoming: [(Peer::FIRST, [start, &end].concat())].into(), ..Mailbox::default() };
    let mut game = Game::default();
    let mut session = Session::new(&mut game, Options::default());
    let notice = Guest::default().receive(&mut links, Some(&mut session));
    if let Some(Notice::Chat(line)) = notice {
        ensure!(!line.to_string().contains(char::is_control), "a control code is in {line:?}");
    }
    if matches!(notice, Some(Notice::Restored(_))) && links.hung_up_on.is_empty() {
        for _ in 0..STEPS_AFTER_SNAPSHOT {
            session.game().check().map_err(anyhow::Error::msg)?;
            let Some(&question) = session.question() else { break };
            let _ = session.answer(&answer(&session, &question, random));
        }
    }
    Ok(Totals { tried: 1, taken: links.hung_up_on.is_empty().into() })
}

/// Now and then gives the guest a damaged step. It then asks for the game again.
fn fuzz_step(
    guest: &mut Guest,
    copy: &mut Session,
    session: &Session,
    answer: &Answer,
    random: &mut impl Rng,
) -> Result<Totals> {
    if below(random, 4) > 0 || !guest.is_up_to_date() {
        return Ok(Totals::default());
    }
    let step = session.step_for(session.change_for(answer));
    let mut bytes = postcard::to_slice(&step, &mut [0; messages::MAX_SIZE])?.to_vec();
    damage_some(&mut bytes, random);
    let Ok(step) = postcard::from_bytes(&bytes) else { return Ok(Totals { tried: 1, taken: 0 }) };
    let mut links = Mailbox::default();
    messages::send(&mut links, Peer::FIRST, &ToGuest::Step(step, 0));
    links.incoming = std::mem::take(&mut links.outgoing);
    guest.receive(&mut links, Some(copy));
    copy.game().check().map_err(anyhow::Error::msg)?;
    ensure!(!guest.is_up_to_date(), "a guest took a step with the wrong checksum");
    Ok(Totals { tried: 1, taken: 0 })
}
