//! The time, and the places where long work lets a web page draw. No history depends on either.

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "it declares what the page provides")]
mod page;

#[cfg(target_family = "wasm")]
pub(crate) use page::{Instant, with_yielding, yield_to_page};
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

/// In a page, where the window and the world share a thread, this lets the window draw, and says whether it did.
/// The caller must hold no lock that the window takes.
#[cfg(not(target_family = "wasm"))]
#[inline(always)]
pub(crate) fn yield_to_page() -> bool {
    false
}
