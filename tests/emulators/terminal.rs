//! The terminal program, in a real pseudo-terminal.

mod jobs;
mod languages;
mod text;
mod window;

use std::fs;
use std::io::{Read, Write};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result};
use game_night::games::monopoly;
use portable_pty::{CommandBuilder, PtySize};
use xtask::harness::deadline::{self, KillOnDrop, TIMEOUT, blocking};
use xtask::harness::emulator::{DosBox, Emulator, PtyProgram};
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::scripted::ScriptedProgram;

use crate::monopoly::game_in;
use crate::{Floppy, MENU, host_disk, install};

const PROGRAM: &str = env!("CARGO_BIN_EXE_game-night");
const SETTINGS: &str = "ANIMATION=OFF\r\n";

/// `game-night`, with the checks that only tests need.
pub(crate) struct TerminalProgram(PtyProgram);

impl Deref for TerminalProgram {
    type Target = PtyProgram;

    fn deref(&self) -> &PtyProgram {
        &self.0
    }
}

impl DerefMut for TerminalProgram {
    fn deref_mut(&mut self) -> &mut PtyProgram {
        &mut self.0
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

impl TerminalProgram {
    pub(crate) fn start(program: &Path, data: &Path, arguments: &[&str], no_color: &str) -> Result<Self> {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.args([Path::new("--data-dir"), data]);
        command.cwd(data);
        command.env("NO_COLOR", no_color);
        Self::spawn(command, size(80, 25))
    }

    fn spawn(command: CommandBuilder, size: PtySize) -> Result<Self> {
        PtyProgram::spawn(command, size).map(Self)
    }

    fn signal(&self, name: &str) -> Result<()> {
        deadline::output(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process_id()?)]))?;
        Ok(())
    }

    fn process_id(&self) -> Result<u32> {
        self.child.process_id().context("it has ended")
    }

    /// Fails unless every thread blocks with no timeout, so that only input can wake the program. It needs Linux's `/proc`.
    fn assert_idle(&mut self) -> Result<()> {
        let threads = format!("/proc/{}/task", self.process_id()?);
        let mut calls = Vec::new();
        let waited = self.terminal.wait_on("every thread to wait with no timeout", |_| {
            calls.clear();
            for thread in fs::read_dir(&threads)? {
                calls.push(fs::read_to_string(thread?.path().join("syscall"))?);
            }
            Ok(calls.iter().all(|call| waits_with_no_timeout(call)))
        });
        waited.with_context(|| format!("its threads are in {calls:?}"))
    }

    /// Waits for the program to end and to restore the terminal, and returns its exit code.
    pub(crate) fn end(mut self) -> Result<u32> {
        let code = self.exit_code()?;
        self.terminal.wait_on("the usual screen", |terminal| {
            let display = terminal.display();
            let screen = display.screen();
            Ok(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste())
        })?;
        assert!(format!("{:?}", self.pty.get_termios().context("it has no settings")?.local_flags).contains("ICANON"));
        Ok(code)
    }
}

/// `call` is the number of a system call, and then its arguments.
fn waits_with_no_timeout(call: &str) -> bool {
    let [futex, ppoll, recvfrom] =
        if cfg!(target_arch = "x86_64") { ["202", "271", "45"] } else { ["98", "73", "207"] };
    /// Only x86-64 has this call.
    const POLL: &str = "7";
    match call.split(' ').collect::<Vec<_>>()[..] {
        [number, _, _, _, timeout, ..] if number == futex => timeout == "0x0",
        [number, _, _, timeout, ..] if number == ppoll => timeout == "0x0",
        [POLL, _, _, timeout, ..] => timeout.ends_with("ffffffff"),
        [number, ..] => number == recvfrom,
        [] => false,
    }
}

fn run(data: &Path, arguments: &[&str]) -> Result<TerminalProgram> {
    fs::write(data.join("games.cfg"), SETTINGS)?;
    TerminalProgram::start(Path::new(PROGRAM), data, arguments, "")
}

/// A resumed game has nothing to undo and shorter headlines, so the host must resume it too.
fn resumed_on_host(name: &str, save: Vec<u8>) -> ScriptedProgram {
    let disk = host_disk(SETTINGS);
    disk.put(name, save);
    let mut host = ScriptedProgram::start(&disk, |machine| monopoly::run(machine, None));
    host.press("y{F3}{Esc}");
    host
}

