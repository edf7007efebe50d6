//! Buffers that are kept from maze to maze, and grow to exactly what is asked of them.

/// Makes `buffer` hold `len` copies of `value`.
#[inline(always)]
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) -> &mut [T] {
    buffer.clear();
    at_least(buffer, len, value)
}

/// The first `len` items of `buffer`. Only those that are new hold `value`.
#[inline(always)]
pub(super) fn at_least<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) -> &mut [T] {
    if buffer.len() < len {
        buffer.reserve_exact(len - buffer.len());
        buffer.resize(len, value);
    }
    &mut buffer[..len]
}

pub(super) fn heap_bytes<T>(buffer: &Vec<T>) -> usize {
    buffer.capacity() * size_of::<T>()
}
