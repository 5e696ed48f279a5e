//! A world of rigid bodies that collide, rest, slide, bounce and hang from joints.
//!
//! ```
//! use rasterbook::sim::collision::Shape;
//! use rasterbook::sim::world::{Body, World};
//!
//! let mut world = World::new();
//! world.add(Body::fixed(Shape::cuboid([20.0, 1.0, 20.0])?).at([0.0, -0.5, 0.0]))?;
//! let ball = world.add(Body::new(Shape::sphere(0.5)?, 1000.0)?.at([0.0, 3.0, 0.0]))?;
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world[ball].origin().y - 0.5).abs() < 1e-3);
//! assert!(world[ball].is_asleep());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To see how it works, read `step.rs`, `solver.rs`, `impulse.rs` and `patch.rs`, in that order.

mod body;
mod broad;
mod contact;
mod impulse;
mod joining;
mod joint;
mod mover;
mod narrow;
mod patch;
mod plain;
mod region;
mod sharing;
mod sleep;
mod solver;
mod spot;
mod step;
mod technique;
mod triple;
mod wide;

use std::collections::BTreeMap;
use std::ops::Index;

use self::body::LARGEST;
pub use self::body::{Body, BodyId};
use self::broad::{BroadPhase, Pair};
use self::contact::Contact;
pub use self::contact::ContactPoint;
pub use self::impulse::*;
use self::joint::Tie;
pub use self::joint::{Anchor, Joint, JointId, distance_impulse, point_impulse, point_yield};
use self::narrow::{Stride, Strides};
use self::solver::{Seating, Solver};
pub use self::technique::Technique;
use super::collision::{Pose, cast_ray};
use super::forces::GRAVITY;
use super::rigid::RigidBody;
use crate::geometry::Ray;
use crate::math::{InstructionSet, Point3, Vector3, simd_level};

/// Why something cannot be added to a world, or a step cannot be taken.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorldError {
    /// One of a body's numbers makes no sense.
    #[error("the {quantity} of body {index} must {rule}")]
    Body {
        /// How many bodies were added before it.
        index: usize,
        /// Which of its numbers.
        quantity: &'static str,
        /// What that must be.
        rule: &'static str,
    },
    /// A joint makes no sense.
    #[error("a joint {0}")]
    Joint(&'static str),
    /// The step, gravity or the technique makes no sense.
    #[error("{0}")]
    Setting(&'static str),
    /// Over a million pairs of parts are near each other, besides a hundred for each body.
    #[error("too many bodies are in one place, around body {0}")]
    Crowded(usize),
    /// A body's motion is no longer finite.
    #[error("the motion of body {0} has blown up")]
    BlownUp(usize),
}

/// Where a ray first meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The body.
    pub body: BodyId,
    /// The point of its surface.
    pub point: Point3<f32>,
    /// The outward unit normal there.
    pub normal: Vector3<f32>,
    /// How far along the ray.
    pub distance: f32,
}

/// Bodies, their contacts and their joints. A clone goes on exactly as the original does.
///
/// A method that is given a [`BodyId`] from another world may panic.
#[derive(Clone)]
pub struct World {
    /// The acceleration of free fall.
    pub gravity: Vector3<f32>,
    /// How it is stepped.
    pub technique: Technique,
    bodies: Vec<Body>,
    poses: Vec<Pose>,
    strides: Vec<Strides>,
    broad: BroadPhase,
    /// The pairs that do not touch.
    near: Vec<Pair>,
    contacts: Vec<Contact>,
    joints: Vec<Option<Tie>>,
    grip: Option<JointId>,
    /// The pairs of bodies that do not collide, and how many point joints each has.
    hinged: BTreeMap<[u32; 2], usize>,
    /// The bodies to wake, and those that have a force or a torque.
    disturbed: Vec<u32>,
    loaded: Vec<u32>,
    /// The gravity and the length of a substep, when it was last stepped.
    felt_gravity: Vector3<f32>,
    substep: f32,
    seating: Seating,
    solver: Solver,
}

impl Default for World {
    fn default() -> Self {
        let gravity = GRAVITY;
        let (bodies, poses, strides, broad, near, contacts) = Default::default();
        let (joints, hinged, disturbed, loaded, seating, technique) = Default::default();
        let (felt_gravity, substep, solver) = (gravity, 1.0, Solver::new(simd_level()));
        Self {
            gravity,
            technique,
            bodies,
            poses,
            strides,
            broad,
            near,
            contacts,
            joints,
            grip: None,
            hinged,
            disturbed,
            loaded,
            felt_gravity,
            substep,
            seating,
            solver,
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "World of {} bodies and {} contacts", self.bodies().count(), self.contacts.len())
    }
}

