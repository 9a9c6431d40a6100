//! Runs a bot's command, and exchanges lines with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// After its input has ended, a bot has this long to finish by itself.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
const MAX_ANSWER_BYTES: u64 = 64 * 1024;
/// How many characters of a bad answer are shown.
const MAX_SHOWN: usize = 80;

pub(super) struct BotProcess {
    child: Child,
    /// A thread does the writing and the reading, as either can block. It ends when this is dropped.
    questions: Option<Sender<String>>,
    answers: Receiver<io::Result<Vec<u8>>>,
}

impl BotProcess {
    pub(super) fn start(command: &str) -> Result<Self> {
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let spawned = Command::new(shell).args([flag, command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("the bot {command:?} could not be started"))?;
        let mut input = child.stdin.take().context("the bot has no input")?;
        let mut output = BufReader::new(child.stdout.take().context("the bot has no output")?);

        let (questions, waiting_questions) = mpsc::channel::<String>();
        let (answer_sender, answers) = mpsc::channel();
        thread::spawn(move || {
            for question in waiting_questions {
                if answer_sender.send(exchange(&mut input, &mut output, &question)).is_err() {
                    return;
                }
            }
        });
        Ok(Self { child, questions: Some(questions), answers })
    }

    pub(super) fn ask(&mut self, question: &Value) -> Result<Value> {
        self.questions.as_ref().context("it was stopped")?.send(format!("{question}\n"))?;
        let line = match self.answers.recv_timeout(TIME_TO_ANSWER) {
            Ok(Ok(line)) if !line.is_empty() => line,
            Err(RecvTimeoutError::Timeout) => {
                bail!("it was silent for {} seconds. Does it flush its output?", TIME_TO_ANSWER.as_secs())
            }
            _ => bail!("it exited"),
        };
        ensure!((line.len() as u64) < MAX_ANSWER_BYTES, "its answer is longer than {MAX_ANSWER_BYTES} bytes");
        serde_json::from_slice(&line).map_err(|_| {
            let start: String = String::from_utf8_lossy(&line).trim_end().chars().take(MAX_SHOWN).collect();
            anyhow!("it printed {start:?}, which is not JSON")
        })
    }
}

/// Returns an empty line if the bot has closed its output.
fn exchange(input: &mut ChildStdin, output: &mut BufReader<ChildStdout>, question: &str) -> io::Result<Vec<u8>> {
    // A bot that has exited may still have printed something, which says more than this error would.
    input.write_all(question.as_bytes()).ok();
    let mut line = Vec::new();
    output.take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.questions = None;
        let deadline = Instant::now() + TIME_TO_EXIT;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