#[test]
fn help_names_the_data_folder_and_bash_completes_a_command() -> Result<()> {
    let home = tempfile::tempdir()?;
    let help = deadline::output(Command::new(PROGRAM).arg("--help").env("XDG_DATA_HOME", home.path()))?;
    assert!(help.contains("Examples:") && help.contains(&format!("{}/game-night\n", home.path().display())), "{help}");

    let press_tab = r#"source <("$0" completions bash)
        COMP_WORDS=(game-night han) COMP_CWORD=1
        $(complete -p game-night | grep -o '_game[_a-z-]*') game-night han game-night
        echo "${COMPREPLY[@]}""#;
    assert_eq!(deadline::output(Command::new("bash").args(["-c", press_tab, PROGRAM]))?, "hangman\n");
    Ok(())
}

#[test]
fn a_game_is_interrupted_in_each_way_and_resumed() -> Result<()> {
    let data = tempfile::tempdir()?;
    let (mut player, setup) = KeyboardPlayer::start(2, 2);
    let host = &mut ScriptedProgram::start(&host_disk(SETTINGS), |machine| monopoly::run(machine, Some(2)));
    let mut game = run(data.path(), &["monopoly", "--seed", "2"])?;
    game.terminal.follow(host, &setup)?;
    for (way, code) in [("Ctrl-C", 130), ("HUP", 129), ("TERM", 143)] {
        for _ in 0..5 {
            game.terminal.follow(host, &player.next_keys().context("the game ended too soon")?)?;
        }
        match way {
            "Ctrl-C" => game.terminal.send_bytes(b"\x03")?,
            signal => game.signal(signal)?,
        }
        assert_eq!(game.end()?, code);
        let autosave = fs::read(data.path().join("MONOPLY.AU1"))?;
        assert_eq!(game_in(autosave.clone())?, player.game);
        *host = resumed_on_host("MONOPLY.AU1", autosave);
        game = run(data.path(), &["monopoly"])?;
        game.terminal.wait_for("(H)all of fame")?;
        game.terminal.press("y{F3}", "What has happened")?;
        game.terminal.press("{Esc}", "'s turn")?;
    }
    Ok(())
}

#[test]
fn the_menu_takes_clicks_waits_for_room_and_idles() -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("A dog list.lst"), "rex")?;
    let mut menu = run(data.path(), &[])?;
    assert!(!menu.terminal.wait_for(MENU)?.says("missing"));
    menu.pty.resize(size(60, 20))?;
    menu.terminal.wait_for("Game Night needs 80x24")?;
    menu.pty.resize(size(80, 25))?;
    menu.terminal.wait_for(MENU)?;
    menu.terminal.press("{20,12}", "H A N G M A N")?;
    menu.terminal.press("cc", "(B) A dog list")?;
    if cfg!(target_os = "linux") {
        menu.assert_idle()?;
    }
    menu.terminal.press("by\n rex", "Solved")?;
    menu.terminal.press("\n\n6", MENU)?;
    menu.terminal.type_keys("{Esc}")?;
    assert_eq!(menu.end()?, 0);
    Ok(())
}

#[test]
fn no_color_is_honored() -> Result<()> {
    for (no_color, is_plain) in [("", false), ("1", true)] {
        let data = tempfile::tempdir()?;
        let mut menu = TerminalProgram::start(Path::new(PROGRAM), data.path(), &[], no_color)?;
        menu.terminal.wait_for(MENU)?;
        let background = menu.terminal.display().screen().cell(10, 20).context("it is on the screen")?.bgcolor();
        assert_eq!(background == Default::default(), is_plain);
    }
    Ok(())
}

#[test]
fn two_copies_save_at_once_and_both_games_load() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut copies = [run(data.path(), &["monopoly", "--seed", "1"])?, run(data.path(), &["monopoly", "--seed", "2"])?];
    for copy in &mut copies {
        copy.terminal.wait_for("(H)all of fame")?;
        copy.terminal.press("n2A\nB\nn", "press Enter to roll")?;
    }
    for copy in &copies {
        copy.signal("HUP")?;
    }
    for copy in copies {
        copy.end()?;
    }
    let seed = |name| anyhow::Ok(game_in(fs::read(data.path().join(name))?)?.id().seed);
    let seeds = [seed("MONOPLY.AU1")?, seed("MONOPLY.AU2")?];
    assert!(matches!(seeds, [1, 2] | [2, 1]), "{seeds:?}");
    Ok(())
}

