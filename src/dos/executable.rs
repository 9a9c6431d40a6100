//! The header of a DOS `.EXE`, which the build writes and the kernel reads.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub const SIGNATURE: [u8; 2] = *b"MZ";
pub const PAGE: usize = 512;
pub const PARAGRAPH: usize = 16;

/// What each of our programs asks for beyond its image, to keep four screens in.
pub const SPARE_MEMORY: usize = 16_000;

/// Segments in it count from the start of the loaded image.
#[derive(Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    pub signature: [u8; 2],
    /// Zero if the last page is full.
    pub bytes_in_last_page: U16,
    pub pages: U16,
    pub relocation_count: U16,
    pub header_paragraphs: U16,
    pub least_extra_paragraphs: U16,
    pub most_extra_paragraphs: U16,
    pub stack_segment: U16,
    pub stack_pointer: U16,
    pub checksum: U16,
    pub entry_offset: U16,
    pub entry_segment: U16,
    pub relocations_at: U16,
    pub overlay: U16,
}

impl Header {
    /// Where the image lies in the file.
    pub fn image(&self) -> core::ops::Range<usize> {
        let unused = (PAGE - usize::from(self.bytes_in_last_page) % PAGE) % PAGE;
        usize::from(self.header_paragraphs) * PARAGRAPH..(usize::from(self.pages) * PAGE).saturating_sub(unused)
    }
}
