//! Stands between cargo and the compiler, to keep the `libm` crate in software.
//!
//! On an x86 with no SSE2, `libm` takes floating point to be the x87's. It then uses x87 assembly for `floor` and `exp`,
//! and so for `sin` too, whatever its features. Our floating point is exact and in software, and we may have no x87.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};

/// It is set for cargo, and so for the wrapper that cargo starts.
pub(crate) const VARIABLE: &str = "CARGO_DOS_WRAPS_RUSTC";

/// If cargo started this program as its `RUSTC_WRAPPER`, runs the compiler and returns its exit code.
pub fn run_if_asked() -> Option<Result<u8>> {
    let mut arguments = env::args_os().skip(1);
    let compiler = arguments.next().filter(|first| first != "dos" && env::var_os(VARIABLE).is_some())?;
    let status = Command::new(compiler).args(adjusted(arguments.collect())).status();
    Some(status.map(|status| status.code().unwrap_or(1) as u8).context("the compiler did not start"))
}

fn adjusted(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let position = |arguments: &[OsString], pair: [&str; 2]| arguments.windows(2).position(|found| found == pair);
    if position(&arguments, ["--crate-name", "libm"]).is_none()
        || position(&arguments, ["--cfg", "x86_no_sse"]).is_none()
    {
        return arguments;
    }
    // This is how it is compiled for a modern PC with its assembly turned off.
    for setting in ["x86_no_sse", "arch_enabled"] {
        if let Some(index) = position(&arguments, ["--cfg", setting]) {
            arguments.drain(index..index + 2);
        }
    }
    arguments.extend(["--cfg=target_feature=\"sse2\"", "-Aexplicit_builtin_cfgs_in_flags"].map(OsString::from));
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_libm_for_an_old_x86_is_changed() {
        let adjust = |line: &str| adjusted(line.split(' ').map(OsString::from).collect()).join(" ".as_ref());
        for line in ["--crate-name libm --cfg arch_enabled", "--crate-name other --cfg x86_no_sse"] {
            assert_eq!(adjust(line), line);
        }
        assert_eq!(
            adjust("--crate-name libm --cfg arch_enabled --cfg kept --cfg x86_no_sse"),
            "--crate-name libm --cfg kept --cfg=target_feature=\"sse2\" -Aexplicit_builtin_cfgs_in_flags"
        );
    }
}
