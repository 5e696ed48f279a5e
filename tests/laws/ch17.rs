//! Chapter 17: kinematics.

use std::f32::consts::{FRAC_PI_2, PI};

use nalgebra::{DMatrix, DVector, Isometry3, UnitQuaternion};
use proptest::collection::vec;
use proptest::prelude::*;
use rasterbook::anim::arm::{Arm, Hinge, jacobian};
use rasterbook::anim::inverse::{self, Method, Step, Turn, ccd_sweep, solve};
use rasterbook::anim::skeleton::{self, Joint, Rigid, Skeleton};
use rasterbook::anim::skin::Skin;
use rasterbook::engine::Scene;
use rasterbook::io::{load_bvh, parse_bvh};
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/17-kinematics/mod.rs"]
mod chapter;

crate::hold!("17-kinematics":
    forward_kinematics => FORWARD,
    two_links => TWO_LINKS,
    ccd_turn => CCD_TURN,
    damped_step => DAMPED_STEP,
    skinning_matrix => SKINNING,
);

type Forward = fn(&Skeleton, &[Rigid]) -> Vec<Rigid>;
type TwoLinks = fn(f32, f32, Point2<f32>) -> Option<[[f32; 2]; 2]>;

/// Sometimes zero, and often along an axis.
fn awkward(reach: f32) -> impl Strategy<Value = Vector3<f32>> + Clone {
    prop_oneof![2 => vector(reach), 1 => (0..3usize, -1..=1).prop_map(|(axis, n)| Vector3::ith(axis, n as f32))]
}

fn rigid() -> impl Strategy<Value = Rigid> {
    (awkward(PI), awkward(2.0)).prop_map(|(turn, offset)| Rigid {
        rotation: UnitQuaternion::new(turn),
        position: offset.into(),
    })
}

fn isometry(rigid: Rigid) -> Isometry3<f32> {
    Isometry3::from_parts(rigid.position.into(), rigid.rotation)
}

/// An arm with limits, and angles within them.
fn arm() -> impl Strategy<Value = (Arm, Vec<f32>)> {
    let hinge = (awkward(1.0), awkward(1.0), -3.0..3.0f32, 0.0..3.0f32, 0.0..3.0f32).prop_map(
        |(offset, axis, angle, below, above)| {
            (Hinge::new(offset, axis).limited(angle - below, angle + above), angle)
        },
    );
    (vec(hinge, 0..7), awkward(1.0)).prop_map(|(hinges, hand)| {
        let (hinges, angles) = hinges.into_iter().unzip();
        (Arm { hinges, hand }, angles)
    })
}

/// The hand, by nalgebra in `f64`.
fn true_hand(arm: &Arm, angle: impl Fn(usize) -> f64) -> Point3<f64> {
    arm.hinges.iter().enumerate().rev().fold(arm.hand.cast().into(), |hand, (i, hinge)| {
        let axis = hinge.axis.cast::<f64>().try_normalize(0.0).unwrap_or_default();
        Isometry3::new(hinge.offset.cast(), axis * angle(i)) * hand
    })
}

/// The truth climbs from each joint to its root, multiplying nalgebra's isometries.
pub fn forward_kinematics(candidate: Forward) -> Verdict {
    for_all(200, vec((0..60usize, rigid()), 0..8), |tree| {
        let parent = |k: usize| (tree[k].0 % (k + 1)).checked_sub(1);
        let joints = (0..tree.len()).map(|k| Joint {
            name: String::new(),
            parent: parent(k),
            offset: Vector3::zeros(),
        });
        let pose: Vec<_> = tree.iter().map(|joint| joint.1).collect();
        let world = candidate(&Skeleton::new(joints.collect()).unwrap(), &pose);
        ensure(world.len() == pose.len(), || {
            format!("There are {} places for {} joints.", world.len(), pose.len())
        })?;
        world.into_iter().enumerate().try_for_each(|(k, found)| {
            let ancestors = std::iter::successors(Some(k), |&k| parent(k));
            let truth = ancestors.fold(Isometry3::identity(), |below, k| isometry(pose[k]) * below);
            let what = format!("The position of joint {k}, whose parent is {:?},", parent(k));
            all_close(&what, found.position.iter(), truth.translation.vector.iter(), 1e-4)?;
            let [found, truth] =
                [found.rotation, truth.rotation].map(|q| q.to_rotation_matrix().into_inner());
            all_close(
                &format!("Joint {k}'s rotation, as a matrix,"),
                found.iter(),
                truth.iter(),
                1e-4,
            )
        })
    })
}

