//! `cargo xtask play`: the player's own floppy, in QEMU or DOSBox.
//!
//! That floppy lives in `saves/`, where neither a rebuild nor `cargo clean`
//! touches it. Each run puts the player's files on a fresh copy of the build.

mod join;

pub use join::Join;

use std::fs::{self, File};
use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::setup::{self, DOSBOX, QEMU, QEMU_WINDOW};
use crate::build::dist::{self, Dist};
use crate::build::floppy::Image;
use crate::build::tree::Entry;
use crate::harness::emulator::qemu_path;
use crate::shell::{command, output, root, run};

/// If QEMU fails sooner than this, its window did not open, and another kind of display is tried.
const WINDOW_START_TIME: Duration = Duration::from_secs(5);
/// How long the instructions stay in the terminal before QEMU draws over them.
const TIME_TO_READ: Duration = Duration::from_secs(4);

pub fn play(in_dosbox: bool, host: Option<&str>) -> Result<()> {
    let join = host.map(Join::resolve).transpose()?;
    let has_display = setup::has_display();
    ensure!(has_display || !in_dosbox, "DOSBox needs a display. Without --dosbox, this plays in the terminal");
    setup::ensure(match (in_dosbox, has_display) {
        (true, _) => &[DOSBOX],
        (false, true) => &[QEMU, QEMU_WINDOW],
        (false, false) => &[QEMU],
    })?;
    let dist = Dist::build()?;
    dist.write()?;

    let saves = root().join("saves");
    fs::create_dir_all(&saves)?;
    let lock = File::create(saves.join("lock"))?;
    ensure!(lock.try_lock().is_ok(), "Game Night is running already, and two copies cannot share a floppy");
    let floppy = saves.join("game-night.img");
    let unpacked = saves.join("dosbox");
    let image = refresh(&dist.floppy, &floppy, &unpacked)?;
    println!("Your games are saved on saves/game-night.img");
    if join.is_some() {
        println!("To join the host, start Turbo Monopoly, press F6, and choose COM1");
    }
    if !in_dosbox {
        return boot(&floppy, has_display, join.as_ref());
    }
    unpack(&image, &unpacked)?;
    let connect = join.as_ref().map(Join::dosbox_command);
    let commands = connect.as_deref().into_iter().chain(["mount c .", "c:", "GAMES", "exit"]);
    let played = run(command("dosbox")?.current_dir(&unpacked).args(commands.flat_map(|line| ["-c", line])));
    refresh(&dist.floppy, &floppy, &unpacked)?;
    played
}

/// Rewrites `floppy` with the build's files and the player's own, and returns the new image.
///
/// If DOSBox has left the folder `unpacked`, the player's files come from there, and it is removed.
pub fn refresh(build: &Image, floppy: &Path, unpacked: &Path) -> Result<Image> {
    let mut old_files = Vec::new();
    if floppy.exists() {
        let unreadable = || {
            format!("{} cannot be read, and is left as it is. Move it away to start with a new one", floppy.display())
        };
        old_files = Image(fs::read(floppy)?).entries().with_context(unreadable)?;
    }
    if unpacked.exists() {
        old_files = after_dosbox(old_files, read_folder(unpacked, "")?);
    }
    let mut image = build.clone();
    let shipped = build.entries()?;
    for file in old_files {
        if !shipped.iter().any(|own| own.is_at(&file.path)) && !dist::is_obsolete(&file.path, &file.contents) {
            image.add_entry(&file)?;
        }
    }
    image.store(floppy)?;
    if unpacked.exists() {
        // Renamed first, so that a half-removed folder is never taken for the player's files.
        let discarded = tempfile::tempdir_in(unpacked.parent().context("the folder has no parent")?)?;
        fs::rename(unpacked, discarded.path().join("old"))?;
    }
    Ok(image)
}

/// Returns the files that DOSBox has left in its folder, with what the folder could not hold taken from the floppy.
fn after_dosbox(on_floppy: Vec<Entry>, mut in_folder: Vec<Entry>) -> Vec<Entry> {
    for original in on_floppy {
        match in_folder.iter_mut().find(|file| original.is_at(&file.path)) {
            Some(file) => file.restore_from(&original),
            None if original.is_dot_file() => in_folder.push(original),
            None => {}
        }
    }
    in_folder
}

