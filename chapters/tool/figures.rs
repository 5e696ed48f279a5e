//! Drawing a chapter's figures with its demo.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rayon::prelude::*;

use super::Result;
use super::text::{Chapter, Figure, root};

/// Builds an example, and returns Cargo's reports of all that went into it.
pub fn build(example: &str) -> Result<Vec<serde_json::Value>> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([
        "build",
        "--quiet",
        "--message-format=json-render-diagnostics",
        "--example",
        example,
    ]);
    // Build scripts watch some of the variables that `cargo run` set for us, and would run again.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
        {
            cargo.env_remove(name);
        }
    }
    let output = cargo.current_dir(root()).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("the example {example} does not build").into());
    }
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<serde_json::Result<_>>()?)
}

/// Draws each figure, and replaces those that have changed or, if `only_check`, names them.
pub fn redraw(chapter: &Chapter, figures: &[Figure], only_check: bool) -> Result<Vec<String>> {
    let reports = build(&chapter.example())?;
    let demo: PathBuf = reports
        .iter()
        .find_map(|report| report["executable"].as_str())
        .ok_or("no demo was built")?
        .into();
    let scratch = tempfile::tempdir()?;
    let stale = figures.par_iter().map(|figure| -> Result<Option<String>> {
        let (drawn, kept) = (scratch.path().join(&figure.file), chapter.folder.join(&figure.file));
        if !Command::new(&demo).args(&figure.arguments).arg("--out").arg(&drawn).status()?.success()
        {
            return Err(format!("{} could not be drawn", kept.display()).into());
        }
        let new = Picture::read(&drawn)?;
        let old = Picture::read(&kept).ok();
        if only_check {
            let fresh = old.is_some_and(|old| old.looks_like(&new));
            return Ok((!fresh).then(|| {
                format!("{} is stale: run `cargo book {}`", kept.display(), chapter.number)
            }));
        }
        if old.as_ref() != Some(&new) {
            std::fs::write(&kept, new.compressed()?)?;
            eprintln!("drew {}", kept.display());
        }
        Ok(None)
    });
    Ok(stale.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The frames of a PNG, as red, green and blue bytes.
#[derive(PartialEq)]
struct Picture {
    size: (u32, u32),
    frames: Vec<Vec<u8>>,
}

impl Picture {
    fn read(path: &Path) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(std::fs::read(path)?)).read_info()?;
        let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
        let mut frames = vec![vec![0; reader.output_buffer_size().unwrap_or(0)]; count as usize];
        for frame in &mut frames {
            reader.next_frame(frame)?;
        }
        Ok(Self { size: reader.info().size(), frames })
    }

    /// Systems round sines differently, which may move an edge across a few pixels.
    fn looks_like(&self, other: &Self) -> bool {
        let close = |(a, b): (&Vec<u8>, &Vec<u8>)| {
            a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 3).count() <= a.len() / 5000
        };
        self.size == other.size
            && self.frames.len() == other.frames.len()
            && self.frames.iter().zip(&other.frames).all(close)
    }

    /// The smallest file that any row filter gives. A figure is written once, and read many times.
    fn compressed(&self) -> Result<Vec<u8>> {
        let encode = |filter| -> Result<Vec<u8>> {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, self.size.0, self.size.1);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::High);
            encoder.set_filter(filter);
            if self.frames.len() > 1 {
                encoder.set_animated(self.frames.len() as u32, 0)?;
                encoder.set_frame_delay(1, rasterbook::io::FRAMES_PER_SECOND)?;
            }
            let mut writer = encoder.write_header()?;
            self.frames.iter().try_for_each(|frame| writer.write_image_data(frame))?;
            writer.finish()?;
            Ok(bytes)
        };
        Ok(std::cmp::min_by_key(
            encode(png::Filter::NoFilter)?,
            encode(png::Filter::Adaptive)?,
            Vec::len,
        ))
    }
}
