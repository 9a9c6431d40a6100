//! Several saves.

use super::{MIDDLE, SAVE, disk_with, new_disk, saved_game, start};
use crate::snapshot;

#[test]
fn a_game_goes_to_another_slot_and_stays_there() {
    let disk = disk_with(MIDDLE);
    let first = disk.get(SAVE);
    let mut game = start(&disk);
    game.press("n2Ed\nFlo\nn{F2}a7").sees("for autosaves").press("3").sees("Saved in MONOPLY3.GAM.");
    game.press("\n{F2}").sees("Saved in MONOPLY3.GAM.").press("{Esc}a");
    snapshot!("monopoly-slots", game);
    game.press("1").sees("holds another game").press("n");
    assert_eq!(disk.get(SAVE), first);
    start(&disk).press("l2").sees("That slot is empty").press("3").sees("Ed's turn");
}

#[test]
fn an_earlier_save_of_the_same_game_is_not_replaced_unasked() {
    let disk = disk_with(MIDDLE);
    start(&disk).press("y\n{Esc}a2{Esc}a1").sees("another save of this game").press("y");
    assert_eq!(saved_game(&disk, SAVE), saved_game(&disk, "MONOPLY2.GAM"));
}

#[test]
fn deleting_asks_first_and_never_reaches_another_disk() {
    let disk = disk_with(MIDDLE);
    let other = new_disk();
    start(&other).press("n2Ed\nFlo\nn{F2}");
    let mut title = start(&disk);
    title.press("l{F10}1\n").sees("Ann, Bob").press("{F10}1");
    disk.swap(other.contents());
    title.press("y").sees("nothing was deleted").press("{F10}1y").sees("Deleted MONOPLY.GAM");
    assert_eq!(disk.get(SAVE), None);
}

#[test]
fn a_save_of_format_2_opens_whole() {
    let disk = new_disk();
    disk.put(SAVE, include_bytes!("../../fixtures/monopoly-2.GAM"));
    let mut game = start(&disk);
    game.press("y{F3}");
    snapshot!("monopoly-format-2-log", game);
    game.press("{Esc}{Esc}eyn\n");
    snapshot!("monopoly-format-2-chart", game);
}
