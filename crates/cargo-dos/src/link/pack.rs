//! Compresses a program, and puts an `.EXE` header and the stub in front of it.
//!
//! `docs/packed-programs.md` in the repository has the format, and the layout of memory while the stub runs.

use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use dos_rt::executable::{
    self, CHECKSUM_ROTATION, HEADER_SIZE, Header, PAGE, PARAGRAPH, RESIDENT_SIZE, SHORT_COPY_SIZE, SIGNATURE,
    STUB_SIZE, StubHeader, WORK_AREA_SIZE,
};
use flate2::{Decompress, FlushDecompress, Status};
use zerocopy::IntoBytes;
use zerocopy::little_endian::U16;

use super::call_filter;
use super::elf::Elf;
use super::far::FarImage;

/// The stub reads the relocations through one segment.
const MAX_RELOCATIONS_SIZE: usize = 0xFFFF;
/// A resident stub reads its packed data again with one DOS call.
const MAX_RESIDENT_PACKED_SIZE: usize = 0xFFF0;
/// The stub takes about 20,000 instructions to build the tables for each block of the stream.
const MAX_BLOCKS: u16 = 8;

/// A program that is ready to be packed.
pub struct Unpacked {
    /// What the stub must unpack: the image, padded to a whole paragraph, and then its relocations.
    pub bytes: Vec<u8>,
    image: FarImage,
}

/// Where things are while the stub unpacks, in bytes from where it was loaded.
struct Layout {
    packed_at: usize,
    program_at: usize,
    work_area_at: usize,
    memory_size: usize,
}

impl Unpacked {
    /// Rewrites a program, without checking that its data fits.
    pub fn of(elf: &Elf) -> Result<Self> {
        Self::of_image(FarImage::of(elf, elf.allows_recursion())?)
    }

    pub(super) fn of_image(image: FarImage) -> Result<Self> {
        let mut bytes = image.bytes.clone();
        pad_to_paragraph(&mut bytes);
        // Distances compress much better than addresses.
        let mut distances = Vec::new();
        let mut previous = 0;
        for offset in image.relocations() {
            let distance = offset - previous;
            distances.extend(vec![u8::MAX; distance / usize::from(u8::MAX)]);
            distances.push((distance % usize::from(u8::MAX)) as u8);
            previous = offset;
        }
        ensure!(distances.len() <= MAX_RELOCATIONS_SIZE, "its relocations take over 64 KB");
        bytes.extend(distances);
        Ok(Self { bytes, image })
    }

    /// Returns the `.EXE` file.
    pub fn pack(&self, elf: &Elf) -> Result<Vec<u8>> {
        // Each iteration takes as long again, and those after the fifth gain nothing.
        let options = zopfli::Options {
            iteration_count: NonZero::new(5).expect("it is not zero"),
            maximum_block_splits: MAX_BLOCKS,
            ..zopfli::Options::default()
        };
        let mut packed = Vec::new();
        zopfli::compress(options, zopfli::Format::Deflate, self.filtered().as_slice(), &mut packed)?;
        self.executable(elf, packed)
    }

    /// Returns [`bytes`](Self::bytes) as they are compressed.
    pub fn filtered(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        call_filter::apply(&mut bytes[..self.image.code_size]);
        bytes
    }

    /// Returns the `.EXE` file, given any DEFLATE stream of [`filtered`](Self::filtered).
    pub fn executable(&self, elf: &Elf, mut packed: Vec<u8>) -> Result<Vec<u8>> {
        let head_start = self.head_start(&packed)?;
        append_checksum(&mut packed);
        let resident_link = elf.symbol("resident_segment").ok();
        let packed_at;
        let program_at;
        if resident_link.is_some() {
            ensure!(packed.len() <= MAX_RESIDENT_PACKED_SIZE, "a program that runs others must pack to under 64 KB");
            packed_at = RESIDENT_SIZE;
            program_at = packed_at + packed.len();
        } else {
            packed_at = head_start.max(STUB_SIZE).next_multiple_of(PARAGRAPH);
            program_at = 0;
        }
        let output_end = program_at + self.bytes.len() + SHORT_COPY_SIZE;
        let work_area_at = (packed_at + packed.len()).max(output_end).next_multiple_of(PARAGRAPH);
        let memory_size = (work_area_at + WORK_AREA_SIZE).max(program_at + self.image.memory_size(elf)?);
        let layout = Layout { packed_at, program_at, work_area_at, memory_size };

        let entry = self.image.address_of(elf.symbol("start")?)?;
        let stub_header = StubHeader {
            packed_paragraphs: paragraphs(packed.len())?,
            packed_at: paragraphs(layout.packed_at)?,
            program_at: paragraphs(layout.program_at)?,
            work_area_at: paragraphs(layout.work_area_at)?,
            memory_paragraphs: paragraphs(layout.memory_size)?,
            code_paragraphs: paragraphs(self.image.code_size)?,
            image_paragraphs: paragraphs(self.image.bytes.len())?,
            relocation_count: word(self.image.relocations().len())?,
            entry_offset: entry.offset.into(),
            entry_segment: entry.segment.into(),
            data_segment: self.image.data_segment().into(),
            stack_pointer: word(elf.symbol("stack_top")? as usize)?,
            resident_link: word(resident_link.unwrap_or(0) as usize)?,
            has_run_child: U16::ZERO,
        };
        let mut file = [vec![0; HEADER_SIZE], stub(elf, &stub_header)?, packed].concat();
        let mut header = exe_header(elf, &layout, file.len())?;
        file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
        let first_page = file.first_chunk().context("the file is shorter than a page")?;
        header.checksum = executable::first_page_sum(first_page).wrapping_neg().into();
        file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
        Ok(file)
    }

