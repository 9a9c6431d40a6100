//! Telling which game's save a file is.

use super::monopoly::save::hall_of_fame::HallOfFame;
use super::monopoly::save::preferences::Preferences;
use super::monopoly::session::game::Game;
use super::{elite, hangman};
use crate::machine::Files;
use crate::storage::records::{self, LoadedRecord, SaveError, SaveFormat};

/// A save's signature, and the record that would be loaded from it.
pub type Checked = ([u8; 8], LoadedRecord);

/// Loads a file as its game would. Returns `None` if it is no game's save.
pub fn check(files: &mut dyn Files, name: &str) -> Result<Option<Checked>, SaveError> {
    let loaders = [
        load::<Game>,
        load::<Preferences>,
        load::<HallOfFame>,
        load::<hangman::Save>,
        load::<hangman::setter::Setter>,
        load::<elite::Progress>,
    ];
    loaders.iter().map(|load| load(files, name)).find(|result| *result != Err(SaveError::WrongSignature)).transpose()
}

fn load<T: SaveFormat>(files: &mut dyn Files, name: &str) -> Result<Checked, SaveError> {
    Ok((T::SIGNATURE, records::load(files, name, &mut T::default())?))
}
