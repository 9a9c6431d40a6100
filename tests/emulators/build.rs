//! The build itself.

mod outside;

use anyhow::Result;
use game_night::games::manifest;
use xtask::build::dist::{Dist, read_elf};
use xtask::build::link::{Linked, PROGRAM_LIMITS, Unpacked};
use xtask::shell::root;

use crate::DIST;

/// `cargo xtask bench rebuild` also compiles everything again, in another directory.
#[test]
fn linking_again_gives_the_same_bytes_and_no_program_has_a_path_of_this_machine() -> Result<()> {
    assert!(DIST.floppy.0 == Dist::build()?.floppy.0, "the images differ");
    let checkout = root().display().to_string();
    for program in manifest::GAMES.iter().map(|game| &game.program).chain([&manifest::LAUNCHER]) {
        let bytes = Unpacked::of(&read_elf(program.binary)?)?.bytes;
        let text = String::from_utf8_lossy(&bytes);
        for path in [&checkout, "/registry/src/", "/rustlib/"] {
            assert!(!text.contains(path), "{} has {path}", program.file);
        }
    }
    Ok(())
}

#[test]
fn an_overrun_of_code_data_or_stack_fails_the_build() -> Result<()> {
    assert!(!DIST.dos_files.is_empty());
    let elf = read_elf("monopoly")?;
    let linked = Linked::of(&elf)?;
    for part in ["code", "data", "stack"] {
        let mut sizes = linked.sizes(PROGRAM_LIMITS)?;
        let size = match part {
            "code" => &mut sizes.code,
            "data" => &mut sizes.data,
            _ => &mut sizes.stack,
        };
        size.bytes = size.limit + 1;
        assert!(
            sizes.check().is_err_and(|error| error.to_string().starts_with(&format!("its {part} is 1 bytes over")))
        );
    }
    Ok(())
}
