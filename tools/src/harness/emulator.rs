//! Driving real emulators by real keys, for tests and benchmarks.

mod audio;
mod bochs;
mod dosbox;
mod pc;
mod qemu;
mod terminal;

pub use audio::pitches;
pub use bochs::Bochs;
pub use dosbox::{Adapter, DosBox};
pub use pc::{Attachment, Pc};
pub use qemu::{Qemu, qemu_path};
pub use terminal::Terminal;

use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use game_night::machine::Key;

use super::keys;
use super::screen::Screen;
use super::scripted::ScriptedProgram;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

pub trait Emulator {
    fn send(&mut self, key: Key) -> Result<()>;

    fn screen(&mut self) -> Result<Screen>;

    /// Whether it shows what the scripted machine does, as far as it can be read.
    fn shows(found: &Screen, wanted: &Screen) -> bool;

    fn wait_on(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> Result<bool>) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self)? {
            ensure!(Instant::now() < deadline, "waited for {what}\nbut the screen is:{:?}", self.screen()?);
            sleep(Duration::from_millis(3));
        }
        Ok(())
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> Result<Screen> {
        let mut screen = Screen(Vec::new());
        self.wait_on(what, |emulator| {
            screen = emulator.screen()?;
            Ok(holds(&screen))
        })?;
        Ok(screen)
    }

    fn wait_for(&mut self, text: &str) -> Result<Screen> {
        self.wait_until(text, |screen| screen.says(text))
    }

    /// Presses a few keys, and waits for a text.
    fn press(&mut self, script: &str, then: &str) -> Result<Screen> {
        keys::parse(script).into_iter().try_for_each(|key| self.send(key))?;
        self.wait_for(then)
    }

    /// Presses each key here and on the scripted machine, and waits for the two screens to agree.
    fn follow(&mut self, host: &mut ScriptedProgram, script: &str) -> Result<()> {
        self.agree(host)?;
        for key in keys::parse(script) {
            host.type_ahead(vec![key]);
            self.send(key)?;
            self.agree(host)?;
        }
        Ok(())
    }

    fn agree(&mut self, host: &ScriptedProgram) -> Result<()> {
        if !host.has_ended() {
            self.wait_until(&format!("{:?}", host.screen()), |screen| Self::shows(screen, host.screen()))?;
        }
        Ok(())
    }
}

/// A child process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
