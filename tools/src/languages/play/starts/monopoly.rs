//! Starts for Monopoly at one keyboard.

use game_night::games::monopoly;
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::{Decision, Move, Position, Rules, TaxChoice};
use game_night::games::monopoly::session::game::{Game, GameId};
use game_night::machine::{FileError, TICKS_PER_MINUTE};
use game_night::storage::records;

use super::{Program, Start, Step, released};
use crate::harness::monkey::Monkey;
use crate::harness::scripted::Disk;
use crate::monopoly::referee;

pub(super) const PROGRAM: Program = Program {
    name: "Turbo Monopoly",
    run: |machine| monopoly::run(machine, None),
    words: &["Quentin", "Raquel", "Joaquín", "Jacquelineqq", "Maximilianqq", "Q", ""],
};

pub(super) const SAVE: &str = "MONOPLY.GAM";
pub(super) const FOUR: &str = "players Quentin Jacquelineqq Raquel Maximilianqq";
pub(super) const MIDDLE: &str = "pot 325; cash Quentin 1240; cash Jacquelineqq 310; own Quentin 5 15 16 18 19; own Jacquelineqq 1 3 25 32 39;\
    own Raquel 6 21 23 24 31 34; own Maximilianqq 9 11 28 37; mortgaged 5 28 32; houses 16 3; houses 18 3; houses 19 4;\
    houses 1 2; houses 3 3; houses 21 5; houses 23 4; houses 24 4; at Raquel 19; at Maximilianqq 24";
pub(super) const SHORTAGE: &str = "rules official; players Quentin Jacquelineqq; own Quentin 1 3 6 8 9 11 13 14 37 39;\
    own Jacquelineqq 16 18 19; houses 1 4; houses 3 4; houses 6 4; houses 8 4; houses 9 4; houses 11 4; houses 13 4; houses 14 3; play";
const TWO: &str = "players Jacquelineqq Quentin; own Quentin 37 39; houses 37 5; houses 39 5; own Jacquelineqq 1 5; at Jacquelineqq 34";

pub(super) fn middle(rules: &str, rest: &str) -> String {
    format!("rules {rules}; {FOUR}; {MIDDLE}; {rest}")
}

pub(super) fn game_of(scenario: &str) -> Game {
    referee::play(&scenario.replace(';', "\n")).expect("the scenario holds")
}

/// Saves the end of a scenario. `computers` of the later seats become computer players.
pub(super) fn saved(scenario: &str, computers: usize) -> impl Fn(&Disk, &mut Monkey) + Sync + use<> {
    let game = game_of(scenario);
    move |disk, monkey| {
        let mut game = game.clone();
        let seat_count = game.names().len();
        game.computers[seat_count - computers..seat_count].fill_with(|| Some(monkey.pick(&Level::ALL)));
        store(disk, SAVE, 1, &game);
    }
}

fn resumed(scenario: &str, computers: usize, keys: &str, key_count: usize) -> Start {
    Start::new(PROGRAM, &format!("y{keys}"), key_count).on(saved(scenario, computers))
}

