//! The host that draws into files, and needs no display.

use std::path::{Path, PathBuf};

use super::gallery::{PORTRAIT, portrait};
use super::terminal::progress;
use super::{Chapter, Input, Result, Runner};
use crate::io::{FRAMES_PER_SECOND, FileError, Recording};
use crate::render::{Image, Renderer, RendererOptions, Size};

/// Writes `frames` pictures to `out`. `draw(k, image)` makes picture `k`.
pub(super) fn record(
    out: &Path,
    size: Size,
    frames: u32,
    mut draw: impl FnMut(u32, &mut Image) -> Result,
) -> Result {
    let mut recording = Recording::start(out, size, frames)?;
    let mut image = Image::new(size);
    for k in progress("frame", frames).wrap_iter(0..frames) {
        draw(k, &mut image)?;
        recording.add(&image)?;
    }
    Ok(recording.finish()?)
}

/// Draws frame `k` of an animation, given that the frames before it have been drawn.
pub(super) fn film(runner: &mut Runner, k: u32, image: &mut Image) -> Result {
    if k == 0 && runner.panel {
        // The panel shows the plots of the frame before, and sizes itself from that frame too.
        for _ in 0..2 {
            runner.frame(Input::default(), image)?;
        }
    }
    let elapsed = if k == 0 { 0.0 } else { 1.0 / f64::from(FRAMES_PER_SECOND) };
    match runner.frame(Input { elapsed, ..Input::default() }, image)?.fault {
        Some(fault) => Err(fault.into()),
        None => Ok(()),
    }
}

/// Saves `rasterbook-WORD-N.ENDING` under the first number that is free: in the working directory, or
/// if that cannot be written, among the system's temporary files.
pub(super) fn save_under_free_name(
    word: &str,
    ending: &str,
    save: impl Fn(&Path) -> std::result::Result<(), FileError>,
) -> std::result::Result<PathBuf, FileError> {
    let save_in = |folder: PathBuf| {
        let named = |number: u32| folder.join(format!("rasterbook-{word}-{number}.{ending}"));
        let path =
            named((1..).find(|&number| named(number).symlink_metadata().is_err()).unwrap_or(1));
        save(&path).map(|()| path)
    };
    save_in(std::env::current_dir().unwrap_or_default()).or_else(|_| save_in(std::env::temp_dir()))
}

/// Every chapter in one picture, each with the command that runs it.
pub(super) fn contact_sheet(chapters: &[Chapter], options: RendererOptions) -> Result<Image> {
    const GAP: u32 = 6;
    let [width, height] = PORTRAIT.map(|side| side + GAP);
    let columns = (chapters.len() as f32).sqrt().ceil().max(1.0) as u32;
    let size =
        Size::new(columns * width + GAP, (chapters.len() as u32).div_ceil(columns) * height + GAP)?;
    let (mut sheet, mut renderer) = (Image::new(size), Renderer::with(options)?);
    for (chapter, k) in chapters.iter().zip(0..) {
        let cell =
            portrait(chapter, Some(format!("rasterbook run {}", chapter.id)), &mut renderer)?;
        sheet.paste(
            &cell,
            (k % columns * width + GAP) as i32,
            (k / columns * height + GAP) as i32,
            size.rect(),
        );
    }
    Ok(sheet)
}
