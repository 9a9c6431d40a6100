//! Elite's screens, and the loop that carries out each action on the generator's page.

mod bonuses;
mod buttons;
mod draft;
mod files;
mod generator;
mod password;
mod prizes;
pub(super) mod progress;
mod surprises;

use buttons::Action;
use draft::Drafts;
use generator::{Generator, MAX_RESULT_SIZE, MAX_TEXT_SIZE};
use heapless::Vec;
use password::Login;
use progress::SavedProgress;
use surprises::Surprises;

use super::help_topics::Topic;
use super::leet::Direction;
use crate::games::shared::settings;
use crate::machine::Machine;
use crate::storage::settings::{Problem, Settings};
use crate::ui::{Note, Ui, UiResult, tune};

pub(crate) const MAX_CATALOG_SIZE: usize = 12 * 1024;

const TRANSLATED: &[Note] = &tune([("E6", 2), ("B6", 2)]);

/// Asks for the password, then runs the generator until the player exits.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let (settings, problem) = settings::load::<MAX_CATALOG_SIZE>(machine, "ELITE", seed);
    start(machine, &settings, problem.as_ref());
}

#[inline(never)] // Its two boxes would be on the stack while the language loads, or a batch runs.
fn start(machine: &mut dyn Machine, settings: &Settings, problem: Option<&Problem>) {
    let ui = &mut Ui::new(machine, Topic::Password);
    settings::apply_and_warn(ui, settings, problem);
    if password::ask(ui) != Ok(Login::Accepted) {
        return;
    }
    let mut text = Vec::<u8, MAX_TEXT_SIZE>::new();
    let mut result = Vec::<u8, MAX_RESULT_SIZE>::new();
    let generator = &mut Generator::new(&mut text, &mut result);
    let saved = &mut SavedProgress::load(ui);
    generator.draw(ui, &saved.progress);
    // If either is interrupted, there is nothing to save yet.
    let Ok(()) = files::recover_all(ui) else { return };
    let Ok(draft) = draft::offer(ui, generator) else { return };
    let drafts = &mut Drafts::new(draft);
    if run_generator(ui, generator, saved, drafts, settings).is_ok() {
        drafts.delete(ui);
        return;
    }
    drafts.update(ui, generator);
    saved.write(ui);
    if drafts.saver.failure().is_some() { &drafts.saver } else { &saved.saver }.report_on_exit(ui);
}

fn run_generator(
    ui: &mut Ui,
    generator: &mut Generator,
    saved: &mut SavedProgress,
    drafts: &mut Drafts,
    settings: &Settings,
) -> UiResult {
    let mut surprises = Surprises::default();
    let mut last_action = Action::FIRST_BUTTON;
    loop {
        generator.draw(ui, &saved.progress);
        drafts.update(ui, generator);
        let mut action = generator.edit(ui, &saved.progress, drafts)?;
        // Another page may stay open for any time.
        drafts.update(ui, generator);
        if action == Action::GoToButtons {
            action = buttons::ask(ui, &saved.progress, last_action)?;
        }
        match action {
            Action::Translate(direction) => translate(ui, generator, direction, saved, &mut surprises)?,
            Action::Open => files::open(ui, generator)?,
            Action::Save => files::save(ui, generator)?,
            Action::Swap => generator.swap(ui),
            Action::Clear => {
                if !files::confirm_discard(ui, generator)? {
                    continue;
                }
                generator.clear();
            }
            Action::Bonus(bonus) => bonuses::run(ui, bonus, generator, saved, settings)?,
            Action::Exit => {
                if files::confirm_discard(ui, generator)? && saved.confirm_exit(ui)? {
                    return Ok(());
                }
                continue;
            }
            Action::GoToButtons | Action::GoToText => continue,
        }
        last_action = action;
    }
}

/// Translates the text. A translation into leet also counts toward the bonuses.
fn translate(
    ui: &mut Ui,
    generator: &mut Generator,
    direction: Direction,
    saved: &mut SavedProgress,
    surprises: &mut Surprises,
) -> UiResult {
    if generator.is_blank() {
        ui.warn(text!("Type something first. Even a ninja cannot translate silence."));
        return Ok(());
    }
    generator.translate(direction);
    if !matches!(direction, Direction::Encode(_)) {
        return Ok(());
    }
    let translations = saved.progress.translations.saturating_add(1);
    saved.progress.translations = translations;
    saved.store(ui)?;
    generator.draw(ui, &saved.progress);

    ui.play(TRANSLATED);
    bonuses::announce_if_unlocked(ui, translations);
    surprises.show_if_triggered(ui, generator.text.bytes(), generator.result.bytes(), translations)
}
