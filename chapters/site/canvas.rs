//! The host that shows a [`Runner`] on a web page's canvas. `page/worker.js` calls it.
#![cfg(target_family = "wasm")]

#[path = "../../src/chapters.rs"]
mod chapters;

use chapters::CHAPTERS;
use rasterbook::app::egui::{self, Event, Modifiers, PointerButton, TouchPhase, pos2, vec2};
use rasterbook::app::{Input, Requests, Runner, stopwatch};
use rasterbook::render::{Image, Renderer, Size};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Tells the page why the module is about to stop. A panic cannot be caught here.
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);

    /// JavaScript's array of that name.
    pub type Uint32Array;
    #[wasm_bindgen(method)]
    fn set(this: &Uint32Array, values: &[u32], offset: usize);
}

fn for_page(error: rasterbook::app::Error) -> JsError {
    JsError::new(&error.to_string())
}

/// One chapter's demo. Positions are in the canvas's pixels.
#[wasm_bindgen]
pub struct Demo {
    runner: Runner,
    image: Image,
    /// What has happened since the last frame.
    input: Input,
    modifiers: Modifiers,
    requests: Requests,
}

#[wasm_bindgen]
impl Demo {
    /// Starts the chapter with this id, and applies each `NAME=VALUE`. One that is wrong is
    /// passed over, and the picture says why.
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str, settings: Vec<String>) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
        let chapter = CHAPTERS.iter().find(|chapter| chapter.id == id);
        let chapter = chapter.ok_or_else(|| JsError::new("there is no such chapter"))?;
        let mut runner = Runner::new(chapter, Renderer::new()).map_err(for_page)?;
        (runner.chapters, runner.embedded) = (CHAPTERS, true);
        runner.stopwatch = Some(stopwatch);
        for setting in settings {
            if let Err(why) = runner.restore(&setting) {
                runner.announce(format!("In this link, {why}"));
            }
        }
        let (image, input) = (Image::new(Size::clamped(1, 1)), Input::default());
        Ok(Self { runner, image, input, modifiers: Modifiers::NONE, requests: Requests::default() })
    }

    /// Lets `elapsed` seconds pass, and draws. `scale` is the pixels to a point of the interface.
    pub fn frame(
        &mut self,
        width: u32,
        height: u32,
        scale: f32,
        elapsed: f64,
    ) -> Result<(), JsError> {
        let (size, start) = (Size::clamped(width, height), stopwatch());
        if size != self.image.size() {
            self.image = Image::new(size);
        }
        self.runner.interface_scale = scale;
        let input = Input { elapsed, ..std::mem::take(&mut self.input) };
        self.requests = self.runner.frame(input, &mut self.image).map_err(for_page)?;
        self.input.frame_time = stopwatch() - start;
        Ok(())
    }

    /// Copies the last frame to `out`, with its bytes in a canvas's order: red, green, blue, alpha.
    pub fn copy_pixels(&self, out: &Uint32Array) {
        let mut piece = [0; 1 << 13];
        for (k, pixels) in self.image.pixels().chunks(piece.len()).enumerate() {
            for (bytes, argb) in piece.iter_mut().zip(pixels) {
                *bytes = 0xFF00_0000 | (argb & 0xFF) << 16 | argb & 0xFF00 | argb >> 16 & 0xFF;
            }
            out.set(&piece[..pixels.len()], k * piece.len());
        }
    }

    /// The settings that would bring the reader back here.
    pub fn state(&mut self) -> Vec<String> {
        self.runner.state()
    }

    /// The folder of the chapter that is running. A key or a pixel's history may have changed it.
    pub fn folder(&self) -> String {
        let chapter = CHAPTERS.iter().find(|chapter| chapter.id == self.runner.id());
        chapter.map_or(String::new(), |chapter| format!("{:02}-{}", chapter.number, chapter.id))
    }

    /// What the last frame asks of the page: `screenshot`, `plots` or `quit`.
    pub fn request(&self) -> Option<String> {
        let Requests { screenshot, plots, quit, .. } = self.requests;
        let all = [(screenshot, "screenshot"), (plots, "plots"), (quit, "quit")];
        all.into_iter().find(|(is_asked, _)| *is_asked).map(|(_, name)| name.into())
    }

    /// The plots, as CSV.
    pub fn plots(&self) -> Result<Vec<u8>, JsError> {
        self.runner.plots_as_csv().map_err(for_page)
    }

    /// The mouse, or the first finger, has moved.
    pub fn point(&mut self, x: f32, y: f32) {
        self.input.events.push(Event::PointerMoved(pos2(x, y)));
    }

    /// It has left the canvas, or been lifted.
    pub fn leave(&mut self) {
        self.input.events.push(Event::PointerGone);
    }

    /// A button has gone down or up. Browsers count them left, right, middle.
    pub fn button(&mut self, x: f32, y: f32, number: u8, pressed: bool) {
        let all = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
        let (pos, modifiers) = (pos2(x, y), self.modifiers);
        let event = |&button| Event::PointerButton { pos, button, pressed, modifiers };
        self.input.events.extend(all.get(usize::from(number)).map(event));
    }

    /// A finger's `pointerdown`, `pointermove`, `pointerup` or `pointercancel`.
    pub fn touch(&mut self, x: f32, y: f32, finger: u32, kind: &str) {
        let phase = match kind {
            "pointerdown" => TouchPhase::Start,
            "pointermove" => TouchPhase::Move,
            "pointerup" => TouchPhase::End,
            _ => TouchPhase::Cancel,
        };
        let (device_id, id) = (egui::TouchDeviceId(0), finger.into());
        self.input.events.push(Event::Touch { device_id, id, phase, pos: pos2(x, y), force: None });
    }

    /// The wheel has scrolled down by this many points.
    pub fn wheel(&mut self, points: f32) {
        self.input.events.push(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -points),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    /// A key has gone down or up. Its `name` is the character that it types, or a word such as `ArrowUp`.
    pub fn key(&mut self, name: &str, pressed: bool) {
        if name == "Shift" {
            self.modifiers.shift = pressed;
            self.input.events.push(Event::ModifiersChanged(self.modifiers));
        } else if name.chars().count() == 1 {
            self.input.events.extend(pressed.then(|| Event::Text(name.into())));
        } else if let Some(key) = egui::Key::from_name(name) {
            let modifiers = Modifiers::NONE;
            self.input.events.push(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
    }
}
