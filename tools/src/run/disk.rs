//! `cargo xtask disk`: the files on a disk image.

use std::fs;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::dist;
use crate::build::floppy::Image;
use crate::build::tree::Entry;

#[derive(clap::Args)]
pub struct Disk {
    /// Replace files without asking
    #[arg(long, global = true)]
    yes: bool,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List an image's files
    List { image: PathBuf },
    /// Copy files, such as saves and word lists, onto an image
    Put {
        image: PathBuf,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Copy files from an image: those named, or else all that are a player's own
    Get {
        image: PathBuf,
        names: Vec<String>,
        #[arg(long, default_value = ".")]
        to: PathBuf,
    },
    /// Copy a player's saves, settings and lists from an old image onto a newer one
    Move { old: PathBuf, new: PathBuf },
}

fn open(path: &Path) -> Result<(Image, Vec<Entry>)> {
    let metadata = fs::metadata(path).with_context(|| format!("{path:?} cannot be read"))?;
    ensure!(metadata.is_file(), "{path:?} is not an ordinary file. Only images are used, never a drive");
    let image = Image(fs::read(path)?);
    let files = image.entries().with_context(|| format!("{path:?} is not a FAT disk image"))?;
    Ok((image, files))
}

fn without_shipped_files(mut files: Vec<Entry>) -> Result<Vec<Entry>> {
    let shipped = dist::shipped_names()?;
    files.retain(|file| !shipped.contains(&file.path.to_uppercase()) && !dist::is_obsolete(&file.path, &file.contents));
    Ok(files)
}

fn read_host_file(path: &Path) -> Result<Entry> {
    let mut file = Entry::from_host(path, &path.file_name().unwrap_or_default().to_string_lossy())?;
    ensure!(!file.is_directory(), "{path:?} is a folder. Name the files in it");
    file.capitalize_short_name();
    Ok(file)
}

impl Disk {
    pub fn run(&self) -> Result<()> {
        match &self.action {
            Action::List { image } => {
                let (_, files) = open(image)?;
                for file in files.iter().filter(|file| !file.is_directory()) {
                    println!("{:>9}  {}", file.contents.len(), file.path.escape_debug());
                }
            }
            Action::Put { image, files } => {
                self.put(image, files.iter().map(|path| read_host_file(path)).collect::<Result<_>>()?)?;
            }
            Action::Get { image, names, to } => {
                let (_, files) = open(image)?;
                self.get(files, names, to)?;
            }
            Action::Move { old, new } => {
                let (_, files) = open(old)?;
                self.put(new, without_shipped_files(files)?)?;
            }
        }
        Ok(())
    }

    /// Asks whether to replace a file. The end of input means no.
    fn may_replace(&self, name: &str) -> Result<bool> {
        if self.yes {
            return Ok(true);
        }
        print!("{name:?} is there already. Replace it? [y/N] ");
        stdout().flush()?;
        let answer = stdin().lines().next().transpose()?.unwrap_or_default();
        let agrees = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
        if !agrees {
            println!("Left {name:?} as it was");
        }
        Ok(agrees)
    }

    /// Copies files onto an image. If any does not fit, the image is left unchanged.
    fn put(&self, path: &Path, files: Vec<Entry>) -> Result<()> {
        let (mut image, present) = open(path)?;
        let mut copied = Vec::new();
        for file in files {
            let should_copy = match present.iter().find(|old| old.is_at(&file.path)) {
                Some(old) => old.contents != file.contents && self.may_replace(&old.path)?,
                None => true,
            };
            if should_copy {
                image.add_entry(&file).with_context(|| format!("{path:?} is left as it was"))?;
                copied.push(file);
            }
        }
        if !copied.is_empty() {
            image.store(path)?;
        }
        println!("Files copied onto {path:?}: {}", copied.iter().filter(|file| !file.is_directory()).count());
        Ok(())
    }

    /// Copies the named files into a folder, or all the player's own if `names` is empty.
    fn get(&self, mut all: Vec<Entry>, names: &[String], folder: &Path) -> Result<()> {
        all.retain(|file| !file.is_directory());
        let find = |name: &String| {
            all.iter().find(|file| file.is_at(name)).cloned().with_context(|| format!("{name:?} is not on the image"))
        };
        let files = if names.is_empty() {
            without_shipped_files(all.iter().filter(|file| !file.is_dot_file()).cloned().collect())?
        } else {
            names.iter().map(find).collect::<Result<_>>()?
        };
        fs::create_dir_all(folder)?;
        for file in files {
            let name = Path::new(&file.path).file_name();
            let path = folder.join(name.with_context(|| format!("{:?} is not a valid file name", file.path))?);
            ensure!(!path.exists() || path.is_file(), "{path:?} is not an ordinary file");
            if !path.exists() || (fs::read(&path)? != file.contents && self.may_replace(&file.path)?) {
                file.write_to_host(&path)?;
                println!("Wrote {path:?}");
            }
        }
        Ok(())
    }
}
