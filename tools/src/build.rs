//! Building the programs and the disk images.

pub mod archive;
pub mod dist;
pub mod floppy;
pub mod link;
pub mod media;
pub mod memory;
pub mod site;
pub mod source;
pub mod spacing;
pub mod toolchain;
pub mod translations;
pub mod tree;
