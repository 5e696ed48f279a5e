//! Chapter 7: clipping. `coverage.rs` and `interpolation.rs` hold whole pictures against cast rays.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::clip::{self, ClipVertex, Fate, Plane, Volume};
use rasterbook::render::raster::REACH;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/07-clipping/mod.rs"]
mod chapter;

crate::hold!("07-clipping":
    outcode_triage => OUTCODE_TRIAGE,
    liang_barsky => LIANG_BARSKY,
    sutherland_hodgman => SUTHERLAND_HODGMAN,
    cut_edge => CUT_EDGE,
    clip_polygon => CLIP_POLYGON,
);

type Textured = ClipVertex<Vector2<f32>>;
type ClipLine = fn(&Volume, [Vector4<f32>; 2]) -> Option<[f64; 2]>;
type Walk = fn(
    &[Textured],
    &dyn Fn(&Textured) -> bool,
    &dyn Fn(&Textured, &Textured) -> Textured,
) -> Vec<Textured>;

const PLANES: [&str; 6] = ["left", "right", "bottom", "top", "near", "far"];

/// Some are behind the eye. Half are whole numbers, which puts many on a plane or at `w = 0`.
fn corner() -> impl Strategy<Value = [f32; 4]> {
    let whole = [-3..=3, -3..=3, -2..=2, -1..=3].prop_map(|p| p.map(|c| c as f32));
    prop_oneof![whole, [-3.0..3.0f32, -3.0..3.0, -2.0..2.0, -1.0..3.0]]
        .prop_filter("not a point", |p| *p != [0.0; 4])
}

/// How far inside each plane a point is, for a view that is `width` times as wide and high.
fn margins(p: Vector4<f64>, width: f64) -> [f64; 6] {
    let reach = width * p.w;
    [reach + p.x, reach - p.x, reach + p.y, reach - p.y, p.w + p.z, p.w - p.z]
}

fn least_margin(p: Vector4<f64>) -> f64 {
    margins(p, 1.0).into_iter().fold(f64::MAX, f64::min)
}

fn textured(clip: [f32; 4], uv: [f32; 2]) -> Textured {
    ClipVertex { clip: Vector4::from(clip).cast(), value: uv.into() }
}

/// Discarded if one plane of the view has every corner outside, and else drawn if the band holds all.
pub fn outcode_triage(candidate: fn(&Volume, &[Vector4<f32>]) -> Fate) -> Verdict {
    let shapes =
        (prop::collection::vec(corner(), 2..5), prop::sample::select(vec![1.0f32, 2.0, 16.0]));
    for_all(1000, shapes, |(corners, width)| {
        let corners: Vec<_> = corners.into_iter().map(Vector4::from).collect();
        let outside = |k: usize, width: f32| {
            corners.iter().filter(|p| margins(p.cast(), width.into())[k] < 0.0).count()
        };
        let (expected, why) = match (
            (0..6).find(|&k| outside(k, 1.0) == corners.len()),
            (0..6).find(|&k| outside(k, width) > 0),
        ) {
            (Some(k), _) => {
                (Fate::Discard, format!("every corner is outside the view's {} plane", PLANES[k]))
            }
            (None, None) => (
                Fate::Draw,
                "every corner is in the band, and no one plane has them all outside".into(),
            ),
            (None, Some(k)) => (
                Fate::Clip,
                format!(
                    "a corner is outside the band's {} plane, and no one plane has them all outside",
                    PLANES[k]
                ),
            ),
        };
        let found = candidate(&Volume::widened(width).unwrap(), &corners);
        ensure(found == expected, || {
            format!("The answer is {found:?}, and should be {expected:?}: {why}.")
        })
    })
}

