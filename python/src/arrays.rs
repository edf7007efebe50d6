//! Reading numpy's arrays. This and `output.rs` hold all the `unsafe` in the extension.
//!
//! Inputs are seen as bytes, which have no alignment and no invalid values: a bool array that is a
//! view of other data may hold more than 0 and 1. As with numpy's own functions, a thread that writes
//! to an array while a call reads it gets an answer for some mixture of the old and the new.
#![allow(unsafe_code)]

use std::{marker::PhantomData, slice};

use numpy::{
    PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods, npyffi::_PyArray_GET_ITEM_DATA,
};
use pyo3::prelude::*;

/// An array of up to three axes. Those that it lacks come first, and have length 1.
///
/// The memory between the elements of a strided array may never have been written, so no slice covers it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    first: *const u8,
    shape: [usize; 3],
    /// In bytes. That of an axis of length 1 is 0, so that it broadcasts.
    strides: [isize; 3],
    item_bytes: usize,
    /// The bytes in the whole array, in a grid and in a row. Each is 0 unless those are contiguous.
    runs: [usize; 3],
    array: PhantomData<&'a [u8]>,
}

// SAFETY: a view only reads, as a `&[u8]` does.
unsafe impl Sync for View<'_> {}

impl<'a> View<'a> {
    pub fn of(array: &'a Bound<'_, PyUntypedArray>) -> Self {
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        for (axis, (&len, &stride)) in
            (3 - array.ndim()..).zip(array.shape().iter().zip(array.strides()))
        {
            (shape[axis], strides[axis]) = (len, if len > 1 { stride } else { 0 });
        }
        let (item_bytes, mut runs) = (array.dtype().itemsize(), [0; 3]);
        let mut run = item_bytes;
        for axis in (0..3).rev() {
            if shape[axis] > 1 && strides[axis] != run as isize {
                break;
            }
            run *= shape[axis];
            runs[axis] = run;
        }
        // SAFETY: the pointer is that of a live array.
        let first = unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() };
        Self { first, shape, strides, item_bytes, runs, array: PhantomData }
    }

    /// Whether every index of the first axis gives the same elements.
    pub fn is_broadcast(&self) -> bool {
        self.strides[0] == 0
    }

    /// The bytes of an element, and of those that follow it both in the array and in memory.
    #[inline]
    pub fn bytes_from(&self, index: [usize; 3]) -> &'a [u8] {
        let (mut offset, mut in_run, mut len) = (0, 0, self.item_bytes);
        for axis in (0..3).rev() {
            assert!(index[axis] < self.shape[axis], "an index is outside its array");
            offset += index[axis] as isize * self.strides[axis];
            if self.runs[axis] > 0 {
                in_run = offset as usize;
                len = self.runs[axis];
            }
        }
        // SAFETY: the index is in bounds, and all of these bytes belong to elements of the array, which
        // outlives the view.
        unsafe { slice::from_raw_parts(self.first.offset(offset), len - in_run) }
    }

    /// Fills `bytes` with the first byte of each element of a row, from `index` on.
    #[inline]
    pub fn copy_along_row(&self, index: [usize; 3], bytes: &mut [u8]) {
        let adjacent = self.bytes_from(index);
        assert!(index[2] + bytes.len() <= self.shape[2], "the row is not so long");
        if self.strides[2] == 1 {
            return bytes.copy_from_slice(&adjacent[..bytes.len()]);
        }
        let offset = (0..3).map(|axis| index[axis] as isize * self.strides[axis]).sum::<isize>();
        for (col, byte) in (0..).zip(bytes) {
            // SAFETY: both ends of this part of the row were checked to be in bounds.
            *byte = unsafe { self.first.offset(offset + col * self.strides[2]).read() };
        }
    }
}
