//! A save replaces only an earlier state of its own line of play, unless the players agree.

use game_night::machine::FileError;
use xtask::harness::scripted::Disk;

use super::saves::{play_on, play_to_round};
use super::{MIDDLE, SAVE, disk_with, new_disk, saved_game, start};

mod model;

const FIRST_AUTOSAVE: &str = "MONOPLY.AU1";
const SECOND_AUTOSAVE: &str = "MONOPLY.AU2";

fn press_and_interrupt(disk: &Disk, keys: &str) -> Vec<String> {
    let mut game = start(disk);
    game.press(keys);
    game.interrupt()
}

fn disk_with_every_autosave_used() -> Disk {
    let disk = new_disk();
    for round in [3, 2, 2, 2] {
        play_to_round(&disk, 2, round);
    }
    disk
}

#[test]
fn opening_an_older_save_keeps_the_later_autosave() {
    let disk = new_disk();
    let (mut game, mut player) = play_to_round(&disk, 2, 2);
    game.press("{F2}");
    play_on(&mut game, &mut player, 13);
    let before = disk.contents();
    assert_eq!(press_and_interrupt(&disk, "1"), [""; 0]);
    assert!(disk.contents() == before, "a game that has not changed is not saved again");

    press_and_interrupt(&disk, "1\n");
    assert_eq!(saved_game(&disk, FIRST_AUTOSAVE), player.game);
    assert_eq!(saved_game(&disk, SECOND_AUTOSAVE).position().round(), 2);
}

#[test]
fn with_every_slot_full_a_new_game_asks_at_once_and_an_interrupt_replaces_nothing() {
    let disk = disk_with_every_autosave_used();
    let other_game = disk_with(MIDDLE).get(SAVE).unwrap();
    for number in ["", "2", "3", "4", "5", "6"] {
        disk.put(&format!("MONOPLY{number}.GAM"), other_game.clone());
    }
    let before = disk.contents();
    let mut game = start(&disk);
    game.press("n2Ed\nFlo\nn").sees("7: Ann and Bob, in round 3").press("\n").sees("Which can it replace?");
    game.press("k").sees("Not saved: every autosave holds another game.");
    assert_eq!(game.interrupt(), ["The last changes were not saved: every autosave holds another game."]);
    assert!(disk.contents() == before);
}

#[test]
fn a_last_save_that_fails_is_reported() {
    let disk = new_disk();
    disk.set_fault(Some(FileError::WriteProtected));
    let reports = press_and_interrupt(&disk, "n2Ed\nFlo\nn");
    assert_eq!(reports, ["The last changes were not saved: the disk is write-protected."]);
}

#[test]
fn a_game_that_is_saved_and_resumed_every_round_needs_one_autosave_and_no_question() {
    let disk = new_disk();
    let (mut game, mut player) = play_to_round(&disk, 2, 2);
    for resume_key in ["1", "7", "7", "1"] {
        game.press("{F2}").sees("Saved in MONOPLY.GAM.");
        // The newer of the two files is resumed.
        if resume_key == "7" {
            let next_round = player.game.position().round() + 1;
            play_on(&mut game, &mut player, next_round);
        }
        game = start(&disk);
        game.press(resume_key);
        let next_round = player.game.position().round() + 1;
        play_on(&mut game, &mut player, next_round);
    }
    assert_eq!(saved_game(&disk, FIRST_AUTOSAVE), player.game);
    assert_eq!(disk.get(SECOND_AUTOSAVE), None);
}

#[test]
fn an_undo_is_saved_in_the_same_autosave() {
    let disk = new_disk();
    let (mut game, _) = play_to_round(&disk, 2, 2);
    game.press("{F4}").sees("Undid the end of the turn");
    assert_eq!(saved_game(&disk, FIRST_AUTOSAVE).position().round(), 1);
    assert_eq!(disk.get(SECOND_AUTOSAVE), None);
}

#[test]
fn agreeing_to_replace_an_autosave_does_not_reach_another_disk() {
    let (disk, other) = (disk_with_every_autosave_used().into_floppy(), new_disk());
    other.put(FIRST_AUTOSAVE, disk_with(MIDDLE).get(SAVE).unwrap());
    let (mut game, player) = play_to_round(&disk, 4, 1);
    disk.swap(other.contents());
    game.press("7").sees("holds another save").press("r");
    assert_eq!(disk.get(FIRST_AUTOSAVE), other.get(FIRST_AUTOSAVE));
    assert_eq!(saved_game(&disk, SECOND_AUTOSAVE).position(), player.game.position());
}

#[test]
fn a_full_disk_names_the_game_to_delete_and_never_offers_the_file_being_saved() {
    let disk = new_disk();
    let (mut game, _) = play_to_round(&disk, 2, 2);
    // A file that is cut short has to grow.
    game.press("{F2}");
    disk.put(SAVE, &disk.get(SAVE).unwrap()[..4000]).set_fault(Some(FileError::DiskFull));
    game.press("{F2}").sees("the disk is full").press("d").sees("(A) MONOPLY.AU1").lacks("(B) ");
    game.press("a").sees("Ann and Bob, in round 2");
    disk.set_fault(None);
    game.press("y").sees("Saved in MONOPLY.GAM.");
    assert_eq!(disk.get(FIRST_AUTOSAVE), None);
}
