//! A double-ended queue in far memory.

use core::mem::MaybeUninit;

use super::Slots;

/// Makes an empty [`FarDeque`], as in `far_deque![u16; 500]`.
///
/// # Panics
/// As for [`far_cell!`](crate::far_cell).
#[macro_export]
macro_rules! far_deque {
    ($item:ty; $capacity:expr) => {
        $crate::far::FarDeque::new($crate::__far_slots!($item, $capacity))
    };
}

/// Up to `N` items in far memory. Items are copied in and out, since no reference can point at them.
///
/// ```
/// let mut rolls = dos_rt::far_deque![u8; 3];
/// for roll in [4, 7, 9, 12] {
///     rolls.push_back_overwriting(roll);
/// }
/// assert!(rolls.iter().eq([7, 9, 12]));
/// ```
pub struct FarDeque<T, const N: usize> {
    slots: Slots<T, N>,
    /// The slot of the front item. The `length` slots from there hold items, wrapping around at `capacity`.
    front: usize,
    length: usize,
    /// It is `N`, unless the deque has been [widened](Self::widen).
    capacity: usize,
}

impl<T: Copy, const N: usize> FarDeque<T, N> {
    /// Makes an empty deque in this room, such as [`Slots::shared`].
    pub fn new(slots: Slots<T, N>) -> Self {
        Self { slots, front: 0, length: 0, capacity: N }
    }

    /// Returns an empty deque with the same room and capacity, but with the type of a larger one. So a variable can
    /// hold either.
    pub fn widen<const M: usize>(self) -> FarDeque<T, M> {
        const { assert!(N <= M) };
        // SAFETY: a deque uses no slot from its capacity on.
        FarDeque { slots: unsafe { self.slots.widen() }, front: 0, length: 0, capacity: self.capacity }
    }

    /// Returns the most items that it can hold.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Returns whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Returns the item at `index`, counting from the front.
    pub fn get(&self, index: usize) -> Option<T> {
        if index >= self.length {
            return None;
        }
        let mut item = MaybeUninit::uninit();
        self.slots.read((self.front + index) % self.capacity, &mut item);
        // SAFETY: the slot is one of those that hold items.
        Some(unsafe { item.assume_init() })
    }

    /// Returns the items, from front to back.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + Clone {
        (0..self.length).filter_map(|index| self.get(index))
    }

    /// Adds an item at the back. If it was full, this removes the front item and returns it.
    pub fn push_back_overwriting(&mut self, item: T) -> Option<T> {
        let removed = if self.length == self.capacity { self.pop_front() } else { None };
        self.slots.write((self.front + self.length) % self.capacity, &item);
        self.length += 1;
        removed
    }

    /// Removes the front item and returns it.
    pub fn pop_front(&mut self) -> Option<T> {
        let item = self.get(0)?;
        self.front = (self.front + 1) % self.capacity;
        self.length -= 1;
        Some(item)
    }

    /// Removes the back item and returns it.
    pub fn pop_back(&mut self) -> Option<T> {
        let item = self.get(self.length.checked_sub(1)?)?;
        self.length -= 1;
        Some(item)
    }

    /// Keeps the first `length` items, and removes any others.
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand_core::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro128StarStar;

    #[test]
    fn it_behaves_as_a_standard_deque_with_a_limit() {
        let mut random = Xoshiro128StarStar::seed_from_u64(1);
        let mut ours = far_deque![u32; 5].widen::<8>();
        let mut model = VecDeque::new();
        for item in 0..2000 {
            match random.next_u32() % 8 {
                0 => assert_eq!(ours.pop_front(), model.pop_front()),
                1 => assert_eq!(ours.pop_back(), model.pop_back()),
                2 => {
                    ours.truncate(3);
                    model.truncate(3);
                }
                _ => {
                    let removed = if model.len() == 5 { model.pop_front() } else { None };
                    model.push_back(item);
                    assert_eq!(ours.push_back_overwriting(item), removed);
                }
            }
            assert!(ours.iter().eq(model.iter().copied()));
            assert_eq!((ours.len(), ours.get(model.len())), (model.len(), None));
        }
    }
}
