//! Writes a program as an ordinary `.EXE`, which is smaller than a packed one if the program is very small.

use anyhow::Result;
use dos_rt::executable::{Header, PAGE, PARAGRAPH, SIGNATURE};
use zerocopy::IntoBytes;

use super::code::ADDRESS_SIZE;
use super::elf::Elf;
use super::far::FarImage;
use super::pack::{paragraphs, word};

/// Returns the header, the relocations, the image, and then the code that checks for a 386.
pub(super) fn executable(elf: &Elf, image: &FarImage) -> Result<Vec<u8>> {
    let mut loaded = image.bytes.clone();
    let stub_at = loaded.len().next_multiple_of(PARAGRAPH);
    loaded.resize(stub_at, 0);
    let entry = image.address_of(elf.symbol("start")?)?;
    loaded.extend([entry.offset, entry.segment].map(u16::to_le_bytes).as_flattened());
    loaded.extend(&elf.section(".plain_stub")?[ADDRESS_SIZE..]);

    let mut relocations = Vec::new();
    for offset in image.relocations().chain([stub_at + size_of::<u16>()]) {
        relocations.push([word(offset % PARAGRAPH)?, word(offset / PARAGRAPH)?]);
    }
    let header_size = (size_of::<Header>() + relocations.as_bytes().len()).next_multiple_of(PARAGRAPH);
    let file_size = header_size + loaded.len();
    let extra_paragraphs = paragraphs(image.memory_size(elf)?.saturating_sub(loaded.len()))?;
    let header = Header {
        signature: SIGNATURE,
        bytes_in_last_page: word(file_size % PAGE)?,
        pages: word(file_size.div_ceil(PAGE))?,
        relocation_count: word(relocations.len())?,
        header_paragraphs: paragraphs(header_size)?,
        min_extra_paragraphs: extra_paragraphs,
        max_extra_paragraphs: extra_paragraphs,
        stack_segment: image.data_segment().into(),
        stack_pointer: word(elf.symbol("stack_top")? as usize)?,
        entry_offset: word(ADDRESS_SIZE)?,
        entry_segment: paragraphs(stub_at)?,
        relocations_at: word(size_of::<Header>())?,
        ..Header::default()
    };
    let mut file = [header.as_bytes(), relocations.as_bytes()].concat();
    file.resize(header_size, 0);
    file.extend(loaded);
    Ok(file)
}
