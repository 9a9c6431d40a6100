//! DOSBox as a 386. It has no remote control, so it runs on a virtual display:
//! keys go in through xdotool, and the text is read back from the pixels.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use game_night::dos::font::Glyph;
use game_night::machine::{COLUMNS, Cell, Key, ROWS};
use game_night::platform::font;
use game_night::text::cp858;
use tempfile::TempDir;

use super::Emulator;
use crate::harness::deadline::{KillOnDrop, blocking, output, poll};
use crate::harness::screen::Screen;
use crate::shell::command;

/// In pixels.
const GLYPH_WIDTH: usize = 8;
const SCREEN_WIDTH: usize = COLUMNS * GLYPH_WIDTH;
/// Roughly a 486. A fixed speed leaves the host's CPU to other tests while a program waits for keys.
const INTERACTIVE_CYCLES: &str = "fixed 20000";
/// For commands that need no keys, and so never wait.
const BATCH_CYCLES: &str = "fixed 200000";

/// Everything but the speed, which follows it.
const CONFIGURATION: &str = "\
[sdl]
output=surface
usescancodes=false
autolock=false
[render]
scaler=none
[mixer]
nosound=true
[midi]
mididevice=none
[dos]
keyboardlayout=none
[cpu]
cputype=386
core=normal";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapter {
    Vga,
    Ega,
    Cga,
    Hercules,
}

impl Adapter {
    /// Returns the value for DOSBox's `-machine` option.
    fn machine_name(self) -> &'static str {
        match self {
            Self::Vga => "svga_s3",
            Self::Ega => "ega",
            Self::Cga => "cga",
            Self::Hercules => "hercules",
        }
    }

    /// Returns the height of a character in DOSBox's window, in pixels.
    fn glyph_height(self) -> usize {
        match self {
            Self::Vga | Self::Cga => 16,
            Self::Ega | Self::Hercules => 14,
        }
    }

    /// Returns a program that fills the screen with copies of the font, and waits for a key.
    fn font_program(self) -> Vec<u8> {
        let text_segment: u16 = if self == Self::Hercules { 0xB000 } else { 0xB800 };
        let [low, high] = text_segment.to_le_bytes();
        let instructions: [&[u8]; _] = [
            &[0x68, low, high, 0x07],  // push text_segment; pop es
            &[0x31, 0xFF],             // xor di, di
            &[0xB8, 0x00, 0x0F],       // mov ax, 0F00h
            &[0xB9, 0xD0, 0x07],       // mov cx, 2000
            &[0xAB, 0xFE, 0xC0],       // again: stosw; inc al
            &[0xE2, 0xFB],             // loop again
            &[0x30, 0xE4, 0xCD, 0x16], // xor ah, ah; int 16h
            &[0xC3],                   // ret
        ];
        instructions.concat()
    }
}

/// A cell's pixels, one bit each: set if it differs from the top left one. So colors do not matter.
type Shape = u128;

/// The cells of two copies of the font, far enough down the screen that the cursor is not on them.
const FONT_COPIES: [Range<usize>; 2] = [1280..1536, 1536..1792];
/// A whole font has more different shapes than this. It has fewer than 256, as some glyphs are alike.
const MIN_FONT_SHAPES: usize = 200;

pub struct DosBox {
    // DOSBox must end before its display does.
    _dosbox: KillOnDrop,
    _server: KillOnDrop,
    glyph_height: usize,
    display: String,
    font: HashMap<Shape, u8>,
    scratch: TempDir,
}

/// Returns the command that starts DOSBox, with `scratch` as drive T.
fn dosbox_command(scratch: &Path, drive_c: &Path, cycles: &str, commands: &[&str]) -> Result<Command> {
    let mounts = format!("mount c \"{}\"\nmount t \"{}\"", drive_c.display(), scratch.display());
    let autoexec = format!("[autoexec]\n@echo off\n{mounts}\nc:\n{}", commands.join("\n"));
    let file = scratch.join("dosbox.conf");
    fs::write(&file, format!("{CONFIGURATION}\ncycles={cycles}\n{autoexec}\n"))?;
    let mut dosbox = command("dosbox")?;
    dosbox.arg("-conf").arg(file).env("SDL_AUDIODRIVER", "dummy");
    dosbox.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(dosbox)
}

impl DosBox {
    /// Runs commands that need no keys, with a folder as drive C.
    pub fn run(drive_c: &Path, commands: &[&str]) -> Result<()> {
        let scratch = TempDir::new()?;
        let mut dosbox = dosbox_command(scratch.path(), drive_c, BATCH_CYCLES, &[commands, &["exit"]].concat())?;
        let mut process = KillOnDrop(dosbox.env("SDL_VIDEODRIVER", "dummy").spawn()?);
        poll(|| Ok(process.0.try_wait()?))?.with_context(|| format!("DOSBox did not finish {commands:?}"))?;
        Ok(())
    }

    /// Starts DOSBox on these commands, with a folder as drive C.
    pub fn start(drive_c: &Path, commands: &[&str]) -> Result<Self> {
        Self::start_with(Adapter::Vga, drive_c, commands)
    }

    pub fn start_with(adapter: Adapter, drive_c: &Path, commands: &[&str]) -> Result<Self> {
        Self::start_after("", adapter, drive_c, commands)
    }

