//! The INT 21h calls on files: their arguments, their buffers and their replies.

use zerocopy::FromZeros;

use super::bios::BiosDrive;
use super::call::{Call, Reply};
use super::error::Error;
use super::files::{self, Files};
use super::{calendar, console};
use crate::dos::cpu::FarPointer;
use crate::dos::numbers::{STANDARD_ERROR, STANDARD_OUTPUT, Search, error};
use crate::fat::{SECTOR_SIZE, ShortName};

/// Enough for a whole save file, which then takes one call to the BIOS and one update of the FATs.
const BUFFER_SIZE: usize = 14 * SECTOR_SIZE;

/// Data passes through this on its way to and from a program's own memory.
pub(super) type Buffer = [u8; BUFFER_SIZE];

pub(super) struct FileCalls<'a> {
    pub(super) files: Files<'a, BiosDrive>,
    pub(super) buffer: &'a mut Buffer,
}

/// Reads a file name that ends in a zero.
pub(super) fn name_at(address: FarPointer) -> Result<ShortName, Error> {
    parse_at(address, ShortName::parse)
}

fn parse_at(address: FarPointer, parse: impl Fn(&[u8]) -> Option<ShortName>) -> Result<ShortName, Error> {
    let bytes: [u8; b"\\FILENAME.EXT\0".len()] = address.read();
    let path = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let name = path.strip_prefix(b"\\").unwrap_or(path);
    parse(name).ok_or(Error::Dos(error::PATH_NOT_FOUND))
}

/// Has `read` supply up to `length` bytes for `target`, and returns how many there were.
///
/// # Safety
/// `length` bytes at `target` must be the caller's to write.
pub(super) unsafe fn read_far(
    buffer: &mut Buffer,
    target: FarPointer,
    length: usize,
    mut read: impl FnMut(&mut [u8]) -> Result<usize, Error>,
) -> Result<usize, Error> {
    let mut done = 0;
    loop {
        let count = read(&mut buffer[..BUFFER_SIZE.min(length - done)])?;
        if count == 0 {
            return Ok(done);
        }
        // SAFETY: these bytes are within the `length` that the caller answers for.
        unsafe { target.plus(done).write(&buffer[..count]) };
        done += count;
    }
}

impl FileCalls<'_> {
    pub(super) fn open(&mut self, call: &Call) -> Result<Reply, Error> {
        const ACCESS_BITS: u8 = 0b11;
        const READ_ONLY: u8 = 0;
        let is_writable = call.al() & ACCESS_BITS != READ_ONLY;
        Ok(Reply::ax(self.files.open(name_at(call.ds_dx())?, is_writable)?))
    }

    pub(super) fn create(&mut self, call: &Call) -> Result<Reply, Error> {
        Ok(Reply::ax(self.files.create(name_at(call.ds_dx())?, calendar::now())?))
    }

    pub(super) fn close(&mut self, call: &Call) -> Result<Reply, Error> {
        self.files.close(call.bx(), calendar::now())?;
        Ok(Reply::default())
    }

    pub(super) fn close_all(&mut self) {
        self.files.close_all(calendar::now());
    }

    /// # Safety
    /// The call must be a read, so that DS:DX is a buffer of CX bytes.
    pub(super) unsafe fn read(&mut self, call: &Call) -> Result<Reply, Error> {
        let read = |chunk: &mut [u8]| self.files.read(call.bx(), chunk);
        // SAFETY: a `Call` guarantees that the buffer of a read is the program's to write.
        let count = unsafe { read_far(self.buffer, call.ds_dx(), call.cx().into(), read) }?;
        Ok(Reply::ax(count as u16))
    }

    pub(super) fn write(&mut self, call: &Call) -> Result<Reply, Error> {
        let source = call.ds_dx();
        let length = usize::from(call.cx());
        if matches!(call.bx(), STANDARD_OUTPUT | STANDARD_ERROR) {
            for offset in 0..length {
                console::print(source.plus(offset).read_byte());
            }
            return Ok(Reply::ax(call.cx()));
        }

        let mut done = 0;
        while done < length {
            let chunk = &mut self.buffer[..BUFFER_SIZE.min(length - done)];
            source.plus(done).read_into(chunk);
            let count = self.files.write(call.bx(), chunk)?;
            done += count;
            if count < chunk.len() {
                break;
            }
        }
        Ok(Reply::ax(done as u16))
    }

    pub(super) fn seek(&mut self, call: &Call) -> Result<Reply, Error> {
        const FROM_START: u8 = 0;
        if call.al() != FROM_START {
            return Err(Error::Dos(error::INVALID_FUNCTION));
        }
        let file = files::file(self.files.open, call.bx())?;
        file.seek(call.cx_dx());
        let position = file.position();
        Ok(Reply { dx: Some((position >> 16) as u16), ..Reply::ax(position as u16) })
    }

    /// Returns the first file that matches the pattern at DS:DX.
    pub(super) fn find_first(&mut self, call: &Call) -> Result<Search, Error> {
        let mut search = Search::new_zeroed();
        search.pattern = parse_at(call.ds_dx(), ShortName::pattern)?.0;
        self.find_next(search)
    }

    /// Returns the match that follows the one in `search`.
    pub(super) fn find_next(&mut self, mut search: Search) -> Result<Search, Error> {
        let found = self.files.volume.search(ShortName(search.pattern), search.next_entry.get())?;
        let (entry, next_entry) = found.ok_or(Error::Dos(error::NO_MORE_FILES))?;
        search.next_entry = next_entry.into();
        search.attributes = entry.attributes();
        search.time_date_and_size = entry.time_date_and_size();
        search.name.fill(0);
        for (byte, character) in search.name.iter_mut().zip(entry.name().spelled()) {
            *byte = character;
        }
        Ok(search)
    }

    pub(super) fn delete(&mut self, call: &Call) -> Result<Reply, Error> {
        self.files.delete(name_at(call.ds_dx())?)?;
        Ok(Reply::default())
    }

    pub(super) fn rename(&mut self, call: &Call) -> Result<Reply, Error> {
        self.files.rename(name_at(call.ds_dx())?, name_at(call.es_di())?)?;
        Ok(Reply::default())
    }
}
