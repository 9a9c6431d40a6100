//! The pieces that every screen is made of.
//!
//! A screen opens a window with [`Ui::window`], draws on the [`Pane`] that it
//! returns, and then waits in a widget. Every widget lists its keys, handles F1
//! and explains any key that does nothing, so no screen has to.
//!
//! | layer | modules |
//! | --- | --- |
//! | widgets, which wait for an answer | [`prompt`], [`dialog`], [`Field`], [`picker`], [`help`] |
//! | core | [`Ui`]: the machine, the open window, and waiting while tunes and clocks run |
//! | drawing | [`Pane`], [`Button`], [`Editor`], and the styles [`Surface`] and [`Ink`] |

#[macro_use]
mod help_topic;

mod banner;
mod button;
mod context;
mod countdown;
pub(crate) mod dialog;
mod editor;
mod field;
mod glyphs;
pub(crate) mod help;
mod key_history;
mod key_list;
mod pane;
pub(crate) mod picker;
pub(crate) mod progress;
pub(crate) mod prompt;
mod rect;
mod sound;
mod style;
mod window;

pub(crate) use button::Button;
pub(crate) use context::{Ui, Wake};
pub(crate) use countdown::Countdown;
pub(crate) use editor::Editor;
pub(crate) use field::Field;
pub(crate) use help_topic::HelpTopic;
pub(crate) use pane::Pane;
pub(crate) use prompt::Input;
pub(crate) use rect::Rect;
pub(crate) use sound::{Note, tune};
pub(crate) use style::{Ink, Scheme, Surface};
pub(crate) use window::CENTER;
