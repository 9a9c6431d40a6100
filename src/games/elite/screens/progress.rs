//! What Elite saves between runs, and the bonuses that this unlocks.

use serde::{Deserialize, Serialize};

use crate::games::shared::saving::{self, SaveStatus};
use crate::storage::records::{AutosaveFile, SaveFormat};
use crate::ui::{Scheme, Ui, UiResult, progress};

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

/// The progress, with the file that it is kept in.
pub(super) struct SavedProgress {
    pub(super) progress: Progress,
    file: AutosaveFile,
    status: SaveStatus,
    /// What the file is known to hold.
    stored: Progress,
}

impl SavedProgress {
    pub(super) fn load(ui: &mut Ui) -> Self {
        let mut file = AutosaveFile::new(FILE);
        let mut progress = Progress::default();
        saving::load_or_warn(ui, &mut file, &mut progress);
        Self { progress, file, status: SaveStatus::Working, stored: progress }
    }

    pub(super) fn store(&mut self, ui: &mut Ui) -> UiResult {
        progress::busy(ui, text!("Saving..."));
        saving::save_or_prompt(ui, &mut self.status, &mut self.file, &self.progress)?;
        if self.status == SaveStatus::Working {
            self.stored = self.progress;
        }
        Ok(())
    }

    /// Saves any change while the program is being interrupted, and nobody can be asked anything.
    pub(super) fn store_on_interrupt(&mut self, ui: &mut Ui) {
        if self.progress != self.stored
            && let Err(error) = self.file.store(ui.files(), &self.progress)
        {
            ui.machine().report_on_exit(&text!("Your bonuses were not saved. {FILE} was not written: {error}."));
        }
    }

    /// Returns whether the program may end.
    pub(super) fn confirm_exit(&mut self, ui: &mut Ui) -> UiResult<bool> {
        saving::confirm_exit(ui, self.status, &mut self.file, &self.progress)
    }
}
