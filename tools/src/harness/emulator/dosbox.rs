//! DOSBox as a 386. It has no remote control, so it runs on a virtual display:
//! keys go in through xdotool, and the text is read back from the pixels.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use game_night::machine::{COLUMNS, Cell, Key, ROWS};
use tempfile::TempDir;

use super::{Emulator, PATIENCE, Running};
use crate::harness::screen::Screen;
use crate::shell::{command, output};

const GLYPH_WIDTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapter {
    Vga,
    Cga,
    Hercules,
}

impl Adapter {
    /// DOSBox's name for it, and the height of a character there.
    fn details(self) -> (&'static str, usize) {
        [("svga_s3", 16), ("cga", 16), ("hercules", 14)][self as usize]
    }
}

/// Fills the screen with the font, so that its shapes can be learned, and waits for a key.
const SHOW_FONT: &[&[u8]] = &[
    &[0x68, 0x00, 0xB8, 0x07], // push B800h; pop es
    &[0x31, 0xFF],             // xor di, di
    &[0xB8, 0x00, 0x0F],       // mov ax, 0F00h
    &[0xB9, 0xD0, 0x07],       // mov cx, 2000
    &[0xAB, 0xFE, 0xC0],       // again: stosw; inc al
    &[0xE2, 0xFB],             // loop again
    &[0x30, 0xE4, 0xCD, 0x16], // xor ah, ah; int 16h
    &[0xC3],                   // ret
];

/// A cell's pixels, as which of them differ from its first.
type Shape = u128;

pub struct DosBox {
    // DOSBox must end before its display does.
    _dosbox: Running,
    _server: Running,
    glyph_height: usize,
    display: String,
    font: HashMap<Shape, u8>,
    scratch: TempDir,
}

fn configured(scratch: &Path, drive_c: &Path, commands: &[&str]) -> Result<Command> {
    let machine = "[sdl]\noutput=surface\nusescancodes=false\nautolock=false\n[render]\nscaler=none\n[mixer]\nnosound=true\n\
                   [midi]\nmididevice=none\n[dos]\nkeyboardlayout=none\n[cpu]\ncputype=386\ncore=normal\ncycles=fixed 20000";
    let (drive_c, drive_t) = (drive_c.display(), scratch.display());
    let start = format!("@echo off\nmount c \"{drive_c}\"\nmount t \"{drive_t}\"\nc:");
    fs::write(scratch.join("dosbox.conf"), format!("{machine}\n[autoexec]\n{start}\n{}\n", commands.join("\n")))?;
    let mut dosbox = command("dosbox")?;
    dosbox.arg("-conf").arg(scratch.join("dosbox.conf")).env("SDL_AUDIODRIVER", "dummy");
    dosbox.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(dosbox)
}

impl DosBox {
    /// Runs commands that need no keys, with a folder as drive C.
    pub fn run(drive_c: &Path, commands: &[&str]) -> Result<()> {
        let scratch = TempDir::new()?;
        let mut dosbox = configured(scratch.path(), drive_c, &[commands, &["exit"]].concat())?;
        let mut running = Running(dosbox.env("SDL_VIDEODRIVER", "dummy").spawn()?);
        let deadline = Instant::now() + PATIENCE;
        while running.0.try_wait()?.is_none() {
            ensure!(Instant::now() < deadline, "DOSBox did not finish {commands:?}");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// Starts DOSBox on these commands, with a folder as drive C.
    pub fn start(drive_c: &Path, commands: &[&str]) -> Result<Self> {
        Self::start_with(Adapter::Vga, drive_c, commands)
    }

    pub fn start_with(adapter: Adapter, drive_c: &Path, commands: &[&str]) -> Result<Self> {
        let ((machine, glyph_height), mut show_font) = (adapter.details(), SHOW_FONT.concat());
        if adapter == Adapter::Hercules {
            show_font[2] = 0xB0;
        }
        let scratch = TempDir::new()?;
        fs::write(scratch.path().join("FONT.COM"), show_font)?;
        let size = format!("{}x{}x24", COLUMNS * GLYPH_WIDTH, ROWS * glyph_height);
        let mut xvfb = command("Xvfb")?;
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0", &size, "-fbdir"])
            .arg(scratch.path());
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let number = BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?).lines().next();
        let display = format!(":{}", number.context("Xvfb did not start")??);

        let mut dosbox = configured(scratch.path(), drive_c, &[&["T:\\FONT", "cls"], commands].concat())?;
        dosbox
            .args(["-machine", machine])
            .env("DISPLAY", &display)
            .env("SDL_VIDEODRIVER", "x11")
            .env("SDL_VIDEO_WINDOW_POS", "0,0");
        let mut started = Self {
            _dosbox: Running(dosbox.spawn()?),
            _server: server,
            glyph_height,
            display,
            font: HashMap::new(),
            scratch,
        };
        started.learn_font()?;
        Ok(started)
    }

    fn learn_font(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            // The font repeats, and these copies are clear of the cursor.
            let shapes = self.shapes()?;
            let (copy, next) = (&shapes[1280..1536], &shapes[1536..1792]);
            self.font = copy.iter().copied().zip(0..=u8::MAX).collect();
            if copy == next && self.font.len() > 200 {
                self.font.insert(0, b' ');
                return self.send(Key::Enter);
            }
            ensure!(Instant::now() < deadline, "DOSBox did not show its font");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn shapes(&self) -> Result<Vec<Shape>> {
        // The file is a header, and then four bytes for each pixel.
        let dump = fs::read(self.scratch.path().join("Xvfb_screen0"))?;
        let width = COLUMNS * GLYPH_WIDTH;
        let pixels = dump[dump.len() - 4 * width * ROWS * self.glyph_height..].as_chunks::<4>().0;
        let shape = |cell: usize| {
            let corner = cell / COLUMNS * self.glyph_height * width + cell % COLUMNS * GLYPH_WIDTH;
            let places =
                (0..GLYPH_WIDTH * self.glyph_height).map(|at| corner + at / GLYPH_WIDTH * width + at % GLYPH_WIDTH);
            places.fold(0, |shape, place| shape << 1 | Shape::from(pixels[place][..3] != pixels[corner][..3]))
        };
        Ok((0..COLUMNS * ROWS).map(shape).collect())
    }

    fn xdotool(&self, arguments: &[&str]) -> Result<()> {
        output(command("xdotool")?.args(arguments).env("DISPLAY", &self.display)).map(drop)
    }
}

impl Emulator for DosBox {
    fn send(&mut self, key: Key) -> Result<()> {
        let name = match key {
            Key::Char(character) => return self.xdotool(&["type", "--", &character.to_string()]),
            Key::Click { column, row } => {
                let [x, y] = [(column, GLYPH_WIDTH), (row, self.glyph_height)]
                    .map(|(place, size)| (usize::from(place) * size + size / 2).to_string());
                return self.xdotool(&["mousemove", &x, &y, "sleep", "0.2", "click", "1"]);
            }
            Key::Function(number) => &format!("F{number}"),
            Key::Enter => "Return",
            Key::Backspace => "BackSpace",
            Key::PageUp => "Prior",
            Key::PageDown => "Next",
            _ => &format!("{key:?}"),
        };
        self.xdotool(&["key", name])
    }

    fn screen(&mut self) -> Result<Screen> {
        let cell = |shape| Cell { glyph: self.font.get(&shape).copied().unwrap_or(b'?'), attribute: 0 };
        Ok(Screen(self.shapes()?.into_iter().map(cell).collect()))
    }

    /// A block and its inverse have one shape, so only plain text is compared.
    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found.plain_text() == wanted.plain_text()
    }
}
