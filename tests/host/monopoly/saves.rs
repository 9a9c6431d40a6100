//! Saving and resuming, and all that can go wrong with them.

use crc::{CRC_32_ISO_HDLC, Crc};
use game_night::games::monopoly::session::game::Game;
use game_night::machine::FileError;
use game_night::storage::records::{self, RECORD_SIZE};
use xtask::harness::monkey::Monkey;
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{MIDDLE, SAVE, disk_with, new_disk, saved_game, start};
use crate::snapshot;

/// Starts a game on a disk from `new_disk`, and plays to the start of a round.
pub(super) fn play_to_round(disk: &Disk, players: usize, round: u32) -> (ScriptedProgram, KeyboardPlayer) {
    let mut session = start(disk);
    let (mut player, setup) = KeyboardPlayer::start(players, 1);
    session.press(&setup);
    play_on(&mut session, &mut player, round);
    (session, player)
}

pub(super) fn play_on(session: &mut ScriptedProgram, player: &mut KeyboardPlayer, round: u32) {
    while player.game.position().round() < round {
        session.press(&player.next_keys().unwrap());
    }
}

/// Changes both records of a save, and gives them the right checksums again.
fn tampered(save: &[u8], change: impl Fn(&mut [u8])) -> Vec<u8> {
    let mut save = save.to_vec();
    for record in save.chunks_mut(RECORD_SIZE) {
        let (contents, checksum) = record.split_at_mut(RECORD_SIZE - 4);
        change(contents);
        checksum.copy_from_slice(&Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(contents).to_le_bytes());
    }
    save
}

#[test]
fn a_game_saved_and_resumed_at_every_decision_ends_as_if_it_never_was() {
    let disk = new_disk();
    let (mut session, mut player) = play_to_round(&disk, 3, 1);
    let mut debts = 0;
    while let Some(keys) = player.next_keys() {
        if !session.screen().says("Bid aloud") {
            debts += usize::from(session.screen().says("Player in Trouble"));
            session.press("{F2}").sees("Saved in MONOPLY.GAM.");
            session = start(&disk);
            session.press("y").sees("Resumed the saved game in MONOPLY.GAM.");
        }
        session.press(&keys);
    }
    assert!(debts > 2);
    assert_eq!(saved_game(&disk, "MONOPLY.AU1"), player.game);
}

#[test]
fn save_and_quit_confirms_and_waits_for_a_key() {
    let disk = new_disk().into_floppy();
    let (mut game, player) = play_to_round(&disk, 2, 1);
    game.press("osn").press("sy").sees("Press any key to save").press("{Esc}").sees("What next?");
    assert_eq!(disk.get(SAVE), None);
    assert!(game.press("sy ").has_ended());
    assert_eq!(saved_game(&disk, SAVE), player.game);
    assert_eq!(disk.get(SAVE).unwrap().len(), 2 * 3584);
    start(&disk).press("yosk").sees("Saved in MONOPLY.GAM.").press("c{Esc}k").sees("Saved in MONOPLY.GAM.");
}

#[test]
fn y_resumes_the_newer_of_the_save_and_the_autosave_and_says_which() {
    let disk = new_disk();
    let (mut game, mut player) = play_to_round(&disk, 2, 3);
    game.press("{F2}");
    start(&disk).press("y").sees("Resumed the saved game in MONOPLY.GAM.");
    play_on(&mut game, &mut player, 5);
    let mut title = start(&disk);
    snapshot!("monopoly-title-with-saves", title);
    title.press("y").sees("Resumed the autosave in MONOPLY.AU1.").sees("Round 5");
    start(&disk).press("1").sees("Round 3");
}

#[test]
fn only_a_floppy_is_said_to_be_changeable() {
    let disk = new_disk();
    let (mut game, _) = play_to_round(&disk, 2, 1);
    disk.set_fault(Some(FileError::WriteProtected));
    game.press("osy").sees("Fix that, and retry.").lacks("another disk");
    disk.set_fault(None);
    assert!(game.press("r").sees("You can go on with it later").lacks("disk").press(" ").has_ended());
}

