//! What a host and a guest accept from each other, below the screens.

use anyhow::Result;
use game_night::games::monopoly::link::messages::{self, ToGuest, ToHost, VERSION};
use game_night::games::monopoly::link::{Guest, Holder, Host, Notice, Refusal, Speaker, Status};
use game_night::games::monopoly::rules::{Position, Rules, Seats};
use game_night::games::monopoly::session::game::{Game, GameId};
use game_night::games::monopoly::session::{Action, Answer, Options, Session};
use game_night::link::{Channel, MAX_MESSAGE_SIZE, SILENCE_LIMIT, Wire};
use game_night::machine::{Links, Loss, Mail, Peer, Place, Role, TICKS_PER_SECOND};
use xtask::harness::cables::{self, CableLinks, Clock};
use xtask::monopoly::linked::fuzz::{self, Mailbox};
use xtask::monopoly::linked::simulation;

use crate::monopoly::scenario_game;

const BOB: Peer = Peer(0);
const STRANGER: Peer = Peer(1);

/// A host whose guest Bob has joined and follows the game.
struct Table<'g> {
    host: Host,
    links: Mailbox,
    session: Session<'g>,
    now: u32,
}

impl<'g> Table<'g> {
    fn new(game: &'g mut Game) -> Self {
        let mut host = Host::default();
        host.add_seat("Ann", Holder::Here).unwrap();
        host.seat_saved_game(game, &[0, secret_of(BOB), 0, 0, 0, 0, 0, 0], Seats::NONE);
        host.start_game(game);
        let mut table =
            Self { host, links: Mailbox::default(), session: Session::new(game, Options::default()), now: 0 };
        for message in [ToHost::Hello { version: VERSION, code: "" }, ToHost::Sit("Bob"), ToHost::SendGame] {
            table.tell(BOB, message);
        }
        table
    }

    fn tell(&mut self, peer: Peer, message: ToHost) -> Notice {
        self.links.incoming.push_back((peer, encode(|links| messages::send(links, peer, &(message, secret_of(peer))))));
        self.host.receive(&mut self.links, Some(&mut self.session), self.now).unwrap()
    }

    fn last_sent(&self) -> &[u8] {
        &self.links.outgoing.back().unwrap().1
    }
}

/// It follows a greeting. The host ignores it after any other message.
fn secret_of(peer: Peer) -> u64 {
    1 + peer.0 as u64
}

fn encode(send: impl FnOnce(&mut Mailbox) -> bool) -> Vec<u8> {
    let mut links = Mailbox::default();
    assert!(send(&mut links));
    links.outgoing.pop_front().unwrap().1
}

fn refusal(refusal: Refusal) -> Vec<u8> {
    encode(|links| messages::send(links, BOB, &ToGuest::Refused(refusal)))
}

#[test]
fn a_sample_of_games_over_bad_cables_all_end_alike() -> Result<()> {
    let totals =
        (0..8).try_fold(simulation::Totals::default(), |sum, seed| anyhow::Ok(sum + simulation::play(seed, 15)?))?;
    assert!(totals.lost_connections > 5 && totals.snapshots_in_interruptions > 5, "{totals:?}");
    Ok(())
}

#[test]
fn a_sample_of_damaged_frames_and_messages_does_no_harm() -> Result<()> {
    let totals = fuzz::run(0)? + fuzz::run(1)?;
    assert!(totals.taken > 100 && totals.tried > 2 * totals.taken, "{totals:?}");
    Ok(())
}

#[test]
fn what_a_guest_is_sent_does_not_depend_on_the_seed() {
    let names = scenario_game("players Ann Bob; play").names().clone();
    let [first, second] = [1, 2].map(|seed| {
        let mut game =
            Game::new(Position::new(Rules::OFFICIAL, 2), names.clone(), GameId { seed, serial: seed as u32 });
        let before = game.clone();
        let sent = Table::new(&mut game).links.outgoing;
        assert_eq!(game, before, "the host must keep its secrets");
        (sent, game.dice_and_decks().clone())
    });
    assert_eq!(first.0.len(), 3, "two rosters and a snapshot");
    assert_eq!(first.0, second.0);
    assert_ne!(first.1, second.1);
}

#[test]
fn only_a_roll_reveals_the_dice() {
    let mut games = [1, 3].map(|seed| {
        let game = scenario_game("players Ann Bob; own Ann 1; play");
        Game::new(game.position().clone(), game.names().clone(), GameId { seed, serial: 0 })
    });
    assert_ne!(games[0].chance_move(), games[1].chance_move());
    let mut tables = games.each_mut().map(Table::new);
    let deed = tables[0].session.position().player(tables[0].session.position().turn()).deeds.first().unwrap();
    for (action, is_secret) in [(Action::Mortgage(deed), false), (Action::Roll, true)] {
        for table in &mut tables {
            let answer = table.session.question().unwrap().answer(action);
            table.host.play(&mut table.links, &mut table.session, &answer).unwrap();
        }
        assert_eq!(tables[0].last_sent() != tables[1].last_sent(), is_secret);
    }
}

