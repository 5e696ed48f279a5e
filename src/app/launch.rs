//! The commands that start a demo: the gallery, `run` and `view`, with `list` to choose from.

use std::path::Path;
use std::sync::Mutex;

use super::capture::{contact_sheet, film, record, save_under_free_name};
use super::cli::{Common, DemoArgs};
use super::render::{load, load_through};
use super::runner::UNSOLVED;
use super::session::{Session, unknown};
use super::terminal::{progress, say};
use super::viewer::Viewer;
use super::window::{self, NoDisplay};
use super::{Chapter, Result, Runner, assets, map_viewer};
use crate::engine::Resources;
use crate::io::{FileError, save_image};
use crate::render::{Image, Renderer, Size};

/// Ten seconds, and the moment at which they start.
const CSV_FRAMES: u32 = 301;

pub(super) fn list(chapters: &[Chapter]) -> Result {
    chapters.iter().try_for_each(|chapter| {
        say(format!("{:12} {:2}  {}", chapter.id, chapter.number, chapter.title))
    })
}

pub(super) fn gallery(chapters: &'static [Chapter], first: &str, common: &Common) -> Result {
    match run(chapters, first, &DemoArgs { browsing: true, ..DemoArgs::default() }, common) {
        Err(error) if error.is::<NoDisplay>() => {
            let sheet = contact_sheet(chapters, common.renderer())?;
            let path = save_under_free_name("gallery", "png", |path| save_image(path, &sheet))?;
            eprintln!(
                "There is no display, so here is a contact sheet instead: {}",
                path.display()
            );
            Ok(())
        }
        outcome => outcome,
    }
}

/// The chapter with this id or number.
pub(super) fn find<'a>(chapters: &'a [Chapter], name: &str) -> Result<&'a Chapter> {
    let named = |chapter: &&Chapter| {
        chapter.id.eq_ignore_ascii_case(name) || name.parse() == Ok(chapter.number)
    };
    let ids: Vec<_> = chapters.iter().map(|chapter| chapter.id).collect();
    chapters.iter().find(named).ok_or_else(|| unknown("chapter", name, &ids))
}

pub(super) fn run(
    chapters: &'static [Chapter],
    name: &str,
    args: &DemoArgs,
    common: &Common,
) -> Result {
    let chapter = find(chapters, name)?;
    present(|| Session::of(chapter), chapters, args, common)
}

pub(super) fn view(file: &Path, args: &DemoArgs, common: &Common) -> Result {
    if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("map")) {
        return present(|| map_viewer::open(file), &[], args, common);
    }
    let resources = Resources::default();
    let scene = load_through(&resources, file, common)?;
    let (has_bodies, viewer) =
        (scene.experiment.is_some(), Viewer::new(file, resources, scene, common.z_up)?);
    let title = file.file_name().unwrap_or_default().to_string_lossy();
    let mut session = Session::new("view", &title, Box::new(viewer));
    session.summary = if has_bodies {
        "Drag a body to move it, or the rest to orbit. Save the file, and it starts again."
    } else {
        "Drag to orbit. Save the file, and the picture follows."
    };
    present(|| Ok(session), &[], args, common)
}

/// Shows a demo in a window, or writes it to a file.
pub(super) fn present(
    start: impl FnOnce() -> Result<Session>,
    chapters: &'static [Chapter],
    args: &DemoArgs,
    common: &Common,
) -> Result {
    if let Some(model) = &args.model {
        let scene = load(model, common)?;
        if scene.objects.is_empty() {
            return Err(FileError::new(
                model,
                "has no faces, so it cannot stand in for the teapot",
            )
            .into());
        }
        assets::give_subject(&scene);
    }
    play(start()?, chapters, args, common)?;
    if args.model.is_some() && !assets::subject_is_shown() {
        eprintln!("warning: this view of the demo has no teapot, so `--model` changed nothing");
    }
    Ok(())
}

fn play(
    mut session: Session,
    chapters: &'static [Chapter],
    args: &DemoArgs,
    common: &Common,
) -> Result {
    hush_panics();
    if let Some(preset) = &args.preset {
        session.choose_preset(preset)?;
    }
    if args.set.iter().any(|setting| setting == "help") {
        return say(session.help());
    }
    args.set.iter().try_for_each(|setting| session.set(setting))?;
    session.reset();

    let mut runner = Runner::of(session, Renderer::with(common.renderer())?);
    (runner.chapters, runner.interface_scale) = (chapters, common.ui_scale);
    (runner.diagnostic, runner.browsing) = (common.show, args.browsing);
    let size = common.size.unwrap_or(Size::clamped(1280, 720));
    if args.out.is_none() && args.csv.is_none() {
        return window::run(runner, size);
    }

    runner.panel = args.panel;
    let frames = args.frames.unwrap_or(if args.out.is_some() { 1 } else { CSV_FRAMES });
    let mut draw = |k: u32, image: &mut Image| {
        film(&mut runner, k, image)?;
        let csv = args.csv.as_ref().filter(|_| k + 1 == frames);
        Ok(csv.map_or(Ok(()), |path| runner.save_plots(path))?)
    };
    let Some(out) = &args.out else {
        // No one will see the pictures, so they may as well be small.
        let mut image = Image::new(common.size.unwrap_or(Size::clamped(480, 270)));
        return progress("frame", frames)
            .wrap_iter(0..frames)
            .try_for_each(|k| draw(k, &mut image));
    };
    record(out, size, frames, draw)
}

/// A demo that panics does so in every frame and thread, and the terminal need hear of it only once.
/// Of an exercise's `todo!()` it need not hear at all, since the runner explains that.
fn hush_panics() {
    let (report, last) = (std::panic::take_hook(), Mutex::new(String::new()));
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let new =
            last.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, place.clone()) != place);
        if new && panic.payload_as_str() != Some(UNSOLVED) {
            report(panic);
        }
    }));
}
