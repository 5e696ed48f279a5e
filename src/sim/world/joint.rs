//! Joints: constraints that hold a point of one body to a point of another.
//!
//! Each says that some error `C` is zero. Its rate `Ċ` is linear in the bodies' velocities, so an
//! impulse `λ` changes it by `K λ`, and the impulse that gives it a wanted rate is `K⁻¹ (wanted − Ċ)`.

use super::impulse::{FASTEST_PUSH, Softness, softness};
use super::mover::Mover;
use super::triple::{row, vectors};
use super::{Body, BodyId};
use crate::math::quaternion::rotate;
use crate::math::{Matrix3, Point3, Vector3, cross, direction_of, dot, length};

/// The frequency of a grip's spring, in hertz, and the most that it accelerates its body, in m/s².
const GRIP: [f32; 2] = [5.0, 500.0];

/// How a body's velocity at the end of an arm `r` changes for each unit of impulse there
/// (equation 24.1). The mobilities are `1/m`, and `I⁻¹` in the world's axes.
///
/// `K = (1/m) 1 − [r]× I⁻¹ [r]×`
pub fn point_yield(
    inverse_mass: f32,
    inverse_inertia: &Matrix3<f32>,
    r: Vector3<f32>,
) -> Matrix3<f32> {
    Matrix3::from_diagonal_element(inverse_mass)
        - r.cross_matrix() * inverse_inertia * r.cross_matrix()
}

/// The impulse on the second of two anchors that changes their `relative` velocity to the `wanted`
/// one (equation 24.2). The first gets its opposite. `yields` is the sum of their [`point_yield`]s.
///
/// `λ = K⁻¹ (wanted − Ċ)`, for `C = p_b − p_a`
pub fn point_impulse(
    yields: &Matrix3<f32>,
    relative: Vector3<f32>,
    wanted: Vector3<f32>,
) -> Vector3<f32> {
    // Scaled first, so that the determinant of a very heavy or light body stays in range.
    let scale = 1.0 / yields.trace();
    (yields * scale)
        .try_inverse()
        .map_or(Vector3::zeros(), |mass| mass * (wanted - relative) * scale)
}

/// The impulse along the unit direction `n` between two anchors that makes them part at the
/// `wanted` speed (equation 24.3).
///
/// `λ = (wanted − n·v) / (n·K n)`, for `C = ‖p_b − p_a‖ − L`
pub fn distance_impulse(
    yields: &Matrix3<f32>,
    n: Vector3<f32>,
    relative: Vector3<f32>,
    wanted: f32,
) -> f32 {
    (wanted - dot(n, relative)) / dot(n, yields * n)
}

/// A body, or `None` for the world, and a point in the world that is fixed to it.
pub type Anchor = (Option<BodyId>, Point3<f32>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Point,
    Grip,
    Rod(f32),
    Rope(f32),
}

/// Names a joint of a [`World`](super::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JointId(pub(super) usize);

/// A tie between two bodies, or between a body and the world. Its points are given in the world, as
/// the bodies stand when it is added.
///
/// ```
/// use rasterbook::math::Point3;
/// use rasterbook::sim::collision::Shape;
/// use rasterbook::sim::world::{Body, Joint, World};
///
/// // A pendulum, let go from level with its pivot.
/// let mut world = World::new();
/// let bob = world.add(Body::new(Shape::sphere(0.1)?, 1000.0)?.at([2.0, 0.0, 0.0]))?;
/// world.join(Joint::rod((None, Point3::origin()), (bob, world[bob].origin())))?;
/// world.step(0.8)?;
///
/// let place = world[bob].origin();
/// assert!(place.y < -1.9 && (place.coords.norm() - 2.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub(super) kind: Kind,
    pub(super) anchors: [Anchor; 2],
}

