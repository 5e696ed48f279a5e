//! A body for any skeleton, since motion capture brings none.
//!
//! Each bone gets a tapering sleeve with round ends, and is as thick as befits all that it carries.
//! Names matter only for looks: left and right are told apart by colour, and a head is a head.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::skeleton::{Rigid, Skeleton, forward_kinematics};
use super::skin::Skin;
use crate::geometry::{Bounds, Mesh};
use crate::math::{Point3, Vector3, Vector4, cross, direction_of, length, lerp, unit};

/// The vertices round a sleeve, and the rings in each of its ends and along it.
const AROUND: u32 = 16;
const RINGS: u32 = 5;

const IVORY: Vector4<f32> = Vector4::new(0.8, 0.74, 0.64, 1.0);
const LEFT: Vector4<f32> = Vector4::new(0.87, 0.27, 0.05, 1.0);
const RIGHT: Vector4<f32> = Vector4::new(0.07, 0.36, 0.8, 1.0);

/// The skin of one bone.
struct Sleeve {
    ends: [Point3<f32>; 2],
    radii: [f32; 2],
    /// The joint that carries it, and the one with which it shares each end.
    joint: usize,
    neighbours: [usize; 2],
    colors: [Vector4<f32>; 2],
}

/// A skin with normals and colours, bound to a skeleton in some pose.
pub fn figure(skeleton: &Skeleton, pose: &[Rigid]) -> Skin {
    let (joints, bind) = (skeleton.joints(), forward_kinematics(skeleton, pose));
    let at = |joint: usize| bind[joint].position;

    // The length of bone beyond each joint, and the number of its children.
    let (mut load, mut children) = (vec![0.0; joints.len()], vec![0; joints.len()]);
    for [parent, child] in skeleton.bones().rev() {
        load[parent] += load[child] + length(at(child) - at(parent));
        children[parent] += 1;
    }
    let total = load.iter().copied().fold(0.0, f32::max);
    let span = Bounds::of((0..joints.len()).map(at)).map_or(0.0, |all| (all.max - all.min).max());
    // A person's bones add up to nearly three times their height.
    let height = (total / 2.7).min(1.1 * span);
    let radius = |load: f32| height * (0.016 + 0.135 * load / total).min(0.07);

    let mut colors = Vec::new();
    for joint in joints {
        let (name, inherited) =
            (joint.name.to_lowercase(), joint.parent.map_or(IVORY, |k| colors[k]));
        let side =
            [("left", LEFT), ("right", RIGHT)].into_iter().find(|(word, _)| name.contains(word));
        colors.push(side.map_or(inherited, |(_, color)| color));
    }

    let mut sleeves = Vec::new();
    for [joint, child] in skeleton.bones().filter(|&[a, b]| length(at(b) - at(a)) > 1e-4 * height) {
        let (name, bone) = (joints[joint].name.to_lowercase(), at(child) - at(joint));
        let before = joints[joint].parent.filter(|_| children[joint] == 1).unwrap_or(joint);
        let mut sleeve = Sleeve {
            ends: [at(joint), at(child)],
            radii: [radius(load[child] + length(bone)), radius(load[child])],
            joint,
            neighbours: [before, if children[child] == 1 { child } else { joint }],
            colors: [colors[joint], colors[child]],
        };
        if name.ends_with("head") && children[joint] == 1 {
            sleeve.ends =
                [-1.0, 1.0].map(|way| at(joint) + bone / 2.0 + unit(bone) * (way * 0.014 * height));
            (sleeve.radii, sleeve.neighbours) = ([0.048 * height, 0.056 * height], [joint; 2]);
        }
        sleeves.push(sleeve);
    }
    if sleeves.is_empty() {
        // Without a bone there is no size to go by, and each joint is a unit ball.
        sleeves.extend((0..joints.len()).map(|joint| Sleeve {
            ends: [at(joint); 2],
            radii: [1.0; 2],
            joint,
            neighbours: [joint; 2],
            colors: [IVORY; 2],
        }));
    }
    let mut skin = Skin { mesh: Mesh::default(), weights: Vec::new(), bind };
    sleeves.iter().for_each(|sleeve| sleeve.add_to(&mut skin));
    skin
}

impl Sleeve {
    fn add_to(&self, Skin { mesh, weights, .. }: &mut Skin) {
        let bone = self.ends[1] - self.ends[0];
        let along = direction_of(bone).unwrap_or(Vector3::y());
        let u = unit(cross(along, Vector3::ith(along.iamin(), 1.0)));
        let (v, first) = (cross(along, u), mesh.positions.len() as u32);
        for ring in 0..=3 * RINGS {
            // The first third of the rings close one end, and the last third the other.
            let third = ring as f32 / RINGS as f32 - 1.0;
            let t = third.clamp(0.0, 1.0);
            let (rise, spread) = ((third - t) * FRAC_PI_2).sin_cos();
            let radius = self.radii[0] + (self.radii[1] - self.radii[0]) * t;
            // At a joint the two bones have equal shares, so their sleeves stay together.
            let [start, end] = [t, 1.0 - t].map(|from| 0.5 * (1.0 - from / 0.3).max(0.0));
            let [before, after] = self.neighbours.map(|joint| joint as u32);
            for k in 0..AROUND {
                let (sin, cos) = (TAU * k as f32 / AROUND as f32).sin_cos();
                let normal = (u * cos + v * sin) * spread + along * rise;
                mesh.positions.push(self.ends[0] + bone * t + normal * radius);
                mesh.normals.push(normal);
                mesh.colors.push(lerp(self.colors[0], self.colors[1], t));
                let own = (self.joint as u32, 1.0 - start - end);
                weights.push([own, (before, start), (after, end), (0, 0.0)]);
                if ring > 0 {
                    let [c, d] = [(k + 1) % AROUND, k].map(|k| first + ring * AROUND + k);
                    mesh.triangles.extend([[d - AROUND, c - AROUND, c], [d - AROUND, c, d]]);
                }
            }
        }
    }
}
