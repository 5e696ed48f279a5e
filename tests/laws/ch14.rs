//! Chapter 14: speed. `agreement.rs` holds every instruction set and thread count to the plain pipeline.

use proptest::prelude::*;
use rasterbook::render::raster::{Edge, ScreenPoint, ScreenTriangle};
use rasterbook::render::samples::Sample;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/14-speed/mod.rs"]
mod chapter;

crate::hold!("14-speed": edge_rise => RISE, may_touch => MAY_TOUCH, fast_exp2 => EXP2);

/// It is the greatest change that a search of the whole square finds.
pub fn edge_rise(candidate: fn(i32, i32, i32) -> i32) -> Verdict {
    for_all(300, (-50..50, -50..50, 1..=16), |(per_x, per_y, side)| {
        let most = size(side as u32, side as u32)
            .rect()
            .pixels()
            .map(|(x, y)| x * per_x + y * per_y)
            .max()
            .unwrap();
        close("The rise", candidate(per_x, per_y, side), most, 0.0)
    })
}

/// It keeps a square that has a covered pixel, and rules out one that is wholly outside an edge.
pub fn may_touch(candidate: fn(&[Edge; 3], [i32; 2], i32) -> bool) -> Verdict {
    let corner =
        || (0..48, 0..48).prop_map(|(x, y)| ScreenPoint { x: 128 * x, y: 128 * y, depth: 0.0 });
    for_all(
        1500,
        ([corner(), corner(), corner()], [0..16, 0..16], 1..=8),
        |(corners, [left, top], side)| {
            let (edges, square) = (
                ScreenTriangle::new(corners).edges(Sample::CENTER),
                size(side as u32, side as u32).rect().shifted(left, top),
            );
            let covered = |x, y| edges.iter().all(|edge| edge.at(x, y) >= 0);
            let why = if candidate(&edges, [left, top], side) {
                edges
                    .iter()
                    .any(|edge| square.pixels().all(|(x, y)| edge.at(x, y) < 0))
                    .then_some("The square is wholly outside one edge, and was kept.")
            } else {
                square
                    .pixels()
                    .any(|(x, y)| covered(x, y))
                    .then_some("The square has a covered pixel, and was ruled out.")
            };
            let mark = |x, y| {
                [['.', 'o'], ['+', '#']][usize::from(covered(x, y))]
                    [usize::from(square.contains(x, y))]
            };
            why.map_or(Ok(()), |why| {
                Err(format!(
                    "{why}\n{}",
                    pictures(24, 24, &[("o square, + triangle, # both", &mark)])
                ))
            })
        },
    )
}

/// It follows the system's own, in `f64`, to 2 parts in 10,000.
pub fn fast_exp2(candidate: fn(f32) -> f32) -> Verdict {
    let exponent = prop_oneof![-60.0..60.0f32, (-120..=120).prop_map(|halves| halves as f32 / 2.0)];
    for_all(1000, exponent, |x| {
        close(
            &format!("Your 2^{x} over the true one"),
            f64::from(candidate(x)) / f64::from(x).exp2(),
            1,
            2e-4,
        )
    })
}

#[test]
fn amdahls_law_is_the_finishing_time_of_a_schedule() {
    for (alone, shared, workers) in [(10, 90, 2), (5, 96, 16), (0, 12, 4), (7, 0, 3)] {
        let mut busy_until = vec![alone; workers];
        (0..shared).for_each(|_| *busy_until.iter_mut().min().unwrap() += 1);
        let (total, finish) =
            (f64::from(alone + shared), f64::from(*busy_until.iter().max().unwrap()));
        assert!(
            (rasterbook::render::tiled::speedup(f64::from(alone) / total, workers as f64)
                - total / finish)
                .abs()
                < 1e-12
        );
    }
}

#[test]
fn hidden_layers_are_listed_but_each_pixel_is_shaded_once() {
    use rasterbook::prelude::*;
    let (cube, mut image) = (shapes::cube(), Image::new(size(200, 100)));
    for (blend, shaded) in [(Blend::Opaque, 200 * 100), (Blend::Additive, 3 * 200 * 100)] {
        let mut frame = Frame::new(Camera::default());
        for depth in [1.0, 2.0, 3.0] {
            frame
                .draw(&cube, Material { blend, ..Material::unlit(Rgb::WHITE) })
                .at(scaling(Vector3::new(40.0, 40.0, depth)));
        }
        let tiles = Renderer::new().profile(&frame, (&mut image).into(), || 0.0).unwrap().tiles;
        assert_eq!((tiles.len(), tiles.iter().map(|tile| tile.shaded).sum()), (8, shaded));
        assert!(tiles.iter().all(|tile| tile.triangles >= 3));
    }
}
