//! The heap that `dos_program!` sets up. It is a static, since a pointer can reach only the data segment.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};

use spin::Mutex;

/// An allocator, with its `SIZE` bytes.
pub struct Heap<const SIZE: usize> {
    allocator: Mutex<linked_list_allocator::Heap>,
    memory: UnsafeCell<MaybeUninit<[u8; SIZE]>>,
}

// SAFETY: only the allocator hands out the memory, and it is behind a lock.
unsafe impl<const SIZE: usize> Sync for Heap<SIZE> {}

impl<const SIZE: usize> Heap<SIZE> {
    /// Returns an empty heap. It must not move once it has been used.
    #[expect(clippy::new_without_default, reason = "it is only for a static")]
    pub const fn new() -> Self {
        const { assert!(SIZE >= 16, "heap_size must be at least 16 bytes") };
        Self {
            allocator: Mutex::new(linked_list_allocator::Heap::empty()),
            memory: UnsafeCell::new(MaybeUninit::uninit()),
        }
    }
}

// SAFETY: each block comes from the allocator, which honors its layout and never hands it out twice.
unsafe impl<const SIZE: usize> GlobalAlloc for Heap<SIZE> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let mut allocator = self.allocator.lock();
        if allocator.bottom().is_null() {
            // SAFETY: this happens once, and the memory is in a static that nothing else uses.
            unsafe { allocator.init(self.memory.get().cast(), SIZE) };
        }
        allocator.allocate_first_fit(layout).map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller guarantees that `alloc` returned this block for this layout.
        unsafe { self.allocator.lock().deallocate(NonNull::new_unchecked(block), layout) };
    }
}
