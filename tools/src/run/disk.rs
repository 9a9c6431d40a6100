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
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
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

type Files = Vec<(String, Vec<u8>)>;

fn open(path: &Path) -> Result<(Image, Files)> {
    let metadata = fs::metadata(path).with_context(|| format!("{path:?} cannot be read"))?;
    ensure!(metadata.is_file(), "{path:?} is not an ordinary file. Only images are used, never a drive");
    let image = Image(fs::read(path)?);
    let files = image.files().with_context(|| format!("{path:?} is not a FAT disk image"))?;
    Ok((image, files))
}

fn players_own(mut files: Files) -> Result<Files> {
    let shipped = dist::shipped_names()?;
    files.retain(|(name, _)| !shipped.contains(&name.to_uppercase()));
    Ok(files)
}

impl Disk {
    pub fn run(&self) -> Result<()> {
        match &self.job {
            Job::List { image } => open(image)?
                .1
                .iter()
                .for_each(|(name, contents)| println!("{:>9}  {}", contents.len(), name.escape_debug())),
            Job::Put { image, files } => {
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
            Job::Get { image, names, to } => self.get(open(image)?.1, names, to)?,
            Job::Move { old, new } => self.put(new, players_own(open(old)?.1)?)?,
        }
        Ok(())
    }

    /// With nobody to answer, the answer is no.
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

    /// The image changes whole or not at all.
    fn put(&self, path: &Path, files: Files) -> Result<()> {
        let ((mut image, present), mut count) = (open(path)?, 0);
        for (name, contents) in files {
            let old = present.iter().find(|old| old.0.eq_ignore_ascii_case(&name));
            if old.is_none() || old.is_some_and(|old| old.1 != contents) && self.may_replace(&name)? {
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

    fn get(&self, all: Files, names: &[String], folder: &Path) -> Result<()> {
        let find = |name: &String| {
            all.iter()
                .find(|file| file.0.eq_ignore_ascii_case(name))
                .cloned()
                .with_context(|| format!("{name:?} is not on the image"))
        };
        let files =
            if names.is_empty() { players_own(all.clone())? } else { names.iter().map(find).collect::<Result<_>>()? };
        fs::create_dir_all(folder)?;
        for (name, contents) in files {
            let path =
                folder.join(Path::new(&name).file_name().with_context(|| format!("{name:?} is not a sound name"))?);
            ensure!(!path.exists() || path.is_file(), "{path:?} is not an ordinary file");
            if !path.exists() || fs::read(&path)? != contents && self.may_replace(&name)? {
                fs::write(&path, contents).with_context(|| format!("{path:?} was not written"))?;
                println!("Wrote {path:?}");
            }
        }
        Ok(())
    }
}
