//! The open files, and the INT 21h calls on files. There is one drive, with one directory.

use zerocopy::FromZeros;

use super::call::{Call, Reply};
use super::disk::BiosDisk;
use super::error::Error;
use super::{calendar, console};
use crate::dos::cpu::FarPointer;
use crate::dos::numbers::{STANDARD_ERROR, STANDARD_OUTPUT, Search, error};
use crate::fat::{OpenFile, SECTOR_SIZE, ShortName, Volume, attribute};

/// DOS keeps the handles below this for devices.
const FIRST_HANDLE: u16 = 5;
const MAX_OPEN_FILES: u16 = 4;
/// Enough for a saved game, which is then written with one call to the BIOS.
const BUFFER_SIZE: usize = 8 * SECTOR_SIZE;

const INVALID_HANDLE: Error = Error::Dos(error::INVALID_HANDLE);

/// Data passes through this on its way to and from a program's own memory.
pub(super) type Buffer = [u8; BUFFER_SIZE];
/// The file of each handle, from [`FIRST_HANDLE`] on.
pub(super) type OpenFiles = [Option<OpenFile>; MAX_OPEN_FILES as usize];

pub(super) struct Files<'a> {
    pub(super) volume: &'a mut Volume<BiosDisk>,
    pub(super) open: &'a mut OpenFiles,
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

fn slot(open: &mut OpenFiles, handle: u16) -> Result<&mut Option<OpenFile>, Error> {
    open.get_mut(usize::from(handle.wrapping_sub(FIRST_HANDLE))).ok_or(INVALID_HANDLE)
}

fn file(open: &mut OpenFiles, handle: u16) -> Result<&mut OpenFile, Error> {
    slot(open, handle)?.as_mut().ok_or(INVALID_HANDLE)
}

/// Reads up to `length` bytes of a file to `target`, and returns how many there were.
///
/// # Safety
/// `length` bytes at `target` must be the caller's to write.
pub(super) unsafe fn read_far(
    volume: &mut Volume<BiosDisk>,
    buffer: &mut Buffer,
    file: &mut OpenFile,
    target: FarPointer,
    length: usize,
) -> Result<usize, Error> {
    let mut done = 0;
    loop {
        let count = volume.read(file, &mut buffer[..BUFFER_SIZE.min(length - done)])?;
        if count == 0 {
            return Ok(done);
        }
        // SAFETY: these bytes are within the `length` that the caller answers for.
        unsafe { target.plus(done).write(&buffer[..count]) };
        done += count;
    }
}

impl Files<'_> {
    pub(super) fn open(&mut self, call: &Call) -> Result<Reply, Error> {
        const ACCESS_BITS: u8 = 0b11;
        const READ_ONLY: u8 = 0;
        let is_writable = call.al() & ACCESS_BITS != READ_ONLY;
        let index = self.free_slot()?;
        self.open[index] = Some(self.volume.open(name_at(call.ds_dx())?, is_writable)?);
        Ok(Reply::ax(FIRST_HANDLE + index as u16))
    }

    pub(super) fn create(&mut self, call: &Call) -> Result<Reply, Error> {
        let index = self.free_slot()?;
        self.open[index] = Some(self.volume.create(name_at(call.ds_dx())?, attribute::ARCHIVE, calendar::now())?);
        Ok(Reply::ax(FIRST_HANDLE + index as u16))
    }

    fn free_slot(&self) -> Result<usize, Error> {
        self.open.iter().position(Option::is_none).ok_or(Error::Dos(error::TOO_MANY_FILES))
    }

    pub(super) fn close(&mut self, handle: u16) -> Result<Reply, Error> {
        let file = slot(self.open, handle)?.take().ok_or(INVALID_HANDLE)?;
        self.volume.close(file, calendar::now())?;
        Ok(Reply::default())
    }

    /// Closes what a program left open when it ended.
    pub(super) fn close_all(&mut self) {
        for handle in FIRST_HANDLE..FIRST_HANDLE + MAX_OPEN_FILES {
            // The program is gone, so nobody can be told of a failure.
            let _ = self.close(handle);
        }
    }

    /// # Safety
    /// The call must be a read, so that DS:DX is a buffer of CX bytes.
    pub(super) unsafe fn read(&mut self, call: &Call) -> Result<Reply, Error> {
        let file = file(self.open, call.bx())?;
        // SAFETY: a `Call` guarantees that the buffer of a read is the program's to write.
        let count = unsafe { read_far(self.volume, self.buffer, file, call.ds_dx(), call.cx().into()) }?;
        Ok(Reply::ax(count as u16))
    }

    /// As in DOS, a full disk is not an error: the reply is less than was asked for.
    pub(super) fn write(&mut self, call: &Call) -> Result<Reply, Error> {
        let source = call.ds_dx();
        let length = usize::from(call.cx());
        if matches!(call.bx(), STANDARD_OUTPUT | STANDARD_ERROR) {
            for offset in 0..length {
                console::print(source.plus(offset).read_byte());
            }
            return Ok(Reply::ax(call.cx()));
        }

        let file = file(self.open, call.bx())?;
        let mut done = 0;
        while done < length {
            let chunk = &mut self.buffer[..BUFFER_SIZE.min(length - done)];
            source.plus(done).read_into(chunk);
            let count = self.volume.write(file, chunk)?;
            done += count;
            if count < chunk.len() {
                break;
            }
        }
        Ok(Reply::ax(done as u16))
    }

    pub(super) fn seek(&mut self, call: &Call) -> Result<Reply, Error> {
        const FROM_START: u8 = 0;
        const FROM_CURRENT: u8 = 1;
        const FROM_END: u8 = 2;
        let file = file(self.open, call.bx())?;
        let origin = match call.al() {
            FROM_START => 0,
            FROM_CURRENT => file.position(),
            FROM_END => file.size(),
            _ => return Err(Error::Dos(error::INVALID_FUNCTION)),
        };
        // The distance may be negative.
        file.seek(origin.wrapping_add(call.cx_dx()));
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
        let found = self.volume.search(ShortName(search.pattern), search.next_entry.get())?;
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
        self.volume.delete(name_at(call.ds_dx())?)?;
        Ok(Reply::default())
    }

    pub(super) fn rename(&mut self, call: &Call) -> Result<Reply, Error> {
        self.volume.rename(name_at(call.ds_dx())?, name_at(call.es_di())?)?;
        Ok(Reply::default())
    }
}