/// Both poses come as near as the ring of reachable points does, and they bend opposite ways.
pub fn two_links(candidate: TwoLinks) -> Verdict {
    let length = || prop_oneof![Just(1.0f32), Just(2.0), 0.2..2.0f32];
    for_all(600, (length(), length(), awkward(3.0)), |(a, b, target)| {
        let target = target.xy();
        let poses = candidate(a, b, target.into()).ok_or("There is always a nearest pose.")?;
        let gap = (target.norm() - (a + b)).max((a - b).abs() - target.norm()).max(0.0);
        for [shoulder, elbow] in poses {
            let way = |angle: f32| Vector2::new(angle.cos(), angle.sin());
            let hand = way(shoulder) * a + way(shoulder + elbow) * b;
            close(
                &format!("At angles {shoulder} and {elbow}, the miss"),
                (hand - target).norm(),
                gap,
                2e-3,
            )?;
        }
        close(
            "The elbows must bend opposite ways. The sum of their sines",
            poses[0][1].sin() + poses[1][1].sin(),
            0.0,
            2e-3,
        )
    })?;
    ensure(candidate(0.0, 1.0, Point2::new(1.0, 0.0)).is_none(), || {
        "A link of no length must give None.".into()
    })
}

/// No whole number of degrees does better.
pub fn ccd_turn(candidate: Turn) -> Verdict {
    let axis = prop_oneof![direction(), Just(Vector3::z())];
    for_all(200, (axis, awkward(2.0), awkward(2.0)), |(axis, hand, target)| {
        let miss = |angle: f32| (UnitQuaternion::new(axis * angle) * hand - target).norm();
        let found = candidate(axis, hand, target);
        let best = (-180..180)
            .map(|k| (k as f32).to_radians())
            .min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
            .unwrap();
        ensure(found.is_finite() && miss(found) <= miss(best) + 1e-3, || {
            format!(
                "A turn of {found} misses by {}, and {best} by only {}.",
                miss(found),
                miss(best)
            )
        })
    })
}

/// The truth solves the other form, `(JᵀJ + λ²I) Δθ = Jᵀe`, with an equation for each hinge.
pub fn damped_step(candidate: Step) -> Verdict {
    for_all(
        300,
        (vec(awkward(2.0), 1..7), awkward(1.0), 0.2..2.0f32),
        |(columns, error, damping)| {
            let n = columns.len();
            let left = DMatrix::from_fn(n, n, |i, j| {
                columns[i].cast::<f64>().dot(&columns[j].cast())
                    + if i == j { f64::from(damping).powi(2) } else { 0.0 }
            });
            let right = DVector::from_fn(n, |i, _| columns[i].cast::<f64>().dot(&error.cast()));
            let truth = left.lu().solve(&right).unwrap();
            all_close("The step", &candidate(&columns, error, damping), truth.iter(), 1e-3)
        },
    )
}

/// A vertex keeps its coordinates in the frame of the joint that carries it.
pub fn skinning_matrix(candidate: fn(Rigid, Rigid) -> Matrix4<f32>) -> Verdict {
    for_all(200, (rigid(), rigid(), point(2.0)), |(world, bind, local)| {
        let moved = candidate(world, bind).transform_point(&(isometry(bind) * local));
        all_close("The vertex", moved.iter(), (isometry(world) * local).iter(), 1e-4)
    })
}

#[test]
fn the_jacobian_matches_finite_differences() {
    let verdict = for_all(300, arm(), |(arm, angles)| {
        let hand = |i, change| {
            true_hand(&arm, |k| f64::from(angles[k]) + if k == i { change } else { 0.0 })
        };
        all_close("The hand", arm.place(&angles).hand.iter(), hand(0, 0.0).iter(), 1e-4)?;
        jacobian(&arm.place(&angles)).iter().enumerate().try_for_each(|(i, column)| {
            all_close(
                "A column",
                column.iter(),
                ((hand(i, 1e-5) - hand(i, -1e-5)) / 2e-5).iter(),
                1e-4,
            )
        })
    });
    assert_eq!(verdict, Ok(()));
}

