//! Chapter 4: triangles.
//!
//! Most laws choose the weights first and build the point from them, so the answer is known.

use proptest::prelude::*;
use rasterbook::math::{self, Matrix3, Point2, Point3, Vector2, Vector3};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/04-triangles/mod.rs"]
mod chapter;

crate::hold!("04-triangles":
    weights_by_areas => WEIGHTS_BY_AREAS,
    triangle_contains => TRIANGLE_CONTAINS,
    weights_by_dots => WEIGHTS_BY_DOTS,
    triangle_contains_3d => TRIANGLE_CONTAINS_3D,
    winding_number => WINDING_NUMBER,
    tetrahedron_weights => TETRAHEDRON_WEIGHTS,
);

type Flat = Point2<f32>;
type Spatial = Point3<f32>;
type Weigh<P, const N: usize> = fn([P; N], P) -> Option<[f32; N]>;

/// Up to four corners, and the weights of all but the first.
#[derive(Clone, Copy, Debug)]
struct Mixture {
    corners: [[f32; 3]; 4],
    weights: [f32; 3],
    /// Multiplies every coordinate. It is a power of two, so it rounds nothing.
    scale: f32,
}

/// Half have whole corners and weights in quarters. Then all is exact: many are degenerate, and many
/// points are on an edge or a corner.
fn mixture() -> BoxedStrategy<Mixture> {
    use prop::array::{uniform3, uniform4};
    let exact = (
        uniform4(uniform3((-1..=1).prop_map(|k| k as f32))),
        uniform3((-2..=5).prop_map(|k| k as f32 / 4.0)),
    );
    let anywhere = (uniform4(uniform3(-2.0..2.0f32)), uniform3(-0.5..1.25f32));
    (prop_oneof![exact, anywhere], prop::sample::select(vec![1.0, 1.0 / 1024.0, 1024.0]))
        .prop_map(|((corners, weights), scale)| Mixture { corners, weights, scale })
        .boxed()
}

/// A mixture, worked out for a triangle in the plane, a triangle in space or a tetrahedron.
struct Case {
    corners: [Spatial; 4],
    p: Spatial,
    weights: Vec<f32>,
    /// Twice the area or six times the volume, before scaling.
    size: f64,
    exact: bool,
}

impl Mixture {
    /// The case of the first `count` corners, with the first `axes` coordinates of each.
    fn case(&self, count: usize, axes: usize) -> Case {
        let corners = self
            .corners
            .map(|c| Vector3::from_fn(|k, _| if k < axes { f64::from(c[k]) } else { 0.0 }));
        let [u, v, w] = [1, 2, 3].map(|k| corners[k] - corners[0]);
        let size = if count == 3 {
            u.cross(&v).norm()
        } else {
            Matrix3::from_columns(&[u, v, w]).determinant().abs()
        };
        let mut weights = self.weights[..count - 1].to_vec();
        weights.insert(0, 1.0 - weights.iter().sum::<f32>());
        let p: Vector3<f64> =
            corners.iter().zip(&weights).map(|(c, &share)| c * f64::from(share)).sum();
        let place = |c: Vector3<f64>| Point3::from(c.cast::<f32>() * self.scale);
        let exact = self
            .corners
            .as_flattened()
            .iter()
            .chain(&self.weights)
            .all(|c| (4.0 * c).fract() == 0.0);
        Case { corners: corners.map(place), p: place(p), weights, size, exact }
    }
}

impl Case {
    fn triangle(&self) -> [Spatial; 3] {
        [0, 1, 2].map(|k| self.corners[k])
    }

    fn flat(&self) -> [Flat; 3] {
        self.triangle().map(|corner| corner.xy())
    }

