//! The tools that tasks need. `cargo-dos` installs those that a fresh machine lacks.

use std::process::Command;

pub use cargo_dos::setup::{DOSBOX, Tool, ensure, ensure_component, has_display};

use crate::shell::{find, output};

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

pub const CHROMIUM: Tool =
    Tool { is_present: || find("chromium").is_some(), packages: ["chromium", "chromium", "chromium", "", ""] };

/// An HTTPS proxy, for the test of hosting over the internet.
pub const CADDY: Tool = Tool {
    is_present: || find("caddy").is_some(),
    packages: ["caddy", "caddy", "caddy", "caddy", "CaddyServer.Caddy"],
};

/// A linker for Windows, and Wine to run what it makes, for the benchmark.
pub const MINGW_AND_WINE: Tool = Tool {
    is_present: || find("x86_64-w64-mingw32-gcc").is_some() && find("wine").is_some(),
    packages: ["gcc-mingw-w64-x86-64-win32 wine wine64", "mingw64-gcc wine", "mingw-w64-gcc wine", "", ""],
};

pub const FIREFOX: Tool =
    Tool { is_present: || find("firefox").is_some(), packages: ["firefox-esr", "firefox", "firefox", "", ""] };

/// The engine of Safari, for the benchmark.
pub const WEBKIT: Tool =
    Tool { is_present: || find("WebKitWebDriver").is_some(), packages: ["webkit2gtk-driver", "", "", "", ""] };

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
