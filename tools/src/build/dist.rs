//! `cargo xtask dist`: the DOS files and the disk images.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use game_night::dos::executable::Header;
use game_night::games::hangman::{bank, old_lists};
use game_night::games::manifest::{self, Program};
use game_night::text::translation::is_for_a_language;
use game_night::text::translation::packed_file_name;
use zerocopy::FromBytes;

use super::floppy::{Image, KERNEL};
use super::link::{BootCode, Elf, Format, KERNEL_LIMITS, Limits, Linked, PROGRAM_LIMITS, Sizes};
use super::media::Medium;
use super::{archive, memory, spacing, toolchain, translations};
use crate::shell::{root, run};

/// Everything that a release is made of.
pub struct Dist {
    /// The names and contents of the files that run under any DOS.
    pub dos_files: Vec<(String, Vec<u8>)>,
    /// The 1.44 MB one.
    pub floppy: Image,
    /// The bytes of memory that the kernel takes.
    pub kernel_memory: u32,
    /// The bytes of memory that the largest program asks for.
    pub program_memory: u32,
    /// The bytes of data and stack in the program that has most.
    pub fullest_data_segment: u32,
    kernel: Kernel,
}

struct Kernel {
    boot_code: BootCode,
    file: Vec<u8>,
}

pub fn directory() -> PathBuf {
    root().join("dist")
}

fn programs() -> impl Iterator<Item = &'static Program> {
    std::iter::once(&manifest::LAUNCHER).chain(manifest::GAMES.iter().map(|game| &game.program))
}

