//! What is kept on disk: save records and settings.

pub mod records;
pub mod settings;
