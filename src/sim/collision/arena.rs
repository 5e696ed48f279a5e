//! A few rigid bodies under any of the three classic responses, with no friction.
//!
//! This is for seeing how the responses differ, and for exact bounces. Piles and stacks need
//! [`sim::world`](crate::sim::world).

use super::{Manifold, Penalty, Pose, Reach, Shape, Tree, collide};
use super::{bisect_impact, impact_impulse, rebound};
use crate::math::{Point3, Vector3, dot};
use crate::sim::forces::GRAVITY;
use crate::sim::rigid::{RigidBody, torque_of};

/// What to do about bodies that meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    /// After each step, move them apart and let their centres [`rebound`]. Mass plays no part, and
    /// nothing is set turning.
    Kinematic,
    /// Put this spring at each point that has sunk. It needs short steps.
    Penalty(Penalty),
    /// Back up to each impact in turn, and give it an [`impact_impulse`].
    Impulse,
}

/// Why an [`Arena`] cannot take a step.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ArenaError {
    /// A setting is out of its range.
    #[error("the {0} cannot be {1}")]
    Setting(&'static str, f32),
    /// A body has blown up, or was never finite.
    #[error("the motion of body {0} is not finite")]
    NotFinite(usize),
    /// Scenery is among the moving bodies.
    #[error("body {0} is a concave mesh, which can only be fixed")]
    Concave(usize),
}

/// The type of [`bisect_impact`].
pub type Bisect = fn(&dyn Fn(f64) -> f64, [f64; 2], f64) -> Option<[f64; 2]>;
/// The type of [`impact_impulse`].
pub type Impulse = fn(Option<&RigidBody>, &RigidBody, Point3<f32>, Vector3<f32>, f32) -> f32;
/// The type of [`rebound`].
pub type Rebound = fn(Vector3<f32>, Vector3<f32>, f32, f32) -> Vector3<f32>;

/// A bounce that [`Response::Impulse`] made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// How long after the start of the step.
    pub time: f32,
    /// The bodies. The first is `None` if it is fixed.
    pub bodies: (Option<usize>, usize),
    /// Where, in the world.
    pub point: Point3<f32>,
    /// The impulse on the second, in N s.
    pub impulse: Vector3<f32>,
}

/// Moving bodies, and fixed shapes for them to hit.
///
/// ```
/// use rasterbook::sim::collision::{Arena, Pose, Response, Shape};
///
/// let mut arena = Arena { restitution: 0.8, ..Arena::default() };
/// arena.fixed.push((Shape::cuboid([4.0, 1.0, 4.0])?, Pose::at([0.0, -0.5, 0.0])));
/// arena.add(Shape::sphere(0.25)?, 1000.0)?.position.y = 1.25;
/// let impacts = arena.step(Response::Impulse, 0.5)?;
/// assert!((impacts[0].time - 0.4515).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    /// What moves.
    pub bodies: Vec<(Shape, RigidBody)>,
    /// What does not. These may be concave scenery.
    pub fixed: Vec<(Shape, Pose)>,
    /// In m/s².
    pub gravity: Vector3<f32>,
    /// `e`, from 0 to 1. The penalty method has its damping instead.
    pub restitution: f32,
    /// The formulas that it runs on, which you may replace with your own.
    pub formulas: (Rebound, Bisect, Impulse),
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            bodies: Vec::new(),
            fixed: Vec::new(),
            gravity: GRAVITY,
            restitution: 0.5,
            formulas: (rebound, bisect_impact, impact_impulse),
        }
    }
}

/// Two convex parts that may touch. The second is a body, and the first a body or a fixed part.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub a: Option<usize>,
    pub b: usize,
    fixed: [usize; 2],
}

/// One point at which a pair touches.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub a: Option<usize>,
    pub b: usize,
    /// On the surface of `a`.
    pub point: Point3<f32>,
    pub normal: Vector3<f32>,
    pub gap: f32,
}

impl Contact {
    /// Gives `b` an impulse along the normal, and `a` its opposite.
    pub fn push(&self, bodies: &mut [RigidBody], size: f32) {
        bodies[self.b].apply_impulse(self.normal * size, self.point);
        if let Some(a) = self.a {
            bodies[a].apply_impulse(self.normal * -size, self.point);
        }
    }
}

impl Arena {
    /// Adds a body at rest at the origin, with a density in kg/m³, and lends it out to be placed.
    pub fn add(&mut self, shape: Shape, density: f32) -> Result<&mut RigidBody, super::ShapeError> {
        let (body, index) = (RigidBody::new(&shape.mass_properties(density)?)?, self.bodies.len());
        self.bodies.push((shape, body));
        Ok(&mut self.bodies[index].1)
    }

    /// The energy of motion and of height, in joules. It leaves out that in a penalty's springs.
    pub fn energy(&self) -> f32 {
        let height = |body: &RigidBody| -body.mass() * dot(self.gravity, body.position.coords);
        self.bodies.iter().map(|(_, body)| body.kinetic_energy() + height(body)).sum()
    }

