//! Replacements for parts of the system's C library.

/// Luau's `^`, by way of `luau_prelude.h`. The last digit of the system's `pow` differs between platforms.
#[unsafe(no_mangle)]
extern "C" fn terrarium_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// WebAssembly has one heap, which two allocators cannot share. `web/luau_runtime.cpp` makes `malloc` of these.
#[cfg(target_family = "wasm")]
mod heap {
    use std::alloc::{self, Layout};

    const ALIGNMENT: usize = 16;

    /// Null if there is no room.
    #[unsafe(no_mangle)]
    extern "C" fn terrarium_allocate(size: usize) -> *mut u8 {
        match Layout::from_size_align(size, ALIGNMENT) {
            // SAFETY: the size is not zero.
            Ok(layout) if size > 0 => unsafe { alloc::alloc(layout) },
            _ => std::ptr::null_mut(),
        }
    }

    /// # Safety
    /// `block` must be from [`terrarium_allocate`], with this size.
    #[unsafe(no_mangle)]
    unsafe extern "C" fn terrarium_free(block: *mut u8, size: usize) {
        // SAFETY: the caller vouches for both, so the layout was valid when the block was made.
        unsafe { alloc::dealloc(block, Layout::from_size_align_unchecked(size, ALIGNMENT)) }
    }
}
