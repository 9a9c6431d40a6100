//! A sorted list of file names, kept in far memory while a player chooses from it.

use heapless::Vec;

use crate::dos::far::FarDeque;
use crate::machine::{FILE_NAME_SIZE, FileError, FileName, Files, list_sorted};
use crate::text::PaddedText;

/// On the PC, only one can exist at a time.
pub(crate) struct FileList(FarDeque<StoredName, { Self::CAPACITY }>);

/// A [`FileName`] that is `Copy`, as far memory requires.
type StoredName = PaddedText<FILE_NAME_SIZE>;

fn to_file_name(stored: StoredName) -> FileName {
    FileName::try_from(stored.get()).expect("it was copied from a file name")
}

impl FileList {
    pub(crate) const CAPACITY: usize = 100;

    pub(crate) fn new() -> Self {
        Self(far_deque![StoredName; FileList::CAPACITY])
    }

    /// Replaces the list with the first files that have this extension. Returns how many the disk has in all.
    /// After an error, the list holds the names that were read before it.
    pub(crate) fn read(&mut self, files: &mut dyn Files, extension: &str) -> Result<usize, FileError> {
        self.clear();
        self.add(files, extension)
    }

    pub(crate) fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// Like [`read`](Self::read), but the files go after the names that the list has, as far as there is room.
    #[inline(never)] // The names are sorted on the stack.
    pub(crate) fn add(&mut self, files: &mut dyn Files, extension: &str) -> Result<usize, FileError> {
        let mut names = Vec::<FileName, { Self::CAPACITY }>::new();
        let total = list_sorted(files, extension, &mut names);
        for name in names.iter().take(Self::CAPACITY - self.len()) {
            self.0.push_back_overwriting(StoredName::new(name));
        }
        total
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// # Panics
    /// If the index is out of range.
    pub(crate) fn name(&self, index: usize) -> FileName {
        to_file_name(self.0.get(index).expect("the index is in range"))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = FileName> + Clone {
        self.0.iter().map(to_file_name)
    }

    /// Removes a name, and keeps the others in order.
    pub(crate) fn remove(&mut self, name: &FileName) {
        for _ in 0..self.len() {
            if let Some(stored) = self.0.pop_front()
                && stored.get() != name
            {
                self.0.push_back_overwriting(stored);
            }
        }
    }
}
