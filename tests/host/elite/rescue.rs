//! A text survives a power cut in a save, and an interrupt before one.

use game_night::games::elite::batch;
use game_night::machine::FileError;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::screens::{enter, program};
use crate::watched::{Watched, WatchedDisk};

const OFFER: &str = "Do you want it back?";

fn watched(disk: &Disk, keys: &str) -> Watched {
    let mut elite = Watched::start(disk, program);
    elite.program.press("mysticalninja\n").press(keys);
    elite
}

/// Returns each disk that a power cut could leave while NOTE.TXT gets a `!` at its start.
fn cuts_while_replacing(old: &str) -> Vec<Disk> {
    let disk = Disk::default();
    disk.put("NOTE.TXT", old);
    let mut elite = watched(&disk, "{F3}a!{F2}note\ny");
    elite.program.sees("Saved your text");
    without_drafts(elite.disk.take_power_cuts())
}

fn without_drafts(disks: Vec<Disk>) -> Vec<Disk> {
    for disk in &disks {
        let mut files = disk.contents();
        files.retain(|name, _| !name.starts_with("ELITE.DR") && !name.ends_with(".$$$"));
        disk.swap(files);
    }
    disks
}

fn disk_between_delete_and_rename() -> Disk {
    cuts_while_replacing("old").into_iter().find(|cut| cut.get("NOTE.TXT").is_none()).unwrap()
}

#[test]
fn after_a_power_cut_in_a_save_the_file_is_whole_and_has_its_name() {
    let old = "some old text ".repeat(100);
    let mut recoveries = 0;
    for cut in cuts_while_replacing(&old) {
        let was_missing = cut.get("NOTE.TXT").is_none();
        assert_eq!(enter(&cut).screen().says("NOTE.TXT was cut short"), was_missing);
        recoveries += usize::from(was_missing);
        assert_eq!(cut.names(), ["NOTE.TXT"]);
        let text = String::from_utf8(cut.get("NOTE.TXT").unwrap()).unwrap();
        assert_eq!(text.trim_start_matches('!'), old);
    }
    assert_eq!(recoveries, 1);
}

#[test]
fn half_of_a_new_file_is_never_taken_for_a_whole_one() {
    let disk = Disk::default();
    let text = "words ".repeat(200);
    disk.put("A.TXT", text.clone());
    let cuts = watched(&disk, "{F3}a{F2}new\n").disk.take_power_cuts();
    assert!(cuts.len() >= 4);
    for cut in cuts {
        enter(&cut);
        assert!(cut.get("NEW.TXT").is_none_or(|found| found == text.as_bytes()));
    }
}

#[test]
fn a_disk_that_is_put_in_later_is_recovered_too() {
    for (keys, expected) in [("{F3}\na", "!old"), ("new{F2}note\n", "Replace it?")] {
        let disk = Disk::default();
        let mut elite = enter(&disk);
        disk.swap(disk_between_delete_and_rename().contents());
        elite.press(keys).sees(expected);
    }
}

#[test]
fn a_write_protected_disk_says_where_the_text_is() {
    let disk = disk_between_delete_and_rename();
    disk.set_fault(Some(FileError::WriteProtected));
    enter(&disk).sees("NOTE.TXT is safe in NOTE.$TX");
}

#[test]
fn a_batch_that_is_cut_short_and_run_again_translates_the_file_once() {
    for (command_line, output) in [("/L=1 a.doc A.DOC", "A.DOC"), ("/L=1 A.DOC B", "B")] {
        let disk = Disk::default();
        disk.put("A.DOC", "a test ".repeat(2000)).put("B", "old");
        let watched = &mut WatchedDisk::new(&disk);
        batch::run(command_line, watched).unwrap();
        let mut cuts = watched.take_power_cuts();
        // The last is the finished job.
        cuts.pop();
        assert!(cuts.iter().any(|cut| cut.get(output).is_none()));
        for mut cut in cuts {
            let lacks_input = cut.get("A.DOC").is_none();
            let error = batch::run(command_line, &mut cut).err().map(|error| error.to_string());
            assert_eq!(error.is_some_and(|error| error.contains("a.doc has been recovered")), lacks_input);
            assert!(cut.contents() == disk.contents(), "{:?}", cut.names());
        }
    }
}

#[test]
fn a_temporary_file_can_be_the_input_of_a_batch() {
    let disk = &mut disk_between_delete_and_rename();
    batch::run("/D NOTE.$TX NOTE.TXT", disk).unwrap();
    assert_eq!(disk.get("NOTE.TXT").unwrap(), b"!old");
    assert_eq!(disk.get("NOTE.$TX").unwrap(), b"!old");
}

