//! How long Hangman keeps a player waiting with a list of 60,000 words, on a 33 MHz 386.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{boot, cost};
use crate::build::floppy::Image;
use crate::harness::emulator::Emulator;
use crate::run::setup::{self, DICTIONARY, OUTSIDE_ENGLISH};

const WORD_COUNT: usize = 60_000;
const INSTRUCTIONS_PER_SECOND: f64 = 4_500_000.0;
const CHOOSING_SECONDS: u32 = 20;
const GUESS_SECONDS: u32 = 2;

fn report(instructions: u64, budget_seconds: u32, what: &str) {
    let seconds = instructions as f64 / INSTRUCTIONS_PER_SECOND;
    let verdict = if seconds > budget_seconds.into() { "  OVER BUDGET" } else { "" };
    println!("{seconds:>9.1} {budget_seconds:>9}  {what}{verdict}");
}

pub(in crate::bench) fn run(image: &Image, floppy: &Path) -> Result<()> {
    setup::ensure(&[OUTSIDE_ENGLISH])?;
    let dictionary = fs::read_to_string(DICTIONARY)?;
    let words = dictionary.lines().filter(|word| word.bytes().all(|code| code.is_ascii_lowercase()));
    let words: Vec<&str> = words.take(WORD_COUNT).collect();
    ensure!(words.len() == WORD_COUNT, "the dictionary is too short");
    let mut image = image.clone();
    image.add("BIG.LST", words.join("\n").as_bytes())?;

    println!("\n  seconds    budget  of a 386's time, with a list of {WORD_COUNT} words");
    let qemu = &mut boot(&image, floppy)?;
    qemu.press("2", "H A N G M A N")?;
    qemu.press("ccbsw12\n", "Big")?;
    let preview = cost(qemu, "y", "Use this list")?;
    let choosing = cost(qemu, "\n", "Press any key")?;
    report(preview, CHOOSING_SECONDS, "its preview, before its first game");
    report(choosing, CHOOSING_SECONDS, "choosing 12 words from it");

    let mut slowest_start = 0;
    let mut slowest_guess = 0;
    for key in [" ", "\n", "\n"] {
        slowest_start = slowest_start.max(cost(qemu, key, "Type a letter")?);
        let length = qemu.screen()?.to_string().matches('_').count();
        qemu.press(&format!("{{Tab}}{}", "q".repeat(length)), &"Q".repeat(length))?;
        slowest_guess = slowest_guess.max(cost(qemu, "\n", "It is not")?);
        // Rare letters leave Sly the most words to compare.
        for letter in "qjzxesiarntolcdupmghbyfvkw".chars() {
            slowest_guess = slowest_guess.max(cost(qemu, &letter.to_string(), "")?);
            if !qemu.screen()?.says("Type a letter") {
                break;
            }
        }
        qemu.wait_for("Press Enter")?;
    }
    report(slowest_start, CHOOSING_SECONDS, "Sly reads it, before a word's first guess");
    report(slowest_guess, GUESS_SECONDS, "the slowest of Sly's guesses, in three words");
    Ok(())
}