impl Index<BodyId> for World {
    type Output = Body;
    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id.index()]
    }
}

impl World {
    /// An empty world, with the Earth's gravity along −y.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses no wider vector instructions than these. Only the speed changes.
    pub fn limit_instructions(&mut self, cap: InstructionSet) {
        self.solver = Solver::new(InstructionSet::widest(cap).1);
    }

    /// Adds a body. If it overlaps others, they are eased apart.
    pub fn add(&mut self, body: Body) -> Result<BodyId, WorldError> {
        let id = BodyId(self.bodies.len() as u32);
        body.check(id.index())?;
        if body.fixed {
            // Something may be sleeping where it now stands.
            self.felt_gravity = Vector3::repeat(f32::NAN);
        }
        self.broad.add(&body);
        self.poses.push(body.pose());
        self.strides.push(Strides::default());
        self.bodies.push(Body { removed: false, rest: Default::default(), ..body });
        self.seating.steps_left = 0;
        Ok(id)
    }

    /// Takes out a body and its joints, and wakes what it touched.
    ///
    /// Its id is never given to another, so its place is kept, with its shape, and every step still
    /// passes over it. The same goes for a joint that is [cut](Self::cut). To make things without
    /// end, such as bullets, keep a fixed number and throw each again by [`rigid_mut`](Self::rigid_mut).
    pub fn remove(&mut self, id: BodyId) {
        for joint in 0..self.joints.len() {
            if self.joints[joint]
                .as_ref()
                .is_some_and(|tie| tie.anchors.iter().any(|end| end.0 == Some(id)))
            {
                self.cut(JointId(joint));
            }
        }
        self.forget(id.0);
        (self.bodies[id.index()].removed, self.seating.steps_left) = (true, 0);
    }

    /// Drops all the pairs of a body. They are found afresh in the next step.
    fn forget(&mut self, body: u32) {
        let own = self.contacts.extract_if(.., |contact| contact.pair.bodies.contains(&body));
        self.disturbed.extend(own.flat_map(|contact| contact.pair.bodies).chain([body]));
        self.near.retain(|pair| !pair.bodies.contains(&body));
        self.broad.forget(body);
    }

    /// Every body, in the order in which they were added.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        (0..).map(BodyId).zip(&self.bodies).filter(|(_, body)| !body.removed)
    }

    /// A body's motion, to be changed at will. That wakes it. A fixed body has none.
    pub fn rigid_mut(&mut self, id: BodyId) -> Option<&mut RigidBody> {
        let body =
            Some(&mut self.bodies[id.index()]).filter(|body| !body.fixed && !body.removed)?;
        self.disturbed.push(id.0);
        self.strides[id.index()].last = Stride::JUMP;
        Some(&mut body.rigid)
    }

    /// Adds a force through a body's centre of mass, and a torque, for the whole of the next step.
    pub fn push(&mut self, id: BodyId, force: Vector3<f32>, torque: Vector3<f32>) {
        let load = &mut self.bodies[id.index()].load;
        *load = [load[0] + force, load[1] + torque];
        self.disturbed.push(id.0);
        self.loaded.push(id.0);
    }

    /// Every point at which two bodies touch, or are about to.
    pub fn contacts(&self) -> impl Iterator<Item = ContactPoint> {
        self.contacts.iter().flat_map(|contact| {
            contact
                .points(self.bodies[contact.pair.bodies[1] as usize].rigid.position, self.substep)
        })
    }

    /// The kinetic energy of all that moves, and its potential energy above the origin, in joules.
    pub fn energy(&self) -> [f64; 2] {
        let moving = self.bodies().filter(|(_, body)| !body.fixed).map(|(_, body)| &body.rigid);
        moving.fold([0.0; 2], |[kinetic, potential], rigid| {
            let height = -self.gravity.cast::<f64>().dot(&rigid.position.coords.cast());
            [
                kinetic + f64::from(rigid.kinetic_energy()),
                potential + f64::from(rigid.mass()) * height,
            ]
        })
    }

    /// The first body that a ray strikes. It tries every part, which is quick enough for a click.
    pub fn cast(&self, ray: &Ray) -> Option<Hit> {
        let hits = self.bodies().flat_map(|(id, body)| {
            let pose = body.pose();
            let strikes = (0..body.shape.parts())
                .filter_map(move |k| cast_ray(ray, &body.shape.part(k), &pose));
            strikes.map(move |strike| Hit {
                body: id,
                point: ray.at(strike.distance),
                normal: strike.normal,
                distance: strike.distance,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
