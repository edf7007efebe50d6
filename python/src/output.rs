//! The arrays that a call fills: new ones, or the caller's own `out`.
#![allow(unsafe_code)]

use std::{marker::PhantomData, mem::MaybeUninit, slice};

use bytemuck::Pod;
use mazebench::{Distance, Error};
use numpy::{
    Element, PY_ARRAY_API, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods,
    npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_CARRAY, npy_intp},
};
use pyo3::{
    exceptions::{PyMemoryError, PyTypeError, PyValueError},
    prelude::*,
    types::PyTuple,
};

/// What an output holds, and the type that Rust writes it as. The two are of one size.
pub trait Item: Pod {
    type Numpy: Element;
}

impl Item for u8 {
    type Numpy = bool;
}

impl Item for i8 {
    type Numpy = i8;
}

impl Item for i16 {
    type Numpy = i16;
}

/// The library's "no distance", `u32::MAX`, reads as -1.
impl Item for u32 {
    type Numpy = i32;
}

/// A new array, which Python has not seen yet.
pub struct Output<'py, T> {
    array: Bound<'py, PyUntypedArray>,
    item: PhantomData<T>,
}

impl<'py, T: Item> Output<'py, T> {
    /// An array of zeros, because a slice may not cover memory that was never written.
    ///
    /// The numpy crate's constructors panic when memory runs out. This raises `MemoryError`.
    pub fn new(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        let bytes = shape.iter().try_fold(size_of::<T>(), |bytes, &len| bytes.checked_mul(len));
        if bytes.is_none_or(|bytes| isize::try_from(bytes).is_err()) {
            return Err(PyMemoryError::new_err(format!("no memory holds an array of {shape:?}")));
        }
        let (axes, lens) = (shape.len() as _, shape.as_ptr().cast::<npy_intp>().cast_mut());
        // SAFETY: numpy only reads `lens`, takes over the reference to the dtype, and returns a new
        // reference to an array, or else null with an exception set.
        let array = unsafe {
            let dtype = T::Numpy::get_dtype(py).into_dtype_ptr();
            let array = PY_ARRAY_API.PyArray_Zeros(py, axes, lens, dtype, 0);
            Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked()
        };
        Ok(Self { array, item: PhantomData })
    }

    /// The elements, row after row.
    pub fn items(&mut self) -> &mut [T] {
        // SAFETY: a new array is contiguous and aligned, its data is not null even if it is empty, and
        // nothing else refers to it. It was zeroed, and any bits are a valid `T`.
        unsafe {
            let first = (*_PyArray_GET_ITEM_DATA(self.array.as_array_ptr())).data;
            slice::from_raw_parts_mut(first.cast(), self.array.len())
        }
    }

    pub fn finish(self) -> Bound<'py, PyAny> {
        self.array.into_any()
    }
}

/// An array to fill, which may be the caller's. Its memory may never have been written, as that of
/// `numpy.empty` has not, so it is seen only as [`Slot`]s.
pub struct Destination<'py, T>(Output<'py, T>);

impl<'py, T: Item> Destination<'py, T> {
    /// The array `out`, checked, or else a new one. `inputs` are the arrays that are read while it is filled.
    pub fn new(
        py: Python<'py>,
        out: Option<&Bound<'py, PyUntypedArray>>,
        shape: &[usize],
        inputs: &[&Bound<'py, PyUntypedArray>],
    ) -> PyResult<Self> {
        let Some(out) = out else { return Output::new(py, shape).map(Self) };
        let may_share_memory = py.import("numpy")?.getattr("may_share_memory")?;
        for input in inputs {
            if may_share_memory.call1((out, input))?.is_truthy()? {
                return Err(PyValueError::new_err("out must not share memory with open or goal"));
            }
        }
        let (dtype, wanted) = (out.dtype(), T::Numpy::get_dtype(py));
        // SAFETY: the pointer is that of a live array.
        let flags = unsafe { (*_PyArray_GET_ITEM_DATA(out.as_array_ptr())).flags };
        if !dtype.is_equiv_to(&wanted) {
            Err(PyTypeError::new_err(format!("out must hold {wanted}, not {dtype}")))
        } else if out.shape() != shape {
            let [wanted, found] = [PyTuple::new(py, shape)?, PyTuple::new(py, out.shape())?];
            Err(PyValueError::new_err(format!("out must be of shape {wanted}, not {found}")))
        } else if flags & NPY_ARRAY_CARRAY != NPY_ARRAY_CARRAY {
            Err(PyValueError::new_err("out must be C-contiguous, aligned and writeable"))
        } else {
            Ok(Self(Output { array: out.clone(), item: PhantomData }))
        }
    }

    /// The elements, row after row. As with numpy's own functions, no other thread may use them meanwhile.
    pub fn slots(&mut self) -> &mut [Slot<T>] {
        let array = &self.0.array;
        if array.is_empty() {
            return &mut [];
        }
        // SAFETY: the array is contiguous, aligned and writeable, its elements are of the size of `T`, and
        // no input of this call overlaps it. A `Slot` need not have been written.
        unsafe {
            let first = (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data;
            slice::from_raw_parts_mut(first.cast(), array.len())
        }
    }

    pub fn finish(self) -> Bound<'py, PyAny> {
        self.0.finish()
    }
}

/// An element that can be written, but not read.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot<T: Copy>(MaybeUninit<T>);

impl<T: Pod> Slot<T> {
    /// Writes zeros, after which the elements are an ordinary slice.
    pub fn zeroed(slots: &mut [Self]) -> &mut [T] {
        slots.fill(Self(MaybeUninit::zeroed()));
        // SAFETY: a `Slot` is laid out as a `T`, all were just written, and any bits are a valid `T`.
        unsafe { slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len()) }
    }
}

impl Distance for Slot<u32> {
    const NONE: Self = Self(MaybeUninit::new(u32::NONE));

    fn convert(from: &[u32], to: &mut [Self]) -> Result<(), Error> {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = Self(MaybeUninit::new(from)));
        Ok(())
    }
}

impl Distance for Slot<i16> {
    const NONE: Self = Self(MaybeUninit::new(i16::NONE));

    fn convert(from: &[u32], to: &mut [Self]) -> Result<(), Error> {
        i16::convert(from, Self::zeroed(to))
    }
}
