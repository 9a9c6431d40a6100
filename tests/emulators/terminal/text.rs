//! Pasted text, files with long names, and the filter's files.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use xtask::harness::deadline::{self, TIMEOUT};
use xtask::harness::emulator::Emulator;

use super::{PROGRAM, run};

#[test]
fn a_long_paste_is_all_text() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut elite = run(data.path(), &["elite"])?;
    elite.terminal.wait_for("Password")?;
    elite.terminal.press("mysticalninja\n", "Your text")?;
    let words = "word ".repeat(400);
    elite.terminal.paste(&format!("I’ll say “we’re fine” — OK\none\tBob said {words}"))?;
    elite.terminal.wait_for("2040 of 2400")?;
    elite.terminal.press("{F2}pasted\n", "Saved your text")?;
    let saved = fs::read_to_string(data.path().join("PASTED.TXT"))?;
    assert_eq!(saved, format!("I’ll say “we’re fine” — OK\r\none\tBob said {words}"));

    // A terminal with no bracketed paste sends a burst of keys.
    elite.terminal.press("{F10}", " 0 of 2400")?;
    elite.terminal.send_bytes(&words.as_bytes()[..1100])?;
    elite.terminal.wait_for("1100 of 2400")?;
    Ok(())
}

#[test]
fn word_lists_keep_their_long_names() -> Result<()> {
    let data = tempfile::tempdir()?;
    for (name, word) in [("spelling-week1.lst", "one"), ("spelling-week2.lst", "two"), ("слова.lst", "kot")] {
        fs::write(data.path().join(name), word)?;
    }
    let mut hangman = run(data.path(), &["hangman"])?;
    hangman.terminal.wait_for("H A N G M A N")?;
    let categories = hangman.terminal.press("cc", "Press its letter")?;
    for label in ["(B) Slova", "(C) Spelling-week1", "(D) Spelling-week2"] {
        assert!(categories.says(label), "{categories:?}");
    }
    hangman.terminal.press("dy\n t", "T _ _")?;
    hangman.terminal.send_bytes(b"\x03")?;
    hangman.end()?;

    // The saved game still knows its category. This name is too long to share a row of the list.
    fs::write(data.path().join("a very long name for the list of words that we learn in week 3.lst"), "three")?;
    let mut hangman = run(data.path(), &["hangman"])?;
    hangman.terminal.wait_for("H A N G M A N")?;
    hangman.terminal.press("c", "Spelling-week2")?;
    hangman.terminal.press("c", "(B) A very long name ..arn in week 3")?;
    Ok(())
}

#[test]
fn a_word_list_is_played_or_checked_from_anywhere() -> Result<()> {
    let data = tempfile::tempdir()?;
    let elsewhere = tempfile::tempdir()?;
    let list = elsewhere.path().join("Week 3.csv");
    let path = list.to_string_lossy();
    fs::write(&list, "Word,Clue\nárbol,\"tall, green\"\nr2d2,a robot\n")?;
    let mut hangman = run(data.path(), &["hangman", "--words", &path])?;
    hangman.terminal.wait_for("Preview of Week 3.csv")?;
    hangman.terminal.press("\n?", "tall, green")?;

    let check = |contents: &[u8]| -> Result<(Option<i32>, String, String)> {
        fs::write(&list, contents)?;
        let output = deadline::run(Command::new(PROGRAM).args(["hangman", "--check", &path]), Stdio::null(), TIMEOUT)?;
        Ok((output.status.code(), String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?))
    };
    let (code, words, warnings) = check("árbol,\"tall, green\"\nr2d2,a robot\nox,\n".as_bytes())?;
    assert_eq!((code, words.as_str()), (Some(0), "ÁRBOL\ttall, green\nOX\n"));
    assert!(warnings.contains("line 2, \"r2d2\". Skipped: it has a digit"), "{warnings}");
    assert_eq!(check("ox,big\u{9B}2J".as_bytes())?.1, "OX\tbig 2J\n");
    for (contents, cause) in
        [(&b"\xE1rbol"[..], "Save it as UTF-8"), ("кот".as_bytes(), "its alphabet"), (b"", "no word")]
    {
        let (code, words, warnings) = check(contents)?;
        assert!(code == Some(1) && words.is_empty() && warnings.contains(cause), "{warnings}");
    }

    let (code, words, question) = check(b"Group,Bird,Hint\nnight,owl,it hoots\n")?;
    assert!(
        code == Some(1) && words.is_empty() && question.contains("--word-column") && question.contains("2: \"owl\"")
    );
    let flags = ["--word-column", "2", "--clue-column", "3", "--heading-rows", "1"];
    assert_eq!(
        Command::new(PROGRAM).args(["hangman", "--check", &path]).args(flags).output()?.stdout,
        b"OWL\tit hoots\n"
    );
    Ok(())
}