/// Of many points along the line, those in the range are inside and the others are not.
pub fn liang_barsky(candidate: ClipLine) -> Verdict {
    for_all(600, (corner(), corner(), prop::bool::weighted(0.05)), |(a, b, no_length)| {
        let [a, b] = [a, if no_length { a } else { b }].map(Vector4::from);
        let range = candidate(&Volume::VIEW, [a, b]);
        let margin = |t: f64| least_margin(a.cast().lerp(&b.cast(), t));
        let mut samples: Vec<f64> = (0..=64).map(|k| f64::from(k) / 64.0).collect();
        if let Some([from, to]) = range {
            ensure(0.0 <= from && from <= to && to <= 1.0, || {
                format!("[{from}, {to}] is not a range within [0, 1].")
            })?;
            samples.extend([from, to, (from - 1e-3).max(0.0), (to + 1e-3).min(1.0)]);
        }
        samples.into_iter().try_for_each(|t| {
            let kept = range.is_some_and(|[from, to]| (from..=to).contains(&t));
            ensure(if kept { margin(t) > -1e-5 } else { margin(t) < 1e-5 }, || {
                format!(
                    "The answer is {range:.4?}, but the point at t = {t:.4} is {}.",
                    if kept { "outside" } else { "inside" }
                )
            })
        })
    })
}

/// Whether a place is in an anticlockwise convex polygon of (u, v), or `None` if it is on an edge.
fn holds_place(polygon: &[Textured], place: Vector2<f32>) -> Option<bool> {
    let sides = polygon
        .iter()
        .zip(polygon.iter().cycle().skip(1))
        .map(|(a, b)| (a.value, b.value - a.value));
    let long = sides.filter(|(_, along)| along.norm() > 1e-3);
    let depths: Vec<f32> = long.map(|(a, along)| along.normalize().perp(&(place - a))).collect();
    let least = depths.iter().copied().fold(f32::MAX, f32::min);
    (least.abs() > 1e-3).then_some(depths.len() > 2 && least > 0.0)
}

/// Holds a polygon against `truth`, wherever that has an opinion, on a grid over the unit square of (u, v).
fn covers(polygon: &[Textured], truth: &dyn Fn(Vector2<f32>) -> Option<bool>) -> Verdict {
    let place = |x: i32, y: i32| Vector2::new(x as f32 + 0.4, 11.5 - y as f32) / 12.0;
    let agree = size(12, 12).rect().pixels().all(|(x, y)| {
        truth(place(x, y)).zip(holds_place(polygon, place(x, y))).is_none_or(|(a, b)| a == b)
    });
    ensure(agree, || {
        let mark = |seen: Option<bool>| seen.map_or('~', |seen| if seen { '#' } else { '.' });
        let (yours, right) =
            (|x, y| mark(holds_place(polygon, place(x, y))), |x, y| mark(truth(place(x, y))));
        format!(
            "The wrong part is kept, or its corners are out of order.\n{}",
            pictures(12, 12, &[("yours", &yours), ("right", &right)])
        )
    })
}

/// What is left of a regular polygon is just what was inside both it and the plane.
pub fn sutherland_hodgman(candidate: Walk) -> Verdict {
    let limit = prop_oneof![Just(0.5f32), Just(1.0), -0.2..1.2f32];
    for_all(
        300,
        (prop::sample::select(vec![3, 4, 5, 8, 0]), 0..8, limit),
        |(sides, eighths, limit)| {
            let angle =
                |k: i32| std::f32::consts::TAU * (k as f32 / sides as f32 + eighths as f32 / 8.0);
            let polygon: Vec<_> = (0..sides)
                .map(|k| {
                    textured([0.0; 4], [angle(k).cos(), angle(k).sin()].map(|c| 0.5 + 0.5 * c))
                })
                .collect();
            let margin = |p: &Textured| limit - p.value.x;
            let crossing = |a: &Textured, b: &Textured| {
                assert!(
                    (margin(a) < 0.0) != (margin(b) < 0.0),
                    "`crossing` was asked about an edge that does not cross"
                );
                ClipVertex {
                    value: lerp(a.value, b.value, margin(a) / (margin(a) - margin(b))),
                    ..*a
                }
            };
            let kept = candidate(&polygon, &|p| margin(p) >= 0.0, &crossing);
            ensure(kept.iter().all(|p| margin(p) > -1e-5), || {
                "A corner that is outside was kept.".into()
            })?;
            covers(&kept, &|p| {
                Some(holds_place(&polygon, p)? && p.x < limit)
                    .filter(|_| (p.x - limit).abs() > 1e-3)
            })
            .map_err(|why| {
                let list = |corners: &[Textured]| {
                    let places = corners.iter().map(|p| format!("{:.2?}", (p.value.x, p.value.y)));
                    places.collect::<Vec<_>>().join(" ")
                };
                let (given, kept) = (list(&polygon), list(&kept));
                format!("Keeping x ≤ {limit:.2} of [{given}]\nyou gave [{kept}].\n{why}")
            })
        },
    )
}

