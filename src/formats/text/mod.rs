//! The formats that are rows of text.

pub(super) mod ascii;
pub(super) mod matrix;
pub(super) mod movingai;