    /// Returns how far above the output the packed data must start, so that none is overwritten before it is read.
    ///
    /// It finds that by decompressing, and so also checks that the data comes out right.
    fn head_start(&self, packed: &[u8]) -> Result<usize> {
        const STEP: usize = 64;
        /// The stub's read position may be this far behind that of `flate2`.
        const MAX_LAG: usize = 64;
        let mut decoder = Decompress::new(false);
        let mut output = Vec::with_capacity(self.bytes.len() + 1);
        let mut head_start = 0;
        loop {
            let start = decoder.total_in() as usize;
            let input = &packed[start..packed.len().min(start + STEP)];
            let status = decoder.decompress_vec(input, &mut output, FlushDecompress::None)?;
            head_start = head_start.max(output.len().saturating_sub(start));
            if status != Status::Ok {
                ensure!(status == Status::StreamEnd && output == self.filtered(), "the packed data is not the program");
                return Ok(head_start + MAX_LAG + SHORT_COPY_SIZE);
            }
        }
    }
}

fn stub(elf: &Elf, header: &StubHeader) -> Result<Vec<u8>> {
    let mut stub = elf.stub.clone().context("it has no stub")?;
    let unchecked_size = HEADER_SIZE + elf.symbol("stub_checks_end")? as usize;
    ensure!(unchecked_size <= PAGE, "the stub's checks must be in the file's first page");
    ensure!(stub.len() + size_of::<u32>() <= STUB_SIZE, "the stub is {} bytes, which is over STUB_SIZE", stub.len());
    stub[..size_of::<StubHeader>()].copy_from_slice(header.as_bytes());
    stub.resize(STUB_SIZE - size_of::<u32>(), 0);
    append_checksum(&mut stub);
    Ok(stub)
}

/// Returns the header, without its checksum.
fn exe_header(elf: &Elf, layout: &Layout, file_size: usize) -> Result<Header> {
    // It asks for no more than it needs, so that DOS has memory left for a child.
    let extra_paragraphs = paragraphs(layout.memory_size - (file_size - HEADER_SIZE))?;
    Ok(Header {
        signature: SIGNATURE,
        bytes_in_last_page: word(file_size % PAGE)?,
        pages: word(file_size.div_ceil(PAGE))?,
        header_paragraphs: paragraphs(HEADER_SIZE)?,
        min_extra_paragraphs: extra_paragraphs,
        max_extra_paragraphs: extra_paragraphs,
        stack_segment: paragraphs(layout.work_area_at)?,
        stack_pointer: word(WORK_AREA_SIZE)?,
        entry_offset: word(elf.symbol("stub_start")? as usize)?,
        relocations_at: word(size_of::<Header>())?,
        ..Header::default()
    })
}

/// Pads to whole paragraphs, ending in the word that makes the stub's checksum zero.
fn append_checksum(bytes: &mut Vec<u8>) {
    let padded_length = (bytes.len() + size_of::<u32>()).next_multiple_of(PARAGRAPH);
    bytes.resize(padded_length - size_of::<u32>(), 0);
    let mut sum = 0_u32;
    for &word in bytes.as_chunks().0 {
        sum = sum.wrapping_add(u32::from_le_bytes(word)).rotate_left(CHECKSUM_ROTATION);
    }
    bytes.extend(sum.wrapping_neg().to_le_bytes());
}

fn pad_to_paragraph(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(PARAGRAPH), 0);
}

pub(super) fn word(value: usize) -> Result<U16> {
    Ok(u16::try_from(value)?.into())
}

pub(super) fn paragraphs(bytes: usize) -> Result<U16> {
    word(bytes.div_ceil(PARAGRAPH))
}
