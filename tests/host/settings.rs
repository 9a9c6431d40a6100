//! Reading and writing `GAMES.CFG`.

use game_night::storage::settings::{Problem, Settings, store};
use xtask::harness::scripted::Disk;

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
    let mut monkey = crate::monkey::Monkey::new(1);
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
