//! `cargo dos`, installed from git and used outside the checkout.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use anyhow::{Context, Result};
use game_night::dos::executable::Header;
use xtask::bench::outside::{Installed, Project, SHA2};
use xtask::harness::deadline::output;
use zerocopy::FromBytes;

use crate::DIST;

/// It is one test because installing is slow.
#[test]
fn cargo_dos_makes_builds_and_runs_a_project() -> Result<()> {
    let tool = Installed::from_git()?;
    let project = tool.new_project("my-game")?;
    assert!(project.read("Cargo.toml")?.contains(&tool.url()));
    assert_eq!(project.succeed(&["run"])?, "Hello, world!\n");
    assert!(project.on_host(&["test"])?.contains("1 passed"));
    a_program_too_small_to_pack_checks_for_a_386(&project)?;

    a_heap_floats_recursion_and_panics_work(&project)?;
    each_refusal_names_the_cause_and_says_what_to_do(&project)?;
    another_compiler_is_refused(&project)?;
    SHA2.check(&tool, &DIST.floppy, &[])?;
    Ok(())
}

fn a_program_too_small_to_pack_checks_for_a_386(project: &Project) -> Result<()> {
    let program = project.program(&[])?;
    let (header, _) = Header::read_from_prefix(&program).ok().context("there is no header")?;
    assert_ne!(header.relocation_count, 0, "it is packed");
    crate::old_cpu::says_that_it_needs_a_386("SMALL.EXE", program)
}

fn a_heap_floats_recursion_and_panics_work(project: &Project) -> Result<()> {
    const SOURCE: &str = include_str!("../../pc/outside/limits.rs");
    project.write("src/main.rs", SOURCE)?;
    let line = 1 + SOURCE.lines().take_while(|line| !line.contains("panic!")).count();
    let cases: [(&[&str], i32, &str, &str); _] = [
        (&["heap"], 0, "{0: 2, 1: 2, 2: 2}", ""),
        (&["leak"], 70, "", "memory allocation of 9000 bytes failed"),
        (&["divide", "1e3", "-7"], 0, "-142.85714285714286 -142.85715", ""),
        (&["sum", "300"], 0, "45150", ""),
        (&["sum", "30000"], 70, "", "the stack overflowed"),
        (&["mouse"], 0, "Some(State { x: 320, y: 100, left: false, right: false })", ""),
        (&["panic"], 70, "", &format!("panicked at src/main.rs:{line}:22:\non line {line}\n")),
        (&["--", "-a", ">b", "%c%", "Zoë"], 2, "[\"-a\", \">b\", \"%c%\", \"Zoë\"]\n", "not understood\n"),
        (&["--timeout=1", "wait"], 1, "", "waits for a key needs a display"),
    ];
    for (arguments, exit_code, printed, error) in cases {
        let result = project.run(&[&["run"], arguments].concat())?;
        let errors = String::from_utf8(result.stderr)?;
        assert_eq!((result.status.code(), str::from_utf8(&result.stdout)?), (Some(exit_code), printed), "{errors}");
        assert!(errors.contains(error), "{errors}");
    }
    Ok(())
}

fn each_refusal_names_the_cause_and_says_what_to_do(project: &Project) -> Result<()> {
    // In each, the compiler inlines `culprit` into `main`.
    let cases = [
        ("static TABLE: [u8; 70_000] = [1; _]; black_box(&TABLE);", ["70000 my_game::culprit::TABLE", "far_cell!"]),
        ("black_box(&[1_u8; 60_000]);", [" a constant used by my_game::culprit", "lower stack_size"]),
        ("black_box(dos_rt::far_deque![u32; 20_000]);", ["80000 my_game::culprit::", "keep it in a file"]),
        ("black_box(&mut [0_u8; 20_000]);", [" my_game::culprit\n", "Raise stack_size"]),
        ("if black_box(true) { culprit(); black_box(0); }", ["my_game::culprit is recursive", "recursion = true"]),
        (
            "unsafe { core::arch::asm!(\"wbinvd\") }",
            ["my_game::culprit cannot run in real mode: it uses `wbinvd`", "change"],
        ),
    ];
    for (body, expected) in cases {
        let code = format!(
            "use core::hint::black_box; fn culprit() {{ {body} }} fn main() -> ExitCode {{ culprit(); ExitCode::Success }}"
        );
        project.write_main("stack_size = 8 * 1024", &code)?;
        let error = project.succeed(&["build"]).expect_err(body).to_string();
        assert!(expected.iter().all(|text| error.contains(text)), "{error}");
    }
    Ok(())
}

fn another_compiler_is_refused(project: &Project) -> Result<()> {
    let compiler = project.folder().join("old-rustc");
    fs::write(&compiler, "#!/bin/sh\necho rustc 1.90.0\n")?;
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755))?;
    let error = output(project.command().arg("build").env("RUSTC", compiler)).unwrap_err().to_string();
    assert!(
        error.contains("is Rust 1.90.0, but DOS programs need Rust 1.95.0") && error.contains("Unset RUSTC"),
        "{error}"
    );
    Ok(())
}
