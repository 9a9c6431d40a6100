//! Installs what a fresh machine lacks, saying so first. Where it cannot, it prints the command to run.

use std::env;
use std::io::{IsTerminal, stdin};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::build::site;
use crate::build::toolchain::{self, RUST_VERSION};
use crate::shell::{find, output, run, spelled};

/// Something from the system's packages.
pub struct Tool {
    is_present: fn() -> bool,
    /// Its packages for each of [`MANAGERS`], or "" where it has none or needs none.
    packages: [&'static str; MANAGERS.len()],
}

/// Each package manager, and the command that installs with it.
const MANAGERS: [(&str, &str); 5] = [
    ("apt-get", "sudo apt-get update && sudo apt-get install"),
    ("dnf", "sudo dnf install"),
    ("pacman", "sudo pacman -S"),
    ("brew", "brew install"),
    ("winget", "winget install"),
];

/// The index of `apt-get` in [`MANAGERS`]. Only it is run automatically.
const APT: usize = 0;

pub const QEMU: Tool = Tool {
    is_present: || find("qemu-system-i386").is_some(),
    packages: ["qemu-system-x86", "qemu-system-x86", "qemu-system-x86", "qemu", "SoftwareFreedomConservancy.QEMU"],
};

/// QEMU's window and its sound.
pub const QEMU_WINDOW: Tool = Tool {
    is_present: || {
        let displays =
            crate::shell::command("qemu-system-i386").and_then(|mut qemu| output(qemu.args(["-display", "help"])));
        displays.is_ok_and(|list| list.lines().any(|line| matches!(line, "gtk" | "sdl" | "cocoa")))
    },
    packages: ["qemu-system-gui", "qemu-ui-gtk qemu-audio-pa", "qemu-ui-gtk qemu-audio-pa", "", ""],
};

pub const DOSBOX: Tool = Tool {
    is_present: || find("dosbox").is_some(),
    packages: ["dosbox", "dosbox-staging", "dosbox", "dosbox-staging", "DOSBox.DOSBox"],
};

pub const BOCHS: Tool = Tool {
    is_present: || find("bochs").is_some() && ["bochs-term", "bochsbios", "vgabios"].into_iter().all(debian_has),
    packages: ["bochs bochs-term bochsbios vgabios", "bochs bochs-bios", "bochs", "bochs", ""],
};

pub const DISK_TOOLS: Tool = Tool {
    is_present: || find("mcopy").is_some() && find("fsck.fat").is_some(),
    packages: ["mtools dosfstools", "mtools dosfstools", "mtools dosfstools", "mtools dosfstools", ""],
};

pub const VIRTUAL_DISPLAY: Tool = Tool {
    is_present: || find("Xvfb").is_some() && find("xdotool").is_some(),
    packages: ["xvfb xdotool", "xorg-x11-server-Xvfb xdotool", "xorg-server-xvfb xdotool", "xorg-server xdotool", ""],
};

pub const NODE: Tool = Tool {
    is_present: || find("node").is_some() && find("npm").is_some(),
    packages: ["nodejs npm", "nodejs npm", "nodejs npm", "node", "OpenJS.NodeJS.LTS"],
};

/// The firmware of the PC in the web page.
pub const BIOSES: Tool = Tool {
    is_present: || site::FIRMWARE.iter().all(|firmware| std::path::Path::new(firmware.path).exists()),
    packages: ["seabios vgabios", "", "", "", ""],
};

pub const CHROMIUM: Tool =
    Tool { is_present: || find("chromium").is_some(), packages: ["chromium", "chromium", "chromium", "", ""] };

/// A linker for Windows, and Wine to run what it makes, for the benchmark.
pub const MINGW_AND_WINE: Tool = Tool {
    is_present: || find("x86_64-w64-mingw32-gcc").is_some() && find("wine").is_some(),
    packages: ["gcc-mingw-w64-x86-64-win32 wine wine64", "mingw64-gcc wine", "mingw-w64-gcc wine", "", ""],
};

/// A dictionary and prose from outside this project, for the benchmark.
pub const OUTSIDE_ENGLISH: Tool = Tool {
    is_present: || [DICTIONARY, PROSE].iter().all(|path| std::path::Path::new(path).exists()),
    packages: ["wamerican fortunes-min", "", "", "", ""],
};
pub const DICTIONARY: &str = "/usr/share/dict/american-english";
pub const PROSE: &str = "/usr/share/games/fortunes/literature";

/// Someone else's leet, for the benchmark.
pub const LEET_FILTER: Tool =
    Tool { is_present: || std::path::Path::new(ELEET).exists(), packages: ["filters", "", "", "", ""] };
pub const ELEET: &str = "/usr/games/eleet";

/// Returns whether a Debian package is installed, or true on other systems, which do not split Bochs into several.
fn debian_has(package: &str) -> bool {
    let status = || output(Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]));
    find("dpkg-query").is_none() || status().is_ok_and(|status| status == "installed")
}

