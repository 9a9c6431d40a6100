//! One value in far memory.

use core::mem::MaybeUninit;

use super::Slots;

/// Makes an empty [`FarCell`] for a type.
///
/// # Panics
/// On the PC, each use of this macro in the source has its own far memory. So
/// it panics if the cell that the same use made earlier has not been dropped.
#[macro_export]
macro_rules! far_cell {
    ($value:ty) => {
        $crate::far::FarCell::new($crate::__far_slots!($value, 1))
    };
}

/// Holds one value in far memory, or none. The value is never dropped.
///
/// ```
/// let mut scores = dos_rt::far_cell!([u16; 1000]);
/// scores.store(&[7; 1000]);
///
/// let mut copy = [0; 1000];
/// assert!(scores.load_into(&mut copy));
/// assert_eq!(copy[999], 7);
/// ```
pub struct FarCell<T> {
    slot: Slots<T, 1>,
    is_filled: bool,
}

impl<T> FarCell<T> {
    /// Makes an empty cell in this room, such as [`Slots::shared`].
    pub fn new(slot: Slots<T, 1>) -> Self {
        Self { slot, is_filled: false }
    }

    /// Moves the value to the stack, lets `work` use it, and moves it back. An empty cell starts with the default.
    ///
    /// ```
    /// let mut name = dos_rt::far_cell!(heapless::String<2000>);
    /// name.with(|name| name.push_str("Ann")).unwrap();
    /// assert_eq!(name.with(|name| name.len()), 3);
    /// ```
    #[inline(never)] // So the copy is on the stack only during this call.
    pub fn with<R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R
    where
        T: Default,
    {
        let mut copy = MaybeUninit::uninit();
        // The cell counts as empty meanwhile, so a panic cannot leave two owners of one value.
        let value = if core::mem::take(&mut self.is_filled) {
            self.slot.read(0, &mut copy);
            // SAFETY: the slot held a value, which has now been moved here.
            unsafe { copy.assume_init_mut() }
        } else {
            copy.write(T::default())
        };
        let result = work(value);
        self.slot.write(0, value);
        self.is_filled = true;
        result
    }
}

impl<T: Copy> FarCell<T> {
    /// Replaces the value with a copy of this one.
    pub fn store(&mut self, value: &T) {
        self.slot.write(0, value);
        self.is_filled = true;
    }

    /// Copies the value into `target`. If the cell is empty, it leaves `target` as it is and returns `false`.
    pub fn load_into(&self, target: &mut T) -> bool {
        if self.is_filled {
            // SAFETY: `MaybeUninit<T>` has the layout of `T`, and what is copied into it is a valid `T`.
            self.slot.read(0, unsafe { &mut *core::ptr::from_mut(target).cast() });
        }
        self.is_filled
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_empty_cell_loads_nothing() {
        let mut target = 5;
        assert!(!far_cell!(u8).load_into(&mut target));
        assert_eq!(target, 5);
    }

    #[test]
    fn a_panic_in_the_middle_of_a_change_leaves_the_cell_empty() {
        let mut cell = far_cell!(Vec<u8>);
        cell.with(|list| list.push(1));
        let change = std::panic::AssertUnwindSafe(|| {
            cell.with(|list| {
                *list = Vec::new();
                panic!("on purpose")
            })
        });
        assert!(std::panic::catch_unwind(change).is_err());
        assert_eq!(cell.with(|list| list.len()), 0);
    }
}
