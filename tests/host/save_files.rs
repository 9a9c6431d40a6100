//! What every game's saves have in common: a file that is cut short, and a disk that is full.

use game_night::games;
use game_night::games::monopoly::session::game::Game;
use game_night::machine::FileError;
use game_night::storage::records::{self, RECORD_SIZE, SaveError};
use xtask::harness::released::released_save;
use xtask::harness::scripted::{Disk, ScriptedProgram};

#[test]
fn a_file_that_is_cut_short_loads_if_a_whole_record_remains_and_is_whole_after_a_save() {
    let whole = released_save("debt.GAM").unwrap();
    for length in [0, 5, RECORD_SIZE - 1, RECORD_SIZE, RECORD_SIZE + 5, 5000, 2 * RECORD_SIZE - 1] {
        let disk = &mut Disk::default();
        disk.put("CUT.GAM", &whole[..length]);
        let mut game = Game::default();
        let loaded = records::load(disk, "CUT.GAM", &mut game);
        if length < RECORD_SIZE {
            assert_eq!(loaded, Err(SaveError::Truncated));
            continue;
        }
        assert!(loaded.unwrap().used_fallback);
        records::store(disk, "CUT.GAM", 1, &game).unwrap();
        assert_eq!(disk.get("CUT.GAM").unwrap()[..RECORD_SIZE], whole[..RECORD_SIZE]);
        assert!(!records::load(disk, "CUT.GAM", &mut game).unwrap().used_fallback);
    }
}

/// Starts a game of Hangman on a full disk, and returns it at the report that it was not saved.
fn hangman_on_full_disk(disk: &Disk) -> ScriptedProgram {
    disk.put("GAMES.CFG", "SEED=1\nANIMATION=OFF").set_fault(Some(FileError::DiskFull));
    let mut game = ScriptedProgram::start(disk, |machine| games::hangman::run(machine, None));
    // Start a game against the computer, guess a letter and leave it, stopping at the first save.
    for key in ["c", "y", " ", "e", "{Esc}"] {
        if game.press(key).screen().says("the disk is full") {
            break;
        }
    }
    game.sees("the disk is full");
    game
}

#[test]
fn a_full_disk_offers_to_delete_a_save_of_ours_and_asks_first() {
    let disk = Disk::with_assets();
    disk.put("MONOPLY2.GAM", released_save("debt.GAM").unwrap()).put("DOOM.SAV", "x").put("CHESS.GAM", "x");
    disk.put("ELITE.SAV", released_save("elite.SAV").unwrap());
    let mut game = hangman_on_full_disk(&disk);
    let before = disk.contents();
    game.press("d").sees("(A) ELITE.SAV").sees("(B) MONOPLY2.GAM").lacks("DOOM").lacks("CHESS");
    game.press("b").sees("MONOPLY2.GAM: a saved game of Monopoly").press("\n").sees("the disk is full");
    assert_eq!(disk.contents(), before);

    game.press("db");
    disk.set_fault(None);
    game.press("y").lacks("the disk is full");
    assert_eq!(disk.get("MONOPLY2.GAM"), None);
    assert!(disk.get("ELITE.SAV").is_some());
    assert!(disk.get("HANGMAN2.SAV").or(disk.get("HANGMAN2.USE")).is_some());
}

#[test]
fn nothing_is_deleted_from_a_disk_that_was_put_in_during_the_question() {
    let disk = Disk::with_assets();
    let mut game = hangman_on_full_disk(&disk);
    game.press("d").sees("There is no other save to delete").press("\n");
    disk.put("MONOPLY.GAM", released_save("debt.GAM").unwrap());
    game.press("da");
    disk.put("MONOPLY.GAM", released_save("jail.GAM").unwrap());
    game.press("y").sees("nothing was deleted");
    assert!(disk.get("MONOPLY.GAM").is_some());
}