pub(super) fn starts() -> Vec<Start> {
    let mut starts = vec![
        Start::new(PROGRAM, "", 200),
        Start::new(PROGRAM, "o", 150),
        Start::new(PROGRAM, "n", 200),
        Start::new(PROGRAM, "pQuentin\n\n\n", 300),
        Start::new(PROGRAM, "h", 20).on(released("MONOPLY.HOF", "hall-of-fame.HOF")),
        resumed(
            "players Aq Bq Cq Dq Eq Fq Jacquelineqq Maximilianqq; switch opening-roll on; switch dealt-deeds on; begin",
            4,
            "",
            200,
        ),
        resumed(SHORTAGE, 0, "ob8\n1\ny", 120),
        resumed(SHORTAGE, 1, "{F5}", 120),
        resumed(&format!("{TWO}; cash Jacquelineqq 10; play; roll 2 3"), 0, "", 120),
        resumed(&format!("{TWO}; cash Jacquelineqq 10; play; roll 2 3; bankrupt"), 1, "", 60),
        resumed(&format!("rounds 2; {TWO}; play"), 1, "", 150),
        resumed(&middle("turbo", "cash Quentin 5; at Quentin 17; play; roll 1 3"), 3, "", 120),
        resumed(&middle("turbo", "play"), 1, "", 150).failing(FileError::DiskFull),
        resumed(&middle("turbo", "play"), 1, "", 100).failing(FileError::WriteProtected),
    ];
    for (rules, computers) in [("turbo", 0), ("official", 2)] {
        for (rest, keys) in [
            ("play", ""),
            ("play", "{F5}"),
            ("play", "{F6}"),
            ("play", "o"),
            ("play", "{Esc}"),
            ("jailed Quentin 2; play", ""),
            ("play; roll 1 3", ""),
            ("play; roll 3 5", ""),
            ("play; roll 3 5; decline", ""),
            ("cash Quentin 20; play; roll 3 5", ""),
            ("cash Quentin 20; play; roll 1 2", ""),
        ] {
            starts.push(resumed(&middle(rules, rest), computers, keys, 100));
        }
    }
    for (deck, square) in [("chance", 4), ("chest", 14)] {
        let drawing = |card| middle("official", &format!("top {deck} {card}; at Quentin {square}; play; roll 1 2"));
        starts.extend((1..=16).map(|card| resumed(&drawing(card), 0, "\n", 2)));
    }
    let computers = "players Quentin Ada Blip Chip Dot Echo Flop Gizmo; switch dealt-deeds on; rounds 12; begin";
    let last_out = "rounds 9; players Quentin Flop Gizmo; own Flop 3; cash Quentin 0; play; roll 1 2";
    starts.push(resumed(computers, 7, &"\n".repeat(40), 40));
    starts.extend(["s", "w"].map(|key| resumed(last_out, 2, &format!("dy\n\n\n{key}"), 30)));
    starts.push(Start::new(PROGRAM, "y\n", 30).on(|disk, _| store(disk, SAVE, 1, &going_nowhere())));
    starts.push(Start::new(PROGRAM, "y", 5).on(|disk, _| {
        let mut game = going_nowhere();
        game.computers[..2].fill(Some(Level::Easy));
        store(disk, SAVE, 1, &game);
    }));
    starts.extend(rare_positions());
    starts.push(timed_game());
    starts.extend(bad_boards());
    starts
}

