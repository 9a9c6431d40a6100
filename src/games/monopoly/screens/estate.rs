//! The screens for building, selling, mortgaging and unmortgaging.

pub(crate) mod estate_editor;
pub(crate) mod one_deed;
