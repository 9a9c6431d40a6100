//! The pieces that every screen is made of.
//!
//! A screen opens a window with [`Console::window`], draws on the [`Pane`] that it
//! returns, and then waits in a widget. Every widget lists its keys, handles F1
//! and explains any key that does nothing, so no screen has to.
//!
//! | layer | modules |
//! | --- | --- |
//! | widgets, which wait for an answer | [`prompt`], [`dialog`], [`Field`], [`picker`], [`help`] |
//! | waiting | [`Ui`], which runs tunes and a game's [`Work`] meanwhile, and may end with an [`Interrupt`] |
//! | state | [`Console`]: the machine, the open window and any message |
//! | drawing | [`Pane`], [`Button`], [`Editor`], and the styles [`Surface`] and [`Ink`] |

#[macro_use]
mod help_topic;

mod banner;
mod button;
mod console;
mod context;
pub(crate) mod dialog;
mod editor;
mod field;
mod glyphs;
pub(crate) mod help;
mod input;
mod key_history;
mod key_list;
mod message;
mod overdraw;
mod pane;
pub(crate) mod picker;
pub(crate) mod progress;
pub(crate) mod prompt;
mod sound;
mod style;
mod window;

pub(crate) use button::Button;
pub(crate) use console::Console;
pub(crate) use context::{Interrupt, Ui, UiResult, Work};
pub(crate) use editor::Editor;
pub(crate) use field::Field;
pub(crate) use help_topic::HelpTopic;
pub(crate) use pane::Pane;
pub(crate) use prompt::Input;
pub(crate) use sound::{Note, tune};
pub(crate) use style::{Ink, Scheme, Surface};
pub(crate) use window::CENTER;

pub(crate) use crate::machine::Rect;