#[test]
fn four_games_have_an_autosave_each_and_a_fifth_asks_before_it_starts() {
    let disk = new_disk();
    let first = play_to_round(&disk, 2, 4).1.game;
    for players in [3, 4, 3] {
        start(&disk).sees("A new game erases none");
        play_to_round(&disk, players, 2);
    }
    start(&disk).sees("A new game asks before it replaces one").press("7").sees("Round 4");
    let mut fifth = play_to_round(&disk, 4, 1).0;
    snapshot!("monopoly-autosaves-in-use", fifth);
    fifth.press("0").sees("press Enter to roll");
    assert_eq!(saved_game(&disk, "MONOPLY.AU4").names().len(), 4);
    play_to_round(&disk, 3, 1).0.press("\n").sees("press Enter to roll");
    assert_eq!(saved_game(&disk, "MONOPLY6.GAM"), first);
    assert_eq!(saved_game(&disk, "MONOPLY.AU1").names().len(), 3);
}

#[test]
fn saving_over_another_game_asks_first() {
    let disk = disk_with(MIDDLE);
    let before = disk.get(SAVE);
    let mut game = play_to_round(&disk, 2, 1).0;
    game.press("{F2}").sees("holds another game: Ann, Bob, Cy and Dee").press("\n");
    assert_eq!(disk.get(SAVE), before);
    game.press("{F2}y").sees("Saved in");
    assert_eq!(saved_game(&disk, SAVE).names().len(), 2);
}

#[test]
fn a_failed_save_names_its_cause_and_never_quits() {
    let faults = [
        (FileError::DiskFull, "the disk is full"),
        (FileError::NoDisk, "there is no disk in the drive"),
        (FileError::WriteProtected, "the disk is write-protected"),
    ];
    for (fault, cause) in faults {
        let disk = new_disk().into_floppy();
        let before = disk.contents();
        let (mut game, player) = play_to_round(&disk, 2, 1);
        disk.set_fault(Some(fault));
        game.press("osy ").sees(cause).press("r").sees(cause).press("k").sees("What next?");
        game.press("eyy").sees(cause).press("{Esc}").sees("What next?").press("sy ");
        assert_eq!(disk.contents(), before);
        if fault == FileError::DiskFull {
            snapshot!("monopoly-disk-full", game);
        }
        disk.set_fault(None);
        assert!(game.press("r").has_ended());
        assert_eq!(saved_game(&disk, SAVE), player.game);
    }
}

#[test]
fn a_failing_autosave_interrupts_once_and_then_only_reminds() {
    let disk = new_disk();
    disk.set_fault(Some(FileError::WriteProtected));
    let (mut game, mut player) = play_to_round(&disk, 2, 1);
    game.sees("(K)eep playing").press("k").press(&player.next_keys().unwrap()).lacks("Not saved");
    play_on(&mut game, &mut player, 3);
    game.sees("Not saved: the disk is write-protected.").sees("press Enter to roll");
    disk.set_fault(None);
    play_on(&mut game, &mut player, 4);
    assert_eq!(saved_game(&disk, "MONOPLY.AU1"), player.game);
}

#[test]
fn an_autosave_does_not_trust_that_the_disk_is_the_same() {
    let disk = new_disk().into_floppy();
    let other = new_disk();
    other.put("MONOPLY.AU1", disk_with(MIDDLE).get(SAVE).unwrap());
    let (mut game, mut player) = play_to_round(&disk, 2, 3);
    disk.swap(other.contents());
    play_on(&mut game, &mut player, 4);
    assert_eq!(disk.get("MONOPLY.AU1"), other.get("MONOPLY.AU1"));
    assert_eq!(saved_game(&disk, "MONOPLY.AU2"), player.game);
}

