//! `cargo xtask dist`: the DOS files and the disk images.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use game_night::games::manifest;

use super::floppy::{Image, KERNEL};
use super::link::{self, BootCode, Elf, Format, Sizes};
use super::media::Medium;
use super::{archive, toolchain};
use crate::shell::{root, run};

/// Each binary, its name on the disk, and its format.
fn programs() -> impl Iterator<Item = (&'static str, &'static str, Format)> {
    let games = manifest::GAMES.iter().map(|game| &game.program);
    let executables = [&manifest::LAUNCHER].into_iter().chain(games);
    let executables = executables.map(|program| (program.binary, program.file, Format::Exe));
    [("kernel", KERNEL, Format::Kernel)].into_iter().chain(executables)
}

/// All that a release is made of.
pub struct Dist {
    /// The names and contents of the files that run under any DOS.
    pub dos_files: Vec<(String, Vec<u8>)>,
    /// The 1.44 MB one.
    pub floppy: Image,
    /// By the largest program and the kernel together.
    pub memory_needed: u32,
    kernel: (BootCode, Vec<u8>),
}

pub fn directory() -> PathBuf {
    root().join("dist")
}

/// The help pages and other text, with DOS's line ends.
pub fn assets() -> Result<Vec<(String, Vec<u8>)>> {
    let mut assets = Vec::new();
    for entry in fs::read_dir(root().join("assets"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            let text: String = fs::read_to_string(entry.path())?.lines().flat_map(|line| [line, "\r\n"]).collect();
            assets.push((name, text.into_bytes()));
        }
    }
    assets.sort();
    Ok(assets)
}

/// The files that come with Game Night, and so are not a player's own.
pub fn shipped_names() -> Result<Vec<String>> {
    Ok(assets()?.into_iter().map(|asset| asset.0).chain(programs().map(|program| program.1.into())).collect())
}

/// Reads one of the programs that `cargo_for_pc("build")` has built.
pub fn read_elf(path: &str) -> Result<Elf> {
    Elf::parse(&fs::read(toolchain::built_for_pc().join(path))?)
}

impl Dist {
    /// Compiles, checks and links every program, printing its sizes.
    pub fn build() -> Result<Self> {
        run(toolchain::cargo_for_pc("build").arg("--bins"))?;
        println!("{:<12} {:^18} {:^18} {:^18}", "bytes", "code", "data", "stack");
        let (mut kernel, mut dos_files) = (Default::default(), Vec::new());
        let mut memory = [0; 2];
        for (binary, name, format) in programs() {
            let mut add = || -> Result<()> {
                let elf = read_elf(binary)?;
                let sizes = Sizes::of(&elf, format)?;
                println!("{name:<12} {} {} {}", sizes.code, sizes.data, sizes.stack);
                sizes.check()?;
                let memory = &mut memory[usize::from(format == Format::Exe)];
                *memory = sizes.memory.max(*memory);
                let contents = link::image(&elf, format)?;
                match elf.boot_code {
                    Some(boot_code) => kernel = (boot_code, contents),
                    None => dos_files.push((name.to_string(), contents)),
                }
                Ok(())
            };
            add().with_context(|| format!("{name} cannot be built"))?;
        }
        dos_files.extend(assets()?);
        let mut dist = Self { dos_files, floppy: Image(Vec::new()), memory_needed: memory.iter().sum(), kernel };
        dist.floppy = dist.image(Medium::Floppy1440)?;
        Ok(dist)
    }

    pub fn image(&self, medium: Medium) -> Result<Image> {
        let mut image = Image::bootable(medium, &self.kernel.0, &self.kernel.1)?;
        self.dos_files
            .iter()
            .try_for_each(|(name, contents)| image.add(name, contents))
            .with_context(|| medium.file_name())?;
        Ok(image)
    }

    /// Writes `dist/`. Other files there, such as games saved in `dist/dos/`, stay.
    pub fn write(&self) -> Result<()> {
        let dos = directory().join("dos");
        fs::create_dir_all(&dos)?;
        for (name, contents) in &self.dos_files {
            fs::write(dos.join(name), contents)?;
        }
        let images = Medium::ALL.into_iter().map(|medium| Ok((medium.file_name(), self.image(medium)?.0)));
        let mut checksums = String::new();
        for file in images.chain([archive::zip(&self.dos_files).map(|zip| (archive::NAME.into(), zip))]) {
            let (name, contents) = file?;
            checksums += &archive::checksum(&name, &contents);
            fs::write(directory().join(name), contents)?;
        }
        fs::write(directory().join("SHA256SUMS"), checksums)?;
        println!("Wrote dist/");
        Ok(())
    }
}
