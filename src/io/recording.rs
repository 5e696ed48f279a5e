//! Writing pictures and animations. The file's name picks the format.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::FileError;
use super::output::{Draft, unwritable};
use crate::render::{Image, Size};

/// The rate at which animations play.
pub const FRAMES_PER_SECOND: u16 = 30;

/// Saves one picture as `.png` or `.gif`. A failure leaves an existing file as it was.
pub fn save_image(path: impl AsRef<Path>, image: &Image) -> Result<(), FileError> {
    let mut recording = Recording::start(path, image.size(), 1)?;
    recording.add(image)?;
    recording.finish()
}

/// Frames on their way into a file. Nothing appears under its name until [`finish`](Self::finish).
///
/// | Name | Result |
/// |---|---|
/// | `out.png` | A PNG, animated if there are several frames |
/// | `out.gif` | A GIF |
/// | `out%04d.png` | A file for each frame: `out0000.png`, `out0001.png`, … |
pub struct Recording {
    path: PathBuf,
    format: Format,
    size: Size,
    frames: u32,
    added: u32,
    // Before the drafts, so that a file is closed before it is removed.
    encoder: Option<Encoder>,
    drafts: Vec<Draft>,
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Gif,
}

impl Recording {
    /// Opens the output for `frames` pictures of one size, so that a fault shows before any is drawn.
    pub fn start(path: impl AsRef<Path>, size: Size, frames: u32) -> Result<Self, FileError> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match ending.to_str() {
            Some("png" | "apng") => Format::Png,
            Some("gif") => Format::Gif,
            _ => return Err(unwritable(path, "its name must end in .png or .gif")),
        };
        if frames == 0 {
            return Err(unwritable(path, "there must be at least one frame"));
        }
        let mut recording = Self {
            path: path.into(),
            format,
            size,
            frames,
            added: 0,
            encoder: None,
            drafts: Vec::new(),
        };
        recording.open()?;
        Ok(recording)
    }

    /// Opens the file that the next frame goes into.
    fn open(&mut self) -> Result<(), FileError> {
        let (path, frames) = match numbered(&self.path, self.added) {
            Some(path) => (path, 1),
            None => (self.path.clone(), self.frames),
        };
        let (draft, file) = Draft::create(&path)?;
        self.drafts.push(draft);
        let encoder = Encoder::new(self.format, file, self.size, frames);
        self.encoder = Some(encoder.map_err(|why| unwritable(&path, why))?);
        Ok(())
    }

    /// Adds the next frame.
    pub fn add(&mut self, image: &Image) -> Result<(), FileError> {
        let expected = image.size() == self.size;
        let Some(mut encoder) = self.encoder.take_if(|_| expected) else {
            return Err(unwritable(
                &self.path,
                format!("it takes {} frames of {}", self.frames, self.size),
            ));
        };
        encoder.add(image, self.added).map_err(|why| unwritable(&self.path, why))?;
        self.added += 1;
        let more = self.added < self.frames;
        if more && numbered(&self.path, 0).is_none() {
            self.encoder = Some(encoder);
            return Ok(());
        }
        encoder.close().map_err(|why| unwritable(&self.path, why))?;
        if more { self.open() } else { Ok(()) }
    }

    /// Puts the finished file, or files, in place.
    pub fn finish(self) -> Result<(), FileError> {
        if self.added < self.frames {
            return Err(unwritable(
                &self.path,
                format!("it has {} of its {} frames", self.added, self.frames),
            ));
        }
        self.drafts.into_iter().try_for_each(Draft::publish)
    }
}

/// The path with `frame` in place of `%d` or `%04d` in its file name, if that has one.
fn numbered(path: &Path, frame: u32) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    name.match_indices('%').find_map(|(at, _)| {
        let (digits, rest) = name[at + 1..].split_once('d')?;
        let width = match digits.as_bytes() {
            [] => 0,
            [b'0', width @ b'1'..=b'9'] => usize::from(width - b'0'),
            _ => return None,
        };
        Some(path.with_file_name(format!("{}{frame:0width$}{rest}", &name[..at])))
    })
}

enum Encoder {
    Png(png::Writer<BufWriter<File>>),
    Gif(gif::Encoder<BufWriter<File>>),
}

impl Encoder {
    fn new(format: Format, file: File, size: Size, frames: u32) -> Result<Self, Box<dyn Error>> {
        let file = BufWriter::new(file);
        match format {
            Format::Png => {
                let mut encoder = png::Encoder::new(file, size.width(), size.height());
                encoder.set_color(png::ColorType::Rgb);
                encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
                encoder.set_deflate_compression(png::DeflateCompression::Level(2));
                encoder.validate_sequence(true);
                if frames > 1 {
                    encoder.set_animated(frames, 0)?;
                    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
                }
                Ok(Self::Png(encoder.write_header()?))
            }
            Format::Gif => {
                let mut encoder =
                    gif::Encoder::new(file, size.width() as u16, size.height() as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                Ok(Self::Gif(encoder))
            }
        }
    }

    fn add(&mut self, image: &Image, index: u32) -> Result<(), Box<dyn Error>> {
        let rgb: Vec<[u8; 3]> =
            image.pixels().iter().map(|&p| [(p >> 16) as u8, (p >> 8) as u8, p as u8]).collect();
        match self {
            Self::Png(writer) => writer.write_image_data(rgb.as_flattened())?,
            Self::Gif(encoder) => {
                let (width, height) = (image.size().width() as u16, image.size().height() as u16);
                let mut frame = gif::Frame::from_rgb_speed(width, height, rgb.as_flattened(), 10);
                // A GIF counts whole hundredths of a second, so vary the delay to keep the rate.
                let starts = |index: u64| index * 100 / u64::from(FRAMES_PER_SECOND);
                frame.delay = (starts(u64::from(index) + 1) - starts(index.into())) as u16;
                encoder.write_frame(&frame)?;
            }
        }
        Ok(())
    }

    fn close(self) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Png(writer) => writer.finish()?,
            Self::Gif(encoder) => encoder.into_inner()?.flush()?,
        }
        Ok(())
    }
}
