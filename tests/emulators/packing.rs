//! Packed programs: that they unpack exactly, that damage is reported, and the room that they leave on a floppy.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, anyhow};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use game_night::dos::executable::{DAMAGED_EXIT_CODE, HEADER_SIZE, Header, PAGE, PARAGRAPH, StubHeader};
use xtask::build::dist::read_elf;
use xtask::build::link::Unpacked;
use xtask::build::media::Medium;
use xtask::build::memory::{KB, PC_MEMORY};
use xtask::harness::emulator::{DosBox, Emulator, Qemu};
use zerocopy::FromBytes;

use crate::{DIST, Floppy, MENU, install};

const DAMAGED_IN_MENU: &str = "the file is damaged";

fn with_flipped_bit(file: &[u8], offset: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    file[offset] ^= 0x10;
    file
}

/// Returns copies of a program whose damage its own stub can find.
fn damaged_copies(file: &[u8]) -> [Vec<u8>; 4] {
    let in_the_decoder = 2 * PAGE;
    [
        with_flipped_bit(file, in_the_decoder),
        with_flipped_bit(file, file.len() / 2),
        with_flipped_bit(file, file.len() - 1),
        file[..file.len() / 2].to_vec(),
    ]
}

#[test]
fn the_720k_floppy_has_64_kb_free() -> Result<()> {
    DIST.image(Medium::Floppy720)?.add("FILLER", &vec![0; 64 * KB as usize])
}

/// Compresses with all three of DEFLATE's kinds of block. The build's own streams may have only one.
fn with_every_kind_of_block(bytes: &[u8]) -> Result<Vec<u8>> {
    let (first, rest) = bytes.split_at(3000);
    let mut stored = DeflateEncoder::new(Vec::new(), Compression::none());
    stored.write_all(first)?;
    stored.flush()?;

    // The blocks of a flushed stream can be followed by those of another. Very short ones use the fixed code.
    let mut compressed = DeflateEncoder::new(stored.get_ref().clone(), Compression::best());
    let (short_blocks, rest) = rest.split_at(1000);
    for block in short_blocks.chunks(40) {
        compressed.write_all(block)?;
        compressed.flush()?;
    }
    compressed.write_all(rest)?;
    Ok(compressed.finish()?)
}

/// Returns the code and far text as they must be in memory when they start at `segment`.
fn relocated(unpacked: &[u8], header: &StubHeader, segment: u16) -> Vec<u8> {
    let (image, distances) = unpacked.split_at(usize::from(header.image_paragraphs) * PARAGRAPH);
    let mut image = image.to_vec();
    let mut offset = 0;
    for distance in distances.split_inclusive(|&byte| byte != u8::MAX) {
        offset += distance.iter().map(|&byte| usize::from(byte)).sum::<usize>();
        let value = u16::from_le_bytes([image[offset], image[offset + 1]]) + segment;
        image[offset..offset + 2].copy_from_slice(&value.to_le_bytes());
    }
    image.truncate(usize::from(header.data_segment) * PARAGRAPH);
    image
}

#[test]
fn every_kind_of_block_unpacks_to_the_exact_bytes() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let elf = read_elf("monopoly")?;
    let unpacked = Unpacked::of(&elf)?;
    let file = unpacked.executable(&elf, with_every_kind_of_block(&unpacked.filtered())?)?;
    floppy.put("MONOPOLY.EXE", &file)?;
    let mut qemu = floppy.boot()?;
    qemu.press("1", "(H)all of fame")?;

    let memory = qemu.memory(0, PC_MEMORY as usize)?;
    let (header, _) = StubHeader::read_from_prefix(&file[HEADER_SIZE..]).map_err(|_| anyhow!("it has no stub"))?;
    let is_unpacked_at = |segment: usize| {
        let found = &memory[segment * PARAGRAPH..];
        found.starts_with(&unpacked.bytes[..4])
            && found.starts_with(&relocated(&unpacked.bytes, &header, segment as u16))
    };
    (0..0x4000).find(|&segment| is_unpacked_at(segment)).context("memory does not hold the program")?;
    Ok(())
}

#[test]
fn under_dos_a_damaged_program_says_so_and_exits() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let copies = damaged_copies(&DIST.floppy.file("ELITE.EXE")?);
    let mut commands = Vec::new();
    for (number, copy) in copies.iter().enumerate() {
        fs::write(folder.path().join(format!("BAD{number}.EXE")), copy)?;
        commands.push(format!("BAD{number} > OUT{number}.TXT"));
        commands.push(format!("if errorlevel {DAMAGED_EXIT_CODE} echo failed >> OUT{number}.TXT"));
    }
    DosBox::run(folder.path(), &commands.iter().map(String::as_str).collect::<Vec<_>>())?;
    for number in 0..copies.len() {
        let output = fs::read_to_string(folder.path().join(format!("OUT{number}.TXT")))?;
        assert!(output.starts_with("This program is damaged.") && output.contains("failed"), "{number}: {output}");
    }
    Ok(())
}

#[test]
fn under_dos_the_menu_reports_a_damaged_game() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    let file = DIST.floppy.file("ELITE.EXE")?;
    fs::write(folder.path().join("ELITE.EXE"), with_flipped_bit(&file, file.len() / 2))?;
    let mut dosbox = DosBox::start(folder.path(), &["GAMES"])?;
    dosbox.wait_for(MENU)?;
    dosbox.press("3", DAMAGED_IN_MENU)?;
    Ok(())
}

#[test]
fn on_the_boot_disk_the_menu_reports_a_damaged_game_or_header() -> Result<()> {
    let file = DIST.floppy.file("ELITE.EXE")?;
    let [_, in_the_data, _, truncated] = damaged_copies(&file);
    let in_the_header = with_flipped_bit(&file, std::mem::offset_of!(Header, entry_offset));
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.put("MONOPOLY.EXE", &in_the_data)?;
    floppy.put("HANGMAN2.EXE", &truncated)?;
    floppy.put("ELITE.EXE", &in_the_header)?;
    let mut qemu = floppy.boot()?;
    for (key, name) in [("1", "MONOPOLY.EXE"), ("2", "HANGMAN2.EXE"), ("3", "ELITE.EXE")] {
        qemu.press(key, &format!("{name} did not start: {DAMAGED_IN_MENU}"))?;
        qemu.press("\n", "Choose by number")?;
    }
    Ok(())
}

#[test]
fn the_kernel_reports_a_damaged_menu() -> Result<()> {
    let file = DIST.floppy.file("GAMES.COM")?;
    let in_the_checks = HEADER_SIZE + 60;
    for offset in [in_the_checks, file.len() / 2] {
        let floppy = Floppy::of(&DIST.floppy)?;
        floppy.put("GAMES.COM", &with_flipped_bit(&file, offset))?;
        let screen = Qemu::boot(&floppy.path())?.wait_for("press any key")?;
        assert!(screen.says("GAMES.COM did not start") && screen.says("it is damaged"), "{screen}");
    }
    Ok(())
}
