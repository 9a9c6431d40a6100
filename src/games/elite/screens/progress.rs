//! What Elite saves between runs, and the bonuses that this unlocks.

use serde::{Deserialize, Serialize};

use crate::games::shared::saving::{self, AfterFailure, Autosaver};
use crate::machine::Files;
use crate::storage::records::{self, SaveError, SaveFormat};
use crate::storage::schedule::Change;
use crate::ui::{Scheme, Ui, UiResult};

const FILE: &str = "ELITE.SAV";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) translations: u32,
    pub(super) scheme: Scheme,
}

impl Progress {
    pub(super) fn has_unlocked(&self, bonus: Bonus) -> bool {
        self.translations >= bonus.translations_needed()
    }
}

impl SaveFormat for Progress {
    const SIGNATURE: [u8; 8] = *b"GN-ELITE";
    const VERSION: u16 = 1;

    fn is_legal(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bonus {
    Downloads,
    Offers,
    Crash,
}

impl Bonus {
    pub(super) const ALL: [Self; 3] = [Self::Downloads, Self::Offers, Self::Crash];

    pub(super) fn translations_needed(self) -> u32 {
        match self {
            Self::Downloads => 15,
            Self::Offers => 20,
            Self::Crash => 25,
        }
    }
}

/// The progress, and whether it has been saved.
pub(super) struct SavedProgress {
    pub(super) progress: Progress,
    /// What it was when it was last loaded or saved.
    stored: Progress,
    pub(super) saver: Autosaver,
}

impl SavedProgress {
    pub(super) fn load(ui: &mut Ui) -> Self {
        let mut progress = Progress::default();
        let _ = saving::load_or_warn(ui, FILE, &mut progress);
        Self { progress, stored: progress, saver: Autosaver::default() }
    }

    /// Each translation and each prize is a result, so it is saved at once.
    pub(super) fn store(&mut self, ui: &mut Ui) -> UiResult {
        self.saver.note(ui, Change::Milestone);
        self.write(ui);
        while let Some(error) = self.saver.new_failure() {
            match saving::report_failure(ui, text!("Not saved"), FILE, error)? {
                AfterFailure::Retry => self.write(ui),
                AfterFailure::KeepPlaying => self.saver.accept_failure(),
            }
        }
        Ok(())
    }

    /// Saves any change, without asking anything.
    pub(super) fn write(&mut self, ui: &mut Ui) {
        let mut result = Ok(());
        if self.progress != self.stored {
            Autosaver::begin(ui);
            result = self.add_to_file(ui.machine().files());
        }
        self.saver.finish(ui, result);
    }

    /// Another window may have counted translations too.
    fn add_to_file(&mut self, files: &mut dyn Files) -> Result<(), SaveError> {
        let mut in_file = Progress::default();
        match records::load(files, FILE, &mut in_file) {
            Ok(_) | Err(SaveError::NOT_FOUND) => {}
            Err(error) => return Err(error),
        }
        let others = in_file.translations.saturating_sub(self.stored.translations);
        let total = Progress { translations: self.progress.translations.saturating_add(others), ..self.progress };
        records::store(files, FILE, 1, &total)?;
        self.progress = total;
        self.stored = total;
        Ok(())
    }

    /// Returns whether the program may end. What could not be saved is never dropped without asking.
    pub(super) fn confirm_exit(&mut self, ui: &mut Ui) -> UiResult<bool> {
        self.write(ui);
        self.saver.failure().map_or(Ok(true), |error| saving::confirm_exit(ui, FILE, error))
    }
}
