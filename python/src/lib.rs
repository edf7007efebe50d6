//! The extension behind `mazebfs`. It turns arrays into mazes and answers into arrays; all the
//! searching is the library's. The signatures that users see are in `mazebfs/__init__.py`.

mod arguments;
mod arrays;
mod batch;
mod fields;
mod grids;
mod output;
mod paths;
mod series;
mod workspace;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        fields::{directions, distances},
        paths::{path, steps},
        series::generate,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
