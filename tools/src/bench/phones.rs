//! A terminal that hosts seven guests over WebSockets: the page's size, a whole game, and what idle guests cost.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::build::toolchain::pinned;
use crate::harness::emulator::{Emulator, Link};
use crate::harness::phone_table::{PhoneTable, Played};
use crate::shell::{self, root};

const GUESTS: usize = 7;
const ROUNDS: u32 = 10;
/// After this many keys, one guest's connection is cut, and it comes back.
const KEYS_BETWEEN_CUTS: usize = 10;
const IDLE_TIME: Duration = Duration::from_secs(20);
/// A little more than a host takes to find a silent guest not connected.
const SLEEP_TIME: Duration = Duration::from_secs(60);

const PAGE_BUDGET_BYTES: usize = 100_000;
const TAP_BUDGET: Duration = Duration::from_millis(100);
const CPU_BUDGET_PERCENT: f64 = 2.0;
const MEMORY_BUDGET_MB: f64 = 50.0;

pub(super) fn run() -> Result<()> {
    let target = root().join("target");
    shell::run(pinned("cargo").args(["build", "--locked", "--bin=game-night", "--target-dir"]).arg(&target))?;
    let table = &mut PhoneTable::gather(&target.join("debug").join("game-night"), GUESTS)?;
    println!("\nA terminal that hosts {GUESTS} guests over WebSockets, on loopback:");
    let page_size = page_size(&table.link)?;
    println!("{page_size:>8} of {PAGE_BUDGET_BYTES}: bytes in the guest's page, with their headers");

    table.host.terminal.press(&format!("on{ROUNDS}\n{{Esc}}"), "Press S when")?;
    table.host.terminal.type_keys("s")?;
    table.settled_screens()?;
    let process = table.host.child.process_id().context("the host has ended")?;
    table.phones[0].sleep();
    let cpu_percent = idle_cpu_percent(process)?;
    println!("{cpu_percent:>8.2} of {CPU_BUDGET_PERCENT}: percent of a core, for the whole host, while nobody moves");
    wake_after_long_sleep(table)?;

    let times = play_to_the_end(table)?;
    let slowest = *times.last().context("no guest rolled")?;
    println!("{slowest:>8.0?} of {TAP_BUDGET:?}: the slowest of {} rolls, from the tap to every screen", times.len());
    println!("{:>8.0?}: the median", times[times.len() / 2]);
    let memory = peak_memory_mb(process)?;
    println!("{memory:>8.1} of {MEMORY_BUDGET_MB}: MB of memory for the whole host, at its peak");
    let is_cheap = cpu_percent < CPU_BUDGET_PERCENT && memory < MEMORY_BUDGET_MB;
    ensure!(page_size < PAGE_BUDGET_BYTES && slowest <= TAP_BUDGET && is_cheap, "a figure is over its budget");
    Ok(())
}

/// Counts every file that the host serves.
fn page_size(link: &Link) -> Result<usize> {
    let mut size = link.get("/", "")?.len();
    for folder in ["guest", "view"] {
        for file in fs::read_dir(root().join("web").join(folder))? {
            size += link.get(&format!("/{folder}/{}", file?.file_name().display()), "")?.len();
        }
    }
    Ok(size)
}

/// It needs Linux's `/proc`.
fn idle_cpu_percent(process: u32) -> Result<f64> {
    let run_time = || -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{process}/task"))? {
            let statistics = fs::read_to_string(thread?.path().join("schedstat"))?;
            total += Duration::from_nanos(statistics.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(total)
    };
    let before = run_time()?;
    thread::sleep(IDLE_TIME);
    Ok(100.0 * (run_time()? - before).div_duration_f64(IDLE_TIME))
}

fn peak_memory_mb(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("there is no peak")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? / 1000.0)
}

fn wake_after_long_sleep(table: &mut PhoneTable) -> Result<()> {
    thread::sleep(SLEEP_TIME - IDLE_TIME);
    table.host.terminal.wait_for("No longer connected: Bob")?;
    table.phones[0].come_back()?;
    table.host.terminal.wait_for("Back in the game: Bob")?;
    Ok(())
}

/// Returns the times of the guests' rolls, in order of length. Every guest must end with the host's final tally.
fn play_to_the_end(table: &mut PhoneTable) -> Result<Vec<Duration>> {
    let started = Instant::now();
    let mut times = Vec::new();
    let mut key_count = 0;
    loop {
        match table.play_one_key()? {
            Played::Roll(time) => times.push(time),
            Played::OtherKey => {}
            Played::GameOver => break,
        }
        key_count += 1;
        if key_count % KEYS_BETWEEN_CUTS == 0 {
            let phone = &mut table.phones[key_count / KEYS_BETWEEN_CUTS % GUESTS];
            phone.cut_off();
            phone.come_back()?;
        }
    }
    // A key clears any message.
    table.host.terminal.send_bytes(b"\x1B[H")?;
    for phone in &mut table.phones {
        phone.type_keys("{Home}")?;
        phone.wait_on("the host's final tally", |phone| {
            Ok(phone.screen()?.plain_text() == table.host.terminal.screen()?.plain_text())
        })?;
    }
    let seconds = started.elapsed().as_secs();
    println!("{key_count:>8}: keys in a game of {ROUNDS} rounds and {seconds} s, which ended the same on every screen");
    times.sort();
    Ok(times)
}
