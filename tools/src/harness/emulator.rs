//! Driving real emulators by real keys, for tests and benchmarks.

mod audio;
mod bochs;
mod dosbox;
mod null_modem;
mod pc;
mod phone;
mod qemu;
mod terminal;
mod trace;
mod usb_bios;

pub use audio::pitches;
pub use bochs::Bochs;
pub use dosbox::{Adapter, DosBox};
pub use null_modem::NullModem;
pub use pc::{Attachment, Pc, ReadFault, boot_floppy};
pub use phone::{Link, Phone};
pub use qemu::{Qemu, qemu_path};
pub use terminal::{PtyProgram, Terminal};
pub use trace::Transfer;
pub use usb_bios::UsbBios;

use anyhow::{Result, bail};
use game_night::machine::Key;

use super::deadline::poll;
use super::keys;
use super::screen::Screen;
use super::scripted::ScriptedProgram;

/// A machine whose keyboard and screen a test can use.
pub trait Emulator {
    fn send(&mut self, key: Key) -> Result<()>;

    fn screen(&mut self) -> Result<Screen>;

    /// Compares two screens, ignoring whatever this emulator cannot report, such as colors.
    fn shows(found: &Screen, wanted: &Screen) -> bool;

    /// Waits for a condition. If it never holds, the error has `what` and the screen.
    fn wait_on(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> Result<bool>) -> Result<()> {
        if poll(|| Ok(condition(self)?.then_some(())))?.is_none() {
            bail!("waited for {what}\nbut the screen is:{:?}", self.screen()?);
        }
        Ok(())
    }

    /// Returns the first screen that meets a condition.
    fn wait_until(&mut self, what: &str, condition: impl Fn(&Screen) -> bool) -> Result<Screen> {
        let mut screen = Screen(Vec::new());
        self.wait_on(what, |emulator| {
            screen = emulator.screen()?;
            Ok(condition(&screen))
        })?;
        Ok(screen)
    }

    /// Returns the first screen that has `text`.
    fn wait_for(&mut self, text: &str) -> Result<Screen> {
        self.wait_until(text, |screen| screen.says(text))
    }

    /// Presses the keys of a script, as [`keys::parse`] reads it.
    fn type_keys(&mut self, script: &str) -> Result<()> {
        for key in keys::parse(script) {
            self.send(key)?;
        }
        Ok(())
    }

    /// Presses the keys of a script, and waits for `expected` to appear.
    fn press(&mut self, script: &str, expected: &str) -> Result<Screen> {
        self.type_keys(script)?;
        self.wait_for(expected)
    }

    /// Presses each key both here and in `host`, and waits for the two screens to match.
    fn follow(&mut self, host: &mut ScriptedProgram, script: &str) -> Result<()> {
        self.agree(host)?;
        for key in keys::parse(script) {
            host.type_ahead(vec![key]);
            self.send(key)?;
            self.agree(host)?;
        }
        Ok(())
    }

    /// Waits for the screen to match `host`'s, unless that program has ended.
    fn agree(&mut self, host: &ScriptedProgram) -> Result<()> {
        if !host.has_ended() {
            self.wait_until(&format!("{:?}", host.screen()), |screen| Self::shows(screen, host.screen()))?;
        }
        Ok(())
    }
}
