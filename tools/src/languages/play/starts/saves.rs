//! Disks on which saving or loading Monopoly asks a question.

use game_night::games::monopoly::session::BoardName;
use game_night::games::monopoly::session::game::{Game, GameId};
use game_night::machine::FileError;

use super::Start;
use super::monopoly::{FOUR, MIDDLE, PROGRAM, SAVE, game_of, store};
use crate::harness::monkey::Monkey;
use crate::harness::scripted::Disk;

pub(super) fn starts() -> Vec<Start> {
    let other_game = |serial| {
        let game = game_of(&format!("{FOUR}; {MIDDLE}; play"));
        Game::new(game.position().clone(), game.names().clone(), GameId { seed: 1, serial })
    };
    let crowded = move |disk: &Disk, _: &mut Monkey| {
        for (serial, extension) in (1..).zip(["AU1", "AU2", "AU3", "AU4", "GAM"]) {
            store(disk, &format!("MONOPLY.{extension}"), serial, &other_game(serial));
        }
    };
    let damaged_beside_whole = move |disk: &Disk, monkey: &mut Monkey| {
        crowded(disk, monkey);
        disk.put("MONOPLY.AU2", "qq");
    };
    let one_copy_damaged = move |disk: &Disk, _: &mut Monkey| {
        store(disk, SAVE, 1, &other_game(1));
        store(disk, SAVE, 2, &other_game(1));
        let mut bytes = disk.get(SAVE).expect("it was just stored");
        let second_copy = bytes.windows(7).rposition(|name| name == b"Quentin").expect("it has the names");
        bytes[second_copy] ^= 1;
        disk.put(SAVE, bytes);
    };
    let other_board = move |disk: &Disk, _: &mut Monkey| {
        let mut game = other_game(1);
        game.board = BoardName::of_file("GONEQ.BRD");
        store(disk, SAVE, 1, &game);
    };
    vec![
        Start::new(PROGRAM, "n2Quentin\nRaquel\nn", 40).on(crowded),
        Start::new(PROGRAM, "n2Quentin\nRaquel\nn\n{F2}", 40).on(crowded),
        Start::new(PROGRAM, "l", 60).on(damaged_beside_whole),
        Start::new(PROGRAM, "y", 20).on(damaged_beside_whole),
        Start::new(PROGRAM, "y", 10).on(one_copy_damaged),
        Start::new(PROGRAM, "y", 30).on(other_board),
        Start::new(PROGRAM, "y", 100).on(crowded).failing(FileError::DiskFull),
        Start::new(PROGRAM, "y{F2}d", 30).on(move |disk, _| {
            store(disk, "MONOPLY.AU1", 1, &other_game(1));
            disk.put("HANGMAN2.SAV", "qq").set_fault(Some(FileError::DiskFull));
        }),
        // Saving in another slot, and deleting.
        Start::new(PROGRAM, "y{Esc}{Esc}a7", 5).on(crowded),
        Start::new(PROGRAM, "y{Esc}{Esc}a1", 5).on(crowded),
        Start::new(PROGRAM, "l2{F10}1y", 0).on(crowded),
        Start::new(PROGRAM, "l{F10}1", 0).on(crowded).failing(FileError::WriteProtected).keys("y"),
        Start::new(PROGRAM, "l{F10}1", 0)
            .on(crowded)
            .changing_disk(move |disk| store(disk, SAVE, 9, &other_game(9)))
            .keys("y"),
        // Every slot is in use.
        Start::new(PROGRAM, "n2Quentin\nRaquel\nn", 5).on(move |disk, monkey| {
            crowded(disk, monkey);
            (2..=6).for_each(|slot| store(disk, &format!("MONOPLY{slot}.GAM"), 1, &other_game(10 + slot)));
        }),
        // Saving and quitting, and then no save, a short one and a damaged one.
        Start::new(PROGRAM, "y{Esc}sy ", 0).on(move |disk, _| store(disk, SAVE, 1, &other_game(1))),
        Start::new(PROGRAM, "y", 0),
        Start::new(PROGRAM, "y", 0).with_file(SAVE, "GN-MONOP"),
        Start::new(PROGRAM, "y", 0).with_file(SAVE, [b"GN-MONOP\x02".as_slice(), &[0; 8000]].concat()),
    ]
}
