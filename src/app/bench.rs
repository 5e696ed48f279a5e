//! `rasterbook bench`: the time of a frame.

use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use super::cli::Common;
use super::launch::find;
use super::render::{draw, load};
use super::terminal::{progress, say};
use super::{Chapter, Input, Result, Runner, Usage, stopwatch};
use crate::io::Recording;
use crate::render::{Image, Renderer, Size};

/// Frames drawn before the clock starts.
const WARM_UP: u32 = 3;

/// Times a file's scene or, if there is no such file, the demo of the chapter with that name.
pub(super) fn bench(
    chapters: &[Chapter],
    subject: &Path,
    preset: Option<&str>,
    frames: u32,
    out: Option<&Path>,
    common: &Common,
) -> Result {
    let mut renderer = Renderer::with(common.renderer())?;
    let mut report = json!({
        "frames": frames,
        "pipeline": format!("{:?}", renderer.pipeline()).to_lowercase(),
        "threads": renderer.threads(),
        "simd": renderer.instruction_set().to_string(),
    });
    if let Some(chapter) =
        find(chapters, &subject.to_string_lossy()).ok().filter(|_| !subject.is_file())
    {
        let mut runner = Runner::new(chapter, renderer)?;
        preset.map_or(Ok(()), |preset| runner.choose_preset(preset))?;
        (runner.diagnostic, runner.interface_scale) = (common.show, common.ui_scale);
        runner.stopwatch = Some(stopwatch);
        let size = common.size.unwrap_or(Size::clamped(1280, 720));
        time(&mut report, size, frames, out, |_, image| {
            let requests =
                runner.frame(Input { elapsed: 1.0 / 60.0, ..Input::default() }, image)?;
            requests.fault.map_or(Ok(()), |fault| Err(fault.into()))
        })?;
    } else if preset.is_some() {
        return Err(Usage(
            "`--preset` is for a chapter, as `list` names them, and not for a file".into(),
        )
        .into());
    } else {
        let mut scene = load(subject, common)?;
        report["triangles"] =
            scene.objects.iter().map(|object| object.mesh.triangles().len()).sum::<usize>().into();
        time(&mut report, scene.size, frames, out, |k, image| {
            draw(subject, &mut scene, k, common.show, &mut renderer, image)
        })?;
    }
    say(report)
}

/// Adds the times of `draw(k, image)` to the report, and writes the last frame to `out`.
fn time(
    report: &mut Value,
    size: Size,
    frames: u32,
    out: Option<&Path>,
    mut draw: impl FnMut(u32, &mut Image) -> Result,
) -> Result {
    let recording = out.map(|out| Recording::start(out, size, 1)).transpose()?;
    let (mut image, mut times) = (Image::new(size), Vec::new());
    (0..WARM_UP).try_for_each(|_| draw(0, &mut image))?;
    for k in progress("frame", frames).wrap_iter(0..frames) {
        let start = Instant::now();
        draw(k, &mut image)?;
        times.push(start.elapsed().as_nanos() as f64 / 1e6);
    }
    if let Some(mut recording) = recording {
        recording.add(&image)?;
        recording.finish()?;
    }

    times.sort_by(f64::total_cmp);
    report["median_ms"] = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]).into();
    report["min_ms"] = times[0].into();
    report["max_ms"] = times[times.len() - 1].into();
    report["size"] = size.to_string().into();
    Ok(())
}
