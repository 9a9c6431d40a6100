//! `cargo xtask disk`: the files on a disk image.

use std::fs;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use game_night::fat::ShortName;

use crate::build::dist;
use crate::build::floppy::Image;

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

/// Names and contents.
type Files = Vec<(String, Vec<u8>)>;

fn open(path: &Path) -> Result<(Image, Files)> {
    let metadata = fs::metadata(path).with_context(|| format!("{path:?} cannot be read"))?;
    ensure!(metadata.is_file(), "{path:?} is not an ordinary file. Only images are used, never a drive");
    let image = Image(fs::read(path)?);
    let files = image.files().with_context(|| format!("{path:?} is not a FAT disk image"))?;
    Ok((image, files))
}

fn without_shipped_files(mut files: Files) -> Result<Files> {
    let shipped = dist::shipped_names()?;
    files.retain(|(name, _)| !shipped.contains(&name.to_uppercase()));
    Ok(files)
}

impl Disk {
    pub fn run(&self) -> Result<()> {
        match &self.action {
            Action::List { image } => {
                let (_, files) = open(image)?;
                for (name, contents) in files {
                    println!("{:>9}  {}", contents.len(), name.escape_debug());
                }
            }
            Action::Put { image, files } => {
                let read = |path: &PathBuf| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
                    ensure!(
                        name.is_ascii() && ShortName::parse(name.as_bytes()).is_some(),
                        "{name:?} is not a DOS name: use up to eight letters, a dot and three more"
                    );
                    Ok((name, fs::read(path).with_context(|| format!("{path:?} cannot be read"))?))
                };
                self.put(image, files.iter().map(read).collect::<Result<_>>()?)?;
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
    fn put(&self, path: &Path, files: Files) -> Result<()> {
        let (mut image, present) = open(path)?;
        let mut count = 0;
        for (name, contents) in files {
            let should_copy = match present.iter().find(|(old_name, _)| old_name.eq_ignore_ascii_case(&name)) {
                Some((_, old_contents)) => *old_contents != contents && self.may_replace(&name)?,
                None => true,
            };
            if should_copy {
                image.add_path(&name, &contents).with_context(|| format!("{path:?} is left as it was"))?;
                count += 1;
            }
        }
        if count > 0 {
            image.store(path)?;
        }
        println!("Files copied onto {path:?}: {count}");
        Ok(())
    }

    /// Copies the named files into a folder, or all the player's own if `names` is empty.
    fn get(&self, all: Files, names: &[String], folder: &Path) -> Result<()> {
        let find = |name: &String| {
            all.iter()
                .find(|(found, _)| found.eq_ignore_ascii_case(name))
                .cloned()
                .with_context(|| format!("{name:?} is not on the image"))
        };
        let files = if names.is_empty() {
            without_shipped_files(all.clone())?
        } else {
            names.iter().map(find).collect::<Result<_>>()?
        };
        fs::create_dir_all(folder)?;
        for (name, contents) in files {
            let path = folder
                .join(Path::new(&name).file_name().with_context(|| format!("{name:?} is not a valid file name"))?);
            ensure!(!path.exists() || path.is_file(), "{path:?} is not an ordinary file");
            if !path.exists() || (fs::read(&path)? != contents && self.may_replace(&name)?) {
                fs::write(&path, contents).with_context(|| format!("{path:?} was not written"))?;
                println!("Wrote {path:?}");
            }
        }
        Ok(())
    }
}
