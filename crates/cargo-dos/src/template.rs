//! `cargo dos new`: makes a project.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::project::file_name;
use crate::shell::output;

/// Where a project gets `dos-rt` from.
#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    /// A git repository.
    Git {
        /// Its address.
        url: String,
        /// A commit, or `None` for the newest.
        revision: Option<String>,
    },
    /// The folder of `dos-rt`, or of the repository that holds it.
    Path(PathBuf),
    /// crates.io, at this crate's version.
    Registry,
}

impl Source {
    /// Returns where the running `cargo-dos` came from.
    pub fn of_this_program() -> Self {
        let beside = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("dos-rt");
        // `cargo install` keeps this list above its `bin` folder.
        let list = env::current_exe()
            .and_then(|program| fs::read_to_string(program.with_file_name("..").join(".crates2.json")));
        let from_git = list.ok().and_then(|list| Self::installed_from_git(&list));
        from_git.unwrap_or(if beside.exists() { Self::Path(beside) } else { Self::Registry })
    }

    /// Finds a key such as `cargo-dos 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn installed_from_git(list: &str) -> Option<Self> {
        let list: Value = serde_json::from_str(list).ok()?;
        let key = list["installs"].as_object()?.keys().find(|key| key.starts_with("cargo-dos "))?;
        let (address, commit) = key.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::Git { url: address.split('?').next()?.into(), revision: Some(commit.into()) })
    }

    /// Returns the value for `dos-rt` in `Cargo.toml`.
    fn dependency(&self) -> Result<String> {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| Value::from(text);
        Ok(match self {
            Self::Git { url, revision: None } => format!("{{ git = {} }}", quoted(url)),
            Self::Git { url, revision: Some(commit) } => {
                format!("{{ git = {}, rev = {} }}", quoted(url), quoted(commit))
            }
            Self::Path(folder) => {
                let inside = folder.join("crates").join("dos-rt");
                let folder = path::absolute(if inside.exists() { &inside } else { folder })?;
                ensure!(folder.join("src/runtime.s").exists(), "{} does not hold dos-rt", folder.display());
                format!("{{ path = {} }}", quoted(&folder.to_string_lossy()))
            }
            Self::Registry => quoted(env!("CARGO_PKG_VERSION")).to_string(),
        })
    }
}

/// Makes a project in a new folder, whose name is the program's.
pub fn create(folder: &Path, source: &Source) -> Result<()> {
    let name = folder.file_name().context("the project needs a name")?.to_string_lossy();
    let program = file_name(&name)?;
    let dependency = source.dependency()?;
    // Cargo checks the name, starts a git repository, and adds the project to any workspace around it.
    output(Command::new("cargo").args(["new", "--lib", "--edition=2024", "--"]).arg(folder))?;

    let manifest = fs::read_to_string(folder.join("Cargo.toml"))? + include_str!("../template/Cargo.toml.in");
    let files = [
        ("Cargo.toml", manifest.as_str()),
        ("src/lib.rs", include_str!("../template/lib.rs")),
        ("src/main.rs", include_str!("../template/main.rs")),
    ];
    for (path, text) in files {
        let text = text.replace("PROJECT_NAME", &name).replace("project_name", &name.replace('-', "_"));
        fs::write(folder.join(path), text.replace("DOS_RT_SOURCE", &dependency))?;
    }
    eprintln!("{:>12} {}. In it, `cargo dos run` builds and runs {program}", "Created", folder.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_uses_the_commit_that_cargo_dos_was_installed_from() {
        let list =
            |source| format!(r#"{{"installs": {{"cargo-dosh 1.0.0 (x)": {{}}, "cargo-dos 0.1.0 ({source})": {{}}}}}}"#);
        let source = Source::installed_from_git(&list("git+https://example.org/a?tag=v1#abc")).unwrap();
        assert_eq!(source.dependency().unwrap(), r#"{ git = "https://example.org/a", rev = "abc" }"#);
        assert_eq!(Source::installed_from_git(&list("path+file:///a")), None);
    }
}
