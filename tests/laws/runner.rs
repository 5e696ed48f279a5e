//! The demo runner and its clock, driven by made-up input.

use proptest::prelude::*;
use rasterbook::app::egui::{self, Event, Modifiers, PointerButton, pos2};
use rasterbook::app::{Chapter, Control, Demo, Input, Preset, Requests, Runner, Stage};
use rasterbook::engine::Clock;
use rasterbook::prelude::*;

use crate::common::*;

/// A demo whose controls also report what happened to it.
#[derive(Default)]
struct Probe {
    steps: u32,
    gain: f32,
    fail: bool,
    filter: Filter,
    knob: Point3<f32>,
    eye: Point3<f32>,
}

impl Demo for Probe {
    fn controls(&mut self) -> Vec<Control<'_>> {
        vec![
            Control::count("steps", &mut self.steps, 0..=9999),
            Control::slider("gain", &mut self.gain, 0.0..=2.0),
            Control::switch("fail", &mut self.fail),
            Control::choice("filter", &mut self.filter, &Filter::ALL).key('m'),
            Control::handle("knob", &mut self.knob),
            Control::handle("eye", &mut self.eye),
        ]
    }

    fn reset(&mut self) {
        self.steps = 0;
    }

    fn step(&mut self, _: f32) {
        self.steps += 1;
    }

    fn draw(&mut self, stage: &mut Stage) -> rasterbook::app::Result {
        self.eye = stage.camera.eye;
        if self.fail { Err("no good".into()) } else { stage.render(&stage.frame()) }
    }
}

const PROBE: Chapter = Chapter {
    number: 0,
    id: "probe",
    title: "Probe",
    summary: "",
    presets: &[Preset { name: "loud", about: "", settings: &["gain=2"] }],
    start: || Ok(Box::<Probe>::default()),
};

/// The probe in a window whose stage is 400 pixels square, right of the panel.
struct Rig(Runner, Image);
const MIDDLE: [f32; 2] = [530.0, 200.0];

impl Rig {
    fn new() -> Self {
        let mut rig =
            Self(Runner::new(&PROBE, Renderer::new()).unwrap(), Image::new(size(730, 400)));
        (0..2).for_each(|_| _ = rig.frame(vec![], 0.0));
        rig
    }

    fn frame(&mut self, events: Vec<Event>, elapsed: f64) -> Requests {
        self.0.frame(Input { events, elapsed, ..Input::default() }, &mut self.1).unwrap()
    }

    /// Types some keys, lets a fifth of a second pass, and returns the steps taken so far.
    fn steps_after(&mut self, keys: &str) -> String {
        self.frame(vec![Event::Text(keys.into())], 0.2);
        self.0.get("steps").unwrap()
    }

    fn drag(&mut self, button: PointerButton, [x, y]: [f32; 2], [dx, dy]: [f32; 2]) {
        let (from, to) = (pos2(x, y), pos2(x + dx, y + dy));
        let click = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [
            Event::PointerMoved(from),
            click(from, true),
            Event::PointerMoved(to),
            click(to, false),
        ] {
            self.frame(vec![event], 0.02);
        }
    }

