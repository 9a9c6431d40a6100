//! What is kept on disk: save records and settings.

pub mod atomic_file;
pub mod records;
pub(crate) mod schedule;
pub mod settings;