#[test]
fn elite_offers_another_windows_draft_only_once_that_window_is_gone() -> Result<()> {
    const OFFER: &str = "Do you want it back?";
    let data = tempfile::tempdir()?;
    let enter = |expected| {
        let mut window = run(data.path(), &["elite"])?;
        window.terminal.wait_for("Password:")?;
        window.terminal.press("mysticalninja\n", expected)?;
        anyhow::Ok(window)
    };
    // A draft is written before any other page opens.
    let mut first = enter("Type some text")?;
    first.terminal.press("apples{Esc}", "has not been saved")?;
    let mut second = enter("Type some text")?;
    second.terminal.press("pears{Esc}", "has not been saved")?;
    for mut window in [first, second] {
        window.signal("KILL")?;
        window.exit_code()?;
    }
    let mut third = enter(OFFER)?;
    third.terminal.wait_for("apples")?;
    // A draft that is being offered is not offered twice.
    enter("pears")?;
    Ok(())
}

#[test]
fn one_save_goes_from_the_terminal_to_qemu_to_dosbox_and_back() -> Result<()> {
    const SAVE: &str = "MONOPLY.GAM";
    let data = tempfile::tempdir()?;
    let (mut player, setup) = KeyboardPlayer::start(3, 2);
    let host = &mut ScriptedProgram::start(&host_disk(SETTINGS), |machine| monopoly::run(machine, Some(2)));
    fn play_on(emulator: &mut impl Emulator, host: &mut ScriptedProgram, player: &mut KeyboardPlayer) -> Result<()> {
        let round = player.game.position().round();
        while player.game.position().round() == round {
            emulator.follow(host, &player.next_keys().context("the game ended too soon")?)?;
        }
        emulator.follow(host, "{F2}")
    }
    fn resume(emulator: &mut impl Emulator) -> Result<()> {
        emulator.wait_for(MENU)?;
        emulator.press("1", "(H)all of fame")?;
        emulator.press("1{F3}", "What has happened")?;
        emulator.press("{Esc}", "'s turn")?;
        Ok(())
    }
    let mut first = run(data.path(), &["monopoly", "--seed", "2"])?;
    first.terminal.follow(host, &setup)?;
    play_on(&mut first.terminal, host, &mut player)?;

    let floppy = Floppy::with_settings(SETTINGS)?;
    floppy.put(SAVE, &fs::read(data.path().join(SAVE))?)?;
    let mut qemu = floppy.boot()?;
    resume(&mut qemu)?;
    play_on(&mut qemu, &mut resumed_on_host(SAVE, fs::read(data.path().join(SAVE))?), &mut player)?;

    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    fs::write(folder.path().join(SAVE), floppy.get(SAVE)?)?;
    let mut dosbox = DosBox::start(folder.path(), &["GAMES /ANIMATION=OFF"])?;
    resume(&mut dosbox)?;
    play_on(&mut dosbox, &mut resumed_on_host(SAVE, floppy.get(SAVE)?), &mut player)?;

    let data = tempfile::tempdir()?;
    fs::copy(folder.path().join(SAVE), data.path().join(SAVE))?;
    let mut last = run(data.path(), &[])?;
    resume(&mut last.terminal)?;
    play_on(&mut last.terminal, &mut resumed_on_host(SAVE, fs::read(data.path().join(SAVE))?), &mut player)?;
    assert_eq!(game_in(fs::read(data.path().join(SAVE))?)?, player.game);
    Ok(())
}

#[test]
fn without_a_terminal_it_filters_or_says_so() -> Result<()> {
    for (arguments, cause) in [
        (&[][..], "need a terminal"),
        (&["elite"], "add --level"),
        (&["elite", "-"], "--level"),
        (&["elite", "--all"], "--decode"),
        (&["elite", "--level", "5"], "the level is"),
        (&["elite", "--decode", "no\x1Bfile"], "was not read"),
    ] {
        let output = deadline::run(Command::new(PROGRAM).args(arguments), Stdio::null(), TIMEOUT)?;
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "{arguments:?}");
        assert!(message.contains(cause) && !message.contains('\x1B'), "{message:?}");
    }

    let mut command = Command::new(PROGRAM);
    command.args(["elite", "--level", "1", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut filter = KillOnDrop(command.spawn()?);
    let (mut input, mut output) = filter.0.stdin.take().zip(filter.0.stdout.take()).context("it has pipes")?;
    // It writes before its input ends, which here it never does.
    thread::spawn(move || while input.write_all("a 猫 🎲 sat\r\n".repeat(1000).as_bytes()).is_ok() {});
    // This also closes the output, which must end the filter.
    let start = blocking("the filter's first line", move || {
        let mut start = [0; 16];
        output.read_exact(&mut start).map(|()| start)
    })??;
    assert_eq!(start, "@ 猫 🎲 $@t\r\n".as_bytes());
    assert!(filter.wait("the filter")?.success());
    assert_eq!(std::io::read_to_string(filter.0.stderr.take().context("it has pipes")?)?, "");
    Ok(())
}
