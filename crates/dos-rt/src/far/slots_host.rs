//! Room for values on a target with no far memory. It has the same functions as `slots_pc.rs`.

use core::mem::MaybeUninit;

#[doc(hidden)]
#[macro_export]
macro_rules! __far_slots {
    ($item:ty, $count:expr) => {
        $crate::far::Slots::<$item, { $count }>::default()
    };
}

/// `N` places that may each hold a `T`. It does not track which do, and drops none of them.
pub struct Slots<T, const N: usize>([MaybeUninit<T>; N]);

impl<T, const N: usize> Default for Slots<T, N> {
    fn default() -> Self {
        Self([const { MaybeUninit::uninit() }; N])
    }
}

impl<T, const N: usize> Slots<T, N> {
    /// Takes the 3,584 bytes of far memory that parts of a program can use in turn. Under DOS, it panics if another
    /// part has them.
    pub fn shared() -> Self {
        Self::default()
    }

    /// # Safety
    /// As on the PC, only the first `N` slots of the result may be used.
    pub(super) unsafe fn widen<const M: usize>(self) -> Slots<T, M> {
        Slots::default()
    }

    pub(crate) fn address(&self, _index: usize) -> crate::cpu::FarPointer {
        crate::host::needs_dos()
    }

    /// Copies the bytes of a slot into `target`.
    pub(super) fn read(&self, index: usize, target: &mut MaybeUninit<T>) {
        // SAFETY: both are valid for one `T`, and a mutable borrow overlaps nothing.
        unsafe { target.as_mut_ptr().copy_from_nonoverlapping(self.0[index].as_ptr(), 1) };
    }

    /// Copies the bytes of `value` into a slot.
    pub(super) fn write(&mut self, index: usize, value: &T) {
        // SAFETY: as for `read`.
        unsafe { self.0[index].as_mut_ptr().copy_from_nonoverlapping(value, 1) };
    }
}
