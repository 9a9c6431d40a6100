//! Which language the terminal program starts in.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use game_night::dos::far::catalog::Translations;
use game_night::machine::Language;
use portable_pty::CommandBuilder;
use xtask::build::translations;
use xtask::harness::deadline::blocking;
use xtask::harness::emulator::Emulator;

use super::{PROGRAM, TerminalProgram, size};

const MENU_TITLE: &str = "What shall we play?";

fn translated(code: &str, english: &str) -> Result<String> {
    match Language::parse(code).context("it is not a code")? {
        Language::ENGLISH => Ok(english.into()),
        language => Ok(translations::read(language)?.get(english).context("it has no translation")?.into()),
    }
}

fn start(locale: &str, data: &Path, arguments: &[&str]) -> Result<TerminalProgram> {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(arguments);
    command.args([Path::new("--data-dir"), data]);
    command.env("LC_ALL", locale);
    command.env_remove("LC_MESSAGES");
    command.env_remove("LANG");
    TerminalProgram::spawn(command, size(80, 25))
}

#[test]
fn the_flag_overrides_the_settings_and_they_override_the_system() -> Result<()> {
    for (locale, settings, arguments, expected) in [
        ("es_MX.UTF-8", "", &[][..], "ES"),
        ("ja_JP.UTF-8", "", &[], "EN"),
        ("es_MX.UTF-8", "LANGUAGE=DE", &[], "DE"),
        ("es_MX.UTF-8", "LANGUAGE=DE", &["--language", "en"], "EN"),
    ] {
        let data = tempfile::tempdir()?;
        fs::write(data.path().join("GAMES.CFG"), settings)?;
        start(locale, data.path(), arguments)?.terminal.wait_for(&translated(expected, MENU_TITLE)?)?;
    }
    Ok(())
}

#[test]
fn a_link_that_cannot_be_opened_is_explained_in_the_players_language() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut guest = start("de_DE.UTF-8", data.path(), &["join", "127.0.0.1:port"])?;
    let key = "The port in \u{E000} is not a number from 0 to 65535.";
    let start_of_message: String = translated("DE", key)?.chars().take_while(|&letter| letter != '\u{E000}').collect();
    guest.terminal.wait_for(&format!("game-night: {start_of_message}\"127.0.0.1:port\""))?;
    Ok(())
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() -> Result<()> {
    let data = tempfile::tempdir()?;
    for code in ["xx", "spanish"] {
        let mut command = Command::new(PROGRAM);
        command.args(["--language", code, "--data-dir"]).arg(data.path());
        let output = blocking("the refusal", move || command.output())??;
        let message = String::from_utf8(output.stderr)?;
        assert!(!output.status.success() && message.contains(code), "{message}");
        assert!(message.contains("The languages are EN, DE"), "{message}");
    }
    Ok(())
}

#[test]
fn a_command_that_only_prints_names_a_damaged_translation_and_goes_on() -> Result<()> {
    let data = tempfile::tempdir()?;
    std::fs::write(data.path().join("FR.PO"), "")?;
    std::fs::write(data.path().join("pets.txt"), "cat")?;
    let mut command = Command::new(PROGRAM);
    command.current_dir(data.path()).args(["--language", "fr", "--data-dir", ".", "hangman", "--check", "pets.txt"]);
    let output = blocking("the check", move || command.output())??;
    assert!(String::from_utf8(output.stderr)?.contains("because FR.PO has a mistake"));
    assert_eq!((output.status.success(), String::from_utf8(output.stdout)?.trim()), (true, "CAT"));
    Ok(())
}