#[test]
fn interrupted_text_is_offered_until_it_is_saved() {
    let disk = Disk::default();
    assert!(watched(&disk, "Dear Zo\u{EB},\nhello{Esc}").interrupt().is_empty());
    // Not even leaving at the password, putting it off, or a power cut after taking it loses it.
    ScriptedProgram::start(&disk, program).press("{Esc}");
    assert!(enter(&disk).sees(OFFER).sees("Dear Zo\u{EB},").press("{Esc}").lacks("Dear").press("{Esc}").has_ended());
    enter(&disk).press("y").sees("hello").press("{Esc}").sees("has not been saved");

    watched(&disk, "y>").interrupt();
    assert_eq!(disk.names().len(), 1);
    enter(&disk).press("y{F2}letter\n");
    assert_eq!(disk.names(), ["LETTER.TXT"]);
    assert_eq!(disk.get("LETTER.TXT").unwrap(), ">Dear Zoë,\r\nhello".as_bytes());
}

#[test]
fn a_draft_keeps_every_character_and_a_released_one_is_in_code_page_437() {
    let disk = Disk::default();
    watched(&disk, "Łódź 猫").interrupt();
    enter(&disk).press("y{F2}a\n");
    assert_eq!(disk.get("A.TXT").unwrap(), "Łódź 猫".as_bytes());
    disk.put("ELITE.DR1", *b"Zo\x89 \xC3\xA9\n5\x9B");
    enter(&disk).press("y{F2}b\n");
    assert_eq!(disk.get("B.TXT").unwrap(), "Zoë ├⌐\r\n5¢".as_bytes());
}

#[test]
fn a_draft_goes_when_its_text_is_thrown_away_and_saved_text_leaves_none() {
    for keys in ["t", "y{F10}y", "y{Esc}y"] {
        let disk = Disk::default();
        watched(&disk, "mine").interrupt();
        enter(&disk).sees(OFFER).press(keys);
        assert!(disk.names().is_empty(), "{keys}");
    }
    let disk = Disk::default();
    watched(&disk, "mine{F2}a\n").interrupt();
    assert_eq!(disk.names(), ["A.TXT"]);
}

#[test]
fn two_terminals_keep_a_draft_each() {
    let disk = Disk::default();
    for elite in [watched(&disk, "apples"), watched(&disk, "lpears")] {
        elite.interrupt();
    }
    let offers = ["", "l"].map(|keys| enter(&disk).press(keys).sees(OFFER).screen().to_string()).concat();
    assert!(offers.contains("apples") && offers.contains("pears"), "{offers}");
}

#[test]
fn another_disks_draft_is_not_deleted() {
    let other = Disk::default();
    watched(&other, "theirs").interrupt();
    let disk = Disk::default();
    watched(&disk, "mine").interrupt();
    let mut elite = enter(&disk);
    disk.swap(other.contents());
    elite.press("t");
    assert_eq!(disk.contents(), other.contents());
}

#[test]
fn an_interrupt_says_what_it_could_not_save() {
    let disk = Disk::default();
    disk.set_fault(Some(FileError::DiskFull));
    assert_eq!(watched(&disk, "mine{F5}k").interrupt(), ["The last changes were not saved: the disk is full."]);
    assert!(disk.names().is_empty());
    assert!(watched(&disk, "").interrupt().is_empty(), "nothing was unsaved");
}

#[test]
fn text_that_is_stopped_dead_at_a_random_key_comes_back_after_a_pause_or_under_any_page() {
    let monkey = &mut xtask::harness::monkey::Monkey::new(1);
    for (disk, pause) in [(Disk::default(), 1), (Disk::default().into_floppy(), 3)] {
        let mut elite = enter(&disk);
        elite.delay = 2;
        let mut typed = String::new();
        for _ in 0..20 {
            let keys: String = (0..=monkey.below(5)).map(|_| monkey.pick(&['a', 'k', 'é', '7'])).collect();
            let before = disk.contents();
            elite.press(&keys);
            assert!(disk.contents() == before, "typing does not wait for the disk");
            typed += &keys;
            let page = monkey.pick(&["", "{F1}", "{F2}", "{Esc}"]);
            if page.is_empty() {
                elite.idle(pause * game_night::machine::TICKS_PER_SECOND + 1);
            }
            elite.press(page);
            let copy = disk.copy();
            enter(&copy).sees(OFFER).press("y{F2}a\n");
            assert_eq!(copy.contents(), [("A.TXT".into(), typed.clone().into())].into());
            elite.press(if page.is_empty() { "" } else { "{Esc}" });
        }
    }
}

#[test]
fn two_windows_add_up_their_translations() {
    let disk = Disk::default();
    let mut windows = [enter(&disk), enter(&disk)];
    for index in [0, 1, 0] {
        windows[index].press("a{F5}");
    }
    windows[0].sees("Translations: 3");
}

#[test]
fn a_pasted_byte_order_mark_leaves_no_extra_drafts() {
    let disk = Disk::default();
    let mut elite = enter(&disk);
    elite.paste("\u{FEFF}hello").idle(100).press("a").idle(100).press("b").idle(100);
    assert_eq!(disk.names().iter().filter(|name| name.starts_with("ELITE.DR")).count(), 1);
}

#[test]
fn a_draft_is_written_again_when_two_letters_change_places() {
    let disk = Disk::default();
    let mut elite = enter(&disk);
    elite.press("form").idle(100).press("{Left}{Back}{Left}r").idle(100);
    enter(&disk.copy()).sees(OFFER).sees("from");
}
