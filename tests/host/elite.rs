//! The Elite Speak generator.

mod batch;
mod screens;
mod translation;
