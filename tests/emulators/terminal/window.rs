//! Windows of other sizes than the PC's screen.

use std::path::Path;

use anyhow::Result;
use portable_pty::CommandBuilder;
use xtask::harness::emulator::Emulator;

use super::{PROGRAM, SETTINGS, TerminalProgram, size};
use crate::MENU;

fn run_in_window(data: &Path, columns: u16, rows: u16) -> Result<TerminalProgram> {
    std::fs::write(data.join("games.cfg"), SETTINGS)?;
    let mut command = CommandBuilder::new(PROGRAM);
    command.args([Path::new("--data-dir"), data]);
    TerminalProgram::spawn(command, size(columns, rows))
}

/// Returns the column and row at which the window shows a text.
fn find(program: &TerminalProgram, text: &str) -> Option<(usize, usize)> {
    let display = program.terminal.display();
    let mut rows = display.screen().rows(0, u16::MAX).enumerate();
    rows.find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)))
}

#[test]
fn it_plays_in_80_by_24_and_when_the_size_is_unknown() -> Result<()> {
    for (columns, rows) in [(80, 24), (0, 0)] {
        let data = tempfile::tempdir()?;
        let mut game = run_in_window(data.path(), columns, rows)?;
        game.terminal.wait_for(MENU)?;
        // Turbo Monopoly is one row higher than on a PC.
        game.terminal.press("{20,10}", "(H)all of fame")?;
        let options = game.terminal.press("o", "Esc Done")?.rows();
        assert!(options[0].contains("Options for new") && options[1].contains("(T)urbo"), "{options:#?}");
        game.terminal.press("{24,1}", "Official rules")?;
        game.terminal.press("{Esc}", "(H)all of fame")?;
        let board = game.terminal.press("n2Ann\nBob\nn", "Bob $1,500")?.rows();
        assert!(board[1].contains("Kent") && board[23].contains("Ann $1,500"), "{board:#?}");
        assert_eq!(board[24].trim(), "");
    }
    Ok(())
}

#[test]
fn it_is_centered_in_a_larger_window_and_takes_clicks_and_the_wheel_there() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut menu = run_in_window(data.path(), 80, 25)?;
    menu.terminal.wait_for("Esc Quit")?;
    assert_eq!(find(&menu, "(2) Hangman"), Some((16, 12)));
    menu.terminal.display().screen_mut().set_size(35, 100);
    menu.pty.resize(size(100, 35))?;
    menu.terminal.wait_on("the menu to move", |terminal| {
        Ok(terminal.display().screen().contents_between(17, 26, 17, 37) == "(2) Hangman")
    })?;
    // The first click is in the margin.
    menu.terminal.press("{5,2}{30,17}", "H A N G M A N")?;
    menu.terminal.press("{F1}", " 1 of ")?;
    // The wheel turns down, and then up.
    for (report, page) in [("\x1B[<65;50;17M", " 2 of "), ("\x1B[<64;50;17M", " 1 of ")] {
        menu.terminal.send_bytes(report.as_bytes())?;
        menu.terminal.wait_for(page)?;
    }
    Ok(())
}

#[test]
fn ctrl_l_redraws_what_another_program_wrote_over() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut menu = run_in_window(data.path(), 80, 25)?;
    menu.terminal.wait_for("Esc Quit")?;
    menu.terminal.display().process(b"\x1B[2JYou have mail.");
    menu.terminal.send_bytes(b"\x0C")?;
    assert!(!menu.terminal.wait_for("Esc Quit")?.says("You have mail."));
    Ok(())
}

#[test]
fn the_menu_and_its_help_do_not_speak_of_a_pc() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut menu = run_in_window(data.path(), 80, 25)?;
    for (keys, last_words) in [("", "Esc Quit"), ("{F1}", "a window's bottom"), ("{Right}", "the usual behavior")] {
        let screen = menu.terminal.press(keys, last_words)?;
        assert!(!["DOS", "floppy", "disk", "COM1", "PC]"].iter().any(|word| screen.says(word)), "{screen}");
    }
    Ok(())
}
