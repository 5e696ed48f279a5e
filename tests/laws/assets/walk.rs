//! One cycle of a walk, in centimetres. The feet follow planned paths, and inverse kinematics
//! finds the hips' and knees' angles.

use std::f32::consts::{PI, TAU};

use rasterbook::anim::inverse::two_links;
use rasterbook::prelude::*;

const FRAMES: u32 = 32;
const STRIDE: f32 = 130.0;
const THIGH: f32 = 43.0;
const SHIN: f32 = 42.0;
/// The shares of a cycle at which a foot is flat, lifts its heel, and leaves the ground.
const FLAT: f32 = 0.1;
const HEEL_OFF: f32 = 0.33;
const TOE_OFF: f32 = 0.6;

/// Joints that each carry the next, then whatever `within` holds.
fn chain(side: &str, joints: &[(&str, [f32; 3])], within: &str) -> String {
    let mirror = if side == "Right" { -1.0 } else { 1.0 };
    joints.iter().rev().fold(within.into(), |inner: String, (name, [x, y, z])| {
        let (head, channels) = match *name {
            "" => ("End Site".into(), ""),
            "Hips" => (
                "ROOT Hips".into(),
                "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n",
            ),
            _ => (format!("JOINT {side}{name}"), "CHANNELS 3 Zrotation Xrotation Yrotation\n"),
        };
        let body = format!("OFFSET {} {y} {z}\n{channels}{inner}", x * mirror + 0.0);
        let body: String = body.lines().flat_map(|line| ["\t", line, "\n"]).collect();
        format!("{head}\n{{\n{body}}}\n")
    })
}

/// The ankle's (forward, up) and the foot's pitch, toes down, at a share `p` of its own cycle.
fn foot(p: f32) -> (Vector2<f32>, f32) {
    let ease = |t: f32| t * t * (3.0 - 2.0 * t);
    if p > TOE_OFF {
        let (t, (from, lifted), (to, landing)) =
            ((p - TOE_OFF) / (1.0 - TOE_OFF), foot(TOE_OFF), foot(0.0));
        // It keeps the speed with which it left the ground.
        let swing =
            Vector2::new(40.0, 45.0) * t * (1.0 - t).powi(2) + Vector2::y() * 2.0 * (PI * t).sin();
        let ankle = lerp(from, to + Vector2::x() * STRIDE, ease(t)) + swing;
        return (ankle, lerp(lifted, landing, ease(t)) + 2.0 * t * (1.0 - t).powi(2));
    }
    // It rolls about the heel, lies flat, and rolls about the ball.
    let (pivot, pitch) = if p < HEEL_OFF {
        (Vector2::new(-4.0, -8.0), -0.3 * (1.0 - ease((p / FLAT).min(1.0))))
    } else {
        (Vector2::new(13.0, -4.0), 0.9 * ((p - HEEL_OFF) / (TOE_OFF - HEEL_OFF)).powi(2))
    };
    (Vector2::new(30.0, 8.0) + pivot - nalgebra::Rotation2::new(-pitch) * pivot, pitch)
}

pub fn walk() -> String {
    let leg = [
        ("UpLeg", [9.0, -5.0, 0.0]),
        ("Leg", [0.0, -THIGH, 0.0]),
        ("Foot", [0.0, -SHIN, 0.0]),
        ("Toe", [0.0, -4.0, 13.0]),
        ("", [0.0, 0.0, 6.0]),
    ];
    let arm = [
        ("Arm", [19.0, 4.0, 0.0]),
        ("ForeArm", [0.0, -29.0, 0.0]),
        ("Hand", [0.0, -25.0, 0.0]),
        ("", [0.0, -11.0, 0.0]),
    ];
    let head = [("Neck", [0.0, 11.0, 0.0]), ("Head", [0.0, 8.0, 1.5]), ("", [0.0, 19.0, 1.0])];
    let spine = [("Spine", [0.0, 18.0, 0.0]), ("Chest", [0.0, 23.0, 0.0])];
    let both = |limb| chain("Left", limb, "") + &chain("Right", limb, "");
    let body = chain("", &spine, &(chain("", &head, "") + &both(&arm))) + &both(&leg);
    let hierarchy = chain("", &[("Hips", [0.0; 3])], &body);

    let mut text =
        format!("HIERARCHY\n{hierarchy}MOTION\nFrames: {}\nFrame Time: 0.033333333\n", FRAMES + 1);
    for k in 0..=FRAMES {
        let p = k as f32 / FRAMES as f32;
        let (swing, hip) =
            ((TAU * p).cos(), Vector2::new(STRIDE * p, 90.3 - 1.9 * (2.0 * TAU * p).cos()));
        let mut turns = vec![
            [0.0, 0.05, 0.05 * swing],
            [0.0, -0.02, 0.08 * swing],
            [0.0, 0.03, -0.07 * swing],
            [0.0, -0.04, -0.05 * swing],
        ];
        for side in [1.0, -1.0] {
            // Each arm swings against its own side's leg, and the forearm trails a little.
            let elbow = -0.45 + 0.25 * side * (TAU * p - 0.5).cos();
            turns.extend([
                [0.11 * side, 0.05 + 0.38 * side * swing, 0.0],
                [0.0, elbow, 0.0],
                [0.0, -0.12, 0.0],
            ]);
        }
        for lead in [0.0, 0.5] {
            let own = (p + lead).fract();
            let (ankle, pitch) = foot(own);
            // Down and back are the x and y of the plane in which a leg turns.
            let target = Point2::new(hip.y - ankle.y, STRIDE * own - ankle.x);
            let [thigh, knee] = two_links(THIGH, SHIN, target).unwrap()[0];
            let toe = -pitch.max(0.0) * (1.0 - (own - TOE_OFF) / 0.15).clamp(0.0, 1.0);
            turns.extend([thigh, knee, pitch - thigh - knee, toe].map(|angle| [0.0, angle, 0.0]));
        }
        let numbers = [0.0, hip.y + 5.0, hip.x, 0.0, 0.0, 0.0]
            .into_iter()
            .chain(turns.into_iter().flatten().map(f32::to_degrees));
        let words: Vec<_> =
            numbers.map(|n| ((n * 100.0).round() / 100.0 + 0.0).to_string()).collect();
        text += &(words.join(" ") + "\n");
    }
    text
}
