//! Putting the settings into effect, and changing them from a menu.

use core::fmt::Display;

use crate::machine::{Language, Machine};
use crate::storage::settings::{self, Problem, Settings};
use crate::text::translation;
use crate::ui::{Button, Console, Note, Ui, UiResult, Work, dialog, progress, tune};

const SOUND_IS_ON: &[Note] = &tune([("C5", 2), ("G5", 4)]);

/// What became of a setting that the player changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stored {
    OnDisk,
    /// The disk could not be written, so it lasts until the program ends.
    InMemoryOnly,
}

/// Reads the settings, and puts their language into use. A game calls it first, while its stack is empty.
pub(crate) fn load<const MAX_CATALOG_SIZE: usize>(
    machine: &mut dyn Machine,
    program: &str,
    seed: Option<u64>,
) -> (Settings, Option<Problem>) {
    let (settings, problem) = read(machine, seed);
    let language = language(machine, &settings);
    let result = translation::use_from_now_on::<MAX_CATALOG_SIZE>(machine.files(), program, language);
    (settings, result.err().map(Problem::Language).or(problem))
}

/// The command line and `seed` override the disk.
pub(crate) fn read(machine: &mut dyn Machine, seed: Option<u64>) -> (Settings, Option<Problem>) {
    let (mut settings, problem) = Settings::load(machine.files());
    settings.seed = seed.or(settings.seed);
    // A program with a bad switch has stopped before this.
    let _ = settings.take_switches(machine.info().switches);
    #[cfg(feature = "std")]
    {
        settings.language = CHOSEN_IN_MENU.get().or(settings.language);
    }
    (settings, problem)
}

#[cfg(feature = "std")]
thread_local! {
    /// It overrides the command line. On a PC, the menu gives each game a switch instead.
    pub(crate) static CHOSEN_IN_MENU: core::cell::Cell<Option<Language>> = const { core::cell::Cell::new(None) };
}

/// Returns the language that the settings name, or else the system's if it has a translation.
pub(crate) fn language(machine: &mut dyn Machine, settings: &Settings) -> Language {
    match (settings.language, machine.info().language) {
        (Some(named), _) => named,
        #[cfg(feature = "std")]
        (None, Some(system)) if translation::languages(machine.files()).contains(&system) => system,
        _ => Language::ENGLISH,
    }
}

/// Like [`apply`], and warns of any problem above the next prompt. A game may be run without the menu.
pub(crate) fn apply_and_warn(ui: &mut Console, settings: &Settings, problem: Option<&Problem>) {
    apply(ui, settings);
    if let Some(problem) = problem {
        ui.warn(problem);
    }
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
    let stored = store(ui, "SOUND", &if settings.sound { "ON" } else { "OFF" })?;
    ui.play(SOUND_IS_ON);
    Ok(stored)
}

/// Writes one setting to the disk. If that fails, it offers to try again.
pub(crate) fn store(ui: &mut Ui<impl Work>, name: &str, value: &dyn Display) -> UiResult<Stored> {
    loop {
        progress::busy(ui, text!("Saving..."));
        let Err(error) = settings::store(ui.files(), name, value) else { return Ok(Stored::OnDisk) };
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
