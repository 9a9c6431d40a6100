//! Room for values in far memory, on the PC. `slots_host.rs` has the same functions for other targets.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};

use portable_atomic::{AtomicBool, Ordering};

use crate::cpu::{self, FarPointer};

/// Reserves far memory for `$count` values, once for each place in the source where it is used.
#[doc(hidden)]
#[macro_export]
macro_rules! __far_slots {
    ($item:ty, $count:expr) => {{
        #[allow(unsafe_code)]
        let slots = {
            #[unsafe(link_section = ".far_memory")]
            static mut BYTES: [u8; size_of::<[$item; $count]>()] = [0; _];
            static IN_USE: $crate::far::InUse = $crate::far::InUse::new();
            // SAFETY: the bytes are of that size and in that section, and only this call can name either static.
            unsafe { $crate::far::Slots::<$item, { $count }>::new((&raw mut BYTES).cast(), &IN_USE) }
        };
        slots
    }};
}

/// Whether some [`Slots`] owns a piece of far memory just now.
#[derive(Default)]
pub struct InUse(AtomicBool);

impl InUse {
    /// Returns the flag of far memory that is free.
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }
}

/// `N` places that may each hold a `T`. It does not track which do, and drops none of them.
pub struct Slots<T, const N: usize> {
    offset: u16,
    in_use: &'static InUse,
    contents: PhantomData<[T; N]>,
}

impl<T, const N: usize> Slots<T, N> {
    /// Takes the room that `__far_slots!` has reserved.
    ///
    /// # Safety
    /// `bytes` must be at least `size_of::<[T; N]>()` bytes in `.far_memory`, used only through this function with `in_use`.
    pub unsafe fn new(bytes: *mut u8, in_use: &'static InUse) -> Self {
        assert!(!in_use.0.swap(true, Ordering::SeqCst), "far memory is already in use");
        // Otherwise the compiler may put the address in a 16-bit operand, where the linker cannot fit it.
        let bytes = core::hint::black_box(bytes);
        Self { offset: cpu::offset_of(bytes), in_use, contents: PhantomData }
    }

    /// Takes the 3,584 bytes of far memory that parts of a program can use in turn. It panics if another part has it.
    pub fn shared() -> Self {
        const SIZE: usize = 3584;
        #[unsafe(link_section = ".far_memory")]
        static mut BYTES: [u8; SIZE] = [0; _];
        static IN_USE: InUse = InUse::new();
        const { assert!(size_of::<[T; N]>() <= SIZE) };
        // SAFETY: the bytes are large enough and in that section. Every instance of this function names the same statics.
        unsafe { Self::new((&raw mut BYTES).cast(), &IN_USE) }
    }

    /// # Safety
    /// Only the first `N` slots of the result may be used.
    pub(super) unsafe fn widen<const M: usize>(self) -> Slots<T, M> {
        let slots = ManuallyDrop::new(self);
        Slots { offset: slots.offset, in_use: slots.in_use, contents: PhantomData }
    }

    /// Returns the address of a slot. The linker script keeps all slots within one segment.
    pub(crate) fn address(&self, index: usize) -> FarPointer {
        assert!(index < N);
        FarPointer::new(segment(), self.offset + (index * size_of::<T>()) as u16)
    }

    /// Copies the bytes of a slot into `target`.
    pub(super) fn read(&self, index: usize, target: &mut MaybeUninit<T>) {
        // SAFETY: the target is borrowed mutably and may hold any bytes. Each range is within its own segment.
        unsafe { cpu::copy(self.address(index), FarPointer::to(target.as_mut_ptr()), size_of::<T>()) };
    }

    /// Copies the bytes of `value` into a slot.
    pub(super) fn write(&mut self, index: usize, value: &T) {
        // SAFETY: this value owns the slot, and no reference can point at it. Each range is within its own segment.
        unsafe { cpu::copy(FarPointer::to(value), self.address(index), size_of::<T>()) };
    }
}

impl<T, const N: usize> Drop for Slots<T, N> {
    fn drop(&mut self) {
        self.in_use.0.store(false, Ordering::SeqCst);
    }
}

/// Far memory starts just above the stack. The program's header asks DOS for it.
fn segment() -> u16 {
    let segment;
    // SAFETY: it only computes a number from DS and a constant of the linker script.
    unsafe {
        asm!(
            "movw %ds, {0:x}",
            "addw $data_paragraphs, {0:x}",
            out(reg) segment,
            options(att_syntax, pure, nomem, nostack),
        );
    }
    segment
}
