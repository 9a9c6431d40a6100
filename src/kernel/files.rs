//! The INT 21h calls on files.

use spin::Mutex;
use zerocopy::FromZeros;

use super::{Failure, Kernel, SavedRegisters, calendar, services};
use crate::dos::cpu::{FarPointer, low};
use crate::dos::numbers::{STANDARD_ERROR, STANDARD_OUTPUT, Search, error};
use crate::fat::{OpenFile, SECTOR_SIZE, ShortName, attribute};

/// DOS keeps the handles below this for devices.
const FIRST_HANDLE: u16 = 5;
const CHUNK: usize = 8 * SECTOR_SIZE;

/// Data passes through here on its way to and from a program's own segment.
static BUFFER: Mutex<[u8; CHUNK]> = Mutex::new([0; CHUNK]);

/// Reads a name that ends in a zero. There is one drive and one directory.
pub(super) fn name_at(address: FarPointer) -> Result<ShortName, Failure> {
    parse_at(address, ShortName::parse)
}

fn parse_at(address: FarPointer, parse: impl Fn(&[u8]) -> Option<ShortName>) -> Result<ShortName, Failure> {
    let bytes: [u8; 14] = address.read();
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    parse(name.strip_prefix(b"\\").unwrap_or(name)).ok_or(Failure::Dos(error::PATH_NOT_FOUND))
}

fn slot(files: &mut [Option<OpenFile>], handle: u16) -> Result<&mut Option<OpenFile>, Failure> {
    files.get_mut(usize::from(handle.wrapping_sub(FIRST_HANDLE))).ok_or(Failure::Dos(error::INVALID_HANDLE))
}

impl Kernel<'_> {
    pub(super) fn open(&mut self, saved: &mut SavedRegisters) -> Result<(), Failure> {
        let writable = low(saved.ax.word) & 0b11 != 0;
        let free = self.free_slot()?;
        self.state.files[free] = Some(self.volume.open(name_at(saved.address())?, writable)?);
        saved.ax.word = FIRST_HANDLE + free as u16;
        Ok(())
    }

    pub(super) fn create(&mut self, saved: &mut SavedRegisters) -> Result<(), Failure> {
        let free = self.free_slot()?;
        let name = name_at(saved.address())?;
        self.state.files[free] = Some(self.volume.create(name, attribute::ARCHIVE, calendar::now())?);
        saved.ax.word = FIRST_HANDLE + free as u16;
        Ok(())
    }

    fn free_slot(&self) -> Result<usize, Failure> {
        self.state.files.iter().position(Option::is_none).ok_or(Failure::Dos(error::TOO_MANY_FILES))
    }

    pub(super) fn close(&mut self, handle: u16) -> Result<(), Failure> {
        let file = slot(&mut self.state.files, handle)?.take().ok_or(Failure::Dos(error::INVALID_HANDLE))?;
        Ok(self.volume.close(file, calendar::now())?)
    }

    /// Closes what a program left open. It is gone, so nobody can be told of a failure.
    pub(super) fn close_all(&mut self) {
        for handle in (FIRST_HANDLE..).take(self.state.files.len()) {
            let _ = self.close(handle);
        }
    }

    fn with_file<T>(
        &mut self,
        handle: u16,
        work: impl FnOnce(&mut Self, &mut OpenFile) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut file = slot(&mut self.state.files, handle)?.take().ok_or(Failure::Dos(error::INVALID_HANDLE))?;
        let result = work(self, &mut file);
        *slot(&mut self.state.files, handle)? = Some(file);
        result
    }

    pub(super) fn read(&mut self, saved: &mut SavedRegisters) -> Result<(), Failure> {
        let (to, length) = (saved.address(), saved.cx.word.into());
        // SAFETY: the program has set this buffer aside for the call.
        saved.ax.word =
            self.with_file(saved.bx.word, |kernel, file| unsafe { kernel.read_far(file, to, length) })? as u16;
        Ok(())
    }

    /// Reads up to `length` bytes, and says how many there were.
    ///
    /// # Safety
    /// As for [`FarPointer::write`].
    pub(super) unsafe fn read_far(
        &mut self,
        file: &mut OpenFile,
        to: FarPointer,
        length: usize,
    ) -> Result<usize, Failure> {
        let buffer = &mut *BUFFER.lock();
        let mut done = 0;
        loop {
            let count = self.volume.read(file, &mut buffer[..CHUNK.min(length - done)])?;
            if count == 0 {
                return Ok(done);
            }
            // SAFETY: the caller's promise.
            unsafe { to.plus(done).write(&buffer[..count]) };
            done += count;
        }
    }

    pub(super) fn write(&mut self, saved: &mut SavedRegisters) -> Result<(), Failure> {
        let (from, length) = (saved.address(), usize::from(saved.cx.word));
        if matches!(saved.bx.word, STANDARD_OUTPUT | STANDARD_ERROR) {
            services::print(saved.bytes().take(length));
            saved.ax.word = saved.cx.word;
            return Ok(());
        }
        saved.ax.word = self.with_file(saved.bx.word, |kernel, file| {
            let buffer = &mut *BUFFER.lock();
            let mut done = 0;
            while done < length {
                let chunk = &mut buffer[..CHUNK.min(length - done)];
                from.plus(done).read_into(chunk);
                let count = kernel.volume.write(file, chunk)?;
                done += count;
                if count < chunk.len() {
                    break;
                }
            }
            Ok(done as u16)
        })?;
        Ok(())
    }

    pub(super) fn seek(&mut self, saved: &mut SavedRegisters) -> Result<(), Failure> {
        let distance = u32::from(saved.cx.word) << 16 | u32::from(saved.dx.word);
        let position = self.with_file(saved.bx.word, |_, file| {
            let origins = [0, file.position(), file.size()];
            let origin = origins.get(usize::from(low(saved.ax.word))).ok_or(Failure::Dos(error::INVALID_FUNCTION))?;
            file.seek(origin.wrapping_add(distance));
            Ok(file.position())
        })?;
        (saved.dx.word, saved.ax.word) = ((position >> 16) as u16, position as u16);
        Ok(())
    }

    pub(super) fn find_first(&mut self, saved: &SavedRegisters) -> Result<(), Failure> {
        let mut search = Search::new_zeroed();
        search.pattern = parse_at(saved.address(), ShortName::pattern)?.0;
        self.find_next(search)
    }

    pub(super) fn find_next(&mut self, mut search: Search) -> Result<(), Failure> {
        let found = self.volume.search(ShortName(search.pattern), search.next_entry.get())?;
        let (entry, next_entry) = found.ok_or(Failure::Dos(error::NO_MORE_FILES))?;
        (search.next_entry, search.attributes) = (next_entry.into(), entry.attributes());
        (search.time_date_and_size, search.name) = (entry.time_date_and_size(), [0; 13]);
        search.name.iter_mut().zip(entry.name().spelled()).for_each(|(place, code)| *place = code);
        // SAFETY: the program has set this area aside for searches.
        unsafe { self.state.transfer_area.write(&search) };
        Ok(())
    }

    pub(super) fn delete(&mut self, saved: &SavedRegisters) -> Result<(), Failure> {
        Ok(self.volume.delete(name_at(saved.address())?)?)
    }

    pub(super) fn rename(&mut self, saved: &SavedRegisters) -> Result<(), Failure> {
        Ok(self.volume.rename(name_at(saved.address())?, name_at(FarPointer::new(saved.es, saved.di.word))?)?)
    }
}