#[test]
fn solvers_keep_to_limits_and_never_lose_ground() {
    let verdict = for_all(200, (arm(), awkward(4.0)), |((arm, start), target)| {
        let miss =
            |angles: &[f32]| (true_hand(&arm, |k| angles[k].into()).coords - target.cast()).norm();
        let mut swept = start.clone();
        ccd_sweep(&arm, &mut swept, target.into(), inverse::ccd_turn);
        ensure(miss(&swept) <= miss(&start) + 1e-4, || "A sweep lost ground.".into())?;
        [Method::Ccd, Method::Damped(0.3), Method::Damped(0.0)].into_iter().try_for_each(|method| {
            let mut angles = start.clone();
            let said =
                solve(&arm, &mut angles, target.into(), method, 1e-4, 10).ok_or("No answer.")?;
            close("The reported miss", said, miss(&angles), 1e-4)?;
            let within = arm
                .hinges
                .iter()
                .zip(&angles)
                .all(|(hinge, angle)| (hinge.limits[0]..=hinge.limits[1]).contains(angle));
            ensure(within && miss(&angles) <= miss(&start) + 1e-4, || {
                format!("{method:?} gave {angles:?}.")
            })
        })
    });
    assert_eq!(verdict, Ok(()));
}

#[test]
fn solvers_reach_what_can_be_reached() {
    let mut arm = Arm::flat(&[1.0; 4]);
    for method in [Method::Ccd, Method::Damped(0.4)] {
        let run = |target: [f32; 3]| solve(&arm, &mut [0.3; 4], target.into(), method, 1e-4, 300);
        assert!(run([-1.0, 2.0, 0.0]).unwrap() <= 1e-4);
        assert!((run([3.0, 4.0, 0.0]).unwrap() - 1.0).abs() < 0.05, "{method:?}");
        assert_eq!(run([f32::NAN, 0.0, 0.0]), None);
    }
    // The other hinges make up for one that is locked.
    arm.hinges[0] = arm.hinges[0].limited(0.0, 0.0);
    let miss = solve(&arm, &mut [0.3; 4], [1.0, 2.0, 0.0].into(), Method::Damped(0.2), 1e-4, 12);
    assert!(miss.unwrap() <= 1e-4, "{miss:?}");
}

#[test]
fn a_twisted_sleeve_narrows_by_the_cosine_of_half_the_angle() {
    let mesh = Mesh::new([[1.0, 0.0, 0.0]], []).unwrap();
    let bound = |weights| Skin::new(mesh.clone(), vec![weights], vec![Rigid::default(); 2]);
    let skin = bound([(0, 3.0), (1, 3.0), (0, 0.0), (0, 0.0)]).unwrap();
    for angle in [0.0, 1.0, FRAC_PI_2, PI] {
        let turn = |angle| UnitQuaternion::new(Vector3::y() * angle);
        let posed =
            skin.pose(&[Rigid::default(), Rigid { rotation: turn(angle), ..Rigid::default() }]);
        let truth = turn(angle / 2.0) * Point3::new((angle / 2.0).cos(), 0.0, 0.0);
        assert!((posed.positions()[0] - truth).norm() < 1e-5);
    }
    assert_eq!(
        [bound([(0, 0.0); 4]), bound([(2, 1.0); 4]), bound([(0, -1.0); 4])],
        [None, None, None]
    );
}

fn one_bone(order: &str, frames: &str) -> String {
    format!(
        "HIERARCHY\nROOT a b:c\n{{\nOFFSET 0 0 0\nCHANNELS 4 Xposition {order}\nEnd Site\n{{\nOFFSET 0 1 0\n}}\n}}\nMOTION\nFrames: {}\nFrame Time: .5\n{frames}",
        frames.lines().count()
    )
}

const ZXY: &str = "Zrotation Xrotation Yrotation";

#[test]
fn channels_multiply_in_the_order_listed() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let names = order.map(|axis| ["Xrotation", "Yrotation", "Zrotation"][axis]).join(" ");
        let motion = parse_bvh("", &one_bone(&names, "7 20 50 -70")).unwrap();
        let turn = |k: usize, degrees: f32| {
            UnitQuaternion::new(Vector3::ith(order[k], degrees.to_radians()))
        };
        let truth = turn(0, 20.0) * (turn(1, 50.0) * (turn(2, -70.0) * Point3::new(0.0, 1.0, 0.0)))
            + Vector3::x() * 7.0;
        let world = skeleton::forward_kinematics(motion.skeleton(), &motion.frame(0));
        assert!((world[1].position - truth).norm() < 1e-5, "{names}");
    }
}

