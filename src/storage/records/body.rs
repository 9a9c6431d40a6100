//! The value in a record, read a field at a time.

use heapless::{LenType, Vec};
use serde::de::DeserializeOwned;

pub struct Body<'a> {
    rest: &'a [u8],
    pub version: u16,
}

impl<'a> Body<'a> {
    pub(super) fn new(bytes: &'a [u8], version: u16) -> Self {
        Self { rest: bytes, version }
    }

    pub fn take<T: DeserializeOwned>(&mut self) -> Option<T> {
        let value;
        (value, self.rest) = postcard::take_from_bytes(self.rest).ok()?;
        Some(value)
    }

    pub fn each<T: DeserializeOwned>(&mut self, items: &mut [T]) -> Option<()> {
        items.iter_mut().try_for_each(|item| self.take().map(|taken| *item = taken))
    }

    pub fn list<T: DeserializeOwned, const N: usize, L: LenType>(&mut self, list: &mut Vec<T, N, L>) -> Option<()> {
        list.clear();
        (0..self.take::<u32>()?).try_for_each(|_| list.push(self.take()?).ok())
    }
}