impl Joint {
    /// A ball and socket at one point. The two bodies do not collide. Two of these make a hinge.
    pub fn point(a: Option<BodyId>, b: BodyId, at: Point3<f32>) -> Self {
        Self { kind: Kind::Point, anchors: [(a, at), (Some(b), at)] }
    }

    /// A rod without mass, which keeps two points as far apart as they are.
    pub fn rod(a: Anchor, (b, at): (BodyId, Point3<f32>)) -> Self {
        Self { kind: Kind::Rod(length(at - a.1)), anchors: [a, (Some(b), at)] }
    }

    /// A rope without mass, which keeps two points within a distance.
    pub fn rope(a: Anchor, (b, at): (BodyId, Point3<f32>), length: f32) -> Self {
        Self { kind: Kind::Rope(length), anchors: [a, (Some(b), at)] }
    }

    /// A soft hold on a body, for dragging it.
    pub(super) fn grip(body: BodyId, at: Point3<f32>) -> Self {
        Self { kind: Kind::Grip, ..Self::point(None, body, at) }
    }
}

/// One end of a joint, during a substep.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    slot: usize,
    arm: Vector3<f32>,
    inverse_mass: f32,
    inverse_inertia: Matrix3<f32>,
}

/// A joint in a world.
#[derive(Clone, Debug)]
pub(super) struct Tie {
    pub kind: Kind,
    /// Each point is in the frame of its body.
    pub anchors: [Anchor; 2],
    /// The total on the second body in a substep.
    pub impulse: Vector3<f32>,
    ends: [End; 2],
    /// Its ends and its impulse in the substep before.
    before: ([End; 2], Vector3<f32>),
    yields: Matrix3<f32>,
    /// For a rod or a rope, the direction from the first anchor to the second.
    along: Vector3<f32>,
    wanted: Vector3<f32>,
    firmness: f32,
    strength: f32,
}

impl Tie {
    pub fn new(joint: Joint, bodies: &[Body]) -> Self {
        let own =
            |(body, at): Anchor| (body, body.map_or(at, |id| bodies[id.index()].pose().undo(at)));
        let zero = Vector3::zeros();
        let (ends, before, yields) = Default::default();
        Self {
            kind: joint.kind,
            anchors: joint.anchors.map(own),
            impulse: zero,
            ends,
            before,
            yields,
            along: zero,
            wanted: zero,
            firmness: 1.0,
            strength: 0.0,
        }
    }

    /// The indices of its bodies.
    pub fn link(&self) -> (Option<u32>, u32) {
        let [a, b] = self.anchors.map(|(body, _)| body.map(|id| id.0));
        (a, b.unwrap_or_default())
    }

    /// Where its two anchors are.
    pub fn points(&self, bodies: &[Body]) -> [Point3<f32>; 2] {
        self.anchors
            .map(|(body, at)| body.map_or(at, |id| bodies[id.index()].rigid.point(at.coords)))
    }

