//! Waiting with a time limit, so that a test which would hang fails and says what it was waiting for.

use std::fs::{self, File};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::shell::spelled;

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(40);
/// The same, for a command that compiles or runs tests of its own.
pub const LONG_TIMEOUT: Duration = Duration::from_secs(15 * 60);

const FIRST_POLL_INTERVAL: Duration = Duration::from_millis(1);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Calls `attempt` until it returns a value. Returns `None` if that takes too long.
pub fn poll<T>(attempt: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    poll_for(TIMEOUT, attempt)
}

/// The interval grows, so that a key's effect is seen at once, and a long wait leaves the CPU to the emulator.
fn poll_for<T>(timeout: Duration, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let deadline = Instant::now() + timeout;
    let mut interval = FIRST_POLL_INTERVAL;
    loop {
        let result = attempt()?;
        if result.is_some() || Instant::now() >= deadline {
            return Ok(result);
        }
        thread::sleep(interval);
        interval = MAX_POLL_INTERVAL.min(interval * 3 / 2);
    }
}

/// Makes a call that has no timeout of its own, such as a read from a pipe, on another thread.
pub fn blocking<T: Send + 'static>(what: &str, call: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(call()).is_ok());
    receiver.recv_timeout(TIMEOUT).with_context(|| format!("waited for {what}"))
}

/// A child process that is killed when this is dropped, so that it does not outlive its test.
pub struct KillOnDrop(pub Child);

impl KillOnDrop {
    /// Waits for the process to end. `name` is for the error.
    pub fn wait(&mut self, name: &str) -> Result<ExitStatus> {
        poll(|| Ok(self.0.try_wait()?))?.with_context(|| format!("waited for {name} to end"))
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Like [`Command::output`]. If the command takes too long it is killed, and the error has all that it printed.
pub fn run(command: &mut Command, input: impl Into<Stdio>, timeout: Duration) -> Result<Output> {
    // Unlike a pipe, a file never fills while nobody reads it.
    let scratch = TempDir::new()?;
    let stdout_path = scratch.path().join("stdout");
    let stderr_path = scratch.path().join("stderr");
    command.stdin(input).stdout(File::create(&stdout_path)?).stderr(File::create(&stderr_path)?);
    let mut child = KillOnDrop(command.spawn().with_context(|| format!("could not start `{}`", spelled(command)))?);
    let status = poll_for(timeout, || Ok(child.0.try_wait()?))?;
    let stdout = fs::read(stdout_path)?;
    let stderr = fs::read(stderr_path)?;
    let status = status.with_context(|| {
        format!("`{}` did not end within {timeout:?}:\n{}", spelled(command), printed(&stdout, &stderr))
    })?;
    Ok(Output { status, stdout, stderr })
}

/// Runs a quick command, and returns its standard output. If it fails, the error has all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    output_within(TIMEOUT, command)
}

/// Like [`output`], with another timeout.
pub fn output_within(timeout: Duration, command: &mut Command) -> Result<String> {
    let Output { status, stdout, stderr } = run(command, Stdio::null(), timeout)?;
    ensure!(status.success(), "`{}` failed:\n{}", spelled(command), printed(&stdout, &stderr));
    Ok(String::from_utf8_lossy(&stdout).into())
}

fn printed(stdout: &[u8], stderr: &[u8]) -> String {
    String::from_utf8_lossy(&[stdout, stderr].concat()).into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_never_ends_fails_by_name() -> Result<()> {
        let (input, _kept_open) = std::io::pipe()?;
        let error = run(&mut Command::new("cat"), input, Duration::from_millis(10)).unwrap_err();
        assert_eq!(error.to_string(), "`cat` did not end within 10ms:\n");
        Ok(())
    }
}
