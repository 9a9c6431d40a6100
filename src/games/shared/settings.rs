//! Putting the settings into effect, and changing them from a menu.

use crate::storage::settings::{self, Problem, Settings};
use crate::ui::{Button, Console, Note, Ui, UiResult, Work, dialog, progress, tune};

const SOUND_IS_ON: &[Note] = &tune([("C5", 2), ("G5", 4)]);

/// What became of a setting that the player changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stored {
    OnDisk,
    /// The disk could not be written, so it lasts until the program ends.
    InMemoryOnly,
}

/// Like [`load_quietly`], and warns of any problem above the next prompt. A game may be run without the menu.
pub(crate) fn load(ui: &mut Console, seed: Option<u64>) -> Settings {
    let (settings, problem) = load_quietly(ui, seed);
    if let Some(problem) = problem {
        ui.warn(problem);
    }
    settings
}

/// Reads the disk's settings and applies them. The command line and `seed` override the disk.
pub(crate) fn load_quietly(ui: &mut Console, seed: Option<u64>) -> (Settings, Option<Problem>) {
    let (mut settings, problem) = Settings::load(ui.files());
    settings.seed = seed.or(settings.seed);
    // A program with a bad switch has stopped before this.
    let _ = settings.take_switches(ui.machine().info().switches);
    apply(ui, &settings);
    (settings, problem)
}

pub(crate) fn apply(ui: &mut Console, settings: &Settings) {
    ui.machine().configure(settings.keyboard, settings.serial);
    ui.sound.is_muted = !settings.sound;
    if settings.mono {
        ui.use_monochrome();
    }
}

/// Turns the sound on or off, for every game on the disk.
pub(crate) fn toggle_sound(ui: &mut Ui<impl Work>, settings: &mut Settings) -> UiResult<Stored> {
    settings.sound = !settings.sound;
    apply(ui, settings);
    let stored = store(ui, "SOUND", if settings.sound { "ON" } else { "OFF" })?;
    ui.play(SOUND_IS_ON);
    Ok(stored)
}

/// Writes one setting to the disk. If that fails, it offers to try again.
pub(crate) fn store(ui: &mut Ui<impl Work>, name: &str, value: &str) -> UiResult<Stored> {
    loop {
        progress::busy(ui, text!("Saving..."));
        let Err(error) = settings::store(ui.files(), name, &value) else { return Ok(Stored::OnDisk) };
        let text = text!("This is kept in {}, which was not written: {error}.", settings::FILE);
        let choices = [
            (Button::new(text!("(R)etry")).preselected(), true),
            (Button::new(text!("(J)ust for now")), false),
            (Button::BACK, false),
        ];
        if !dialog::ask(ui, text!("Not stored"), text, &choices)? {
            return Ok(Stored::InMemoryOnly);
        }
    }
}
