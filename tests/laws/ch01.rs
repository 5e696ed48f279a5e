//! Chapter 1: the framebuffer, time and the life cycle.

use proptest::prelude::*;
use rasterbook::engine::{self, Actor, Actors, Button, Cast, Clock, Interpolated};
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/01-loop/mod.rs"]
mod chapter;

crate::hold!("01-loop":
    read_pixel => READ_PIXEL,
    light_to_level => LIGHT_TO_LEVEL,
    steps_due => STEPS_DUE,
    easing_share => EASING_SHARE,
    step_cast => STEP_CAST,
);

/// Reading a picture like a page meets its memory in order.
pub fn read_pixel(candidate: fn(&Image, u32, u32) -> u32) -> Verdict {
    for_all(50, (1..9u32, 1..9u32), |(width, height)| {
        let mut image = Image::new(size(width, height));
        image.pixels_mut().iter_mut().zip(0..).for_each(|(pixel, index)| *pixel = index);
        places(image.size()).zip(0u32..).try_for_each(|((x, y), index)| {
            close(&format!("The index of ({x}, {y})"), candidate(&image, x, y), index, 0.0)
        })
    })
}

/// The level is the standard's, to the nearest, in the darks and out of range too.
pub fn light_to_level(candidate: fn(f32) -> u32) -> Verdict {
    let landmarks = prop::sample::select(vec![0.0, 0.5, 1.0, 0.003_130_8]);
    for_all(1000, prop_oneof![landmarks, 0.0..0.004f32, 0.0..1.0f32, -1.0..3.0f32], |light| {
        // Half a level is rounding, and a tenth is allowed for a fast curve.
        let (found, exact) = (candidate(light), srgb_level(light.into()));
        ensure((f64::from(found) - exact).abs() <= 0.6, || {
            format!("Light {light} gives {found}, and should give {exact:.2} rounded.")
        })
    })
}

/// No time is made or lost, and what is left will not pay for another step.
pub fn steps_due(candidate: fn(f64, f64) -> (u32, f64)) -> Verdict {
    // Whole hundredths often make the savings a multiple of the step, or a rounding error off one.
    let round = (0..26, 1..11).prop_map(|(a, b)| (f64::from(a) / 100.0, f64::from(b) / 100.0));
    for_all(1000, prop_oneof![round, (0.0..0.25, 0.002..0.1)], |(saved, step)| {
        let (due, left) = candidate(saved, step);
        let answer = format!("{due} steps of {step} s, with {left} s left over");
        close(&format!("The time in {answer},"), f64::from(due) * step + left, saved, 1e-7)?;
        ensure(left > -1e-7, || format!("{answer}: the last step has not been paid for."))?;
        ensure(left < step + 1e-9, || format!("{answer}: that would pay for another."))
    })?;
    let (due, _) = candidate(0.75, 0.25);
    close("The number of steps of 0.25 s in exactly 0.75 s", due, 3, 0.0)
}

/// However a time is cut into frames, the gap that is left is the one that `gap′ = −rate × gap`
/// leaves, as a hundred thousand tiny steps find it.
pub fn easing_share(candidate: fn(f32, f32) -> f32) -> Verdict {
    let frames = prop::collection::vec(prop_oneof![Just(0.0), 0.0..0.02f32, 0.0..0.25f32], 1..6);
    for_all(300, (prop_oneof![1 => Just(0.0), 9 => 0.0..30.0f32], frames), |(rate, frames)| {
        let gap = frames.iter().fold(1.0, |gap, &dt| gap - gap * candidate(rate, dt));
        let time = f64::from(frames.iter().sum::<f32>());
        let truth = (1.0 - f64::from(rate) * time / 1e5).powi(100_000);
        close(&format!("After {time:.4} s at a rate of {rate}, a gap of 1"), gap, truth, 1e-5)
    })
}

/// An actor that writes each call in the world's diary. It lasts `life` steps, and if `parent` it
/// makes another in its first.
struct Diarist {
    name: usize,
    life: u32,
    parent: bool,
}

impl Actor<Vec<String>> for Diarist {
    fn start(&mut self, diary: &mut Vec<String>) {
        diary.push(format!("start {}", self.name));
    }

    fn update(&mut self, diary: &mut Vec<String>, dt: f32, waiting: &mut Actors<Vec<String>>) {
        diary.push(format!("update {} by {dt}", self.name));
        if std::mem::take(&mut self.parent) {
            waiting.push(Box::new(Self { name: self.name + 10, ..*self }));
        }
    }

    fn late_update(&mut self, diary: &mut Vec<String>, dt: f32) {
        diary.push(format!("late_update {} by {dt}", self.name));
        self.life = self.life.saturating_sub(1);
    }

    fn is_finished(&self, _: &Vec<String>) -> bool {
        self.life == 0
    }