#[test]
fn the_host_takes_only_a_legal_and_timely_answer_for_the_guests_own_seat() {
    let mut game = scenario_game("players Ann Bob; own Bob 1; play; roll 4 6");
    let mut table = Table::new(&mut game);
    let position = table.session.position().clone();
    let [ann, bob] = [0, 1].map(|seat| seat.try_into().unwrap());
    let deed = position.player(bob).deeds.first().unwrap();
    let answer = |number, seat, action| ToHost::Answer(number, Answer { seat, action });
    for message in
        [answer(0, ann, Action::EndTurn), answer(0, ann, Action::Mortgage(deed)), answer(0, bob, Action::ProposeEnding)]
    {
        assert_eq!(table.tell(BOB, message), Notice::Nothing);
    }
    assert_eq!(*table.session.position(), position);

    table.host.play(&mut table.links, &mut table.session, &Answer { seat: ann, action: Action::EndTurn }).unwrap();
    table.tell(STRANGER, ToHost::Hello { version: VERSION, code: "" });
    for (peer, message) in [
        (BOB, answer(0, bob, Action::Roll)),
        (BOB, answer(1, bob, Action::Buy)),
        (BOB, answer(1, ann, Action::Resign)),
        (STRANGER, answer(1, bob, Action::Roll)),
    ] {
        assert_eq!(table.tell(peer, message), Notice::Nothing);
    }
    assert!(matches!(table.tell(BOB, answer(1, bob, Action::Roll)), Notice::Answered(_)));
}

#[test]
fn a_peer_that_skips_the_greeting_is_sent_nothing() {
    let mut game = scenario_game("players Ann Bob; play");
    let mut table = Table::new(&mut game);
    for message in [ToHost::SendGame, ToHost::Sit("Bob"), ToHost::Chat("Hello")] {
        assert_eq!(table.tell(STRANGER, message), Notice::Nothing);
        assert_eq!(table.links.hung_up_on.pop(), Some(STRANGER));
    }
    table.tell(BOB, ToHost::Chat("Hello"));
    assert!(table.links.outgoing.iter().all(|(peer, _)| *peer == BOB));
}

#[test]
fn another_version_is_named_on_the_guests_screen() {
    let mut game = scenario_game("players Ann Bob; play");
    let mut table = Table::new(&mut game);
    table.tell(STRANGER, ToHost::Hello { version: VERSION + 1, code: "" });
    assert_eq!(table.last_sent(), refusal(Refusal::Version(VERSION)));
    // These bytes must mean the same in every version.
    assert_eq!(encode(|links| messages::send(links, BOB, &ToHost::Hello { version: 7, code: "a" })), [0, 7, 1, b'a']);
    let mut guest = Guest::default();
    guest.receive(&mut Mailbox { incoming: [(BOB, vec![0, 0, 99])].into(), ..Mailbox::default() }, None);
    let Status::Refused(refusal) = guest.status() else { panic!("it was not refused") };
    assert!(refusal.to_string().starts_with("The host has a newer version"));
}

#[test]
fn names_and_chat_are_only_text() {
    let mut host = Host::default();
    let mut game = scenario_game("players Ann Bob; play");
    let mut table = Table::new(&mut game);
    for text in ["\x1B[2J", "a\nb", "\u{9B}2J", "a\x07", "\u{202E}abc", "", &"a".repeat(49)] {
        table.now += 60 * TICKS_PER_SECOND;
        assert_eq!(table.tell(BOB, ToHost::Chat(text)), Notice::Nothing, "{text:?}");
        assert_eq!(host.add_seat(text, Holder::Guest(BOB)), Err(Refusal::BadName), "{text:?}");
    }
    let Notice::Chat(line) = table.tell(BOB, ToHost::Chat("¿Qué? {0} $5")) else { panic!("it was dropped") };
    assert_eq!(line.to_string(), "Bob: ¿Qué? {0} $5");

    let message = encode(|links| messages::send(links, BOB, &ToGuest::Chat(Speaker::Named, "Ann: \x1B[2J")));
    let mut guest = Guest::default();
    guest.receive(&mut Mailbox { incoming: [(BOB, message)].into(), ..Mailbox::default() }, None);
    assert_eq!(guest.status(), Status::BadHost);
}

