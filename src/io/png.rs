//! Reading PNG images.

use std::io::Cursor;
use std::path::Path;

use super::FileError;
use super::input::read_bytes;
use crate::render::{Image, Size};

/// Reads a PNG file of any kind, as 8-bit sRGB with opacity.
pub fn load_png(path: impl AsRef<Path>) -> Result<Image, FileError> {
    decode_png(&path, &read_bytes(path.as_ref())?)
}

/// Decodes a PNG that is already in memory. `name` is used in messages.
pub fn decode_png(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Image, FileError> {
    let name = name.as_ref();
    if !bytes.starts_with(b"\x89PNG") {
        return Err(FileError::new(name, "is not a PNG image"));
    }
    let damaged = |error| FileError::new(name, format!("is a damaged PNG: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);

    // Check the size before anything is allocated for it.
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = Size::new(width, height).map_err(|error| FileError::new(name, error))?;
    let mut reader = decoder.read_info().map_err(damaged)?;

    // The transformations leave either grey and opacity, or red, green, blue and opacity.
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; size.area() * channels];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(FileError::new(name, "is a damaged PNG: its first frame does not fill it"));
    }
    let mut image = Image::new(size);
    for (pixel, samples) in image.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        *pixel = u32::from_be_bytes(match *samples {
            [r, g, b, alpha] => [alpha, r, g, b],
            _ => [samples[channels - 1], samples[0], samples[0], samples[0]],
        });
    }
    Ok(image)
}
