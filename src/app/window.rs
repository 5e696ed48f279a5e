//! The host that shows a [`Runner`] in a window.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use egui::{Event, Modifiers, PointerButton, pos2, vec2};
use minifb::{InputCallback, Key, MouseButton, MouseMode, UseGPU, Window, WindowOptions};

use super::capture::save_under_free_name;
use super::{Input, Result, Runner, stopwatch};
use crate::io::save_image;
use crate::render::{Image, Size};

/// There is nowhere to open a window.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0}); with `--out FILE.png`, `run` and `render` need no display")]
pub(super) struct NoDisplay(String);

/// Opens a window, and runs until it is closed.
pub(super) fn run(mut runner: Runner, size: Size) -> Result {
    let options =
        WindowOptions { resize: true, use_gpu: UseGPU::Disabled, ..WindowOptions::default() };
    let title = |runner: &Runner| format!("rasterbook: {}", runner.session.title);
    let mut window =
        Window::new(&title(&runner), size.width() as usize, size.height() as usize, options)
            .map_err(|error| NoDisplay(error.to_string()))?;
    window.set_target_fps(60);
    runner.stopwatch = Some(stopwatch);
    let mut devices = Devices::new(&mut window);
    // macOS shows nothing until a first update.
    window.update();

    let (mut image, mut shown_title) = (Image::new(size), title(&runner));
    let (mut last, mut frame_time) = (Instant::now(), 0.0);
    while window.is_open() {
        let (width, height) = window.get_size();
        let size = Size::clamped(width as u32, height as u32);
        if size != image.size() {
            image = Image::new(size);
        }

        let start = Instant::now();
        let elapsed = (start - std::mem::replace(&mut last, start)).as_secs_f64();
        let requests = runner
            .frame(Input { events: devices.poll(&window), elapsed, frame_time }, &mut image)?;
        frame_time = start.elapsed().as_secs_f64();

        let picture = requests
            .screenshot
            .then(|| save_under_free_name(runner.id(), "png", |path| save_image(path, &image)));
        let table = requests
            .plots
            .then(|| save_under_free_name(runner.id(), "csv", |path| runner.save_plots(path)));
        for saved in picture.into_iter().chain(table) {
            let report = saved
                .map_or_else(|fault| fault.to_string(), |path| format!("Saved {}", path.display()));
            eprintln!("{report}");
            runner.announce(report);
        }
        if requests.quit {
            break;
        }
        if shown_title != title(&runner) {
            shown_title = title(&runner);
            window.set_title(&shown_title);
        }
        window.update_with_buffer(image.pixels(), size.width() as usize, size.height() as usize)?;
    }
    Ok(())
}

/// Hears every key as it comes. Asking once a frame would miss a quick tap.
struct Keyboard(Sender<Event>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code).filter(|typed| !typed.is_control()) {
            let _ = self.0.send(Event::Text(typed.into()));
        }
    }

    /// Passes on the keys that type nothing: the arrows, those that edit a number, Tab and Escape.
    fn set_key_state(&mut self, key: Key, pressed: bool) {
        let key = match key {
            Key::Escape => egui::Key::Escape,
            Key::Tab => egui::Key::Tab,
            Key::Enter | Key::NumPadEnter => egui::Key::Enter,
            Key::Backspace => egui::Key::Backspace,
            Key::Delete => egui::Key::Delete,
            Key::Left => egui::Key::ArrowLeft,
            Key::Right => egui::Key::ArrowRight,
            Key::Up => egui::Key::ArrowUp,
            Key::Down => egui::Key::ArrowDown,
            Key::Home => egui::Key::Home,
            Key::End => egui::Key::End,
            _ => return,
        };
        let _ = self.0.send(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }
}

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// What minifb reports for one click of the wheel: Windows' 120, scaled by a tenth.
const WHEEL_CLICK: f32 = if cfg!(windows) { 12.0 } else { 1.0 };

/// Turns the state of the keyboard and the mouse into events.
struct Devices {
    keys: Receiver<Event>,
    pointer: egui::Pos2,
    down: [bool; 3],
    modifiers: Modifiers,
}

impl Devices {
    fn new(window: &mut Window) -> Self {
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        Self { keys, pointer: egui::Pos2::ZERO, down: [false; 3], modifiers: Modifiers::NONE }
    }

    fn poll(&mut self, window: &Window) -> Vec<Event> {
        let mut events: Vec<Event> = self.keys.try_iter().collect();
        let shift = window.is_key_down(Key::LeftShift) || window.is_key_down(Key::RightShift);
        let modifiers = Modifiers { shift, ..Modifiers::NONE };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            events.push(Event::ModifiersChanged(modifiers));
        }

        let pos = window.get_mouse_pos(MouseMode::Pass).map_or(self.pointer, |(x, y)| pos2(x, y));
        if std::mem::replace(&mut self.pointer, pos) != pos {
            events.push(Event::PointerMoved(pos));
        }
        for ((source, button), down) in BUTTONS.into_iter().zip(&mut self.down) {
            let pressed = window.get_mouse_down(source);
            if std::mem::replace(down, pressed) != pressed {
                events.push(Event::PointerButton { pos, button, pressed, modifiers });
            }
        }
        if let Some((_, turn)) = window.get_scroll_wheel() {
            events.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: vec2(0.0, (turn / WHEEL_CLICK).clamp(-3.0, 3.0)),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            });
        }
        events
    }
}
