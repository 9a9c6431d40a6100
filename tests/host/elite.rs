//! The Elite Speak generator.

mod batch;
mod rescue;
mod screens;
mod translation;
