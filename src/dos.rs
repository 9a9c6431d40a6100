//! The real-mode runtime: start-up, far memory, and BIOS and DOS calls. It knows nothing of games.

#[cfg(feature = "pc")]
pub(crate) mod clock;
#[cfg(feature = "pc")]
pub(crate) mod cpu;
#[cfg(feature = "pc")]
pub mod crash;
#[macro_use]
pub mod far;

pub mod executable;
#[cfg(feature = "pc")]
pub(crate) mod files;
#[cfg(feature = "pc")]
pub(crate) mod keyboard;
#[cfg(feature = "pc")]
pub(crate) mod mouse;
#[cfg(feature = "pc")]
pub(crate) mod numbers;
#[cfg(feature = "pc")]
pub mod process;
#[cfg(feature = "pc")]
pub(crate) mod screen_buffer;
#[cfg(feature = "pc")]
pub(crate) mod serial;
#[cfg(feature = "pc")]
pub(crate) mod speaker;
#[cfg(feature = "pc")]
pub(crate) mod vectors;
#[cfg(feature = "pc")]
pub(crate) mod video;