#[test]
fn playing_takes_the_short_way_between_frames() {
    let motion = parse_bvh("", &one_bone(ZXY, "0 170 0 0\n4 -170 0 0")).unwrap();
    let world = skeleton::forward_kinematics(motion.skeleton(), &motion.pose_at(0.25));
    assert!((world[1].position - Point3::new(2.0, -1.0, 0.0)).norm() < 1e-5);
    assert_eq!(motion.pose_at(9.0)[0].position.x, 4.0);
}

#[test]
fn spelling_does_not_change_a_motion() {
    let text = one_bone(ZXY, "1.5 2 3 4\n5 6 7 8\n");
    let motion = parse_bvh("", &text).unwrap();
    assert_eq!(motion.skeleton().find("a b:c end"), Some(1));
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n\t"),
        ("\n{", "{"),
        (".", ","),
        (": ", " :"),
        ("OFFSET", "offset"),
    ] {
        assert_eq!(parse_bvh("", &text.replace(from, to)).as_ref(), Ok(&motion), "{to:?}");
    }
}

#[test]
fn a_bad_file_is_an_error_with_its_line() {
    let text = one_bone(ZXY, "1 2 3 4\n5 6 7 8");
    for end in 0..text.len() {
        let fault = parse_bvh("", &text[..end]).unwrap_err();
        assert_eq!(fault.line, Some(text[..end].trim_end().lines().count().max(1)), "{fault}");
    }
    let faults = [
        ("Frames: 2", "Frames: 999999999999999", 15),
        ("Frames: 2", "Frames: 1", 15),
        ("Frames: 2", "Frames: -2", 12),
        ("CHANNELS 4", "CHANNELS 99999999999", 6),
        ("Xposition", "Xscale", 5),
        (".5", "0", 13),
        ("1 2 3 4", "1 2 NaN 4", 14),
        ("1 2 3 4", "1 2 3 4 5", 14),
        ("0 1 0", "0 1e30 0", 8),
        ("}\n}", "}", 10),
    ];
    for (from, to, line) in faults {
        let fault = parse_bvh("", &text.replace(from, to).replace('\n', "\r\n")).unwrap_err();
        assert_eq!(fault.line, Some(line), "{fault}");
    }
    let deep = "HIERARCHY ROOT a { OFFSET 0 0 0\n".to_owned()
        + &"JOINT b { OFFSET 0 1 0\n".repeat(100_000);
    assert_eq!(parse_bvh("", &deep).unwrap_err().line, Some(4097));
}

#[test]
fn the_walkers_feet_do_not_slide_in_any_lap() {
    let motion = load_bvh(project_file("assets/walk.bvh")).unwrap();
    let toe = motion.skeleton().find("LeftToe").unwrap();
    for (lap, frame) in (0..3).flat_map(|lap| (4..=19).map(move |frame| (lap, frame))) {
        let pose = motion.pose_at(f64::from(32 * lap + frame) / 30.0);
        let found = skeleton::forward_kinematics(motion.skeleton(), &pose)[toe].position;
        let planted = Point3::new(9.0, 4.0, 43.0 + 130.0 * lap as f32);
        assert!((found - planted).norm() < 0.1, "{found} in frame {frame}");
    }
}

#[test]
fn a_motion_is_framed_whatever_its_units() {
    let folder = Folder::new();
    let picture = |unit: f32, time: f64| {
        let text = one_bone(ZXY, &format!("0 0 0 0\n{} 80 0 0", unit * 9.0));
        let text = text.replace("0 1 0", &format!("0 {unit} 0"));
        let mut scene = Scene::load(folder.write("bone.BVH", text)).unwrap();
        scene.seek(time);
        let image = scene.frame(scene.camera(0).unwrap()).to_image(size(64, 36)).unwrap();
        // Only the figure is bright.
        image.pixels().iter().map(|pixel| pixel.to_be_bytes()[1] > 140).collect::<Vec<_>>()
    };
    let usual = picture(1.0, 0.3);
    assert!(usual.contains(&true));
    assert_ne!(usual, picture(1.0, 0.0));
    for unit in [1.0 / 1024.0, 4096.0] {
        assert_eq!(usual, picture(unit, 0.3));
    }
}