/// The new corner and its attributes are those that bisection finds, from whichever end.
pub fn cut_edge(candidate: fn(&Plane, &Textured, &Textured) -> Textured) -> Verdict {
    for_all(
        300,
        (corner(), corner(), [0.0..1.0f32, 0.0..1.0], [0.0..1.0f32, 0.0..1.0]),
        |(a, b, uv_a, uv_b)| {
            let (a, b) = (textured(a, uv_a), textured(b, uv_b));
            for (k, plane) in Volume::VIEW.planes().iter().enumerate() {
                let outside = |t: f64| margins(a.clip.lerp(&b.clip, t), 1.0)[k] < 0.0;
                if outside(0.0) == outside(1.0) {
                    continue;
                }
                let halve = |[low, high]: [f64; 2], _| match (low + high) / 2.0 {
                    middle if outside(middle) == outside(0.0) => [middle, high],
                    middle => [low, middle],
                };
                let ([t, _], found) = ((0..40).fold([0.0, 1.0], halve), candidate(plane, &a, &b));
                let what = format!("At the {} plane, where t = {t:.4}, the corner", PLANES[k]);
                all_close(&what, found.clip.iter(), a.clip.lerp(&b.clip, t).iter(), 1e-5)?;
                all_close(
                    &format!("{what}'s (u, v)"),
                    found.value.iter(),
                    lerp(a.value, b.value, t as f32).iter(),
                    1e-5,
                )?;
                let swapped = candidate(plane, &b, &a);
                ensure(found == swapped, || {
                    format!("{what} depends on which end is first:\n{found:?}\n{swapped:?}")
                })?;
            }
            Ok(())
        },
    )
}

