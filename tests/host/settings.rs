//! Reading and writing `GAMES.CFG`.

use game_night::games;
use game_night::storage::settings::{Problem, Settings, store};
use xtask::harness::scripted::{Disk, ScriptedProgram};

const WANTED: Settings = Settings { sound: false, animation: false, seed: Some(42), ..Settings::DEFAULT };
const PLAIN: &str = "SOUND=OFF\nANIMATION=OFF\nSEED=42\n";

fn load(bytes: impl Into<Vec<u8>>) -> (Settings, Option<Problem>) {
    Settings::load(&mut Disk::default().put("GAMES.CFG", bytes).clone())
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| format!("{mark}{PLAIN}").encode_utf16().flat_map(unit).collect();
    let forms: [Vec<u8>; 11] = [
        PLAIN.into(),
        PLAIN.replace('\n', "\r\n").into(),
        PLAIN.replace('\n', "\r").into(),
        PLAIN.trim().into(),
        format!("{}\x1Ajunk", PLAIN.trim()).into(),
        format!("\u{FEFF}{PLAIN}").into(),
        format!("# {}\n\n sound = \"no\" ; hush\n\tAnimation=0\nseed=42", "é".repeat(400)).into(),
        [b"; caf\x82\n", PLAIN.as_bytes()].concat(),
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for form in forms {
        assert_eq!(load(form.clone()), (WANTED, None), "{form:?}");
    }
}

#[test]
fn a_bad_line_is_skipped_and_the_rest_count() {
    let (settings, problem) = load(format!("\r\nSOUND=LOUD\r\nCOLOR=RED\r\n{PLAIN}"));
    assert_eq!(settings, WANTED);
    assert_eq!(problem.unwrap().to_string(), "Line 2 of GAMES.CFG, \"SOUND=LOUD\", was skipped: SOUND is ON or OFF.");
}

#[test]
fn a_power_cut_leaves_the_old_settings_or_the_new() {
    for bytes in 0..40 {
        let disk = &mut Disk::default();
        disk.put("GAMES.CFG", PLAIN).cut_power_after(Some(bytes));
        let stored = store(disk, "SOUND", &"ON").is_ok();
        disk.cut_power_after(None);
        assert_eq!(Settings::load(disk), (Settings { sound: stored, ..WANTED }, None));
    }
}

#[test]
fn the_temporary_file_is_read_if_the_real_one_was_deleted() {
    let disk = &mut Disk::default();
    disk.put("GAMES.NEW", PLAIN);
    assert_eq!(Settings::load(disk), (WANTED, None));
    store(disk, "SOUND", &"ON").unwrap();
    assert_eq!(Settings::load(disk), (Settings { sound: true, ..WANTED }, None));
}

#[test]
fn any_bytes_give_settings_and_at_most_a_printable_error() {
    let mut monkey = xtask::harness::monkey::Monkey::new(1);
    let mut problem_count = 0;
    for _ in 0..3000 {
        let mut bytes = format!("{PLAIN}KEYBOARD=FR\nSERIAL=9600\n").into_bytes();
        for _ in 0..=monkey.below(6) {
            let at = monkey.below(bytes.len() - 1);
            bytes[at] = monkey.below(256) as u8;
        }
        if let (_, Some(problem)) = load(bytes) {
            problem_count += 1;
            assert!(!problem.to_string().contains(char::is_control), "{problem}");
        }
    }
    assert!(problem_count > 1000, "{problem_count}");
}

/// Returns the file after the sound has been turned off in it.
fn with_sound_off(bytes: &[u8]) -> Vec<u8> {
    let disk = &mut Disk::default();
    disk.put("GAMES.CFG", bytes);
    store(disk, "SOUND", &"OFF").unwrap();
    assert!(!Settings::load(disk).0.sound, "{bytes:?}");
    disk.get("GAMES.CFG").unwrap()
}

#[test]
fn storing_a_setting_changes_only_its_line_in_any_encoding() {
    let long_comment = format!("; {}\n", "я😀\u{0A0D}".repeat(300));
    let cases = [
        ("; звук\r\nsound = on\r\nSEED=1", "; звук\r\nSOUND=OFF\r\nSEED=1"),
        ("SOUND=ON\n\n; звук\n", "SOUND=OFF\n\n; звук\n"),
        ("; a\r\r\n\n\rSOUND=ON", "; a\r\r\n\n\rSOUND=OFF"),
        ("SOUND=ON\nSOUND=YES\n;SOUND=ON\n", "SOUND=ON\nSOUND=OFF\n;SOUND=ON\n"),
        ("; звук", "; звук\r\nSOUND=OFF\r\n"),
        ("; звук\n", "; звук\nSOUND=OFF\r\n"),
        ("SEED=1\x1ASOUND=ON\n", "SEED=1\r\nSOUND=OFF\r\n\x1ASOUND=ON\n"),
        ("SOUND=ON\x1Ajunk", "SOUND=OFF\x1Ajunk"),
        (&format!("{long_comment}SOUND=ON\n{long_comment}"), &format!("{long_comment}SOUND=OFF\n{long_comment}")),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (before, after) in cases {
        for encode in encodings {
            for mark in ["", "\u{FEFF}"] {
                let stored = with_sound_off(&encode(&format!("{mark}{before}")));
                assert_eq!(stored, encode(&format!("{mark}{after}")), "{before:?}");
            }
        }
    }
    // A Russian comment in code page 866.
    assert_eq!(with_sound_off(b"; \xA7\xA2\xE3\xAA\r\nSOUND=ON\r\n"), b"; \xA7\xA2\xE3\xAA\r\nSOUND=OFF\r\n");
    assert_eq!(with_sound_off(b""), b"SOUND=OFF\r\n");
}

#[test]
fn a_setting_can_be_stored_in_any_bytes_without_changing_the_others() {
    let mut monkey = xtask::harness::monkey::Monkey::new(2);
    for _ in 0..2000 {
        let mut bytes = format!("; x\nSEED=4\r\nSOUND=ON\r{PLAIN}").replace("OFF", "ON").into_bytes();
        for _ in 0..=monkey.below(6) {
            let at = 4 + monkey.below(bytes.len() - 4);
            bytes[at] = monkey.pick(&[0, b'\r', b'\n', 0x1A, b' ', b';', 0xC3, 0xFF]);
        }
        assert_eq!(load(with_sound_off(&bytes)).0, Settings { sound: false, ..load(bytes).0 });
    }
}

#[test]
fn every_game_names_a_bad_line() {
    for run in [games::monopoly::run, games::hangman::run, games::elite::run] {
        let disk = Disk::with_assets();
        disk.put("GAMES.CFG", "ANIMATION=OFF\nSOUND=LOUD");
        ScriptedProgram::start(&disk, move |machine| run(machine, None)).sees("Line 2 of GAMES.CFG");
    }
}