    fn destroy(&mut self, diary: &mut Vec<String>) {
        diary.push(format!("destroy {}", self.name));
    }
}

/// The calls in each step are those of a timetable that is worked out from each actor's first and
/// last steps alone.
pub fn step_cast(candidate: fn(&mut Cast<Vec<String>>, f32)) -> Verdict {
    for_all(200, prop::collection::vec((1..4u32, any::<bool>()), 0..6), |actors| {
        let (mut cast, mut lives) = (Cast::new(Vec::new()), Vec::new());
        for (name, &(life, parent)) in actors.iter().enumerate() {
            cast.add(Diarist { name, life, parent });
            lives.push((name, 1, life));
            lives.extend(parent.then_some((name + 10, 2, life + 1)));
        }
        lives.sort_unstable();
        (1..=5).try_for_each(|step| {
            let mut timetable = Vec::new();
            for phase in ["start", "update", "late_update", "destroy"] {
                timetable.extend(lives.iter().filter_map(|&(name, first, last)| match phase {
                    "start" => (step == first).then(|| format!("start {name}")),
                    "destroy" => (step == last).then(|| format!("destroy {name}")),
                    _ => (first..=last).contains(&step).then(|| format!("{phase} {name} by 0.5")),
                }));
            }
            candidate(&mut cast, 0.5);
            let calls = std::mem::take(&mut cast.world);
            ensure(calls == timetable, || {
                format!(
                    "In step {step} the calls are\n  {calls:?}\nand should be\n  {timetable:?}\n\
                     Each input is an actor's life in steps, and whether it makes another."
                )
            })
        })
    })
}

proptest! {
    #![proptest_config(cases(200))]

    /// The rule is chaotic, so one step too many, or of another length, changes every digit.
    #[test]
    fn the_state_is_the_same_at_any_frame_rate(rate in 1..200u32, uneven in prop::collection::vec(1.0..2.0f64, 20..300)) {
        let rule = |x: f64, dt: f64| (4.0 - dt / 10.0) * x * (1.0 - x);
        let expected = (0..2 * rate).fold(0.3, |x, _| rule(x, 1.0 / f64::from(rate)));
        let total: f64 = uneven.iter().sum();
        for frames in [vec![1.0 / 30.0; 60], vec![1.0 / 144.0; 288], uneven.iter().map(|share| 2.0 * share / total).collect()] {
            let (mut clock, mut x) = (Clock::new(rate), 0.3);
            for elapsed in frames {
                x = (0..clock.advance(elapsed)).fold(x, |x, _| rule(x, clock.step()));
            }
            prop_assert_eq!(x, expected);
        }
    }

    #[test]
    fn steady_motion_is_drawn_exactly_one_step_late(rate in 5..200u32, frames in prop::collection::vec(0.0..0.1f64, 1..40)) {
        let (mut clock, mut place, mut now) = (Clock::new(rate), Interpolated::new(0.0f32), 0.0);
        for elapsed in frames {
            now += elapsed;
            for _ in 0..clock.advance(elapsed) {
                place.push(place.current + 3.0 * clock.step() as f32);
            }
            let expected = 3.0 * (now - clock.step()).max(0.0);
            prop_assert!((f64::from(place.at(clock.between_steps())) - expected).abs() < 5e-4);
        }
    }

    #[test]
    fn each_press_is_obeyed_once_however_many_steps_a_frame_has(frames in prop::collection::vec((any::<bool>(), 0..4usize), 0..40)) {
        let (mut button, mut obeyed) = (Button::default(), 0);
        for &(down, steps) in &frames {
            button.set(down);
            prop_assert_eq!(button.is_held(), down);
            obeyed += (0..steps).filter(|_| button.take_press()).count();
        }
        obeyed += (0..40).filter(|_| button.take_press()).count();
        prop_assert_eq!(obeyed, frames.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0).count());
    }
}

#[test]
fn clearing_a_cast_destroys_only_those_that_started() {
    let mut cast = Cast::new(Vec::new());
    cast.add(Diarist { name: 1, life: 9, parent: true });
    engine::step_cast(&mut cast, 0.5);
    cast.world.clear();
    cast.clear();
    engine::step_cast(&mut cast, 0.5);
    assert_eq!(cast.world, ["destroy 1"]);
}

#[test]
fn broken_times_move_nothing() {
    for broken in [0.0, -1.0, f64::NAN] {
        assert_eq!(engine::steps_due(1.0, broken), (0, 1.0));
        assert_eq!(engine::steps_due(broken, 1.0).0, 0);
        assert_eq!(engine::easing_share(1.0, broken as f32), 0.0);
        assert_eq!(engine::easing_share(broken as f32, 1.0), 0.0);
    }
    assert_eq!(engine::steps_due(f64::INFINITY, 1.0).0, 0);
}