    /// Like [`start_with`](Self::start_with), after a command that loads another font.
    pub fn start_after(setup: &str, adapter: Adapter, drive_c: &Path, commands: &[&str]) -> Result<Self> {
        let glyph_height = adapter.glyph_height();
        let scratch = TempDir::new()?;
        fs::write(scratch.path().join("FONT.COM"), adapter.font_program())?;
        let size = format!("{SCREEN_WIDTH}x{}x24", ROWS * glyph_height);
        let mut xvfb = command("Xvfb")?;
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0", &size, "-fbdir"])
            .arg(scratch.path());
        let mut server = KillOnDrop(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let announcement = BufReader::new(server.0.stdout.take().context("Xvfb has no output")?);
        let number = blocking("Xvfb to start", || announcement.lines().next())?;
        let display = format!(":{}", number.context("Xvfb did not start")??);

        let commands = [&[setup, "T:\\FONT", "cls"], commands].concat();
        let mut dosbox = dosbox_command(scratch.path(), drive_c, INTERACTIVE_CYCLES, &commands)?;
        dosbox
            .args(["-machine", adapter.machine_name()])
            .env("DISPLAY", &display)
            .env("SDL_VIDEODRIVER", "x11")
            .env("SDL_VIDEO_WINDOW_POS", "0,0");
        let mut started = Self {
            _dosbox: KillOnDrop(dosbox.spawn()?),
            _server: server,
            glyph_height,
            display,
            font: HashMap::new(),
            scratch,
        };
        started.learn_font()?;
        Ok(started)
    }

    /// Learns the adapter's font, and the glyphs that the games add to it.
    fn learn_font(&mut self) -> Result<()> {
        let shapes = poll(|| {
            let shapes = self.shapes()?;
            let [first, second] = FONT_COPIES.map(|cells| &shapes[cells]);
            let shape_count = first.iter().collect::<HashSet<_>>().len();
            Ok((first == second && shape_count > MIN_FONT_SHAPES).then(|| first.to_vec()))
        })?;
        let shapes = shapes.context("DOSBox did not show its font")?;
        let unused_bits = u8::BITS as usize * (size_of::<Glyph>() - self.glyph_height);
        let original = |code: u8| (shapes[usize::from(code)] << unused_bits).to_be_bytes();
        // The adapter's own font is code page 437, and a `Screen` is in 858.
        self.font.extend(shapes.iter().copied().zip((0..=u8::MAX).map(cp858::from_437)));
        for code in (0..=u8::MAX).filter(|&code| cp858::to_437(code) != code) {
            self.font.insert(Shape::from_be_bytes(font::glyph(code, &original)) >> unused_bits, code);
        }
        // A few of those are copies of ASCII.
        self.font.extend(shapes.iter().copied().zip(0..=b'~'));
        // Several glyphs are blank.
        self.font.insert(0, b' ');
        self.send(Key::Enter)
    }

    /// Returns the display's pixels, row by row.
    fn pixels(&self) -> Result<Vec<u32>> {
        const COLOR_BITS: u32 = 0xFF_FFFF;
        // The file is a header, and then four bytes for each pixel.
        let dump = fs::read(self.scratch.path().join("Xvfb_screen0"))?;
        let header_size = dump.len() - size_of::<u32>() * SCREEN_WIDTH * ROWS * self.glyph_height;
        let (pixels, _) = dump[header_size..].as_chunks();
        Ok(pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & COLOR_BITS).collect())
    }

    /// Returns the index of a cell's top left pixel.
    fn corner(&self, column: usize, row: usize) -> usize {
        row * self.glyph_height * SCREEN_WIDTH + column * GLYPH_WIDTH
    }

    /// Returns the shape of each cell, row by row.
    pub fn shapes(&self) -> Result<Vec<Shape>> {
        let pixels = self.pixels()?;
        let mut shapes = Vec::new();
        for cell in 0..COLUMNS * ROWS {
            let corner = self.corner(cell % COLUMNS, cell / COLUMNS);
            let mut shape = 0;
            for line in pixels[corner..].chunks(SCREEN_WIDTH).take(self.glyph_height) {
                for &pixel in &line[..GLYPH_WIDTH] {
                    shape = shape << 1 | Shape::from(pixel != pixels[corner]);
                }
            }
            shapes.push(shape);
        }
        Ok(shapes)
    }

    /// Clicks a cell that the pointer is not already on.
    fn click(&mut self, column: usize, row: usize) -> Result<()> {
        let colors_in_row = |dosbox: &Self| -> Result<Vec<u32>> {
            let pixels = dosbox.pixels()?;
            Ok((0..COLUMNS).map(|column| pixels[dosbox.corner(column, row)]).collect())
        };
        let before = colors_in_row(self)?;
        let x = column * GLYPH_WIDTH + GLYPH_WIDTH / 2;
        let y = row * self.glyph_height + self.glyph_height / 2;
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()])?;
        // The driver's pointer inverts a cell's colors. DOSBox may draw it a few columns to the right of the mouse.
        self.wait_on("the mouse pointer", |dosbox| Ok(colors_in_row(dosbox)? != before))?;
        self.xdotool(&["click", "1"])
    }

    fn xdotool(&self, arguments: &[&str]) -> Result<()> {
        output(command("xdotool")?.args(arguments).env("DISPLAY", &self.display))?;
        Ok(())
    }
}

impl Emulator for DosBox {
    fn send(&mut self, key: Key) -> Result<()> {
        let name = match key {
            Key::Char(character) => return self.xdotool(&["type", "--", &character.to_string()]),
            Key::Click { column, row } => return self.click(column.into(), row.into()),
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
