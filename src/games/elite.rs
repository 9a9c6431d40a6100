//! The Elite Speak generator: English to leet and back, on a screen or from file to file.

mod any_leet;
mod ascii;
pub mod batch;
mod capitals;
mod everyday;
mod filter;
mod help_topics;
mod leet;
mod replacement;
mod screens;
mod stream;

pub use filter::{Filter, NotText};
pub use leet::{Direction, Level};
pub(crate) use screens::MAX_CATALOG_SIZE;
#[cfg(feature = "std")]
pub(super) use screens::progress::Progress;
pub use screens::run;
pub use stream::Translator;

use crate::storage::settings::Usage;

pub const USAGE: Usage = Usage {
    command: english!("ELITE"),
    purpose: english!("Translates to and from elite speak."),
    more: english!(
        "\nELITE /L=n IN.TXT OUT.TXT  Translates a file at level n, from 1 to 4.\n\
           ELITE /D IN.TXT OUT.TXT    Decodes a file of any level.\n\
           ELITE /D /A IN.TXT OUT.TXT Decodes anyone's leet, digits too.\n"
    ),
};
