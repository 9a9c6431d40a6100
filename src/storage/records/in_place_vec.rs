//! A long list that is loaded without copies on the stack.

use core::fmt;
use core::ops::{Deref, DerefMut};

use heapless::Vec;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A `heapless::Vec` that implements `deserialize_in_place`, which `heapless` does not. It is stored in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct InPlaceVec<T, const N: usize>(pub Vec<T, N>);

impl<T, const N: usize> Default for InPlaceVec<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const N: usize> Deref for InPlaceVec<T, N> {
    type Target = Vec<T, N>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for InPlaceVec<T, N> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for InPlaceVec<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(deserializer: D, place: &mut Self) -> Result<(), D::Error> {
        deserializer.deserialize_seq(Refill(place))
    }
}

struct Refill<'a, T, const N: usize>(&'a mut Vec<T, N>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Refill<'_, T, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_text!(f, "a list of up to {N} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.clear();
        while let Some(item) = items.next_element()? {
            if self.0.push(item).is_err() {
                return Err(A::Error::invalid_length(N + 1, &self));
            }
        }
        Ok(())
    }
}
