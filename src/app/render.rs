//! `rasterbook render` and `inspect`, and the loading and drawing of a scene that other commands share.

use std::path::Path;

use super::capture::record;
use super::cli::{Common, MAX_FRAMES};
use super::terminal::{say, with_progress};
use super::{Result, Usage};
use crate::engine::{Resources, Scene};
use crate::io::{FRAMES_PER_SECOND, FileError};
use crate::render::{Diagnostic, Image, Renderer};

pub(super) fn load(file: &Path, common: &Common) -> Result<Scene> {
    load_through(&Resources::default(), file, common)
}

pub(super) fn load_through(resources: &Resources, file: &Path, common: &Common) -> Result<Scene> {
    let mut scene = Scene::clone(&*with_progress(resources, || resources.get(file, ()))?);
    if common.z_up {
        scene.take_z_as_up();
    }
    scene.size = common.size.unwrap_or(scene.size);
    scene.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(scene)
}

/// Moves a scene on to frame `k`.
fn seek(file: &Path, scene: &mut Scene, k: u32) -> Result {
    if scene.experiment.is_some() && i64::from(k) > MAX_FRAMES {
        let why =
            format!("bodies are stepped through every frame, so the last is {MAX_FRAMES}, not {k}");
        return Err(Usage(why).into());
    }
    scene.seek(f64::from(k) / f64::from(FRAMES_PER_SECOND));
    match scene.experiment.as_ref().and_then(|experiment| experiment.fault.as_ref()) {
        Some(why) => Err(FileError::new(file, format!("by frame {k}: {why}")).into()),
        None => Ok(()),
    }
}

/// Frame `k` of a scene, from the scene in memory to finished pixels.
pub(super) fn draw(
    file: &Path,
    scene: &mut Scene,
    k: u32,
    show: Option<Diagnostic>,
    renderer: &mut Renderer,
    image: &mut Image,
) -> Result {
    seek(file, scene, k)?;
    let drawn = scene.camera(k).and_then(|camera| match show {
        Some(kind) => renderer.render(&scene.frame(camera).diagnostic(kind, scene.size)?, image),
        None => renderer.render(&scene.visible_frame(camera, scene.size)?, image),
    });
    Ok(drawn.map_err(|why| FileError::new(file, format!("in frame {k}: {why}")))?)
}

pub(super) fn render(file: &Path, out: &Path, first: u32, frames: u32, common: &Common) -> Result {
    let mut scene = load(file, common)?;
    let mut renderer = Renderer::with(common.renderer())?;
    record(out, scene.size, frames, |k, image| {
        draw(file, &mut scene, first.saturating_add(k), common.show, &mut renderer, image)
    })
}

pub(super) fn inspect(file: &Path, [x, y]: [u32; 2], k: u32, common: &Common) -> Result {
    let mut scene = load(file, common)?;
    let (width, height) = (scene.size.width(), scene.size.height());
    if x >= width || y >= height {
        return Err(Usage(format!(
            "pixel {x},{y} is outside the picture, which runs from 0,0 to {},{}",
            width - 1,
            height - 1
        ))
        .into());
    }
    let mut renderer = Renderer::with(common.renderer())?;
    seek(file, &mut scene, k)?;
    let history =
        scene.camera(k).and_then(|camera| renderer.history(&scene.frame(camera), scene.size, x, y));
    say(history.map_err(|why| FileError::new(file, format!("in frame {k}: {why}")))?)
}