/// Copies an image's files into a new folder. An interrupted copy leaves no folder.
///
/// Dot files are left out. DOSBox cannot hide them, and would offer macOS's `._PETS.LST` as a word list.
pub fn unpack(image: &Image, folder: &Path) -> Result<()> {
    let temporary = tempfile::tempdir_in(folder.parent().context("the folder has no parent")?)?;
    for file in image.entries()?.iter().filter(|file| !file.is_dot_file()) {
        ensure!(
            file.path.split(['/', '\\']).all(|part| !matches!(part, "" | "..")),
            "{} on the floppy is not a valid file name",
            file.path
        );
        let path = temporary.path().join(&file.path);
        if file.is_directory() {
            fs::create_dir_all(path)?;
        } else {
            file.write_to_host(&path)?;
        }
    }
    Ok(fs::rename(temporary.keep(), folder)?)
}

/// Returns all the files and directories under a folder, with `prefix` before each path.
fn read_folder(folder: &Path, prefix: &str) -> Result<Vec<Entry>> {
    let mut files = Vec::new();
    for child in fs::read_dir(folder)? {
        let child = child?;
        let path = format!("{prefix}{}", child.file_name().to_string_lossy());
        files.push(Entry::from_host(&child.path(), &path)?);
        if child.file_type()?.is_dir() {
            files.extend(read_folder(&child.path(), &format!("{path}/"))?);
        }
    }
    files.sort_by(|first, second| first.path.cmp(&second.path));
    Ok(files)
}

/// Boots in a window if possible, or else in the terminal, or else over VNC.
fn boot(floppy: &Path, has_display: bool, join: Option<&Join>) -> Result<()> {
    let audio = working_audio_driver();
    match audio {
        Some(driver) => println!("Sound goes to {driver}"),
        None => println!("No audio was found, so the games are silent"),
    }
    let qemu = |display: &str| -> Result<Command> {
        let mut qemu = with_speaker(audio.unwrap_or("none"))?;
        qemu.args(["-name", "Game Night", "-rtc", "base=localtime", "-boot", "a", "-display", display]);
        qemu.arg("-drive").arg(format!("if=floppy,format=raw,cache=writethrough,file={}", qemu_path(floppy)));
        if let Some(join) = join {
            qemu.args(["-serial", &join.qemu_device()?]);
        }
        Ok(qemu)
    };
    let offered = output(command("qemu-system-i386")?.args(["-display", "help"]))?;
    let is_offered = |display: &str| offered.lines().any(|line| display.split(',').next() == Some(line));
    for display in
        ["gtk,zoom-to-fit=on", "cocoa", "sdl"].into_iter().filter(|display| has_display && is_offered(display))
    {
        let started = Instant::now();
        let status = qemu(display)?.status()?;
        if status.success() {
            return Ok(());
        }
        ensure!(started.elapsed() < WINDOW_START_TIME, "QEMU ended with {status}");
    }
    if stdin().is_terminal() && stdout().is_terminal() && is_offered("curses") {
        println!("There is no display, so this terminal is the screen. It needs 80 by 25.");
        println!("To switch off, press Alt+2 and type: quit");
        thread::sleep(TIME_TO_READ);
        return run(&mut qemu("curses")?);
    }
    println!("There is no display or terminal. Point a VNC viewer at 127.0.0.1:5900. Ctrl-C switches off.");
    run(&mut qemu("vnc=127.0.0.1:0")?)
}

/// Returns a QEMU command whose PC speaker plays through this audio driver.
fn with_speaker(driver: &str) -> Result<Command> {
    let mut qemu = command("qemu-system-i386")?;
    qemu.args(["-nic", "none", "-m", "16"]);
    qemu.args(["-audiodev", &format!("{driver},id=speaker"), "-machine", "pcspk-audiodev=speaker"]);
    Ok(qemu)
}

/// QEMU lists drivers that cannot reach a sound card, so each is tried.
fn working_audio_driver() -> Option<&'static str> {
    let works = |driver: &str| -> Result<bool> {
        let mut probe = with_speaker(driver)?;
        probe.args(["-S", "-display", "none", "-monitor", "stdio"]);
        let mut child = probe.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut monitor = child.stdin.take().context("QEMU has no input")?;
        // QEMU may have exited already.
        let _ = monitor.write_all(b"quit\n");
        let result = child.wait_with_output()?;
        Ok(result.status.success() && result.stderr.is_empty())
    };
    ["coreaudio", "dsound", "pipewire", "pa", "alsa", "sdl"].into_iter().find(|driver| works(driver).unwrap_or(false))
}