/// Each is a scenario, how many of its players are computers, and some keys.
fn rare_positions() -> impl Iterator<Item = Start> {
    let two = "rules official; players Quentin Jacquelineqq";
    let three = "rules official; players Quentin Jacquelineqq Raquel";
    let hotels = "own Quentin 1 3 6 8 9 11 13 14 37 39; own Jacquelineqq 16 18 19 21 23 24; houses 1 5; houses 3 5;\
        houses 6 5; houses 8 5; houses 9 5; houses 11 5; houses 13 5; houses 14 5; houses 21 5; houses 23 5; houses 24 5;\
        houses 37 4; houses 39 4; houses 16 4; houses 18 4; houses 19 4";
    let every_deed = "own Quentin 1 3 5 6 8 9 11 12 13 14 15 16 18 19 21 23 24 25 26 27 28 29 31 32 34 35 37 39";
    let card = "own Quentin 15 25; top chance 11; at Quentin 4; play; roll 1 2; end; roll 4 6; end";
    let no_rent = format!("{two}; switch no-rent-in-jail on");
    let owing = format!("{two}; own Jacquelineqq 3; own Quentin 12 39; cash Quentin 1; play; roll 1 2");
    let positions = [
        // Business with no deeds, with all of them, and in a shortage.
        (format!("{two}; play"), 0, "ob\nl\nm\nu\n/"),
        (format!("{two}; {every_deed}; mortgaged 1; play"), 0, "ogu1\n"),
        (format!("{two}; {every_deed}; play"), 0, "{F6}9999999{Esc}"),
        (format!("{two}; {hotels}; play"), 0, "ob10\n1\nyt500\npp"),
        (SHORTAGE.replace("houses 14 3; play", "houses 14 4; houses 37 5; houses 39 5; play"), 0, "ol9\n"),
        // Jail, with its cards and its hints.
        (format!("{two}; {card}; trade Quentin card for Jacquelineqq $50"), 0, "{F3}{Esc}{F6}"),
        (format!("{two}; {card}; roll 4 4; roll 5 5; roll 6 6"), 0, "{F3}"),
        (format!("{two}; at Quentin 14; play; roll 3 3; roll 5 5; end; roll 4 6; end"), 0, "{F8}p{F4}"),
        (format!("{two}; jailed Quentin 1; cash Quentin 5; play"), 0, "{F8}u"),
        (format!("{no_rent}; own Jacquelineqq 3; jailed Jacquelineqq 0; play; roll 1 2"), 0, "{F7}"),
        (format!("{no_rent}; own Quentin 3; jailed Quentin 0; play"), 0, "{F8}"),
        // Rare moves and purchases.
        (format!("{two}; switch double-salary on; at Quentin 37; play; roll 1 2"), 0, ""),
        (format!("{two}; own Quentin 5 15 25 35 12 28; mortgaged 5; play; roll 4 6"), 0, "{F8}w"),
        (format!("{two}; cash Quentin 10; play; roll 1 2"), 0, "{Esc}{Esc}"),
        (format!("{two}; play; roll 1 2; decline; unsold"), 0, ""),
        (format!("{two}; own Jacquelineqq 12; top chance 8; at Quentin 4; play; roll 1 2"), 0, ""),
        // Debts, with every answer to a prayer.
        (owing.clone(), 0, &format!("c{}h4y", "p\n".repeat(10))),
        (format!("{owing}; mortgage 39"), 0, "a"),
        (format!("{owing}; forgive"), 0, ""),
        (format!("{three}; own Quentin 39; mortgaged 39; cash Quentin 5; play; roll 1 3; tax flat"), 0, "ady{Esc}"),
        // Leaving, and other endings.
        (format!("{three}; own Quentin 39; play"), 0, "{Esc}l1pry"),
        (format!("{two}; play"), 0, "{Esc}l1ry\n\n"),
        (format!("{two}; play"), 0, "{Esc}ey\n\n\n"),
        (format!("{three}; switch sudden-death on; cash Quentin 5; play; roll 1 3; tax flat"), 0, "dy\n"),
        // Choices and amounts that are refused.
        (format!("{two}; play"), 1, "{Esc}pppt{Esc}{Esc}l2c"),
        (format!("{two}; play"), 0, "oh11\n0\n9999999999\n"),
    ];
    positions.map(|(scenario, computers, keys)| resumed(&scenario, computers, keys, 10)).into_iter()
}

fn timed_game() -> Start {
    let start = Start::new(PROGRAM, "y{Esc}c", 10).on(|disk, _| {
        let names = game_of("players Quentin Raquel; play").names().clone();
        let mut rules = Rules::TURBO;
        rules.minutes = 1;
        let mut game = Game::new(Position::new(rules, 2), names, GameId { seed: 1, serial: 1 });
        game.begin();
        store(disk, SAVE, 1, &game);
    });
    start.then(Step::Wait(2 * TICKS_PER_MINUTE)).keys(&"\nynp".repeat(6))
}

fn bad_boards() -> impl Iterator<Item = Start> {
    let long_line = "q".repeat(999);
    let boards: [&[u8]; 12] = [
        b"",
        b"qq",
        b"qq = Qq",
        b"GO = Qq\nGO = Qq",
        b"GO =",
        b"GO = Qqqqqqqqqqqqqqqqqqqqqqqqq",
        long_line.as_bytes(),
        b"currency = qq",
        b"code page = 1",
        b"GO = q\x01q",
        b"GO = K\xE4seq",
        b"GO = Qq; qq",
    ];
    boards.map(|board| Start::new(PROGRAM, "ow", 0).with_file("AQ.BRD", board)).into_iter()
}

/// Returns the end of round 59 of a game in which nobody has bought anything.
fn going_nowhere() -> Game {
    let mut game = game_of("switch no-auctions on; stake 5000; players Quentin Raquel; begin");
    loop {
        let next = match game.position().decision() {
            Decision::EndTurn { player } if player.index() == 1 && game.position().round() == 59 => break,
            Decision::EndTurn { .. } => Move::EndTurn,
            Decision::Purchase { .. } => Move::Decline,
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            Decision::Debt(_) => Move::Pay,
            _ => game.chance_move().expect("only the dice and the cards are left"),
        };
        game.apply(&next, &mut |_| {}).expect("the move is legal");
    }
    game
}

pub(super) fn store(disk: &Disk, file: &str, number: u32, game: &Game) {
    records::store(&mut disk.clone(), file, number, game).expect("the disk works");
}