    #[track_caller]
    fn assert_at(&mut self, name: &str, expected: [f32; 3]) {
        let found: Vec<f32> =
            self.0.get(name).unwrap().split(',').map(|c| c.parse().unwrap()).collect();
        assert!(
            (Vector3::from_vec(found.clone()) - Vector3::from(expected)).amax() < 1e-3,
            "{name} is at {found:?}"
        );
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_clock_takes_the_same_steps_at_any_frame_rate(rate in 1..500u32, frames_per_second in 4..300u32) {
        let mut clock = Clock::new(rate);
        let steps: u32 = (0..3 * frames_per_second).map(|_| clock.advance(1.0 / f64::from(frames_per_second))).sum();
        prop_assert_eq!(steps, 3 * rate);
    }
}

#[test]
fn a_clock_does_not_catch_up_after_a_stall() {
    assert_eq!([100.0, f64::NAN, -1.0].map(|elapsed| Clock::new(60).advance(elapsed)), [15, 0, 0]);
}

#[test]
fn keys_pause_step_slow_and_reset() {
    let mut rig = Rig::new();
    let script = [
        ("", "12"),
        (" ", "12"),
        ("n", "13"),
        ("NN", "15"),
        (" ", "27"),
        ("s", "28"),
        ("sr", "12"),
    ];
    for (keys, steps) in script {
        assert_eq!(rig.steps_after(keys), steps, "after `{keys}`");
    }
}

#[test]
fn a_control_is_set_by_name_by_key_and_by_preset() {
    let mut rig = Rig::new();
    rig.0.set("Filter=Nearest").unwrap();
    rig.steps_after("m");
    assert_eq!(rig.0.get("filter").unwrap(), "bilinear");
    rig.steps_after("1");
    assert_eq!([rig.0.get("filter").unwrap(), rig.0.get("gain").unwrap()], ["trilinear", "2"]);

    let faults = [
        ("gain=3", "from 0 to 2"),
        ("gain=nan", "from 0 to 2"),
        ("knob=1,2", "x,y,z"),
        ("gian=1", "gain"),
        ("gain", "NAME=VALUE"),
    ];
    for (setting, hint) in faults {
        assert!(rig.0.set(setting).unwrap_err().to_string().contains(hint), "{setting}");
    }
    assert_eq!(rig.0.get("gain").unwrap(), "2");
}

#[test]
fn the_pointer_drags_a_handle_and_orbits_pans_and_zooms() {
    // The camera is 3 away with a 45° view, so a quarter of the picture is this long at the target.
    let quarter = 1.5 * 22.5f32.to_radians().tan();
    let mut rig = Rig::new();
    rig.drag(PointerButton::Primary, MIDDLE, [100.0, -100.0]);
    rig.assert_at("knob", [quarter, quarter, 0.0]);
    rig.assert_at("eye", [0.0, 0.0, 3.0]);

    rig.drag(PointerButton::Primary, [400.0, 350.0], [200.0, 0.0]);
    rig.assert_at("eye", [-3.0, 0.0, 0.0]);
    rig.steps_after("c");
    rig.drag(PointerButton::Secondary, [400.0, 250.0], [0.0, 100.0]);
    rig.assert_at("eye", [0.0, quarter, 3.0]);
    rig.steps_after("c+");
    rig.assert_at("eye", [0.0, 0.0, 2.5]);
}

#[test]
fn the_host_hears_of_screenshots_faults_and_quitting() {
    let mut rig = Rig::new();
    assert!(rig.frame(vec![Event::Text("p".into())], 0.0).screenshot);
    rig.0.set("fail=on").unwrap();
    assert_eq!(rig.frame(vec![], 0.0).fault.as_deref(), Some("no good"));

    // The first Escape only closes the list of keys.
    let escape = Event::Key {
        key: egui::Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    rig.steps_after("h");
    assert_eq!([0, 1].map(|_| rig.frame(vec![escape.clone()], 0.0).quit), [false, true]);
}

#[test]
fn a_click_opens_a_pixels_history_and_stops_the_clock_until_it_is_closed() {
    let mut rig = Rig::new();
    rig.drag(PointerButton::Primary, [700.0, 380.0], [0.0, 0.0]);
    let steps = rig.steps_after("");
    assert_eq!(
        rig.0.history().map(|history| (history.pixel, history.color)),
        Some(([370, 380], rig.1.pixel(700, 380)))
    );
    assert_eq!(rig.steps_after(""), steps);
    let escape = Event::Key {
        key: egui::Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    assert!(!rig.frame(vec![escape], 0.0).quit && rig.0.history().is_none());
    assert_ne!(rig.steps_after(""), steps);
}

#[test]
fn keys_and_the_gallery_move_between_chapters() {
    let mut rig = Rig::new();
    rig.0.chapters = &[
        PROBE,
        Chapter { number: 1, id: "second", ..PROBE },
        Chapter { number: 2, id: "third", ..PROBE },
    ];
    for (keys, id) in [("]", "second"), ("[[", "third"), ("]", "probe")] {
        rig.steps_after(keys);
        assert_eq!(rig.0.id(), id);
    }
    rig.0.browsing = true;
    rig.steps_after("");
    rig.drag(PointerButton::Primary, [220.0, 110.0], [0.0, 0.0]);
    assert_eq!((rig.0.id(), rig.0.browsing), ("second", false));
}

#[test]
fn a_state_lists_only_what_changed_and_brings_a_new_runner_to_the_same_place() {
    let (mut rig, mut copy) = (Rig::new(), Rig::new());
    let chosen = |rig: &mut Rig| {
        // The probe reports its camera and its steps through controls.
        let mut state = rig.0.state();
        state.retain(|setting| !setting.starts_with("eye=") && !setting.starts_with("steps="));
        state
    };
    assert_eq!(chosen(&mut rig), [""; 0]);
    rig.steps_after("1 sv");
    assert_eq!(chosen(&mut rig), ["gain=2", "_paused=on", "_slow=on", "_pixels=depth"]);

    rig.drag(PointerButton::Primary, [400.0, 50.0], [90.0, 40.0]);
    rig.drag(PointerButton::Secondary, [400.0, 50.0], [30.0, -20.0]);
    rig.steps_after("+");
    assert_ne!(copy.0.get("eye"), rig.0.get("eye"));
    chosen(&mut rig).iter().for_each(|setting| copy.0.restore(setting).unwrap());
    copy.steps_after("");
    assert_eq!(copy.0.state(), rig.0.state());

    for wrong in ["gain=3", "_zoom=nan", "_pan=1e30,0,0", "_preset=quiet", "volume=1", "gain"] {
        assert!(copy.0.restore(wrong).is_err(), "{wrong}");
    }
    assert_eq!(copy.0.state(), rig.0.state());
}
