//! Chapter 22: collisions.

use std::cell::Cell;

use nalgebra::{Matrix3, UnitQuaternion};
use proptest::prelude::*;
use rasterbook::geometry::Bounds;
use rasterbook::prelude::*;
use rasterbook::sim::collision::*;
use rasterbook::sim::rigid::{MassProperties, RigidBody};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/22-collisions/mod.rs"]
mod chapter;

crate::hold!("22-collisions":
    particle_rebound => REBOUND,
    the_best_axis_is_the_best_of_all => SEPARATING_AXIS,
    inside_by_parity => ENCLOSES,
    bisect_for_impact => BISECT_IMPACT,
    two_body_impulse => IMPACT_IMPULSE,
);

type V = Vector3<f32>;
type P = Point3<f32>;
type D = Vector3<f64>;

const DT: f32 = 1.0 / 60.0;

fn exact(p: P) -> D {
    p.coords.cast()
}

/// Any rotation, and often none, an eighth of a turn, or almost none.
fn turn() -> impl Strategy<Value = UnitQuaternion<f32>> {
    let eighth = (0..3usize).prop_map(|k| V::ith(k, std::f32::consts::FRAC_PI_4));
    prop_oneof![2 => Just(V::zeros()), 1 => eighth, 1 => vector(0.01), 6 => vector(3.0)]
        .prop_map(UnitQuaternion::new)
}

fn share() -> impl Strategy<Value = f32> {
    prop_oneof![1 => Just(0.0f32), 1 => Just(1.0f32), 4 => 0.0..1.0f32]
}

fn cylinder(sides: usize, radius: f32, half: f32) -> Vec<P> {
    let corner = |k: usize| {
        let (sin, cos) = ((k / 2) as f32 * std::f32::consts::TAU / sides as f32).sin_cos();
        P::new(radius * cos, [-half, half][k % 2], radius * sin)
    };
    (0..2 * sides).map(corner).collect()
}

/// How to make a shape, in a form that reads well in a failure.
#[derive(Clone, Debug)]
enum Kind {
    Ball(f32),
    Box(V),
    Hull(Vec<P>),
    Triangle([P; 3]),
}

/// A shape in a pose, with its corners and triangles in the world, for brute force.
struct Placed {
    shape: Shape,
    pose: Pose,
    radius: f64,
    corners: Vec<D>,
    triangles: Vec<[D; 3]>,
}

fn flat_sided() -> BoxedStrategy<Kind> {
    let side = || prop_oneof![1 => Just(1.0f32), 1 => Just(0.1f32), 3 => 0.2..2.0f32];
    let cloud = prop::collection::vec(point(0.8), 4..9).prop_map(|mut points| {
        (0..4).for_each(|k| {
            points[k] = points[k] * 0.2 + if k < 3 { V::ith(k, 0.7) } else { V::repeat(-0.3) }
        });
        Kind::Hull(points)
    });
    prop_oneof![
        3 => [side(), side(), side()].prop_map(|size| Kind::Box(size.into())),
        2 => cloud,
        1 => (3..8usize, side()).prop_map(|(n, long)| Kind::Hull(cylinder(n, 0.5, long / 2.0))),
    ]
    .boxed()
}

fn any_kind() -> BoxedStrategy<Kind> {
    let triangle = [point(0.5), point(0.5), point(0.5)].prop_map(|[a, b, c]| {
        Kind::Triangle([a + V::x() * 1.2, b - V::x() * 1.2, c + V::z() * 1.5])
    });
    prop_oneof![1 => (0.1..1.0f32).prop_map(Kind::Ball), 3 => flat_sided(), 1 => triangle].boxed()
}

fn placed(kind: &Kind, position: P, turn: UnitQuaternion<f32>) -> Placed {
    let (shape, radius) = match kind {
        Kind::Ball(radius) => (Shape::sphere(*radius), f64::from(*radius)),
        Kind::Box(size) => (Shape::cuboid(*size), 0.0),
        Kind::Hull(points) => (Shape::hull(points), 0.0),
        Kind::Triangle(corners) => {
            (Shape::scenery(&Mesh::new(*corners, [[0, 1, 2]]).unwrap()), 0.0)
        }
    };
    let (shape, pose) = (shape.unwrap(), Pose::new(position, turn));
    let (mut corners, mut triangles) = (vec![exact(position)], Vec::new());
    if let Ok(solid) = shape.part(0).polyhedron() {
        corners = solid.corners.iter().map(|&p| exact(pose.apply(p))).collect();
        let world = |corners: [P; 3]| corners.map(|p| exact(pose.apply(p)));
        triangles = soup(&shape.mesh()).into_iter().map(world).collect();
    }
    Placed { shape, pose, radius, corners, triangles }
}

fn soup(mesh: &Mesh) -> Vec<[P; 3]> {
    mesh.triangles().iter().map(|t| t.map(|k| mesh.positions()[k as usize])).collect()
}

/// The share of the sky that a surface covers, which is 1 from inside it and 0 from outside.
fn winding(triangles: &[[D; 3]], p: D) -> f64 {
    let angle = |corners: &[D; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - p).normalize());
        a.dot(&b.cross(&c)).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
    };
    triangles.iter().map(angle).sum::<f64>() / std::f64::consts::TAU
}