/// Every corner is inside and has the (u, v) of its place on the triangle, and nothing inside is lost.
pub fn clip_polygon(candidate: fn(&Volume, &[Textured]) -> Vec<Textured>) -> Verdict {
    for_all(400, (corner(), corner(), corner()), |(a, b, c)| {
        let triangle @ [a, b, c] =
            [textured(a, [0.0, 0.0]), textured(b, [1.0, 0.0]), textured(c, [0.0, 1.0])];
        let at = |uv: Vector2<f32>| {
            a.clip + (b.clip - a.clip) * f64::from(uv.x) + (c.clip - a.clip) * f64::from(uv.y)
        };
        let kept = candidate(&Volume::VIEW, &triangle);
        for corner in &kept {
            ensure(least_margin(corner.clip) > -1e-9, || format!("{corner:?} is outside."))?;
            all_close(
                "A corner, going by its (u, v),",
                corner.clip.iter(),
                at(corner.value).iter(),
                1e-5,
            )?;
        }
        covers(&kept, &|uv| {
            let margin = least_margin(at(uv));
            Some(holds_place(&triangle, uv)? && margin > 0.0).filter(|_| margin.abs() > 1e-2)
        })
    })
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn the_planes_are_the_walls_of_the_frustum(camera in camera(), x in -4.0..7.0, y in -3.0..5.0, d in -2.0..8.0f64) {
        // The point is d along the line of sight through (x, y) of a picture 3 wide and 2 high.
        let sight = Sight::through(&camera, size(3, 2), x, y);
        let clip = camera.world_to_clip(1.5)?.cast::<f64>() * (sight.origin + sight.step * d).to_homogeneous();
        let spread = if matches!(camera.lens, Lens::Perspective { .. }) { d } else { 1.0 };
        let walls = [x * spread, (3.0 - x) * spread, (2.0 - y) * spread, y * spread, d - f64::from(camera.near), f64::from(camera.far) - d];
        for (k, plane) in Volume::VIEW.planes().iter().enumerate().filter(|(k, _)| walls[*k].abs() > 1e-2) {
            prop_assert_eq!(plane.distance(&clip) < 0.0, walls[k] < 0.0, "{}", PLANES[k]);
            prop_assert_eq!(Volume::VIEW.outcode(clip.cast()) >> k & 1 == 1, walls[k] < 0.0, "{}", PLANES[k]);
        }
    }

    #[test]
    fn both_ways_to_clip_a_line_keep_the_same_part(a in corner(), b in corner()) {
        let ends = [a, b].map(Vector4::from);
        let at = |t: f64| lerp(ends[0], ends[1], t as f32);
        match (clip::cohen_sutherland(&Volume::VIEW, ends), clip::liang_barsky(&Volume::VIEW, ends)) {
            (Some([p, q]), Some([from, to])) => prop_assert!((p - at(from)).amax() + (q - at(to)).amax() < 1e-5),
            // A line that only touches the volume may go either way.
            (Some([p, q]), None) => prop_assert!((p - q).amax() < 1e-5),
            (None, Some([from, to])) => prop_assert!(to - from < 1e-9),
            (None, None) => {}
        }
    }

    #[test]
    fn attributes_do_not_move_the_pipelines_pieces(a in corner(), b in corner(), c in corner()) {
        let kept = clip::clip_vertices(&Volume::VIEW, &[a, b, c].map(|p| textured(p, [p[0], 1.0])));
        let fan = (2..kept.len()).map(|k| [0, k - 1, k].map(|k| kept[k].clip.cast::<f32>()));
        let pieces: Vec<_> = fan.filter(|piece| piece.iter().all(|&p| clip::is_point(p))).collect();
        prop_assert_eq!(pieces, Volume::VIEW.clip_triangle([a, b, c].map(Vector4::from)));
    }

    #[test]
    fn the_guard_band_holds_the_view_and_is_nearly_all_that_is_in_reach(width in 1..=Size::MAX_SIDE, height in 1..=Size::MAX_SIDE) {
        let band = Volume::guard_band(size(width, height));
        for (axis, side) in [(0, width), (1, height)] {
            let holds = |pixels: f32| band.outcode(Vector4::w() + Vector4::ith(axis, 2.0 * pixels / side as f32)) == 0;
            prop_assert!(holds(side as f32 / 2.0) && holds(REACH as f32 / 2.0) && !holds(REACH as f32 + 0.5));
        }
    }
}

#[test]
fn what_is_not_a_point_leaves_nothing() {
    let (good, view) = ([0.0, 0.0, 0.0, 1.0], Volume::VIEW);
    for broken in [[0.0; 4], [f32::NAN, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, f32::INFINITY]] {
        let ends = [good, broken].map(Vector4::from);
        assert_eq!(clip::triage(&view, &ends), Fate::Discard);
        assert_eq!(
            (clip::cohen_sutherland(&view, ends), clip::liang_barsky(&view, ends)),
            (None, None)
        );
        assert_eq!(
            clip::clip_vertices(&view, &[good, good, broken].map(|p| textured(p, [0.0; 2]))),
            []
        );
    }
    assert_eq!(clip::triage(&view, &[]), Fate::Discard);
    assert_eq!([0.5, f32::NAN, f32::INFINITY].map(Volume::widened), [None; 3]);
}
