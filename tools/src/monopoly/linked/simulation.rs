//! A whole linked game, in which everything that can go wrong with a link does, now and then.
//!
//! Each guest answers from its own copy of the session. So the game ends only if the copies keep up with the host.

use std::ops::Add;

use anyhow::{Context, Result, bail, ensure};
use game_night::games::monopoly::link::{Guest, Holder, Host, Notice, Status};
use game_night::games::monopoly::session::game::{Game, Name};
use game_night::games::monopoly::session::{Level, Options, Session};
use game_night::machine::{Links, Place, Role, TICKS_PER_MINUTE, TICKS_PER_SECOND, Ticks};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use super::{NAMES, answer, below, random_game};
use crate::harness::cables::{self, CableLinks, Clock, Faults, Plug};

const MAX_GUESTS: usize = 7;
/// A game that takes no step for this long has stalled.
const STALL_TIME: Ticks = 10 * TICKS_PER_MINUTE;
/// On average, each machine has some mishap once in this many ticks.
const TICKS_PER_MISHAP: usize = 1500;
const MAX_MISHAP_TIME: usize = 20 * TICKS_PER_SECOND as usize;

/// What happened in some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub steps: u64,
    pub lost_connections: u64,
    pub snapshots: u64,
    /// Those that came in the middle of an auction, an offer or a vote.
    pub snapshots_in_interruptions: u64,
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            steps: self.steps + other.steps,
            lost_connections: self.lost_connections + other.lost_connections,
            snapshots: self.snapshots + other.snapshots,
            snapshots_in_interruptions: self.snapshots_in_interruptions + other.snapshots_in_interruptions,
        }
    }
}

struct GuestMachine<'g> {
    guest: Guest,
    links: CableLinks,
    session: Session<'g>,
    names: Vec<Name>,
    secret: u64,
    is_following: bool,
    plug: Plug,
    faults: Faults,
    unplugged_until: Ticks,
    /// It does nothing at all until then, as during a save to a floppy.
    frozen_until: Ticks,
    /// Its link works but it reads no mail until then, as on a help page.
    distracted_until: Ticks,
}

impl GuestMachine<'_> {
    /// Starts the program, or starts it again with no memory of the game.
    fn start(&mut self) {
        assert!(self.links.open(Role::Guest, Place::Com1).is_ok());
        self.guest = Guest::default();
        self.is_following = false;
        self.guest.greet(&mut self.links, "", self.secret);
    }

    fn tick(&mut self, now: Ticks, random: &mut impl Rng, totals: &mut Totals) -> Result<()> {
        if below(random, TICKS_PER_MISHAP) == 0 {
            self.have_mishap(now, random);
        }
        self.plug.set_faults(Faults { is_unplugged: now < self.unplugged_until, ..self.faults });
        if now < self.frozen_until {
            return Ok(());
        }
        self.links.exchange();
        if now < self.distracted_until {
            return Ok(());
        }
        self.read_mail(totals)?;
        self.take_seats(now);
        if let Some(question) = self.session.question()
            && self.guest.is_up_to_date()
            && self.guest.roster().here.contains(question.seat)
            && !self.guest.is_waiting_for_reply()
        {
            self.guest.answer(&mut self.links, &self.session, &answer(&self.session, question, random));
        }
        Ok(())
    }

    fn have_mishap(&mut self, now: Ticks, random: &mut impl Rng) {
        let until = now + below(random, MAX_MISHAP_TIME) as Ticks;
        match below(random, 5) {
            0 => self.unplugged_until = until,
            1 => self.frozen_until = until,
            2 => self.distracted_until = until,
            3 => self.start(),
            // Its copy goes wrong, as it would with a bug. Only the checksum can show that.
            _ => {
                if let Some(&question) = self.session.question()
                    && !self.guest.roster().here.contains(question.seat)
                {
                    let _ = self.session.answer(&answer(&self.session, &question, random));
                    // Nothing follows the last step, so a copy that runs ahead to the end would stay wrong.
                    if self.session.question().is_none() {
                        self.start();
                    }
                }
            }
        }
    }

    fn read_mail(&mut self, totals: &mut Totals) -> Result<()> {
        loop {
            let was_admitted = self.guest.status() == Status::Admitted;
            let session = self.is_following.then_some(&mut self.session);
            let Some(notice) = self.guest.receive(&mut self.links, session) else { return Ok(()) };
            let status = self.guest.status();
            ensure!(matches!(status, Status::Admitted | Status::Calling(_)), "a guest gave up: {status:?}");
            totals.lost_connections += u64::from(was_admitted && status != Status::Admitted);
            if matches!(notice, Notice::Restored(_)) {
                totals.snapshots += 1;
                let is_interrupted = self.session.question().is_some_and(|question| question.kind.is_interruption());
                totals.snapshots_in_interruptions += u64::from(is_interrupted);
            }
        }
    }

    /// Does what a player in the lobby would.
    fn take_seats(&mut self, now: Ticks) {
        let roster = self.guest.roster();
        let is_seated = |name: &&Name| roster.seat_named(name).is_some_and(|seat| !roster.vacant.contains(seat));
        if self.guest.status() != Status::Admitted || !now.is_multiple_of(TICKS_PER_SECOND) {
            return;
        }
        if let Some(name) = self.names.iter().find(|name| !is_seated(name)) {
            self.guest.sit(&mut self.links, name.clone());
        } else if roster.game.is_some() && !self.is_following {
            self.is_following = true;
            self.guest.follow_game(&mut self.links);
        }
    }

    fn agrees_with(&self, host: &Session) -> bool {
        let [ours, theirs] = [self.session.game(), host.game()];
        self.guest.is_up_to_date()
            && self.session.question() == host.question()
            && ours.position() == theirs.position()
            && ours.log() == theirs.log()
            && ours.statistics() == theirs.statistics()
            && ours.manners() == theirs.manners()
            && ours.computers == theirs.computers
    }
}

