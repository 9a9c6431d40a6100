//! QEMU's trace of the floppy drive.

use std::fmt;
use std::ops::Range;

use anyhow::{Context, Result};
use game_night::fat::SECTOR_SIZE;

const READ_EVENT: &str = "blk_co_preadv";
const WRITE_EVENT: &str = "blk_co_pwritev";
/// The BIOS is talking to the floppy controller, so the next sector belongs to a new command.
const CONTROLLER_EVENT: &str = "fdc_ioport_write";
pub(super) const EVENTS: [&str; 3] = [READ_EVENT, WRITE_EVENT, CONTROLLER_EVENT];

/// One command to the floppy controller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub is_write: bool,
    pub sectors: Range<u32>,
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}+{}", if self.is_write { "write" } else { "read" }, self.sectors.start, self.sectors.len())
    }
}

/// Returns the transfers of the drive that was used last. The setup disk's drive is in the trace too.
pub(super) fn parse(trace: &str) -> Result<Vec<Transfer>> {
    let drive = trace.lines().rev().find_map(|line| field(line, "blk"));
    let mut transfers: Vec<Transfer> = Vec::new();
    let mut is_new_command = true;
    for line in trace.lines() {
        if line.contains(CONTROLLER_EVENT) {
            is_new_command = true;
        } else if drive.is_some() && field(line, "blk") == drive {
            let in_sectors = |name| Some(field(line, name)?.parse::<u32>().ok()? / SECTOR_SIZE as u32);
            let (first, count) = in_sectors("offset").zip(in_sectors("bytes")).context("the trace has a bad line")?;
            match transfers.last_mut() {
                Some(last) if !is_new_command && last.sectors.end == first => last.sectors.end += count,
                _ => transfers.push(Transfer { is_write: line.contains(WRITE_EVENT), sectors: first..first + count }),
            }
            is_new_command = false;
        }
    }
    Ok(transfers)
}

/// Returns the word after `name`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != name).nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sectors_are_grouped_by_command_and_other_drives_are_left_out() {
        let trace = "blk_co_preadv blk 0x1 bs 0x9 offset 0 bytes 512 flags 0x0\n\
            fdc_ioport_write write reg 0x05 val 0xff\n\
            blk_co_preadv blk 0x2 bs 0x8 offset 512 bytes 512 flags 0x0\n\
            blk_co_preadv blk 0x2 bs 0x8 offset 1024 bytes 512 flags 0x0\n\
            fdc_ioport_write write reg 0x05 val 0xff\n\
            blk_co_preadv blk 0x2 bs 0x8 offset 1536 bytes 512 flags 0x0\n\
            fdc_ioport_write write reg 0x05 val 0xff\n\
            blk_co_pwritev blk 0x2 bs 0x8 offset 2048 bytes 512 flags 0x0\n";
        let transfers: Vec<String> = parse(trace).unwrap().iter().map(Transfer::to_string).collect();
        assert_eq!(transfers, ["read 1+2", "read 3+1", "write 4+1"]);
    }
}
