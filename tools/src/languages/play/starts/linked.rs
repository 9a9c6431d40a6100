//! Starts for Monopoly with a host and a guest.

use game_night::machine::TICKS_PER_MINUTE;

use super::monopoly::{PROGRAM, SHORTAGE, middle, saved};
use super::{Start, Step};

const HOST: &str = "{F5}1Quentin\n";

pub(super) fn starts() -> Vec<Start> {
    let on_network = |keys, key_count| Start { code: "QQQQ", ..Start::new(PROGRAM, keys, key_count) };
    let loaded = |scenario: &str, guest: &str, keys: &str, key_count| {
        Start::new(PROGRAM, &format!("{HOST}l1|{{F6}}1{guest}\n|{keys}"), key_count).on(saved(scenario, 0))
    };
    let turbo = middle("turbo", "play");
    let playing = |keys: &str, key_count| loaded(&turbo, "Jacquelineqq", &format!("s{keys}"), key_count);
    let owing = "players Quentin Jacquelineqq; own Jacquelineqq 3; own Quentin 39; cash Quentin 1; play; roll 1 2";
    let unplugged =
        |start: Start| start.then(Step::Cable { is_unplugged: true }).then(Step::Wait(TICKS_PER_MINUTE / 4));
    vec![
        // A missing code, and then removing a guest.
        on_network("{F5}Quentin\n|{F6}qq\nRaquel\n", 100),
        on_network("{F5}Quentin\n|{F6}qq\nRaquel\nQQQQ\n|p1x{Esc}p2xns{Esc}i2xy", 20),
        // A new game, a full lobby, two guests, no host, and a port that is in use.
        Start::new(PROGRAM, &format!("{HOST}|{{F6}}1Raquel\n|cs"), 250),
        Start::new(PROGRAM, &format!("{HOST}|{{F6}}1Quentin\n|{}|aRaquel\n", "ce".repeat(7)), 10),
        Start::new(PROGRAM, "{F6}1Quentin\n|{F6}1Raquel\n", 0).then(Step::Wait(TICKS_PER_MINUTE / 4)),
        unplugged(Start::new(PROGRAM, "|{F6}1Raquel\n", 0)),
        Start::new(PROGRAM, "{F5}1", 0).with_file("GAMES.CFG", "SERIAL=ON"),
        // The menus of both machines.
        playing("{Esc}i", 150),
        playing("{Esc}eyn", 150),
        playing("{Esc}iw2r{Esc}{Esc}s{Esc}|{F2}{F8}{Esc}ie{Esc}{Esc}s{Esc}/q\n", 10),
        // A link that drops.
        unplugged(playing("", 0)).then(Step::Cable { is_unplugged: false }).then(Step::Wait(TICKS_PER_MINUTE / 4)),
        unplugged(loaded("players Jacquelineqq Quentin; play", "Jacquelineqq", "s", 10)).keys("|r"),
        // An auction, a shortage and a debt.
        loaded(&middle("official", "play; roll 3 5; decline"), "Jacquelineqq", "s", 150),
        loaded(SHORTAGE, "Jacquelineqq", "s", 150),
        loaded(owing, "Jacquelineqq", "s|f", 10),
        // A guest who only watches, and one who asks for a seat.
        loaded(&turbo, "Zoëq", "apws|w/q\n|{Esc}iwy", 10),
        Start::new(PROGRAM, &format!("{HOST}l1s|{{F6}}1Raquel\n|{{Esc}}i3"), 10).on(saved(&turbo, 0)),
    ]
}