/// Installs whichever are missing of the pinned Rust, its library's source, and these tools.
pub fn ensure(tools: &[Tool]) -> Result<()> {
    if output(toolchain::pinned("rustc").arg("--version")).is_err() {
        rustup(
            &format!("Rust {RUST_VERSION}"),
            &["toolchain", "install", RUST_VERSION, "--profile", "minimal", "--no-self-update"],
        )?;
    }
    if !toolchain::library_source()?.exists() {
        add_component("rust-src")?;
    }
    let missing: Vec<&Tool> = tools.iter().filter(|tool| !(tool.is_present)()).collect();
    if missing.is_empty() { Ok(()) } else { install(&missing) }
}

/// Installs rustfmt and clippy if they are missing.
pub fn ensure_linters() -> Result<()> {
    for (component, subcommand) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if output(toolchain::pinned("cargo").args([subcommand, "--version"])).is_err() {
            add_component(component)?;
        }
    }
    Ok(())
}

fn add_component(name: &str) -> Result<()> {
    let toolchain: &[&str] = if toolchain::default_is_pinned() { &[] } else { &["--toolchain", RUST_VERSION] };
    rustup(&format!("Rust's {name} component"), &[&["component", "add", name], toolchain].concat())
}

fn rustup(what: &str, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new("rustup");
    command.args(arguments);
    let spelled = spelled(&command);
    println!("Installing {what}: {spelled}");
    run(&mut command).with_context(|| {
        format!("{what} is needed. With rustup (https://rustup.rs), run:\n\n    {spelled}\n\nIt was tried")
    })
}

fn install(missing: &[&Tool]) -> Result<()> {
    let manager = MANAGERS.iter().position(|(program, _)| find(program).is_some());
    let names = missing.iter().flat_map(|tool| tool.packages[manager.unwrap_or(APT)].split_whitespace());
    let packages: Vec<&str> = names.collect();
    let list = packages.join(" ");
    ensure!(!packages.is_empty(), "this needs tools that this system has no packages for. Run it on Debian or Ubuntu");
    let manual_instructions = match manager {
        Some(index) => {
            let (_, install_command) = MANAGERS[index];
            format!("some packages are missing. Run this, and try again:\n\n    {install_command} {list}\n")
        }
        None => format!("some programs are missing. Debian calls their packages: {list}"),
    };
    ensure!(manager == Some(APT), manual_instructions);

    println!("Installing with apt-get: {list}");
    let is_root = output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    let apt = |arguments: &[&str]| {
        let sudo: &[&str] = match (is_root, stdin().is_terminal()) {
            (true, _) => &[],
            (false, true) => &["sudo"],
            // Nobody is there to type a password.
            (false, false) => &["sudo", "--non-interactive"],
        };
        let words = [sudo, &["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"], arguments].concat();
        run(Command::new(words[0]).args(&words[1..]))
    };
    // One broken source fails the update, though the install may still work.
    let _ = apt(&["update"]);
    let installed = apt(&[&["install", "--yes", "--no-install-recommends"], &packages[..]].concat());
    ensure!(installed.is_ok() && missing.iter().all(|tool| (tool.is_present)()), manual_instructions);
    Ok(())
}

/// Returns whether an emulator can open a window.
pub(super) fn has_display() -> bool {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
