//! Far memory: text and values that are kept outside the 64 KB data segment.
//!
//! A Rust reference is an offset in the data segment, so it cannot point at far
//! memory. These types are small handles that copy their contents in and out:
//!
//! | to keep | use | made by |
//! | --- | --- | --- |
//! | a string literal | [`Text`] | [`text!`](crate::text!) |
//! | a format string | [`Formatted`] | [`text!`](crate::text!) with arguments |
//! | a text that depends on a count | [`Formatted`] | [`plural!`](crate::plural!) |
//! | one large value | [`FarCell`] | [`far_cell!`](crate::far_cell) |
//! | a list or a queue | [`FarDeque`] | [`far_deque!`](crate::far_deque) |
//!
//! The linker places all of them, so a program that needs too much fails to
//! build. On any other target they are ordinary values, so code that uses them
//! can be tested on the host. This is `examples/squares.rs`:
//!
//! ```no_run
#![doc = include_str!("../examples/squares.rs")]
//! ```

#[macro_use]
mod text;
#[macro_use]
#[cfg_attr(dos, path = "far/slots_pc.rs")]
#[cfg_attr(not(dos), path = "far/slots_host.rs")]
mod slots;
#[macro_use]
mod cell;
#[macro_use]
mod deque;

pub use cell::FarCell;
pub use deque::FarDeque;
#[doc(hidden)]
pub use dos_rt_macros::{far_plural, far_text};
#[cfg(dos)]
#[doc(hidden)]
pub use slots::InUse;
pub use slots::Slots;
#[cfg(feature = "catalogs")]
pub use text::catalog;
#[doc(hidden)]
pub use text::is_singular;
pub use text::{Formatted, Text};