/// Returns the names and contents of the help pages and other text, and of Hangman's words.
pub fn assets() -> Result<Vec<(String, Vec<u8>)>> {
    let mut assets: Vec<_> = bank::FILES.iter().map(|(name, contents)| (name.to_string(), contents.to_vec())).collect();
    for entry in fs::read_dir(root().join("assets"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Subdirectories hold source data, which is not shipped as it is.
        if !name.starts_with('.') && entry.file_type()?.is_file() {
            // Only the games read the help, so it needs no DOS line endings.
            let ending = if name.ends_with(".HLP") { "\n" } else { "\r\n" };
            let text: String = fs::read_to_string(entry.path())?.lines().flat_map(|line| [line, ending]).collect();
            assets.push((name, text.into_bytes()));
        }
    }
    assets.sort();
    Ok(assets)
}

/// Returns the names of the files that come with Game Night, and so are not a player's own.
pub fn shipped_names() -> Result<Vec<String>> {
    let mut names: Vec<String> = assets()?.into_iter().map(|(name, _)| name).collect();
    names.extend([KERNEL, spacing::SPACER].map(String::from));
    names.extend(programs().map(|program| program.file.into()));
    for language in translations::languages()? {
        names.extend(programs().map(|program| packed_file_name(program.file, language).to_string()));
    }
    Ok(names)
}

/// Whether a file came with an earlier release, has not been edited, and is no longer used.
pub fn is_obsolete(name: &str, contents: &[u8]) -> bool {
    old_lists::is_unedited(name, contents)
}

/// Reads one of the programs that `cargo_for_pc("build")` has built.
pub fn read_elf(path: &str) -> Result<Elf> {
    Elf::parse(&fs::read(toolchain::built_for_pc().join(path))?)
}

/// Makes a program's file and prints its row of the table. Fails if it is over a limit.
fn link_and_report(name: &str, program: Linked, format: Format, sizes: &Sizes) -> Result<Vec<u8>> {
    // The sizes are printed even after a failure, to show how far over they are.
    let file = sizes.check().and_then(|()| format.file(program));
    let file_size = file.as_ref().map_or(String::new(), |file| file.len().to_string());
    println!("{name:<12} {} {} {} {file_size:>7}", sizes.code, sizes.data, sizes.stack);
    file
}

/// Returns the kernel, and the bytes of memory that it takes.
fn build_kernel() -> Result<(Kernel, u32)> {
    let elf = read_elf("kernel")?;
    let linked = Linked::of(&elf)?;
    let sizes = linked.sizes(KERNEL_LIMITS)?;
    let file = link_and_report(KERNEL, linked, Format::Kernel, &sizes)?;
    let boot_code = BootCode { boot_sector: elf.section(".boot_sector")?, master_boot: elf.section(".master_boot")? };
    Ok((Kernel { boot_code, file }, sizes.memory))
}

struct BuiltProgram {
    file: Vec<u8>,
    /// The bytes that it asks for.
    memory: u32,
    data_segment: u32,
    far_text: Vec<u8>,
}

fn build_program(program: &Program, memory_limit: u32) -> Result<BuiltProgram> {
    let elf = read_elf(program.binary)?;
    let linked = Linked::of(&elf)?;
    let sizes = linked.sizes(Limits { memory: memory_limit, ..PROGRAM_LIMITS })?;
    let file = link_and_report(program.file, linked, Format::Exe, &sizes)?;
    let (header, _) = Header::read_from_prefix(&file).map_err(|_| anyhow!("it has no header"))?;
    let memory = header.memory_size() as u32;
    ensure!(memory <= memory_limit, "unpacking it takes {} bytes over the limit", memory - memory_limit);
    Ok(BuiltProgram { file, memory, data_segment: sizes.data_segment, far_text: elf.section(".far_text")? })
}

/// Prints how much a program that asks for `program_memory` bytes may still grow.
fn report_room(name: &str, program_memory: u32, kernel_memory: u32) {
    let under_dos = memory::GAME_LIMIT_UNDER_DOS - program_memory;
    let on_boot_disk = memory::PC_MEMORY - memory::needed_to_boot(kernel_memory, program_memory);
    let room = under_dos.min(on_boot_disk);
    println!("{name} has {room} bytes of room left ({under_dos} under DOS, {on_boot_disk} on the boot disk)");
}

impl Dist {
    /// Compiles, checks, links and packs every program, printing its sizes.
    pub fn build() -> Result<Self> {
        run(toolchain::cargo_for_pc("build")?.arg("--bins"))?;
        println!("{:<12} {:^18} {:^18} {:^18} {:>7}", "bytes", "code", "data", "stack", "packed");
        let (kernel, kernel_memory) = build_kernel().with_context(|| format!("{KERNEL} cannot be built"))?;
        let mut dos_files = Vec::new();
        let mut far_texts = Vec::new();
        let mut program_memory = 0;
        let mut largest_program = "";
        let mut fullest_data_segment = 0;
        for program in programs() {
            let built = build_program(program, memory::game_limit(kernel_memory))
                .with_context(|| format!("{} cannot be built", program.file))?;
            dos_files.push((program.file.to_string(), built.file));
            far_texts.push((program, built.far_text));
            if built.memory > program_memory {
                program_memory = built.memory;
                largest_program = program.file;
            }
            fullest_data_segment = fullest_data_segment.max(built.data_segment);
        }
        report_room(largest_program, program_memory, kernel_memory);
        dos_files.extend(assets()?);
        let catalogs = translations::read_all()?;
        for (program, far_text) in far_texts {
            for (language, catalog) in &catalogs {
                dos_files.push(translations::packed_file(program, &far_text, *language, catalog)?);
            }
        }
        let floppy = disk_image(Medium::Floppy1440, &kernel, &dos_files)?;
        Ok(Self { dos_files, floppy, kernel_memory, program_memory, fullest_data_segment, kernel })
    }

    pub fn image(&self, medium: Medium) -> Result<Image> {
        disk_image(medium, &self.kernel, &self.dos_files)
    }

    /// Writes `dist/`. Other files there, such as games saved in `dist/dos/`, stay.
    pub fn write(&self) -> Result<()> {
        let dos = directory().join("dos");
        fs::create_dir_all(&dos)?;
        for (name, contents) in &self.dos_files {
            fs::write(dos.join(name), contents)?;
        }

        let mut downloads = Vec::new();
        for medium in Medium::ALL {
            downloads.push((medium.file_name(), self.image(medium)?.0));
        }
        downloads.push((archive::NAME.into(), archive::zip(&self.dos_files)?));
        let mut checksums = String::new();
        for (name, contents) in downloads {
            checksums += &archive::checksum(&name, &contents);
            fs::write(directory().join(name), contents)?;
        }
        fs::write(directory().join("SHA256SUMS"), checksums)?;
        println!("Wrote dist/");
        Ok(())
    }
}

fn disk_image(medium: Medium, kernel: &Kernel, dos_files: &[(String, Vec<u8>)]) -> Result<Image> {
    let mut image = Image::bootable(medium, &kernel.boot_code, &kernel.file)?;
    let mut files: Vec<_> =
        dos_files.iter().filter(|(name, _)| medium != Medium::Floppy720 || !is_for_a_language(name)).collect();
    // The languages go first, near GAMES.CFG, which is read just before them.
    files.sort_by_key(|(name, _)| (!is_for_a_language(name), bank::FILES.iter().any(|(words, _)| words == name)));
    // The 720K floppy has no room for gaps, and a hard disk is fast. With many languages, no floppy has room.
    let mut spaced = image.clone();
    if matches!(medium, Medium::Floppy1440 | Medium::Floppy1200) {
        match spacing::add_files(&mut spaced, &files) {
            Ok(()) => return Ok(spaced),
            Err(error) => println!("{} will be slower to read, since with gaps {error}", medium.file_name()),
        }
    }
    let added = files.iter().try_for_each(|(name, contents)| image.add(name, contents));
    added.with_context(|| medium.file_name())?;
    Ok(image)
}