#[test]
fn a_bad_save_is_refused_by_name_and_left_untouched() {
    let good = disk_with(MIDDLE).get(SAVE).unwrap();
    let flipped = good.iter().enumerate().map(|(at, &byte)| byte ^ u8::from(at % RECORD_SIZE == 99)).collect();
    let cases = [
        (flipped, "is damaged"),
        (tampered(&good, |record| record[19] = 1), "is damaged"),
        (good[..3000].to_vec(), "is cut short"),
        (good[..5].to_vec(), "is cut short"),
        (Vec::new(), "is cut short"),
        (b"Dear diary".to_vec(), "is not one of this game's saves"),
        (vec![7; 9000], "is not one of this game's saves"),
        (tampered(&good, |record| record[8] += 1), "is from a newer version"),
        (
            [&good[..RECORD_SIZE], &tampered(&good, |record| record[9] = 1)[RECORD_SIZE..]].concat(),
            "is from a newer version",
        ),
    ];
    for (bytes, cause) in cases {
        let disk = new_disk();
        let mut game = start(disk.put(SAVE, bytes.clone()));
        game.press("y").sees(&format!("MONOPLY.GAM cannot be loaded: the file {cause}"));
        game.press("\nn2A\nB\nn{F2}").sees(cause).press("k");
        assert_eq!(disk.get(SAVE), Some(bytes.clone()));
        game.press("{F2}m").sees("now called MONOPLY.001").press("\n").sees("Saved in");
        assert_eq!(disk.get("MONOPLY.001"), Some(bytes));
    }
}

#[test]
fn a_refused_save_is_named_even_when_an_autosave_can_be_resumed() {
    let disk = new_disk();
    play_to_round(&disk, 2, 3);
    start(disk.put(SAVE, "junk")).press("y").sees("MONOPLY.GAM cannot be loaded").press("y").sees("Round 3");
}

#[test]
fn falling_back_to_the_older_record_is_reported() {
    let disk = new_disk().into_floppy();
    play_to_round(&disk, 2, 3);
    let mut save = disk.get("MONOPLY.AU1").unwrap();
    save[RECORD_SIZE + 50] ^= 1;
    start(disk.put("MONOPLY.AU1", save))
        .press("y")
        .sees("so this is the other, from round 2")
        .press("\n")
        .sees("Round 2");
}

#[test]
fn a_power_cut_during_a_save_leaves_the_old_game_or_the_new() {
    let [first, old, new] = [2, 3, 4].map(|round| play_to_round(&new_disk(), 2, round).1.game);
    for bytes in (0..2 * RECORD_SIZE + 200).step_by(97) {
        for is_first_save in [true, false] {
            let disk = &mut Disk::default();
            for game in [&first, &old].into_iter().filter(|_| !is_first_save) {
                records::store(disk, SAVE, 1, game).unwrap();
            }
            disk.cut_power_after(Some(bytes));
            let stored = records::store(disk, SAVE, 1, &new).is_ok();
            disk.cut_power_after(None);
            let found = disk.get(SAVE).map(|_| saved_game(disk, SAVE));
            assert_eq!(found.as_ref(), if stored { Some(&new) } else { (!is_first_save).then_some(&old) });
            records::store(disk, SAVE, 1, &first).unwrap();
            assert_eq!(saved_game(disk, SAVE), first);
        }
    }
}

#[test]
fn no_save_that_passes_its_checks_can_crash_the_game() {
    let good = disk_with(&format!("{MIDDLE}; roll 1 1; mortgage 15")).get(SAVE).unwrap();
    let mut monkey = Monkey::new(1);
    let mut loaded = 0;
    for _ in 0..3000 {
        let at = 14 + monkey.below(260);
        let byte = monkey.pick(&[0, 1, 2, 3, 5, 7, 10, 39, 127, 128, 255]);
        let mut disk = new_disk();
        disk.put(SAVE, tampered(&good, |record| record[at] = byte));
        if records::load(&mut disk, SAVE, &mut Game::default()).is_ok() {
            loaded += 1;
            start(&disk).press("y{F3}{Esc}\n\ndy \n\n");
        }
    }
    assert!(loaded > 300);
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let disk = new_disk();
    disk.put(SAVE, include_bytes!("../../fixtures/monopoly-1.GAM"));
    let mut game = start(&disk);
    game.press("y{F3}");
    snapshot!("monopoly-format-1-log", game);
    game.press("{Esc}dy \n");
    snapshot!("monopoly-format-1-played-on", game);
}
