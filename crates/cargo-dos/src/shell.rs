//! Running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The names that DOSBox and its forks are installed under. The original is first, because the tests are written for it.
const DOSBOX_NAMES: [&str; 3] = ["dosbox", "dosbox-staging", "dosbox-x"];

/// Looks for a program on `PATH`, and in the usual folders that are often missing from it.
pub fn find(program: &str) -> Option<PathBuf> {
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if cfg!(windows) {
        let parents = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(env::var_os);
        folders.extend(parents.iter().flatten().flat_map(|parent| emulator_folders(Path::new(parent))));
        folders.push(r"C:\DOSBox-X".into());
    } else {
        folders.extend(["/usr/sbin", "/sbin"].map(PathBuf::from));
    }
    find_in(program, &folders)
}

/// Looks for a program under each of its names.
fn find_in(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let names: &[&str] = if program == "dosbox" { &DOSBOX_NAMES } else { &[program] };
    let paths = env::join_paths(folders).ok()?;
    names.iter().find_map(|name| which::which_in(name, Some(&paths), ".").ok())
}

/// Returns the folders that Windows installers make for QEMU and DOSBox, such as `DOSBox-0.74-3`.
fn emulator_folders(parent: &Path) -> Vec<PathBuf> {
    let children = parent.read_dir().into_iter().flatten().flatten();
    let emulators = children.filter(|child| {
        let name = child.file_name().to_string_lossy().to_lowercase();
        name == "qemu" || name.starts_with("dosbox")
    });
    emulators.map(|child| child.path()).collect()
}

/// Returns a command for an installed program, or an error that names it.
pub fn command(program: &str) -> Result<Command> {
    Ok(Command::new(find(program).with_context(|| format!("{program} is not installed"))?))
}

/// Formats a command as someone would type it.
pub fn spelled(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Runs a command, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("could not start `{}`", spelled(command)))?;
    ensure!(status.success(), "`{}` failed", spelled(command));
    Ok(())
}

/// Runs a command, and returns its standard output. If it fails, the error has all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("could not start `{}`", spelled(command)))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{}` failed:\n{stdout}{stderr}", spelled(command));
    Ok(stdout.into())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn dosbox_is_found_under_each_name_and_in_an_installers_folder() -> Result<()> {
        let parent = tempfile::tempdir()?;
        let install = |path: &str| -> Result<PathBuf> {
            let path = parent.path().join(path);
            fs::create_dir_all(path.parent().context("it is in a folder")?)?;
            fs::write(&path, "")?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755))?;
            Ok(path)
        };
        let found = || find_in("dosbox", &emulator_folders(parent.path()));

        install("Other/dosbox")?;
        assert_eq!(found(), None);
        for path in ["DOSBox-X/dosbox-x", "DOSBox Staging/dosbox-staging", "DOSBox-0.74-3/dosbox"] {
            assert_eq!(Some(install(path)?), found());
        }
        Ok(())
    }
}