#[test]
fn a_flood_of_chat_is_cut_to_five_lines_and_then_one_in_two_seconds() {
    let mut game = scenario_game("players Ann Bob; play");
    let mut table = Table::new(&mut game);
    for lines in [5, 1, 1] {
        let relayed = (0..100).filter(|_| table.tell(BOB, ToHost::Chat("Hi")) != Notice::Nothing).count();
        assert_eq!(relayed, lines);
        assert_eq!(table.last_sent(), refusal(Refusal::TooMuchChat));
        table.now += 2 * TICKS_PER_SECOND;
    }
}

#[test]
fn a_guest_refuses_a_snapshot_that_would_not_load_as_a_save() {
    let mut game = scenario_game("players Ann Bob; play");
    let mut snapshot = Table::new(&mut game).last_sent().to_vec();
    let name = snapshot.windows(3).position(|bytes| bytes == b"Bob").unwrap();
    snapshot[name..name + 3].copy_from_slice(b"Ann");
    let mut guest = Guest::default();
    let mut links = Mailbox { incoming: [(BOB, snapshot)].into(), ..Mailbox::default() };
    guest.receive(&mut links, Some(&mut Session::new(&mut game, Options::default())));
    assert_eq!((guest.status(), game.names().len()), (Status::BadHost, 0));
}

#[test]
fn a_guest_that_stops_reading_holds_nobody_up_and_then_catches_up() {
    let clock = Clock::default();
    let [mut host_links, mut guest_links] = cables::cable(&clock, 0).map(|plug| CableLinks::new([plug]));
    assert!(host_links.open(Role::Host, Place::Com1).is_ok() && guest_links.open(Role::Guest, Place::Com1).is_ok());
    let mut game = scenario_game("players Ann Bob; own Ann 1; play");
    let mut host = Host::default();
    host.seat_saved_game(&game, &Default::default(), Seats::NONE);
    host.start_game(&mut game);
    let mut session = Session::new(&mut game, Options::default());
    let mut copy = Game::default();
    let mut copy = Session::new(&mut copy, Options::default());
    let mut guest = Guest::default();
    guest.greet(&mut guest_links, "", 1);

    let seat = session.position().turn();
    let mut snapshots = 0;
    for tick in 0..2000 {
        clock.tick();
        host_links.exchange();
        guest_links.exchange();
        while host.receive(&mut host_links, Some(&mut session), tick).is_some() {}
        if tick == 10 {
            guest.follow_game(&mut guest_links);
        } else if (50..1550).contains(&tick) {
            host.play(&mut host_links, &mut session, &Answer { seat, action: Action::WantOffers(tick % 2 == 0) })
                .unwrap();
            continue;
        }
        while let Some(notice) = guest.receive(&mut guest_links, Some(&mut copy)) {
            snapshots += u32::from(matches!(notice, Notice::Restored(_)));
        }
    }
    assert_eq!(snapshots, 2, "the steps that did not fit are replaced by one snapshot");
    assert!(!copy.game().manners().wants_offers(seat));
}

#[test]
fn noise_a_web_browser_and_an_endless_frame_do_not_disturb_a_connection() {
    let clock = Clock::default();
    let [mut host_plug, mut guest_plug] = cables::cable(&clock, 0);
    let [mut host, mut guest] = [Role::Host, Role::Guest].map(|role| Channel::new(role, 0));
    let mut buffer = [0; 8];
    for noise in [&b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"[..], &[0xFF; 1500], &[0; 100], &[1, 0, 2, 0, 9, 9, 0]] {
        guest_plug.write(noise);
        guest.send(b"hello", 0);
        guest.exchange(&mut guest_plug, 0);
        host.exchange(&mut host_plug, 0);
        assert_eq!(host.receive(&mut buffer), Some(Mail::Message(5)));
        assert_eq!((&buffer[..5], host.has_mail()), (&b"hello"[..], false));
    }

    guest.send(b"too long for it", 0);
    guest.exchange(&mut guest_plug, 0);
    host.exchange(&mut host_plug, 0);
    assert_eq!(host.receive(&mut buffer), Some(Mail::Lost(Loss::Closed)));
}

#[test]
fn a_guest_tells_noise_from_silence() {
    let clock = Clock::default();
    let [mut other_plug, mut plug] = cables::cable(&clock, 0);
    let mut guest = Channel::new(Role::Guest, 0);
    let mut now = 0;
    for (reply, loss) in [(&b""[..], Loss::Silence), (b"HTTP/1.1 400 Bad Request\r\n", Loss::Noise)] {
        guest.send(b"hello", now);
        other_plug.write(reply);
        for _ in 0..SILENCE_LIMIT {
            now += 1;
            guest.exchange(&mut plug, now);
        }
        assert_eq!(guest.receive(&mut [0; MAX_MESSAGE_SIZE]), Some(Mail::Lost(loss)));
    }
}