#[test]
fn elite_opens_and_saves_long_names() -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("homework1.txt"), "first")?;
    fs::write(data.path().join("Homework2.txt"), "second")?;
    let mut elite = run(data.path(), &["elite"])?;
    elite.terminal.wait_for("Password")?;
    elite.terminal.press("mysticalninja\n{F3}", "(A) homework1.txt")?;
    elite.terminal.press("b", "Opened Homework2.txt")?;
    elite.terminal.press("my {F2}homework2\n", "Replace it?")?;
    elite.terminal.press("y", "Saved your text in homework2.txt")?;
    elite.terminal.press("{F2}../up\n", "must end in .TXT")?;
    elite.terminal.press("a/b\n", "A name has only letters")?;
    elite.terminal.press("My summer vacation\n", "Saved your text in My")?;
    let read = |name| fs::read_to_string(data.path().join(name));
    assert_eq!([read("homework1.txt")?, read("Homework2.txt")?], ["first", "my second"]);
    assert_eq!(read("My summer vacation.txt")?, "my second");
    Ok(())
}

#[test]
fn the_filter_joins_files_and_replaces_its_output_only_on_success() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let elite = |arguments: &str| {
        deadline::run(Command::new(PROGRAM).current_dir(&folder).args(arguments.split(' ')), Stdio::null(), TIMEOUT)
    };
    let read = |name| fs::read_to_string(folder.path().join(name));
    fs::write(folder.path().join("a"), "hello\n")?;
    fs::write(folder.path().join("b"), "1 4m 1337\n")?;
    fs::write(folder.path().join("utf16"), b"\xFF\xFEh\0i\0")?;
    fs::write(folder.path().join("zip"), b"PK\x03\x04")?;

    assert!(elite("elite -l 2 -o a a")?.status.success());
    assert_eq!(read("a")?, "h3ll0\n");
    assert_eq!(elite("elite -d a b")?.stdout, b"hello\n1 4m 1337\n");
    assert_eq!(elite("elite --decode --all a b")?.stdout, b"hello\ni am leet\n");
    for (arguments, cause) in [
        ("elite -d -o a b missing", "\"missing\" was not read"),
        ("elite -d -o a b utf16", "\"utf16\" is UTF-16LE"),
        ("elite -d -o a zip", "\"zip\" was not translated: it is not plain text"),
        ("elite -d -o missing/a b", "\"missing/a\" was not written"),
    ] {
        let output = elite(arguments)?;
        assert!(!output.status.success() && String::from_utf8(output.stderr)?.contains(cause), "{arguments}");
        assert_eq!(read("a")?, "h3ll0\n");
    }
    assert_eq!(fs::read_dir(&folder)?.count(), 4, "no temporary file is left");
    Ok(())
}

#[test]
fn a_drag_across_a_translation_gives_the_mouse_to_the_terminal_until_the_next_key() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut elite = run(data.path(), &["elite"])?;
    elite.terminal.wait_for("Password")?;
    elite.terminal.press("mysticalninja\n", "Your text")?;
    let rows = elite.terminal.press("speak{F5}", "$pe@k")?.rows();
    let row = rows.iter().position(|row| row.contains("$pe@k")).context("it is shown")? + 1;
    for (input, has_clicks) in [(format!("\x1B[<32;43;{row}M"), false), ("s".into(), true)] {
        elite.terminal.wait_on("the mouse to change hands", |terminal| {
            // A drag does nothing until the translation's tune is over.
            terminal.send_bytes(input.as_bytes())?;
            Ok((terminal.display().screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None) == has_clicks)
        })?;
    }
    Ok(())
}
