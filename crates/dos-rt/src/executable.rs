//! The file format of a packed program: a DOS `.EXE` header, a stub, and the packed program.
//!
//! The build writes it, and the stub reads it. So may a loader that takes the place of DOS.

use core::ops::Range;

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The first two bytes of an `.EXE`.
pub const SIGNATURE: [u8; 2] = *b"MZ";
/// The unit of an `.EXE`'s length, in bytes.
pub const PAGE: usize = 512;
/// The distance from one segment to the next, in bytes.
pub const PARAGRAPH: usize = 16;

/// The bytes of the file before the stub: a [`Header`], padded to whole paragraphs.
pub const HEADER_SIZE: usize = size_of::<Header>().next_multiple_of(PARAGRAPH);
/// The bytes of the stub, with its [`StubHeader`] and its checksum.
pub const STUB_SIZE: usize = 2384;
/// The stub copies this many bytes for every short match, so it may write almost as many past its output.
pub const SHORT_COPY_SIZE: usize = 12;
/// The bytes that the stub needs while it unpacks, for a copy of itself, its tables and its stack.
pub const WORK_AREA_SIZE: usize = 22 * 1024;
/// The bytes that a parent keeps while its child runs: the stub, what the parent saved, and a stack.
pub const RESIDENT_SIZE: usize = 7 * 1024 + 768;
/// The stub's checksum adds each 32-bit word, and then rotates left by this many bits.
pub const CHECKSUM_ROTATION: u32 = 5;
/// The exit code of a program whose stub finds a wrong checksum.
pub const DAMAGED_EXIT_CODE: u8 = 65;

/// The header of a DOS `.EXE`. Its segments count from the start of the loaded image.
#[derive(Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    /// Always [`SIGNATURE`].
    pub signature: [u8; 2],
    /// Zero if the last page is full.
    pub bytes_in_last_page: U16,
    /// The length of the file, rounded up to whole pages.
    pub pages: U16,
    /// Zero in packed programs, whose relocations are in the packed data.
    pub relocation_count: U16,
    /// Where the image starts in the file.
    pub header_paragraphs: U16,
    /// The memory that the program needs beyond its image.
    pub min_extra_paragraphs: U16,
    /// The most memory that DOS should give it beyond its image.
    pub max_extra_paragraphs: U16,
    /// SS at the start.
    pub stack_segment: U16,
    /// SP at the start.
    pub stack_pointer: U16,
    /// DOS ignores this. In packed programs it makes [`first_page_sum`] zero.
    pub checksum: U16,
    /// IP at the start.
    pub entry_offset: U16,
    /// CS at the start.
    pub entry_segment: U16,
    /// Where the relocation table starts in the file.
    pub relocations_at: U16,
    /// Zero for a main program.
    pub overlay: U16,
}

impl Header {
    /// Returns where the image lies in the file.
    pub fn image(&self) -> Range<usize> {
        let unused_in_last_page = (PAGE - usize::from(self.bytes_in_last_page) % PAGE) % PAGE;
        let start = usize::from(self.header_paragraphs) * PARAGRAPH;
        let end = (usize::from(self.pages) * PAGE).saturating_sub(unused_in_last_page);
        start..end
    }

    /// Returns the bytes of memory that the program needs after its PSP.
    pub fn memory_size(&self) -> usize {
        self.image().len() + usize::from(self.min_extra_paragraphs) * PARAGRAPH
    }
}

/// Returns the sum of the 16-bit words in a program's first page.
///
/// That page holds the header and the code that checks the rest, which cannot check themselves.
pub fn first_page_sum(page: &[u8; PAGE]) -> u16 {
    page.as_chunks().0.iter().fold(0, |sum, &word| sum.wrapping_add(u16::from_le_bytes(word)))
}

/// The start of the stub, which tells it about the packed program.
///
/// A field that ends in `_at` is a number of paragraphs from where the stub was loaded.
#[derive(Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct StubHeader {
    /// The length of the packed data, with its checksum.
    pub packed_paragraphs: U16,
    /// Where the stub moves the packed data before unpacking it.
    pub packed_at: U16,
    /// Where it unpacks the program to.
    pub program_at: U16,
    /// Where its work area is.
    pub work_area_at: U16,
    /// All the memory that the program asks for, after its PSP.
    pub memory_paragraphs: U16,
    /// The length of the code, which starts the image.
    pub code_paragraphs: U16,
    /// The length of the unpacked image, which the relocations follow.
    pub image_paragraphs: U16,
    /// How many words need the program's first segment added to them.
    pub relocation_count: U16,
    /// The program's IP at its start.
    pub entry_offset: U16,
    /// Its CS, from the start of the unpacked image.
    pub entry_segment: U16,
    /// Its SS, from the start of the unpacked image.
    pub data_segment: U16,
    /// Its SP.
    pub stack_pointer: U16,
    /// If the stub stays resident, the offset in the data segment where it stores its own segment. Otherwise zero.
    pub resident_link: U16,
    /// Zero in the file. The stub sets it when it starts the program again after a child.
    pub has_run_child: U16,
}
