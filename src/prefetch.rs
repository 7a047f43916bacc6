//! Asks the processor for memory that will soon be read, without waiting for it.

const LINE: usize = 64;
const NEAREST_CACHE: i32 = 0;

#[inline]
pub(crate) fn prefetch<Data: ?Sized>(data: &Data) {
    let (start, size) = (std::ptr::from_ref(data).cast::<u8>(), size_of_val(data));
    let fetch = |offset| branches::prefetch_read_data::<u8, NEAREST_CACHE>(start.wrapping_add(offset));
    (0..size.div_ceil(LINE)).for_each(|line| fetch(line * LINE));
    // Unaligned data may straddle one more cache line.
    fetch(size.saturating_sub(1));
}