fn distance_to_triangle(&[a, b, c]: &[D; 3], p: D) -> f64 {
    let (normal, sides) = ((b - a).cross(&(c - a)).normalize(), [[a, b], [b, c], [c, a]]);
    if sides.iter().all(|[a, b]| (b - a).cross(&(p - a)).dot(&normal) >= 0.0) {
        return normal.dot(&(p - a)).abs();
    }
    let to_side = |[a, b]: [D; 2]| {
        (a.lerp(&b, ((p - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0)) - p).norm()
    };
    sides.map(to_side).into_iter().fold(f64::MAX, f64::min)
}

impl Placed {
    /// The distance from its surface, which is negative inside.
    fn distance(&self, p: D) -> f64 {
        if self.radius > 0.0 {
            return (p - self.corners[0]).norm() - self.radius;
        }
        let least =
            self.triangles.iter().map(|t| distance_to_triangle(t, p)).fold(f64::MAX, f64::min);
        if winding(&self.triangles, p) > 0.75 { -least } else { least }
    }

    fn reach(&self, along: D) -> f64 {
        self.corners.iter().map(|p| p.dot(&along)).fold(f64::MIN, f64::max) + self.radius
    }

    /// The sides of its triangles. The diagonals of faces add axes, but no axis beats the best.
    fn edges(&self) -> Vec<D> {
        self.triangles.iter().flat_map(|[a, b, c]| [b - a, c - b, a - c]).collect()
    }
}

fn gap_along(a: &Placed, b: &Placed, normal: D) -> f64 {
    -b.reach(-normal) - a.reach(normal)
}

/// The best gap on every normal and every cross product of edges. For a ball it is the distance.
fn brute_gap(a: &Placed, b: &Placed) -> f64 {
    for (ball, other) in [(a, b), (b, a)] {
        if ball.radius > 0.0 {
            return other.distance(ball.corners[0]) - ball.radius;
        }
    }
    let mut axes: Vec<D> =
        a.triangles.iter().chain(&b.triangles).map(|[p, q, r]| (q - p).cross(&(r - p))).collect();
    let of_b = b.edges();
    axes.extend(a.edges().iter().flat_map(|e| of_b.iter().map(|f| e.cross(f))));
    let axes = axes.iter().filter_map(|axis| axis.try_normalize(1e-9));
    axes.map(|n| gap_along(a, b, n).max(gap_along(a, b, -n))).fold(f64::MIN, f64::max)
}

/// A rebound scales the two parts of a velocity that is going in, and leaves any other alone.
pub fn particle_rebound(candidate: Rebound) -> Verdict {
    let rise = prop_oneof![3 => -5.0..-0.01f32, 1 => 0.01..5.0f32];
    for_all(200, (turn(), -5.0..5.0f32, rise, share(), share()), |(turn, along, rise, e, mu)| {
        let after = if rise < 0.0 {
            V::new((1.0 - mu) * along, -e * rise, 0.0)
        } else {
            V::new(along, rise, 0.0)
        };
        let (v, n) = (turn * V::new(along, rise, 0.0), turn * V::y());
        let what = format!("For v = {v:?} and n = {n:?}, the new velocity");
        all_close(&what, candidate(v, n, e, mu).iter(), (turn * after).iter(), 1e-4)
    })
}

/// No face's normal and no cross product of edges has a wider gap.
pub fn the_best_axis_is_the_best_of_all(
    candidate: fn(&Polyhedron, &Polyhedron, &Pose) -> Axis<()>,
) -> Verdict {
    for_all(300, (flat_sided(), flat_sided(), point(1.2), turn()), |(a, b, at, turn)| {
        let (a, b) = (placed(&a, P::origin(), UnitQuaternion::identity()), placed(&b, at, turn));
        let parts = [a.shape.part(0), b.shape.part(0)];
        let axis =
            candidate(&parts[0].polyhedron().unwrap(), &parts[1].polyhedron().unwrap(), &b.pose);
        close("The gap on its own normal", axis.gap, gap_along(&a, &b, axis.normal.cast()), 2e-4)?;
        let truth = brute_gap(&a, &b);
        ensure(truth <= 0.0 || axis.gap > -2e-4, || {
            format!("They are {truth:.4} apart, but the gap is {}.", axis.gap)
        })?;
        close("The overlap", axis.gap.min(0.0), truth.min(0.0), 2e-4)
    })
}

/// The skin of those cells of a 3 × 3 × 3 block whose bits are set. Each is 4 wide.
fn blocks(cells: u32) -> (impl Fn([i32; 3]) -> bool, Vec<[P; 3]>) {
    let full = move |c: [i32; 3]| {
        c.iter().all(|k| (0..3).contains(k)) && cells >> (c[0] + 3 * c[1] + 9 * c[2]) & 1 == 1
    };
    let (cube, mut triangles) = (soup(&shapes::cube()), Vec::new());
    for cell in (0..27).map(|k| Vector3::new(k % 3, k / 3 % 3, k / 9)).filter(|&c| full(c.into())) {
        for &[a, b, c] in &cube {
            if !full((cell + (b - a).cross(&(c - a)).map(|n| n as i32)).into()) {
                triangles.push([a, b, c].map(|p| (p + cell.cast() + V::repeat(0.5)) * 4.0));
            }
        }
    }
    (full, triangles)
}

/// Parity agrees with the cells from which a solid was built, on a lattice that lines up with them.
pub fn inside_by_parity(candidate: fn(&[[P; 3]], P) -> bool) -> Verdict {
    for_all(600, (1..1u32 << 27, [-2..14, -1..13, -1..13]), |(cells, at): (u32, [i32; 3])| {
        let (full, triangles) = blocks(cells);
        let around = |k: usize| {
            full([0, 1, 2].map(|axis| (at[axis] - (k >> axis & 1) as i32).div_euclid(4)))
        };
        let (p, inside) = (P::from(at.map(|c| c as f32)), around(0));
        let on_surface = (1..8).any(|k| around(k) != inside);
        ensure(on_surface || candidate(&triangles, p) == inside, || {
            let side = if inside { "inside" } else { "outside" };
            format!("{p} is {side} a solid of cubes of side 4. Does your ray run through an edge?")
        })
    })
}

/// The two times are close, and have the impact between them.
pub fn bisect_for_impact(candidate: Bisect) -> Verdict {
    let inputs = (
        prop_oneof![Just(0.0), 0.0..9.0],
        prop_oneof![Just(0.7), Just(0.5), Just(0.0), 0.0..1.3],
        2..9,
        any::<bool>(),
    );
    for_all(200, inputs, |(start, share, digits, sign_only): (f64, f64, i32, bool)| {
        let (impact, tolerance, calls) = (start + share, 0.1f64.powi(digits), Cell::new(0));
        let gap = |t: f64| {
            assert!(calls.replace(calls.get() + 1) < 100, "The gap was asked for over 100 times.");
            if sign_only { (impact - t).signum() } else { (impact - t) * (1.0 + t * t) }
        };
        let found = candidate(&gap, [start, start + 1.0], tolerance);
        let right = found.map_or(share >= 1.0, |[clear, sunk]| {
            share < 1.0 && clear <= impact && impact < sunk && sunk - clear <= tolerance
        });
        ensure(right, || {
            format!(
                "In a step of 1 from {start}, the gap closes at {impact}. To within {tolerance:.0e}, you gave {found:?}. The gap must be zero or more at your first time, and negative at your second."
            )
        })
    })
}

fn moving_brick() -> impl Strategy<Value = RigidBody> {
    (vector(0.4), point(1.0), turn(), vector(3.0), vector(3.0)).prop_map(
        |(size, at, turn, v, spin)| {
            let mut body =
                RigidBody::new(&MassProperties::cuboid(size.add_scalar(0.9), 2.0).unwrap())
                    .unwrap();
            (body.position, body.orientation, body.velocity) = (at, turn, v);
            body.set_spin(spin);
            body
        },
    )
}

/// After the impulse they part at `e` times the speed at which they met, and have gained no energy.
pub fn two_body_impulse(candidate: Impulse) -> Verdict {
    let inputs = (
        prop::option::weighted(0.7, moving_brick()),
        moving_brick(),
        point(1.0),
        direction(),
        share(),
    );
    for_all(300, inputs, |(mut a, mut b, point, n, e)| {
        let measure = |a: Option<RigidBody>, b: RigidBody| {
            let (v, energy) =
                a.map_or((V::zeros(), 0.0), |a| (a.velocity_at(point), a.kinetic_energy()));
            (n.dot(&(b.velocity_at(point) - v)), energy + b.kinetic_energy())
        };
        let ((before, energy), size) = (measure(a, b), candidate(a.as_ref(), &b, point, n, e));
        b.apply_impulse(n * size, point);
        a.iter_mut().for_each(|a| a.apply_impulse(n * -size, point));
        let (after, left) = measure(a, b);
        let what = format!("They were parting at {before:.4}. Afterwards that speed");
        close(&what, after, before.max(-e * before), 1e-3)?;
        ensure(left <= energy * 1.0001, || format!("The energy rose from {energy} to {left}."))
    })
}

#[cfg(test)]
mod tests {
    use rasterbook::geometry::Ray;
    use rasterbook::math::plane::Plane;

    use super::*;

    #[track_caller]
    fn must(verdict: Verdict) {
        verdict.unwrap_or_else(|why| panic!("{why}"));
    }

    fn still() -> UnitQuaternion<f32> {
        UnitQuaternion::identity()
    }

    #[test]
    fn a_particle_meets_a_plane_where_its_path_does() {
        must(for_all(200, (direction(), point(2.0), vector(200.0)), |(normal, p, v)| {
            let plane = Plane { point: P::origin(), normal };
            let (before, after) = (normal.dot(&p.coords), normal.dot(&(p + v * DT).coords));
            let Some((t, at)) = meet_plane(p, v, &plane, DT) else {
                return ensure(after >= before.min(0.0) - 1e-5, || "It went through.".into());
            };
            ensure((0.0..=DT).contains(&t) && after < 1e-5, || format!("It cannot meet at {t}."))?;
            close("Its height then", normal.dot(&(p + v * t).coords), before.min(0.0), 1e-5)?;
            close("The height of the place", normal.dot(&at.coords), 0.0, 1e-5)
        }));
        assert_eq!(linear_impact(2.0, 0.5, 0.75, -0.25), Some(2.375));
        for (before, after) in [(1.0, 0.5), (-1.0, -2.0), (0.0, 0.0), (f64::NAN, -1.0)] {
            assert_eq!(linear_impact(0.0, 1.0, before, after), None);
        }
        let [clear, sunk] = bisect_impact(&|t| 0.7 - t, [0.0, 1.0], f64::NAN).unwrap();
        assert_eq!((clear, sunk), (0.7, 0.7f64.next_up()));
    }

    #[test]
    fn bounding_volumes_hold_their_points_and_miss_no_overlap() {
        let ways = [V::x(), V::y(), V::z(), V::new(1.0, 1.0, 0.0), V::new(1.0, -1.0, 1.0)];
        must(for_all(300, (flat_sided(), flat_sided(), point(1.8), turn()), |(a, b, at, turn)| {
            let (a, b) = (placed(&a, P::origin(), still()), placed(&b, at, turn));
            let points =
                [&a, &b].map(|s| s.corners.iter().map(|c| P::from(c.cast())).collect::<Vec<_>>());
            let balls = points.each_ref().map(|p| BoundingSphere::of(p).unwrap());
            let slabs = points.each_ref().map(|p| Slabs::of(p, &ways).unwrap());
            let boxes = [&a, &b].map(|s| s.shape.part(0).bounds(&s.pose));
            let farthest =
                points[1].iter().map(|p| (p - balls[1].center).norm()).fold(0.0, f32::max);
            close("The radius", balls[1].radius, farthest, 1e-6)?;

            let widest = |ways: &[V]| {
                let both = ways.iter().flat_map(|way| [way.cast(), -way.cast::<f64>()]);
                both.map(|way| gap_along(&a, &b, way)).fold(f64::MIN, f64::max)
            };
            let between =
                (balls[0].center - balls[1].center).norm() - balls[0].radius - balls[1].radius;
            let truth = brute_gap(&a, &b);
            for (name, says, gap) in [
                ("spheres", balls[0].overlaps(&balls[1]), between.into()),
                ("boxes", boxes[0].overlaps(&boxes[1]), widest(&ways[..3])),
                ("slabs", slabs[0].overlaps(&slabs[1]), widest(&ways)),
            ] {
                let right = (gap.abs() < 1e-5 || says == (gap < 0.0)) && (says || truth > -1e-5);
                ensure(right, || format!("The {name} say {says}, with a gap of {gap}."))?;
            }
            Ok(())
        }));
        let lost = [P::new(f32::NAN, 0.0, 0.0)];
        assert!(BoundingSphere::of(&lost).is_none() && Slabs::of(&lost, &ways).is_none());
    }

    #[test]
    fn the_tree_finds_the_pairs_that_brute_force_does() {
        let half = prop_oneof![1 => Just(V::zeros()), 4 => Just(V::repeat(0.5)), 8 => vector(1.0), 1 => vector(300.0)];
        let at = prop_oneof![point(9.0), point(4.0).prop_map(|p| p.map(f32::round))];
        let one =
            (at, half).prop_map(|(at, half)| Bounds { min: at - half.abs(), max: at + half.abs() });
        let count = prop::sample::select(vec![0, 1, 2, 8, 9, 63, 64, 65, 130, 513]);
        must(for_all(
            30,
            count.prop_flat_map(move |n| prop::collection::vec(one.clone(), n)),
            |mut boxes| {
                let n = boxes.len();
                let meet = |a: &Bounds, b: &Bounds| a.min.sup(&b.min) <= a.max.inf(&b.max);
                let all = (0..n).flat_map(|a| (a + 1..n).map(move |b| [a, b]));
                let truth: Vec<_> = all.filter(|&[a, b]| meet(&boxes[a], &boxes[b])).collect();
                let mut found = overlapping_pairs(&boxes);
                found.sort_unstable();
                ensure(found == truth, || {
                    format!("It found {} pairs of {}.", found.len(), truth.len())
                })?;

                let mut tree = Tree::new(&boxes, (0..n as u32).step_by(2).collect());
                boxes.reverse();
                tree.refit(&boxes);
                let endless =
                    Bounds { min: [f32::NEG_INFINITY; 3].into(), max: [f32::INFINITY; 3].into() };
                boxes.iter().take(9).chain([&endless]).try_for_each(|probe| {
                    let mut found = Vec::new();
                    tree.search(probe, |k| found.push(k));
                    found.sort_unstable();
                    let truth = (0..n).step_by(2).filter(|&k| meet(probe, &boxes[k]));
                    ensure(truth.eq(found), || "A search went wrong after a refit.".into())
                })
            },
        ));
    }

    /// The hull is convex, its corners are among the points, and it reaches as far as they do.
    fn check_hull(points: &[P], tolerance: f64) -> Verdict {
        let shape = Shape::hull(points).map_err(|why| why.to_string())?;
        let (part, center) = (shape.part(0), exact(shape.center()));
        let solid = part.polyhedron().unwrap();
        let points: Vec<D> = points.iter().map(|&p| exact(p) - center).collect();
        let near = tolerance * points.iter().map(D::norm).fold(0.0, f64::max);
        // A point within 2⁻¹⁷ of the width of every face is dropped, and a sharp rim magnifies that.
        let [inner, outer] = shape.radii().map(f64::from);
        let rim = 2.0 * outer / 131072.0 * outer / inner;
        for &corner in solid.corners {
            ensure(points.iter().any(|p| (p - exact(corner)).norm() <= near), || {
                format!("{corner} is new.")
            })?;
        }

        for face in solid.faces {
            let top = points.iter().map(|p| p.dot(&face.normal.cast())).fold(f64::MIN, f64::max);
            close("The points' height over a face", top - f64::from(face.offset), 0.0, near + rim)?;
            close(
                "The corners' height over a face",
                face.height(solid.support(face.normal)),
                0.0,
                near,
            )?;
            ensure(solid.ring(face).count() >= 3, || "A face has no area.".into())?;
            solid
                .ring(face)
                .try_for_each(|p| close("A corner's height", face.height(p), 0.0, near))?;
        }
        // No face or edge is missing: from just over any face, the surface is as near as that face.
        for face in solid.faces.iter().take(60) {
            let middle = solid.ring(face).map(exact).sum::<D>() / solid.ring(face).count() as f64;
            let p = P::from(middle.cast() + face.normal * (0.1 * near / tolerance) as f32);
            close(
                "The distance",
                (p - nearest_on_surface(&solid, p).0).norm(),
                face.height(p),
                2.0 * near,
            )?;
            let mut sides = solid.sides(face).map(|[a, b]| a.lerp(&b, 0.4));
            sides.try_for_each(|p| {
                close(
                    "A side's distance",
                    (p - nearest_on_surface(&solid, p).0).norm(),
                    0.0,
                    2.0 * near,
                )
            })?;
        }
        points.iter().take(200).filter_map(|p| p.try_normalize(0.0)).try_for_each(|way| {
            let top = points.iter().map(|p| p.dot(&way)).fold(f64::MIN, f64::max);
            close("Its reach", exact(solid.support(way.cast())).dot(&way), top, near + rim)
        })?;
        shape.mass_properties(1.0).map(drop).map_err(|why| why.to_string())
    }

    #[test]
    fn a_hull_is_the_least_convex_solid_round_its_points() {
        let tetrahedron = [P::origin(), V::x().into(), V::y().into(), V::z().into()];
        let lattice = point(2.4).prop_map(|p| p.map(f32::round) * 0.5);
        let clouds = prop_oneof![
            prop::collection::vec(point(1.0), 0..40),
            prop::collection::vec(lattice, 0..80),
            prop::collection::vec(direction().prop_map(P::from), 20..60),
            prop::collection::vec((-2.0..2.0f32).prop_map(|t| P::new(t, t, 0.0)), 0..20),
            prop::collection::vec(point(2.0).prop_map(|p| P::new(p.x, p.y, 0.0)), 0..30),
            (3..48usize, 1.0..2.0f32).prop_map(|(sides, half)| cylinder(sides, 2.0, half)),
        ];
        let stretch = prop::sample::select(vec![
            [1.0; 3],
            [1.0; 3],
            [1.0, 0.002, 1.0],
            [1.0, 0.02, 0.02],
            [300.0; 3],
        ]);
        let far = prop_oneof![3 => Just(V::zeros()), 1 => vector(100.0)];
        must(for_all(200, (clouds, stretch, turn(), far), |(cloud, stretch, turn, far)| {
            let twice = cloud.iter().chain(&tetrahedron).chain(cloud.iter().take(5));
            let points =
                twice.map(|p| P::from(turn * p.coords.component_mul(&V::from(stretch)) + far));
            check_hull(&points.collect::<Vec<_>>(), 2e-4)
        }));
    }

    #[test]
    fn a_very_round_hull_keeps_its_most_telling_corners() {
        let ball = shapes::icosphere(4);
        must(check_hull(ball.positions(), 0.01));
        let hull = Hull::of(ball.positions()).unwrap();
        assert_eq!(hull.polyhedron().corners.len(), Hull::MOST_CORNERS);
    }

    #[test]
    fn flat_and_non_finite_shapes_are_refused() {
        let tilt = UnitQuaternion::new(V::new(0.3, 0.5, 0.7));
        let disc: Vec<_> = cylinder(9, 1.0, 0.0).iter().map(|p| tilt * p).collect();
        let line: Vec<_> = (0..9).map(|k| tilt * P::new(k as f32, 0.0, 0.0)).collect();
        for points in [&disc[..], &line, &[], &[P::origin(); 5], &cylinder(3, 1.0, 1.0)[..3]] {
            assert_eq!(Shape::hull(points), Err(ShapeError::Flat));
        }
        for bad in [f32::NAN, f32::INFINITY, -1e30] {
            let mut points = cylinder(4, 1.0, 1.0);
            points[5].y = bad;
            assert_eq!(Shape::hull(&points), Err(ShapeError::Vertex(5)));
            assert!(Shape::sphere(bad).is_err() && Shape::cuboid([1.0, bad, 1.0]).is_err());
        }
        assert!(
            Shape::sphere(0.0).is_err()
                && ClosedMesh::new(&shapes::floor(), &Pose::at([0.0; 3])).is_err()
        );
    }

    #[test]
    fn a_convex_solid_contains_what_its_surface_winds_round() {
        must(for_all(300, (flat_sided(), flat_sided(), point(0.9), turn()), |(a, b, at, turn)| {
            let (a, b) = (placed(&a, P::origin(), still()), placed(&b, at, turn));
            let parts = [a.shape.part(0), b.shape.part(0)];
            let [of_a, of_b] = parts.each_ref().map(|part| part.polyhedron().unwrap());
            let agree = |says: bool, depth: f64| {
                ensure(depth.abs() < 1e-4 || says == (depth < 0.0), || {
                    format!("It says {says} at {depth}.")
                })
            };
            agree(contains_point(&of_a, at), a.distance(exact(at)))?;
            let depths = [(&a, &b), (&b, &a)]
                .map(|(a, b)| b.corners.iter().map(|&p| a.distance(p)).fold(f64::MAX, f64::min));
            agree(corner_inside(&of_a, &of_b, &b.pose).is_some(), depths[0].min(depths[1]))
        }));
    }

    fn two_kinds() -> BoxedStrategy<(Kind, Kind)> {
        let moves =
            |(a, b): &(Kind, Kind)| !matches!((a, b), (Kind::Triangle(_), Kind::Triangle(_)));
        (any_kind(), any_kind()).prop_filter("scenery never meets scenery", moves).boxed()
    }

    fn manifold(a: &Placed, b: &Placed, reach: Reach) -> Manifold {
        collide((&a.shape.part(0), &a.pose), (&b.shape.part(0), &b.pose), reach)
    }

    #[test]
    fn collide_agrees_with_brute_force_for_every_pair_of_shapes() {
        let at = prop_oneof![4 => point(1.0), 1 => point(1.2).prop_map(|p| (p * 2.0).map(f32::round) / 2.0)];
        let reach =
            prop::sample::select(vec![Reach::TOUCHING, Reach { margin: 0.02, slop: 0.002 }]);
        let depth = prop::option::weighted(0.6, -0.02..0.03f32);
        must(for_all(
            1200,
            (two_kinds(), turn(), turn(), at, depth, reach),
            |((a, kind), first, turn, at, depth, reach)| {
                let (a, mut b) = (placed(&a, P::origin(), first), placed(&kind, at, turn));
                if let Some(depth) = depth {
                    // Most contacts in a simulation are shallow, so move them until they barely touch.
                    let Manifold { normal, gap, .. } = manifold(&a, &b, Reach::TOUCHING);
                    b = placed(&kind, at - normal * (gap + depth), turn);
                }
                let (found, truth, slop) =
                    (manifold(&a, &b, reach), brute_gap(&a, &b), f64::from(reach.slop));
                let normal = found.normal.cast::<f64>();
                close("The normal's length", normal.norm(), 1.0, 1e-4)?;
                close("The gap on the normal", found.gap, gap_along(&a, &b, normal), 2e-4)?;
                if truth < 0.0 {
                    close("The overlap", found.gap, truth, 4.0 * slop + 2e-4)?;
                }
                let touches = found.touches();
                ensure(truth > -slop - 2e-4 || !touches.is_empty(), || {
                    format!("They overlap by {truth}, but have no point.")
                })?;
                touches.iter().try_for_each(|touch| {
                    let (on_a, gap) = (touch.arm.cast::<f64>(), f64::from(touch.gap));
                    ensure(touch.gap <= reach.margin && touch.gap >= found.gap - 2e-4, || {
                        format!("A point has the gap {gap}.")
                    })?;
                    ensure(gap >= truth.min(0.0) - 4.0 * slop - 2e-4, || {
                        "A point is too deep.".into()
                    })?;
                    close("A point's distance from the first", a.distance(on_a), 0.0, 3e-4)?;
                    // Two edges that are still apart may pass nearest beyond the end of one.
                    if touches.len() == 1
                        && gap > 0.0
                        && touch.gap == found.gap
                        && a.radius + b.radius == 0.0
                    {
                        return Ok(());
                    }
                    // A crossing of edges keeps spare points from a face whose normal is up to 46° off.
                    let is_crossing = touches[0].gap == found.gap && a.radius + b.radius == 0.0;
                    let is_spare = is_crossing && *touch != touches[0];
                    let slant = if is_spare { 1.05 * gap.abs() } else { 0.0 };
                    close(
                        "A point's distance from the second",
                        b.distance(on_a + normal * gap),
                        0.0,
                        3e-4 + slant,
                    )
                })
            },
        ));
    }

    #[test]
    fn a_ball_that_is_centred_on_an_edge_leaves_outwards() {
        let prism = placed(&Kind::Hull(cylinder(4, 0.5, 0.7140735)), P::origin(), still());
        for at in [[0.0, 0.0, -0.5], [0.0, 0.0, 0.5], [-0.5, 0.0, 0.0], [0.5, 0.7140735, 0.0]] {
            let ball = placed(&Kind::Ball(0.1), at.into(), still());
            let normal = manifold(&prism, &ball, Reach::TOUCHING).normal.cast();
            must(close("The gap on the normal", gap_along(&prism, &ball, normal), -0.1, 1e-5));
        }
    }

    #[test]
    fn looking_ahead_stops_every_hit_and_no_near_miss() {
        let reach = Reach { margin: 0.02, slop: 0.002 };
        let inputs = (two_kinds(), turn(), turn(), direction(), point(1.3), 2.0..30.0f32);
        must(for_all(250, inputs, |((a, kind), first, turn, way, aim, far)| {
            let (a, mut b) = (placed(&a, P::origin(), first), placed(&kind, aim - way * 4.5, turn));
            let (start, travel) = (b.pose, way * far);
            let (found, when) = collide_ahead(
                (&a.shape.part(0), &a.pose),
                (&b.shape.part(0), &start),
                travel,
                reach,
            );
            let mut now = 0.0;
            let mut gap_at = |t: f64| {
                let shift = travel.cast() * (t - std::mem::replace(&mut now, t));
                b.corners
                    .iter_mut()
                    .chain(b.triangles.as_flattened_mut())
                    .for_each(|p| *p += shift);
                brute_gap(&a, &b)
            };
            // The gap is convex in time, so each comparison rules out nearly half of the path.
            let [mut low, mut high] = [0.0, 1.0];
            for _ in 0..16 {
                let [early, late] = [0.49, 0.51].map(|share| low + (high - low) * share);
                if gap_at(early) < gap_at(late) { high = late } else { low = early }
            }
            let (least, closing) = (gap_at(low), -found.normal.dot(&travel));
            // A solver lets them close by the gap of the nearest point, and no more.
            let allowed = found.touches().iter().map(|touch| touch.gap).fold(f32::MAX, f32::min);
            if least > 0.005 {
                return ensure(closing <= allowed + reach.slop, || {
                    format!("They miss by {least}, but hit a ghost: {found:?}")
                });
            }
            if least < -0.01 {
                ensure(closing > allowed, || {
                    format!("They overlap by {least} on the way, unseen: {found:?}")
                })?;
                let stop = gap_at(f64::from(allowed / closing));
                ensure(stop > -0.01, || format!("They are stopped at a gap of {stop}: {found:?}"))?;
                close("The gap when the plane was taken", gap_at(when.into()), 0.0, 0.01)?;
            }
            Ok(())
        }));
    }

    /// Where the line from `p` along `way` meets a triangle's plane, and how far within its rim.
    fn solve(&[a, b, c]: &[D; 3], p: D, way: D) -> Option<(f64, f64)> {
        let s = Matrix3::from_columns(&[-way, b - a, c - a]).lu().solve(&(p - a))?;
        Some((s.x, s.y.min(s.z).min(1.0 - s.y - s.z)))
    }

    #[test]
    fn a_ray_strikes_where_marching_along_it_arrives() {
        let way = prop_oneof![3 => direction(), 1 => (0..3usize).prop_map(|k| V::ith(k, 1.0))];
        must(for_all(
            300,
            (any_kind(), turn(), point(0.7), way, -1.0..4.0f32),
            |(kind, turn, aim, direction, back)| {
                let (solid, ray) = (
                    placed(&kind, P::new(0.1, 0.2, 0.0), turn),
                    Ray { origin: aim - direction * back, direction },
                );
                let found = cast_ray(&ray, &solid.shape.part(0), &solid.pose);
                let distance = |t: f64| solid.distance(exact(ray.origin) + direction.cast() * t);
                if distance(0.0) < 1e-4 {
                    return ensure(distance(0.0) > -1e-4 || found.is_none(), || {
                        "It struck from inside.".into()
                    });
                }
                // A stride as long as the distance to the surface cannot cross it.
                let mut t = 0.0;
                for _ in 0..60 {
                    t = (t + (distance(t) - 1e-9).max(0.0)).min(20.0);
                }
                let Some(Strike { distance: far, normal }) = found else {
                    return ensure(distance(t) > 1e-7, || format!("It missed the surface at {t}."));
                };
                close("The strike's distance from the surface", distance(far.into()), 0.0, 1e-4)?;
                ensure(normal.dot(&direction) <= 0.0 && t < f64::from(far) + 1e-3, || {
                    "It struck the far side.".into()
                })?;
                close(
                    "The plane of its normal",
                    normal.dot(&ray.at(far).coords),
                    solid.reach(normal.cast()),
                    1e-4,
                )
            },
        ));
    }

    #[test]
    fn an_edge_passes_through_a_face_where_three_equations_say() {
        must(for_all(
            500,
            ([point(1.0), point(1.0)], [point(1.0), point(1.0), point(1.0)]),
            |(edge, face)| {
                let [p, q] = edge.map(exact);
                let Some((t, within)) = solve(&face.map(exact), p, q - p) else { return Ok(()) };
                match edge_through_face(edge, face) {
                    None => ensure(within.min(t).min(1.0 - t) < 1e-9, || "It was missed.".into()),
                    Some(at) if within.min(t).min(1.0 - t) < -1e-9 => {
                        Err(format!("{at} is not in both."))
                    }
                    Some(at) => all_close("The point", at.iter(), p.lerp(&q, t).iter(), 1e-5),
                }
            },
        ));
    }

    #[test]
    fn closed_meshes_overlap_when_their_cells_do() {
        let cell = Kind::Box(V::repeat(4.0));
        let few = || {
            prop::collection::vec(0..27u32, 1..5)
                .prop_map(|bits| bits.iter().fold(0, |all, bit| all | 1 << bit))
        };
        must(for_all(60, (few(), few(), point(3.0), turn()), |(a, b, at, turn)| {
            let build = |cells: u32, pose: Pose, turn| {
                let corners = blocks(cells).1.concat();
                let triangles: Vec<_> =
                    (0..corners.len() as u32 / 3).map(|k| [0, 1, 2].map(|i| 3 * k + i)).collect();
                let mesh =
                    Mesh::new(corners.iter().map(|p| p - V::repeat(6.0)), triangles).unwrap();
                let middle =
                    |k: u32| P::from([k % 3, k / 3 % 3, k / 9].map(|c| 4.0 * c as f32 - 4.0));
                let cubes = (0..27)
                    .filter(|k| cells >> k & 1 == 1)
                    .map(|k| placed(&cell, pose.apply(middle(k)), turn));
                (ClosedMesh::new(&mesh, &pose).unwrap(), cubes.collect::<Vec<_>>())
            };
            let (a, b) =
                (build(a, Pose::at([0.0; 3]), still()), build(b, Pose::new(at, turn), turn));
            let gap =
                a.1.iter()
                    .flat_map(|a| b.1.iter().map(|b| brute_gap(a, b)))
                    .fold(f64::MAX, f64::min);
            ensure(gap.abs() < 1e-4 || a.0.overlaps(&b.0) == (gap < 0.0), || {
                format!("The gap is {gap}.")
            })
        }));

        // From every vertex of a ring, step back along the ray, so that it runs through that vertex.
        let ring = ClosedMesh::new(&shapes::torus(0.4, 10), &Pose::at([0.0; 3])).unwrap();
        let triangles: Vec<_> = ring.triangles().iter().map(|t| t.map(exact)).collect();
        for p in ring.triangles().iter().flat_map(|t| [0.13, 0.9].map(|back| t[0] - V::x() * back))
        {
            if triangles.iter().all(|t| distance_to_triangle(t, exact(p)) > 1e-5) {
                assert_eq!(ring.contains(p), winding(&triangles, exact(p)) > 0.5, "at {p}");
            }
        }
        let small = |at: [f32; 3]| {
            ClosedMesh::new(&Shape::cuboid([0.1; 3]).unwrap().mesh(), &Pose::at(at)).unwrap()
        };
        assert!(ring.overlaps(&small([0.0, 0.0, 1.0])) && small([0.0, 0.0, 1.0]).overlaps(&ring));
        assert!(!ring.overlaps(&small([0.0; 3])));
    }

    /// A ball of 1 kg, whose lowest point is at this height over a floor.
    fn dropped(height: f32, restitution: f32) -> Arena {
        let mut arena = Arena { restitution, ..Arena::default() };
        arena.fixed.push((Shape::cuboid([20.0, 0.5, 20.0]).unwrap(), Pose::at([0.0, -0.5, 0.0])));
        let ball = Shape::sphere(0.25).unwrap();
        let density = 1.0 / ball.mass_properties(1.0).unwrap().mass;
        arena.add(ball, density).unwrap().position.y = height;
        arena
    }

    #[test]
    fn a_dropped_ball_gets_past_the_end_of_its_bounces() {
        let end = settling_time(1.0, 9.81, 0.8).unwrap();
        must(close("The settling time", end, 4.063712769, 1e-9));
        assert_eq!(settling_time(1.0, 9.81, 1.0), None);
        let (mut arena, mut times) = (dropped(1.0, 0.8), Vec::new());
        for step in 0..360 {
            let impacts = arena.step(Response::Impulse, DT).unwrap();
            times.extend(impacts.iter().map(|impact| f64::from(step as f32 * DT + impact.time)));
        }
        // Each flight is 0.8 of the last, so four times any flight is still to come after it.
        assert_eq!(times.len(), 21, "{times:?}");
        for pair in times[..12].windows(2) {
            must(close(
                "The end, as two bounces foretell it",
                pair[1] + 4.0 * (pair[1] - pair[0]),
                end,
                1e-3,
            ));
        }
        assert!((end - 0.06..end).contains(&times[20]), "{times:?}");
        let ball = arena.bodies[0].1;
        assert!(ball.position.y.abs() < 1e-4 && ball.velocity.norm() < 1e-5, "{ball:?}");
    }

    #[test]
    fn backing_up_takes_impacts_in_their_order_and_lets_nothing_through() {
        // Equal balls swap speeds: the gaps of 0.2 and 0.1 close after 2 and 3 ms, and the wall's after 8.
        let mut arena = Arena { gravity: V::zeros(), restitution: 1.0, ..Arena::default() };
        arena.fixed.push((Shape::cuboid([0.1, 9.0, 9.0]).unwrap(), Pose::at([1.35, 0.0, 0.0])));
        for x in [0.7, 0.4, 0.0] {
            arena.add(Shape::sphere(0.1).unwrap(), 1.0).unwrap().position.x = x;
        }
        arena.bodies[2].1.velocity.x = 100.0;
        let impacts = arena.step(Response::Impulse, DT).unwrap();
        let times: Vec<_> = impacts.iter().map(|impact| impact.time * 1e3).collect();
        must(all_close("The times in ms", &times, &[2.0, 3.0, 8.0, 13.0, 14.0], 5e-3));
        must(close("The first ball's speed", arena.bodies[2].1.velocity.x, -100.0, 1e-3));
    }

    #[test]
    fn impacts_keep_both_momenta_and_never_add_energy() {
        let body = || (flat_sided(), turn(), vector(0.5), vector(3.0));
        let blows = Cell::new(0);
        must(for_all(
            16,
            ([body(), body(), body()], share(), any::<bool>()),
            |(bodies, e, falls)| {
                let mut arena = dropped(0.2, e);
                if !falls {
                    (arena.fixed, arena.gravity) = (Vec::new(), V::zeros());
                }
                for (k, (kind, turn, miss, spin)) in bodies.into_iter().enumerate() {
                    let body = arena.add(placed(&kind, P::origin(), turn).shape, 2.0).unwrap();
                    let out = UnitQuaternion::new(V::y() * 2.1 * k as f32) * V::x() * 2.2;
                    (body.position, body.orientation, body.velocity) =
                        (P::from(out + V::y() * 1.6), turn, miss - out * 1.5);
                    body.set_spin(spin);
                }
                let momenta = |arena: &Arena| {
                    let each = arena
                        .bodies
                        .iter()
                        .map(|(_, b)| (b.momentum(), b.angular_momentum_about(P::origin())));
                    let (p, l) = each.fold((V::zeros(), V::zeros()), |sum, next| {
                        (sum.0 + next.0, sum.1 + next.1)
                    });
                    // A level floor can change only three of the six.
                    if falls { vec![p.x, p.z, l.y] } else { p.iter().chain(&l).copied().collect() }
                };
                let (first, scale) = (momenta(&arena), arena.energy());
                for _ in 0..70 {
                    let before = arena.energy();
                    blows.set(blows.get() + arena.step(Response::Impulse, DT).unwrap().len());
                    ensure(arena.energy() <= before + 1e-4 * scale, || {
                        format!("The energy rose from {before} to {}.", arena.energy())
                    })?;
                }
                all_close("The momenta", &momenta(&arena), &first, 2e-3)
            },
        ));
        assert!(blows.get() > 50);
    }

    #[test]
    fn a_tumbling_brick_comes_to_rest_on_a_face() {
        must(for_all(6, (turn(), 0.0..0.7f32), |(turn, e)| {
            let mut arena = Arena { bodies: Vec::new(), ..dropped(0.0, e) };
            let brick = arena.add(Shape::cuboid([0.5; 3]).unwrap(), 8.0).unwrap();
            (brick.position.y, brick.orientation) =
                (0.6, turn * UnitQuaternion::new(V::new(0.2, 0.0, 0.1)));
            (0..300).for_each(|_| drop(arena.step(Response::Impulse, DT).unwrap()));
            close("Its height", arena.bodies[0].1.position.y, 0.0, 1e-3)?;
            close("Its speed", arena.bodies[0].1.velocity.norm(), 0.0, 1e-3)
        }));
    }

    #[test]
    fn a_penalty_is_a_spring_that_only_pushes_and_turns_what_it_lifts() {
        let spring = Penalty { stiffness: 1000.0, damping: 20.0 };
        let mut arena = dropped(0.1, 0.0);
        (0..1800).for_each(|_| drop(arena.step(Response::Penalty(spring), 1e-3).unwrap()));
        must(close("The depth at rest, mg/k,", -arena.bodies[0].1.position.y, 0.00981, 1e-5));
        assert_eq!(spring.force(P::new(0.0, -0.01, 0.0), P::origin(), V::y()), V::zeros());

        // Undamped, it sinks by v √(m/k) and gives back all its speed.
        let (mut arena, mut deepest) = (Arena { gravity: V::zeros(), ..dropped(0.0, 0.0) }, 0.0f32);
        arena.bodies[0].1.velocity.y = -2.0;
        for _ in 0..200 {
            arena.step(Response::Penalty(Penalty { damping: 0.0, ..spring }), 1e-3).unwrap();
            deepest = deepest.max(-arena.bodies[0].1.position.y);
        }
        must(all_close(
            "The depth and speed",
            &[deepest, arena.bodies[0].1.velocity.y],
            &[0.06325, 2.0],
            1e-3,
        ));

        for (response, turns) in [(Response::Penalty(spring), true), (Response::Kinematic, false)] {
            let mut arena = Arena { bodies: Vec::new(), ..dropped(0.0, 0.5) };
            let plank = arena.add(Shape::cuboid([1.0, 0.1, 0.3]).unwrap(), 30.0).unwrap();
            plank.orientation = UnitQuaternion::new(V::z() * 0.3);
            (0..170).for_each(|_| drop(arena.step(response, 1e-3).unwrap()));
            assert_eq!(arena.bodies[0].1.spin().z < -0.1, turns);
            assert!(turns || arena.bodies[0].1.velocity.y > -0.5);
        }
    }

    #[test]
    fn the_kinematic_response_parts_bodies_and_ignores_their_masses() {
        let state = |arena: &Arena, k: usize| {
            let body = &arena.bodies[k].1;
            [body.position.y, body.velocity.y]
        };
        // The step leaves it 1 cm into the floor.
        let mut arena = Arena { gravity: V::zeros(), ..dropped(0.01, 0.5) };
        arena.bodies[0].1.velocity.y = -2.0;
        arena.step(Response::Kinematic, 0.01).unwrap();
        must(all_close("Its height and speed", &state(&arena, 0), &[0.0, 1.0], 1e-5));

        // The step leaves them at 5.01 and 5.47, so each goes back 2 cm. Their mean velocity stays at −1.
        for (e, density) in [(1.0, 15.0), (0.5, 15.0), (0.0, 15.0), (0.5, 1500.0)] {
            let mut arena = Arena { gravity: V::zeros(), ..dropped(5.0, e) };
            arena.bodies[0].1.velocity.y = 1.0;
            let upper = arena.add(Shape::sphere(0.25).unwrap(), density).unwrap();
            (upper.position.y, upper.velocity.y) = (5.5, -3.0);
            arena.step(Response::Kinematic, 0.01).unwrap();
            must(all_close("The lower", &state(&arena, 0), &[4.99, -1.0 - 2.0 * e], 1e-5));
            must(all_close("The upper", &state(&arena, 1), &[5.49, -1.0 + 2.0 * e], 1e-5));
        }
    }

    #[test]
    fn an_arena_names_what_is_wrong() {
        assert_eq!(
            dropped(1.0, 1.5).step(Response::Impulse, DT),
            Err(ArenaError::Setting("restitution", 1.5))
        );
        assert_eq!(
            dropped(1.0, 0.5).step(Response::Impulse, -1.0),
            Err(ArenaError::Setting("step", -1.0))
        );
        assert_eq!(
            dropped(f32::NAN, 0.5).step(Response::Kinematic, DT),
            Err(ArenaError::NotFinite(0))
        );
    }
}