    /// The unit normal of the triangle, or zero.
    fn normal(&self) -> Vector3<f32> {
        let [a, b, c] = self.triangle();
        (b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or_default()
    }

    /// Between flat and well shaped, right answers may differ.
    fn judge(&self, found: Option<&[f32]>) -> Verdict {
        match found {
            Some(found) if self.size == 0.0 => Err(format!("The corners enclose nothing, so the answer should be None, not {found:?}.")),
            _ if self.size < 0.9 => Ok(()),
            None => Err("The answer is None, but the corners are well spread. Is a threshold blind to their scale?".into()),
            Some(found) => all_close(&format!("For p = {:?}, the answer", self.p.coords.as_slice()), found, &self.weights, 1e-3),
        }
    }

    /// Whether `p` is inside, unless rounding could decide that.
    fn inside(&self) -> Option<bool> {
        let least = self.weights.iter().copied().fold(1.0, f32::min);
        let clear = self.exact || self.size > 0.9 && least.abs() > 1e-3;
        clear.then_some(self.size > 0.0 && least >= 0.0)
    }
}

/// The weights that made a point are found again.
pub fn weights_by_areas(candidate: Weigh<Flat, 3>) -> Verdict {
    for_all(500, mixture(), |mixture| {
        let case = mixture.case(3, 2);
        case.judge(candidate(case.flat(), case.p.xy()).as_ref().map(|found| &found[..]))
    })
}

/// They are found again in space, even after the point is lifted off the plane.
pub fn weights_by_dots(candidate: Weigh<Spatial, 3>) -> Verdict {
    for_all(500, (mixture(), prop_oneof![Just(0.0), -2.0..2.0f32]), |(mixture, height)| {
        let mut case = mixture.case(3, 3);
        case.p += case.normal() * height * mixture.scale;
        case.judge(candidate(case.triangle(), case.p).as_ref().map(|found| &found[..]))
    })
}

/// And so are four.
pub fn tetrahedron_weights(candidate: Weigh<Spatial, 4>) -> Verdict {
    for_all(500, mixture(), |mixture| {
        let case = mixture.case(4, 3);
        case.judge(candidate(case.corners, case.p).as_ref().map(|found| &found[..]))
    })
}

/// The convex combinations are inside, border and all, and nothing else is.
pub fn triangle_contains(candidate: fn([Flat; 3], Flat) -> bool) -> Verdict {
    for_all(1000, mixture(), |mixture| {
        let case = mixture.case(3, 2);
        let found = candidate(case.flat(), case.p.xy());
        ensure(case.inside() != Some(!found), || {
            format!("The answer is {found} for the weights {:?}.", case.weights)
        })
    })
}

/// In space the point must also be near the plane.
pub fn triangle_contains_3d(candidate: fn([Spatial; 3], Spatial, f32) -> bool) -> Verdict {
    for_all(
        1000,
        (mixture(), prop::sample::select(vec![0.0, 0.05, -0.05, 0.2, -5.0f32])),
        |(mixture, height)| {
            let mut case = mixture.case(3, 3);
            case.exact &= height == 0.0;
            let found = candidate(
                case.triangle(),
                case.p + case.normal() * height * mixture.scale,
                0.1 * mixture.scale,
            );
            ensure(case.inside().map(|inside| inside && height.abs() < 0.1) != Some(!found), || {
                format!(
                    "The answer is {found} for the weights {:?}, {height} from the plane with a tolerance of 0.1.",
                    case.weights
                )
            })
        },
    )
}

/// Corners on a small grid, so that rays run through corners and along edges.
fn polygon(most: usize) -> BoxedStrategy<Vec<[i32; 2]>> {
    prop::collection::vec([0..7, 0..7], 0..=most).boxed()
}

fn flat([x, y]: [i32; 2]) -> Flat {
    Point2::new(x as f32, y as f32)
}

/// The turns made by someone who stands at `p` and watches a walk round the polygon, or `None` if
/// the walk passes through `p`.
fn turns_seen(corners: &[Flat], p: Flat) -> Option<i32> {
    let angles = (0..corners.len()).map(|k| {
        let (u, v) = (corners[k] - p, corners[(k + 1) % corners.len()] - p);
        (u.perp(&v) != 0.0 || u.dot(&v) > 0.0).then(|| u.perp(&v).atan2(u.dot(&v)))
    });
    Some((angles.sum::<Option<f32>>()? / std::f32::consts::TAU).round() as i32)
}

/// It is the sum of the angles that the edges subtend, in whole turns.
pub fn winding_number(candidate: fn(&[Flat], Flat) -> i32) -> Verdict {
    for_all(300, polygon(8), |corners| {
        let corners: Vec<_> = corners.into_iter().map(flat).collect();
        let (found, truth) =
            (|x, y| candidate(&corners, flat([x, y])), |x, y| turns_seen(&corners, flat([x, y])));
        let wrong = size(7, 7)
            .rect()
            .pixels()
            .find(|&(x, y)| truth(x, y).is_some_and(|turns| turns != found(x, y)));
        let Some((x, y)) = wrong else { return Ok(()) };
        let mark = |turns: i32| match turns {
            0 => '.',
            -1 => '-',
            1 => '+',
            _ => char::from_digit(turns.unsigned_abs(), 10).unwrap_or('?'),
        };
        let right = |x, y| truth(x, 6 - y).map_or('#', mark);
        let yours = |x, y| truth(x, 6 - y).map_or('#', |_| mark(found(x, 6 - y)));
        Err(format!(
            "At ({x}, {y}) the answer is {}, and should be {}. Below, y is up and # is on an edge.\n{}",
            found(x, y),
            truth(x, y).unwrap_or(0),
            pictures(7, 7, &[("yours", &yours), ("right", &right)])
        ))
    })
}

proptest! {
    #![proptest_config(cases(1000))]

    /// By Pick's theorem the area is the grid points inside, plus half those on the border, less 1.
    #[test]
    fn a_signed_area_counts_grid_points(corners in [[0..7, 0..7], [0..7, 0..7], [0..7, 0..7]]) {
        let triangle = corners.map(flat);
        let turns: Vec<_> = size(7, 7).rect().pixels().map(|(x, y)| turns_seen(&triangle, flat([x, y]))).collect();
        let count: f32 = turns.iter().map(|turns| turns.map_or(0.5, |turns| turns.abs() as f32)).sum();
        let sum = triangle.iter().map(|corner| corner.coords).sum::<Vector2<f32>>();
        let sign = turns_seen(&triangle.map(|corner| corner * 3.0), sum.into()).unwrap_or(0);
        prop_assert_eq!(math::triangle_area(triangle), sign as f32 * (count - 1.0));
    }

    #[test]
    fn weights_mix_any_affine_function_exactly(mixture in mixture(), slope in vector(1.0), start in -1.0..1.0f32) {
        let case = Mixture { scale: 1.0, ..mixture }.case(3, 3);
        let (value, weights) = (|p: Spatial| start + slope.dot(&p.coords), [0, 1, 2].map(|k| case.weights[k]));
        prop_assert!((math::interpolate(case.triangle().map(value), weights) - value(case.p)).abs() < 1e-4);
        prop_assert!((math::point_at_weights(case.triangle(), weights) - case.p).amax() < 1e-4);
    }

    /// The points are as near to the shared edge as rounding allows, on one side or the other.
    #[test]
    fn no_point_falls_between_two_triangles(a in point(9.0), way in direction(), t in 0.1..0.9f32) {
        let (a, way) = (a.xy(), way.xy() + Vector2::new(1.5, 0.0));
        let (b, across) = (a + way, Vector2::new(-way.y, way.x));
        let p = a + way * t;
        prop_assert!(math::triangle_contains([a, b, a + across], p) || math::triangle_contains([b, a, b - across], p));
    }

    /// With ε = 2⁻²³, areas are right to 4ε/θ. Dot products are right to 8ε/θ², or give up.
    #[test]
    fn areas_outlast_dot_products_on_slivers(turn in 0.0..6.3f64, digits in 0.5..5.0f64, s in 0.0..0.5f64, t in 0.0..0.5f64) {
        let (angle, epsilon) = (10f64.powf(-digits), f64::from(f32::EPSILON));
        let [b, c] = [turn, turn + angle].map(|turn| Vector3::new(turn.cos(), turn.sin(), 0.0).cast::<f32>());
        let (triangle, p) = ([Vector3::zeros(), b, c].map(Point3::from), Point3::from((b.cast() * s + c.cast() * t).cast::<f32>()));
        let error = |[_, found_s, found_t]: [f32; 3]| (f64::from(found_s) - s).abs().max((f64::from(found_t) - t).abs());
        prop_assert!(error(math::weights_by_areas(triangle.map(|corner| corner.xy()), p.xy()).unwrap()) < 4.0 * epsilon / angle);
        prop_assert!(error(math::weights_by_areas_3d(triangle, p).unwrap()) < 4.0 * epsilon / angle);
        match math::weights_by_dots(triangle, p) {
            Some(weights) => prop_assert!(angle > 5e-4 && error(weights) < 8.0 * epsilon / (angle * angle)),
            None => prop_assert!(angle < 2e-3),
        }
    }

    /// Five corners are too few to go round a convex shape twice.
    #[test]
    fn a_convex_polygon_is_what_its_half_planes_share(corners in polygon(5)) {
        let corners: Vec<_> = corners.into_iter().map(flat).collect();
        let edges = || (0..corners.len()).map(|k| (corners[k], corners[(k + 1) % corners.len()]));
        let sides: Vec<f32> = edges().flat_map(|(a, b)| corners.iter().map(move |c| (b - a).perp(&(c - a)))).collect();
        let convex = sides.iter().any(|&side| side > 0.0) != sides.iter().any(|&side| side < 0.0);
        prop_assert_eq!(math::polygon_is_convex(&corners), convex);
        prop_assert_eq!(math::polygon_area(&corners), edges().map(|(a, b)| a.coords.perp(&b.coords)).sum::<f32>() / 2.0);
        for p in size(7, 7).rect().pixels().map(|(x, y)| flat([x, y])) {
            let (turns, by_sides) = (turns_seen(&corners, p), math::convex_polygon_contains(&corners, p));
            let agrees = if convex { by_sides == (turns != Some(0)) } else { !by_sides || turns != Some(0) };
            prop_assert!(agrees, "at {:?}", p);
            prop_assert!(turns.is_none_or(|turns| math::polygon_contains(&corners, p) == (turns != 0)));
        }
    }

    #[test]
    fn a_tetrahedron_holds_its_convex_combinations(mixture in mixture()) {
        let case = mixture.case(4, 3);
        prop_assert!(case.inside() != Some(!math::tetrahedron_contains(case.corners, case.p)));
        let volume = f64::from(math::tetrahedron_volume(case.corners) / mixture.scale.powi(3));
        prop_assert!((volume.abs() - case.size / 6.0).abs() < 1e-5);
    }
}

#[test]
fn areas_in_space_obey_the_law_of_dot_products() {
    weights_by_dots(math::weights_by_areas_3d).unwrap();
}

#[test]
fn a_corner_of_the_unit_cube_has_a_sixth_of_its_volume() {
    let corners = [Vector3::zeros(), Vector3::x(), Vector3::y(), Vector3::z()].map(Point3::from);
    assert_eq!(math::tetrahedron_volume(corners), 1.0 / 6.0);
}

#[test]
fn what_is_not_finite_has_no_weights_and_holds_nothing() {
    for broken in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for k in 0..4 {
            let mut points = [[0.2, 0.2], [0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(Point2::from);
            points[k].x = broken;
            let [p, flat @ ..] = points;
            let [q, a, b, c] = points.map(|point| Point3::from(point.coords.push(0.0)));
            assert_eq!(
                [
                    math::weights_by_areas(flat, p),
                    math::weights_by_dots([a, b, c], q),
                    math::weights_by_areas_3d([a, b, c], q)
                ],
                [None; 3]
            );
            assert_eq!(math::tetrahedron_weights([a, b, c, Point3::new(0.0, 0.0, 1.0)], q), None);
            assert!(!math::convex_polygon_contains(&flat, p));
            assert_eq!(math::polygon_is_convex(&flat), k == 0);
        }
    }
}