    /// Advances by a time `h`, and lists the impacts in order if the response finds them. After an
    /// error the bodies are as they were.
    pub fn step(&mut self, response: Response, h: f32) -> Result<Vec<Impact>, ArenaError> {
        let check = |name, value: f32, most: f32| {
            (0.0..=most).contains(&value).then_some(()).ok_or(ArenaError::Setting(name, value))
        };
        check("step", h, f32::MAX)?;
        check("restitution", self.restitution, 1.0)?;
        check("gravity", self.gravity.norm(), f32::MAX)?;
        let concave = |(shape, _): &(Shape, _)| matches!(shape.part(0), super::Part::Triangle(_));
        self.bodies.iter().position(concave).map_or(Ok(()), |k| Err(ArenaError::Concave(k)))?;
        let mut bodies: Vec<_> = self.bodies.iter().map(|(_, body)| *body).collect();
        check_finite(&bodies)?;

        let mut impacts = Vec::new();
        match response {
            Response::Kinematic => self.step_kinematic(&mut bodies, h),
            Response::Penalty(spring) => {
                check("stiffness", spring.stiffness, f32::MAX)?;
                check("damping", spring.damping, f32::MAX)?;
                self.kick_with_springs(&mut bodies, spring, h / 2.0);
                bodies.iter_mut().for_each(|body| body.drift(h));
                self.kick_with_springs(&mut bodies, spring, h / 2.0);
            }
            Response::Impulse => impacts = self.step_backing_up(&mut bodies, h),
        }
        check_finite(&bodies)?;
        self.bodies.iter_mut().zip(bodies).for_each(|(old, new)| old.1 = new);
        Ok(impacts)
    }

    fn step_kinematic(&self, bodies: &mut [RigidBody], h: f32) {
        for body in bodies.iter_mut() {
            body.step(self.gravity * body.mass(), Vector3::zeros(), h);
        }
        for pair in self.pairs(bodies, |_| 0.0) {
            let Manifold { normal, gap, .. } = self.manifold(bodies, pair, 0.0);
            if gap < 0.0 {
                let v = bodies[pair.b].velocity
                    - pair.a.map_or(Vector3::zeros(), |a| bodies[a].velocity);
                let change = self.formulas.0(v, normal, self.restitution, 0.0) - v;
                let shares =
                    pair.a.map_or([(pair.b, 1.0), (pair.b, 0.0)], |a| [(pair.b, 0.5), (a, -0.5)]);
                for (k, share) in shares {
                    bodies[k].position -= normal * (gap * share);
                    bodies[k].velocity += change * share;
                }
            }
        }
    }

    fn kick_with_springs(&self, bodies: &mut [RigidBody], spring: Penalty, h: f32) {
        let before = bodies.to_vec();
        for contact in self.contacts(&before, &self.pairs(&before, |_| 0.0), 0.0) {
            let (surface, sunk) = (contact.point, contact.point + contact.normal * contact.gap);
            let speed = |k: usize| before[k].velocity_at(sunk);
            let velocity = speed(contact.b) - contact.a.map_or(Vector3::zeros(), speed);
            let force = spring.force(sunk, surface, velocity);
            for (k, force) in contact.a.map(|a| (a, -force)).into_iter().chain([(contact.b, force)])
            {
                bodies[k].kick(force, torque_of(force, sunk, before[k].position), h);
            }
        }
        bodies.iter_mut().for_each(|body| body.velocity += self.gravity * h);
    }

    /// The broad phase: the pairs that might touch if no point of body `k` moves more than `reach(k)`.
    pub(super) fn pairs(&self, bodies: &[RigidBody], reach: impl Fn(usize) -> f32) -> Vec<Pair> {
        let around = |k: usize| {
            let bounds = self.bodies[k].0.part(0).bounds(&pose_of(&bodies[k]));
            bounds.swept(Vector3::zeros(), reach(k))
        };
        let boxes: Vec<_> = (0..bodies.len()).map(around).collect();
        let tree = Tree::new(&boxes, (0..boxes.len() as u32).collect());
        let moving = |[a, b]: [usize; 2]| Pair { a: Some(a), b, fixed: [0; 2] };
        let mut pairs: Vec<_> = tree.pairs(&boxes).into_iter().map(moving).collect();
        for (k, (shape, pose)) in self.fixed.iter().enumerate() {
            for part in 0..shape.parts() {
                let bounds = shape.part(part).bounds(pose);
                tree.search(&bounds, |b| pairs.push(Pair { a: None, b, fixed: [k, part] }));
            }
        }
        pairs
    }

    fn first_of(&self, bodies: &[RigidBody], pair: Pair) -> (super::Part<'_>, Pose) {
        match (pair.a, pair.fixed) {
            (Some(a), _) => (self.bodies[a].0.part(0), pose_of(&bodies[a])),
            (None, [k, part]) => (self.fixed[k].0.part(part), self.fixed[k].1),
        }
    }

    pub(super) fn manifold(&self, bodies: &[RigidBody], pair: Pair, margin: f32) -> Manifold {
        let (a, at_a) = self.first_of(bodies, pair);
        let (b, at_b) = (self.bodies[pair.b].0.part(0), pose_of(&bodies[pair.b]));
        collide((&a, &at_a), (&b, &at_b), Reach { margin, slop: 0.0 })
    }

    pub(super) fn contacts(
        &self,
        bodies: &[RigidBody],
        pairs: &[Pair],
        margin: f32,
    ) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for &pair @ Pair { a, b, .. } in pairs {
            let manifold = self.manifold(bodies, pair, margin);
            for touch in manifold.touches() {
                let point = self.first_of(bodies, pair).1.position + touch.arm;
                contacts.push(Contact { a, b, point, normal: manifold.normal, gap: touch.gap });
            }
        }
        contacts
    }
}

fn pose_of(body: &RigidBody) -> Pose {
    Pose::new(body.position, body.orientation)
}

fn check_finite(bodies: &[RigidBody]) -> Result<(), ArenaError> {
    let wild =
        |body: &RigidBody| !(body.kinetic_energy() + body.position.coords.norm()).is_finite();
    bodies.iter().position(wild).map_or(Ok(()), |k| Err(ArenaError::NotFinite(k)))
}