    /// Finds its arms, its yield and its aim (equation 24.4) for a substep `h`, as the bodies stand.
    pub fn prepare(
        &mut self,
        bodies: &[Body],
        slot_of: &[u32],
        movers: &[Mover],
        stiff: Softness,
        h: f32,
    ) {
        self.before = (self.ends, self.impulse);
        self.ends = self.anchors.map(|(body, at)| {
            let Some(id) = body.filter(|id| !bodies[id.index()].fixed) else {
                return End::default();
            };
            let rigid = &bodies[id.index()].rigid;
            let (arm, inverse_inertia) =
                (rotate(rigid.orientation, at.coords), rigid.world_inverse_inertia());
            // Tension F swings a link back into line at a rate of √(F r / I). A light link under a
            // heavy load would overshoot within one substep, so it is given more inertia.
            let overshoot = h * length(self.impulse) * length(arm) * inverse_inertia.trace();
            End {
                slot: slot_of[id.index()] as usize,
                arm,
                inverse_mass: 1.0 / rigid.mass(),
                inverse_inertia: inverse_inertia / overshoot.max(1.0),
            }
        });
        self.yields = self
            .ends
            .iter()
            .map(|end| point_yield(end.inverse_mass, &end.inverse_inertia, end.arm))
            .sum();

        // The anchors move on curves. Aiming at where they will be at the end of the substep keeps
        // a pendulum swinging; aiming along the tangent would drain it.
        let [a, b] = self.ends.map(|end| {
            let spin = vectors(movers[end.slot].velocity)[1].cap_magnitude(0.5 / h);
            cross(spin, cross(spin, end.arm))
        });
        let curving = (b - a) * (0.5 * h);
        let ([from, to], velocity) = (self.points(bodies), self.relative(movers));
        let soft = if self.kind == Kind::Grip { softness(GRIP[0], 1.0, h) } else { stiff };
        (self.firmness, self.strength) = (soft.firmness, f32::INFINITY);
        let mend = |error: Vector3<f32>| (error * -soft.rate).cap_magnitude(10.0 * FASTEST_PUSH);
        match self.kind {
            Kind::Point => self.wanted = mend(to - from) - curving,
            Kind::Grip => {
                (self.wanted, self.strength) =
                    (mend(to - from), GRIP[1] * h / self.ends[1].inverse_mass)
            }
            Kind::Rod(full) | Kind::Rope(full) => {
                let (n, distance) =
                    (direction_of(to - from).unwrap_or(Vector3::y()), length(to - from));
                let across = (velocity - n * dot(n, velocity)) * h;
                let swinging = (distance * distance + dot(across, across)).sqrt() + distance;
                let curving = curving + n * (dot(across, across) / (h * swinging.max(1e-9)));
                let error = n * (distance - full);
                let is_slack = distance < full && matches!(self.kind, Kind::Rope(_));
                self.wanted = if is_slack { error / -h } else { mend(error) } - curving;
                self.firmness = if is_slack { 1.0 } else { soft.firmness };
                (self.along, self.impulse) = (n, n * dot(n, self.impulse));
            }
        }
    }

    /// The velocity of the second anchor, as seen from the first.
    fn relative(&self, movers: &[Mover]) -> Vector3<f32> {
        let [a, b] = self.ends.map(|end| {
            let [velocity, spin] = vectors(movers[end.slot].velocity);
            velocity + cross(spin, end.arm)
        });
        b - a
    }

    /// Applies the impulse that it last needed. If the kick has `repeated` that already, it did so
    /// along the old arms, and this moves it to the new ones.
    pub fn warm_start(&self, movers: &mut [Mover], repeated: bool) {
        if repeated {
            apply(&self.before.0, -self.before.1, movers);
        }
        apply(&self.ends, self.impulse, movers);
    }

    /// Corrects its impulse.
    pub fn solve(&mut self, movers: &mut [Mover]) {
        let (velocity, n) = (self.relative(movers), self.along);
        let total = if let Kind::Point | Kind::Grip = self.kind {
            let total = self.impulse + point_impulse(&self.yields, velocity, self.wanted);
            (total * self.firmness).cap_magnitude(self.strength)
        } else {
            let total = dot(n, self.impulse)
                + distance_impulse(&self.yields, n, velocity, dot(n, self.wanted));
            // A rope cannot push.
            n * (self.firmness * if let Kind::Rope(_) = self.kind { total.min(0.0) } else { total })
        };
        apply(&self.ends, total - self.impulse, movers);
        self.impulse = total;
    }
}

/// Gives an impulse to the second end, and its opposite to the first.
fn apply(ends: &[End; 2], impulse: Vector3<f32>, movers: &mut [Mover]) {
    for (end, impulse) in ends.iter().zip([-impulse, impulse]) {
        let [velocity, spin] = vectors(movers[end.slot].velocity);
        let spin = spin + end.inverse_inertia * cross(end.arm, impulse);
        movers[end.slot].velocity = row(velocity + impulse * end.inverse_mass, spin, [0.0; 2]);
    }
}
