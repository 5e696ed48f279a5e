//! Pictures that are built into the program, so that no demo depends on the working directory.

use crate::io::{FileError, decode_png};
use crate::render::Texture;

/// The blue, white and gold glaze of [`shapes::teapot`](crate::geometry::shapes::teapot).
pub fn teapot_glaze() -> Result<Texture, FileError> {
    Ok(Texture::new(&decode_png("teapot.png", include_bytes!("../../assets/teapot.png"))?))
}
