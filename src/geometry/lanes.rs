//! Splats: one number in every lane of a SIMD vector.
//!
//! `wide`'s own `splat`, which arithmetic with a plain number calls too, goes through memory in the web build, and
//! stalls the processor.

use wide::bytemuck::cast;
use wide::{f32x4, f32x8, f64x2, i32x4};

#[inline(always)]
pub(crate) fn splat2(number: f64) -> f64x2 {
    f64x2::from_array([number, number])
}

#[inline(always)]
pub(super) fn splat4(number: i32) -> i32x4 {
    i32x4::from_array([number, number, number, number])
}

/// Built from two halves, because the compiler would turn an array of eight into the same code as `splat`.
#[inline(always)]
pub(crate) fn splat8(number: f32) -> f32x8 {
    let half = f32x4::from_array([number, number, number, number]);
    cast([half, half])
}