/// Plays one game of at most `max_rounds`. It fails unless the game ends, with every machine in the same position.
pub fn play(seed: u64, max_rounds: u16) -> Result<Totals> {
    play_with(&mut Xoshiro128StarStar::seed_from_u64(seed), max_rounds).with_context(|| format!("linked game {seed}"))
}

fn play_with(random: &mut impl Rng, max_rounds: u16) -> Result<Totals> {
    let clock = Clock::default();
    let player_count = 2 + below(random, NAMES.len() - 1);
    let guest_count = 1 + below(random, MAX_GUESTS.min(player_count - 1));
    let mut games = vec![Game::default(); guest_count];
    let (host_plugs, mut guests): (Vec<_>, Vec<_>) =
        games.iter_mut().map(|game| new_guest(game, &clock, random)).unzip();
    let mut links = CableLinks::new(host_plugs);
    assert!(links.open(Role::Host, Place::Com1).is_ok());

    let mut host = Host::default();
    for (index, &name) in NAMES[..player_count].iter().enumerate() {
        let holder = match below(random, 3) {
            _ if index < guest_count => None,
            0 => Some(Holder::Here),
            1 => Some(Holder::Computer([Level::Easy, Level::Normal, Level::Hard][below(random, 3)])),
            _ => None,
        };
        match holder {
            Some(holder) => ensure!(host.add_seat(name, holder).is_ok()),
            None => guests[index % guest_count].names.push(Name::try_from(name)?),
        }
    }
    let mut totals = Totals::default();
    while host.roster().names.len() < player_count {
        ensure!(clock.now() < STALL_TIME, "the guests did not all join");
        clock.tick();
        links.exchange();
        while host.receive(&mut links, None, clock.now()).is_some() {}
        for guest in &mut guests {
            guest.tick(clock.now(), random, &mut totals)?;
        }
    }

    let mut game = random_game(random, host.roster().names.clone(), max_rounds);
    host.start_game(&mut game);
    let mut session = Session::new(&mut game, linked_options());
    host.send_updates(&mut links, Some(&mut session));
    let mut last_step = clock.now();
    let mut frozen_until = 0;
    while session.question().is_some() || !guests.iter().all(|guest| guest.agrees_with(&session)) {
        clock.tick();
        let now = clock.now();
        if now - last_step > STALL_TIME {
            bail!("it stalled at {:?}", session.question());
        }
        for guest in &mut guests {
            guest.tick(now, random, &mut totals)?;
        }
        if below(random, TICKS_PER_MISHAP) == 0 {
            frozen_until = now + below(random, MAX_MISHAP_TIME) as Ticks;
        }
        if now >= frozen_until {
            let steps = tick_host(&mut host, &mut links, &mut session, now, random);
            totals.steps += steps;
            last_step = if steps > 0 { now } else { last_step };
        }
    }
    Ok(totals)
}

/// Returns the host's end of its cable, too.
fn new_guest<'g>(game: &'g mut Game, clock: &Clock, random: &mut impl Rng) -> (Plug, GuestMachine<'g>) {
    let [host_plug, plug] = cables::cable(clock, random.next_u64());
    let [dropped, damaged, max_delay] = [15, 15, 8].map(|bound| below(random, bound) as u32);
    let mut guest = GuestMachine {
        guest: Guest::default(),
        links: CableLinks::new([plug.clone()]),
        session: Session::new(game, linked_options()),
        names: Vec::new(),
        secret: random.next_u64().max(1),
        is_following: false,
        plug,
        faults: Faults { dropped, damaged, max_delay, is_unplugged: false },
        unplugged_until: 0,
        frozen_until: 0,
        distracted_until: 0,
    };
    guest.start();
    (host_plug, guest)
}

/// Returns how many answers the session took.
fn tick_host(host: &mut Host, links: &mut CableLinks, session: &mut Session, now: Ticks, random: &mut impl Rng) -> u64 {
    let mut steps = 0;
    links.exchange();
    if session.question().is_some() {
        session.set_time_left(session.game().time_left.saturating_sub(1));
    }
    while let Some(notice) = host.receive(links, Some(session), now) {
        steps += u64::from(matches!(notice, Notice::Answered(_)));
    }
    let Some(&question) = session.question() else { return steps };
    match host.holder(question.seat) {
        // A computer stands in for a guest who has gone, and later gives the seat back.
        Holder::Vacant if below(random, 200) == 0 => {
            host.hand_over(links, session, question.seat, Holder::Computer(Level::Easy));
        }
        Holder::Computer(_) if is_guests_name(host.roster().name(question.seat)) && below(random, 10) == 0 => {
            host.hand_over(links, session, question.seat, host.guest_for(question.seat));
        }
        Holder::Here | Holder::Computer(_) => {
            steps += u64::from(host.play(links, session, &answer(session, &question, random)).is_ok());
        }
        Holder::Vacant | Holder::Guest(_) => {}
    }
    steps
}

/// The first name always goes to a guest.
fn is_guests_name(name: &str) -> bool {
    name == NAMES[0]
}

/// As in a real linked game, there is no undo: a guest's game may be replaced by the host's at any time.
fn linked_options() -> Options {
    Options { allows_undo: false, ..Options::default() }
}
