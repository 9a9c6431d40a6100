//! Tests the rules with the files in `tests/scenarios/`, and tests the referee that plays them.

use std::fs;

use xtask::monopoly::referee::{judge_file, judge_files};

#[test]
fn every_scenario_holds() {
    let directory = fs::read_dir(xtask::shell::root().join("tests/scenarios")).unwrap();
    let files: Vec<_> = directory.map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 60);
    judge_files(&files).unwrap();
}

fn judge_text(scenario: impl AsRef<[u8]>) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, scenario).unwrap();
    judge_file(file.path()).map_err(|error| error.to_string().replace(file.path().to_str().unwrap(), "FILE"))
}

#[test]
fn a_failure_names_the_file_the_line_and_both_values() {
    let cases = [
        ("play\nexpect cash Ann 70", "FILE:3: expect cash Ann 70: expected $70, found $1,500"),
        ("play\nrefused roll 1 2", "FILE:3: refused roll 1 2: expected a refusal, found the move allowed"),
        ("play\nrefused dance", "FILE:3: refused dance: expected a move or `expect`, found `dance`"),
        ("at Zed 1", "FILE:2: at Zed 1: expected one of the players, found `Zed`"),
        ("at Ann 1 2", "FILE:2: at Ann 1 2: expected the end of the line, found `2`"),
        ("own Ann 2\nplay", "FILE:3: play: expected a legal position, found that an owned square is not a deed"),
        ("play", "FILE: it has no `expect` or `refused` line, so it proves nothing"),
    ];
    for (lines, expected) in cases {
        assert_eq!(judge_text(format!("players Ann Bob\n{lines}")), Err(expected.into()));
    }
    assert!(judge_text("players Ann Bob\nplay\nbuy").unwrap_err().ends_with("(waiting for `roll`)"));
}

#[test]
fn case_line_ends_and_encoding_do_not_matter() {
    let scenario = "\u{FEFF}RULES Turbo\r\rPlayers Zoé BOB # two\rPLAY\r\nExpect CASH zoé $1500";
    assert_eq!(judge_text(scenario), Ok(()));
    assert_eq!(judge_text(scenario.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), Ok(()));
}
